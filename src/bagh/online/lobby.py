"""Offering a game, and finding one."""

import secrets

from bagh.online.channel import Channel
from bagh.online.hub import Hub
from bagh.online.live import Setup, new_id
from bagh.online.stored_games import Summary
from bagh.online.views import Challenge, OnlineSummary, OpenChallenge
from bagh.rules import GOATS, TIGERS, Rules, Side

_CHALLENGES = 100


async def offer(hub: Hub, visitor: str, challenge: Challenge, made_at: str | None) -> Channel:
    """Start a game in which the visitor has one seat."""
    rules, control = str(Rules.parse(challenge.rules)), challenge.control
    side = secrets.choice((GOATS, TIGERS)) if challenge.side == "random" else Side(challenge.side)
    seconds, increment = (control.seconds, control.increment) if control else (None, 0)
    setup = Setup(new_id(), rules, seconds, increment, None, None, challenge.listed, made_at)
    setup.duel = int(challenge.duel)
    setup.seat(side, visitor, await hub.games.name_of(visitor))
    return await hub.create(visitor, setup)


async def open_challenges(hub: Hub, visitor: str) -> list[OpenChallenge]:
    """The listed games with an empty seat, those whose creator is there first."""
    found = []
    for stored in await hub.games.challenges(_CHALLENGES):
        terms, channel = stored.setup.terms(visitor, None), hub.channels.get(stored.setup.id)
        present, yours = bool(channel and channel.present()), bool(terms["seat"])
        found.append(OpenChallenge(**terms, created=stored.created, yours=yours, present=present))
    return sorted(found, key=lambda challenge: not challenge.present)


def summary(stored: Summary, visitor: str) -> OnlineSummary:
    """One of the visitor's games, for a list."""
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
