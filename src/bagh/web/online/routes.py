"""The routes of online games, and the server's health."""

import io
import secrets
from datetime import UTC, datetime
from typing import Annotated

import segno
from fastapi import APIRouter, Depends, Query, Request, Response
from starlette.requests import HTTPConnection

import bagh
from bagh.app.refusals import Problem
from bagh.rules import GOATS, TIGERS, Rules, Side
from bagh.web.online.channel import Channel
from bagh.web.online.hub import Hub
from bagh.web.online.limits import EVERYBODY
from bagh.web.online.refusal import RefusalError
from bagh.web.online.store import Summary
from bagh.web.online.views import Challenge, Health, OnlineGame, OnlineSummary
from bagh.web.online.visitors import caller, host_name, is_this_machine

router = APIRouter(
    prefix="/api/v1",
    tags=["online"],
    responses={503: {"model": Problem, "description": "The disk fails; nothing was changed."}},
)


async def _hub(connection: HTTPConnection) -> Hub:
    hub: Hub = connection.app.state.hub
    return hub


async def _visitor() -> str:
    return caller.get().visitor


Games = Annotated[Hub, Depends(_hub)]
Visitor = Annotated[str, Depends(_visitor)]


def _link(request: Request, channel: Channel) -> str:
    base = f"{request.scope['scheme']}://{request.headers['host']}"
    public = request.app.state.public_url
    # The host may be browsing 127.0.0.1, which is no use to a friend.
    if public and is_this_machine(host_name(request)):
        base = public
    return f"{base}/online/{channel.live.setup.id}"


def _view(request: Request, channel: Channel, visitor: str) -> OnlineGame:
    return OnlineGame(**channel.view(visitor), link=_link(request, channel))


def _summary(stored: Summary, visitor: str) -> OnlineSummary:
    setup = stored.setup
    unfinished = "playing" if setup.goats and setup.tigers else "waiting"
    return OnlineSummary.model_validate(
        {
            **setup.terms(),
            "seat": GOATS if setup.goats == visitor else TIGERS,
            "status": "over" if stored.reason else unfinished,
            "outcome": stored.reason and {"winner": stored.winner, "reason": stored.reason},
            "created": datetime.fromtimestamp(stored.created, UTC),
        }
    )


@router.get("/health")
async def health(hub: Games) -> Health:
    """200 while moves can be stored, and otherwise 503 or 507."""
    if hub.store.failure:
        raise RefusalError(hub.store.failure)
    connections = hub.sockets.held[EVERYBODY]
    return Health(version=bagh.__version__, games=len(hub.channels), connections=connections)


@router.post("/online/games", status_code=201)
async def create_online_game(
    challenge: Challenge, request: Request, hub: Games, visitor: Visitor
) -> OnlineGame:
    """Offer a game. Your cookie holds your seat; send the `link` to your opponent."""
    rules, control = Rules.parse(challenge.rules), challenge.control
    side = secrets.choice((GOATS, TIGERS)) if challenge.side == "random" else Side(challenge.side)
    seconds, increment = (control.seconds, control.increment) if control else (None, 0)
    return _view(request, await hub.create(visitor, side, rules, seconds, increment), visitor)


@router.get("/online/games")
async def list_online_games(
    hub: Games,
    visitor: Visitor,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Annotated[int, Query(ge=1, le=100)] = 30,
) -> list[OnlineSummary]:
    """Your online games: the unfinished ones, then the rest, each newest first."""
    return [_summary(each, visitor) for each in await hub.store.games_of(visitor, limit, offset)]


@router.get("/online/games/{game_id}")
async def get_online_game(
    game_id: str, request: Request, hub: Games, visitor: Visitor
) -> OnlineGame:
    """A game, for anybody who has its link. Looking takes no seat."""
    return _view(request, await hub.channel(game_id), visitor)


@router.post("/online/games/{game_id}/join")
async def join_online_game(
    game_id: str, request: Request, hub: Games, visitor: Visitor
) -> OnlineGame:
    """Take the empty seat, with the cookie of an earlier answer. It is safe to ask twice."""
    if not caller.get().sent_cookie:
        raise RefusalError("online-no-cookie")
    return _view(request, await hub.join(game_id, visitor), visitor)


@router.get(
    "/online/games/{game_id}/qr.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
async def qr_code(game_id: str, request: Request, hub: Games) -> Response:
    """The game's link as a QR code."""
    image = io.BytesIO()
    # A fixed mask spares trying all eight, which would hold up the moves of other games.
    code = segno.make_qr(_link(request, await hub.channel(game_id)), error="m", mask=2)
    code.save(image, kind="svg", light="#fff", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")
