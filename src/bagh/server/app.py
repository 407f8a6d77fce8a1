"""Put the app together: the routes, the static files and the guards around them."""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from typing import Any

from fastapi import FastAPI
from fastapi.routing import APIRouter
from starlette.requests import HTTPConnection

import bagh
from bagh.app.settings import Settings
from bagh.app.visit import LOCAL, App
from bagh.server import obx, operations, problems
from bagh.server.guards import Guards
from bagh.server.static_files import Pages

Lifespan = Callable[[FastAPI], contextlib.AbstractAsyncContextManager[None]]


def create_app(
    settings: Settings,
    admit: Callable[[str], None] | None = None,
    routers: Sequence[APIRouter] = (),
    lifespan: Lifespan | None = None,
    *,
    identify: Callable[[HTTPConnection], str] = lambda connection: LOCAL,
    schedule: Callable[..., Awaitable[Any]] = operations.at_once,
    hosts: Collection[str] = ("127.0.0.1", "localhost", "[::1]"),
    origins: Collection[str] = (),
    obx_origins: Collection[str] = (),
) -> FastAPI:
    """The app behind HTTP. `identify` names a request's visitor, and must not block.

    `schedule` runs a request's work. The app answers to `hosts` (names without a port), a hosted
    one to any IP address too, and to pages from itself and `origins`. Pages from `obx_origins` may
    call the OBX bot alone.
    """

    @contextlib.asynccontextmanager
    async def running(app: FastAPI) -> AsyncIterator[None]:
        with contextlib.closing(app.state.app):
            async with lifespan(app) if lifespan else contextlib.nullcontext():
                yield

    app = FastAPI(
        title="bagh",
        version=bagh.__version__,
        summary="Bagh Chal: positions, values, saved games and records",
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # FastAPI's own pages load from the internet.
        redoc_url=None,
        redirect_slashes=False,
        responses=problems.RESPONSES,
        lifespan=running,
    )
    app.state.app = App(settings, admit)
    app.state.identify, app.state.schedule = identify, schedule
    problems.install(app)
    for router in (operations.router, obx.router, *routers):
        app.include_router(router)
    app.router.default = Pages(app.router.default)
    app.add_middleware(Guards, settings, hosts, origins, obx_origins)
    return app
