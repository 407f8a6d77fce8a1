"""Hand out the pages' files over HTTP."""

import functools
import gzip
import posixpath
import re

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from bagh.pages import TYPES, digest, files, page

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
        await Response(data, 200, headers, TYPES[posixpath.splitext(name)[1]])(scope, receive, send)
