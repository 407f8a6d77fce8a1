"""Our engine's end of the protocol: read commands, keep the position, start searches."""

import contextlib
import gc
import sys
import threading
from collections.abc import Callable, Iterator
from typing import IO

import bagh
from bagh.errors import BaghError, InputError, quoted
from bagh.players import Player
from bagh.players.match.contestants import get_ready
from bagh.records import read_position
from bagh.rules import GOATS, TIGERS, Game, Position
from bagh.ugi.options import Go, Options
from bagh.ugi.search import Search

#: Bytes. Enough for a game of 200,000 plies.
MAX_LINE = 1 << 20
_RESULTS = {GOATS: "p1win", TIGERS: "p2win", None: "draw"}


class _Engine:
    """Each handler either raises before it changes anything, or succeeds."""

    def __init__(self, options: Options, output: IO[bytes]) -> None:
        self._options, self._output = options, output
        self._writing = threading.Lock()
        self._search: Search | None = None
        self._ready = False
        self._new_game([])
        self._handlers: dict[str, Callable[[list[str]], None]] = {
            "ugi": self._introduce,
            "isready": self._get_ready,
            "setoption": self._set_option,
            "uginewgame": self._new_game,
            "position": self._set_position,
            "query": self._query,
            "go": self._go,
            "stop": self.stop,
        }

    def say(self, *lines: str) -> None:
        """Send whole lines. If the runner has gone, the end of input follows."""
        with self._writing, contextlib.suppress(OSError):
            text = "".join(" ".join(line.split()) + "\n" for line in lines)
            self._output.write(text.encode(errors="replace"))
            self._output.flush()

    def obey(self, command: str, words: list[str]) -> None:
        """Carry out one line."""
        try:
            if command not in self._handlers:
                known = ", ".join(self._handlers)
                raise InputError(f"unknown command {quoted(command)}; use {known} or quit")
            self._handlers[command](words)
        except BaghError as error:
            self.say(f"info string error: {error}")

    def _introduce(self, _: list[str]) -> None:
        name = f"id name bagh {bagh.__version__}"
        self.say(name, "id author the bagh project", *self._options.lines(), "ugiok")

    def _get_ready(self, _: list[str]) -> None:
        try:
            if not self._ready and not (self._search and not self._search.answered):
                get_ready(self._player, self._options.rules)
                self._ready = True
                # Numba's objects would make each full collection a pause of many milliseconds.
                gc.freeze()
        finally:
            self.say("readyok")

    def _new_player(self) -> None:
        options = self._options
        self._player = Player(options.level, options.seed, tables=options.tables)

    def _new_game(self, _: list[str]) -> None:
        self.stop([])
        self._game, self._moves, self._ready = Game(self._options.rules), list[str](), False
        self._new_player()

    def _set_option(self, words: list[str]) -> None:
        options = self._options.changed(words)
        if options.rules != self._options.rules:
            self._game = _continued(Game(options.rules, self._game.start), self._moves, stop=True)
            self._moves = self._moves[: self._game.ply]
        self._options, self._ready = options, False
        self._new_player()

    def _set_position(self, words: list[str]) -> None:
        at = words.index("moves") if "moves" in words else len(words)
        head, moves = words[:at], words[at + 1 :]
        if head != ["startpos"] and head[:1] != ["fen"]:
            raise InputError("write position startpos or position fen FEN, then moves if any")
        start = read_position(" ".join(head[1:])) if head[0] == "fen" else Position()
        # Runners send the whole game again before each move: play only what is new.
        known = start == self._game.start and moves[: len(self._moves)] == self._moves
        game = self._game.copy() if known else Game(self._options.rules, start)
        self._game, self._moves = _continued(game, moves), moves

    def _query(self, words: list[str]) -> None:
        outcome = self._game.outcome()
        answers = {
            "p1turn": str(self._game.turn is GOATS).lower(),
            "gameover": str(outcome is not None).lower(),
            "result": _RESULTS[outcome.winner] if outcome else "none",
        }
        if (question := " ".join(words)) not in answers:
            raise InputError(f"query takes p1turn, gameover or result, not {quoted(question)}")
        self.say(f"response {answers[question]}")

    def _go(self, words: list[str]) -> None:
        go = Go.parse(words, self._game.turn, self._options.overhead)
        if self._search and self._search.endless and not self._search.answered:
            raise InputError("a search is running; send stop first")
        self.finish()
        if self._search and self._search.thinking:
            self._new_player()  # The last one was late, and has yet to notice that it must stop.
        if outcome := self._game.outcome():
            self.say(f"info string the game is over. {outcome}", "bestmove none")
        else:
            self._search = Search(self._player, self._game, go, self.say)

    def stop(self, _: list[str]) -> None:
        """End the search, if there is one, with its answer."""
        if self._search:
            self._search.stop()

    def finish(self) -> None:
        """Let a search with a limit reach it, so that piped commands get their full answers."""
        if self._search and not self._search.endless:
            self._search.wait()


def _continued(game: Game, moves: list[str], stop: bool = False) -> Game:
    """Play the moves that the game lacks. With `stop`, a refused move ends it there."""
    for number, move in enumerate(moves[game.ply :], game.ply + 1):
        try:
            game.play(move)
        except InputError as error:
            if stop:
                break
            raise InputError(f"ply {number}, {quoted(move)}: {error}") from None
    return game


def _lines(stream: IO[bytes]) -> Iterator[str | None]:
    """Each line in lower case, or None for one that is too long."""
    while line := stream.readline(MAX_LINE):
        rest = line
        while len(rest) == MAX_LINE and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE)
        yield line.decode("utf-8-sig", errors="replace").lower() if rest is line else None


def serve(options: Options, commands: IO[bytes], output: IO[bytes]) -> None:
    """Be an engine until `quit` or the end of the input."""
    # The watcher of the clock must not wait long behind a thread that runs plain Python.
    sys.setswitchinterval(0.001)
    engine = _Engine(options, output)
    for line in _lines(commands):
        if line is None:
            engine.say(f"info string error: a line may have at most {MAX_LINE:,} bytes")
        elif words := line.split():
            if words[0] == "quit":
                break
            engine.obey(words[0], words[1:])
    else:
        engine.finish()
    engine.stop([])
