"""Print what bagh does, through its public interfaces, to show that a change left it alone.

    python scripts/fingerprint.py [SECTION ...] > before.txt

Run it again after the change, and compare. It needs the tables of both rule sets.
"""

import contextlib
import hashlib
import io
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import httpx
from websockets.sync.client import connect

import bagh
from bagh import coach, players
from bagh.cli import main

#: What was asked, the details of the question, and the answer.
Answers = Iterator[tuple[str, Any, Any]]

RULE_SETS = ("traditional", "standard")
SIEGE = "GGT1G/GGGTG/GG1GG/GGGGG/TGGTG t 0 1"
OPENING = ["d3", "a5b5", "a5", "e1d1", "a4", "e5d5", "b3", "b5b4", "d2", "a1b1", "b2", "d5d4"]
SEARCHES = {
    "T3T/5/5/5/T3T g 20 0": 9,
    "T1G1T/5/G1T2/G4/GGG1T g 14 0": 11,
    "1TG1G/G1T1G/G1T1G/G4/GGGT1 t 9 1": 13,
    "1GGG1/G1TGG/GGTTG/GGG1G/GGGGT g 0 3": 18,
}
_PATIENCE = 120
_CHANGING = re.compile(r"\d{4}[-.]\d\d[-.]\d\d(T[\d:.]+(Z|\+00:00))?|127\.0\.0\.1:\d+")


def play(rules: str, goats: int, tigers: int, seed: int, plies: int) -> bagh.Game:
    """A seeded game between two levels."""
    game = bagh.Game(rules)
    sides = {bagh.GOATS: players.Player(goats, seed), bagh.TIGERS: players.Player(tigers, seed)}
    while not game.outcome() and game.ply < plies:
        game.play(sides[game.turn].choose(game).move)
    return game


def _text(game: bagh.Game) -> str:
    return " ".join(map(str, game.moves))


def levels() -> Answers:
    """Seeded games at levels 1 to 7."""
    for rules in RULE_SETS:
        for level in range(1, 8):
            seed = level + len(rules)
            yield "game", [rules, level, seed], _text(play(rules, level, level, seed, 60))


def search() -> Answers:
    """The compiled search's count of nodes, its score and its line."""
    for fen, depth in SEARCHES.items():
        info = players.Player(seed=0, tables=False).choose(bagh.Game(start=fen), depth=depth).info
        assert info
        yield "search", [fen, depth], [info.nodes, info.score, " ".join(map(str, info.pv))]


def perfect() -> Answers:
    """Seeded games at level 8, and analyses."""
    for rules in RULE_SETS:
        for goats, tigers in ((8, 4), (5, 8)):
            game = play(rules, goats, tigers, 1, 50)
            yield "game", [rules, goats, tigers], _text(game)
            for _ in range(2):
                game.undo()
                yield "analyse", game.position.fen(), players.analyse(game).as_dict()
    yield "analyse", SIEGE, players.analyse(bagh.Game(start=SIEGE)).as_dict()


def coaching() -> Answers:
    """Reviews, hints and warnings, in every language."""
    for rules in RULE_SETS:
        with bagh.open_tables(rules) as tables:
            for goats, tigers in ((2, 2), (4, 1), (3, 4)):
                game = play(rules, goats, tigers, 3, 60)
                found: list[tuple[str, int, Any]] = [("review", 0, coach.review(game, tables))]
                while game.ply:
                    move = game.moves[-1]
                    game.undo()
                    if game.ply % 7 == 0:
                        found.append(("hint", game.ply, coach.hint(game, tables)))
                        found.append(("warning", game.ply, coach.warning(game, move, tables)))
                        found.append(("guess", game.ply, coach.warning(game, move, False)))
                for name, ply, said in found:
                    for language in coach.LANGUAGES:
                        details = [rules, goats, tigers, ply, language]
                        yield name, details, said and said.as_dict(language)


