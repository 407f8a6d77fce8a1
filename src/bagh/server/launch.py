"""Run the app on this computer: find a port, print the address and open the browser."""

import contextlib
import gc
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from typing import Any

import uvicorn

from bagh import players
from bagh.app.settings import Settings
from bagh.errors import InputError, quoted
from bagh.paths import data_folder
from bagh.players import perfect
from bagh.rules import Rules
from bagh.server.app import create_app
from bagh.server.guards import origin_of
from bagh.solver.background import TableBuilds
from bagh.tables.registry import find_tables

HOST = "127.0.0.1"
DEFAULT_PORT = 8420
_PORTS_TRIED = 100
#: The first page gets the processor to itself for this long.
_HEAD_START_SECONDS = 1.5


def listen(port: int, host: str = HOST) -> socket.socket:
    """A listening socket. Port 0 takes any that is free."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0])  # IPv4 first.
        listener = socket.create_server(
            address, family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot listen on {quoted(host)}, port {port}: {cause}", "port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Small answers go at once.
    if option := getattr(socket, "TCP_USER_TIMEOUT", None):  # Drops clients that never read.
        listener.setsockopt(socket.IPPROTO_TCP, option, 30_000)
    return listener


def _listen_from(first: int) -> socket.socket:
    last = min(first + _PORTS_TRIED - 1, 65535)
    for port in range(first, last):
        with contextlib.suppress(InputError):
            return listen(port)
    return listen(last)


class Server(uvicorn.Server):
    """It stops running work before it waits for requests to end, so that Ctrl-C is prompt."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        app: Any = self.config.app
        app.state.app.stopping.set()
        await super().shutdown(sockets)


def collect_seldom() -> None:
    """Collecting the oldest generation of objects holds up every move for a fifth of a second."""
    gc.freeze()
    gc.set_threshold(5000, 10, 600)


def prepare(rules: Rules, builds: TableBuilds | None) -> None:
    """Do now what would otherwise hold up the computer's first move."""
    if builds:
        builds.want(rules)
    players.warm_up(wait=False)
    if find_tables(rules).tables:
        perfect.warm_up(wait=False)


def _open_browser(address: str) -> None:
    # With no display, `webbrowser` would start a text browser in the server's own terminal.
    needs_display = os.name == "posix" and sys.platform != "darwin"
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    if (needs_display and not any(map(os.environ.get, hints))) or not webbrowser.open(address):
        print("No browser could be opened, so open that address yourself.", file=sys.stderr)


def run(port: int | None, open_browser: bool, rules: Rules, obx_origins: Sequence[str]) -> None:
    """Serve until Ctrl-C."""
    boards = [origin_of(url, "--obx-origin") for url in obx_origins]
    app = create_app(Settings(data_folder() / "games.sqlite", rules), obx_origins=boards)
    with _listen_from(DEFAULT_PORT if port is None else port) as listener:
        taken = listener.getsockname()[1]
        if port and taken != port:
            print(f"Port {port} is not free, so bagh took port {taken}.", file=sys.stderr)
        address = f"http://{HOST}:{taken}/"
        print(f"Play Bagh Chal at {address} (Ctrl-C stops it)", flush=True)
        if open_browser:
            threading.Thread(target=_open_browser, args=(address,), daemon=True).start()
        preparation = threading.Timer(_HEAD_START_SECONDS, prepare, (rules, app.state.app.builds))
        preparation.daemon = True
        preparation.start()
        collect_seldom()
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2)
        with contextlib.suppress(KeyboardInterrupt):
            Server(config).run([listener])
        preparation.cancel()
