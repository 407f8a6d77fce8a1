"""Add games to a file that may hold some already, in whatever encoding it was saved."""

import codecs
import os
from collections import deque
from itertools import islice
from pathlib import Path
from typing import TextIO

from bagh.errors import InputError
from bagh.records.formats import scan, write
from bagh.records.limits import MAX_TITLE_LINES
from bagh.records.model import Record
from bagh.records.ply import Ply
from bagh.records.source import encoding_of, lines
from bagh.rules import Move

_TRIAL = Record([Ply(Move.parse("c1"))], tags={"Goats": "trial"})
_MARKED = {"utf_16": codecs.BOM_UTF16_LE, "utf_32": codecs.BOM_UTF32_LE}


def open_for_appending(path: str | os.PathLike[str]) -> TextIO:
    """Open a file of our records, or a new one, so that what is written to it reads back.

    A file in which new games would be lost is refused, and left as it is.
    """
    path = Path(path)
    try:
        if not path.is_file() or not path.stat().st_size:
            return path.open("a", encoding="utf-8")
        encoding, last_lines = _encoding(path), _check(path)
        file = path.open("a", encoding=encoding)
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}") from None
    if any(last_lines[-2:]):
        file.write("\n\n" if last_lines[-1] else "\n")
    return file


def _refusal(path: Path, why: str) -> InputError:
    return InputError(f"cannot add games to {path}: {why}. Name another file")


def _encoding(path: Path) -> str:
    """With its byte order, which Python would take from this machine and not from the file."""
    with path.open("rb") as file:
        head = file.read(4096)
    encoding = encoding_of(head)
    if encoding in _MARKED:
        encoding += "_le" if head.startswith(_MARKED[encoding]) else "_be"
    if path.stat().st_size % len("\n".encode(encoding)):
        raise _refusal(path, "it ends in the middle of a character")
    return encoding


def _check(path: Path) -> list[str]:
    """Try a game after the file's first lines, which decide its format, and its last ones."""
    text = (line for _, line in lines(path))
    try:
        kept = [*islice(text, 2 * MAX_TITLE_LINES), *deque(text, MAX_TITLE_LINES)]
    except InputError as error:
        raise _refusal(path, str(error)) from None
    if deque(scan("\n".join([*kept, "", write(_TRIAL)])), 1)[0] != _TRIAL:
        raise _refusal(path, "it holds something other than whole games in our record format")
    return kept
