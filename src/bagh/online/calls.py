"""Call visitors to the games that begin while they are on some other page."""

from collections import defaultdict

from bagh.online.live import Setup
from bagh.online.peer import Peer
from bagh.online.protocol import Json, encode
from bagh.online.stored_games import StoredGames

_PING_SECONDS = 10


def _call(setup: Setup, visitor: str) -> Json:
    sequel = "duel" if setup.duel == 2 else "rematch"
    opponent = setup.tigers_name if visitor == setup.goats else setup.goats_name
    cause = sequel if setup.follows else "round" if setup.tournament else "challenge"
    where = {"game": setup.id, "follows": setup.follows, "tournament": setup.tournament}
    return {**where, "cause": cause, "opponent": opponent}


class Calls:
    """Each open page of a visitor is a peer. Every message is whole, so none can be missed."""

    def __init__(self, games: StoredGames) -> None:
        self._games = games
        self._peers: defaultdict[str, list[Peer]] = defaultdict(list)

    def enter(self, peer: Peer) -> None:
        """Add a connection."""
        self._peers[peer.visitor].append(peer)

    def leave(self, peer: Peer) -> None:
        """Remove a connection."""
        self._peers[peer.visitor].remove(peer)
        if not self._peers[peer.visitor]:
            del self._peers[peer.visitor]

    async def tell(self, visitor: str | None) -> None:
        """Send a visitor the games that have begun, and in which they have yet to move."""
        if visitor and visitor in self._peers:
            calls = [_call(each.setup, visitor) for each in await self._games.awaiting(visitor)]
            for peer in self._peers.get(visitor, ()):
                peer.send(encode({"type": "calls", "calls": calls}))

    def tick(self, now: float) -> None:
        """Ping, so that proxies keep the connections and pages notice dead ones."""
        for peers in self._peers.values():
            for peer in peers:
                if now - peer.pinged > _PING_SECONDS:
                    peer.pinged = now
                    peer.send(encode({"type": "ping"}))
