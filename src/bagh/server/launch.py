"""Run the app on this computer: find a port, print the address and open the browser."""

import contextlib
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
from bagh.app.visit import App
from bagh.errors import InputError
from bagh.paths import data_folder
from bagh.players import perfect
from bagh.rules import Rules
from bagh.server.app import create_app
from bagh.server.guards import origin_of
from bagh.tables.registry import find_tables

HOST = "127.0.0.1"
DEFAULT_PORT = 8420
_PORTS_TRIED = 100
#: The first page gets the processor to itself for this long.
_HEAD_START_SECONDS = 1.5


def listen(port: int | None) -> socket.socket:
    """A socket on the port (0 for any), or on the next one that is free."""
    first = DEFAULT_PORT if port is None else port
    if not 0 <= first <= 65535:
        raise InputError(f"a port is a number from 0 to 65535, not {first}", "port")
    last = min(first + _PORTS_TRIED - 1, 65535)
    for number in range(first, last + 1):
        # With its protocol named, asyncio sends small answers at once (TCP_NODELAY).
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            if os.name == "posix":  # On Windows this would share a port that is in use.
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((HOST, number))
            listener.listen()
        except OSError as error:
            listener.close()
            cause = error.strerror
        else:
            return listener
    raise InputError(f"no port from {first} to {last} can be used: {cause}", "port")


class Server(uvicorn.Server):
    """It stops running work before it waits for requests to end, so that Ctrl-C is prompt."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        app: Any = self.config.app
        app.state.app.stopping.set()
        await super().shutdown(sockets)


def _prepare(app: App) -> None:
    """Do now what would otherwise hold up the computer's first move."""
    rules = app.settings.rules
    if app.builds:
        app.builds.want(rules)
    players.warm_up(wait=False)
    if tables := find_tables(rules).tables:
        perfect.warm_up(tables, wait=False)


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
    with listen(port) as listener:
        taken = listener.getsockname()[1]
        if port and taken != port:
            print(f"Port {port} is not free, so bagh took port {taken}.", file=sys.stderr)
        address = f"http://{HOST}:{taken}/"
        print(f"Play Bagh Chal at {address} (Ctrl-C stops it)", flush=True)
        if open_browser:
            threading.Thread(target=_open_browser, args=(address,), daemon=True).start()
        preparation = threading.Timer(_HEAD_START_SECONDS, _prepare, (app.state.app,))
        preparation.daemon = True
        preparation.start()
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2)
        with contextlib.suppress(KeyboardInterrupt):
            Server(config).run([listener])
        preparation.cancel()
