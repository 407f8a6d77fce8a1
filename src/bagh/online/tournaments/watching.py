"""The API's operations that show a tournament: how it stands, and its boards in play."""

from contextlib import suppress

from bagh.online.refusal import RefusalError
from bagh.online.tournaments.pairing import rounds_for_all
from bagh.online.tournaments.views import (
    ListedTournament,
    LiveBoard,
    LiveBoards,
    PlayerView,
    TournamentView,
)
from bagh.online.views import Clocks
from bagh.online.visit import OnlineVisit
from bagh.rules import GOATS, TIGERS


async def list_tournaments(visit: OnlineVisit) -> list[ListedTournament]:
    """The newest tournaments that you organise or play in."""
    return await visit.director.of(visit.visitor)


async def get_tournament(visit: OnlineVisit, tournament: str) -> TournamentView:
    """Its players, standings and rounds, for anybody who has its link."""
    results = await visit.director.results(tournament)
    state, rounds = results.tournament, results.rounds
    you = state.player_of(visit.visitor)
    over = len(rounds) == state.planned_rounds and all(each.finished for each in rounds)
    playing = sum(player.status == "playing" for player in state.players)
    return TournamentView(
        id=state.id,
        name=state.name,
        link=f"{visit.public_origin}/tournaments/{state.id}",
        rules=state.rules,
        control=state.control,
        duels=state.duels,
        planned_rounds=state.planned_rounds,
        all_play_all=state.planned_rounds >= rounds_for_all(playing),
        status="over" if over else "playing" if rounds else "open",
        revision=results.revision,
        organiser=visit.visitor == state.organiser,
        you=you.id if you else None,
        players=[
            PlayerView(id=each.id, name=each.name, status=each.status, wooden=not each.visitor)
            for each in state.players
        ],
        standings=results.standings,
        rounds=rounds,
    )


async def live_boards(visit: OnlineVisit, tournament: str) -> LiveBoards:
    """The latest online game of each pairing in the present round, as it stands."""
    results, boards = await visit.director.results(tournament), []
    for pairing in results.rounds[-1].pairings if results.rounds else ():
        if not pairing.games:
            continue
        stored = results.games[pairing.games[-1]]
        board = LiveBoard(
            board=pairing.board,
            game=stored.setup.id,
            duel=stored.setup.duel,
            position=stored.position.fen(),
            plies=stored.plies,
            clock=None,
            absent=[],
        )
        boards.append(board)
        if not stored.outcome:
            with suppress(RefusalError):  # One damaged game must not hide the others.
                channel = await visit.hub.channel(board.game)
                game, clock = channel.live.game, channel.clock()
                board.position, board.plies = game.position.fen(), game.ply
                board.clock = Clocks(**clock) if clock else None
                board.absent = [side for side in (GOATS, TIGERS) if side not in channel.present()]
    return LiveBoards(revision=results.revision, boards=boards)