def research() -> Answers:
    """Digests of a batch of games and of a sample with its values."""
    from bagh import envs, truth  # They load NumPy and Numba, which most sections do without.

    def digest(*arrays: Any) -> str:
        return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:16]

    for rules in RULE_SETS:
        batch = envs.BatchEnv(64, rules, max_plies=70, seed=1)
        steps = [array for _ in range(200) for array in batch.step(batch.random_actions())]
        yield "batch", rules, digest(*steps, batch.observations(), batch.afterstates())
        with bagh.open_tables(rules) as tables:
            keys, test = truth.sample(tables, 60, seed=1)
            values = truth.move_values(tables, keys)
        yield "sample", rules, digest(keys, test, truth.canonical(keys), *truth.to_boards(keys))
        yield "move_values", rules, digest(*values)


@contextlib.contextmanager
def _scratch_home() -> Iterator[Path]:
    """An empty home with the user's tables in it, so that their games are left alone."""
    built = _run("tables", "--json")
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "tables").symlink_to(Path(built[0]["path"]).parent)
        with mock.patch.dict(os.environ, BAGH_HOME=folder, BAGH_NO_SOLVE="1"):
            yield Path(folder)


def _run(*arguments: str) -> Any:
    printed = io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["bagh", *arguments]),
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(io.StringIO()),
        contextlib.suppress(SystemExit),
    ):
        main()
    return json.loads(printed.getvalue())


def commands() -> Answers:
    """What the commands print with --json."""
    with _scratch_home() as home:
        (home / "game.txt").write_text(_text(play("traditional", 2, 2, 3, 60)), "utf-8")
        for name, *arguments in (
            ("probe", "T3T/5/5/5/TG2T t 15 4"),
            ("review", f"{home}/game.txt"),
            ("puzzles", "--count", "1", "--seed", "1"),
            ("match", "2", "random", "--games", "2", "--seed", "1"),
            ("grade", "2", "--limit", "16"),
            ("dataset", f"{home}/data.csv", "--count", "12", "--seed", "1"),
            ("verify", "--samples", "20", "--seed", "1"),
            ("tables",),
        ):
            answer = json.dumps(_run(name, *arguments, "--json"))
            yield f"bagh {name}", "", json.loads(answer.replace(str(home), "HOME"))


class _Visitor:
    """Somebody with a cookie. `names` fills in a route's `{parts}`."""

    def __init__(self, address: str, names: dict[str, str]) -> None:
        self.names = names
        self.client = httpx.Client(base_url=address, timeout=_PATIENCE, trust_env=False)
        self.client.get("/")

    def ask(self, route: str, body: Any = None, **query: Any) -> tuple[str, Any, Any]:
        method, path = route.split()
        path = ("" if path == "/obx" else "/api/v1") + path.format(**self.names)
        sent: dict[str, Any] = {"content" if isinstance(body, str) else "json": body}
        response = self.client.request(method, path, params=query, **sent)
        answer: Any = response.json() if response.content else None
        if response.status_code == 201:
            self.names["game_id"] = answer["id"]
        return f"{route} {response.status_code}", [body, query], self.masked(answer)

    def masked(self, answer: Any) -> Any:
        text = json.dumps(answer).replace(self.names.get("game_id", "ID"), "ID")
        return json.loads(_CHANGING.sub("MASKED", text))


@contextlib.contextmanager
def _server(*arguments: str) -> Iterator[str]:
    command = [sys.executable, "-u", "-m", "bagh", *arguments, "--port", "0"]
    with (
        _scratch_home(),
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server,
    ):
        try:
            addresses = (re.search(rb"http://127[\d.:]+\d", line) for line in server.stdout or ())
            yield next(filter(None, addresses))[0].decode()
        finally:
            server.terminate()


def openapi() -> Any:
    """The hosted server's description of its routes, which include the local server's."""
    with _server("serve", "--no-solve") as address:
        return _Visitor(address, {}).client.get("/api/v1/openapi.json").json()


