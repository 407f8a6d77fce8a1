"""A real `bagh serve` on loopback, and a lean client for it: for the load and the kill runs."""

import asyncio
import itertools
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, Self, cast

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

Json = dict[str, Any]
HOST = "127.0.0.1"
GAMES = "/api/v1/online/games"
_visitors = itertools.count()


class Server:
    """A server process on a home of its own. It keeps its port from one start to the next."""

    def __init__(self, home: Path, *options: str) -> None:
        self.home, self.port, self._options = home, 0, options
        self.log = home / "serve.log"

    @property
    def url(self) -> str:
        """Its address."""
        return f"http://{HOST}:{self.port}"

    def start(self) -> None:
        """Start it, and return once it listens."""
        self.home.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "bagh", "serve", "--no-solve", "--port", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, *self._options],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env={**os.environ, "BAGH_HOME": str(self.home)},
            )
        assert self.process.stdout
        found = re.search(rf"{HOST}:(\d+)", self.process.stdout.readline())
        if not found:
            self.kill()
            raise RuntimeError(f"the server did not start:\n{self.log.read_text()}")
        self.port = int(found[1])

    def kill(self) -> None:
        """End it with no warning."""
        self.process.kill()
        self.process.communicate()

    def stop(self) -> int:
        """Ask it to stop, and return its exit status."""
        self.process.terminate()
        self.process.communicate(timeout=60)
        return self.process.returncode

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            self.kill()


class Socket(asyncio.Protocol):
    """A WebSocket that answers pings. What else it receives goes into `inbox`; None is the end."""

    def __init__(self, port: int, game: str | None, cookie: str) -> None:
        path = f"{GAMES}/{game}" if game else "/api/v1/online"
        self._wire = ClientProtocol(parse_uri(f"ws://{HOST}:{port}{path}/socket"))
        self._cookie = cookie
        self.inbox: asyncio.Queue[Json | None] = asyncio.Queue()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        request = self._wire.connect()
        request.headers["Cookie"] = self._cookie
        self._wire.send_request(request)
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._wire.receive_data(data)
        for frame in self._wire.events_received():
            if isinstance(frame, Frame) and frame.opcode is Opcode.TEXT:
                message = json.loads(str(frame.data, "utf-8"))
                if message["type"] == "ping":
                    self.send({"type": "pong"})
                elif message["type"] != "presence":
                    self.inbox.put_nowait(message)

    def connection_lost(self, exc: Exception | None) -> None:
        self.inbox.put_nowait(None)

    def send(self, message: Json) -> None:
        """Send a message, unless the connection has ended."""
        if not self._wire.close_rcvd and not self._transport.is_closing():
            self._wire.send_text(json.dumps(message).encode())
            self._flush()

    async def receive(self) -> Json:
        """The next message."""
        message = await self.inbox.get()
        if message is None:
            raise ConnectionError("the server closed the connection")
        return message

    def close(self) -> None:
        """Hang up."""
        self._transport.close()

    def _flush(self) -> None:
        self._transport.write(b"".join(self._wire.data_to_send()))


class Visitor:
    """Somebody with a cookie jar."""

    def __init__(self, port: int, address: str | None = None) -> None:
        """`address` is where they seem to come from, as a proxy on this machine would say."""
        self._port, self._cookie = port, ""
        self._address = address or f"198.51.100.{next(_visitors) % 250}"

    async def request(
        self, path: str, body: Json | None = None, method: str = ""
    ) -> tuple[int, str]:
        """GET a path, or POST a body to it. Return the answer's status and body."""
        content = "" if body is None else json.dumps(body, separators=(",", ":"))
        method = method or ("POST" if content else "GET")
        reader, writer = await asyncio.open_connection(HOST, self._port)
        try:
            writer.write(
                f"{method} {path} HTTP/1.1\r\nHost: {HOST}\r\n"
                f"Cookie: {self._cookie or 'none='}\r\nConnection: close\r\n"
                f"X-Forwarded-For: {self._address}\r\n"
                f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
                f"{content}".encode()
            )
            head, _, answer = (await reader.read()).decode().partition("\r\n\r\n")
        finally:
            writer.close()
        if not answer:
            raise ConnectionError("the server closed the connection")
        if cookie := re.search(r"set-cookie: ([^;]+)", head):
            self._cookie = cookie[1]
        return int(head.split()[1]), answer

    async def ask(self, path: str, body: Json | None = None) -> Json:
        """The same under the online games, where a refusal is an error."""
        status, answer = await self.request(GAMES + path, body)
        if status >= 300:
            raise RuntimeError(f"refused: {answer}")
        found: Json = json.loads(answer)
        return found

    async def connect(self, game: str | None) -> Socket:
        """Open a game's socket, whose first message is the whole game, or else one for calls."""
        _, socket = await asyncio.get_running_loop().create_connection(
            lambda: Socket(self._port, game, self._cookie), HOST, self._port
        )
        return socket


async def pair_up(port: int, control: Json) -> tuple[str, dict[str, Visitor]]:
    """A new game between two new visitors: its id, and who plays each side."""
    goats, tigers = Visitor(port), Visitor(port)
    game = (await goats.ask("", {"side": "goats", "control": control}))["id"]
    await tigers.ask(f"/{game}")
    await tigers.ask(f"/{game}/join", {})
    return game, {"goats": goats, "tigers": tigers}


def some_move(state: Json, chance: random.Random) -> str:
    """A legal move. Most captures are passed over, so that games reach the sliding phase."""
    move: str = chance.choice(state["legal"])
    for _ in range(2):
        if move in state["jumps"]:
            move = chance.choice(state["legal"])
    return move
