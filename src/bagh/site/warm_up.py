"""What Python does before its memory is saved for the site, and so never does on a phone."""

import contextlib
import gc
import importlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bagh.app.settings import Settings
from bagh.app.visit import App
from bagh.site.early_game import advance, ask
from bagh.site.worker import blank_tables
from bagh.tables.registry import provide_with


@contextlib.contextmanager
def scratch_app() -> Iterator[App]:
    """An app whose games are thrown away afterwards."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(Path(folder) / "games.sqlite", may_solve=False)
        with contextlib.closing(App(settings)) as app:
            yield app


def warm_up() -> None:
    """Import every operation, and ask what the first page and a game's first moves ask."""
    for module in ("compression.zstd", "bagh.site.late_files"):
        importlib.import_module(module)
    provide_with(blank_tables)
    with scratch_app() as app:
        for level in (3, 5, 8):
            game = advance(app, ask(app, "POST", "/games", {"level": level}), "c1")
            ask(app, "POST", f"/games/{game['id']}/reply")
        for address in ("/games?waiting=true&limit=1", "/progress/today", "/tables"):
            ask(app, "GET", address)
    gc.collect()
    gc.freeze()  # Later collections need not walk through all that is loaded now.
