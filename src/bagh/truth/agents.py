"""A researcher's own agent as a contestant: a function in a thread, or by name in a process."""

import ctypes
import json
import queue
import sys
import threading
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bagh.envs.actions import Agent, chosen_move
from bagh.errors import InputError, quoted
from bagh.players.levels import LEVELS, PERFECT, level_number
from bagh.players.match.contestants import (
    Contestant,
    ForfeitError,
    LevelContestant,
    RandomContestant,
    TimeControl,
)
from bagh.rules import Game, Move, Reason, Rules
from bagh.ugi import client

#: Seconds. Loading a model may take long, however short the time for a move.
_LEAST_TO_LOAD = 30


def explained(error: BaseException) -> str:
    """An error in the user's own code, and where it arose."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    ours = frame.filename.startswith("<") or Path(frame.filename).parent == Path(__file__).parent
    return f"{type(error).__name__}: {error}" + f" ({frame.filename}:{frame.lineno})" * (not ours)


class AgentProcess(client.ProcessContestant):
    """The agent `FILE.py:NAME` or `MODULE:NAME`, where nothing it does can harm the referee."""

    def __init__(self, text: str, timeout: float) -> None:
        words = [sys.executable, "-P", "-m", "bagh.truth.agent_main", text]
        super().__init__(words, text, timeout)
        try:
            self._load()
        except ForfeitError as error:
            raise InputError(f"the agent {quoted(text, 200)} {error}", "agent") from None

    def _load(self) -> None:
        if fault := self._ask([], "greeting", max(self._timeout, _LEAST_TO_LOAD)):
            self.close()
            raise ForfeitError(f"cannot be loaded: {' '.join(fault)}")

    def prepare(self, rules: Rules, seed: int) -> None:
        if not self._process:
            self._load()

    def move(self, game: Game, limits: TimeControl) -> str:
        line = json.dumps([str(game.rules), game.start.fen(), *map(str, game.moves)])
        seconds = limits.deadline(game.turn)
        words = self._ask([line], "move", self._timeout if seconds is None else seconds)
        if words[:1] == ["raised"]:
            raise ForfeitError(" ".join(words))
        return " ".join(words)


class _AgentThread(threading.Thread):
    """Answers one game after another, so that the referee can stop waiting for an answer."""

    def __init__(self, agent: Agent) -> None:
        super().__init__(name="agent", daemon=True)
        self._agent = agent
        self.games = queue.SimpleQueue[Game | None]()
        self.answers = queue.SimpleQueue[Any]()
        self.start()

    def run(self) -> None:
        for game in iter(self.games.get, None):
            try:
                self.answers.put(self._agent(game))
            except BaseException as error:  # `sys.exit()` too loses only the game.
                self.answers.put(ForfeitError(f"raised {explained(error)}"))

    def abandon(self) -> None:
        """Raise an exception in the agent, so that an endless loop does not slow the match."""
        self.games.put(None)
        thread = ctypes.c_ulong(self.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(SystemExit))


class AgentContestant(Contestant):
    """An agent that raises, stalls or gives no move forfeits the game, and plays the next.

    `timeout` bounds a move that has no time limit of its own.
    """

    def __init__(self, agent: Agent, name: str, timeout: float) -> None:
        self.name, self._agent, self._timeout = name, agent, timeout
        self._thread: _AgentThread | None = None

    def move(self, game: Game, limits: TimeControl) -> Move:
        seconds = limits.deadline(game.turn)
        seconds = self._timeout if seconds is None else seconds
        thread = self._thread = self._thread or _AgentThread(self._agent)
        thread.games.put(game.copy())
        try:
            answer = thread.answers.get(timeout=seconds)
        except (queue.Empty, KeyboardInterrupt) as error:
            thread.abandon()
            self._thread = None
            if isinstance(error, KeyboardInterrupt):
                raise
            raise ForfeitError(f"gave no move in {seconds:.3g} s", Reason.TIME) from None
        if isinstance(answer, ForfeitError):
            raise answer
        try:
            return chosen_move(answer)
        except InputError as error:
            raise ForfeitError(f"gave no move: {error}") from None

    def close(self) -> None:
        if self._thread:
            self._thread.games.put(None)
            self._thread = None


def contestant(
    player: Agent | str | int, options: Sequence[str] = (), timeout: float = 120
) -> Contestant:
    """The contestant for a function, a level, or any name of a player on the command line."""
    if callable(player):
        return AgentContestant(player, getattr(player, "__name__", type(player).__name__), timeout)
    text, word = str(player), str(player).strip().lower()
    if text[:4].lower() == "ugi:":
        return client.EngineContestant(text[4:], options, timeout)
    if options:
        raise InputError(f"options are for outside engines, not for {quoted(text)}", "engine")
    if word.endswith(".py"):
        raise InputError(f"name the function too, as in {text}:choose", "agent")
    if ":" in text:
        return AgentProcess(text, timeout)
    if word in ("random", "search"):
        return RandomContestant() if word == "random" else LevelContestant(PERFECT, tables=False)
    try:
        return LevelContestant(level_number(word))
    except InputError:
        names = ", ".join(level.name for level in LEVELS)
        raise InputError(
            f"{quoted(text)} is not a player: use a level from 1 to {PERFECT} or its name "
            f"({names}), search, random, FILE.py:NAME for a Python agent, "
            "or ugi:COMMAND for an outside engine",
            "contestant",
        ) from None
