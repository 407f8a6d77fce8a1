"""Links for other people to follow, their QR codes, and routes that answer with a file."""

import io
from collections.abc import Callable
from typing import Any, TypeVar

import segno
from fastapi import APIRouter, Request, Response

from bagh.server.hosted.visitors import host_name, is_this_machine
from bagh.server.operations import route, run

_F = TypeVar("_F", bound=Callable[..., Any])


def own_origin(request: Request) -> str:
    """The address by which a request calls this server."""
    return f"{request.scope['scheme']}://{request.headers['host']}"


def link_to(request: Request, path: str) -> str:
    """A page's address. The host may be browsing 127.0.0.1, which is no use to a friend."""
    public = request.app.state.app.settings.public_url
    return (
        public if public and is_this_machine(host_name(request)) else own_origin(request)
    ) + path


async def qr_code(request: Request, link: str) -> segno.QRCode:
    """A fixed mask spares trying all eight."""
    return await run(request, lambda visit: segno.make_qr(link, error="m", mask=2))


async def qr_image(request: Request, link: str) -> Response:
    """A link's QR code, as SVG."""
    image = io.BytesIO()
    (await qr_code(request, link)).save(image, kind="svg", light="#fff", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")


def file_route(router: APIRouter, path: str, kind: str) -> Callable[[_F], _F]:
    """A GET whose answer is not JSON."""
    answers = {200: {"content": {kind: {}}}}
    return route(router, "GET", path, response_class=Response, responses=answers)
