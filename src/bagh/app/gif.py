"""Write an animated GIF. No library does it here, because a browser's Python has no Pillow."""

import struct
from collections.abc import Iterable, Sequence

#: A picture's rows, with a byte for each pixel: its colour's place in the palette, never 0.
Rows = Sequence[bytes]

_CLEAR, _END, _CODES = 256, 257, 4096
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
#: Leave this frame under the next, and treat colour 0 as transparent.
_KEEP_AND_TRANSPARENT = 0b101
_ALL_BITS_UNLESS_ZERO = b"\x00" + b"\xff" * 255


def _compressed(pixels: bytes) -> bytes:
    """GIF's LZW: codes of 9 to 12 bits, the lowest bit first."""
    known: dict[int, int] = {}
    out, bits, filled, width = bytearray(), _CLEAR, 9, 9
    prefix = pixels[0]
    for pixel in pixels[1:]:
        if longer := known.get(prefix << 8 | pixel):
            prefix = longer
            continue
        bits |= prefix << filled
        filled += width
        code = _END + 1 + len(known)
        if code < _CODES:
            known[prefix << 8 | pixel] = code
            width = code.bit_length()
        else:
            bits |= _CLEAR << filled
            filled += width
            known, width = {}, 9
        if filled >= 64:
            out += (bits & (1 << 64) - 1).to_bytes(8, "little")
            bits, filled = bits >> 64, filled - 64
        prefix = pixel
    # The reader makes one more entry after the last code, which may widen the end mark.
    last_width = min(12, (_END + 1 + len(known)).bit_length())
    bits |= (prefix | _END << width) << filled
    return bytes(out + bits.to_bytes((filled + width + last_width + 7) // 8, "little"))


def _changes(old: bytes, new: bytes) -> bytes:
    """The new row, transparent wherever it is as it was. A row is one big integer, for speed."""
    differences = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(len(new))
    mask = int.from_bytes(differences.translate(_ALL_BITS_UNLESS_ZERO))
    return (int.from_bytes(new) & mask).to_bytes(len(new))


def _frame(before: Rows, after: Rows, hundredths: int) -> bytes:
    """The smallest rectangle that holds all that has changed."""
    changed = [y for y, row in enumerate(after) if row != before[y]] or [0]
    rows = [_changes(before[y], after[y]) for y in range(changed[0], changed[-1] + 1)]
    right = max(1, *(len(row.rstrip(b"\0")) for row in rows))
    left = min(right - 1, *(len(row) - len(row.lstrip(b"\0")) for row in rows))
    data = _compressed(b"".join(row[left:right] for row in rows))
    blocks = (data[at : at + 255] for at in range(0, len(data), 255))
    return (
        struct.pack("<3sBHBB", b"!\xf9\x04", _KEEP_AND_TRANSPARENT, hundredths, 0, 0)
        + struct.pack("<c4HBB", b",", left, changed[0], right - left, len(rows), 0, 8)
        + b"".join(bytes([len(block)]) + block for block in blocks)
        + b"\0"
    )


def write(palette: bytes, frames: Iterable[tuple[Rows, int]]) -> bytes:
    """A looping GIF of 256 RGB colours. Each frame has its time, in hundredths of a second."""
    parts: list[bytes] = []
    before: Rows = []
    for rows, hundredths in frames:
        if not parts:
            screen = struct.pack("<6sHHBBB", b"GIF89a", len(rows[0]), len(rows), 0xF7, 0, 0)
            parts = [screen, palette.ljust(3 * 256, b"\0"), _LOOP_FOR_EVER]
            before = [bytes(len(row)) for row in rows]
        parts.append(_frame(before, rows, hundredths))
        before = rows
    return b"".join([*parts, b";"])
