"""A game's probe against trying every line through the rules library, with its real history."""

import itertools
import math
import random
import threading

import pytest

import bagh
from bagh import Value
from bagh.players import Player, analyse
from bagh.rules import keys
from bagh.rules.history import recent_keys
from bagh.tables import history, index
from bagh.tables.arrays import hole_sets, sliding
from bagh.tables.budget import Budget
from bagh.tables.lookup import counts_of, source_of, tables_from
from bagh.tables.probe import no_forced_win
from bagh.tables.unbarred_wins import UnbarredWins

DETOUR_START = "GG1G1/T1GGT/G1GGG/GGGGG/TGGTG t 0 3"
DETOUR = """
a4b4 d5e5 b4c5 b2b3 a1b2 b3b4 b2b3 a2b2 c5d5 d4c5 d5d4 e5d5 e4e5 a5a4 e5e4 d5e5 d4d5 b4a5 b3b4
c4d4 b4b3 c5c4 b3b4 b2a2 b4b3 a4b4 b3b2 b4c5 b2b3 c3b2 b3c3 b2b3 c3b4 c2b2 b4c3 a2a1 c3c2 a3a2
c2c3 b2a3 c3b4 b3b2 b4c3 a5a4 c3b3 a4a5 b3c3 a3b4 c3b3 b2c3 b3a3 c3c2 a3a4 c2b2 a4a3 b4c3 a3b4
c3b3 b4a4 b3c3 a4a3 c3b4 a3b3
"""


def short_wins(tables, winner, captured, plies, chance):
    """Endless sliding positions that one side wins in a number of plies within a range."""
    while True:
        number = chance.randrange(len(index.CLASSES))
        row = sliding(source_of(tables), number, captured).tolist()
        ranks = [n for n, b in enumerate(row) if b - 1 in plies and b % 2 == (winner == "goats")]
        if ranks:
            holes = int(hole_sets(captured)[chance.choice(ranks)])
            yield bagh.Position.from_key(index.key_at(number, holes ^ index.FULL, captured))


def without_history(tables, game):
    """What the tables say of each legal move."""
    return [e for e in tables.probe(game.position).moves if e.move in game.legal_moves]


def wandered(tables, winner, seed):
    """Endless games in which the winner's best move has been played and taken back too often."""
    chance = random.Random(seed)
    for start in short_wins(tables, winner, 2 if winner == "goats" else 4, range(3, 9), chance):
        if start.turn != winner:
            start = start.after(chance.choice(tables.probe(start).best_moves))
        best = chance.choice(tables.probe(start).best_moves)
        game = bagh.Game(tables.rules, start.after(best))
        if game.outcome():
            continue
        reply = chance.choice(game.legal_moves)
        back = [bagh.Move(move.target, move.origin) for move in (best, reply)]
        for move in [reply, *back, best] * 2:
            if move not in game.legal_moves:
                break
            game.play(move)
            if not game.outcome() and game.ply > (1 if tables.rules.repetition == "ban" else 5):
                yield game.copy()


def wins_within(tables, game, winner, plies):
    """Try every line. The tables only cut those that would be too long even with no history."""
    value, least = tables.probe_key(game.position.key)
    if value != winner or least > plies:
        return False
    if outcome := game.outcome():
        return outcome.winner == winner
    hurrying = game.turn == winner
    for move in game.legal_moves:
        game.play(move)
        won = wins_within(tables, game, winner, plies - 1)
        game.undo()
        if won == hurrying:
            return won
    return not hurrying


CASES = [("traditional", "goats"), ("standard", "goats"), ("standard", "tigers")]


@pytest.mark.parametrize(("rules", "winner"), CASES)
def test_values_and_plies_match_brute_force(request, rules, winner):
    tables = request.getfixturevalue(f"{rules}_tables")
    longer = spoilt = 0
    for game in itertools.islice(wandered(tables, winner, 1), 600):
        exact = tables.probe(game)
        for old, new in zip(without_history(tables, game), exact.moves, strict=True):
            if old.value != winner or (new.plies or old.plies) > 7:
                continue
            game.play(old.move)
            if new.value == winner:
                assert wins_within(tables, game, winner, new.plies)
                assert not wins_within(tables, game, winner, new.plies - 1)
                longer += new.plies > old.plies
            else:
                assert (new.value, new.plies) == (no_forced_win(tables.rules), None)
                assert game.position.captured <= new.forced_captures < 5
                assert not wins_within(tables, game, winner, old.plies + 2)
                spoilt += 1
            game.undo()
        if longer >= 3 and spoilt >= 3:
            return
    pytest.fail(f"the history mattered too seldom: {longer} longer and {spoilt} spoilt wins")


