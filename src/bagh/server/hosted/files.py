"""The routes that write records, tables and QR codes. That work takes its turn in a thread."""

import io
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, TypeVar

import segno
from fastapi import APIRouter, Request, Response

from bagh import records
from bagh.app.records import Text
from bagh.app.schema import Schema
from bagh.app.visit import Visit
from bagh.online.live import id_in
from bagh.online.lobby import get_online_game
from bagh.online.record import record_of
from bagh.online.refusal import RefusalError
from bagh.online.tournaments import export
from bagh.online.tournaments.views import PrivateLink
from bagh.online.tournaments.watching import get_tournament
from bagh.server.hosted.visitors import online_visit
from bagh.server.operations import route, run

router = APIRouter()
_F = TypeVar("_F", bound=Callable[..., Any])


def _file_route(path: str, kind: str) -> Callable[[_F], _F]:
    answers: dict[int, Any] = {200: {"content": {kind: {}}}}
    return route(router, "GET", path, response_class=Response, responses=answers)


def _download(content: bytes, kind: str, name: str) -> Response:
    """The file's name holds nothing that a visitor typed."""
    return Response(content, 200, {"content-disposition": f'attachment; filename="{name}"'}, kind)


async def _qr_code(request: Request, link: str) -> segno.QRCode:
    """A fixed mask spares trying all eight."""
    return await run(request, lambda visit: segno.make_qr(link, error="m", mask=2))


async def _qr_image(request: Request, link: str) -> Response:
    image = io.BytesIO()
    (await _qr_code(request, link)).save(image, kind="svg", light="#fff", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")


async def _private_link(request: Request, tournament: str, player: str | None) -> PrivateLink:
    visit = online_visit(request)
    async with visit.director.changing(tournament, visit.visitor) as state:
        key = state.new_key(None if player is None else state.player(player))
    # What follows the "#" reaches no log, and no link preview.
    link = f"{(await get_tournament(visit, tournament)).link}/claim#{key}"
    code = await _qr_code(request, link)
    return PrivateLink(link=link, qr=code.svg_data_uri(light="#fff", omitsize=True))


@route(router, "GET", "/online/games/{game_id}/record")
async def online_game_record(
    request: Request,
    game_id: str,
    format: Annotated[str, Schema(f"One of {', '.join(records.FORMATS)}.")] = "pgn",
    ply: Annotated[int | None, Schema("Write only so many plies.", minimum=0)] = None,
) -> Text:
    """Write a game, with its result, the cause and the time of each move."""
    stored = await online_visit(request).hub.games.load(id_in(game_id))
    return Text(text=await run(request, lambda _: records.write(record_of(*stored, ply), format)))


@_file_route("/online/games/{game_id}/qr.svg", "image/svg+xml")
async def qr_code(request: Request, game_id: str) -> Response:
    """The game's link as a QR code."""
    return await _qr_image(request, (await get_online_game(online_visit(request), game_id)).link)


@_file_route("/tournaments/{tournament}/qr.svg", "image/svg+xml")
async def tournament_qr_code(request: Request, tournament: str) -> Response:
    """The tournament's link as a QR code."""
    return await _qr_image(request, (await get_tournament(online_visit(request), tournament)).link)


@route(router, "POST", "/tournaments/{tournament}/players/{player}/link")
async def seat_link(request: Request, tournament: str, player: str) -> PrivateLink:
    """The organiser gets a link that moves a player's seat to the device that claims it."""
    return await _private_link(request, tournament, player)


@route(router, "POST", "/tournaments/{tournament}/organiser/link")
async def organiser_link(request: Request, tournament: str) -> PrivateLink:
    """The organiser gets a link that moves their role to the device that claims it."""
    return await _private_link(request, tournament, None)


@_file_route("/tournaments/{tournament}/record", "text/plain")
async def tournament_record(request: Request, tournament: str) -> Response:
    """All the games in one file, with names, rounds and results."""
    online = online_visit(request)
    results = await online.director.results(tournament)
    stored = {game: await online.hub.games.load(game) for game in results.games}

    def write(visit: Visit) -> bytes:
        played = {}
        for game, (summary, events) in stored.items():
            visit.work.check()
            with suppress(RefusalError):  # One damaged game must not withhold the others.
                played[game] = record_of(summary, events)
        return "\n".join(map(str, export.all_games(results, played))).encode()

    content = await run(request, write, heavy=True)
    return _download(content, "text/plain", f"games-{results.tournament.id}.pgn")


@_file_route("/tournaments/{tournament}/standings.csv", "text/csv")
async def standings_csv(request: Request, tournament: str) -> Response:
    """The standings, with each round's points."""
    results = await online_visit(request).director.results(tournament)
    name = f"standings-{results.tournament.id}.csv"
    return _download(export.standings_csv(results), "text/csv", name)
