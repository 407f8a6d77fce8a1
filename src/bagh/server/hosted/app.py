"""The app as a server runs it: the usual one, with visitors, limits and online games."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

from anyio import to_thread
from fastapi import FastAPI
from starlette.middleware import Middleware

from bagh.app.settings import Settings
from bagh.errors import BaghError
from bagh.online.backup import ONLINE, VISITORS
from bagh.online.hub import Hub
from bagh.online.limits import Limits
from bagh.online.tournaments.director import Director
from bagh.server.app import create_app
from bagh.server.hosted import health, routes
from bagh.server.hosted.sharing import FairShare
from bagh.server.hosted.sockets import Sockets
from bagh.server.hosted.visitors import NewGames, VisitorMiddleware, caller

_BODY_BYTES = 250_000
_FREE_THREADS = 40


def create_hosted_app(
    folder: Path,
    limits: Limits,
    urls: Sequence[str] = (),
    names: Collection[str] = (),
    obx_origins: Collection[str] = (),
) -> FastAPI:
    """The app on a folder of its own.

    It answers to any IP address, to `localhost`, to `names` and to the names in `urls`. The first
    of `urls` is the one that links get when the host browses from the same machine.
    """
    folder.mkdir(0o700, parents=True, exist_ok=True)
    admit = NewGames(limits).admit
    hub = Hub(folder / ONLINE, limits, admit)

    @asynccontextmanager
    async def running(app: FastAPI) -> AsyncIterator[None]:
        # Each request that waits for the engine holds a thread, and must not hold the last.
        to_thread.current_default_thread_limiter().total_tokens = (
            limits.engine_queue + _FREE_THREADS
        )
        expiry = asyncio.create_task(_expire_forever(app, hub))
        try:
            async with hub.running():
                yield
        finally:
            expiry.cancel()

    hosted = Settings(
        folder / VISITORS,
        hosted=True,
        may_solve=False,
        public_url=next(iter(urls), None),
        body_bytes=_BODY_BYTES,
        game_plies=limits.game_plies,
        games_per_visitor=limits.saved_games,
    )
    app = create_app(
        hosted,
        admit,
        [routes.router],
        running,
        identify=lambda connection: caller.get().visitor,
        schedule=FairShare(limits).schedule,
        hosts={"localhost", *names, *filter(None, (urlsplit(url).hostname for url in urls))},
        origins=urls,
        obx_origins=obx_origins,
    )
    app.state.hub, app.state.director = hub, Director(hub)
    app.state.damage_watch = health.DamageWatch([hub.store.database, app.state.app.database])
    app.user_middleware.append(Middleware(Sockets, hub))  # Last, so inside the guards.
    app.add_middleware(VisitorMiddleware, limits)
    return app


async def _expire_forever(app: FastAPI, hub: Hub) -> None:
    await asyncio.sleep(600)  # After a start, players need time to come back.
    while True:
        before = time.time() - hub.limits.kept_days * 86400
        try:
            await hub.expire(time.time())
            active = await hub.games.players_since(before)
            await to_thread.run_sync(app.state.app.expire, before, active)
        except BaghError as error:
            logging.getLogger("bagh").error("cannot remove abandoned games: %s", error)
        await asyncio.sleep(3600)
