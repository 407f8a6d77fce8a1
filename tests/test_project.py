"""The project as a whole: its docs and its wheel."""

import doctest
import importlib
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import bagh

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src" / "bagh"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DOCUMENTED = [file for file in sorted(SOURCE.rglob("*.py")) if ">>> " in file.read_text("utf-8")]
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def examples(page):
    return "\n\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL))


@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_the_examples_in_the_docs(page, home_with_tables, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(examples(page), {}, page.name, str(page), 0)
    runner = doctest.DocTestRunner(optionflags=LENIENT)
    result = runner.run(test)
    assert result.attempted
    assert not result.failed


def module_name(file):
    return ".".join(file.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")


@pytest.mark.parametrize("name", [*map(module_name, DOCUMENTED)])
def test_the_examples_in_the_docstrings(name, home_with_tables, tmp_path, monkeypatch):
    """They see their module's names, and `bagh`."""
    monkeypatch.chdir(tmp_path)
    module = importlib.import_module(name)
    result = doctest.testmod(module, extraglobs={"bagh": bagh}, optionflags=LENIENT)
    assert result.attempted
    assert not result.failed


def test_the_wheel_holds_everything_and_runs_with_nowhere_to_cache(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("bagh-*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = set(wheel.namelist())
    files = [f for f in SOURCE.rglob("*") if f.is_file() and "__pycache__" not in f.parts]
    assert {file.relative_to(SOURCE.parent).as_posix() for file in files} <= packed
    (tmp_path / "file").touch()
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "site"), "PYTHONDONTWRITEBYTECODE": "1"}
    env["NUMBA_CACHE_DIR"] = env["BAGH_HOME"] = str(tmp_path / "file" / "no folder")
    code = "import bagh.compiled.board as b; print(b.captured(0), b.__file__)"
    out = subprocess.check_output([sys.executable, "-c", code], env=env, cwd=tmp_path, text=True)
    assert out.startswith(f"20 {tmp_path / 'site'}")
    assert not list((tmp_path / "site").rglob("*.nb[ic]"))


def test_the_benchmark_command_prints_a_table():
    command = [sys.executable, "-m", "benchmarks", "envs"]
    out = subprocess.check_output(command, cwd=ROOT, text=True)
    assert re.search(
        r"^\| Batched environment, standard rules \| [\d.]+ million", out, re.MULTILINE
    )
