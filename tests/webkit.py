"""Drive WebKitGTK, which has the engine of every iPhone's browser. It is not Safari itself."""

import json
import os
import select
import shutil
import signal
import subprocess
from pathlib import Path

from tests.firefox import Driven

#: The one that has Debian's bindings for GTK.
_PYTHON = "/usr/bin/python3"
_WINDOW = Path(__file__).with_name("webkit_window.py")


def is_installed():
    check = "import gi; gi.require_version('WebKit2', '4.1')"
    found = shutil.which("xvfb-run") and shutil.which(_PYTHON)
    return found and not subprocess.run([_PYTHON, "-c", check], capture_output=True).returncode


class WebKit(Driven):
    """One window, which is private unless it has a `profile`. That outlives `stop`."""

    def __init__(self, profile, patience):
        self._profile, self._patience = profile, patience

    def start(self):
        reading, writing = os.pipe()  # Not standard output, where GTK may print too.
        window = [_PYTHON, "-I", _WINDOW, str(writing), *filter(None, [self._profile])]
        options = {"stdin": subprocess.PIPE, "pass_fds": [writing], "start_new_session": True}
        self._process = subprocess.Popen(["xvfb-run", "-a", *window], text=True, **options)
        os.close(writing)
        self._answers = os.fdopen(reading)

    def stop(self):
        """End the window and its display with no warning, as a phone does."""
        if not self._answers.closed:
            os.killpg(self._process.pid, signal.SIGTERM)
            self._process.communicate()
            self._answers.close()

    def _send(self, name, argument):
        print(json.dumps([name, argument]), file=self._process.stdin, flush=True)
        assert select.select([self._answers], [], [], self._patience)[0], f"no answer to {argument}"
        answer = json.loads(self._answers.readline())
        assert not answer["error"], answer["error"]
        return answer["value"]

    def goto(self, url):
        self._send("goto", url)

    def evaluate(self, expression):
        return self._send("evaluate", expression)

    def click(self, selector, text=""):
        self._send("click", self.wait_for(selector, text, uncovered=True))

    def screenshot(self, path):
        self._send("screenshot", str(path))
