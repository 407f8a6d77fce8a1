"""`bagh serve`."""

from typing import Annotated

import typer

ObxOrigins = Annotated[
    list[str] | None,
    typer.Option(metavar="URL", help="A website whose board may call /obx. May be repeated."),
]


def command(
    host: Annotated[
        str,
        typer.Option(metavar="H", help="The address to listen on; 0.0.0.0 opens it to others."),
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port; 0 takes a free one.")
    ] = 8000,
    url: Annotated[
        list[str] | None,
        typer.Option(
            "--url",
            metavar="URL",
            help="The address that visitors type, if it has a name: https://bagh.example.org. "
            "May be repeated.",
        ),
    ] = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="IP",
            help="A reverse proxy on another machine, whose X-Forwarded headers are trusted.",
        ),
    ] = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=N", help="Change a limit, as in watchers=500. May be repeated."),
    ] = None,
    obx_origin: ObxOrigins = None,
    no_solve: Annotated[
        bool,
        typer.Option("--no-solve", help="Build no tables, and load the engine only when needed."),
    ] = False,
    access_log: Annotated[bool, typer.Option("--access-log", help="Log every request.")] = False,
) -> None:
    """Host the app for a family, a school or a club, with live games between visitors."""
    from bagh.online.limits import Limits
    from bagh.server.hosted.server import serve

    limits = Limits().changed(limit or ())
    serve(
        host,
        port,
        url or [],
        proxy or [],
        limits,
        solve=not no_solve,
        access_log=access_log,
        obx_origins=obx_origin or [],
    )
