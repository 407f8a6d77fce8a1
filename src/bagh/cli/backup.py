"""`bagh backup`."""

import os
import time
from pathlib import Path
from typing import Annotated

import typer

from bagh.errors import InputError
from bagh.online import backup


def command(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]", help="The backup, or a folder to put it in; by default this folder."
        ),
    ] = None,
    restore: Annotated[
        bool, typer.Option("--restore", help="Put FILE back. The server must be stopped.")
    ] = False,
) -> None:
    """Back up what `bagh serve` has stored, even while it runs, or restore it."""
    folder = backup.server_folder()
    if restore:
        if file is None:
            raise InputError("name the backup to restore: bagh backup --restore FILE")
        kept = backup.restore(folder, Path(file))
        print(f"Restored {folder} from {file}.")
        if kept:
            print(f"What was there before is now in {kept}.")
        return
    target = Path(file or ".")
    if file and os.path.split(file)[1] in ("", ".") and not target.is_dir():
        raise InputError(f"there is no folder {file}: make it first, or name a file")
    if target.is_dir():
        target /= time.strftime("bagh-%Y%m%d-%H%M%S.zip")
    backup.back_up(folder, target)
    print(f"Backed up {folder} to {target}.")
