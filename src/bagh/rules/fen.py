"""Positions as text: `T3T/5/5/5/T3T g 20 0`."""

import re

from bagh.errors import InvalidPositionError, quoted
from bagh.rules import keys
from bagh.rules.geometry import BOARD

START = "T3T/5/5/5/T3T g 20 0"
MAX_LENGTH = 200


def letter_at(key: int, point: int) -> str:
    """`T`, `G` or `.` for an empty point."""
    return "G" if keys.goats(key) >> point & 1 else "T" if keys.tigers(key) >> point & 1 else "."


def write(key: int) -> str:
    """The FEN of a position."""
    ranks = ("".join(letter_at(key, 5 * r + f) for f in range(5)) for r in range(4, -1, -1))
    board = re.sub(r"\.+", lambda run: str(len(run.group())), "/".join(ranks))
    side = "t" if keys.tigers_to_move(key) else "g"
    return f"{board} {side} {keys.in_hand(key)} {keys.captured(key)}"


def read(text: str) -> int:
    """The key of a FEN in any letter case."""
    fields = text.lstrip("\ufeff").split() if len(text) <= MAX_LENGTH else []
    if len(fields) != 4:
        raise InvalidPositionError(
            f"{quoted(text)} is not a position: it needs four fields (board, side to move, "
            f"goats in hand, goats captured), as in {START}",
            "fen-fields",
        )
    tigers, goats = _read_board(fields[0])
    side = fields[1].lower()
    if side not in ("g", "t"):
        raise InvalidPositionError(
            f"the side to move must be g or t, not {quoted(fields[1])}", "fen-side"
        )
    in_hand, lost = _read_count(fields[2], "in hand"), _read_count(fields[3], "captured")
    check(tigers, goats, in_hand, lost)
    return keys.make_key(tigers, goats, in_hand, side == "t")


def check(tigers: int, goats: int, in_hand: int, lost: int) -> None:
    """Refuse pieces that do not make a position."""
    if tigers & goats or (tigers | goats) & ~BOARD:
        raise InvalidPositionError("each piece needs a point of its own on the board", "overlap")
    if (count := tigers.bit_count()) != 4:
        raise InvalidPositionError(
            f"a position has 4 tigers, and this one has {count}", "fen-tigers", count=count
        )
    on_board = goats.bit_count()
    if min(in_hand, lost) < 0 or on_board + in_hand + lost != 20:
        raise InvalidPositionError(
            f"the goats must add up to 20, but there are {on_board} on the board, "
            f"{in_hand} in hand and {max(lost, 0)} captured",
            "fen-goats",
            on_board=on_board,
            in_hand=in_hand,
            captured=max(lost, 0),
        )


def _read_count(field: str, what: str) -> int:
    if not field.isdecimal() or int(field) > 20:
        raise InvalidPositionError(
            f"goats {what} must be a number from 0 to 20, not {quoted(field)}", "fen-count"
        )
    return int(field)


def _read_board(field: str) -> tuple[int, int]:
    rows = field.split("/")
    if len(rows) != 5:
        raise InvalidPositionError(
            f"the board needs 5 ranks separated by /, and this one has {len(rows)}",
            "fen-ranks",
            count=len(rows),
        )
    masks = {"T": 0, "G": 0}
    for rank, row in zip(range(5, 0, -1), rows, strict=True):
        file = 0
        for letter in row:
            if letter in "TGtg":
                masks[letter.upper()] |= 1 << (5 * (rank - 1) + file)
                file += 1
            elif letter.isdecimal() and int(letter):
                file += int(letter)
            else:
                raise InvalidPositionError(
                    f"rank {rank} has {letter!r}: use T, G and the digits 1 to 5",
                    "fen-letter",
                    rank=rank,
                    letter=letter,
                )
        if file != 5:
            raise InvalidPositionError(
                f"rank {rank} has {file} points, not 5", "fen-rank-length", rank=rank, count=file
            )
    return masks["T"], masks["G"]
