"""The pages' files, as the servers and the static site hand them out.

They go in a folder that is named after their contents, so a browser may keep them for ever and
never mixes two versions. Only the one HTML page, which names that folder, is fetched anew.
"""

import functools
import hashlib
import posixpath
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path

from bagh.locales import LANGUAGES, published, say

_FOLDER = Path(__file__).with_name("static")
#: Not `mimetypes`: on Windows it reads the registry, where these are often wrong.
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
JOINED_SHEET = "css/joined.css"
_SHEET = re.compile(r'<link rel="stylesheet" href="/static/(.+?)" />\s*')
#: What the page says by itself, where no script can choose a language.
_IN_EVERY_LANGUAGE = ("page.old-browser", "page.no-script")
_IMPORT = re.compile(r'^(?:import|export) [^;(=]*?"(\.[^"]+)";', re.MULTILINE)


def digest(contents: Mapping[str, bytes]) -> str:
    """A short name that changes whenever any of some files does."""
    whole = hashlib.sha256()
    for name, data in sorted(contents.items()):
        whole.update(name.encode() + hashlib.sha256(data).digest())
    return whole.hexdigest()[:12]


def sheets() -> list[str]:
    """The style sheets that every page has."""
    return _SHEET.findall((_FOLDER / "index.html").read_text("utf-8"))


@functools.cache
def files() -> Mapping[str, bytes]:
    """Every file by its path under static/, with the words, and the page's sheets joined in one."""
    paths = (path for path in _FOLDER.rglob("*") if path.suffix in TYPES)
    found = {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in paths}
    found |= {f"locales/{name}": words for name, words in published().items()}
    return found | {JOINED_SHEET: b"\n".join(found[sheet] for sheet in sheets())}


def _with_imports(*modules: str) -> list[str]:
    found = list(modules)
    for module in found:  # The list grows as it is read.
        for target in _IMPORT.findall(files()[module].decode()):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(module), target))
            found += [name] * (name not in found)
    return found


def bare_page(folder: str) -> str:
    """The HTML page with no style sheet, for files that are in `folder`."""
    html = _SHEET.sub("", files()["index.html"].decode())
    for key in _IN_EVERY_LANGUAGE:
        texts = (f'<p lang="{code}">{escape(say(code, "site", key))}</p>' for code in LANGUAGES)
        html = html.replace(f"<!-- {key} -->", "".join(texts))
    return html.replace('"/static/', f'"{folder}/')


def page(folder: str) -> str:
    """The HTML page as a server gives it.

    It names all that the first screen imports. A browser would otherwise find those modules one
    level at a time, with a round trip for each.
    """
    needed = _with_imports("main.js", "screens/home.js")[1:]
    links = [f'<link rel="stylesheet" href="{folder}/{JOINED_SHEET}" />']
    links += [f'<link rel="modulepreload" href="{folder}/{name}" />' for name in needed]
    links += [f'<link rel="preload" href="{folder}/locales/index.json" as="fetch" crossorigin />']
    return bare_page(folder).replace("</head>", "  " + "\n    ".join(links) + "\n  </head>")
