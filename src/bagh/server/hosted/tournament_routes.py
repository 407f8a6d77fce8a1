"""The routes of tournaments."""

from contextlib import suppress

from fastapi import Request, Response

from bagh.app.visit import Visit
from bagh.online.record import record_of
from bagh.online.refusal import RefusalError
from bagh.online.tournaments import export, room
from bagh.online.tournaments.director import Director
from bagh.online.tournaments.state import Entry
from bagh.online.tournaments.views import (
    Claim,
    ListedTournament,
    LiveBoards,
    NewPlayer,
    NewTournament,
    PlayerChange,
    PrivateLink,
    TournamentChange,
    TournamentView,
)
from bagh.server.hosted.links import file_route, link_to, qr_code, qr_image
from bagh.server.hosted.routes import hub_of, new_router
from bagh.server.hosted.visitors import caller
from bagh.server.operations import route, run

router = new_router()
_ONE = "/tournaments/{tournament}"
_PLAYER = _ONE + "/players/{player}"
_RESULT = _ONE + "/rounds/{round}/boards/{board}/result"


def _director(request: Request) -> Director:
    director: Director = request.app.state.director
    return director


def _download(content: bytes, kind: str, name: str) -> Response:
    """The file's name holds nothing that a visitor typed."""
    return Response(content, 200, {"content-disposition": f'attachment; filename="{name}"'}, kind)


async def _private_link(request: Request, tournament: str, player: str | None) -> PrivateLink:
    key = await _director(request).new_key(tournament, caller.get().visitor, player)
    # What follows the "#" reaches no log, and no link preview.
    link = f"{(await get_tournament(request, tournament)).link}/claim#{key}"
    code = await qr_code(request, link)
    return PrivateLink(link=link, qr=code.svg_data_uri(light="#fff", omitsize=True))


@route(router, "POST", "/tournaments", 201)
async def create_tournament(request: Request, terms: NewTournament) -> TournamentView:
    """Make a tournament. Your cookie makes you its organiser."""
    tournament = await _director(request).create(caller.get().visitor, terms)
    return await get_tournament(request, tournament)


@route(router, "GET", "/tournaments")
async def list_tournaments(request: Request) -> list[ListedTournament]:
    """The newest tournaments that you organise or play in."""
    return await _director(request).of(caller.get().visitor)


@route(router, "GET", _ONE)
async def get_tournament(request: Request, tournament: str) -> TournamentView:
    """Its players, standings and rounds, for anybody who has its link."""
    results = await _director(request).results(tournament)
    link = link_to(request, f"/tournaments/{results.tournament.id}")
    return room.overview(results, caller.get().visitor, link)


@route(router, "PUT", _ONE)
async def change_rounds(
    request: Request, tournament: str, change: TournamentChange
) -> TournamentView:
    """The organiser changes the number of rounds."""
    await _director(request).set_rounds(tournament, caller.get().visitor, change.rounds)
    return await get_tournament(request, tournament)


@route(router, "GET", _ONE + "/boards")
async def live_boards(request: Request, tournament: str) -> LiveBoards:
    """The present round's online games, as they stand."""
    return await room.live_boards(await _director(request).results(tournament), hub_of(request))


@route(router, "POST", _ONE + "/players", 201)
async def join_tournament(request: Request, tournament: str, who: NewPlayer) -> TournamentView:
    """Join. After the first round is paired, you wait for the organiser to admit you."""
    await _director(request).join(tournament, caller.get().visitor, who)
    return await get_tournament(request, tournament)


@route(router, "PUT", _PLAYER)
async def change_player(
    request: Request, tournament: str, player: str, change: PlayerChange
) -> TournamentView:
    """The organiser renames or admits a player."""
    await _director(request).change_player(tournament, caller.get().visitor, player, change)
    return await get_tournament(request, tournament)


@route(router, "DELETE", _PLAYER)
async def remove_player(request: Request, tournament: str, player: str) -> TournamentView:
    """The organiser leaves a player out of later rounds. Their results stay."""
    await _director(request).remove_player(tournament, caller.get().visitor, player)
    return await get_tournament(request, tournament)


@route(router, "POST", _PLAYER + "/link")
async def seat_link(request: Request, tournament: str, player: str) -> PrivateLink:
    """The organiser gets a link that moves a player's seat to the device that claims it."""
    return await _private_link(request, tournament, player)


@route(router, "POST", _ONE + "/organiser/link")
async def organiser_link(request: Request, tournament: str) -> PrivateLink:
    """The organiser gets a link that moves their role to the device that claims it."""
    return await _private_link(request, tournament, None)


@route(router, "POST", _ONE + "/claims")
async def claim_link(request: Request, tournament: str, claim: Claim) -> TournamentView:
    """Take what a private link gives, with the cookie of an earlier answer."""
    if not caller.get().sent_cookie:
        raise RefusalError("online-no-cookie")
    await _director(request).claim(tournament, caller.get().visitor, claim.key)
    return await get_tournament(request, tournament)


@route(router, "POST", _ONE + "/rounds", 201)
async def start_round(request: Request, tournament: str) -> TournamentView:
    """The organiser starts the next round, once every pairing so far is decided."""
    await _director(request).start_round(tournament, caller.get().visitor)
    return await get_tournament(request, tournament)


@route(router, "PUT", _RESULT)
async def enter_result(
    request: Request, tournament: str, round: str, board: str, entry: Entry
) -> TournamentView:
    """The organiser enters or corrects a result, in any round. It stops the pairing's games."""
    await _director(request).enter(tournament, caller.get().visitor, round, board, entry)
    return await get_tournament(request, tournament)


@route(router, "DELETE", _RESULT)
async def withdraw_result(
    request: Request, tournament: str, round: str, board: str
) -> TournamentView:
    """The organiser takes an entry back, so that the games that were played count again."""
    await _director(request).enter(tournament, caller.get().visitor, round, board, None)
    return await get_tournament(request, tournament)


@file_route(router, _ONE + "/record", "text/plain")
async def tournament_record(request: Request, tournament: str) -> Response:
    """All the games in one file, with names, rounds and results."""
    results, stored = await _director(request).results(tournament), {}
    for game in results.games:
        stored[game] = await hub_of(request).games.load(game)

    def write(visit: Visit) -> bytes:
        played = {}
        for game, (summary, events) in stored.items():
            visit.work.check()
            with suppress(RefusalError):  # One damaged game must not withhold the others.
                played[game] = record_of(summary, events)
        return "\n".join(map(str, export.all_games(results, played))).encode()

    content = await run(request, write, heavy=True)
    return _download(content, "text/plain", f"games-{results.tournament.id}.pgn")


@file_route(router, _ONE + "/standings.csv", "text/csv")
async def standings_csv(request: Request, tournament: str) -> Response:
    """The standings, with each round's points."""
    results = await _director(request).results(tournament)
    name = f"standings-{results.tournament.id}.csv"
    return _download(export.standings_csv(results), "text/csv", name)


@file_route(router, _ONE + "/qr.svg", "image/svg+xml")
async def tournament_qr_code(request: Request, tournament: str) -> Response:
    """The tournament's link as a QR code."""
    return await qr_image(request, (await get_tournament(request, tournament)).link)
