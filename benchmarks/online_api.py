"""Run schemathesis on every route of a real `bagh serve`: `python -m benchmarks.online_api`.

It uses the tables of $BAGH_HOME, if there are any. Further arguments go to `schemathesis run`.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import httpx

from bagh.tables import catalogue
from benchmarks.online_client import GAMES, Server

#: With the usual limits, most requests would get no further than a 429.
_RAISED = (
    "requests-per-minute",
    "address-requests-per-minute",
    "new-games-per-hour",
    "address-new-games-per-hour",
    "unfinished-games",
    "saved-games",
    "engine-seconds-per-minute",
)
#: A schema cannot say which moves are legal, so a request that fits it may rightly be refused.
_LEFT_OUT = "positive_data_acceptance"


def _prepare(server: Server, home: Path) -> str:
    """Write the settings, with ids that exist for routes that need one. Return the cookie."""
    with httpx.Client(base_url=server.url, trust_env=False, timeout=120) as client:
        online = client.post(GAMES, json={}).json()["id"]
        terms = {"name": "Club", "rounds": 3}
        tournament = client.post("/api/v1/tournaments", json=terms).json()["id"]
        saved = client.post("/api/v1/games", json={}).json()["id"]
        puzzle = client.get("/api/v1/coach/next-puzzle").json()["id"]
        lesson = client.get("/api/v1/coach/lessons").json()[0]["id"]
        cookie = client.cookies["bagh_visitor"]
    known = (
        ("/online/games/.+/", "game_id", online),
        ("/tournaments/", "tournament", tournament),
        ("/v1/games/.+/", "game_id", saved),
        ("/puzzles/|/exercises/", "name", puzzle),
        ("/lessons/", "name", lesson),
    )
    # 413 refuses an overlong string as rightly as 422 does.
    lines = ["[checks.negative_data_rejection]", 'expected-statuses = ["4xx"]']
    for paths, name, value in known:
        lines += ["[[operations]]", f'include-path-regex = "{paths}"']
        lines += [f'parameters = {{ "path.{name}" = "{value}" }}']
    (home / "schemathesis.toml").write_text("\n".join(lines))
    return cookie


def fuzz(home: Path, options: Sequence[str]) -> int:
    """Serve from an empty home, and return the exit status of schemathesis."""
    (home / "tables").mkdir(parents=True)
    for file in catalogue.folder().glob("*.bagh"):
        with suppress(OSError):
            (home / "tables" / file.name).symlink_to(file)
    with Server(home, *(f"--limit={name}=1000000" for name in _RAISED)) as server:
        command = [sys.executable, "-m", "schemathesis.cli", "run"]
        command += [f"{server.url}/api/v1/openapi.json", "--checks=all", "--seed=1"]
        command += [f"--exclude-checks={_LEFT_OUT}", "--request-timeout=120"]
        command += [f"--header=Cookie: bagh_visitor={_prepare(server, home)}", *options]
        environment = {**os.environ, "NO_PROXY": "127.0.0.1", "PYTHONUTF8": "1"}
        status = subprocess.run(command, cwd=home, env=environment, check=False).returncode
    log = server.log.read_text()
    if "Traceback" in log:
        print(log, file=sys.stderr)
        return 1
    return status


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(fuzz(Path(folder), sys.argv[1:] or ["--max-examples=50"]))
