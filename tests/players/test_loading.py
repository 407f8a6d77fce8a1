"""Compiling stays out of the way."""

import subprocess
import sys
import threading

import pytest

from bagh import Game, children
from bagh.players import Player, engine, loading
from bagh.players.engine import driver

pytestmark = pytest.mark.slow


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def test_the_package_and_the_levels_below_perfect_need_no_numpy_or_numba():
    done = python(
        "import sys, bagh.players as p, bagh\n"
        "for level in range(1, 8): p.Player(level).choose(bagh.Game())\n"
        "print('numpy' in sys.modules, 'numba' in sys.modules)"
    )
    assert done.stdout.split() == ["False", "False"]


def test_a_first_move_and_the_exit_come_before_the_compiler_is_done(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    done = python(
        "import bagh.players as p, bagh\n"
        "print(p.Player().choose(bagh.Game()).source, p.engine.loader.ready.is_set())"
    )
    assert (done.stdout.split(), done.stderr) == (["search", "False"], "")
    assert not list(tmp_path.rglob("ready-*"))


@pytest.fixture
def loader(monkeypatch, tmp_path):
    fresh = loading.Loader(driver.__name__)
    monkeypatch.setattr(engine, "loader", fresh)
    monkeypatch.setattr(loading, "_stamp", lambda _: tmp_path / "ready")
    monkeypatch.setattr(loading.atexit, "register", lambda _: None)
    return fresh


def test_the_plain_search_plays_until_the_other_process_has_compiled(loader, monkeypatch):
    compiled, searched = threading.Event(), []
    really_compile, really_think = loading._compile_elsewhere, driver.think
    monkeypatch.setattr(
        loading, "_compile_elsewhere", lambda name: compiled.wait() and really_compile(name)
    )
    monkeypatch.setattr(driver, "think", lambda *a: searched.append(a) or really_think(*a))
    assert Player().choose(Game(), seconds=600).move in Game().legal_moves
    assert not searched
    compiled.set()
    assert loader.ready.wait(300)
    searched.clear()
    Player().choose(Game(), seconds=600, depth=3)
    assert searched


@pytest.mark.parametrize("stop", [None, threading.Event()])
def test_the_plain_search_plays_on_if_loading_fails_and_says_so(loader, monkeypatch, stop):
    monkeypatch.setattr(loading, "_stamp", lambda _: 1 / 0)
    choice = Player().choose(Game(), depth=2, stop=stop)
    assert choice.move in Game().legal_moves
    assert "cannot be loaded (division by zero)" in choice.note


@pytest.mark.parametrize(
    ("code", "cause"),
    [("raise SystemExit(3)", "ended with status 3"), ("import time; time.sleep(600)", "hung")],
)
def test_a_compiler_that_dies_or_hangs_is_reported_and_done_without(
    loader, monkeypatch, tmp_path, caplog, code, cause
):
    (tmp_path / "faulty_compiler.py").write_text(code)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(loading, "__name__", "faulty_compiler")
    monkeypatch.setattr(children, "IDLE_SECONDS", 1)
    loader.warm_up(wait=False)
    assert loader.ready.wait(300), "the engine was never loaded"
    assert f"The compiler failed: its process {cause}" in caplog.text
