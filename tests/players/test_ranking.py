"""The one ranking: its order, its short wins against brute force, and the counts it promises."""

import functools
import itertools
import json
import random
import subprocess
import sys
import threading

import pytest

import bagh
from bagh import GOATS, TIGERS, Game, Position, Reason, Rules, Value
from bagh.players import Player, analyse
from bagh.players.forcing_compiled import CompiledSearch
from bagh.players.ranking import best_move, rank_moves
from bagh.players.short_wins import FEWEST_TO_BLOCK, LONGEST, search_for_wins
from bagh.players.thinking import SearchLimits
from bagh.rules import keys
from bagh.rules.geometry import JUMPS, NEIGHBOURS, mask_of, points_of
from bagh.tables.budget import Budget, SpentError
from bagh.tables.index import CLASSES

pytestmark = pytest.mark.slow

WIN_IN_THREE = "GTGGG/GTGGT/G1T1G/GG1GG/GGGGG g 2 0"
WIN_IN_SEVEN = "1GGG1/GT1T1/GGG1G/GGGGG/1TTGG g 5 0"
THREE_SAFE_MOVES = "GGGGG/GTGGG/GTGGG/GGGGG/G1T1T g 0 1"


def placements(rules, seed):
    """Endless positions late in placement, with any number of captures."""
    chance = random.Random(seed)
    while True:
        in_hand, captured = chance.randrange(1, 7), chance.randrange(rules.captures)
        points = chance.sample(range(25), 24 - captured - in_hand)
        key = keys.make_key(mask_of(points[:4]), mask_of(points[4:]), in_hand, chance.randrange(2))
        if not (game := Game(rules, Position.from_key(key))).outcome():
            yield game


def moments(tables, seed, plies=60):
    """Every moment of a game of moves that mostly keep the value."""
    chance, game = random.Random(seed), Game(tables.rules)
    while not game.outcome() and game.ply < plies:
        yield game.copy()
        safe = tables.probe(game).safe_moves
        game.play(chance.choice(safe if chance.random() < 0.95 else game.legal_moves))


@functools.lru_cache(1 << 18)
def wins_within(tables, key, winner, plies):
    """Try every line that keeps the win, as far as the tables hold no distance."""
    value, known = tables.probe_key(key)
    if value != winner or known is not None:
        return value == winner and known <= plies
    results = (wins_within(tables, after, winner, plies - 1) for after in keys.successors(key))
    return plies > 0 and (any if keys.turn(key) == winner else all)(results)


def test_a_win_in_three_plies_comes_first(traditional_tables):
    analysis = analyse(Game(start=WIN_IN_THREE), tables=traditional_tables)
    assert (str(analysis.moves[0].move), analysis.moves[0].plies, analysis.plies) == ("b3", 2, 3)


def test_level_8_takes_the_only_win_within_seven_plies(standard_tables):
    game = Game("standard", WIN_IN_SEVEN)
    short = [e for e in rank_moves(standard_tables, game).moves if e.value == GOATS and e.plies]
    assert [(str(e.move), e.plies) for e in short if e.plies < 7] == [("e4", 6)]
    players = [Player(seed=seed, tables=standard_tables) for seed in (None, 0, 1, 2)]
    assert {str(player.choose(game).move) for player in players} == {"e4"}


def test_the_first_moves_are_told_apart_by_their_counts(traditional_tables):
    found = analyse(Game(), tables=traditional_tables).as_dict()
    counts = {entry["move"]: entry["forced_captures"] for entry in found["moves"]}
    assert (found["forced_captures"], counts["c1"], counts["c2"], counts["b1"]) == (3, 3, 3, 4)
    assert list(counts.values()) == [3] * 9 + [4] * 12
    players = [Player(seed=seed, tables=traditional_tables) for seed in range(6)]
    assert {counts[str(player.choose(Game()).move)] for player in players} == {3}


def test_the_goats_safe_moves_are_ranked_by_their_bounds(traditional_tables):
    analysis = analyse(Game(start=THREE_SAFE_MOVES), tables=traditional_tables)
    assert analysis.siege.safe_moves == 3
    assert [str(entry.move) for entry in analysis.moves[:3]] == ["b2b1", "a1b1", "d2d1"]
    assert [analysis.siege.moves[entry.move] for entry in analysis.moves[:3]] == [103, 65, 55]


