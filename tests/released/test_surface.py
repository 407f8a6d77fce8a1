"""Whatever a release made public is still there, and is called and answers as it did.

Each text file here lists facts about one side of the public surface, one a line. Facts may be
added but not lost. For a new release, keep what this prints as `NAME-VERSION.txt`:

    python -m tests.released.test_surface NAME
"""

import enum
import importlib
import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from bagh.cli import COMMANDS
from scripts import fingerprint

PACKAGES = [
    "bagh",
    *(f"bagh.{n}" for n in ("records", "tables", "players", "coach", "envs", "truth")),
]
REQUIRES = " requires "


def _arguments(name, function):
    arguments = inspect.signature(function).parameters.values()
    for place, each in enumerate(a for a in arguments if a.name not in ("self", "cls", "_cls")):
        argument = f"{name}({each.name})"
        yield argument
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{argument} is {each.kind.description}"
            continue
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{argument} is positional argument {place + 1}"
        if each.kind is not each.POSITIONAL_ONLY:
            yield f"{argument} may be named"
        if each.default is each.empty:
            yield f"{name}{REQUIRES}{each.name}"
        else:
            yield f"{argument} defaults to {each.default!r}"


def _members(name, thing):
    yield name
    if isinstance(thing, enum.Enum):
        yield f"{name} is {thing.value!r}"
    elif inspect.isroutine(thing) and getattr(thing, "__module__", "").startswith("bagh"):
        yield from _arguments(name, thing)
    elif inspect.isclass(thing):
        if hasattr(thing, "_fields"):  # Callers unpack a tuple, so it cannot even grow.
            yield f"{name} unpacks as {', '.join(thing._fields)}"
        for base in thing.__mro__[1:-1]:
            if issubclass(base, Exception):
                yield f"{name} is caught as {base.__name__}"
        ours = [base for base in thing.__mro__ if base.__module__.startswith("bagh")]
        for member in {m for base in ours for m in (*vars(base), *inspect.get_annotations(base))}:
            found = getattr(thing, member, None)
            if member in ("__init__", "__new__"):
                yield from _members(name, found)
            elif not member.startswith("_"):
                yield from _members(f"{name}.{member}", found)


def library():
    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            yield from _members(f"{package.__name__}.{name}", getattr(package, name))


def flags():
    for name in COMMANDS:
        app = typer.Typer(add_completion=False)
        app.command()(importlib.import_module(f"bagh.cli.{name}").command)
        yield (command := f"bagh {name}")
        parameters = typer.main.get_command(app).params
        for place, each in enumerate(p for p in parameters if p.param_type_name == "argument"):
            yield f"{command} {each.opts[0]} is argument {place + 1}"
        for each in parameters:
            for flag in each.opts:
                yield f"{command} {flag}"
                yield f"{command} {flag} takes {0 if getattr(each, 'is_flag', 0) else each.nargs}"
                if each.multiple:
                    yield f"{command} {flag} may be repeated"
                if each.required:
                    yield f"{command}{REQUIRES}{flag}"
                else:
                    yield f"{command} {flag} defaults to {each.default!r}"


def _schema(name, schema, components, is_request, within=()):
    """The facts in a JSON schema. A type that holds itself is followed once."""
    yield name
    if is_request and "default" in schema:
        yield f"{name} defaults to {json.dumps(schema['default'])}"
    if "type" in schema:
        yield f"{name} may be {schema['type']}"
    for value in schema.get("enum", [schema["const"]] if "const" in schema else []):
        yield f"{name} may be {json.dumps(value)}"
    if is_request:
        yield from (f"{name}{REQUIRES}{field}" for field in schema.get("required", ()))
    parts = [(name, each) for each in schema.get("anyOf", ())]
    parts += [(f"{name}.{field}", each) for field, each in schema.get("properties", {}).items()]
    parts += [(f"{name}[]", schema["items"])] if "items" in schema else []
    if (reference := schema.get("$ref")) and reference not in within:
        parts.append((name, components[reference.split("/")[-1]]))
        within = (*within, reference)
    for part in parts:
        yield from _schema(*part, components, is_request, within)


