"""The notation of the PyPI package `baghchal`: its moves, its one-line games and its positions."""

import re

from bagh.errors import InvalidMoveError, InvalidPositionError, quoted
from bagh.records.model import START, Record, cannot_write
from bagh.rules import GOATS, STANDARD, TIGERS, Game, Move, Outcome, Position, Reason, keys
from bagh.rules.position import unchecked_position

_NAMES = tuple(f"{5 - point // 5}{point % 5 + 1}" for point in range(25))
_POINTS = {name: point for point, name in enumerate(_NAMES)}
SHAPE = re.compile(r"[gb]x?\d\d", re.IGNORECASE)
_MOVE = re.compile(r"[gb](x?)([1-5]{2})([1-5]{2})?", re.IGNORECASE)


def _token(move: Move, letter: str) -> str:
    origin = "" if move.origin is None else _NAMES[move.origin]
    return letter + "x" * (move.jumped is not None) + origin + _NAMES[move.target]


_GOATS = {_token(move, "G"): move for move in keys.GOAT_CHANGES}
_TIGERS = {_token(move, "B"): move for move in keys.TIGER_CHANGES}
#: Every move that can be legal, as that package spells it: of both sides, and of each in turn.
TOKENS = _GOATS | _TIGERS
TOKENS_BY_TURN = {GOATS: (_GOATS, _TIGERS), TIGERS: (_TIGERS, _GOATS)}


def read_move(text: str) -> Move:
    """The move of a token such as `G33` or `Bx1113`."""
    found = _MOVE.fullmatch(text)
    if not found:
        raise InvalidMoveError(
            f"{quoted(text)} is not a move in baghchal's notation, like G33, B1122 or Bx1113",
            "record-baghchal-move",
            text=text[:40],
        )
    mark, first, second = found.groups()
    move = Move(_POINTS[first], _POINTS[second]) if second else Move(None, _POINTS[first])
    if mark and move.jumped is None:
        raise InvalidMoveError("x marks a jump, but this is not one", "record-not-a-jump")
    return move


def draws(game: Game) -> bool:
    """Whether the board is there for the third time. They count it whoever is to move."""
    turns = (game.position, unchecked_position(keys.passed(game.position.key)))
    return not game.position.in_hand and sum(map(game.occurrences, turns)) >= 3


def write_game(record: Record) -> str:
    """The game as one line, with the result that their rules give it."""
    if record.start != START:
        raise cannot_write("baghchal-pgn", "it has no set-up positions", "start")
    game, words = Game(STANDARD), [""]
    outcome = None
    for index, ply in enumerate(record.plies):
        number = index // 2 + 1
        if outcome:
            why = f"its rules end the game before move {number}. {outcome}"
            raise cannot_write("baghchal-pgn", why, "rules")
        words.append(_token(ply.move, "B") if index % 2 else f"{number}. {_token(ply.move, 'G')}")
        game.play(ply.move)
        outcome = game.outcome() or (Outcome(None, Reason.REPETITION) if draws(game) else None)
    if record.plies and (outcome := outcome or record.outcome):
        return f"{' '.join(words)}# {outcome.result}\n"
    return " ".join(words) + "\n"


def read_position(text: str) -> Position:
    """The position of `<rows> <side> <goats' moves>`."""
    fields = text.upper().split()
    if len(fields) != 3 or fields[1] not in ("G", "B") or not re.fullmatch(r"\d{1,9}", fields[2]):
        raise InvalidPositionError(
            f"{quoted(text)} is not a position in baghchal's notation: it needs the board, G or "
            "B, and the number of the goats' moves, as in B3B/5/5/5/B3B G 0",
            "record-baghchal-fields",
        )
    board, side, placed = fields[0], fields[1], min(int(fields[2]), 20)
    if (goats := board.count("G")) > placed:
        raise InvalidPositionError(
            f"the board has {goats} goats, but the goats have made only {placed} moves",
            "record-baghchal-goats",
            on_board=goats,
            placed=placed,
        )
    return Position(f"{board} {side} {20 - placed} {placed - goats}".replace("B", "T"))


def write_position(record: Record) -> str:
    """The final position."""
    board, side = record.position.fen().upper().replace("T", "B").split()[:2]
    goats_moves = (len(record.plies) + (record.start.turn is GOATS)) // 2
    return f"{board} {side} {20 - record.start.in_hand + goats_moves}\n"
