"""The players as the browser runs them: with no NumPy, Numba, threads or other processes."""

import json
import subprocess
import sys

import pytest

from bagh import GOATS, TIGERS, TRADITIONAL, Game
from bagh.players import Player, analyse, loading, short_wins
from bagh.players.ranking import best_move, rank_moves
from bagh.tables.blocks import PARTS, SLIDING, OutOfReachError
from bagh.tables.lookup import counts_of, source_of, tables_from

GAMES = """
import json, bagh
from bagh.players import Player, analyse, warm_up
warm_up()
games = []
for level in range(1, 9):
    game = bagh.Game()
    while not game.outcome() and game.ply < (46 if level == 8 else 16):
        game.play(Player(level, 1).choose(game).move)
    games.append(list(map(str, game.moves)))
assert analyse(game).siege.searched
assert Player(tables=False).choose(game).source == analyse(game, tables=False).source == "search"
print(json.dumps(games[:7]))
"""
BARE = """
import subprocess, sys, threading
sys.modules["numpy"] = sys.modules["numba"] = None
threading.Thread.start = subprocess.Popen = None
"""


class Watched:
    """A source of blocks that notes which are read, and may be out of reach."""

    def __init__(self, source):
        self.source, self.rules, self.damage = source, source.rules, None
        self.read, self.offline = set(), False

    def block(self, number):
        if self.offline:
            raise OutOfReachError("this device is offline", "tables-out-of-reach")
        self.read.add(number)
        return self.source.block(number)


@pytest.fixture
def remote(traditional_tables, monkeypatch):
    monkeypatch.setattr(loading, "HAS_NUMBA", False)
    monkeypatch.setattr(short_wins, "loader", loading.Loader("none"))
    sources = Watched(source_of(traditional_tables)), Watched(counts_of(traditional_tables).source)
    return tables_from(*sources), *sources


def test_every_level_plays_and_those_below_perfect_play_as_here(home_with_tables):
    games = json.loads(subprocess.check_output([sys.executable, "-c", BARE + GAMES], timeout=600))
    for level, moves in enumerate(games, 1):
        game = Game()
        for move in moves:
            assert str(Player(level, 1).choose(game).move) == move
            game.play(move)


@pytest.mark.parametrize(("side", "most"), [(GOATS, 21), (TIGERS, 60)])
@pytest.mark.parametrize("level", [3, 7])
def test_level_8_keeps_values_and_counts_from_few_blocks(
    remote, traditional_tables, side, most, level
):
    tables, values, _ = remote
    game = Game(TRADITIONAL)
    while not game.outcome() and game.position.in_hand:
        if game.turn is side:
            move, probe = (
                Player(8, 1, tables=tables).choose(game).move,
                traditional_tables.probe(game),
            )
            entry = next(entry for entry in probe.moves if entry.move == move)
            assert (entry.value, entry.forced_captures) == (probe.value, probe.forced_captures)
            first = rank_moves(traditional_tables, game).moves[0].move
            assert best_move(traditional_tables, game) == first
        else:
            move = Player(level, 1).choose(game).move
        game.play(move)
    placement = {block // PARTS for block in values.read if block % PARTS != SLIDING}
    assert 0 < len(placement) <= most  # A phone keeps the sliding phase.


@pytest.mark.parametrize("part", [1, 2], ids=["values", "counts"])
def test_out_of_reach_it_says_that_it_estimates_and_then_is_exact_again(remote, part):
    tables, remote[part].offline = remote[0], True
    for answer in (Player(tables=tables).choose(Game()), analyse(Game(), tables=tables)):
        assert (answer.source, answer.reason) == ("search", "out-of-reach")
        assert "offline" in answer.note
    remote[part].offline = False
    assert Player(tables=tables).choose(Game()).source == "tables"


def test_the_plain_searches_find_short_wins_and_proofs(remote):
    won = analyse(Game(start="1GGG1/GT1T1/GGG1G/GGGGG/1TTGG g 5 0"), tables=remote[0])
    assert (str(won.moves[0].move), won.plies) == ("e4", 7)
    siege = analyse(Game(start="GGGGG/GTGGG/GTGGG/GGGGG/G1T1T g 0 1"), tables=remote[0]).siege
    assert (siege.safe_moves, siege.plies, siege.searched) == (3, 104, True)
