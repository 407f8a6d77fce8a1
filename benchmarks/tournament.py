"""How soon a tournament's players get their boards, and that a killed server loses nothing.

    python -m benchmarks.tournament
    python -m benchmarks.tournament --kills 50

The time runs from the organiser's request until the last player has been called, has fetched the
game and has it on a WebSocket, as a page does. All come from one address, as a club's do.
"""

import argparse
import asyncio
import json
import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from benchmarks.common import Row
from benchmarks.online_client import Json, Server, Socket, Visitor

_CLUB = "198.51.100.1"
_PLAYERS_IN_KILLS = 9


def _require(truth: object, complaint: object) -> None:
    if not truth:
        raise AssertionError(complaint)


class Evening:
    """A tournament's organiser and players."""

    def __init__(self, port: int) -> None:
        self._port, self._path = port, "/api/v1/tournaments"
        self.organiser = Visitor(port, _CLUB)
        self.players: dict[str, Visitor] = {}

    async def ask(self, part: str = "", body: Json | None = None, method: str = "") -> Json:
        """A request of the organiser's, which must succeed."""
        status, answer = await self.organiser.request(self._path + part, body, method)
        _require(status < 300, answer)
        view: Json = json.loads(answer)
        return view

    async def gather(self, players: int, rounds: int, duels: bool) -> None:
        """Make the tournament, and let its players join."""
        terms = {"name": "Club", "rounds": rounds, "duels": duels, "control": {"seconds": 300}}
        self._path += f"/{(await self.ask('', terms))['id']}"
        for name in (f"Player {number}" for number in range(players)):
            self.players[name] = Visitor(self._port, _CLUB)
            await self.players[name].request(f"{self._path}/players", {"name": name})

    async def enter(self, number: int, pairing: Json, scores: list[int]) -> None:
        """Decide a pairing."""
        path = f"/rounds/{number}/boards/{pairing['board']}/result"
        await self.ask(path, {"scores": scores}, "PUT")


async def _reach_board(player: Visitor, calls: Socket, old: set[str]) -> None:
    games: set[str] = set()
    while not games:
        games = {call["game"] for call in (await calls.receive())["calls"]} - old
    (game,) = games
    await player.ask(f"/{game}")
    board = await player.connect(game)
    _require((await board.receive())["seat"], "a player was called to another's board")
    board.close()


async def round_starts(home: Path, players: int, rounds: int) -> list[float]:
    """For each round, the seconds until the last player has their board."""
    chance, seconds = random.Random(1), []
    with Server(home) as server:
        evening, old = Evening(server.port), set[str]()
        await evening.gather(players, rounds, duels=True)
        calls = {name: await player.connect(None) for name, player in evening.players.items()}
        for number in range(1, rounds + 1):
            arrivals = {
                name: asyncio.create_task(_reach_board(player, calls[name], old))
                for name, player in evening.players.items()
            }
            began = time.perf_counter()
            *pairings, last = (await evening.ask("/rounds", {}))["rounds"][-1]["pairings"]
            if last["games"]:
                pairings.append(last)
            else:
                arrivals.pop(last["players"][0]).cancel()
            await asyncio.wait_for(asyncio.gather(*arrivals.values()), 60)
            seconds.append(time.perf_counter() - began)
            for pairing in pairings:
                old.update(pairing["games"])
                await evening.enter(number, pairing, chance.choice(([1, 0], [0, 1])))
        for socket in calls.values():
            socket.close()
    return seconds


