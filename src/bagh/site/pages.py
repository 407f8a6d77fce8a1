"""The site's small files: the page, its scripts and words, the manifest and the service worker."""

import base64
import hashlib
import json
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bagh import pages
from bagh.locales import LANGUAGES, say
from bagh.pages import digest
from bagh.site import node
from bagh.site.early_game import ask
from bagh.site.file_sets import lay_out
from bagh.site.notices import notices
from bagh.site.warm_up import scratch_app

_COLOUR = "#440b0a"
#: Many hosts set no headers, so the page itself forbids any other origin.
_POLICY = (
    "default-src 'self'; script-src 'self' '{script}'; style-src 'self' '{style}'; "
    "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'none'"
)
#: What other scripts, such as the tests', may import from the joined one. See site/entry.js.
_EXPORTED = ("core/api.js", "core/router.js")


def _about(play_server: str | None) -> dict[str, Any]:
    """The app's own answer, with the first position's legal moves: the page holds no rules."""
    with scratch_app() as app:
        return ask(app, "GET", "/app") | {"play_server": play_server}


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


def _words(published: bytes, placement: bool) -> bytes:
    """Where a phrase speaks of a server, or of tables to come, the site has one of its own."""
    words = json.loads(published)
    for key in list(words):
        small = None if placement else words.get(f"site.small.{key}")
        words[key] = small or words.get(f"site.instead.{key}", words[key])
    return json.dumps(words, ensure_ascii=False, separators=(",", ":")).encode()


def _bundled(static: Mapping[str, bytes]) -> dict[str, bytes]:
    """`main.js`, `site/worker.js` and `sheet.css`."""
    sheet = static[pages.JOINED_SHEET] + static["site/site.css"]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        lay_out(scratch / "static", {**static, pages.JOINED_SHEET: sheet})
        arguments = "bundle.js", scratch, pages.JOINED_SHEET
        node.run("node", *arguments, folder=node.project(), job="join the scripts")
        names = "main.js", "site/worker.js", "sheet.css"
        return {name: (scratch / "bundled" / name).read_bytes() for name in names}


def _app_files(replies: Mapping[str, bytes], placement: bool) -> dict[str, bytes]:
    static = pages.files()
    joined = {"index.html", "site/site.css", pages.JOINED_SHEET, *pages.sheets()}
    files = {name: static[name] for name in static.keys() - joined if not name.endswith(".js")}
    files |= _bundled(static) | dict.fromkeys(_EXPORTED, b'export * from "../main.js";\n')
    for name in (f"locales/{code}.json" for code in LANGUAGES):
        files[name] = _words(files[name], placement)
    files |= {f"site/replies/{name}.bin": data for name, data in replies.items()}
    return dict(sorted(files.items())) | {"licences.txt": notices()}


def _integrity(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def _page(folder: str, style: bytes, site: Mapping[str, Any]) -> str:
    """All that the first board needs is in the page or named by it, and so takes one more trip."""
    static = pages.files()
    script = static["old-browser.js"] + static["site/preload-words.js"]
    script = script.replace(b"\r\n", b"\n")  # As a browser does before it takes the checksum.
    policy = _POLICY.format(script=_integrity(script), style=_integrity(style))
    data = json.dumps(site, separators=(",", ":")).replace("<", "\\u003c")
    charset = '<meta charset="utf-8" />'
    first = [
        charset,
        f'<meta http-equiv="content-security-policy" content="{policy}" />',
        f'<link rel="modulepreload" href="{folder}/main.js" />',
        f'<link rel="preload" href="{folder}/locales/index.json" as="fetch" crossorigin />',
        f'<script data-words="{folder}/locales/" data-languages="{" ".join(LANGUAGES)}">'
        f"{script.decode()}</script>",
    ]
    last = [
        '<link rel="manifest" href="manifest.json" />',
        f'<link rel="apple-touch-icon" href="{folder}/site/icon-192.png" />',
        f"<style>{style.decode()}</style>",
        f'<script type="application/json" id="site">{data}</script>',
        "</head>",
    ]
    html = re.sub(r'<script src="[^"]*old-browser.js"></script>\s*', "", pages.bare_page(folder))
    html = html.replace("<html ", "<html data-site ").replace(charset, "\n    ".join(first))
    return html.replace("</head>", "\n    ".join(last))


def site_files(
    python: Mapping[str, bytes],
    replies: Mapping[str, bytes],
    tables: Mapping[str, Any],
    play_server: str | None,
) -> dict[str, bytes]:
    """Every file but the packs, by its path. The last two name the others, so write them last."""
    app = _app_files(replies, placement=tables["packs"] > tables["sliding"])
    folder, style = f"app/{digest(app)}", app.pop("sheet.css")
    files = {f"{folder}/{name}": data for name, data in app.items()}
    downloads = {}
    for name, data in python.items():
        # Not .gz, which some hosts would mark as an encoding, and some not.
        files[url := f"python/{name}-{digest({name: data})}.bin"] = data
        downloads[name] = {"url": url, "bytes": len(data)}
    sums = {path: _integrity(data) for path, data in files.items()}
    files["manifest.json"] = json.dumps(_manifest(folder), indent=2).encode()
    site: dict[str, Any] = {"about": _about(play_server), "python": downloads, "tables": tables}
    site |= {"replies": list(replies), "files": len(sums)}
    cache = digest(files | {"site": json.dumps(site).encode()})
    page = _page(folder, style, {**site, "cache": cache})
    # The page goes inside the service worker, so that it is always the page of these files.
    definition = f"const SITE = {json.dumps({'cache': cache, 'page': page, 'files': sums})};\n"
    service_worker = definition.encode() + pages.files()["site/service-worker.js"]
    return files | {"index.html": page.encode(), "service-worker.js": service_worker}
