"""Python for the browser: Pyodide from npm, with the app already imported into its memory."""

import gzip
import importlib.metadata
import json
import re
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path

from filelock import FileLock

import bagh
from bagh import files
from bagh.pages import digest
from bagh.paths import cache_folder
from bagh.site import node
from bagh.site.late_files import LIST

#: The distributions that the app imports. Their plain Python and their data are taken.
LIBRARIES = ("attrs", "cattrs", "chardet", "platformdirs", "typing_extensions")
_DESKTOP_ONLY = re.compile(
    "bagh/(cli|compiled|envs|online|pages|server|solver|terminal|truth|ugi"
    "|site/(npm|licences)|players/match)/|.*(__pycache__|room.bin)"
)
_STANDARD_LIBRARY = "/lib/python314.zip"
#: A larger file is a download of its own.
_LARGE = 200_000
_KEPT_BUILDS = 4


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


def cached(
    kind: str, inputs: Mapping[str, bytes], make: Callable[[], Mapping[str, bytes]]
) -> dict[str, bytes]:
    """Files that come out differently each time that they are made, such as a snapshot.

    They are kept, so that phones are not sent new ones when their inputs are the same.
    """
    home = cache_folder() / "site"
    home.mkdir(parents=True, exist_ok=True)
    kept = home / f"{kind}-{digest(inputs)}.zip"
    with FileLock(home / f"{kind}.lock"):
        if not kept.exists():
            earlier = sorted(home.glob(f"{kind}-*.zip"), key=lambda file: -file.stat().st_mtime)
            for old in earlier[_KEPT_BUILDS - 1 :]:
                old.unlink()
            made = make()
            with files.atomic(kept) as draft, zipfile.ZipFile(draft, "w") as archive:
                for name, data in made.items():
                    archive.writestr(name, data)
        with zipfile.ZipFile(kept) as archive:
            return {name: archive.read(name) for name in archive.namelist()}


def joined(contents: Mapping[str, bytes]) -> bytes:
    """Files as one download: in gzip, a line of JSON with each name and size, and then the data."""
    sizes = json.dumps([[name, len(data)] for name, data in contents.items()])
    return gzip.compress(b"".join([sizes.encode(), b"\n", *contents.values()]), mtime=0)


def _download_for(path: str, size: int) -> str:
    if path.startswith("/app/chardet/"):
        return "chardet"
    return Path(path).stem if size > _LARGE else "rest"


def _build(project: Path, code: dict[str, bytes]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        node.lay_out(scratch, {"sources.json": json.dumps([*code]).encode(), **code})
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
