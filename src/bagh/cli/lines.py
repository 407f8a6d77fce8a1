"""A command's input: a file or standard input, whole or a line at a time."""

import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from bagh.errors import InputError

_MAX_LINE = 1000


@contextmanager
def opened(file: str) -> Iterator[IO[bytes]]:
    """A file by its name, or standard input for `-`."""
    if file == "-":
        yield sys.stdin.buffer
        return
    try:
        stream = Path(file).open("rb")  # noqa: SIM115 (only the opening is the user's fault)
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}", "file") from None
    with stream:
        yield stream


def input_lines() -> Iterator[tuple[int, str]]:
    """Each line's number and text, without blank lines, `#` comments and enclosing quotes.

    A line of more than 1,000 characters comes cut to that length.
    """
    from bagh.records.source import lines  # Here, to keep a single look-up quick to start.

    for number, line in lines(sys.stdin.buffer, cut_at=_MAX_LINE):
        if len(line) < _MAX_LINE:
            line = unicodedata.normalize("NFKC", line).strip().strip("\ufeff\u200b\x1a\"'“”‘’")
        if line and not line.startswith("#"):
            yield number, line
