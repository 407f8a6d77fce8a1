"""Reviews of lost sieges, and of perfect play."""

import random

import pytest

from bagh import GOATS, Game
from bagh.coach import hint, review
from bagh.players import Player, analyse
from tests.coach.checker.survey import Survey


def perfect_game(rules, seed, plies):
    game, player = Game(rules), Player(8, seed=seed)
    while game.legal_moves and game.ply < plies:
        game.play(player.choose(game).move)
    return game


def aimless_siege(tables, seed):
    """Perfect tigers, against goats that keep the value and the count but know nothing of room."""
    game, tigers, rng = Game(), Player(8, seed=seed), random.Random(seed)
    while game.legal_moves:
        probe = tables.probe(game)
        worth = probe.value, probe.forced_captures
        sound = [e.move for e in probe.moves if (e.value, e.forced_captures) == worth]
        game.play(rng.choice(sound) if game.turn is GOATS else tigers.choose(game).move)
    return game


@pytest.mark.parametrize("rules", ["traditional", "standard", "traditional,repetition=ban-both"])
def test_level_8_is_never_criticised(rules, home_with_tables):
    """Against itself, and in the won and lost games that a weak opponent hands it."""
    games = [(perfect_game(rules, 1, 70), (0, 1))]
    for side in (0, 1):
        game, players = Game(rules), {side: Player(8, seed=2), 1 - side: Player(2, seed=2)}
        while game.legal_moves and game.ply < 70:
            game.play(players[game.ply % 2].choose(game).move)
        games.append((game, (side,)))
    for game, sides in games:
        notes = [move.note for move in review(game).moves if (move.ply - 1) % 2 in sides]
        assert [note for note in notes if note and note.kind != "ban"] == []


def test_a_siege_lost_without_error_is_lost_in_theory(home_with_tables):
    done = review(perfect_game("traditional", 3, 600))
    assert done.outcome.winner == "tigers"
    assert not any(move.note.better for move in done.moves if move.note)
    held = sum(move.side is GOATS and move.after == "siege" for move in done.moves)
    assert "no error that we can show. A siege is lost in theory" in str(done.verdict)
    assert f"held the siege for {held} moves" in str(done.verdict)


def test_a_lost_siege_says_where_the_room_went_and_when_the_win_was_proved(
    home_with_tables, traditional_tables
):
    survey = Survey()
    for seed in range(4):
        game = aimless_siege(traditional_tables, seed)
        done = review(game, traditional_tables)
        assert not done.mistakes
        assert any(move.note.better for move in done.moves if move.note)
        assert "in theory" not in str(done.verdict)
        assert all((move.room is not None) == (move.after == "siege") for move in done.moves)
        survey.game(traditional_tables, game)
        if done.proved_from:
            while game.ply > done.proved_from:
                game.undo()
            assert f"within {analyse(game).siege.plies} plies" in str(done.verdict)
    assert survey.faults == []
    assert survey.counts["room"] >= 3
    assert survey.counts["proved-win"] >= 1


def test_a_game_that_is_not_lost_has_no_verdict(home_with_tables):
    game = Game()
    game.play(hint(game).move)
    assert review(game).verdict is None
    game.resign("tigers")
    assert review(game).verdict is None
