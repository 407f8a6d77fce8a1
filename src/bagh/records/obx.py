"""OBX, the notation of baghchal.net and its bots: one line, and a bot's answer to it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bagh.errors import InputError, quoted
from bagh.records.model import Record, cannot_write
from bagh.records.source import QUOTES, plain
from bagh.rules import GOATS, STANDARD, Game, Move, fen, keys
from bagh.rules.position import unchecked_position

_NAMES = tuple(f"{'ABCDE'[point % 5]}{5 - point // 5}" for point in range(25))
_POINTS = {name: point for point, name in enumerate(_NAMES)}
_MAX_LENGTH = 200
_EXAMPLE = "TXXXT/XXXXX/XXGXX/XXXXX/TXXXT t @19 c0 mC3 #g1"
_LINE = re.compile(
    r"((?:[TGX]{5}/){4}[TGX]{5})\s+([GT])(?:\s+@(\d{1,3}))?(?:\s+C(\d{1,3}))?"
    r"(?:\s+(?:-|(M([A-E][1-5])(?:-?([A-E][1-5])(?:\s*\(([A-E][1-5])\))?)?)))?"
    r"(?:\s+(?:-|#(?:([GT])(\d{1,9}))?))?"
)
_GOAT_BITS = str.maketrans("GTX", "100")
_TIGER_BITS = str.maketrans("GTX", "010")


class MalformedObxError(InputError):
    """The text is not an OBX line. A bot answers 400."""


class IllegalObxError(InputError):
    """The line is well formed, but contradicts the rules or itself. A bot answers 422."""


class Line(NamedTuple):
    """What one line says."""

    key: int
    #: The last move, and the key before it. With no move, that is `key` again.
    move: Move | None
    previous: int
    #: How many moves the side that moved last has made, if the line says.
    number: int | None


def parse(text: str) -> Line:
    """Read one line of version 1 or 2, in any letter case."""
    found = None
    if len(text) <= _MAX_LENGTH:
        found = _LINE.fullmatch(plain(text).strip().strip(QUOTES).upper())
    if not found:
        raise MalformedObxError(
            f"{quoted(text, 60)} is not an OBX line: it needs five rows of T, G and X, the side to "
            f"move, @ goats in hand, c goats captured and the last move, as in {_EXAMPLE}",
            "obx-malformed",
        )
    board, side, in_hand, lost, token, first, second, victim, mover, number = found.groups()
    key = _key(board, side == "T", in_hand, lost)
    if mover == side:
        raise IllegalObxError(
            "the side that moved last cannot also be the side to move", "obx-side"
        )
    count = int(number) if number else None
    if not token:
        return Line(key, None, key, count)
    move = Move(_POINTS[first], _POINTS[second]) if second else Move(None, _POINTS[first])
    token = "m" + token[1:]
    if victim and _POINTS[victim] != move.jumped:
        raise IllegalObxError(
            f"the last move, {token}, is not a jump over {victim}", "obx-victim", last=token
        )
    previous = _before(key, move)
    if previous is None:
        raise IllegalObxError(
            f"the last move, {token}, is not a move of the {'goats' if side == 'T' else 'tigers'} "
            "that gives this board and these counts",
            "obx-last-move",
            last=token,
        )
    return Line(key, move, previous, count)


def _key(board: str, tigers_to_move: bool, in_hand: str | None, lost: str | None) -> int:
    bits = board[4::-1] + board[10:5:-1] + board[16:11:-1] + board[22:17:-1] + board[28:23:-1]
    goats, tigers = int(bits.translate(_GOAT_BITS), 2), int(bits.translate(_TIGER_BITS), 2)
    if in_hand is None and lost is None:
        raise MalformedObxError(
            "the line is ambiguous: it gives neither @ goats in hand nor c goats captured",
            "obx-ambiguous",
        )
    # The three counts make 20, so either of the two fields gives the other.
    rest = max(20 - goats.bit_count() - int(in_hand or 0) - int(lost or 0), 0)
    to_place, captured = int(in_hand or rest), int(lost or rest)
    try:
        fen.check(tigers, goats, to_place, captured)
    except InputError as error:
        raise IllegalObxError(str(error), error.code, **error.details) from None
    if captured > STANDARD.captures:
        raise IllegalObxError(
            f"the game ends at the fifth capture, and this line has {captured}",
            "obx-captured",
            count=captured,
        )
    return keys.make_key(tigers, goats, to_place, tigers_to_move)


def _before(key: int, move: Move) -> int | None:
    """The position from which the move leads to `key`, if there is one."""
    by_goats = keys.tigers_to_move(key)
    change = (keys.GOAT_CHANGES if by_goats else keys.TIGER_CHANGES).get(move)
    goats, tigers = keys.goats(key), keys.tigers(key)
    vacated = 0 if move.origin is None else 1 << move.origin
    if move.jumped is not None:
        vacated |= 1 << move.jumped
    arrived = (goats if by_goats else tigers) >> move.target & 1
    if change is None or not arrived or vacated & (goats | tigers):
        return None
    if by_goats and vacated and keys.in_hand(key):
        return None
    return key - change if keys.captured(key - change) >= 0 else None


def move_text(move: Move) -> str:
    """A move as the last-move field has it."""
    origin = "" if move.origin is None else _NAMES[move.origin]
    victim = "" if move.jumped is None else f"({_NAMES[move.jumped]})"
    return f"m{origin}{_NAMES[move.target]}{victim}"


def _line(key: int, move: Move | None, number: int | None) -> str:
    rows = ("".join(fen.letter_at(key, at + n) for n in range(5)) for at in range(20, -1, -5))
    side, mover = ("t", "g") if keys.tigers_to_move(key) else ("g", "t")
    last = f"{move_text(move)} {f'#{mover}{number}' if number else '-'}" if move else "- #"
    counts = f"@{keys.in_hand(key)} c{keys.captured(key)}"
    return f"{'/'.join(rows).replace('.', 'X')} {side} {counts} {last}"


def write_game(record: Record) -> str:
    """A line for the start, and one for each ply."""
    along = [position.key for position in record.positions]
    if any(keys.captured(key) >= 5 for key in along[:-1]) or keys.captured(along[-1]) > 5:
        raise cannot_write("obx", "its games end at the fifth capture", "rules")
    lines, number = [_line(along[0], None, None)], 20 - record.start.in_hand
    for ply, key in zip(record.plies, along[1:], strict=True):
        number += keys.turn_number(key)
        lines.append(_line(key, ply.move, number))
    return "\n".join(lines) + "\n"


def answer(text: str, choose: Callable[[Game], Move]) -> dict[str, str]:
    """A bot's reply to a line, with the move that `choose` picks under standard rules."""
    line = parse(text)
    position = unchecked_position(line.key)
    game = Game(STANDARD, position)
    if outcome := game.outcome():
        raise IllegalObxError(f"the game is over. {outcome}", "game-over")
    move = choose(game)
    number = line.number
    if number is None and position.in_hand:
        number = 20 - position.in_hand
    if number is not None:
        number += position.turn is GOATS
    after = _line(position.after(move).key, move, number)
    return {"input": text, "move": move_text(move), "obx": after}
