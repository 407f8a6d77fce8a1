"""Progress that release 16ddb1e stored opens whole. Its own code wrote progress-2.sql."""

import contextlib
import json
import sqlite3
from pathlib import Path

from bagh.app.api import dispatch
from bagh.app.settings import Settings
from bagh.app.visit import App


def test_version_2_opens_whole_and_gains_its_days(tmp_path):
    file = tmp_path / "games.sqlite"
    with contextlib.closing(sqlite3.connect(file)) as db:
        db.executescript(Path(__file__).with_name("progress-2.sql").read_text("utf-8"))
    with contextlib.closing(App(Settings(file, may_solve=False))) as app:
        puzzles, own, lessons, report = (
            json.loads(dispatch(app, "GET", f"/api/v1/{path}").body)
            for path in ("coach/puzzles", "coach/puzzles/own-1", "coach/lessons", "progress")
        )
    standing = puzzles["standing"]
    assert (standing["rating"], standing["solved"]) == (717, 1)
    assert standing["mistakes"] + standing["later"] == 1
    assert "fork" in [idea["id"] for idea in puzzles["missed"]]
    assert (own["played"], own["mark"]) == ("b1", "")
    assert [lesson["id"] for lesson in lessons if lesson["done"]] == ["moves"]
    assert report["days"] == ["2026-12-31"]