@pytest.mark.parametrize("rules", ["traditional", "standard"])
def test_every_short_win_in_placement_has_its_plies(request, rules):
    tables, seen = request.getfixturevalue(f"{rules}_tables"), set()
    for game in itertools.islice(placements(tables.rules, 1), 80):
        ranking = rank_moves(tables, game, tie_breaks=False)
        for entry in [ranking, ranking.moves[-1]]:
            key = game.position.key
            key = key if entry is ranking else keys.after(key, entry.move)
            if not entry.value.score(GOATS):
                assert entry.plies is None
            elif entry.plies is None:
                assert not wins_within(tables, key, entry.value, LONGEST)
            else:
                assert wins_within(tables, key, entry.value, entry.plies)
                assert not wins_within(tables, key, entry.value, entry.plies - 1)
                seen.add((entry.value, entry.plies))
    assert {(Value.TIGERS, plies) for plies in range(1, LONGEST + 1)} <= seen
    assert sum(value is Value.GOATS for value, _ in seen) >= 3


@pytest.mark.parametrize("rules", ["traditional", "standard", "standard,captures=2"])
@pytest.mark.parametrize("winner", [GOATS, TIGERS])
def test_the_compiled_search_for_short_wins_equals_the_plain_one(rules, winner):
    rules, lengths = Rules.parse(rules), set()
    compiled = CompiledSearch(rules, winner, Budget(10**8))
    plain = search_for_wins(rules, winner, Budget(10**8))
    for game in placements(rules, 2):
        key, depths = game.position.key, range(LONGEST + 1)
        found = [compiled.forces(key, plies) for plies in depths]
        length = found.index(True) if found[-1] else None
        if length not in lengths:  # The plain search is slow, so it gets one case of each kind.
            assert found == [plain.forces(key, plies) for plies in depths], game
            lengths.add(length)
        assert found[:4] == [plain.forces(key, plies) for plies in range(4)], game
        if {None, LONGEST - 1, LONGEST} <= lengths:
            break


def test_both_searches_end_with_their_budgets(monkeypatch):
    monkeypatch.setattr("bagh.players.forcing_compiled._FIRST_VISITS", 1)
    key = Position(WIN_IN_SEVEN).key
    for search in (CompiledSearch, search_for_wins):
        assert search(bagh.STANDARD, GOATS, Budget(10**6)).forces(key, 7)
        with pytest.raises(SpentError):
            search(bagh.STANDARD, GOATS, Budget(3)).forces(key, 7)


def test_the_fewest_goats_that_block():
    def needed(tigers):
        near = {to for point in tigers for to in NEIGHBOURS[point]}
        behind = {to for point in tigers for over, to in JUMPS[point] if over not in tigers}
        return len((near | behind) - set(tigers))

    assert min(needed(points_of(tigers)) for tigers in CLASSES) == FEWEST_TO_BLOCK


def test_a_fresh_process_gives_the_same_answers(home_with_tables):
    fens = [WIN_IN_SEVEN, THREE_SAFE_MOVES, "GGGGG/1GGTG/GGT1G/GTG1G/T1GGG t 0 3"]
    code = (
        "import bagh, json, sys; from bagh.players import analyse\n"
        "games = [bagh.Game(start=fen) for fen in sys.argv[1:]]\n"
        "print(json.dumps([analyse(game, seconds=0).as_dict() for game in games]))"
    )
    fresh = json.loads(subprocess.check_output([sys.executable, "-c", code, *fens], timeout=600))
    for _ in range(2):  # The second time, everything is loaded here.
        assert [analyse(Game(start=fen)).as_dict() for fen in fens] == fresh
    assert fresh[2]["siege"]["plies"]


