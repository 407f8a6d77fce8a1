"""Text and SVG diagrams of a position."""

from collections.abc import Iterable

from bagh.rules import fen, keys
from bagh.rules.geometry import LINES
from bagh.rules.move import Move

_SLANTS = ("  | / | \\ | / | \\ |", "  | \\ | / | \\ | / |")
_TIGER = (
    '<path d="M-21-6l-1-17 14 6h16l14-6-1 17q3 13-7 21l-8 7h-12l-8-7q-10-8-7-21z" '
    'fill="#e2761b" stroke="#3a1d06" stroke-width="2" stroke-linejoin="round"/>'
    '<path d="M0-16v8M-7-15l2 6M7-15l-2 6M-21 3l8 2M21 3l-8 2M-12-3l6 2M12-3l-6 2'
    'M-3 8l3 3 3-3zM-6 16l6-4 6 4" fill="none" stroke="#3a1d06" stroke-width="2.4" '
    'stroke-linecap="round"/>'
)
_GOAT = (
    '<path d="M-5-10q-2-14-13-11M5-10q2-14 13-11" fill="none" stroke="#5b4630" '
    'stroke-width="4" stroke-linecap="round"/>'
    '<path d="M-9-11h18l12 8-10 1-5 17-6 8-6-8-5-17-10-1z" fill="#fffaf0" stroke="#4a3a28" '
    'stroke-width="2" stroke-linejoin="round"/>'
    '<path d="M-5-2v1M5-2v1M-2 11h4" stroke="#4a3a28" stroke-width="3" stroke-linecap="round"/>'
)


def caption(key: int) -> str:
    """Whose turn it is, and where the goats are."""
    side = keys.turn(key).capitalize()
    return f"{side} to move, {keys.in_hand(key)} in hand, {keys.captured(key)} captured"


def text(key: int) -> str:
    """The board with its lines, in ASCII."""
    rows = []
    for rank in range(4, -1, -1):
        rows.append(f"{rank + 1} " + "---".join(fen.letter_at(key, 5 * rank + f) for f in range(5)))
        rows.append(_SLANTS[1 - rank % 2] if rank else "  a   b   c   d   e")
    return "\n".join([*rows, caption(key)])


def centre_of(point: int) -> tuple[int, int]:
    """Where a point lies in the SVG diagram."""
    return 56 + 64 * (point % 5), 296 - 64 * (point // 5)


def _mark(move: Move) -> str:
    x, y = centre_of(move.target)
    style = 'fill="none" stroke="#14588f" stroke-width="5" stroke-linecap="round" opacity=".85"'
    ring = f'<circle cx="{x}" cy="{y}" r="27" {style}/>'
    if move.origin is None or move.origin == move.target:
        return ring
    from_x, from_y = centre_of(move.origin)
    share = 27 / ((x - from_x) ** 2 + (y - from_y) ** 2) ** 0.5
    end = f"{x + (from_x - x) * share:.0f} {y + (from_y - y) * share:.0f}"
    return f'<path d="M{from_x} {from_y}L{end}" {style}/>{ring}'


def svg(key: int, size: int, moves: Iterable[Move]) -> str:
    """The board as a standalone SVG image, `size` pixels wide, with some moves marked."""
    lines = "".join("M{} {}L{} {}".format(*centre_of(a), *centre_of(b)) for a, b in LINES)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 352 376" width="{size:d}" '
        f'height="{size * 376 // 352}" role="img"><title>{fen.write(key)}</title>',
        '<rect width="352" height="376" rx="12" fill="#e3c47c"/>',
        f'<path d="{lines}" stroke="#6b4e1b" stroke-width="2" stroke-linecap="round"/>',
        '<g font-family="sans-serif" font-size="14" text-anchor="middle" fill="#3f2d0c">',
        *(f'<text x="{56 + 64 * n}" y="340">{file}</text>' for n, file in enumerate("abcde")),
        *(f'<text x="16" y="{301 - 64 * n}">{n + 1}</text>' for n in range(5)),
        f'<text x="176" y="364">{caption(key)}</text></g>',
        *map(_mark, moves),
    ]
    pieces = {"T": _TIGER, "G": _GOAT, ".": '<circle r="4" fill="#6b4e1b"/>'}
    for point in range(25):
        x, y = centre_of(point)
        parts.append(f'<g transform="translate({x} {y})">{pieces[fen.letter_at(key, point)]}</g>')
    return "".join(parts) + "</svg>"
