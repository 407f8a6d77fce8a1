"""The routes of online games, and the server's health."""

import io
import secrets
from typing import Annotated

import segno
from fastapi import APIRouter, Depends, Query, Request, Response
from starlette.requests import HTTPConnection

import bagh
from bagh import records
from bagh.app.records import Text
from bagh.app.refusals import Problem
from bagh.online.channel import Channel
from bagh.online.hub import Hub
from bagh.online.limits import EVERYBODY
from bagh.online.live import Setup, id_in, new_id
from bagh.online.record import record_of
from bagh.online.refusal import RefusalError
from bagh.online.store import Summary
from bagh.rules import GOATS, TIGERS, Rules, Side
from bagh.server import operations
from bagh.server.hosted.views import Challenge, Health, OnlineGame, OnlineSummary, OpenChallenge
from bagh.server.hosted.visitors import (
    caller,
    comes_from_this_machine,
    host_name,
    is_this_machine,
    name_in,
)

_CHALLENGES = 100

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


def _origin(request: Request) -> str:
    return f"{request.scope['scheme']}://{request.headers['host']}"


def _link(request: Request, channel: Channel) -> str:
    base, public = _origin(request), request.app.state.public_url
    # The host may be browsing 127.0.0.1, which is no use to a friend.
    if public and is_this_machine(host_name(request)):
        base = public
    return f"{base}/online/{channel.live.setup.id}"


def _view(request: Request, channel: Channel, visitor: str) -> OnlineGame:
    view, setup = channel.view(visitor), channel.live.setup
    # Each address has its own cookies, so a host who follows their own link is a stranger there.
    elsewhere = setup.made_at and name_in(setup.made_at) != host_name(request)
    own = (
        elsewhere
        and comes_from_this_machine(request)
        and view["status"] == "waiting"
        and not view["seat"]
    )
    made_at = f"{setup.made_at}/online/{setup.id}" if own else None
    return OnlineGame(**view, link=_link(request, channel), made_at=made_at)


def _summary(stored: Summary, visitor: str) -> OnlineSummary:
    setup = stored.setup
    unfinished = "playing" if setup.goats and setup.tigers else "waiting"
    seat = GOATS if setup.goats == visitor else TIGERS
    status = "over" if stored.outcome else unfinished
    return OnlineSummary.model_validate(
        {
            **setup.terms(),
            "seat": seat,
            "status": status,
            "outcome": stored.outcome,
            "created": stored.created,
            "updated": stored.updated,
            "position": stored.position.fen(),
            "plies": stored.plies,
            "moves": stored.moves,
            "your_move": status == "playing" and seat is (GOATS, TIGERS)[stored.plies % 2],
        }
    )


@router.get("/health")
async def health(request: Request, hub: Games) -> Health:
    """200 while moves can be stored and no database is damaged, and otherwise 503 or 507."""
    await request.app.state.damage_watch.require_sound()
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
    goats, tigers = (visitor, None) if side is GOATS else (None, visitor)
    made_at = _origin(request) if comes_from_this_machine(request) else None
    setup = Setup(
        new_id(), str(rules), seconds, increment, goats, tigers, challenge.listed, made_at
    )
    return _view(request, await hub.create(visitor, setup), visitor)


@router.get("/online/challenges")
async def list_open_challenges(hub: Games, visitor: Visitor) -> list[OpenChallenge]:
    """The listed games with an empty seat, those whose creator is there first. Join one to play."""
    found = []
    for stored in await hub.store.challenges(_CHALLENGES):
        setup, channel = stored.setup, hub.channels.get(stored.setup.id)
        found.append(
            OpenChallenge(
                **setup.terms(),
                open_seat=TIGERS if setup.goats else GOATS,
                created=stored.created,
                yours=visitor in (setup.goats, setup.tigers),
                present=bool(channel and any(peer.side for peer in channel.peers)),
            )
        )
    return sorted(found, key=lambda challenge: not challenge.present)


@router.get("/online/games")
async def list_online_games(
    request: Request,
    hub: Games,
    visitor: Visitor,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Annotated[int, Query(ge=1, le=100)] = 30,
    your_move: Annotated[bool, Query(description="Only those that wait for your move.")] = False,
) -> list[OnlineSummary]:
    """Your online games: your move, other unfinished ones, the rest; the last played first."""
    games = await hub.store.games_of(visitor, limit, offset, your_move)
    return await operations.run(request, lambda visit: [_summary(each, visitor) for each in games])


@router.get("/online/games/{game_id}")
async def get_online_game(
    game_id: str, request: Request, hub: Games, visitor: Visitor
) -> OnlineGame:
    """A game, for anybody who has its link. Looking takes no seat."""
    return _view(request, await hub.channel(game_id), visitor)


@router.get("/online/games/{game_id}/record")
async def online_game_record(
    game_id: str,
    request: Request,
    hub: Games,
    format: Annotated[str, Query(description=f"One of {', '.join(records.FORMATS)}.")] = "pgn",
    ply: Annotated[int | None, Query(ge=0, description="Write only so many plies.")] = None,
) -> Text:
    """Write a game, with its result, the cause and the time of each move."""
    stored = await hub.store.load(id_in(game_id))
    return await operations.run(
        request, lambda visit: Text(text=records.write(record_of(*stored, ply), format))
    )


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
    link, image = _link(request, await hub.channel(game_id)), io.BytesIO()

    def draw(visit: object) -> None:
        # A fixed mask spares trying all eight.
        segno.make_qr(link, error="m", mask=2).save(image, kind="svg", light="#fff", omitsize=True)

    await operations.run(request, draw)
    return Response(image.getvalue(), media_type="image/svg+xml")
