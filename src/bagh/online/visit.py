"""One request to the online part of a server, as its operations see it."""

from typing import NamedTuple

from bagh.online.hub import Hub
from bagh.online.refusal import RefusalError
from bagh.online.tournaments.director import Director


class OnlineVisit(NamedTuple):
    """Who asks, and by which address."""

    hub: Hub
    director: Director
    visitor: str
    sent_cookie: bool
    #: The address for links that other people are to follow.
    public_origin: str
    #: The address that was used, if the request comes from the server's own machine.
    local_origin: str | None

    def require_cookie(self) -> None:
        """A seat that went to a browser which keeps no cookie would be lost to everybody."""
        if not self.sent_cookie:
            raise RefusalError("online-no-cookie")
