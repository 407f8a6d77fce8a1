"""A pool of threads that share lists of short jobs, and stop together."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Self, TypeVar

_T = TypeVar("_T")


def cores() -> int:
    """The number of cores that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class ThreadPool:
    """Runs jobs in order on all its threads, and meanwhile calls `on_wait` ten times a second."""

    def __init__(self, size: int, on_wait: Callable[[], None] = lambda: None) -> None:
        self.size, self._on_wait = size, on_wait
        self._executor = ThreadPoolExecutor(size, "bagh-solve")

    def run(self, job: Callable[[_T], object], items: Iterable[_T]) -> None:
        """Do the job for each item. After an error or Ctrl-C, no further job starts."""
        waiting = list(items)[::-1]
        stop = threading.Event()

        def work() -> None:
            while not stop.is_set():
                try:
                    item = waiting.pop()
                except IndexError:
                    return
                job(item)

        try:
            running = {self._executor.submit(work) for _ in range(min(self.size, len(waiting)))}
            while running:
                done, running = wait(running, 0.1, "FIRST_EXCEPTION")
                for future in done:
                    future.result()
                self._on_wait()
        finally:
            stop.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        # A thread may be deep in the compiler, and Ctrl-C must not wait for it.
        self._executor.shutdown(wait=kind is not KeyboardInterrupt)
