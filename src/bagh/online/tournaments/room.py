"""What a visitor sees of a tournament: how it stands, and its boards as they are played."""

from contextlib import suppress

from bagh.online.hub import Hub
from bagh.online.refusal import RefusalError
from bagh.online.tournaments.pairing import rounds_for_all
from bagh.online.tournaments.results import Results
from bagh.online.tournaments.views import LiveBoard, LiveBoards, PlayerView, TournamentView
from bagh.online.views import Clocks
from bagh.rules import GOATS, TIGERS


def overview(results: Results, visitor: str, link: str) -> TournamentView:
    """It gives away nobody's cookie, and no key."""
    tournament, rounds = results.tournament, results.rounds
    you = tournament.player_of(visitor)
    over = len(rounds) == tournament.planned_rounds and all(each.finished for each in rounds)
    playing = sum(player.status == "playing" for player in tournament.players)
    return TournamentView(
        id=tournament.id,
        name=tournament.name,
        link=link,
        rules=tournament.rules,
        control=tournament.control,
        duels=tournament.duels,
        planned_rounds=tournament.planned_rounds,
        all_play_all=tournament.planned_rounds >= rounds_for_all(playing),
        status="over" if over else "playing" if rounds else "open",
        revision=results.revision,
        organiser=visitor == tournament.organiser,
        you=you.id if you else None,
        players=[
            PlayerView(id=each.id, name=each.name, status=each.status, wooden=not each.visitor)
            for each in tournament.players
        ],
        standings=results.standings,
        rounds=rounds,
    )


async def live_boards(results: Results, hub: Hub) -> LiveBoards:
    """The latest online game of each pairing in the present round."""
    boards = []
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
                channel = await hub.channel(board.game)
                game, clock = channel.live.game, channel.clock()
                board.position, board.plies = game.position.fen(), game.ply
                board.clock = Clocks(**clock) if clock else None
                board.absent = [side for side in (GOATS, TIGERS) if side not in channel.present()]
    return LiveBoards(revision=results.revision, boards=boards)
