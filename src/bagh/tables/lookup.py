"""Look up positions one at a time, with no compiled code."""

import contextlib
import functools
import weakref
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from bagh.errors import InvalidRulesError, MissingTablesError, TablesError
from bagh.rules import GOATS, Game, Position, Reason, Rules, Value, keys, legal, reprieve
from bagh.rules.history import occurrences
from bagh.tables import index
from bagh.tables.blocks import (
    BLOCK_BITS,
    GOATS_WIN,
    SLIDING,
    BlockSource,
    OutOfReachError,
    first_block,
)
from bagh.tables.bounds.lookup import read_entries, within
from bagh.tables.budget import Stop
from bagh.tables.counts import Counts
from bagh.tables.history import Histories
from bagh.tables.probe import MoveValue, Probe, best_of, no_forced_win

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

#: About 50 MB.
_CACHED_BLOCKS = 3000
_IN_BLOCK = (1 << BLOCK_BITS) - 1
#: Above every byte of a sliding block.
_NO_WIN = 256


class Tables:
    """The solved game under one rule set. Threads may share it.

    The file holds the tigers-to-move positions; the goats' are worked out from their moves.
    """

    def __init__(self, rules: Rules) -> None:
        # Here, since only local files need Zstandard.
        from bagh.tables.file import CountsFile, TableFile

        values, counts = TableFile(rules), CountsFile(rules)
        self._read_from(values, counts, _CACHED_BLOCKS)
        self._closing.callback(counts.close)

    def _read_from(
        self, source: BlockSource, counts: Callable[[], Counts], cached_blocks: int
    ) -> None:
        self._source, self._counts = source, counts
        self._closing = contextlib.ExitStack()
        self._block = functools.lru_cache(cached_blocks)(source.block)
        read = functools.partial(read_entries, source.rules, self._block)
        self._entries = functools.lru_cache(2 * cached_blocks)(read)
        self._neither = no_forced_win(source.rules)
        # With no cycle of references, the file closes as soon as its last user has done.
        self._histories = Histories(weakref.proxy(self))

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return self._source.rules

    def value(self, position: Position | str) -> Value:
        """The value of a position alone, which is faster than `probe`."""
        return self.probe_key(Position(position).key)[0]

    def probe(
        self, subject: Game | Position | str, *, stop: Stop | None = None, every_move: bool = True
    ) -> Probe:
        """The value and the count of a position and of each move.

        For a game, only its legal moves count, and a win must avoid what its history bars. That
        can take a search: if `stop` or its budget cuts it short, the probe is not `complete`.
        Without `every_move`, that search skips the moves that cannot be the fastest win.

        >>> import bagh
        >>> with bagh.open_tables() as tables:
        ...     probe = tables.probe("GGGGG/GTGGG/GTGGG/GGGGG/G1T1T g 0 1")
        >>> print(probe.value, len(probe.safe_moves))
        siege 3
        >>> with bagh.open_tables() as tables:
        ...     print(tables.probe(bagh.Position()).forced_captures)
        3
        """
        game = subject if isinstance(subject, Game) else Game(self.rules, subject)
        if game.rules != self.rules:
            raise InvalidRulesError(
                f"the game has {game.rules} rules and the tables have {self.rules} rules",
                "rules-differ",
            )
        position, outcome = game.position, game.outcome()
        if outcome and outcome.reason is not Reason.REPRIEVE:
            if outcome.winner:
                return Probe(position, Value(outcome.winner), 0, ())
            return Probe(position, Value.DRAW, None, (), self._shown_count(position.key, True))
        if outcome:
            return Probe(position, *self.probe_key(position.key), ())
        moves = []
        for move in game.legal_moves:
            after = keys.after(position.key, move)
            if self._neither is Value.DRAW and occurrences(game).get(after) == 2:
                moves.append(MoveValue(move, Value.DRAW, None, self._shown_count(after, True)))
                continue
            value, plies = self.probe_key(after)
            count = self._shown_count(after, False) if value is self._neither else None
            bound = within(self, after) if value is Value.SIEGE else None
            moves.append(MoveValue(move, value, plies, count, bound))
        complete = self._histories.correct(game, moves, stop, every_move)
        probe = best_of(position, tuple(moves))
        bound = within(self, position.key) if probe.value is Value.SIEGE else None
        return replace(probe, within=bound, complete=complete)

    def _shown_count(self, key: int, game_over: bool) -> int | None:
        """The `forced_captures` of a position that nobody wins."""
        if self._neither is Value.UNDECIDED:  # The ban may stop the tigers from collecting.
            return None
        found = self.count_key(key)
        return None if not found else keys.captured(key) if game_over else found[0]

    def probe_many(
        self, positions: "NDArray[np.integer[Any]] | Iterable[Position | str]"
    ) -> "tuple[NDArray[np.int8], NDArray[np.int16]]":
        """The values and plies of many positions, given as such or as an array of their `key`.

        A value is 1 where the goats win, -1 where the tigers win, and 0 otherwise. Plies are -1
        where `probe` gives None. Both arrays have the shape of the input.
        """
        from bagh.tables.batch import probe_many  # Here, so that single look-ups need no Numba.

        return probe_many(self._source, positions)

    def forced_captures_many(
        self, positions: "NDArray[np.integer[Any]] | Iterable[Position | str]"
    ) -> "NDArray[np.int8]":
        """The `forced_captures` of many positions, as for `probe_many`; -1 stands for None.

        >>> import bagh
        >>> with bagh.open_tables() as tables:
        ...     tables.forced_captures_many(["T3T/5/5/5/T3T g 20 0", "T3T/5/5/5/T3T g 15 5"])
        array([ 3, -1], dtype=int8)
        """
        from bagh.tables import batch, counts_batch  # As in `probe_many`.

        wanted = batch.as_keys(positions)
        values = batch.probe_many(self._source, wanted)[0]
        if self._neither is not Value.UNDECIDED:
            with contextlib.suppress(TablesError):
                return counts_batch.count_many(counts_of(self).source, wanted, values)
        values.fill(-1)
        return values

    def within_many(
        self, positions: "NDArray[np.integer[Any]] | Iterable[Position | str]"
    ) -> "NDArray[np.int16]":
        """The `within` of many positions, as for `probe_many`; -1 stands for None."""
        from bagh.tables import batch  # As in `probe_many`.
        from bagh.tables.bounds.batch import within_many

        wanted = batch.as_keys(positions)
        return within_many(self._source, wanted, batch.probe_many(self._source, wanted)[0])

    def counts_error(self) -> TablesError | None:
        """Why there are no counts of forced captures, if there are none."""
        try:
            counts_of(self)
        except TablesError as error:
            return error
        return None

    def count_key(self, key: int) -> tuple[int, int | None] | None:
        """The count of a key that nobody wins, and the plies to collect it. For searches.

        The plies are None during placement. All is None where the counts are missing or damaged.
        """
        try:
            return counts_of(self).probe_key(key)
        except OutOfReachError:  # They exist, so whoever goes without them must say so.
            raise
        except TablesError:
            return None

    def probe_key(self, key: int) -> tuple[Value, int | None]:
        """The value and the plies of a `Position.key`, which is not checked. For searches."""
        rules = self._source.rules
        if legal.captures_reached(key, rules):
            if (outcome := legal.ending(key, rules)) and outcome.winner is GOATS:
                return Value.GOATS, reprieve.plies_to_block(key)
            return Value.TIGERS, 0
        number, choices = index.stored_for(key, rules)
        first, in_hand = first_block(rules, number, keys.captured(key)), keys.in_hand(key)
        ahead = 1 - keys.turn_number(key)
        if in_hand > ahead:
            value = self._placing(first, choices)
            return value, 0 if value is Value.GOATS and legal.ending(key, rules) else None
        found = self._sliding(first, choices, ahead)
        return (found[0], None) if in_hand else found

    def _sliding(self, first: int, choices: list[int], ahead: int) -> tuple[Value, int | None]:
        """The best for the goats of some tigers-to-move positions, `ahead` plies away."""
        row = self._block(first + SLIDING)
        fastest, slowest, holds = _NO_WIN, 0, False
        for holes in choices:
            if (byte := row[index.rank(holes)]) & 1:
                fastest = min(fastest, byte)
            elif byte:
                slowest = max(slowest, byte)
            else:
                holds = True
        if fastest < _NO_WIN:
            return Value.GOATS, fastest - 1 + ahead
        return (self._neither, None) if holds else (Value.TIGERS, slowest - 1 + ahead)

    def _placing(self, first: int, choices: list[int]) -> Value:
        """The best for the goats of some tigers-to-move positions."""
        value, block = Value.TIGERS, self._block
        for holes in choices:
            bits = holes ^ index.FULL
            part, at, mask = first + (bits >> BLOCK_BITS), (bits & _IN_BLOCK) >> 3, 1 << (bits & 7)
            if block(part + GOATS_WIN)[at] & mask:
                return Value.GOATS
            if value is Value.TIGERS and not block(part)[at] & mask:
                value = self._neither
        return value

    def close(self) -> None:
        """Close the file, and free the cached blocks."""
        self._block.cache_clear()
        self._entries.cache_clear()
        self._source.close()
        self._closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Tables, (self.rules,)

    def __repr__(self) -> str:
        return f"<Tables for {self.rules} rules>"


def tables_from(
    source: BlockSource, counts: BlockSource | None = None, cached_blocks: int = _CACHED_BLOCKS
) -> Tables:
    """Tables that read any sources of blocks. Each source keeps so many, of 16 KB at most."""
    reader = counts and Counts(counts, cached_blocks)

    def find_counts() -> Counts:
        if not reader:
            raise MissingTablesError("these tables have no counts", "tables-missing")
        return reader

    tables = object.__new__(Tables)
    tables._read_from(source, find_counts, cached_blocks)
    if reader:
        tables._closing.callback(reader.close)
    return tables


def counts_of(tables: Tables) -> Counts:
    """The counts beside some tables, or a `TablesError` that says why there are none."""
    counts = tables._counts()
    if counts.source.damage:
        raise counts.source.damage.with_traceback(None)
    return counts


def source_of(tables: Tables) -> BlockSource:
    """The blocks under some tables, for kernels that read them in bulk."""
    return tables._source
