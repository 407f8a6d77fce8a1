"""Get a compiled search ready without holding anyone up.

Compiling is seconds of Python, which would starve this process's other threads. So another
process compiles into Numba's cache, and a thread here then only has to load the result.
Run as a module, this is that process.
"""

import atexit
import contextlib
import importlib
import importlib.util
import logging
import math
import os
import sys
import threading
from pathlib import Path

from bagh import children
from bagh.players.thinking import SearchLimits

#: False in the browser. There every search has a plain twin, and no thread or process is started.
HAS_NUMBA = importlib.util.find_spec("numba") is not None
#: An exit waits this long for a thread that is inside LLVM, which must not be torn down under it.
_GRACE_SECONDS = 2
#: The share of a move's time that may go on waiting for code to load from the cache.
_WAITING_SHARE = 0.7
_log = logging.getLogger(__name__)


class Loader:
    """Makes a module ready, once. The module has `prepare()`, which compiles its `MAIN_KERNEL`."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._reset(ready=False)
        if hasattr(os, "register_at_fork"):
            # A child has none of its parent's threads, so it must not wait for one.
            os.register_at_fork(after_in_child=lambda: self._reset(self.ready.is_set()))

    def _reset(self, ready: bool) -> None:
        self.ready = threading.Event()
        #: Why the module will never be ready, once that is known.
        self.failure: str | None = None
        self._compiling = self._started = False
        self._lock = threading.Lock()
        self._loading = threading.Lock()
        if ready:
            self.ready.set()

    def warm_up(self, wait: bool) -> None:
        """Do the work, in this thread or in the background. A failure is logged, not raised."""
        if not HAS_NUMBA or self.failure or self.ready.is_set():
            return
        if wait:
            self._try(elsewhere=False)
            return
        with self._lock:
            if not self._started:
                self._started = True
                atexit.register(self._hold_still)
                threading.Thread(target=self._try, name=self._module, daemon=True).start()

    def wait(self, limits: SearchLimits) -> bool:
        """Whether the module is ready. Only a search with a time limit will not wait for it."""
        if not HAS_NUMBA:
            return False
        self.warm_up(wait=limits.seconds is None and limits.stop is None)
        patience = _WAITING_SHARE * (math.inf if limits.seconds is None else limits.seconds)
        while not self.ready.is_set():
            hopeless = self.failure or (self._compiling and patience < math.inf)
            if hopeless or limits.interrupted() or limits.seconds_used() >= patience:
                return False
            self.ready.wait(0.005)
        return True

    def _try(self, elsewhere: bool = True) -> None:
        try:
            stamp = _stamp(self._module)
            self._compiling = not (stamp and stamp.exists())
            if stamp and self._compiling and elsewhere:
                _compile_elsewhere(self._module)
            with self._loading:
                if not self.ready.is_set():
                    _prepare(self._module)
                    self.ready.set()
        except Exception as error:  # Numba raises many kinds, and play goes on without it.
            self.failure = f"the compiled search cannot be loaded ({error})"
            _log.warning("A simpler search plays, because %s.", self.failure)

    def _hold_still(self) -> None:
        self._loading.acquire(timeout=_GRACE_SECONDS)


def _stamp(module: str) -> Path | None:
    """The file that says the cache is filled; None if there is no cache."""
    import numba

    folder = importlib.import_module(module).MAIN_KERNEL.stats.cache_path
    return folder and Path(folder) / f"ready-{numba.__version__}-{sys.implementation.cache_tag}"


def _prepare(module: str) -> None:
    importlib.import_module(module).prepare()
    with contextlib.suppress(OSError):
        if stamp := _stamp(module):
            stamp.touch()


def _compile_elsewhere(module: str) -> None:
    helper = children.Helper(__name__, module)
    helper.wait()
    if helper.failure:
        _log.warning("The compiler failed: %s. Compiling in this process instead.", helper.failure)


if __name__ == "__main__":
    children.end_with_parent()
    _prepare(sys.argv[1])
