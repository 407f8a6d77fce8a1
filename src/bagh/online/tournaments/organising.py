"""The API's operations that change a tournament. Each answers with the tournament as it then is."""

import asyncio
import random
from contextlib import suppress

from bagh.online import names, stored_games
from bagh.online.live import STOPPED, new_id
from bagh.online.refusal import RefusalError
from bagh.online.store import Statement
from bagh.online.tournaments import pairing, results
from bagh.online.tournaments.state import Entry, Tournament
from bagh.online.tournaments.views import (
    Claim,
    NewPlayer,
    NewTournament,
    PlayerChange,
    TournamentChange,
    TournamentView,
)
from bagh.online.tournaments.watching import get_tournament
from bagh.online.visit import OnlineVisit
from bagh.rules import Rules

_NAME_LENGTH = 80


def _allowed_rounds(visit: OnlineVisit, rounds: int, least: int) -> int:
    most = visit.hub.limits.tournament_rounds
    if not least <= rounds <= most:
        raise RefusalError("online-rounds", least=least, limit=most)
    return rounds


async def _stop_games(visit: OnlineVisit, game: str | None) -> None:
    """A game, and the second of its duel."""
    with suppress(RefusalError):  # The result is safe, and the next round stops what is left.
        while game:
            channel = await visit.hub.channel(game)
            await channel.stop(STOPPED)
            game = channel.live.next_game


async def create_tournament(visit: OnlineVisit, terms: NewTournament) -> TournamentView:
    """Make a tournament. Your cookie makes you its organiser."""
    state = Tournament(
        id=new_id(),
        name=names.cleaned(terms.name, _NAME_LENGTH),
        rules=str(Rules.parse(terms.rules)),
        control=terms.control,
        duels=terms.duels,
        planned_rounds=_allowed_rounds(visit, terms.rounds, 1),
        organiser=visit.visitor,
    )
    visit.hub.admit(visit.visitor)
    await visit.director.add(state)
    return await get_tournament(visit, state.id)


async def change_rounds(
    visit: OnlineVisit, tournament: str, change: TournamentChange
) -> TournamentView:
    """The organiser changes the number of rounds."""
    async with visit.director.changing(tournament, visit.visitor) as state:
        state.planned_rounds = _allowed_rounds(visit, change.rounds, max(1, len(state.rounds)))
    return await get_tournament(visit, tournament)


async def join_tournament(visit: OnlineVisit, tournament: str, who: NewPlayer) -> TournamentView:
    """Join. After the first round is paired, you wait for the organiser to admit you.

    An organiser who already plays adds somebody with no device.
    """
    visitor = visit.visitor
    async with visit.director.changing(tournament, visitor if who.wooden else None) as state:
        organiser, known = visitor == state.organiser, state.player_of(visitor)
        if who.wooden or not known or known.name != names.cleaned(who.name):
            if known and not organiser:
                raise RefusalError("online-joined", name=known.name)
            device = None if who.wooden or known else visitor
            state.add(who.name, device, organiser, visit.hub.limits.tournament_players)
            if not organiser:
                visit.hub.admit(visitor)
    return await get_tournament(visit, tournament)


async def change_player(
    visit: OnlineVisit, tournament: str, player: str, change: PlayerChange
) -> TournamentView:
    """The organiser renames or admits a player."""
    async with visit.director.changing(tournament, visit.visitor) as state:
        changed = state.player(player)
        if change.name is not None:
            changed.name = state.free_name(change.name, changed)
        if change.admit:
            changed.status = "playing"
    return await get_tournament(visit, tournament)


async def remove_player(visit: OnlineVisit, tournament: str, player: str) -> TournamentView:
    """The organiser leaves a player out of later rounds. Their results and present pairing stay."""
    async with visit.director.changing(tournament, visit.visitor) as state:
        state.remove(state.player(player))
    return await get_tournament(visit, tournament)


async def claim_link(visit: OnlineVisit, tournament: str, claim: Claim) -> TournamentView:
    """Take what a private link gives, with the cookie of an earlier answer."""
    visit.require_cookie()
    async with visit.director.changing(tournament, None) as state:
        state.claim(claim.key, visit.visitor)
    await visit.hub.calls.tell(visit.visitor)
    return await get_tournament(visit, tournament)


async def start_round(visit: OnlineVisit, tournament: str) -> TournamentView:
    """The organiser starts the next round, once every pairing so far is decided."""
    hub, games = visit.hub, list[Statement]()
    async with visit.director.changing(tournament, visit.visitor, games) as state:
        so_far = results.Results(state, await hub.games.in_tournament(state.id))
        points = {each.player: int(2 * each.points) for each in so_far.standings}
        field = {p.id: points[p.id] for p in state.players if p.status == "playing"}
        if unfinished := [each.number for each in so_far.rounds if not each.finished]:
            raise RefusalError("online-round-unfinished", number=unfinished[0])
        if len(state.rounds) == state.planned_rounds:
            raise RefusalError("online-last-round")
        if len(field) < 2:
            raise RefusalError("online-few-players")
        pairs, state.plan = await asyncio.to_thread(
            pairing.next_round,
            field,
            state.history(),
            state.plan,
            state.planned_rounds,
            state.duels,
            random.Random(),
        )
        leaders_first = sorted(
            pairs, key=lambda pair: (pairing.BYE in pair, -sum(field.get(p, 0) for p in pair))
        )
        games += map(stored_games.new_game, state.begin_round(leaders_first))
    for player in state.players:
        hub.spawn(hub.calls.tell(player.visitor))
    for game in so_far.games.values():
        if not game.outcome:
            await _stop_games(visit, game.setup.id)
    return await get_tournament(visit, tournament)


async def enter_result(
    visit: OnlineVisit, tournament: str, round: str, board: str, entry: Entry
) -> TournamentView:
    """The organiser enters or corrects a result, in any round. It stops the pairing's games."""
    async with visit.director.changing(tournament, visit.visitor) as state:
        decided = state.pairing(round, board)
        decided.entry = results.checked(entry, state.duels)
    await _stop_games(visit, decided.game)
    return await get_tournament(visit, tournament)


async def withdraw_result(
    visit: OnlineVisit, tournament: str, round: str, board: str
) -> TournamentView:
    """The organiser takes an entry back, so that the games that were played count again."""
    async with visit.director.changing(tournament, visit.visitor) as state:
        state.pairing(round, board).entry = None
    return await get_tournament(visit, tournament)
