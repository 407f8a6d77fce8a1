"""The API's operations on names and on single games: offering one, finding one, joining one."""

import secrets
from typing import Annotated
from urllib.parse import urlsplit

from bagh.app.schema import Schema
from bagh.online import names
from bagh.online.channel import Channel
from bagh.online.live import Setup
from bagh.online.stored_games import Summary
from bagh.online.views import Challenge, OnlineGame, OnlineSummary, OpenChallenge, OwnName
from bagh.online.visit import OnlineVisit
from bagh.rules import GOATS, TIGERS, Rules, Side

_CHALLENGES = 100


def _view(visit: OnlineVisit, channel: Channel) -> OnlineGame:
    view, setup, here = channel.view(visit.visitor), channel.live.setup, visit.local_origin
    # Each address has its own cookies, so a host who follows their own link is a stranger there.
    moved = setup.made_at and here and urlsplit(setup.made_at).hostname != urlsplit(here).hostname
    path, own = f"/online/{setup.id}", moved and view["open_seat"] and not view["seat"]
    made_at = f"{setup.made_at}{path}" if own else None
    return OnlineGame(**view, link=visit.public_origin + path, made_at=made_at)


def _summary(stored: Summary, visitor: str) -> OnlineSummary:
    terms = stored.setup.terms(visitor, stored.outcome)
    return OnlineSummary(
        **terms,
        created=stored.created,
        updated=stored.updated,
        position=stored.position.fen(),
        plies=stored.plies,
        moves=stored.moves,
        your_move=terms["status"] == "playing" and terms["seat"] is stored.position.turn,
    )


async def create_online_game(visit: OnlineVisit, challenge: Challenge) -> OnlineGame:
    """Offer a game. Your cookie holds your seat; send the `link` to your opponent."""
    setup = Setup.new(Rules.parse(challenge.rules), challenge.control, challenge.duel)
    setup.listed, setup.made_at = challenge.listed, visit.local_origin
    side = secrets.choice((GOATS, TIGERS)) if challenge.side == "random" else Side(challenge.side)
    setup.seat(side, visit.visitor, await visit.hub.games.name_of(visit.visitor))
    return _view(visit, await visit.hub.create(visit.visitor, setup))


async def list_open_challenges(visit: OnlineVisit) -> list[OpenChallenge]:
    """The listed games with an empty seat, those whose creator is there first. Join one to play."""
    hub, found = visit.hub, []
    for stored in await hub.games.challenges(_CHALLENGES):
        terms, channel = stored.setup.terms(visit.visitor, None), hub.channels.get(stored.setup.id)
        present, yours = bool(channel and channel.present()), bool(terms["seat"])
        found.append(OpenChallenge(**terms, created=stored.created, yours=yours, present=present))
    return sorted(found, key=lambda challenge: not challenge.present)


async def list_online_games(
    visit: OnlineVisit,
    offset: Annotated[int, Schema(minimum=0, maximum=10**9)] = 0,
    limit: Annotated[int, Schema(minimum=1, maximum=100)] = 30,
    your_move: Annotated[bool, Schema("Only those that wait for your move.")] = False,
) -> list[OnlineSummary]:
    """Your online games: your move, other unfinished ones, the rest; the last played first."""
    games = await visit.hub.games.of(visit.visitor, limit, offset, your_move)
    return [_summary(each, visit.visitor) for each in games]


async def get_online_game(visit: OnlineVisit, game_id: str) -> OnlineGame:
    """A game, for anybody who has its link. Looking takes no seat."""
    return _view(visit, await visit.hub.channel(game_id))


async def join_online_game(visit: OnlineVisit, game_id: str) -> OnlineGame:
    """Take the empty seat, with the cookie of an earlier answer. It is safe to ask twice."""
    visit.require_cookie()
    return _view(visit, await visit.hub.join(game_id, visit.visitor))


async def get_name(visit: OnlineVisit) -> OwnName:
    """The name that you have chosen."""
    return OwnName(name=await visit.hub.games.name_of(visit.visitor))


async def choose_name(visit: OnlineVisit, choice: OwnName) -> OwnName:
    """Choose a name, for your unfinished games and those to come."""
    name = names.cleaned(choice.name) if choice.name and choice.name.strip() else None
    await visit.hub.rename(visit.visitor, name)
    return OwnName(name=name)
