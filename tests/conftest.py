"""Fixtures for all tests: a private home for each, and the real tables, solved once.

Set BAGH_TEST_HOME to a folder to keep the tables between runs.
"""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

import bagh

pytest_plugins = ["tests.app_fixtures"]

ROOT = Path(__file__).parent.parent
os.environ.setdefault("NUMBA_CACHE_DIR", str(ROOT / ".cache" / "numba"))
os.environ["BAGH_NO_SOLVE"] = "1"  # A test of the background solve removes this.
# A shell's background job ignores Ctrl-C, and so would every command that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


#: `--quick` leaves out the tests with these fixtures, and those marked `slow`.
SLOW_FIXTURES = {"solved_home", "chromium_path", "firefox"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the tests that take little time")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        slow = {
            i for i in items if SLOW_FIXTURES & {*i.fixturenames} or i.get_closest_marker("slow")
        }
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]


def _run_bagh(*arguments, home=None, stdin=None, timeout=600, env=None):
    environment = {**os.environ, "PYTHONUTF8": "1", **(env or {})}
    if home:
        environment["BAGH_HOME"] = str(home)
    return subprocess.run(
        [sys.executable, "-m", "bagh", *map(str, arguments)],
        input=stdin or "",
        capture_output=True,
        encoding="utf-8",
        env=environment,
        timeout=timeout,
        check=False,
    )


@pytest.fixture(scope="session")
def run_bagh():
    """Run the command as a user would: run_bagh("perft", "--depth", 2, home=..., stdin=...)."""
    return _run_bagh


@pytest.fixture(scope="session")
def wait_until():
    """Poll until `condition()` gives something true, and return that; or fail with the message."""

    def wait(condition, message, seconds=120):
        deadline = time.monotonic() + seconds
        while not (found := condition()):
            assert time.monotonic() < deadline, message
            time.sleep(0.02)
        return found

    return wait


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty BAGH_HOME, so that no test touches the user's data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("BAGH_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def solved_home(tmp_path_factory, pytestconfig):
    """A BAGH_HOME with real tables for both rule sets. Tests must not change it."""
    if pytestconfig.getoption("--quick"):  # For tests that ask for it only as they run.
        pytest.skip("it needs the tables")
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder = Path(os.environ.get("BAGH_TEST_HOME") or shared / "solved")
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "tests.lock"):
        for rules, name in (("traditional", "captures-5-reprieve"), ("standard", "captures-5")):
            if not (folder / "tables" / f"{name}.counts.bagh").exists():
                done = _run_bagh("solve", "--rules", rules, home=folder)
                assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def home_with_tables(home, solved_home):
    """This test's own BAGH_HOME, with links to the real tables in it."""
    (home / "tables").mkdir(parents=True, exist_ok=True)
    for file in (solved_home / "tables").glob("*.bagh"):
        try:
            (home / "tables" / file.name).hardlink_to(file)
        except OSError:
            (home / "tables" / file.name).symlink_to(file)
    return home


@pytest.fixture
def zeroed_tables(home, solved_home):
    """This test's BAGH_HOME, with traditional tables that open, but in which every block fails."""
    with (solved_home / "tables" / "captures-5-reprieve.bagh").open("rb") as whole:
        head = whole.read(40)
        whole.seek(start := int.from_bytes(head[24:32], "little"))
        directory = whole.read()
    (home / "tables").mkdir(parents=True)
    with (home / "tables" / "captures-5-reprieve.bagh").open("wb") as zeroed:
        zeroed.write(head)
        zeroed.seek(start)
        zeroed.write(directory)
    return home


def _open(solved_home, rules):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BAGH_HOME", str(solved_home))
        return bagh.open_tables(rules)


@pytest.fixture(scope="session")
def traditional_tables(solved_home):
    with _open(solved_home, "traditional") as tables:
        yield tables


@pytest.fixture(scope="session")
def standard_tables(solved_home):
    with _open(solved_home, "standard") as tables:
        yield tables
