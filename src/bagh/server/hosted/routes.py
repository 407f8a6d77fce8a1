"""The routes of online games, and of visitors' names."""

from typing import Annotated

from fastapi import APIRouter, Request, Response

from bagh import records
from bagh.app.api import PREFIX
from bagh.app.records import Text
from bagh.app.refusals import Problem
from bagh.app.schema import Schema
from bagh.online import lobby, names
from bagh.online.channel import Channel
from bagh.online.hub import Hub
from bagh.online.live import id_in
from bagh.online.record import record_of
from bagh.online.refusal import RefusalError
from bagh.online.views import Challenge, OnlineGame, OnlineSummary, OpenChallenge, OwnName
from bagh.server.hosted.links import file_route, link_to, own_origin, qr_image
from bagh.server.hosted.visitors import (
    caller,
    comes_from_this_machine,
    host_name,
    name_in,
)
from bagh.server.operations import route, run


def new_router() -> APIRouter:
    """For routes that use the online store."""
    failing = {"model": Problem, "description": "The disk fails; nothing was changed."}
    return APIRouter(prefix=PREFIX, responses={503: failing})


router = new_router()


def hub_of(request: Request) -> Hub:
    """The server's live games."""
    hub: Hub = request.app.state.hub
    return hub


def _view(request: Request, channel: Channel) -> OnlineGame:
    view, setup = channel.view(caller.get().visitor), channel.live.setup
    # Each address has its own cookies, so a host who follows their own link is a stranger there.
    elsewhere = setup.made_at and name_in(setup.made_at) != host_name(request)
    own = elsewhere and comes_from_this_machine(request) and view["open_seat"] and not view["seat"]
    made_at = f"{setup.made_at}/online/{setup.id}" if own else None
    return OnlineGame(**view, link=link_to(request, f"/online/{setup.id}"), made_at=made_at)


@route(router, "POST", "/online/games", 201)
async def create_online_game(request: Request, challenge: Challenge) -> OnlineGame:
    """Offer a game. Your cookie holds your seat; send the `link` to your opponent."""
    made_at = own_origin(request) if comes_from_this_machine(request) else None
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
    games = await hub_of(request).games.of(caller.get().visitor, limit, offset, your_move)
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
    stored = await hub_of(request).games.load(id_in(game_id))
    return Text(text=await run(request, lambda _: records.write(record_of(*stored, ply), format)))


@route(router, "POST", "/online/games/{game_id}/join")
async def join_online_game(request: Request, game_id: str) -> OnlineGame:
    """Take the empty seat, with the cookie of an earlier answer. It is safe to ask twice."""
    if not caller.get().sent_cookie:
        raise RefusalError("online-no-cookie")
    return _view(request, await hub_of(request).join(game_id, caller.get().visitor))


@file_route(router, "/online/games/{game_id}/qr.svg", "image/svg+xml")
async def qr_code(request: Request, game_id: str) -> Response:
    """The game's link as a QR code."""
    return await qr_image(request, (await get_online_game(request, game_id)).link)


@route(router, "GET", "/online/name")
async def get_name(request: Request) -> OwnName:
    """The name that you have chosen."""
    return OwnName(name=await hub_of(request).games.name_of(caller.get().visitor))


@route(router, "PUT", "/online/name")
async def choose_name(request: Request, choice: OwnName) -> OwnName:
    """Choose a name, for your unfinished games and those to come."""
    name = names.cleaned(choice.name) if choice.name and choice.name.strip() else None
    await hub_of(request).rename(caller.get().visitor, name)
    return OwnName(name=name)
