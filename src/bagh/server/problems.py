"""Answer the framework's own refusals, and those of routes outside the app, as the app does."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.routing import Match

from bagh.app import api
from bagh.app.refusals import Problem, Refusal
from bagh.errors import BaghError

_HTTP_CODES = {400: "unreadable-request", 404: "not-found", 405: "method"}
#: For OpenAPI: what any route may answer instead of its result.
RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "The request is refused; `error` names the cause."},
    507: {"model": Problem, "description": "The disk is full, and nothing was changed."},
}


def response(error: BaghError, headers: Mapping[str, str] | None = None) -> Response:
    """The answer to an error."""
    status, body = api.refuse(error)
    return Response(body, status, headers, media_type="application/json")


async def _bagh_error(request: Request, error: BaghError) -> Response:
    return response(error)


def _allowed(request: Request) -> str:
    """The router names only the methods of the first route with this path."""
    if request.url.path.startswith("/static/"):
        return "GET, HEAD"

    def is_routed(method: str) -> bool:
        scope = {**request.scope, "method": method}
        return any(route.matches(scope)[0] is Match.FULL for route in request.app.routes)

    return ", ".join(filter(is_routed, ("GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS")))


async def _http_error(request: Request, error: HTTPException) -> Response:
    code = _HTTP_CODES.get(error.status_code, "refused")
    headers = {"allow": _allowed(request)} if error.status_code == 405 else error.headers
    return response(Refusal(error.status_code, str(error.detail).lower(), code), headers)


def install(app: FastAPI) -> None:
    """Answer every kind of refusal in the one shape."""
    app.exception_handler(BaghError)(_bagh_error)
    app.exception_handler(HTTPException)(_http_error)