@pytest.mark.parametrize(("rules", "winner"), CASES)
def test_a_game_taken_over_ends_as_the_probe_says(home_with_tables, request, rules, winner):
    tables = request.getfixturevalue(f"{rules}_tables")
    player, detours = Player(seed=0), 0
    for game in itertools.islice(wandered(tables, winner, 2), 600):
        exact, ply = tables.probe(game), game.ply
        if exact.value != winner or exact.plies == tables.probe_key(game.position.key)[1]:
            continue
        while not game.outcome():
            game.play(player.choose(game).move)
        assert game.outcome().winner == winner
        assert game.ply - ply + tables.probe(game).plies == exact.plies
        if (detours := detours + 1) == 4:
            return
    pytest.fail(f"only {detours} games needed a detour")


def test_a_loser_takes_the_draw_that_the_history_offers(home_with_tables, standard_tables):
    for game in itertools.islice(wandered(standard_tables, "goats", 3), 600):
        saved = standard_tables.probe(game).value is Value.DRAW
        lost = standard_tables.value(game.position) is Value.GOATS
        if saved and lost and game.turn is bagh.TIGERS:
            game.play(Player(seed=0).choose(game).move)
            assert standard_tables.probe(game).value is Value.DRAW
            return
    pytest.fail("no game was saved by its history")


def plain_count(tables, search, key, turns):
    """The count by plain minimax, where a line still open after some turns gains nothing."""
    value, here = tables.probe_key(key)[0], keys.captured(key)
    if value is not Value.GOATS:
        return 5 if value is Value.TIGERS else tables.count_key(key)[0]
    if not turns:
        return here
    later = keys.successors(key)
    if not keys.tigers_to_move(key):
        allowed = [k for k in later if not search.bars(k)]
        return min([4, *(plain_count(tables, search, k, turns - 1) for k in allowed)])
    return max(plain_count(tables, search, k, turns) for k in later if search.spoils(k))


def test_a_spoilt_win_has_one_answer_with_a_count(traditional_tables):
    tables, further = traditional_tables, []
    for game in itertools.islice(wandered(tables, "goats", 4), 150):
        probe = tables.probe(game)
        if tables.value(game.position) is Value.GOATS and probe.value is Value.SIEGE:
            analysis = analyse(game, tables=tables)
            assert (analysis.value, analysis.forced_captures) == (
                Value.SIEGE,
                probe.forced_captures,
            )
            search = UnbarredWins(tables, bagh.GOATS)
            search.follow(game, Budget(10**6))
            assert probe.forced_captures == plain_count(tables, search, game.position.key, 3)
            further.append(probe.forced_captures - game.position.captured)
    assert len(set(further)) > 1


@pytest.fixture
def long_detour():
    """The goats' win by c1c2 takes 28 plies in the tables, and 32 after these moves."""
    game = bagh.Game(start=DETOUR_START)
    for move in DETOUR.split():
        game.play(move)
    return game


def detour_plies(probe):
    return [entry.plies for entry in probe.moves if str(entry.move) in ("c1c2", "d4c3")]


def test_the_search_ends_with_its_budget_or_its_stop(home_with_tables, long_detour, monkeypatch):
    stop = threading.Event()
    stop.set()
    with bagh.open_tables() as tables:
        stopped = tables.probe(long_detour, stop=stop)
        with monkeypatch.context() as patch:
            patch.setattr(history, "VISITS", 500)
            spent = tables.probe(long_detour)
            assert not analyse(long_detour, tables=tables).complete
        whole = tables.probe(long_detour)
    assert (stopped.complete, spent.complete, whole.complete) == (False, False, True)
    assert detour_plies(stopped) <= detour_plies(spent) < detour_plies(whole) == [32, 50]


