"""What differs between the app on one's own computer and the app on a server."""

from dataclasses import dataclass
from pathlib import Path

from bagh.rules import TRADITIONAL, Rules


@dataclass(frozen=True)
class Settings:
    """The defaults suit one person on their own computer."""

    database: Path
    #: The rules that a new game starts with.
    rules: Rules = TRADITIONAL
    hosted: bool = False
    #: The address at which other people reach a server, for the links that its host hands out.
    public_url: str | None = None
    may_solve: bool = True
    body_bytes: int = 1_000_000
    game_plies: int = 5000
    games_per_visitor: int | None = None
    #: How long the search engine thinks about one request.
    engine_seconds: float = 1.0
