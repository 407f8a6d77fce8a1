"""The site's small files: the page, its scripts, the manifest and the service worker."""

import base64
import hashlib
import json
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bagh import pages
from bagh.app.api import PREFIX, dispatch
from bagh.app.settings import Settings
from bagh.app.visit import App
from bagh.locales import say
from bagh.pages import digest

_COLOUR = "#440b0a"
#: Many hosts set no headers, so the page itself forbids any other origin.
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'none'"
)


def _about(play_server: str | None) -> dict[str, Any]:
    """The app's own answer, with the first position's legal moves: the page holds no rules."""
    with tempfile.TemporaryDirectory() as folder:
        app = App(Settings(Path(folder) / "games.sqlite", may_solve=False))
        answer = dispatch(app, "GET", f"{PREFIX}/app")
        app.close()
    return {**json.loads(answer.body), "play_server": play_server}


def _manifest(folder: str) -> dict[str, Any]:
    icons = [
        {"src": f"{folder}/site/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    return {
        "name": say("en", "app", "app.name"),
        "description": say("en", "app", "home.tagline"),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _COLOUR,
        "theme_color": _COLOUR,
        "categories": ["games", "education"],
        "icons": icons,
    }


def _page(folder: str, site: Mapping[str, Any]) -> str:
    data = json.dumps(site, separators=(",", ":")).replace("<", "\\u003c")
    head = [
        '<meta charset="utf-8" />',
        f'<meta http-equiv="content-security-policy" content="{_POLICY}" />',
        '<link rel="manifest" href="manifest.json" />',
        f'<link rel="apple-touch-icon" href="{folder}/site/icon-192.png" />',
        f'<link rel="stylesheet" href="{folder}/site/site.css" />',
        f'<script type="application/json" id="site">{data}</script>',
    ]
    html = pages.page(folder, "site/index.js")
    return html.replace("<html ", "<html data-site ").replace(head[0], "\n    ".join(head))


def _integrity(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def site_files(
    python: Mapping[str, bytes], tables: Mapping[str, Any], play_server: str | None
) -> dict[str, bytes]:
    """Every file but the packs, by its path. The last two name the others, so write them last."""
    static = dict(pages.files())
    folder = f"app/{digest(static)}"
    service_worker = static.pop("site/service-worker.js")
    del static["index.html"]
    files = {f"{folder}/{name}": data for name, data in static.items()}
    downloads = {}
    for name, data in python.items():
        # Not .gz, which some hosts would mark as an encoding, and some not.
        files[url := f"python/{name}-{digest({name: data})}.bin"] = data
        downloads[name] = {"url": url, "bytes": len(data)}
    files["manifest.json"] = json.dumps(_manifest(folder), indent=2).encode()
    site = {"about": _about(play_server), "python": downloads, "tables": tables}
    cache = digest(files | {"site": json.dumps(site).encode()})
    page = _page(folder, {**site, "cache": cache})
    # The page goes inside the service worker, so that it is always the page of these files.
    sums = {path: _integrity(data) for path, data in files.items() if "/" in path}
    definition = f"const SITE = {json.dumps({'cache': cache, 'page': page, 'files': sums})};\n"
    files["index.html"] = page.encode()
    return files | {"service-worker.js": definition.encode() + service_worker}
