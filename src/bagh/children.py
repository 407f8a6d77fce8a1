"""Helper processes that never outlive their parent, and whose death or hanging is noticed."""

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable

#: A helper has hung after so many seconds with nothing new to say: the first if it also uses no
#: processor time, and the second in any case.
IDLE_SECONDS, SILENT_SECONDS = 60, 900


class Helper:
    """Runs a module that calls `end_with_parent`, and gives each line that it prints to `hear`."""

    def __init__(
        self, module: str, *arguments: str, hear: Callable[[str], None] = lambda _: None
    ) -> None:
        #: Once it has ended: why, unless it ended well.
        self.failure: str | None = None
        self._hear, self._last_line = hear, ""
        self._ended = threading.Event()
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-X", "utf8", "-m", module, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                # Ctrl-C is for the parent to handle.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            self.failure = f"its process could not start ({error.strerror})"
            self._ended.set()
            return
        threading.Thread(target=self._listen, daemon=True).start()
        threading.Thread(target=self._watch, daemon=True).start()

    def wait(self, timeout: float | None = None) -> bool:
        """Wait for the end, and return whether it has come."""
        return self._ended.wait(timeout)

    def stop(self, why: str = "it was stopped") -> None:
        """End it now."""
        if not self.wait(0):
            self.failure = self.failure or why
            self._process.kill()
            self.wait()

    def _listen(self) -> None:
        with self._process as process:
            for line in process.stdout or ():
                self._last_line = line.strip() or self._last_line
                self._hear(line)
        if process.returncode and not self.failure:
            # The last line of a traceback names the error; one of JSON is only progress.
            said = "" if self._last_line[:1] in "[{" else f" ({self._last_line[:300]})"
            self.failure = f"its process ended with status {process.returncode}{said}"
        self._ended.set()

    def _watch(self) -> None:
        """Count waits, and not the clock's time, which also runs while a laptop sleeps."""
        idle = silent = 0
        line, used = "", -1.0
        while not self.wait(1):
            now = self._processor_seconds()
            silent = silent + 1 if line == self._last_line else 0
            idle = idle + 1 if silent and now == used else 0
            line, used = self._last_line, now
            if idle >= IDLE_SECONDS or silent >= SILENT_SECONDS:
                self.stop(f"its process hung, with no progress for {silent} s")

    def _processor_seconds(self) -> float:
        import psutil  # Here, since every command imports this module and few need it.

        with contextlib.suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            # On Windows, an environment's python.exe only starts the real one.
            return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children()))
        return 0.0


def take_standard_input() -> int:
    """Move standard input to a new descriptor, and leave the null device in its place.

    On Windows, importing NumPy asks descriptor 0 about itself, and so hangs for as long as another
    thread waits for a pipe there (numpy issue 24290).
    """
    moved, null = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(null, 0)
    os.close(null)
    return moved


def end_with_parent() -> None:
    """In the helper: from now on, end when the parent's end of standard input closes."""
    pipe = take_standard_input()

    def watch() -> None:
        os.read(pipe, 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
