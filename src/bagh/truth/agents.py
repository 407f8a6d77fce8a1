"""A researcher's own agent: loading it, and entering it in a match."""

import ctypes
import importlib
import queue
import sys
import threading
import traceback
from pathlib import Path
from typing import Any

from bagh.envs.actions import Agent, chosen_move
from bagh.errors import InputError, quoted
from bagh.players.match import Contestant, ForfeitError, TimeControl
from bagh.rules import Game, Move, Reason, Rules
from bagh.ugi import client


def explained(error: BaseException) -> str:
    """An error in the user's own code, and where it arose."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    ours = frame.filename.startswith("<") or frame.filename == __file__
    return f"{type(error).__name__}: {error}" + f" ({frame.filename}:{frame.lineno})" * (not ours)


def names_agent(text: str) -> bool:
    """Whether a player's name on the command line is that of a Python function."""
    if text[:4].lower() == "ugi:":
        return False
    if text.lower().endswith(".py"):
        raise InputError(f"name the function too, as in {text}:choose", "agent")
    return ":" in text


def load_agent(text: str) -> Agent:
    """The callable `NAME` of `FILE.py:NAME` or `MODULE:NAME`."""
    module, _, name = text.rpartition(":")
    folder = Path.cwd()
    if module.lower().endswith(".py"):
        if not Path(module).is_file():
            raise InputError(f"there is no file {module}", "agent")
        folder, module = Path(module).resolve().parent, Path(module).stem
        # The file wins over a loaded module of the same name, such as `random`.
        sys.modules.pop(module, None)
    sys.path.insert(0, str(folder))
    try:
        function: Agent = getattr(importlib.import_module(module), name)
    except Exception as error:
        raise InputError(f"cannot load {quoted(text, 200)}: {explained(error)}", "agent") from None
    if not callable(function):
        raise InputError(f"{quoted(text, 200)} cannot be called", "agent")
    return function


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


class AgentContestant:
    """An agent that raises, stalls or gives no move forfeits the game, and plays the next.

    `timeout` bounds a move that has no time limit of its own.
    """

    def __init__(self, agent: Agent, name: str, timeout: float) -> None:
        self.name, self._agent, self._timeout = name, agent, timeout
        self._thread: _AgentThread | None = None

    def prepare(self, rules: Rules, seed: int) -> None:
        pass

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


def contestant(player: Agent | str | int, options: list[str], timeout: float) -> Contestant:
    """The contestant for a function, a level, or any name of a player on the command line."""
    if callable(player):
        return AgentContestant(player, getattr(player, "__name__", type(player).__name__), timeout)
    text = str(player)
    if not options and names_agent(text):
        return AgentContestant(load_agent(text), text, timeout)
    return client.contestant(text, options, timeout)
