"""The routes of online games."""

import io
from typing import Annotated

import segno
from fastapi import APIRouter, Request, Response

from bagh import records
from bagh.app.api import PREFIX
from bagh.app.records import Text
from bagh.app.refusals import Problem
from bagh.app.schema import Schema
from bagh.online import lobby
from bagh.online.channel import Channel
from bagh.online.hub import Hub
from bagh.online.live import id_in
from bagh.online.record import record_of
from bagh.online.refusal import RefusalError
from bagh.online.views import Challenge, OnlineGame, OnlineSummary, OpenChallenge
from bagh.server.hosted.visitors import (
    caller,
    comes_from_this_machine,
    host_name,
    is_this_machine,
    name_in,
)
from bagh.server.operations import route, run

router = APIRouter(
    prefix=PREFIX,
    responses={503: {"model": Problem, "description": "The disk fails; nothing was changed."}},
)
_SVG = {200: {"content": {"image/svg+xml": {}}}}


def hub_of(request: Request) -> Hub:
    """The server's live games."""
    hub: Hub = request.app.state.hub
    return hub


def _origin(request: Request) -> str:
    return f"{request.scope['scheme']}://{request.headers['host']}"


def _link(request: Request, channel: Channel) -> str:
    base, public = _origin(request), request.app.state.app.settings.public_url
    # The host may be browsing 127.0.0.1, which is no use to a friend.
    if public and is_this_machine(host_name(request)):
        base = public
    return f"{base}/online/{channel.live.setup.id}"


def _view(request: Request, channel: Channel) -> OnlineGame:
    view, setup = channel.view(caller.get().visitor), channel.live.setup
    # Each address has its own cookies, so a host who follows their own link is a stranger there.
    elsewhere = setup.made_at and name_in(setup.made_at) != host_name(request)
    own = elsewhere and comes_from_this_machine(request) and view["open_seat"] and not view["seat"]
    made_at = f"{setup.made_at}/online/{setup.id}" if own else None
    return OnlineGame(**view, link=_link(request, channel), made_at=made_at)


@route(router, "POST", "/online/games", 201)
async def create_online_game(request: Request, challenge: Challenge) -> OnlineGame:
    """Offer a game. Your cookie holds your seat; send the `link` to your opponent."""
    made_at = _origin(request) if comes_from_this_machine(request) else None
    channel = await lobby.offer(hub_of(request), caller.get().visitor, challenge, made_at)
    return _view(request, channel)


@route(router, "GET", "/online/challenges")
async def list_open_challenges(request: Request) -> list[OpenChallenge]:
    """The listed games with an empty seat, those whose creator is there first. Join one to play."""
    return await lobby.open_challenges(hub_of(request), caller.get().visitor)


@route(router, "GET", "/online/games")
async def list_online_games(
    request: Request,
    offset: Annotated[int, Schema(minimum=0, maximum=10**9)] = 0,
    limit: Annotated[int, Schema(minimum=1, maximum=100)] = 30,
    your_move: Annotated[bool, Schema("Only those that wait for your move.")] = False,
) -> list[OnlineSummary]:
    """Your online games: your move, other unfinished ones, the rest; the last played first."""
    games = await hub_of(request).store.games_of(caller.get().visitor, limit, offset, your_move)
    return await run(request, lambda visit: [lobby.summary(each, visit.visitor) for each in games])


@route(router, "GET", "/online/games/{game_id}")
async def get_online_game(request: Request, game_id: str) -> OnlineGame:
    """A game, for anybody who has its link. Looking takes no seat."""
    return _view(request, await hub_of(request).channel(game_id))


@route(router, "GET", "/online/games/{game_id}/record")
async def online_game_record(
    request: Request,
    game_id: str,
    format: Annotated[str, Schema(f"One of {', '.join(records.FORMATS)}.")] = "pgn",
    ply: Annotated[int | None, Schema("Write only so many plies.", minimum=0)] = None,
) -> Text:
    """Write a game, with its result, the cause and the time of each move."""
    stored = await hub_of(request).store.load(id_in(game_id))
    return Text(text=await run(request, lambda _: records.write(record_of(*stored, ply), format)))


@route(router, "POST", "/online/games/{game_id}/join")
async def join_online_game(request: Request, game_id: str) -> OnlineGame:
    """Take the empty seat, with the cookie of an earlier answer. It is safe to ask twice."""
    if not caller.get().sent_cookie:
        raise RefusalError("online-no-cookie")
    return _view(request, await hub_of(request).join(game_id, caller.get().visitor))


@route(router, "GET", "/online/games/{game_id}/qr.svg", response_class=Response, responses=_SVG)
async def qr_code(request: Request, game_id: str) -> Response:
    """The game's link as a QR code."""
    link, image = _link(request, await hub_of(request).channel(game_id)), io.BytesIO()
    # A fixed mask spares trying all eight.
    code = await run(request, lambda _: segno.make_qr(link, error="m", mask=2))
    code.save(image, kind="svg", light="#fff", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")
