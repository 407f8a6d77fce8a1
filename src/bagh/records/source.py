"""Lines of text from a path, bytes, a string or a stream, however they were saved or typed."""

import codecs
import functools
import io
import os
import re
import unicodedata
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any

from bagh.errors import InputError
from bagh.records.limits import MAX_LINE

Source = str | bytes | bytearray | os.PathLike[str] | IO[str] | IO[bytes]
Lines = Iterator[tuple[int, str]]

_CHUNK = 1 << 16
_SAMPLE = 4096
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_WHOLE_LINE = re.compile(rb"[!-~][^!-~]*[\r\n]")
_UNDECODED = re.compile("[\ud800-\udfff]")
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
                yield number, _mended("".join(parts))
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


def _mended(line: str) -> str:
    if not line.isascii():
        if _UNDECODED.search(line):  # Not UTF-8, so most likely Windows' Western encoding.
            try:
                line = line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
            except UnicodeEncodeError:
                line = _UNDECODED.sub("\ufffd", line)
        line = line.lstrip("\ufeff")  # Joined files have a mark at each joint.
    return line.rstrip("\x1a")


def _text(source: Source) -> Iterator[str]:
    if isinstance(source, os.PathLike):
        with Path(source).open("rb") as file:
            yield from _text(file)
        return
    chunks = _chunks(source)
    first = next(chunks, "")
    if isinstance(first, str):
        yield from chain([first], chunks)
    else:
        yield from _decoded(chain([first], chunks))


def _chunks(source: Any) -> Iterator[Any]:
    if isinstance(source, str | bytes | bytearray):
        yield from (source[at : at + _CHUNK] for at in range(0, len(source), _CHUNK))
        return
    # `read1` returns what a pipe has, so a game is read as soon as it has been sent.
    read = source.read1 if hasattr(source, "read1") else source.read
    while chunk := read(_CHUNK):
        yield chunk


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    head = b""
    while len(head) < _SAMPLE and not _WHOLE_LINE.search(head) and (more := next(chunks, b"")):
        head += more
    encoding = encoding_of(head[:_SAMPLE])
    errors = "surrogateescape" if encoding == "utf_8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    for chunk in chain([head], chunks):
        yield decoder.decode(chunk)
    yield decoder.decode(b"", True)


def encoding_of(head: bytes) -> str:
    """The codec for text that begins so. All 8-bit text counts as UTF-8, and `lines` mends it."""
    # UTF-16 and UTF-32 spread zeros through notation. A crash leaves them in one run.
    if head[:2] not in (codecs.BOM_LE, codecs.BOM_BE) and len(re.findall(rb"\0+", head)) < 2:
        return "utf_8"
    from charset_normalizer import from_bytes  # Here, because few files need it.

    # The library favours what looks like prose, and moves do not. So it is shown digits in place
    # of the text, which leaves the byte-order mark and the zeros.
    sample = re.sub(rb"[\2-\xfd]", b"1", head[: len(head) // 4 * 4])
    best = from_bytes(sample, threshold=100, cp_isolation=_UNICODE).best()
    return best.encoding if best else "utf_8"
