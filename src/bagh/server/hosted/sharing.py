"""Share the processor among visitors, so that none can hold up the others.

All threads that run Python compete with the event loop for the GIL, so few may run at once. A
visitor's light requests, which the limits keep short, run one after another. Heavy ones take
turns in a few slots. Both are charged to the visitor's seconds.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from fastapi.concurrency import run_in_threadpool

from bagh.app.visit import Visit
from bagh.app.work import Work
from bagh.online.limits import EVERYBODY, Limits, Slots, TokenBucket
from bagh.online.refusal import RefusalError
from bagh.server.hosted.visitors import caller

_T = TypeVar("_T")
#: After this long in a slot, work gives way to whoever waits.
TURN_SECONDS = 0.05
#: A search cannot pause, so after this long it ends early instead, if another visitor waits.
SEARCH_TURN_SECONDS = 0.25
WAIT_SECONDS = 20
_HEAVY_FOR_EACH_VISITOR = 4
_LIGHT_FOR_EACH_ADDRESS = 3


class _Turns:
    """The slots for heavy work. A visitor holds at most one, and addresses are served in turn."""

    def __init__(self, slots: int) -> None:
        self._slots = slots
        self._changed = threading.Condition()
        self._running: set[str] = set()
        self.waiting: list[_SharedWork] = []

    def next_up(self) -> "_SharedWork | None":
        with self._changed:
            return next((work for work in self.waiting if work.payer not in self._running), None)

    def take(self, work: "_SharedWork") -> None:
        deadline = time.monotonic() + WAIT_SECONDS
        with self._changed:
            self.waiting.append(work)
            try:
                while len(self._running) >= self._slots or self.next_up() is not work:
                    work.require_wanted()
                    if time.monotonic() > deadline:
                        raise RefusalError("online-engine-busy")
                    self._changed.wait(0.25)
            finally:
                self.waiting.remove(work)
                self._changed.notify_all()
            self._running.add(work.payer)
            # Cookies cost nothing, so many visitors at one address must not crowd out the rest.
            self.waiting.sort(key=lambda other: other.address == work.address)

    def give_back(self, work: "_SharedWork") -> None:
        with self._changed:
            self._running.remove(work.payer)
            self._changed.notify_all()


class _SharedWork(Work):
    """Heavy work, charged for the time that it holds a slot."""

    def __init__(self, share: "FairShare", visit: Visit, payer: str, address: str) -> None:
        super().__init__(visit.app.stopping)
        self._share, self.payer, self.address = share, payer, address
        self._since: float | None = None

    def begin_turn(self) -> None:
        self._share.seconds.require(self.payer, 0)  # Refuses a visitor who is in debt.
        self._share.turns.take(self)
        self._since = time.monotonic()

    def end_turn(self) -> None:
        if self._since is not None:
            self._share.seconds.charge(self.payer, self._held())
            self._since = None
            self._share.turns.give_back(self)

    def check(self, share_done: float = 0.0) -> None:
        self.require_wanted()
        if self._held() > TURN_SECONDS:
            self.end_turn()
            self.begin_turn()

    def is_set(self) -> bool:
        crowded = self._held() > SEARCH_TURN_SECONDS and self._share.turns.next_up() is not None
        return crowded or super().is_set()

    def _held(self) -> float:
        return 0.0 if self._since is None else time.monotonic() - self._since


class FairShare:
    """Runs each request's work in a thread, when its turn comes."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        seconds = limits.engine_seconds_per_minute
        self.seconds = TokenBucket(seconds, 60, "online-engine-time", time.monotonic)
        self._queue = Slots("online-engine-busy")
        self._gates: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self.turns = _Turns(limits.engine_jobs)

    async def schedule(self, visit: Visit, job: Callable[[Visit], _T], heavy: bool) -> _T:
        """The job's result, or a refusal if the visitor's share is spent or the queue is full."""
        _, address, sent_cookie = caller.get()
        # Without a cookie, each request would be a new visitor with a full share.
        payer = visit.visitor if sent_cookie else f"no cookie at {address}"
        if not heavy:
            # Waiting here holds no thread.
            async with self._gate(payer, 1), self._gate(address, _LIGHT_FOR_EACH_ADDRESS):
                return await run_in_threadpool(self._run_light, visit, job, payer)
        visit.work = work = _SharedWork(self, visit, payer, address)
        places = {
            EVERYBODY: self._limits.engine_queue,
            address: self._limits.address_engine_queue,
            payer: _HEAVY_FOR_EACH_VISITOR,
        }
        with self._queue.take(places):
            return await run_in_threadpool(self._run_heavy, visit, job, work)

    def _gate(self, key: str, width: int) -> asyncio.Semaphore:
        return self._gates.setdefault(key, asyncio.Semaphore(width))

    def _run_light(self, visit: Visit, job: Callable[[Visit], _T], payer: str) -> _T:
        began = time.thread_time()  # Not the wait for the disk.
        try:
            return job(visit)
        finally:
            self.seconds.charge(payer, time.thread_time() - began)

    def _run_heavy(self, visit: Visit, job: Callable[[Visit], _T], work: _SharedWork) -> _T:
        work.begin_turn()
        try:
            return job(visit)
        finally:
            work.end_turn()
