"""An outside program that is spoken to in lines, and that may crash, hang or babble."""

import contextlib
import os
import queue
import shlex
import subprocess
import threading
import time
from typing import IO

import psutil

from bagh.errors import InputError, quoted

_MAX_LINE = 1 << 16
_MAX_WAITING_LINES = 1000


def split_command(command: str) -> list[str]:
    """The words of a command line. No shell ever sees it."""
    try:
        words = shlex.split(command, posix=os.name != "nt")
    except ValueError as error:
        raise InputError(f"cannot read the command {quoted(command)}: {error}", "engine") from None
    if not words:
        raise InputError("ugi: needs a command after it, as in 'ugi:bagh ugi'", "engine")
    if os.name == "nt":
        words = [word.strip('"') for word in words]
    return [os.path.expanduser(words[0]), *words[1:]]  # noqa: PTH111 (Path would drop a "./")


class LineProcess:
    """Threads serve both pipes, so that no call here can block for longer than it says."""

    def __init__(self, words: list[str]) -> None:
        self._process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._incoming = queue.Queue[str | None](_MAX_WAITING_LINES)
        self._outgoing = queue.SimpleQueue[str | None]()
        self._closed = False
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()
        threading.Thread(target=self._write, args=[self._process.stdin], daemon=True).start()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while not self._closed and (line := pipe.readline(_MAX_LINE)):
                self._incoming.put(line.decode("utf-8-sig", errors="replace"))
        self._incoming.put(None)

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            for line in iter(self._outgoing.get, None):
                pipe.write(f"{line}\n".encode(errors="replace"))
                pipe.flush()

    def send(self, line: str) -> None:
        """Queue a line. If the program is gone, the next `receive` says so."""
        self._outgoing.put(line)

    def receive(self, until: float) -> str:
        """The next line. Raises TimeoutError at the `time.monotonic()` given, or EOFError."""
        try:
            line = self._incoming.get(timeout=until - time.monotonic())
        except (queue.Empty, ValueError):  # ValueError: the time was up already.
            raise TimeoutError from None
        if line is None:
            with contextlib.suppress(subprocess.TimeoutExpired):
                raise EOFError(f"exited with status {self._process.wait(1)}")
            raise EOFError("closed its output")
        return line

    def close(self, patience: float = 0.0) -> None:
        """Give the program a while to end by itself, then kill it and whatever it started."""
        children = []
        if self._process.poll() is None:
            with contextlib.suppress(psutil.Error):
                children = psutil.Process(self._process.pid).children(recursive=True)
        self._outgoing.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        self._process.kill()
        for child in children:
            with contextlib.suppress(psutil.Error):
                child.kill()
        self._process.wait()
        self._closed = True
        while not self._incoming.empty():  # Lets the reader end, if it waits for space.
            self._incoming.get()
