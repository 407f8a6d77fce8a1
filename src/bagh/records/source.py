"""Lines of text from a path, bytes, a string or a stream, however they were saved or typed."""

import codecs
import functools
import io
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any

from bagh.errors import InputError
from bagh.records.limits import MAX_LINE

Source = str | bytes | bytearray | os.PathLike[str] | IO[str] | IO[bytes]
Lines = Iterator[tuple[int, str]]

CHUNK = 1 << 16
# Lines that are all ASCII, and ASCII words with a digit in them.
_NO_LANGUAGE = re.compile(rb"(?m)^[ -~]*+\r?\n|(?<![^ \r\n])[!-/:-~]*+\d[!-~]*+[ \r\n]")
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−→", "-")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad", "")
    | {"×": "x", "⁄": "/", "।": "."}
)
QUOTES = "\"'“”„‟‘’‚«»‹›"


class UnreadableSourceError(InputError):
    """Nothing can be read from this line on."""

    def __init__(self, message: str, code: str, line: int, **details: int) -> None:
        super().__init__(message, code, **details)
        self.line = line


@functools.lru_cache(1024)
def _plain_letter(letter: str) -> str:
    if letter.isdecimal():
        return str(int(letter))
    return unicodedata.normalize("NFKC", letter).translate(_LOOK_ALIKES)


def plain(text: str) -> str:
    """Notation with ASCII digits, dashes and spaces in place of other scripts' and typography's."""
    # A letter at a time, since normalising a long run of accents takes quadratic time.
    return text if text.isascii() else "".join(map(_plain_letter, text))


def lines(source: Source, cut_at: int | None = None) -> Lines:
    """Each line's number and text, without its line end.

    With `cut_at`, longer lines are cut to that length, and no line stops the reading.
    """
    number, size = 1, 0
    parts: list[str] = []
    ends = io.IncrementalNewlineDecoder(None, translate=True)
    for chunk in chain(_text(source), [None]):
        text = ends.decode("", True) + "\n" if chunk is None else ends.decode(chunk)
        for index, part in enumerate(text.split("\n")):
            if index:
                # Joined files have a byte-order mark at each joint, and DOS ends one with Ctrl-Z.
                yield number, "".join(parts).lstrip("\ufeff").rstrip("\x1a")
                number, parts, size = number + 1, [], 0
            if cut_at:
                parts = [("".join(parts) + part)[:cut_at]]
                continue
            parts.append(part)
            size += len(part)
            if "\0" in part:
                raise UnreadableSourceError("this is not a text file", "record-binary", number)
            if size > MAX_LINE:
                message = f"a line may have {MAX_LINE:,} characters"
                raise UnreadableSourceError(message, "record-line", number, limit=MAX_LINE)


def _text(source: Source) -> Iterator[str]:
    if isinstance(source, os.PathLike):
        with Path(source).open("rb") as file:
            yield from _text(file)
        return
    chunks = _chunks(source)
    first = next(chunks, "")
    chunks = chain([first], chunks)
    yield from chunks if isinstance(first, str) else _decoded(chunks)


def _chunks(source: Any) -> Iterator[Any]:
    if isinstance(source, str | bytes | bytearray):
        yield from (source[at : at + CHUNK] for at in range(0, len(source), CHUNK))
        return
    # `read1` returns what a pipe has, so a game is read as soon as it has been sent.
    read = source.read1 if hasattr(source, "read1") else source.read
    while chunk := read(CHUNK):
        yield chunk


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    """ASCII reads alike in most encodings, so the choice waits for the first lines that are not."""
    held = b""
    for chunk in chunks:
        held += chunk
        if len(held) < CHUNK and (b"\0" in held or not held.endswith((b"\n", b"\r"))):
            continue  # A pipe may have sent only part of a line.
        if not is_ascii(held):
            break
        yield held.decode()
        held = b""
    yield from codecs.iterdecode(chain([held], chunks), encoding_of(held), "replace")


def is_ascii(data: bytes) -> bool:
    """Whether these bytes say nothing about their encoding. Zeros do: UTF-16 is full of them."""
    return data.isascii() and b"\0" not in data


def encoding_of(sample: bytes) -> str:
    """The codec for a text that holds these bytes. What is no text at all counts as UTF-8."""
    with suppress(UnicodeDecodeError):  # The sample may end in the middle of a letter.
        if "\0" not in codecs.getincrementaldecoder("utf-8")().decode(sample):
            return "utf-8"
    import chardet  # Here, because few files need it.

    found = chardet.detect(
        _NO_LANGUAGE.sub(b"", sample),  # Moves would outweigh the names and comments.
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        exclude_encodings=["cp1257", "iso8859-13"],  # It takes many French names for Baltic ones.
    )
    return found["encoding"] or "utf-8"