def api() -> Answers:
    """The local server's answers."""
    with _server("play", "--no-browser") as address:
        visitor = _Visitor(address, {})
        yield from _positions(visitor)
        yield from _games(visitor)
        yield from _learning(visitor)


def _positions(visitor: _Visitor) -> Answers:
    ask, line = visitor.ask, {"moves": OPENING}
    yield ask("GET /app")
    yield ask("GET /tables", rules="standard")
    yield ask("GET /tables", rules="standard,captures=3")
    yield ask("POST /tables", {"rules": "traditional"})
    for route in ("position", "setup", "line"):
        for body in (line, {"start": SIEGE}, {"moves": ["b1", "a1xc1", "c1"]}, {"start": "x"}):
            yield ask(f"POST /{route}", body)
    yield ask("POST /position", {"moves": 3})
    for move in ("a1", "b1", "z9", "b2b3"):
        yield ask("POST /refusal", {**line, "move": move})
    for start in ("T3T/5/5/5/T3T g 20 0", SIEGE):
        yield ask("POST /analysis", {"rules": "standard", "start": start})
    yield ask("POST /reprieve", {"position": "TTGGG/TTGG1/GGG1G/GG1G1/G1G1G g 0 5"})
    yield ask("POST /reprieve", {"position": SIEGE})
    record = '[Goats "Asha"]\n\n1. b1 {oh} a1xc1 (1... e1d1) 2. c3 *\n\n1. c1 c1 *'
    yield (read := ask("POST /records/read", record))
    for notation in ask("GET /app")[2]["formats"]:
        yield ask("POST /records/write", {"study": read[2]["study"], "format": notation})
    yield ask("GET /obx", obx="TGXXT/XXXXX/XXXXX/XXXXX/TXXXT t @15 c4 - #")
    yield ask("POST /obx", {"obx": "nonsense"})
    yield ask("GET /nowhere")


def _games(visitor: _Visitor) -> Answers:
    ask, game = visitor.ask, "/games/{game_id}"
    yield ask("POST /games", {"side": "both", "moves": ["b1"]})
    yield ask(f"POST {game}/moves", {"revision": 1, "move": "a1xc1"})
    yield ask(f"POST {game}/moves", {"revision": 1, "move": "c3"})
    yield ask(f"POST {game}/moves", {"revision": 2, "move": "c1"})
    yield ask(f"POST {game}/take-back", {"revision": 2})
    yield ask(f"POST {game}/draw", {"revision": 3})
    yield ask(f"GET {game}/record")
    yield ask("GET /games")
    yield ask(f"DELETE {game}")
    yield ask(f"GET {game}")
    # The tigers have one best move here, so the computer's reply is no matter of chance.
    new = {"rules": "standard", "start": "T3T/5/5/5/TG2T t 15 4", "level": 8}
    yield ask("POST /games", {**new, "side": "tigers"})
    yield ask(f"POST {game}/helped")
    yield ask(f"POST {game}/resign", {"revision": 1})
    yield ask("POST /games", {**new, "start": "TG2T/5/5/5/T3T t 15 4", "level": 6})
    yield ask(f"POST {game}/draw", {"revision": 1})
    yield ask(f"POST {game}/reply")
    yield ask(f"GET {game}/record")
    yield ask("POST /games", {"side": "both", "duel": True, "moves": ["c1"]})
    yield ask(f"POST {game}/resign", {"revision": 1})
    yield ask("GET /results")


