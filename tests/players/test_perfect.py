"""Perfect play keeps the value, finishes, resists, sets traps and repeats by seed."""

import random

import pytest

import bagh
from bagh import Value
from bagh.players import Player, short_wins
from bagh.players.loading import Loader
from bagh.players.perfect import warm_up
from benchmarks.perfect import play


def perfect(tables, seed):
    return lambda game: Player(seed=seed, tables=tables).choose(game).move


def self_play(tables, seed, plies):
    game, player = bagh.Game(tables.rules), perfect(tables, seed)
    while not game.outcome() and game.ply < plies:
        game.play(player(game))
    return game


def random_positions(tables, seed):
    """Endless unfinished games of mostly safe moves, at every stage."""
    chance = random.Random(seed)
    while True:
        game = bagh.Game(tables.rules)
        while not game.outcome() and game.ply < 50:
            yield bagh.Game(tables.rules, game.position)
            safe = chance.random() < 0.9
            game.play(chance.choice(tables.probe(game).safe_moves if safe else game.legal_moves))


@pytest.mark.parametrize(("rules", "games"), [("standard", 16), ("traditional", 4)])
def test_no_value_is_lost_and_wins_are_finished(request, rules, games):
    tables = request.getfixturevalue(f"{rules}_tables")
    warm_up()
    results = [play(tables, seed) for seed in range(games)]
    assert [result.lost for result in results] == [0] * games
    assert sum(result.end == "won" for result in results) > games / 2


def test_a_seed_repeats_a_game_and_other_seeds_vary(standard_tables):
    games = [self_play(standard_tables, seed, 12).moves for seed in (0, 0, 1, 2, 3)]
    assert games[0] == games[1]
    assert len(set(games)) == 4


def test_a_drawn_game_comes_to_an_end(standard_tables):
    assert self_play(standard_tables, 0, 1500).outcome().reason is bagh.Reason.REPETITION


def test_sliding_wins_are_fastest_and_losses_slowest(standard_tables):
    player, seen = perfect(standard_tables, 0), []
    for game in random_positions(standard_tables, 1):
        probe = standard_tables.probe(game)
        if probe.plies:
            assert player(game) in probe.best_moves
            seen.append(probe.value.score(game.turn))
        if len(seen) == 20:
            break
    assert set(seen) == {-1, 1}


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("TG2T/5/5/5/T3T t 15 4", {"a5c5"}),
        ("TGGGT/GG1GG/G3G/GG1GG/TGGGT g 4 0", {"c3"}),
    ],
)
def test_a_win_in_placement_is_taken_at_once(standard_tables, fen, moves):
    game = bagh.Game("standard", fen)
    chosen = {str(perfect(standard_tables, seed)(game)) for seed in range(4)}
    assert chosen == moves


def test_tigers_beat_random_goats_long_before_placement_ends(standard_tables):
    for seed in range(5):
        game, chance = bagh.Game("standard"), random.Random(seed)
        player = perfect(standard_tables, seed)
        while not game.outcome():
            game.play(player(game) if game.ply % 2 else chance.choice(game.legal_moves))
        assert game.outcome().winner is bagh.TIGERS
        assert game.ply < 30


def test_goats_outplay_tigers_who_seldom_miss_a_jump(standard_tables):
    won = 0
    for seed in range(8):
        game = bagh.Game("standard")
        goats, tigers = perfect(standard_tables, seed), Player(4, seed)
        while (
            game.ply < 60 and standard_tables.probe(game).value is Value.DRAW and game.legal_moves
        ):
            game.play(tigers.choose(game).move if game.ply % 2 else goats(game))
        won += standard_tables.probe(game).value is Value.GOATS
    assert won >= 4


def test_drawing_moves_leave_more_ways_to_go_wrong(standard_tables):
    def losing_share(game, move):
        replies = standard_tables.probe(game.position.after(move)).moves
        return sum(entry.value is not Value.DRAW for entry in replies) / len(replies)

    player, chosen, average = perfect(standard_tables, 0), [], []
    for game in random_positions(standard_tables, 2):
        probe = standard_tables.probe(game)
        if probe.value is Value.DRAW and len(probe.safe_moves) > 2 and game.position.in_hand < 15:
            chosen.append(losing_share(game, player(game)))
            shares = [losing_share(game, move) for move in probe.safe_moves]
            average.append(sum(shares) / len(shares))
        if len(chosen) == 30:
            break
    assert sum(chosen) > 1.15 * sum(average)


def test_the_value_is_kept_while_the_code_compiles(traditional_tables, monkeypatch):
    monkeypatch.setattr(short_wins, "loader", Loader("none"))
    monkeypatch.setattr(short_wins.loader, "wait", lambda _: False)
    game, player = bagh.Game(), perfect(traditional_tables, 0)
    while not game.outcome() and game.ply < 50:
        move = player(game)
        assert move in traditional_tables.probe(game).safe_moves
        game.play(move)


def test_a_finished_game_and_other_rules_are_refused(standard_tables):
    game = bagh.Game("standard")
    game.resign()
    with pytest.raises(bagh.IllegalMoveError, match="the game is over"):
        perfect(standard_tables, 0)(game)
    with pytest.raises(bagh.BaghError, match="the game has traditional rules"):
        perfect(standard_tables, 0)(bagh.Game())