def test_results_are_kept_along_a_line(home_with_tables, long_detour, monkeypatch):
    with bagh.open_tables() as tables:
        assert tables.probe(long_detour).complete
        monkeypatch.setattr(history, "VISITS", 500)
        long_detour.play("c1c2")
        later = tables.probe(long_detour)
    assert (later.plies, later.complete) == (32, True)


@pytest.mark.parametrize("visits", [None, math.inf])
def test_no_budget_is_unlimited(visits):
    with pytest.raises(bagh.InputError, match="whole number"):
        Budget(visits)


def test_a_capture_starts_the_history_anew():
    game = bagh.Game(start="GGGGG/GGGGG/T1GGG/GT2T/GGGTG t 0 2")
    game.play("a3b3")
    game.play("a4a3")
    assert recent_keys(game) == [position.key for position in game.positions]
    while not any(move.jumped is not None for move in game.legal_moves):
        game.play(game.legal_moves[0])
    game.play(next(move for move in game.legal_moves if move.jumped is not None))
    assert recent_keys(game) == [game.position.key]


def dawdled(tables, winner, seed):
    """Endless games in which a winner keeps a short win, at random, for as long as it can."""
    chance = random.Random(seed)
    for start in short_wins(tables, winner, 2 if winner == "goats" else 4, range(3, 7), chance):
        game = bagh.Game(tables.rules, start)
        while game.ply < 30 and not game.outcome():
            yield game.copy()
            slow = [
                m.move
                for m in without_history(tables, game)
                if m.value == winner and 1 < m.plies < 8
            ]
            if not slow:
                break
            game.play(chance.choice(slow))


@pytest.mark.parametrize("winner", ["goats", "tigers"])
def test_where_both_are_banned_either_winner_goes_round_the_history(home_with_tables, winner):
    longer = spoilt = 0
    with bagh.open_tables("traditional,repetition=ban-both") as tables:
        assert tables.probe(bagh.Position()).as_dict()["value"] == "undecided"
        for game in itertools.islice(dawdled(tables, winner, 1), 20_000):
            moves = zip(without_history(tables, game), tables.probe(game).moves, strict=True)
            for old, new in moves:
                assert new.value in (old.value, "undecided")
                spoilt += new.value != old.value
                if new.value == winner and old.plies < new.plies < 10:
                    game.play(old.move)
                    assert wins_within(tables, game, winner, new.plies)
                    game.undo()
                    longer += 1
            if longer >= 3 and spoilt:
                return
    pytest.fail(f"the history mattered too seldom: {longer} longer and {spoilt} spoilt wins")


def test_an_answer_does_not_depend_on_what_was_asked_before(traditional_tables):
    games = list(itertools.islice(dawdled(traditional_tables, "goats", 2), 150))
    expected = []
    for game in games:
        counts = SharedSource(counts_of(traditional_tables).source)
        with tables_from(SharedSource(source_of(traditional_tables)), counts) as fresh:
            expected.append(fresh.probe(game))
    order = [*range(150), *reversed(range(150)), *random.Random(0).sample(range(150), 150)]
    assert all(traditional_tables.probe(games[n]) == expected[n] for n in order)


class SharedSource:
    """Any object with these members serves as a source of blocks."""

    damage = None

    def __init__(self, source):
        self.rules, self.block = source.rules, source.block

    def close(self):
        pass


def test_a_search_that_comes_back_to_a_position_skips_none_of_its_moves(traditional_tables):
    game = bagh.Game(start="1GGTG/GGTGG/GG1GG/TGG2/GGGGT g 0 3")
    for move in ("b3c3", "e1e2", "c1d2", "e2e1", "b1c1", "e1e2"):
        game.play(move)
    entry = next(e for e in traditional_tables.probe(game).moves if str(e.move) == "b2b1")
    assert (entry.value, entry.plies) == ("goats", 10)
    game.play(entry.move)
    assert wins_within(traditional_tables, game, Value.GOATS, 10)
    assert not wins_within(traditional_tables, game, Value.GOATS, 8)
