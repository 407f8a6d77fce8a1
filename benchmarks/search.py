"""The search engine's speed on one core, and how soon it answers on first use."""

import random
import tempfile
import time
from collections.abc import Iterator

from bagh import Game
from bagh.players import Player, SearchInfo, plain, warm_up
from bagh.players.levels import FALLBACK
from bagh.players.thinking import SearchLimits
from benchmarks.common import Row, process_output

#: From early placement to sliding, each with the depth that it is searched to.
POSITIONS = (
    ("T3T/5/5/5/T3T g 20 0", 14),
    ("T1G1T/5/G1T2/G4/GGG1T g 14 0", 17),
    ("1TG1G/G1T1G/G1T1G/G4/GGGT1 t 9 1", 20),
    ("GGGT1/GGT1G/GG1TG/GG2G/GGGT1 g 4 1", 25),
    ("1GGG1/G1TGG/GGTTG/GGG1G/GGGGT g 0 3", 27),
)
_FIRST_USE = """
import time
began = time.perf_counter()
import bagh.players
bagh.players.Player(tables=False).choose(bagh.Game(), seconds=1)
print(time.perf_counter() - began)
while not bagh.players.engine.loader.ready.wait(0.01) and not bagh.players.engine.loader.failure:
    pass
print(time.perf_counter() - began)
"""


def searches(shallower: int = 0) -> list[SearchInfo]:
    """Search each position. The sum of the nodes is a fingerprint of the search's behaviour."""
    player = Player(seed=0, tables=False)
    found = (player.choose(Game(start=fen), depth=d - shallower).info for fen, d in POSITIONS)
    return [info for info in found if info]


def _plain_pace() -> float:
    began = time.perf_counter()
    games = (Game(start=fen) for fen, _ in POSITIONS)
    nodes = sum(
        plain.think(game, FALLBACK, SearchLimits(), random.Random(0)).info.nodes for game in games
    )
    return nodes / (time.perf_counter() - began)


def _first_use() -> list[float]:
    with tempfile.TemporaryDirectory() as empty:
        lines = process_output("-c", _FIRST_USE, env={"NUMBA_CACHE_DIR": empty})
    return [float(line) for line in lines.split()]


def measure() -> Iterator[Row]:
    """A node is one arrival at a position, whether or not the network has to judge it."""
    warm_up()
    infos = min((searches() for _ in range(2)), key=lambda run: sum(i.seconds for i in run))
    nodes, seconds = sum(i.nodes for i in infos), sum(i.seconds for i in infos)
    yield Row(
        "search engine, one core",
        f"{nodes / seconds / 1e6:.1f} million nodes/s",
        "5 million nodes/s",
        f"plain Python: {_plain_pace():,.0f} nodes/s",
    )
    yield Row("search fingerprint", f"{nodes:,} nodes")
    player, spent = Player(tables=False), []
    for fen, _ in POSITIONS * 4:
        began = time.perf_counter()
        player.choose(Game(start=fen), seconds=0.1)
        spent.append(time.perf_counter() - began)
    yield Row(
        "search past a 100 ms limit, worst of 20", f"{1000 * max(spent) - 100:.1f} ms", "10 ms"
    )
    answer, ready = _first_use()
    yield Row("first move with nothing compiled", f"{answer:.1f} s", "1 s")
    yield Row("search engine compiled, in the background", f"{ready:.1f} s", "20 s")


if __name__ == "__main__":
    for row in measure():
        print(*row, sep=" | ")
