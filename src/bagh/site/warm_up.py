"""What Python does before its memory is saved for the site, and so never does on a phone."""

import gc
import importlib
import json
import tempfile
from pathlib import Path

from bagh.app.api import PREFIX, dispatch
from bagh.app.operations import all_operations
from bagh.app.settings import Settings
from bagh.app.visit import App
from bagh.site.worker import blank_tables
from bagh.tables.registry import provide_with


def warm_up() -> None:
    """Import every operation, and go through a first move and its reply."""
    for module in ("compression.zstd", "bagh.site.late_files"):
        importlib.import_module(module)
    provide_with(blank_tables)
    all_operations()
    with tempfile.TemporaryDirectory() as folder:
        app = App(Settings(Path(folder) / "games.sqlite", may_solve=False))
        for level in (3, 5, 8):
            new = json.dumps({"level": level, "moves": ["c1"]}).encode()
            game = json.loads(dispatch(app, "POST", f"{PREFIX}/games", "", new).body)
            reply = dispatch(app, "POST", f"{PREFIX}/games/{game['id']}/reply")
            assert reply.status == 200, reply
        app.close()
    gc.collect()
    gc.freeze()  # Later collections need not walk through all that is loaded now.
