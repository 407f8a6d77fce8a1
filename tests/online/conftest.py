"""A hosted app on a real socket, with a clock that tests can wind on, and people to visit it."""

import asyncio
import contextlib
import itertools
import json
import threading
import time
from concurrent.futures import Future

import httpx
import pytest
import uvicorn
from websockets.sync.client import connect

from bagh.app.database import Database
from bagh.online.clock import Uptime
from bagh.online.limits import Limits
from bagh.server.hosted.app import create_hosted_app
from bagh.server.hosted.server import configure
from bagh.server.launch import listen

GAMES = "/api/v1/online/games"
PATIENCE = 30
_ids = itertools.count()


class WoundTime(Uptime):
    """Stands still until a test winds it on."""

    def __init__(self):
        super().__init__()
        self.seconds = 0.0

    def __call__(self):
        return self.seconds


class Host:
    def __init__(self, folder, limits, urls, wound):
        self.folder, self._limits, self._urls, self._wound = folder, limits, urls, wound
        self.port = 0
        self.cleanup = contextlib.ExitStack()
        self.start()

    def start(self):
        listener = listen(self.port)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.app = create_hosted_app(self.folder, self._limits, self._urls)
        self.hub = self.app.state.hub
        if self._wound:
            self.hub.now = WoundTime()
        self._loop = Future()
        self._server = uvicorn.Server(configure(self.app, self._limits, []))
        self._thread = threading.Thread(
            target=asyncio.run, args=(self._run(listener),), daemon=True
        )
        self._thread.start()

    async def _run(self, listener):
        self._loop.set_result(asyncio.get_running_loop())
        await self._server.serve([listener])

    def call(self, work):
        """Await something in the server's own thread."""
        return asyncio.run_coroutine_threadsafe(work, self._loop.result()).result(PATIENCE)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def restart(self):
        self.stop()
        self.start()

    def wait(self, seconds):
        self.hub.now.seconds += seconds

    def visitor(self, address=None):
        return Visitor(self.url, self.cleanup, address)

    def game(self, **challenge):
        """The goats' and the tigers' sockets in a new game."""
        goats, tigers = self.visitor(), self.visitor()
        game = goats.create(side="goats", **challenge)["id"]
        assert tigers.post(f"{GAMES}/{game}/join").status_code == 200
        return goats.open(game), tigers.open(game)


class Visitor(httpx.Client):
    """Somebody who has opened the first page, and so has a cookie."""

    def __init__(self, url, cleanup, address=None):
        # The server trusts this header from loopback, where a proxy would be.
        self.forwarded = {"x-forwarded-for": address} if address else {}
        super().__init__(
            base_url=url, headers=self.forwarded, timeout=PATIENCE, trust_env=False, verify=False
        )
        self.cleanup = cleanup
        cleanup.callback(self.close)
        self.get("/")

    def create(self, **challenge):
        answer = self.post(GAMES, json=challenge)
        assert answer.status_code == 201, answer.text
        return answer.json()

    def socket(self, game, **options):
        path = f"{GAMES}/{game}" if game else "/api/v1/online"
        url = f"ws{str(self.base_url).removeprefix('http').rstrip('/')}{path}/socket"
        headers = {"cookie": f"bagh_visitor={self.cookies['bagh_visitor']}", **self.forwarded}
        opened = connect(
            url,
            additional_headers=headers,
            proxy=None,
            close_timeout=0.1,
            max_queue=None,
            **options,
        )
        return self.cleanup.enter_context(opened)

    def open(self, game, **options):
        return Seat(self, game, self.socket(game, **options))


class Seat:
    def __init__(self, visitor, game, socket):
        self.visitor, self.game, self.socket = visitor, game, socket
        self.first = self.until("game", "refused")

    def until(self, *types, **fields):
        """The next message of one of these types, with these fields."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            message = json.loads(self.socket.recv(PATIENCE))
            if message["type"] in types and fields.items() <= message.items():
                return message
        pytest.fail(f"no message of type {types} came with {fields}")

    def view(self):
        return self.visitor.get(f"{GAMES}/{self.game}").json()

    def send(self, type, **fields):
        """Send a command, and return the answer to it."""
        self.last = {"type": type, "id": f"c{next(_ids)}", **fields}
        if "seen" not in fields:
            self.last["seen"] = self.view()["n"]
        return self.resend(self.last)

    def resend(self, command):
        self.socket.send(json.dumps(command))
        while True:
            answer = self.until("event", "done", "refused")
            if answer.get("event", answer).get("id") == command["id"]:
                return answer

    def do(self, type, **fields):
        answer = self.send(type, **fields)
        assert answer["type"] == "event", answer
        return answer

    def play(self, move):
        return self.do("move", move=move)

    def refusal(self, type, **fields):
        return self.send(type, **fields).get("code")

    def again(self):
        return self.visitor.open(self.game)


@pytest.fixture
def pragma(monkeypatch):
    """pragma(text) applies to every connection from then on, to make the disk seem to fail."""
    pragmas, read = [], Database.read

    @contextlib.contextmanager
    def changed(database):
        with read(database) as db:
            for text in pragmas:
                db.execute(f"PRAGMA {text}")
            yield db

    monkeypatch.setattr(Database, "read", changed)
    return pragmas.append


@pytest.fixture
def make_host(home):
    hosts = []

    def make(urls=(), wound=True, **limits):
        limits = Limits(**{"silent_seconds": 10**6 if wound else 12, **limits})
        hosts.append(Host(home / "server", limits, urls, wound))
        return hosts[-1]

    yield make
    for host in hosts:
        host.cleanup.close()
        host.stop()


@pytest.fixture
def host(make_host):
    return make_host()


@pytest.fixture
def visit():
    """A visitor of any server: visit(url)."""
    with contextlib.ExitStack() as cleanup:
        yield lambda url: Visitor(url, cleanup)
