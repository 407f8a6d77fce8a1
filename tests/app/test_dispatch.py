"""The app with no server, as the site's worker runs it."""

import json
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from bagh.app.api import dispatch
from bagh.app.settings import Settings
from bagh.app.visit import App
from bagh.server.app import create_app


@pytest.mark.parametrize("installed", [True, False])
def test_the_app_neither_imports_nor_needs_what_a_browser_lacks(home_with_tables, installed):
    """Where Numba is installed, the players load it once they search."""
    script = f"""
import sys
lacking = ["fastapi", "starlette", "pydantic", "numpy", "numba"]
if not {installed}:
    sys.modules.update(dict.fromkeys(lacking))
from bagh.app import api
from bagh.app.settings import Settings
from bagh.app.visit import App
from bagh.paths import data_folder
app = App(Settings(data_folder() / "games.sqlite", may_solve=False))
for path in ["games"] if {installed} else ["games", "analysis", "coach/hint", "coach/review"]:
    assert api.dispatch(app, "POST", "/api/v1/" + path, "", b'{{"moves": ["b1"]}}').status < 300
print([name for name in lacking if sys.modules.get(name)])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "[]\n", done.stderr


@pytest.mark.parametrize(
    ("method", "address", "body", "status"),
    [
        ("GET", "/app", "", 200),
        ("POST", "/line", '{"moves": ["b1", "a1xc1", "b1", "c1a1"]}', 200),
        ("POST", "/line", '{"moves": ["b1", 2]}', 422),
        ("POST", "/line", "{", 400),
        ("POST", "/records/read?rules=standard%2Ccaptures%3D3", '[Goats "माया"] 1. c1', 200),
        ("GET", "/coach/lessons/mov%65s?lang=ne", "", 200),
        ("GET", "/coach/lessons?lang=", "", 422),
        ("GET", "/games?limit=0", "", 422),
        ("DELETE", "/games/none", "", 404),
        ("GET", "/nothing", "", 404),
        ("PUT", "/games", "", 405),
    ],
)
def test_both_doors_give_the_same_answer(home, method, address, body, status):
    settings = Settings(home / "games.sqlite", may_solve=False)
    with TestClient(create_app(settings), base_url="http://localhost/api/v1") as client:
        headers = {"content-type": "application/json"}
        served = client.request(method, address, content=body, headers=headers)
    path, _, query = f"/api/v1{address}".partition("?")
    answer = dispatch(App(settings), method, path, query, body.encode())
    assert (answer.status, served.status_code) == (status, status)
    assert json.loads(answer.body) == served.json()
