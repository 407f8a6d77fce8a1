"""A fault in a record, with its place."""

from typing import TYPE_CHECKING, Any

from bagh.errors import BaghError, InputError, quoted
from bagh.records.limits import MAX_NESTING, MAX_PLIES

if TYPE_CHECKING:
    from bagh.records.model import Record


class RecordError(InputError):
    """One game cannot be read. `code` and `details` are those of the cause, plus the place."""

    #: The game as it was written, if its only fault is to repeat a position. See `repetition`.
    record: "Record | None" = None

    def __init__(
        self, cause: BaghError, game: int, line: int, move: str = "", number: int = 0
    ) -> None:
        #: The game's number in its source, and the line's, both from 1.
        self.game, self.line = game, line
        #: The move as it was typed and its move number; "" and 0 if no move is at fault.
        self.move, self.number = move[:40], number
        self.reason = str(cause)
        self._cause = cause.with_traceback(None)
        place = f"game {game}, line {line}"
        if move:
            place += f", move {number} ({quoted(move)[1:-1]})"
        details = {"number": number, **cause.details, "game": game, "line": line}
        super().__init__(f"{place}: {cause}", cause.code, **details, token=self.move)

    def __reduce__(self) -> tuple[Any, ...]:
        return RecordError, (self._cause, self.game, self.line, self.move, self.number), vars(self)


def too_many_plies() -> InputError:
    """The error for a game past the limit."""
    return InputError(f"a game may have {MAX_PLIES:,} plies", "record-plies", limit=MAX_PLIES)


def too_deep() -> InputError:
    """The error for variations past the limit."""
    message = f"variations may be nested {MAX_NESTING} deep"
    return InputError(message, "record-nesting", limit=MAX_NESTING)
