"""Run tests/records with pytest. This script runs in the browser, in the site's own Python."""

import contextlib
import io
import subprocess
import sys
import types
from unittest import mock

sys.path.insert(0, "/extra")
import pytest


def needs_a_desktop(*_, **__):
    pytest.skip("it needs a desktop")


def without_hypothesis():
    """It has compiled code, so the tests that it would drive are skipped."""
    module = sys.modules["hypothesis"] = types.ModuleType("hypothesis")
    module.given = module.settings = lambda *_, **__: pytest.mark.skip
    module.strategies = mock.MagicMock()


def run():
    without_hypothesis()
    subprocess.run = subprocess.Popen = needs_a_desktop
    options = ["-q", "--tb=short", "--capture=sys", "-pno:faulthandler", "-pno:cacheprovider"]
    with contextlib.redirect_stdout(io.StringIO()) as output:
        pytest.main(["/extra/checks", "--import-mode=importlib", *options])
    return output.getvalue()


run()