@pytest.mark.parametrize("rules", ["traditional", "standard"])
def test_analysis_the_best_move_and_level_8_agree(request, rules):
    tables = request.getfixturevalue(f"{rules}_tables")
    for game in moments(tables, 3):
        ranking = rank_moves(tables, game)
        assert {entry.move for entry in ranking.moves} == set(game.legal_moves)
        assert best_move(tables, game) == ranking.moves[0].move == ranking.preferred[0]
        assert Player(tables=tables).choose(game).move in ranking.preferred
        assert set(rank_moves(tables, game, tie_breaks=False).best) == set(ranking.best)
        for entry in ranking.moves[: len(ranking.best)]:
            assert entry.value is ranking.value
            if not (ranking.siege and ranking.siege.moves):
                assert entry.forced_captures == ranking.forced_captures


def test_perfect_tigers_collect_their_count_from_the_most_stubborn_goats(standard_tables):
    def stubborn(game):
        def cost(move):
            count, plies = standard_tables.count_key(keys.after(game.position.key, move))
            return count, -(plies or 0)

        return min(standard_tables.probe(game).safe_moves, key=cost)

    longest = 0
    for seed, game in zip(range(600), placements(standard_tables.rules, 4), strict=False):
        count, tigers = (
            standard_tables.probe(game).forced_captures,
            Player(8, seed, tables=standard_tables),
        )
        while count is not None and game.position.captured < count:
            assert game.ply < 200
            game.play(tigers.choose(game).move if game.turn is TIGERS else stubborn(game))
            longest = max(longest, game.ply)
    assert longest > 20


def test_a_stopped_ranking_keeps_values_and_counts_and_says_so(traditional_tables):
    stop = threading.Event()
    stop.set()
    for fen in (WIN_IN_SEVEN, THREE_SAFE_MOVES):
        game = Game(start=fen)
        whole, stopped = (analyse(game, tables=traditional_tables, stop=s) for s in (None, stop))
        assert (whole.complete, stopped.complete) == (True, False)
        assert "cut short" in stopped.note
        assert (stopped.value, stopped.forced_captures) == (whole.value, whole.forced_captures)
    for game in moments(traditional_tables, 5, plies=30):
        probe = traditional_tables.probe(game)
        move = best_move(traditional_tables, game, SearchLimits(0))
        entry = next(entry for entry in probe.moves if entry.move == move)
        assert (entry.value, entry.forced_captures) == (probe.value, probe.forced_captures)


@pytest.mark.parametrize("fault", ["missing", "damaged"])
def test_without_counts_the_values_still_rank_and_it_says_so(home_with_tables, fault):
    file = home_with_tables / "tables" / "captures-5-reprieve.counts.bagh"
    file.unlink()
    if fault == "damaged":
        file.write_bytes(b"no counts")
    analysis = analyse(Game())
    assert (analysis.value, analysis.forced_captures) == (Value.SIEGE, None)
    assert (analysis.exact, analysis.complete, analysis.reason) == (True, False, f"counts-{fault}")
    choice = Player().choose(Game())
    assert choice.source == "tables"
    for note in (analysis.note, choice.note):
        assert "There are no counts" in note
        assert "bagh solve" in note


def test_with_both_sides_banned_perfect_play_keeps_its_values_and_outlasts(home_with_tables):
    rules, ends = "traditional,repetition=ban-both", []
    start = analyse(Game(rules))
    assert (start.value, start.siege, start.forced_captures) == (Value.UNDECIDED, None, None)
    assert str(start.moves[0].move) in {"c1", "c2", "c3", "c4", "c5", "a3", "b3", "d3", "e3"}
    with bagh.open_tables(rules) as tables:
        for seed, side in enumerate([GOATS, TIGERS] * 2):
            game, chance = Game(rules, "GGGGG/GG1GG/GTTGG/G1GTG/TGGGG t 0 1"), random.Random(seed)
            while not game.outcome() and game.ply < 400:
                safe = tables.probe(game).best_moves
                move = Player(8, seed).choose(game).move if game.turn is side else None
                assert move is None or move in rank_moves(tables, game, tie_breaks=False).best
                game.play(move or chance.choice(safe))
            ends.append(game.outcome() and game.outcome().winner is side)
            assert not game.outcome() or game.outcome().reason is not Reason.REPETITION
    assert sum(map(bool, ends)) >= 2
