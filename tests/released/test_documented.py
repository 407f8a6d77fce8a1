"""What a release's user docs show is still there. Each text file here lists it for one release.

Take a line out only together with an upgrade step in CHANGELOG.md.
"""

import importlib
import inspect
import pkgutil
from pathlib import Path

import pytest
import typer
from fastapi.testclient import TestClient

from bagh.online.limits import Limits
from bagh.server.hosted.app import create_hosted_app

LINES = [
    line.split(": ")
    for file in sorted(Path(__file__).parent.glob("documented-*.txt"))
    for line in file.read_text("utf-8").splitlines()
    if not line.startswith("#")
]


def shown(*starts):
    return {owner: set(rest.split()) for owner, rest in LINES if owner.startswith(starts)}


@pytest.mark.parametrize("owner", ["bagh", *shown("bagh.")])
def test_the_names(owner):
    thing = pkgutil.resolve_name(owner)
    fields = (
        name for base in getattr(thing, "__mro__", ()) for name in inspect.get_annotations(base)
    )
    members = thing.__all__ if inspect.ismodule(thing) else [*dir(thing), *fields]
    assert shown(owner)[owner] - set(members) == set()


@pytest.mark.parametrize("command", shown("bagh "))
def test_the_flags(command):
    app = typer.Typer(add_completion=False)
    app.command()(importlib.import_module(f"bagh.cli.{command.split()[1]}").command)
    flags = {flag for each in typer.main.get_command(app).params for flag in each.opts}
    assert shown(command)[command] - flags == set()


def test_the_routes(home):
    with TestClient(create_hosted_app(home / "server", Limits()), "http://localhost") as client:
        paths = client.get("/api/v1/openapi.json").json()["paths"]
    now = {(method.upper(), path) for path, methods in paths.items() for method in methods}
    assert {(m, path) for path, methods in shown("/").items() for m in methods} - now == set()
