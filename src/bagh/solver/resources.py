"""What a solve needs before it starts: the lock, memory and disk."""

import contextlib
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import filelock
import psutil

from bagh import files
from bagh.errors import TablesError
from bagh.rules import Rules
from bagh.tables import catalogue

_MEMORY = 1_400_000_000
#: Scratch files and tables together, for each capture of the limit.
_DISK, _DISK_COMPRESSED = 800_000_000, 320_000_000


@contextlib.contextmanager
def locked(waiting: Callable[[], None]) -> Iterator[None]:
    """Be the only one to change the tables' folder, calling `waiting` until then.

    The system frees the lock of a killed process, and the next holder clears up after it.
    """
    folder = catalogue.folder()
    folder.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(folder / "solve.lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except filelock.Timeout:
            waiting()
    try:
        for leftover in folder.glob(f"*{files.DRAFT_SUFFIX}"):
            leftover.unlink()
        yield
    finally:
        lock.release()


def _free_memory() -> int:
    free: int = psutil.virtual_memory().available
    with contextlib.suppress(OSError, ValueError):  # A container may allow less.
        free = min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return free


def check_memory() -> None:
    """Refuse to start without enough memory."""
    if (free := _free_memory()) < _MEMORY:
        raise TablesError(
            f"solving needs {_MEMORY / 1e9:.1f} GB of free memory, and there is "
            f"{free / 1e9:.1f} GB. Close other programs and try again",
            "no-memory",
        )


def disk_is_tight(rules: Rules) -> bool:
    """Whether the scratch files must be compressed. Refuses if even that would not fit."""
    folder = catalogue.folder()
    free, needed = shutil.disk_usage(folder).free, _DISK_COMPRESSED * rules.captures
    if free < needed:
        raise TablesError(
            f"solving needs {needed / 1e9:.1f} GB free on the disk of {folder}, and there is "
            f"{free / 1e9:.1f} GB. Free some space, or set BAGH_HOME to a folder on another disk",
            "no-disk",
        )
    return free < _DISK * rules.captures + 1_000_000_000
