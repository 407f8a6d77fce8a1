"""What one visitor, one address and everybody together may ask of the server."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace

from bagh.errors import InputError, quoted
from bagh.online.refusal import RefusalError

#: The key under which everybody is counted together.
EVERYBODY = "everybody"


@dataclass(frozen=True)
class Limits:
    """The limits, which `bagh serve --limit` can change. docs/hosting.md explains each.

    An address may be a whole school, so its limits are those of a few hundred visitors.
    """

    message_bytes: int = 1024
    messages_per_minute: int = 600
    requests_per_minute: int = 600
    address_requests_per_minute: int = 12_000
    unfinished_games: int = 20
    new_games_per_hour: int = 120
    address_new_games_per_hour: int = 3000
    saved_games: int = 500
    game_plies: int = 2000
    engine_seconds_per_minute: int = 30
    engine_jobs: int = 2
    engine_queue: int = 100
    address_engine_queue: int = 70
    visitor_sockets: int = 60
    address_sockets: int = 2000
    sockets: int = 10_000
    watchers: int = 300
    tournament_players: int = 200
    tournament_rounds: int = 20
    silent_seconds: int = 12
    grace_seconds: int = 60
    unjoined_hours: int = 48
    idle_hours: int = 720
    kept_days: int = 400

    def changed(self, settings: Iterable[str]) -> "Limits":
        """These limits after some settings of the form NAME=NUMBER."""
        names = [field.name for field in fields(self)]
        changes = {}
        for setting in settings:
            name, _, number = (part.strip() for part in setting.lower().partition("="))
            name = name.replace("-", "_")
            if name not in names:
                known = ", ".join(names).replace("_", "-")
                raise InputError(f"there is no limit {quoted(name)}; the limits are {known}")
            if not (number.isdecimal() and len(number) < 10 and int(number)):
                raise InputError(
                    f"the limit {quoted(setting)} needs a whole number from 1 to 999999999, "
                    "as in --limit watchers=500"
                )
            changes[name] = int(number)
        return replace(self, **changes)


class TokenBucket:
    """For each key, an amount to spend that refills evenly over a period. Thread-safe."""

    def __init__(self, amount: float, period: float, code: str, now: Callable[[], float]) -> None:
        self._period, self._pace, self._code, self._now = period, period / amount, code, now
        self._full_at: dict[str, float] = {}
        self._tidy_above = 1000
        self._lock = threading.Lock()

    def require(self, key: str, cost: float = 1) -> None:
        """Refuse unless the key can afford the cost."""
        wait = self._full_at.get(key, 0) + cost * self._pace - self._period - self._now()
        if wait > 1e-6:
            raise RefusalError(self._code, seconds=math.ceil(wait))

    def charge(self, key: str, cost: float = 1) -> None:
        """Spend, even into debt."""
        now = self._now()
        with self._lock:
            self._full_at[key] = max(now, self._full_at.get(key, 0)) + cost * self._pace
            if len(self._full_at) > self._tidy_above:
                self._full_at = {key: at for key, at in self._full_at.items() if at > now}
                self._tidy_above = 2 * len(self._full_at) + 1000

    def spend(self, key: str) -> None:
        """Spend one, or refuse."""
        self.require(key)
        self.charge(key)


class Slots:
    """Counts what is held at once, such as connections, under several keys."""

    def __init__(self, code: str) -> None:
        self._code = code
        self.held: Counter[str] = Counter()

    @contextmanager
    def take(self, limits: dict[str, int]) -> Iterator[None]:
        """Hold a slot under each key, or refuse if one has none left."""
        if any(self.held[key] >= limit for key, limit in limits.items()):
            raise RefusalError(self._code)
        self.held.update(limits.keys())
        try:
            yield
        finally:
            for key in limits:
                self.held[key] -= 1
                if not self.held[key]:
                    del self.held[key]
