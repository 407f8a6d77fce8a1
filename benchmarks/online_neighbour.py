"""A busy neighbour on `bagh serve`: one visitor does the worst that the limits allow.

    python -m benchmarks.online_neighbour               every kind of load, 10 s each
    python -m benchmarks.online_neighbour reviews       only some

Meanwhile 50 online games make a move a second, and two other visitors play levels 7 and 8. The
neighbour is a process of its own, with a new cookie, and so a full share, for each kind of load.
The server has its default limits and this machine's tables. Ctrl-C ends it during reviews.
"""

import argparse
import asyncio
import json
import multiprocessing
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import bagh
from bagh.online.backup import ONLINE
from bagh.online.limits import Limits
from bagh.online.live import LiveGame, Setup, new_id
from bagh.online.store import NewEvent, Store
from bagh.online.stored_games import new_game
from bagh.paths import data_folder
from benchmarks.common import Row
from benchmarks.online import Load
from benchmarks.online_client import GAMES, Json, Server, Visitor, some_move

API = "/api/v1"
LOADS = (
    "nothing",
    "reviews",
    "analyses",
    "saved",
    "online",
    "records",
    "studies",
    "sockets",
    "messages",
    "files",
)
_AT_ONCE = 30
_BURST = Limits().messages_per_minute // 6 - 1


def _longest_game() -> list[str]:
    """A random walk that gives up four goats, and backs out of every ending."""
    chance, game = random.Random(1), bagh.Game()
    while game.ply < Limits().game_plies:
        game.play(chance.choice(game.legal_moves))
        if game.outcome():
            for _ in range(min(game.ply, chance.choice((1, 2, 2, 3, 8)))):
                game.undo()
    return [move.notation() for move in game.moves]


async def _store_games(folder: Path, moves: list[str]) -> list[str]:
    """Online games of the greatest length, which would take minutes each to play."""
    store = Store(folder / ONLINE)
    setups = [Setup(new_id(), "traditional", None, 0, "a", "b") for _ in range(_AT_ONCE)]
    writes = [store.write(new_game(setup)) for setup in setups]
    live = LiveGame(setups[0])
    for move in moves:
        live.number(event := {"type": "move", "move": move, "side": live.game.turn}, 0)
        position, plies, _ = live.progress_after(event)
        writes += [store.write(NewEvent(setup.id, event, position, plies)) for setup in setups]
        live.apply(event)
    await asyncio.gather(*writes)
    await store.close()
    return [setup.id for setup in setups]


async def _use_a_socket(visitor: Visitor, game: str, messages: int) -> int:
    socket = await visitor.connect(game)
    try:
        if (await socket.receive())["type"] != "game":
            return 429
        for _ in range(messages):
            socket.send({"type": "resign", "id": "mine", "seen": 0})
        for _ in range(messages):
            await socket.receive()
        return 200
    finally:
        socket.close()


async def _be_greedy(
    port: int, load: str, moves: list[str], games: list[str], seconds: float
) -> Counter[int]:
    """Keep 30 requests under way, and count the statuses of their answers."""
    me, statuses = Visitor(port, "203.0.113.1"), Counter[int]()
    await me.request("/")
    saved = json.loads((await me.request(f"{API}/games", {"moves": moves, "side": "both"}))[1])[
        "id"
    ]
    nodes = [{"parent": at - 1, "move": move} for at, move in enumerate(moves)]
    nodes += [{"move": "c1"}] * 7000

    async def once(game: str) -> int:
        if load in ("sockets", "messages"):
            return await _use_a_socket(me, game, _BURST * (load == "messages"))
        asked: dict[str, tuple[str, Json | None]] = {
            "reviews": (f"{API}/coach/review", {"moves": moves}),
            "analyses": (f"{API}/analysis", {"rules": "standard,captures=20"}),
            "saved": (f"{API}/games/{saved}", None),
            "online": (f"{GAMES}/{game}", None),
            "records": (f"{GAMES}/{game}/record", None),
            "studies": (f"{API}/records/write", {"study": {"nodes": nodes}}),
            "files": ("/static/locales/ne.json", None),
        }
        return (await me.request(*asked[load]))[0]

    async def keep_asking(game: str) -> None:
        while True:
            status = 429  # A socket that is turned away has no status.
            with suppress(ConnectionError):
                status = await once(game)
            statuses[status] += 1
            if status == 429:  # Asking again at once would be a flood, which no limit allows.
                await asyncio.sleep(1)

    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await asyncio.gather(*map(keep_asking, games))
    return statuses