def routes():
    description = fingerprint.openapi()
    components = description["components"]["schemas"]
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            yield (route := f"{method.upper()} {path}")
            for each in operation.get("parameters", ()):
                yield from _schema(f"{route} ?{each['name']}", each["schema"], components, True)
                if each.get("required"):
                    yield f"{route}{REQUIRES}{each['name']}"
            bodies = {"takes": operation.get("requestBody", {}), **operation["responses"]}
            for kind, body in bodies.items():
                schema = body.get("content", {}).get("application/json", {}).get("schema", {})
                if body and kind[0] not in "45d":  # `answers` has the refusals.
                    yield from _schema(f"{route} {kind} $", schema, components, kind == "takes")


def _fields(name, value):
    """The fields of a JSON value, with their types. Keys that are data, like FENs, become `*`."""
    yield name
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _fields(f"{name}.{key if re.fullmatch('[a-z_]+', key) else '*'}", each)
    elif isinstance(value, list):
        for each in value:
            yield from _fields(f"{name}[]", each)
    elif value is not None:
        yield f"{name} is {'number' if type(value) in (int, float) else type(value).__name__}"


def answers():
    """Real answers, since the description of the routes leaves out some that are built by hand."""
    for section in (fingerprint.api, fingerprint.online, fingerprint.commands):
        for name, _, answer in section():
            yield from _fields(f"{name} $", answer)
    solved = subprocess.check_output([sys.executable, "-m", "bagh", "solve", "--json"])
    yield from _fields("bagh solve $", json.loads(solved))


def recorded(name):
    files = Path(__file__).parent.glob(f"{name}*.txt")
    return {line for file in files for line in file.read_text("utf-8").splitlines()}


def breaks(before, now):
    """Facts that are lost, and new demands on callers. A demand may be dropped."""
    lost = {fact for fact in before - now if REQUIRES not in fact}
    demands = {fact for fact in now - before if REQUIRES in fact}
    return sorted(lost | {fact for fact in demands if fact.split(REQUIRES)[0] in before})


@pytest.mark.parametrize("side", [library, flags, routes, answers], ids=lambda side: side.__name__)
def test_programs_written_against_a_release_still_work(side, home_with_tables):
    before, now = recorded(side.__name__), set(side())
    # The first list has only names, for all sides together.
    kinds = {library: r"bagh\.", flags: "bagh ", routes: "[A-Z]+ /", answers: "$^"}
    before |= {name for name in recorded("surface") if re.match(kinds[side], name)}
    assert len(before) > 100
    assert not (found := breaks(before, now)), "\n".join(found)


@pytest.mark.parametrize(
    ("changed", "is_break"),
    [
        (lambda a, b=1, new=0, *, c=2, newer=0: 0, False),
        (lambda a=0, b=1, c=2: 0, False),
        (lambda a, b=3, *, c=2: 0, True),
        (lambda a, c=2, b=1: 0, True),
        (lambda a, *, b=1, c=2: 0, True),
        (lambda a, /, b=1, *, c=2: 0, True),
        (lambda a, b=1, *, c=2, new: 0, True),
        (lambda first, b=1, *, c=2: 0, True),
    ],
)
def test_what_counts_as_a_break(changed, is_break):
    before, now = ({"f", *_arguments("f", f)} for f in (lambda a, b=1, *, c=2: 0, changed))
    assert bool(breaks(before, now)) == is_break


@pytest.mark.parametrize("section", ["levels", "search"])
def test_seeded_games_and_the_count_of_nodes_are_as_released(section):
    assert set(fingerprint.lines(section)) == recorded(section)


if __name__ == "__main__":
    print(*sorted(set(globals()[sys.argv[1]]()) - recorded(sys.argv[1])), sep="\n")
