"""The server's health. Looking for damage must not make a large server pay for each look."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress

from fastapi import APIRouter, Request

import bagh
from bagh.app.database import Database
from bagh.app.schema import View
from bagh.online.limits import EVERYBODY
from bagh.online.refusal import RefusalError
from bagh.server.operations import route

router = APIRouter()
#: A look is followed by a rest this many times as long.
_REST = 20
#: A look that takes longer goes on behind the answer, and tells the next caller.
_PATIENCE_SECONDS = 2


class DamageWatch:
    """Call it from one event loop."""

    def __init__(self, databases: Sequence[Database]) -> None:
        self._databases = databases
        self._damaged: Database | None = None
        self._look: asyncio.Task[None] | None = None
        self._rest_until = 0.0

    async def require_sound(self) -> None:
        """Raise an error that names the damaged file, if there is one."""
        idle = self._look is None or self._look.done()
        if idle and not self._damaged and time.monotonic() >= self._rest_until:
            self._look = asyncio.create_task(asyncio.to_thread(self._read_all))
        if self._look:
            await asyncio.wait([self._look], timeout=_PATIENCE_SECONDS)
        if self._damaged:
            raise self._damaged.damage()

    def _read_all(self) -> None:
        began = time.thread_time()
        with suppress(sqlite3.OperationalError):  # A lock or a failing disk shows when writing.
            self._damaged = next(filter(Database.is_damaged, self._databases), None)
        self._rest_until = time.monotonic() + _REST * (time.thread_time() - began)
        if self._damaged:
            logging.getLogger("bagh").error("%s", self._damaged.damage())


class Health(View):
    """The server can store moves. `games` counts the online games in memory."""

    status: str = "ok"
    version: str
    games: int
    connections: int


@route(router, "GET", "/health")
async def health(request: Request) -> Health:
    """200 while moves can be stored and no database is damaged, and otherwise 503 or 507."""
    await request.app.state.damage_watch.require_sound()
    hub = request.app.state.hub
    if hub.store.failure:
        raise RefusalError(hub.store.failure)
    connections = hub.sockets.held[EVERYBODY]
    return Health(version=bagh.__version__, games=len(hub.channels), connections=connections)
