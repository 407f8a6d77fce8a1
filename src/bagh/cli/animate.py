"""`bagh animate`."""

import sys
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from bagh import files, records
from bagh.app.animation import MAX_PLIES, animation
from bagh.cli.lines import opened, playable
from bagh.cli.options import with_rule_flags
from bagh.errors import InputError
from bagh.rules import TRADITIONAL, Rules


@with_rule_flags
def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A game in any notation; - for standard input.")
    ],
    picture: Annotated[Path, typer.Argument(metavar="GIF", help="The picture to write.")],
    only: Annotated[
        int | None, typer.Option("--game", metavar="N", min=1, help="The file's Nth game.")
    ] = None,
    seconds: Annotated[
        float, typer.Option("--seconds", metavar="S", help="The time for each move, 0.3 to 10.")
    ] = 0.8,
    rules: Rules = TRADITIONAL,
) -> None:
    """Draw a game as an animated GIF. The rule options are for a record that names none."""
    if picture.suffix.lower() != ".gif":  # This also saves a record that was named by mistake.
        raise InputError(f"the picture's name must end in .gif, unlike {picture}", "file")
    if not 0.3 <= seconds <= 10:
        raise InputError(f"--seconds must be from 0.3 to 10, not {seconds:g}", "seconds")
    number = only or 1
    with opened(file) as source:
        found = list(islice(records.scan(source, rules=rules), number + 1))
    if len(found) < number:
        raise InputError(f"there is no game {number}: the file holds {len(found)}", "no-such-game")
    record = found[number - 1]
    if isinstance(record, records.RecordError):
        raise record
    game = playable(record, number)
    try:
        files.write(picture, animation(game, seconds))
    except OSError as error:
        raise InputError(f"cannot write {picture}: {error.strerror}", "file") from None
    if not only and len(found) > 1:
        print("bagh: this is the file's first game; --game chooses another", file=sys.stderr)
    if game.ply > MAX_PLIES:
        print(f"bagh: these are the last {MAX_PLIES} of {game.ply} plies", file=sys.stderr)
