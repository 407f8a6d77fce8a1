"""Imports run one way, and no package uses another's private names."""

import ast
import importlib.util
from collections import defaultdict
from pathlib import Path

import pytest

SOURCE = Path(__file__).parent.parent / "src" / "bagh"
#: A package imports only from the rows above its own.
ROWS = [
    *("errors", "locales", "paths", "files", "children", "rules", "records", "compiled", "tables"),
    *(
        "solver",
        "players",
        "coach",
        "app",
        "online",
        "pages",
        "server site terminal ugi envs truth",
        "cli",
    ),
]
ROW_OF = {package: number for number, row in enumerate(ROWS) for package in row.split()}
#: The ground truth numbers moves as the environments do, and enters outside engines in its matches.
BETWEEN_FRONT_ENDS = {("truth", "envs"), ("truth", "ugi")}
#: The app also runs in the browser, where there are none of these.
NOT_IN_THE_APP = {"fastapi", "starlette", "pydantic", "uvicorn", "anyio", "numba", "numpy"}


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def imported(path, tree):
    """The full name of everything that a module imports: `from a import b` gives `a.b`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            folder = ".".join(("bagh", *path.parts[:-1]))
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), folder)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def defined(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and is_own(node):
            yield node.attr


def is_own(attribute):
    return isinstance(attribute.value, ast.Name) and attribute.value.id in ("self", "cls")


def package_of(path):
    return path.parts[0].removesuffix(".py")


def wrong_imports(path, tree):
    package = package_of(path)
    for name in imported(path, tree):
        top, other, *_ = *name.split("."), ""
        if top != "bagh":
            wrong = package in ("app", "online") and top in NOT_IN_THE_APP
        elif other == package or other not in ROW_OF:
            wrong = False
        else:
            allowed = ROW_OF[other] < ROW_OF[package] or (package, other) in BETWEEN_FRONT_ENDS
            wrong = not allowed or any(map(is_private, name.split(".")))
        if wrong:
            yield f"{path.as_posix()} imports {name}"


def faults(sources):
    """With no types to go by, a private attribute belongs to the packages that define its name."""
    trees = {Path(path): ast.parse(text) for path, text in sources.items()}
    owners = defaultdict(set)
    for path, tree in trees.items():
        for name in filter(is_private, defined(tree)):
            owners[name].add(path)
    for path, tree in trees.items():
        yield from wrong_imports(path, tree)
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and not is_own(node):
                files = owners[node.attr]
                others = set(map(package_of, files)) - {package_of(path)}
                if path not in files and any(ROW_OF[p] <= ROW_OF[package_of(path)] for p in others):
                    yield f"{path.as_posix()} uses {ast.unparse(node)}"


def test_the_source_keeps_to_its_layers():
    files = set(SOURCE.rglob("*.py")) - set(SOURCE.glob("__*__.py"))
    found = sorted(faults({file.relative_to(SOURCE): file.read_text("utf-8") for file in files}))
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("rules/a.py", "import bagh.tables.file"),
        ("rules/a.py", "from bagh import tables"),
        ("rules/a.py", "def late():\n from ..tables import Tables"),
        ("paths.py", "from bagh.rules import Game"),
        ("terminal/a.py", "from bagh.server import app"),
        ("app/a.py", "from fastapi import FastAPI"),
        ("online/a.py", "import starlette.types"),
        ("coach/a.py", "from bagh.rules.game import _helper"),
        ("coach/a.py", "game._keys"),
    ],
)
def test_each_kind_of_fault_is_caught(path, text):
    sound = {"rules/game.py": "self._keys = []", "rules/history.py": "game._keys"}
    assert not list(faults(sound))
    assert len(list(faults({**sound, path: text}))) == 1
