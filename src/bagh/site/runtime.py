"""Python for the browser: Pyodide from npm, with the app already imported into its memory."""

import gzip
import importlib.metadata
import json
import re
import tempfile
from collections import defaultdict
from pathlib import Path

import bagh
from bagh.site import node
from bagh.site.file_sets import cached, joined, lay_out
from bagh.site.late_files import LIST

#: The distributions that the app imports. Their plain Python and their data are taken.
LIBRARIES = ("attrs", "cattrs", "chardet", "platformdirs", "typing_extensions")
_DESKTOP_ONLY = re.compile(
    "bagh/(cli|compiled|envs|online|pages|server|solver|terminal|truth|ugi"
    "|site/(npm|licences)|players/match)/|.*__pycache__"
)
_STANDARD_LIBRARY = "/lib/python314.zip"
#: A larger file is a download of its own.
_LARGE = 200_000


def sources() -> dict[str, bytes]:
    """The files that Python may import or read in the browser, by their path under /app."""
    top = Path(bagh.__file__).parent
    found = {file.relative_to(top.parent).as_posix(): file for file in top.rglob("*")}
    for library in LIBRARIES:
        listed = importlib.metadata.files(library) or []
        wanted = (file for file in listed if file.suffix in (".py", ".bin"))
        found |= {file.as_posix(): Path(file.locate()) for file in wanted}
    return {
        name: file.read_bytes()
        for name, file in sorted(found.items())
        if file.is_file() and not _DESKTOP_ONLY.match(name)
    }


def _download_for(path: str, size: int) -> str:
    if path.startswith("/app/chardet/"):
        return "chardet"
    return Path(path).stem if size > _LARGE else "rest"


def _build(project: Path, code: dict[str, bytes]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        lay_out(scratch, {"sources.json": json.dumps([*code]).encode(), **code})
        node.run("node", "snapshot.js", scratch, folder=project, job="start Python")
        memory = (scratch / "memory").read_bytes()
        loaded = set(json.loads((scratch / "modules.json").read_bytes()))
    pyodide = project / "node_modules" / "pyodide"
    unread = {path: data for name, data in code.items() if (path := f"/app/{name}") not in loaded}
    # The whole zip, as it is, since the snapshot remembers where each module lies in it.
    unread[_STANDARD_LIBRARY] = (pyodide / "python_stdlib.zip").read_bytes()
    late: dict[str, dict[str, bytes]] = defaultdict(dict)
    for path, data in unread.items():
        late[_download_for(path, len(data))][path] = data
    start = {name: (pyodide / name).read_bytes() for name in ("pyodide.mjs", "pyodide.asm.mjs")}
    info = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    start["info"] = json.dumps(info).encode()
    start[LIST] = json.dumps({path: name for name in late for path in late[name]}).encode()
    start |= dict.fromkeys(unread, b"")  # So that Python finds them, and tries to open them.
    return {
        "wasm": gzip.compress((pyodide / "pyodide.asm.wasm").read_bytes(), mtime=0),
        "memory": gzip.compress(memory, mtime=0),
        "start": joined(start),
        **{name: joined(contents) for name, contents in late.items()},
    }


def prepare_runtime() -> dict[str, bytes]:
    """Python and the app as downloads, in gzip, since not every host compresses.

    Python starts from `wasm`, `memory` and `start`. The others are `bagh.site.late_files`.
    """
    project, code = node.project(), sources()
    version = node.run("node", "--version", folder=project, job="start")
    tools = {"tools": f"{project.name} {version}".encode()}
    return cached("python", code | tools, lambda: _build(project, code))
