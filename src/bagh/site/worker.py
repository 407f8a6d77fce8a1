"""The front end in the browser: it answers the API's requests in the site's Web Worker.

static/site/worker.js calls it, and does all that has to wait: fetching, and storing.
"""

import contextlib
import functools
import importlib
import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bagh.app import schema
from bagh.app.api import PREFIX, dispatch, refuse
from bagh.app.settings import Settings
from bagh.app.views import Line
from bagh.app.visit import App, Visit
from bagh.errors import BaghError, MissingTablesError, TablesError
from bagh.rules import TRADITIONAL, Rules, keys
from bagh.site.early_game import catch_up
from bagh.site.packs import Index, PackReader
from bagh.tables import Tables
from bagh.tables.blocks import OutOfReachError
from bagh.tables.catalogue import Kind
from bagh.tables.lookup import tables_from
from bagh.tables.registry import provide_with

#: About 16 MB, for each rule set in use.
_CACHED_BLOCKS = 500
#: The operations that look at every move of a line's last position, and of all its positions.
_LAST_POSITION, _ALL_POSITIONS = ("/analysis", "/coach/hint", "/coach/warning"), ("/coach/review",)
#: Longer than any block.
_BLANK = bytes(1 << 16)


class _Source:
    """A function as a `BlockSource`. It is never damaged: a bad pack is fetched again."""

    damage: TablesError | None = None

    def __init__(self, rules: Rules, block: Callable[[int], bytes]) -> None:
        self.rules, self._block = rules, block

    def block(self, number: int, /) -> bytes:
        return self._block(number)

    def close(self) -> None:
        pass


def blank_tables(rules: Rules, note: Callable[[int], object] = lambda block: None) -> Tables:
    """Tables in which nobody wins anywhere. `note` hears of each block of values that is read."""

    def block(number: int) -> bytes:
        note(number)
        return _BLANK

    return tables_from(_Source(rules, block), _Source(rules, lambda number: _BLANK))


class Worker:
    """The app on one database file. `read_pack` gives a sound pack's `Uint8Array`, or nothing."""

    def __init__(self, database: str, index: str, read_pack: Callable[[int], Any]) -> None:
        random.seed()  # Every visitor starts from the same snapshot of Python's memory.
        self._settings = Settings(Path(database), may_solve=False)
        self._index, self._read_pack = Index(*json.loads(Path(index).read_bytes())), read_pack
        decompress = importlib.import_module("compression.zstd").decompress  # Python 3.14's.
        self._reader = PackReader(self._index, self._read, decompress)
        self._app: App | None = None
        provide_with(functools.lru_cache(2)(self._open_tables))

    def _read(self, pack: int) -> bytes:
        if not (data := self._read_pack(pack)):
            message = "this part of the tables is not on this device, and cannot be fetched"
            raise OutOfReachError(message, "tables-out-of-reach")
        return bytes(data.to_bytes())

    def _open_tables(self, rules: Rules) -> Tables:
        if rules.captures != TRADITIONAL.captures:
            raise MissingTablesError("the site has no tables for these rules", "tables-missing")

        def source(kind: Kind) -> _Source:
            return _Source(rules, functools.partial(self._reader.block, rules, kind))

        return tables_from(source("values"), source("counts"), cached_blocks=_CACHED_BLOCKS)

    def _open_app(self) -> App:
        self._app = self._app or App(self._settings)
        return self._app

    def open_database(self) -> None:
        """Bring the file up to date. If that fails, each request will say why."""
        with contextlib.suppress(BaghError):
            self._open_app()

    def close_database(self) -> None:
        """Let go of the file, which is about to be replaced."""
        if self._app:
            self._app.close()
            self._app = None

    def is_sound(self, pack: int, data: Any) -> bool:
        """Whether a `Uint8Array` is this pack, whole."""
        return self._index.is_sound(pack, data.to_bytes())

    def answer(self, method: str, address: str, body: Any, early_game: str) -> str:
        """The status, in three digits, and then the JSON. Any `early_game` is saved first."""
        path, _, query = address.partition("?")
        try:
            if early_game:
                catch_up(self._open_app(), json.loads(early_game))
            answer = dispatch(self._open_app(), method, PREFIX + path, query, body.to_bytes())
        except BaghError as error:
            answer = refuse(error)
        return f"{answer.status}{answer.body.decode()}"

    def packs_for(self, address: str, body: Any) -> str:
        """The packs that a request is sure to need, as JSON, so that they are fetched at once.

        They are found by looking its moves up in blank tables, and noting the blocks that are read.
        """
        path = address.partition("?")[0]
        blocks: list[int] = []
        # The request itself will be refused if it is unsound.
        with contextlib.suppress(BaghError, ValueError, TypeError, RecursionError):
            if path in _LAST_POSITION + _ALL_POSITIONS:
                given = json.loads(body.to_bytes())
                line = {name: given[name] for name in ("rules", "start", "moves") if name in given}
                game = Visit(self._open_app()).replay(schema.read(Line, line, "body"))
                self._open_tables(game.rules)
                blank = blank_tables(game.rules, blocks.append)
                for position in game.positions[0 if path in _ALL_POSITIONS else -1 :]:
                    for key in keys.successors(position.key) if position.in_hand else ():
                        blank.probe_key(key)
        return json.dumps(sorted({self._index.pack_of("values", block) for block in blocks}))
