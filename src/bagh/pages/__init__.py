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
_JOINED_SHEET = "css/joined.css"
_SHEET = re.compile(r'<link rel="stylesheet" href="/static/(.+?)" />\s*')
_EVERY_LANGUAGE = re.compile(r"<!-- in every language: ([\w.-]+) -->")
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
    paths = (path for path in _FOLDER.rglob("*") if path.suffix in TYPES)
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


def _in_every_language(key: re.Match[str]) -> str:
    texts = {code: escape(say(code, "app", key[1])) for code in LANGUAGES}
    return "".join(f'<p lang="{code}">{text}</p>' for code, text in texts.items())


def page(folder: str, *modules: str) -> str:
    """The HTML page, for files that are in `folder`.

    It names all that the first screen and `modules` import. A browser would otherwise find them
    one level at a time, with a round trip for each.
    """
    needed = _with_imports("main.js", "screens/home.js", *modules)[1:]
    links = [f'<link rel="stylesheet" href="/static/{_JOINED_SHEET}" />']
    links += [f'<link rel="modulepreload" href="/static/{name}" />' for name in needed]
    links += ['<link rel="preload" href="/static/locales/index.json" as="fetch" crossorigin />']
    html = _EVERY_LANGUAGE.sub(_in_every_language, _SHEET.sub("", files()["index.html"].decode()))
    html = html.replace("</head>", "  " + "\n    ".join(links) + "\n  </head>")
    return html.replace('"/static/', f'"{folder}/')
