"""`bagh play`."""

import sys
from typing import Annotated, Any

import typer

from bagh.cli.lines import input_lines
from bagh.cli.options import Seed, with_rule_flags
from bagh.cli.serve import ObxOrigins
from bagh.errors import InputError, quoted
from bagh.rules import GOATS, TIGERS, TRADITIONAL, Game, Rules

#: The computer's side, for each choice of the person's.
_COMPUTER = {"goats": TIGERS, "goat": TIGERS, "tigers": GOATS, "tiger": GOATS, "both": None}


def _in_terminal(name: str, meaning: str, metavar: str | None = None) -> Any:
    return typer.Option(name, metavar=metavar, help=meaning, rich_help_panel="With --terminal")


def _refuse_any(options: dict[str, object], why: str) -> None:
    for name, given in options.items():
        if given is not None and given is not False:
            raise InputError(f"{name} {why}", "option")


@with_rule_flags
def command(
    terminal: Annotated[
        bool, typer.Option("--terminal", help="Play here, not in the browser.")
    ] = False,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="The browser board's port.")
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the board's address, but do not open it.")
    ] = False,
    obx_origin: ObxOrigins = None,
    rules: Rules = TRADITIONAL,
    side: Annotated[
        str | None,
        _in_terminal("--side", "Your side: goats (default), tigers, or both for two people.", "S"),
    ] = None,
    level: Annotated[
        str | None, _in_terminal("--level", "From 1 (beginner) to 8 (perfect, the default).", "N")
    ] = None,
    fen: Annotated[str | None, _in_terminal("--fen", "The position to start from.", "FEN")] = None,
    ascii_only: Annotated[bool, _in_terminal("--ascii", "Draw the board in ASCII.")] = False,
    seed: Seed = None,
) -> None:
    """Play a game, in the browser or in the terminal."""
    if not terminal:
        _refuse_any(
            {"--side": side, "--level": level, "--fen": fen, "--ascii": ascii_only, "--seed": seed},
            "needs --terminal; in the browser, the game is set up on the page",
        )
        from bagh.server.launch import run

        run(port, not no_browser, rules, obx_origin or [])
        return

    from bagh.players.levels import PERFECT, level_number
    from bagh.records import read_position
    from bagh.terminal.screen import Screen
    from bagh.terminal.session import Session

    _refuse_any(
        {"--port": port, "--no-browser": no_browser, "--obx-origin": obx_origin},
        "does not go with --terminal",
    )
    side = "goats" if side is None else side.strip().lower()
    if side not in _COMPUTER:
        raise InputError(f"--side is goats, tigers or both, not {quoted(side)}", "side")
    start = None if fen is None else read_position(fen)
    game, number = Game(rules, start), level_number(PERFECT if level is None else level)
    piped = None
    if sys.stdin is None or not sys.stdin.isatty():
        piped = (line for _, line in (input_lines() if sys.stdin else ()))
    Session(Screen(piped, ascii_only), game, _COMPUTER[side], number, seed).run()
