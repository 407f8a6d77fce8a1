"""The refusals of online play. Their words are in the locales, under `error.` and the code."""

from bagh.app.refusals import Refusal
from bagh.locales import say

#: Any other code is a conflict with how things stand: 409.
_CODES_BY_STATUS = {
    400: ("bad-message",),
    403: ("no-cookie", "watching", "no-key", "not-organiser"),
    404: ("no-game", "damaged", "no-tournament", "no-player", "no-pairing"),
    422: ("name", "rounds", "bad-result"),
    429: (
        "many-games",
        "many-new-games",
        "many-connections",
        "too-fast",
        "engine-time",
        "engine-busy",
    ),
    503: ("storage",),
    507: ("disk-full",),
}
_STATUSES = {
    f"online-{code}": status for status, codes in _CODES_BY_STATUS.items() for code in codes
}


class RefusalError(Refusal):
    """A request that the server will not or cannot carry out. Nothing has changed."""

    def __init__(self, code: str, **details: str | int) -> None:
        message = say("en", "online", f"error.{code}", **details)
        super().__init__(_STATUSES.get(code, 409), message, code, **details)
