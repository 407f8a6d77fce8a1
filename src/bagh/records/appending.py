"""Add games to a file that may hold some already, in whatever encoding it was saved."""

import codecs
import io
import os
from collections import deque
from functools import partial
from itertools import filterfalse, islice
from pathlib import Path
from typing import TextIO

from bagh.errors import InputError
from bagh.records.formats import scan, write
from bagh.records.limits import MAX_TITLE_LINES
from bagh.records.model import Ply, Record
from bagh.records.source import CHUNK, encoding_of, is_ascii, lines
from bagh.rules import Move

_TRIAL = Record([Ply(Move.parse("c1"))], tags={"Goats": "trial"})
_MARKED = {"utf-16": codecs.BOM_UTF16_LE, "utf-32": codecs.BOM_UTF32_LE}


class _Appender(io.StringIO):
    """Each text goes to the file at once, and whole or not at all, even on a full disk."""

    def __init__(self, path: Path, encoding: str) -> None:
        super().__init__()
        self._path, self._encoding = path, encoding
        path.open("ab").close()

    def write(self, text: str) -> int:
        try:
            data = text.replace("\n", os.linesep).encode(self._encoding)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            why = f"its encoding, {self._encoding}, has no {letter!r}"
            raise _refusal(self._path, why) from None
        size = self._path.stat().st_size
        try:
            with self._path.open("ab") as file:
                file.write(data)
        except OSError as error:
            os.truncate(self._path, size)
            raise OSError(error.errno, error.strerror, str(self._path)) from None
        return len(text)


def open_for_appending(path: str | os.PathLike[str]) -> TextIO:
    """Open a file of our records, or a new one, so that what is written to it reads back.

    A file in which new games would be lost is refused, and left as it is.
    """
    path = Path(path)
    try:
        if path.exists() and not path.is_file():
            return path.open("a", buffering=1, encoding="utf-8")
        if not path.exists() or not path.stat().st_size:
            return _Appender(path, "utf-8")
        last_lines, file = _check(path), _Appender(path, _encoding(path))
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
        head = next(filterfalse(is_ascii, iter(partial(file.read, CHUNK), b"")), b"")
    encoding = codecs.lookup(encoding_of(head)).name
    if encoding in _MARKED:
        encoding += "-le" if head.startswith(_MARKED[encoding]) else "-be"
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
