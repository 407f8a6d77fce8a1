"""The computer player: it picks the tables or a search, and says which."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from bagh.errors import InputError, quoted
from bagh.players import engine, plain
from bagh.players.levels import FALLBACK, PERFECT, STYLES, level_number
from bagh.players.ranking import best_move
from bagh.players.thinking import SearchInfo, SearchLimits
from bagh.rules import GOATS, TIGERS, Game, Move, Rules, Side, Value
from bagh.rules.game import require_unfinished
from bagh.tables import Tables
from bagh.tables.budget import Stop
from bagh.tables.registry import Found, WhichTables, consult, counts_problem, find_tables

Source = Literal["tables", "search"]
#: A searching player takes a draw at any time when it is this far behind.
_BEHIND = 150
#: Level 8's search when no limit is given: counted if there is a seed, and else timed.
_NODES, _SECONDS = 4_000_000, 1.0


@dataclass(frozen=True, slots=True)
class Choice:
    """A move, and what chose it."""

    move: Move
    source: Source
    #: Why not the tables: "level", "missing", "damaged", "not-covered" or "out-of-reach".
    reason: str | None
    #: The source and the reason in a sentence.
    note: str
    #: The search's last result; None from the tables.
    info: SearchInfo | None


class Player:
    """A computer player for either side, under any rules.

    `tables` is the built ones by default. It may be open tables, or False to make level 8 the
    search engine at full strength.

    >>> import bagh
    >>> game = bagh.Game(start="GGGGG/GTGGG/GGGTG/GTT1G/GGGGG g 0 0")
    >>> print(Player(level=3, seed=1).choose(game).move)
    e1d2
    """

    def __init__(
        self, level: int | str = PERFECT, seed: int | None = None, *, tables: WhichTables = None
    ) -> None:
        self.level = level_number(level)
        self._seed = random.getrandbits(64) if seed is None else seed
        self._repeatable = seed is not None
        self._tables = tables if self.level == PERFECT else False

    def source(self, rules: Rules | str) -> Source:
        """What would choose a move under these rules now."""
        return "tables" if find_tables(Rules.parse(rules), self._tables).tables else "search"

    def choose(
        self,
        game: Game,
        *,
        seconds: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        stop: Stop | None = None,
        on_info: Callable[[SearchInfo], None] | None = None,
    ) -> Choice:
        """Pick a legal move, without playing it.

        A search ends at the first limit that it meets, or when `stop` is set, and gives `on_info`
        its result at each depth. With no limit, level 8 searches for about a second. With the
        tables, `seconds` never costs a value or a count, and nor does `stop` unless the game's
        history bars the tables' way to a win.

        A seed makes the choice repeatable unless time cuts it short. So with a seed and no
        `seconds`, the search engine waits for its compiled code, which otherwise it does without.
        """
        limits = SearchLimits(seconds, depth, nodes, stop, on_info)
        require_unfinished(game)
        return consult(
            game.rules,
            lambda tables: self._look_up(tables, game, limits),
            lambda found: self._search(found, game, limits),
            self._tables,
        )

    def accepts_draw(self, game: Game, side: Side | str) -> bool:
        """Whether this player, playing `side`, takes a draw now.

        The tables take one unless they win in theory, as the tigers do in a siege. A search takes
        one when it is well behind, or when all goats are placed and it is not ahead.
        """
        if side not in (GOATS, TIGERS):
            raise InputError(f"the sides are goats and tigers, not {quoted(str(side))}", "side")
        if game.outcome():
            return False

        def by_tables(tables: Tables) -> bool:
            value = tables.probe(game).value
            return side != (TIGERS if value is Value.SIEGE else value)

        def by_search(_: Found) -> bool:
            score = plain.think(game, FALLBACK, SearchLimits(), self._chance(game)).info.score
            score = score if side == game.turn else -score
            can_outlast = side == TIGERS and game.rules.repetition == "ban"
            return score <= (-_BEHIND if game.position.in_hand or can_outlast else 0)

        return consult(game.rules, by_tables, by_search, self._tables)

    def _chance(self, game: Game) -> random.Random:
        """Chance that depends on the seed and the game alone, not on earlier calls."""
        return random.Random(f"{self._seed} {game.ply} {game.position.key}")

    def _look_up(self, tables: Tables, game: Game, limits: SearchLimits) -> Choice:
        move = best_move(tables, game, limits, self._chance(game))
        lack = counts_problem(game.rules, tables)
        note = (
            f"The tables play: no move gives up a value. {lack.note}"
            if lack
            else Found(tables).note
        )
        return Choice(move, "tables", None, note, None)

    def _search(self, found: Found, game: Game, limits: SearchLimits) -> Choice:
        note = found.note
        if self.level < PERFECT:
            info = plain.think(game, STYLES[self.level], limits, self._chance(game)).info
        else:
            if limits.seconds is limits.depth is limits.nodes is None:
                counted, timed = replace(limits, nodes=_NODES), replace(limits, seconds=_SECONDS)
                limits = counted if self._repeatable else timed
            info = engine.think(game, limits, self._chance(game)).info
            if failure := engine.loader.failure:
                note += f" It is a simpler one, because {failure}."
        return Choice(info.pv[0], "search", found.reason, note, info)

    def __repr__(self) -> str:
        return f"<Player, level {self.level}>"
