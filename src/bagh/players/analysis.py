"""What a game's position and each of its moves is worth: exactly, or by the engine's estimate."""

import random
from dataclasses import dataclass
from typing import Any

from bagh.players import engine
from bagh.players.player import Source
from bagh.players.ranking import rank_moves
from bagh.players.siege.status import SiegeStatus
from bagh.players.thinking import SearchLimits, plies_to_end
from bagh.rules import GOATS, Game, Move, Position, Reason, Side, Value, reprieve
from bagh.tables import Tables
from bagh.tables.budget import Stop
from bagh.tables.probe import worth_as_dict
from bagh.tables.registry import NOT_WANTED, Found, WhichTables, consult, counts_problem

_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class MoveAnalysis:
    """A move, with the value, plies, score, count and bound of the position that it leads to."""

    move: Move
    value: Value | None
    plies: int | None
    score: int | None
    forced_captures: int | None = None
    within: int | None = None


@dataclass(frozen=True, slots=True)
class Analysis:
    """A position and its legal moves, best first, with the game's history taken into account.

    From the search, a value is None unless it is proved, and `plies` is the length of the win
    that was found, up to the end of the game.
    """

    position: Position
    source: Source
    #: Why not the tables, as in `Choice`. From the tables it is None, unless they lack the
    #: counts: then it is "counts-missing" or "counts-damaged".
    reason: str | None
    note: str
    value: Value | None
    plies: int | None
    #: The search's estimate: positive is good for the goats, and a goat is worth about 100.
    score: int | None
    moves: tuple[MoveAnalysis, ...]
    #: During a siege: the goats' safe moves, and any win by the ban that search has proved.
    siege: SiegeStatus | None = None
    #: In a draw or a siege: the most goats that the tigers can be sure to have captured in all.
    forced_captures: int | None = None
    #: False if a search was cut short, or the counts are lacking. The `note` says which.
    complete: bool = True
    #: In a siege: the tigers are proved to win within so many plies, whatever the history.
    within: int | None = None

    @property
    def exact(self) -> bool:
        """Whether this comes from the tables."""
        return self.source == "tables"

    def as_dict(self) -> dict[str, Any]:
        """The same in JSON's types."""
        return {
            "position": self.position.fen(),
            "source": self.source,
            "exact": self.exact,
            "complete": self.complete,
            "reason": self.reason,
            **_worth(self),
            "moves": [{"move": str(entry.move), **_worth(entry)} for entry in self.moves],
            "siege": self.siege and self.siege.as_dict(),
        }


def _worth(entry: Analysis | MoveAnalysis) -> dict[str, Any]:
    return {**worth_as_dict(entry), "score": entry.score}


def analyse(
    game: Game,
    *,
    seconds: float | None = None,
    tables: WhichTables = None,
    stop: Stop | None = None,
) -> Analysis:
    """Value every legal move: from the tables if they are there, or else by `seconds` of search.

    `tables` may be open tables, or False to search in any case. Once `stop` is set, the answer
    comes with what is known so far.

    >>> import bagh
    >>> analysis = analyse(bagh.Game(start="GGGGG/GTGGG/GGGTG/GTT1G/GGGGG g 0 0"))
    >>> print(analysis.value, analysis.plies, analysis.moves[0].move)
    goats 1 e1d2
    """
    limits = SearchLimits(_SECONDS if seconds is None else seconds, stop=stop)
    return consult(
        game.rules,
        lambda opened: _look_up(opened, game, stop),
        lambda found: _estimate(game, limits, found),
        tables,
    )


def _look_up(tables: Tables, game: Game, stop: Stop | None) -> Analysis:
    ranking = rank_moves(tables, game, SearchLimits(stop=stop))
    note = "These values are exact, from the tables."
    if not ranking.complete:
        note += " A search was cut short, so some distances may be missing or too short."
    counted = any(entry.value in (Value.SIEGE, Value.DRAW) for entry in ranking.moves)
    if lack := counts_problem(game.rules, tables) if counted else None:
        note += " " + lack.note
    return Analysis(
        game.position,
        "tables",
        lack and f"counts-{lack.reason}",
        note,
        ranking.value,
        ranking.plies,
        None,
        tuple(
            MoveAnalysis(e.move, e.value, e.plies, None, e.forced_captures, e.within)
            for e in ranking.moves
        ),
        ranking.siege,
        ranking.forced_captures,
        ranking.complete and not lack,
        ranking.within,
    )


def _from_score(score: int, side: Side, ahead: int) -> tuple[Value | None, int | None, int]:
    """The value, the plies and the goats' score, `ahead` plies after `side` was to move."""
    end, for_goats = plies_to_end(score), score if side is GOATS else -score
    if end is None:
        return None, None, for_goats
    return Value(side if end > 0 else side.opponent), abs(end) - ahead, for_goats


def _estimate(game: Game, limits: SearchLimits, found: Found) -> Analysis:
    position = game.position
    note = "These are the search engine's estimates."
    if found is not NOT_WANTED:
        note += " " + found.note
    if outcome := game.outcome():
        plies = 0 if outcome.winner else None
        if outcome.reason is Reason.REPRIEVE:
            plies = reprieve.plies_to_block(position.key)
        value = Value(outcome.winner or "draw")
        return Analysis(position, "search", found.reason, note, value, plies, None, ())
    scores = engine.think(game, limits, random.Random(0), every_move=True).scores
    order = sorted(scores, key=scores.__getitem__, reverse=True)
    moves = tuple(MoveAnalysis(move, *_from_score(scores[move], game.turn, 1)) for move in order)
    worth = _from_score(scores[order[0]], game.turn, 0)
    return Analysis(position, "search", found.reason, note, *worth, moves)