class _Witness:
    """Runs tournaments as fast as it can, and remembers all that the server has acknowledged."""

    def __init__(self, server: Server, chance: random.Random) -> None:
        self._server, self._chance = server, chance
        self._evening: Evening | None = None
        self._paired: dict[int, list[list[str]]] = {}
        self._scores: dict[tuple[int, int], list[float]] = {}
        self.tally, self.progress = Counter[str](), asyncio.Event()

    async def play(self) -> None:
        """Go on until the server dies."""
        with suppress(ConnectionError):
            while True:
                if not self._evening:
                    evening = Evening(self._server.port)
                    await evening.gather(_PLAYERS_IN_KILLS, 4, duels=True)
                    self._evening, self._paired, self._scores = evening, {}, {}
                await self._step(self._evening)

    async def _step(self, evening: Evening) -> None:
        view = await evening.ask()
        self._check(view)
        number = len(view["rounds"])
        undecided = [p for each in view["rounds"] for p in each["pairings"] if not p["scores"]]
        if view["status"] == "over":
            await self._count_games(evening, view)
            self._evening = None
        elif not undecided:
            self._check(await evening.ask("/rounds", {}))
            self.tally["rounds"] += 1
        elif self._chance.random() < 0.5:
            await evening.enter(number, undecided[0], [1, 0])
            self._note(number, undecided[0], [1, 0])
        elif await self._resign(evening, undecided[0]) == 2:
            self._note(number, undecided[0], [0.5, 0.5])

    async def _resign(self, evening: Evening, pairing: Json) -> int:
        """The goats give up at once. Return which game of the duel that was."""
        games = pairing["games"]
        socket = await evening.players[pairing["players"][len(games) - 1]].connect(games[-1])
        try:
            _require(not (await socket.receive())["outcome"], "a duel has lost its second game")
            socket.send({"type": "resign", "id": "r", "seen": 0})
            _require((await socket.receive())["type"] == "event", "a resignation was refused")
        finally:
            socket.close()
        return len(games)

    def _note(self, number: int, pairing: Json, scores: list[float]) -> None:
        self._scores[number, pairing["board"]] = scores
        self.tally["results"] += 1
        self.progress.set()

    def _check(self, view: Json) -> None:
        rounds = view["rounds"]
        _require(len(rounds) >= len(self._paired), "a round was lost")
        for each in rounds:
            players = [pairing["players"] for pairing in each["pairings"]]
            known = self._paired.setdefault(each["number"], players)
            _require(known == players, "a round was paired twice")
        for (number, board), scores in self._scores.items():
            found = rounds[number - 1]["pairings"][board - 1]["scores"]
            _require(found == scores, "a result was lost")

    async def _count_games(self, evening: Evening, view: Json) -> None:
        paired = {game for each in view["rounds"] for p in each["pairings"] for game in p["games"]}
        for player in evening.players.values():
            own = json.loads((await player.request("/api/v1/online/games"))[1])
            _require({game["id"] for game in own} <= paired, "a game belongs to no pairing")


async def kill_run(home: Path, kills: int, seed: int) -> Counter[str]:
    """Raise AssertionError at the first fault, or count what happened."""
    chance = random.Random(seed)
    with Server(home) as server:
        witness = _Witness(server, chance)
        for kill in range(kills + 1):  # The last process only shows what the kill before left.
            witness.progress.clear()
            playing = asyncio.create_task(witness.play())
            progress = asyncio.create_task(witness.progress.wait())
            await asyncio.wait((playing, progress), return_when=asyncio.FIRST_COMPLETED)
            await asyncio.sleep(chance.random() / 2)
            server.kill()
            await playing
            _require(progress.done(), "the tournament did not go on")
            if kill < kills:
                witness.tally["kills"] += 1
                server.start()
    _require("Traceback" not in server.log.read_text(), "the server logged an exception")
    return witness.tally


def measure() -> Iterator[Row]:
    """The slowest of seven rounds."""
    with tempfile.TemporaryDirectory() as home:
        seconds = asyncio.run(round_starts(Path(home), 100, 7))
    yield Row("100 players have their boards, slowest of 7 rounds", f"{max(seconds):.2f} s", "2 s")


def main() -> None:
    """Run one or the other, and print the result."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=0)
    if kills := parser.parse_args().kills:
        with tempfile.TemporaryDirectory() as home:
            print("Nothing was lost or doubled:", dict(asyncio.run(kill_run(Path(home), kills, 1))))
    else:
        for row in measure():
            print(f"{row.what}: {row.measured} (target {row.target})")


if __name__ == "__main__":
    main()
