"""Put the app together: the routes, the static files and the guards around them."""

import contextlib
import mimetypes
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Response
from fastapi.routing import APIRouter
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

import bagh
from bagh.locales import published
from bagh.web import coach, problems
from bagh.web.guards import Guards
from bagh.web.routes import games, obx, positions, records, status
from bagh.web.services import Services
from bagh.web.settings import Policy, Settings

STATIC = Path(__file__).with_name("static")
Lifespan = Callable[[FastAPI], contextlib.AbstractAsyncContextManager[None]]


def _serve_pages(app: FastAPI) -> None:
    """Any other address gets the one page, whose script decides what to show."""
    shell = (STATIC / "index.html").read_bytes()
    not_found = app.router.default

    async def page(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") not in ("GET", "HEAD") or scope["path"].startswith("/api/"):
            return await not_found(scope, receive, send)
        await Response(shell, media_type="text/html")(scope, receive, send)

    # Windows takes these from its registry, where they are often wrong.
    for suffix, kind in (
        (".js", "text/javascript"),
        (".css", "text/css"),
        (".svg", "image/svg+xml"),
    ):
        mimetypes.add_type(kind, suffix)
    for name, words in published().items():
        answer: Any = Response(words, media_type="application/json")
        app.add_route(f"/static/locales/{name}", answer, methods=["GET"])
    app.mount("/static", StaticFiles(directory=STATIC))
    app.router.default = page


def create_app(
    settings: Settings,
    policy: Policy | None = None,
    routers: Sequence[APIRouter] = (),
    lifespan: Lifespan | None = None,
) -> FastAPI:
    """The app, with its database opened and brought up to date."""
    services = Services(settings, policy or Policy())

    @contextlib.asynccontextmanager
    async def running(app: FastAPI) -> AsyncIterator[None]:
        with contextlib.closing(services):
            async with lifespan(app) if lifespan else contextlib.nullcontext():
                yield

    app = FastAPI(
        title="bagh",
        version=bagh.__version__,
        summary="Bagh Chal: positions, values, saved games and records",
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # FastAPI's own pages load from the internet; ours is /docs.
        redoc_url=None,
        redirect_slashes=False,
        responses=problems.RESPONSES,
        lifespan=running,
    )
    app.state.services = services
    problems.install(app)
    for module in (status, positions, games, records):
        app.include_router(module.router, prefix="/api/v1")
    services.database.migrate("coach", coach.MIGRATIONS)
    for router in (obx.router, coach.router, *routers):
        app.include_router(router)
    _serve_pages(app)
    app.add_middleware(Guards, settings=settings)
    return app
