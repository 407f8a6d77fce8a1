"""The process of `bagh serve`: its socket, its log, its tuning and its way out."""

import gc
import ipaddress
import logging
import os
import signal
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress

import psutil
import uvicorn
from fastapi import FastAPI

import bagh
from bagh.errors import InputError, quoted
from bagh.online.backup import server_folder, sole_use
from bagh.online.limits import Limits
from bagh.rules import STANDARD, TRADITIONAL
from bagh.server.guards import origin_of
from bagh.server.hosted.app import create_hosted_app
from bagh.server.hosted.connections import HttpWithDeadline, WebSocketWithoutCycles
from bagh.server.hosted.visitors import is_this_machine
from bagh.server.launch import Server, collect_seldom, listen, prepare
from bagh.solver.background import TableBuilds
from bagh.tables import catalogue

_EVERYWHERE = ("0.0.0.0", "::")
_log = logging.getLogger("bagh")


def _proxy(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text.strip(), strict=False))
    except ValueError:
        raise InputError(f"--proxy takes an IP address or network, not {quoted(text)}") from None


def _in_both_forms(networks: Sequence[str]) -> list[str]:
    """On `--host ::`, the IPv4 address 127.0.0.1 arrives as ::ffff:127.0.0.1."""
    four = [each for each in map(ipaddress.ip_network, networks) if each.version == 4]
    return [*networks, *(f"::ffff:{each.network_address}/{96 + each.prefixlen}" for each in four)]


def _addresses(host: str, port: int) -> list[str]:
    """Where the server can be reached, the likeliest for other machines first."""
    hosts = [host]
    if host in _EVERYWHERE:
        up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
        found = [
            each for name, listed in psutil.net_if_addrs().items() if name in up for each in listed
        ]
        hosts = [each.address for each in found if each.family == socket.AF_INET] or ["127.0.0.1"]
        # Home and school networks are mostly 192.168 or 10; containers' bridges are 172.
        hosts.sort(
            key=lambda ip: (is_this_machine(ip), ip[:4] in ("172.", "169."), ip[:4] != "192.")
        )
    names = [f"[{name}]" if ":" in name else name for name in hosts]
    return [origin_of(f"http://{name}:{port}", "--host") for name in names]


def _tune(limits: Limits) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.sockets if hard < 0 else min(hard, 2 * limits.sockets)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    # The event loop gives up the GIL at every send. While a thread runs Python, the loop gets it
    # back only after this long, and the default is 5 ms.
    sys.setswitchinterval(0.0002)
    collect_seldom()  # With `_collect_young`, at most every ten minutes or so.


async def _collect_young() -> None:
    # Python collects when the heap grows. In a steady heap, the young generation would swell
    # until collecting it took as long as collecting everything.
    gc.collect(1)


def configure(app: FastAPI, limits: Limits, proxies: Sequence[str]) -> uvicorn.Config:
    """How uvicorn runs the app."""
    return uvicorn.Config(
        app,
        http=HttpWithDeadline,
        ws=WebSocketWithoutCycles,
        ws_max_size=limits.message_bytes,
        ws_per_message_deflate=False,
        ws_ping_interval=None,  # A page cannot see these pings, so channels send their own.
        forwarded_allow_ips=_in_both_forms(["127.0.0.1", "::1", *proxies]),
        server_header=False,
        log_config=None,
        log_level="warning",
        timeout_graceful_shutdown=5,
        callback_notify=_collect_young,
        timeout_notify=0,  # Once a second.
    )


def serve(
    host: str,
    port: int,
    urls: Sequence[str],
    proxies: Sequence[str],
    limits: Limits,
    *,
    solve: bool,
    access_log: bool,
    obx_origins: Sequence[str] = (),
) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    urls, proxies = [origin_of(url, "--url") for url in urls], list(map(_proxy, proxies))
    boards = [origin_of(url, "--obx-origin") for url in obx_origins]
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    _log.setLevel(logging.INFO)
    folder, machine = server_folder(), socket.gethostname().lower()
    with sole_use(folder), listen(port, host) as listener:
        urls = list(dict.fromkeys(urls + _addresses(host, listener.getsockname()[1])))
        names = (machine, f"{machine.partition('.')[0]}.local")
        config = configure(create_hosted_app(folder, limits, urls, names, boards), limits, proxies)
        if access_log:
            logging.getLogger("uvicorn.access").setLevel(logging.INFO)
        config.load()
        server = Server(config)
        # uvicorn raises the signal again after its shutdown, and by default that would kill us.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        _tune(limits)
        print(f"Serving Bagh Chal at {' and '.join(urls)} (Ctrl-C stops it)", flush=True)
        if len(urls) == 1 and is_this_machine(host):
            _log.info("only this computer can connect; --host 0.0.0.0 lets others in")
        _log.info("bagh %s started; its data is in %s", bagh.__version__, folder)
        solve = solve and not os.environ.get("BAGH_NO_SOLVE")
        builds = TableBuilds()
        for rules in (TRADITIONAL, STANDARD):
            if not catalogue.is_built(rules):
                advice = "building them" if solve else f"run `{catalogue.solve_command(rules)}`"
                _log.info("no tables for %s rules yet: %s", rules, advice)
            if solve:
                prepare(rules, builds)
        try:
            server.run([listener])
        finally:
            builds.stop()
    _log.info("stopped cleanly")