def _learning(visitor: _Visitor) -> Answers:
    ask, puzzle = visitor.ask, coach.shipped_puzzles()[0]
    game = {"rules": "standard", "moves": _text(play("standard", 2, 2, 3, 60)).split()}
    for lang in coach.LANGUAGES:
        yield ask("POST /coach/review", {**game, "keep": "both"}, lang=lang)
        yield ask("POST /coach/hint", {"rules": "standard", "moves": ["b1"]}, lang=lang)
        yield ask("POST /coach/warning", {"rules": "standard", "move": "b1"}, lang=lang)
        yield ask("GET /coach/puzzles", lang=lang)
        yield (lessons := ask("GET /coach/lessons", lang=lang))
        visitor.names["name"] = lessons[2][-1]["id"]
        yield ask("GET /coach/lessons/{name}", lang=lang)
    yield ask("GET /coach/next-puzzle", motif="own")
    for visitor.names["name"] in ("own-1", puzzle.id):
        yield ask("GET /coach/puzzles/{name}")
        yield ask("POST /coach/exercises/{name}/hint", {})
        yield ask("POST /coach/puzzles/{name}/result", {"solved": True})
    for move in puzzle.position.moves()[:2] + puzzle.solution[:1]:
        yield ask("POST /coach/exercises/{name}/attempt", {"moves": [str(move)]})
    yield ask("DELETE /coach/progress")


def online() -> Answers:
    """A game on the hosted server, over HTTP and the WebSocket."""
    with _server("serve", "--no-solve") as address, contextlib.ExitStack() as stack:
        names: dict[str, str] = {}
        goats, tigers, game = _Visitor(address, names), _Visitor(address, names), "/{game_id}"
        yield goats.ask("GET /app")
        yield goats.ask("GET /health")
        yield goats.ask("POST /online/games", {"side": "goats", "control": {"seconds": 60}})
        yield goats.ask("GET /online/games")
        yield goats.ask("POST /online/games", {"side": "goats"})
        yield tigers.ask(f"POST /online/games{game}/join")
        url = f"ws{address[4:]}/api/v1/online/games/{names['game_id']}/socket"
        sockets = {}
        for visitor in (goats, tigers):
            cookie = {"cookie": f"bagh_visitor={visitor.client.cookies['bagh_visitor']}"}
            opened = connect(url, additional_headers=cookie, proxy=None)
            sockets[visitor] = stack.enter_context(opened)
            yield "socket game", "", goats.masked(json.loads(sockets[visitor].recv(_PATIENCE)))
        seen = 1
        for number, visitor, command in (
            (1, goats, {"type": "move", "move": "b1"}),
            (1, goats, {"type": "move", "move": "b1"}),
            (2, goats, {"type": "move", "move": "c3"}),
            (3, tigers, {"type": "move", "move": "a1c1"}),
            (4, tigers, {"type": "offer", "offer": "takeback"}),
            (5, goats, {"type": "accept", "offer": "takeback"}),
            (6, tigers, {"type": "move", "move": "a1xc1"}),
            (7, goats, {"type": "offer", "offer": "draw"}),
            (8, tigers, {"type": "decline", "offer": "draw"}),
            (9, goats, {"type": "resign"}),
        ):
            sockets[visitor].send(json.dumps({**command, "id": str(number), "seen": seen}))
            answer: dict[str, Any] = {}
            while answer.get("event", answer).get("id") != str(number):
                answer = json.loads(sockets[visitor].recv(_PATIENCE))
            seen += answer["type"] == "event"
            yield f"socket {answer['type']}", command, goats.masked(answer)
        yield tigers.ask(f"GET /online/games{game}")
        yield tigers.ask("GET /online/games")


#: Those that load compiled code come last, so that the others run as they would alone.
SECTIONS = {
    section.__name__: section
    for section in (levels, coaching, api, online, commands, research, search, perfect)
}


def lines(section: str) -> Iterator[str]:
    """A section as text, with one answer a line."""
    for name, *rest in SECTIONS[section]():
        yield " ".join([name, *(json.dumps(each, sort_keys=True) for each in rest)])


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"there is no section {unknown.pop()}: choose from {', '.join(SECTIONS)}")
    for chosen in sys.argv[1:] or SECTIONS:
        print(*lines(chosen), sep="\n")
