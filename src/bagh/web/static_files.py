"""The pages' files, as the servers and the static site hand them out.

They go in a folder that is named after their contents, so a browser may keep them for ever and
never mixes two versions. Only the one HTML page, which names that folder, is fetched anew.
"""

import functools
import gzip
import hashlib
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from bagh.locales import published

_FOLDER = Path(__file__).with_name("static")
#: Not `mimetypes`: on Windows it reads the registry, where these are often wrong.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_JOINED_SHEET = "css/joined.css"
_SHEET = re.compile(r'<link rel="stylesheet" href="/static/(.+?)" />\s*')
_IMPORT = re.compile(r'^(?:import|export) [^;(=]*?"(\.[^"]+)";', re.MULTILINE)


def digest(contents: Mapping[str, bytes]) -> str:
    """A short name that changes whenever any of some files does."""
    whole = hashlib.sha256()
    for name, data in sorted(contents.items()):
        whole.update(name.encode() + hashlib.sha256(data).digest())
    return whole.hexdigest()[:12]


@functools.cache
def files() -> Mapping[str, bytes]:
    """Every file by its path under static/, with the words, and the page's sheets joined in one."""
    paths = (path for path in _FOLDER.rglob("*") if path.suffix in _TYPES)
    found = {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in paths}
    found |= {f"locales/{name}": words for name, words in published().items()}
    sheets = _SHEET.findall(found["index.html"].decode())
    return found | {_JOINED_SHEET: b"\n".join(found[sheet] for sheet in sheets)}


def _with_imports(*modules: str) -> list[str]:
    found = list(modules)
    for module in found:  # The list grows as it is read.
        for target in _IMPORT.findall(files()[module].decode()):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(module), target))
            found += [name] * (name not in found)
    return found


def page(folder: str, *modules: str) -> str:
    """The HTML page, for files that are in `folder`.

    It names all that the first screen and `modules` import. A browser would otherwise find them
    one level at a time, with a round trip for each.
    """
    needed = _with_imports("main.js", "pages/home.js", *modules)[1:]
    links = [f'<link rel="stylesheet" href="/static/{_JOINED_SHEET}" />']
    links += [f'<link rel="modulepreload" href="/static/{name}" />' for name in needed]
    links += ['<link rel="preload" href="/static/locales/index.json" as="fetch" crossorigin />']
    html = _SHEET.sub("", files()["index.html"].decode())
    html = html.replace("</head>", "  " + "\n    ".join(links) + "\n  </head>")
    return html.replace('"/static/', f'"{folder}/')


_compressed = functools.cache(gzip.compress)


class Pages:
    """ASGI app: the files under /static/, and for any other address outside the API the page."""

    def __init__(self, not_found: ASGIApp) -> None:
        self._not_found = not_found
        self._folder = f"/static/{digest(files())}"
        self._page = page(self._folder).encode()

    def _find(self, path: str) -> tuple[str, bytes | None, str]:
        """The name, the contents and how long they may be kept. No path reaches the disk."""
        for folder, keep in (
            (self._folder, "max-age=31536000, immutable"),
            ("/static", "no-cache"),
        ):
            if path.startswith(f"{folder}/"):
                return path, files().get(path[len(folder) + 1 :]), keep
        return "index.html", None if path.startswith("/api/") else self._page, "no-store"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name, data, keep = self._find(scope["path"])
        if data is None or scope.get("method") not in ("GET", "HEAD"):
            return await self._not_found(scope, receive, send)
        headers = {"cache-control": keep, "vary": "accept-encoding"}
        accepted = Headers(scope=scope).get("accept-encoding", "")
        if re.search(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", accepted):
            data, headers["content-encoding"] = _compressed(data), "gzip"
        await Response(data, 200, headers, _TYPES[posixpath.splitext(name)[1]])(
            scope, receive, send
        )
