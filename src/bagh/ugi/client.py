"""Another process as a contestant, and an outside UGI engine as one."""

import re
import time
from collections.abc import Iterable

from bagh.errors import InputError, quoted
from bagh.players.match.contestants import Contestant, ForfeitError, TimeControl
from bagh.rules import Game, Position, Reason, Rules
from bagh.ugi.process import LineProcess, split_command

_OPTION = re.compile(r"option name (.+?) type\b", re.IGNORECASE)
#: UGI has no `go` without a limit.
_DEFAULT_LIMITS = TimeControl(seconds=1.0)


def _position_line(game: Game) -> str:
    start = "startpos" if game.start == Position() else f"fen {game.start.fen()}"
    return " ".join(["position", start, *["moves"] * bool(game.ply), *map(str, game.moves)])


def _go_line(limits: TimeControl) -> str:
    times: dict[str, float | None] = {}
    if limits.clocks:
        names = ("p1time", "p2time", "p1inc", "p2inc")
        times.update(zip(names, limits.clocks + limits.increments, strict=True))
    times["movetime"] = limits.seconds
    parts = [f"{name} {round(1000 * t)}" for name, t in times.items() if t is not None]
    counts = {"depth": limits.depth, "nodes": limits.nodes}
    return " ".join(["go", *parts, *(f"{name} {n}" for name, n in counts.items() if n)])


def _read_options(settings: Iterable[str]) -> dict[str, str]:
    options = {}
    for setting in settings:
        name, equals, value = " ".join(setting.split()).partition("=")
        if not equals or not name:
            raise InputError(f"write an option as NAME=VALUE, not {quoted(setting)}", "engine")
        options[name.strip().lower()] = value.strip()
    return options


class ProcessContestant(Contestant):
    """A player in a process of its own. If that fails it is killed, and started for the next game.

    `timeout` bounds every wait that has no time limit of its own.
    """

    def __init__(self, words: list[str], name: str, timeout: float) -> None:
        self.name, self._words, self._timeout = name, words, timeout
        self._process: LineProcess | None = None

    def _ask(self, lines: list[str], answer: str, seconds: float) -> list[str]:
        """Send lines, and return the words that follow the answer's first."""
        try:
            process = self._process = self._process or LineProcess(self._words)
        except (OSError, ValueError) as error:
            raise ForfeitError(f"cannot be started: {error}") from None
        until = time.monotonic() + seconds
        for line in lines:
            process.send(line)
        try:
            while (words := process.receive(until).split())[:1] != [answer]:
                self._note("".join(filter(str.isprintable, " ".join(words))))
        except (TimeoutError, EOFError, KeyboardInterrupt) as error:
            process.close()
            self._process = None
            if isinstance(error, TimeoutError):
                raise ForfeitError(f"gave no {answer} in {seconds:.3g} s", Reason.TIME) from None
            if isinstance(error, EOFError):
                raise ForfeitError(f"{error}, and gave no {answer}") from None
            raise
        return words[1:]

    def _note(self, line: str) -> None:
        """Take in a line that is not the answer."""

    def close(self) -> None:
        if self._process:
            self._process.send("quit")
            self._process.close(patience=2.0)
            self._process = None


class EngineContestant(ProcessContestant):
    """An outside engine."""

    def __init__(self, command: str, options: Iterable[str] = (), timeout: float = 60.0) -> None:
        super().__init__(split_command(command), command, timeout)
        self._options = _read_options(options)
        self._offered: dict[str, str] = {}
        try:
            self._ask(["ugi"], "ugiok", timeout)
        except ForfeitError as error:
            raise InputError(f"the engine {quoted(command, 80)} {error}", "engine") from None
        if unknown := [name for name in self._options if name not in self._offered]:
            self.close()
            raise InputError(
                f"{self.name} has no option {quoted(unknown[0])}; "
                f"it has {', '.join(self._offered.values()) or 'none'}",
                "engine",
            )

    def _note(self, line: str) -> None:
        if line.startswith("id name "):
            settings = ", ".join(f"{name}={value}" for name, value in self._options.items())
            self.name = line.removeprefix("id name ")[:60] + f" ({settings})" * bool(settings)
        elif (found := _OPTION.match(line)) and len(self._offered) < 1000:
            self._offered[found[1].lower()] = found[1]

    def prepare(self, rules: Rules, seed: int) -> None:
        if not self._process:
            self._ask(["ugi"], "ugiok", self._timeout)
        settings = {"rules": str(rules), "seed": str(seed), **self._options}
        lines = [
            f"setoption name {self._offered[name]} value {value}"
            for name, value in settings.items()
            if name in self._offered
        ]
        self._ask([*lines, "isready"], "readyok", self._timeout)
        self._ask(["uginewgame", "isready"], "readyok", self._timeout)

    def move(self, game: Game, limits: TimeControl) -> str:
        deadline = limits.deadline(game.turn)
        if deadline is None and not (limits.depth or limits.nodes):
            limits = _DEFAULT_LIMITS
        lines = [_position_line(game), _go_line(limits)]
        words = self._ask(lines, "bestmove", self._timeout if deadline is None else deadline)
        return words[0] if words else ""
