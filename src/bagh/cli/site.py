"""`bagh site`."""

import json
import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from bagh.cli.options import Json
from bagh.cli.progress import progress_bar
from bagh.errors import InputError, quoted
from bagh.rules import STANDARD, TRADITIONAL

_TRY = 'To try it:\n  {python} -m http.server --directory "{folder}"'
_PUBLISH_WHOLE = """\
To publish it on Cloudflare Pages, with a free account (the second line only the first time):
  npx wrangler login
  npx wrangler pages project create bagh --production-branch main
  npx wrangler pages deploy "{folder}" --project-name bagh --branch main
It has too many files to drag into a host's web page. For that, write it with --no-tables."""
_PUBLISH_SMALL = """\
To publish it on Cloudflare Pages, with a free account: at https://dash.cloudflare.com open
Workers & Pages > Create application > Get started > Drag and drop your files,
name the project, drag the folder in, and choose Deploy site."""


def command(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A new or empty folder, or an earlier site.")
    ],
    no_tables: Annotated[
        bool, typer.Option("--no-tables", help="A small site, exact only in the sliding phase.")
    ] = False,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="A `bagh serve` to link to for play by link.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Write the app as a static site, which phones install and play offline. It needs Node.js."""
    # These load NumPy and Numba, which would slow `bagh --help`.
    from bagh.site.build import check_folder, write_site
    from bagh.site.runtime import prepare_runtime
    from bagh.solver.build import solve

    if server is not None and not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", server):
        raise InputError(f"--server is an address like https://example.org, not {quoted(server)}")
    check_folder(folder)
    print("Preparing Python for the browser", file=sys.stderr)
    runtime = prepare_runtime()
    try:
        for rules in (TRADITIONAL, STANDARD):
            print(f"Checking the tables for {rules} rules, or building them", file=sys.stderr)
            with progress_bar() as report:
                solve(rules, report)
    except KeyboardInterrupt:
        os._exit(130)  # A normal exit would wait for a thread that is compiling.
    with progress_bar() as report:
        written = write_site(
            folder, runtime, placement=not no_tables, play_server=server, report=report
        )
    if as_json:
        print(json.dumps({"folder": str(folder), **written._asdict()}))
    else:
        print(f"Wrote {written.files:,} files, {written.bytes / 1e6:.0f} MB, to {folder}")
        print(_TRY.format(python="py" if os.name == "nt" else "python3", folder=folder))
        print(_PUBLISH_SMALL if no_tables else _PUBLISH_WHOLE.format(folder=folder))
