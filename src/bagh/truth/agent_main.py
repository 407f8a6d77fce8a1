"""The process of an `AgentProcess`: load the agent, and answer each game with a line."""

import contextlib
import importlib
import json
import os
import queue
import signal
import sys
import threading
import time
from pathlib import Path

from bagh.children import take_standard_input
from bagh.envs.actions import Agent, chosen_move
from bagh.errors import InputError
from bagh.rules import Game
from bagh.truth.agents import explained

#: Seconds for a clean exit once the referee has gone, which a hung thread would delay for ever.
_GRACE = 3


def _load(text: str) -> Agent:
    module, _, name = text.rpartition(":")
    folder = Path.cwd()
    if module.lower().endswith(".py"):
        if not Path(module).is_file():
            raise FileNotFoundError(f"there is no file {module}")
        folder, module = Path(module).resolve().parent, Path(module).stem
        # The file wins over a loaded module of the same name, such as `random`.
        sys.modules.pop(module, None)
    sys.path.insert(0, str(folder))
    agent: Agent = getattr(importlib.import_module(module), name)
    if not callable(agent):
        raise TypeError(f"{name} cannot be called")
    return agent


def _answer(agent: Agent, line: str) -> str:
    rules, start, *moves = json.loads(line)
    game = Game(rules, start)
    for move in moves:
        game.play(move)
    try:
        answer = agent(game)
    except BaseException as error:  # `sys.exit()` too loses only this game.
        return f"raised {explained(error)}"
    with contextlib.suppress(InputError):
        answer = chosen_move(answer)
    return str(answer)


def _listen(pipe: int, requests: queue.SimpleQueue[str]) -> None:
    with os.fdopen(pipe, encoding="utf-8") as lines:
        for line in lines:
            requests.put(line.strip())
    requests.put("quit")
    time.sleep(_GRACE)
    os._exit(1)


def _main(text: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the referee to handle.
    # Both pipes move to new descriptors, and whatever the agent prints goes to standard error.
    requests, pipe = queue.SimpleQueue[str](), take_standard_input()
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    threading.Thread(target=_listen, args=[pipe, requests], daemon=True).start()

    def say(line: str) -> None:
        print(*line[:2000].split(), file=answers, flush=True)

    try:
        agent = _load(text)
    except BaseException as error:
        say(f"greeting {explained(error)}")
        return
    say("greeting")
    for line in iter(requests.get, "quit"):
        say(f"move {_answer(agent, line)}")


if __name__ == "__main__":
    _main(sys.argv[1])
