"""One move of a record."""

from dataclasses import dataclass, field

from bagh.rules import Move


@dataclass(slots=True)
class Ply:
    """One side's move, with its notes."""

    move: Move
    #: The comment after the move.
    comment: str = ""
    #: Lines played instead of this move.
    variations: list[list["Ply"]] = field(default_factory=list)
    #: A verdict such as `!`, `??` or `$14`.
    mark: str = ""
    #: The comment before the move.
    before: str = ""