def _neighbour(port: int, load: str, moves: list[str], games: list[str], seconds: float) -> str:
    if load == "nothing":
        return "none"
    statuses = asyncio.run(_be_greedy(port, load, moves, games, seconds))
    if set(statuses) - {200, 429}:
        raise RuntimeError(f"the neighbour's {load} were answered with {dict(statuses)}")
    return f"{statuses[200]} answered, {statuses[429]} refused"


async def _play_the_computer(port: int, level: int, waits: list[float]) -> None:
    me, chance = Visitor(port, f"203.0.113.{level}"), random.Random(level)

    async def post(path: str, body: Json) -> Json:
        status, answer = await me.request(f"{API}/games{path}", body)
        if status >= 300:
            raise RuntimeError(f"a bystander was refused: {answer}")
        found: Json = json.loads(answer)
        return found

    await me.request("/")
    while True:
        game = await post("", {"level": level})
        while not game["outcome"]:
            move = {"move": some_move(game["state"], chance), "revision": game["revision"]}
            began = time.monotonic()
            await post(f"/{game['id']}/moves", move)
            game = await post(f"/{game['id']}/reply", {})
            waits.append(time.monotonic() - began)
            await asyncio.sleep(1)


async def _rows(
    server: Server, loads: list[str], moves: list[str], games: list[str], seconds: float
) -> list[Row]:
    waits: list[float] = []
    rows, others, loop = [], Load(server), asyncio.get_running_loop()
    await others.grow(50)
    players = [asyncio.create_task(_play_the_computer(server.port, n, waits)) for n in (7, 8)]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:

        def start(load: str, seconds: float) -> "asyncio.Future[str]":
            return loop.run_in_executor(pool, _neighbour, server.port, load, moves, games, seconds)

        await start("analyses", 5)  # Loads the engine, as a server does when it starts.
        for load in loads:
            waits.clear()
            did, window = await asyncio.gather(start(load, seconds), others.watch(seconds))
            for player in filter(asyncio.Task.done, players):
                player.result()
            moves_ms = f"moves' p99 {window.p99_ms:.0f} ms (median {window.median_ms:.0f})"
            slowest = f"slowest of {len(waits)} replies {max(waits, default=seconds):.2f} s"
            what = f"Busy neighbour, {load} ({did})"
            rows.append(Row(what, f"{moves_ms}; {slowest}", "100 ms; 2 s"))
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
        reviews = start("reviews", 3)
        await asyncio.sleep(1)
        began = time.monotonic()
        server.process.send_signal(signal.SIGINT)
        status = server.process.wait(60)
        took, tracebacks = time.monotonic() - began, server.log.read_text().count("Traceback")
        await asyncio.gather(reviews, return_exceptions=True)
    if tracebacks:
        print(server.log.read_text(), file=sys.stderr)
    found = f"{took:.1f} s, status {status}, {tracebacks} tracebacks"
    return [*rows, Row("Busy neighbour: Ctrl-C during reviews", found, "status 0, no traceback")]


def measure(loads: list[str] | None = None, seconds: float = 10) -> Iterator[Row]:
    """A row for each kind of load."""
    bagh.open_tables().close()  # Says so if they are not built.
    with tempfile.TemporaryDirectory() as scratch:
        home, moves = Path(scratch), _longest_game()
        (home / "tables").symlink_to(data_folder() / "tables")
        games = asyncio.run(_store_games(home / "server", moves))
        with Server(home) as server:
            yield from asyncio.run(_rows(server, loads or [*LOADS], moves, games, seconds))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("loads", nargs="*", help=f"any of {', '.join(LOADS)}")
    parser.add_argument("--seconds", type=float, default=10)
    arguments = parser.parse_args()
    if unknown := set(arguments.loads) - set(LOADS):
        parser.error(f"there is no load {min(unknown)}")
    for row in measure(arguments.loads, arguments.seconds):
        print(f"| {' | '.join(row)} |")
