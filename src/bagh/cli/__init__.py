"""The `bagh` command. Its commands and flags are public; its Python names are not.

Each command is the `command` of the module with its name, imported only when it is needed.
"""

import importlib
import io
import os
import sys
from typing import Any

import typer
from typer.core import TyperGroup

import bagh
from bagh.children import take_standard_input
from bagh.errors import BaghError, InputError

COMMANDS = (
    "play",
    "serve",
    "backup",
    "site",
    "solve",
    "tables",
    "verify",
    "probe",
    "perft",
    "review",
    "puzzles",
    "facts",
    "convert",
    "animate",
    "match",
    "ugi",
    "dataset",
    "grade",
)


def _hide_flag_types(command: Any, ctx: Any) -> None:
    """Typer would show `<bool>` beside a flag, as if it took a value."""
    for parameter in command.get_params(ctx):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""


class _LazyGroup(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_flag_types(self, ctx)
        super().format_help(ctx, formatter)

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        app = typer.Typer(add_completion=False)
        app.command(cmd_name)(importlib.import_module(f"bagh.cli.{cmd_name}").command)
        built = typer.main.get_command(app)
        _hide_flag_types(built, ctx)
        return built


_app = typer.Typer(cls=_LazyGroup, add_completion=False, pretty_exceptions_enable=False)


@_app.callback()
def _root() -> None:
    """Bagh Chal, solved. With no command, `bagh` plays in the browser. `--version` names it."""


def _prepare_streams() -> None:
    """Redirected output is UTF-8 on every platform, and no character can make printing fail."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if os.name == "nt" and sys.stdin and not sys.stdin.isatty():
        sys.stdin = os.fdopen(take_standard_input(), encoding="utf-8")


def main() -> None:
    """Run the command line, and turn expected failures into a message and an exit status."""
    _prepare_streams()
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        print(f"bagh {bagh.__version__}")
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["play", *arguments]
    try:
        _app(arguments, prog_name="bagh")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (BaghError, OSError) as error:
        print(f"bagh: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except KeyboardInterrupt:
        sys.exit(130)
