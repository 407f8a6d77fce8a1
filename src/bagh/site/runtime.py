"""Python for the browser: Pyodide from npm, with the app already imported into its memory."""

import gzip
import importlib.util
import io
import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from filelock import FileLock

from bagh import pages
from bagh.errors import BaghError
from bagh.pages import digest
from bagh.paths import cache_folder

_NPM = Path(__file__).with_name("npm")
#: The packages that the app imports. Only their plain Python files are taken.
_LIBRARIES = ("platformdirs", "charset_normalizer")
#: What only a desktop uses: compiled code and its data, and the other doors.
_DESKTOP_ONLY = re.compile(
    r"bagh/(cli|compiled|envs|solver|terminal|truth|ugi|web|site/npm|players/match)/|.*/room\.bin"
)
#: The largest parts of the standard library that neither the app nor what it imports can want.
_UNUSED_LIBRARY = re.compile(
    "_pydecimal|_pyio|_pyrepl|argparse|asyncio|concurrent|ctypes|dbm|doctest|email|ftplib|html|"
    "http|imaplib|logging/(config|handlers)|mailbox|multiprocessing|optparse|pdb|pickletools|"
    "pydoc|smtplib|tarfile|unittest|urllib/request|wsgiref|xml"
)
_NEEDS_NODE = "writing a site needs Node.js 18 or later, with npm: see https://nodejs.org"


def _run(program: str, *arguments: str | Path, folder: Path, job: str) -> None:
    if not (found := shutil.which(program)):
        raise BaghError(f"{program} is not installed: {_NEEDS_NODE}", "site-node")
    done = subprocess.run([found, *arguments], cwd=folder, capture_output=True, check=False)
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines()[-20:]
        said = "\n".join(line[:300] for line in lines)
        raise BaghError(f"{program} could not {job} ({_NEEDS_NODE}). It said:\n{said}", "site-node")


def _sources() -> dict[str, bytes]:
    found = {}
    for package in ("bagh", *_LIBRARIES):
        spec = importlib.util.find_spec(package)
        assert spec and spec.origin
        top = Path(spec.origin).parent
        for file in top.rglob("*" if package == "bagh" else "*.py"):
            name = file.relative_to(top.parent).as_posix()
            if file.is_file() and "__pycache__" not in name and not _DESKTOP_ONLY.match(name):
                found[name] = file.read_bytes()
    return found


def _zipped(contents: Mapping[str, bytes]) -> bytes:
    """Not compressed, since it goes inside something that is."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in contents.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()


def _build(npm: Path, sources: Mapping[str, bytes]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for path, data in {"sources.json": json.dumps([*sources]).encode(), **sources}.items():
            (scratch / path).parent.mkdir(parents=True, exist_ok=True)
            (scratch / path).write_bytes(data)
        _run("node", "snapshot.js", scratch, folder=npm, job="start Python")
        memory = (scratch / "memory").read_bytes()
        loaded = set(json.loads((scratch / "modules.json").read_bytes()))
    pyodide = npm / "node_modules" / "pyodide"
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as library:
        loaded_from_library = {path.partition(".zip/")[2] for path in loaded if path}
        rest = {
            name: library.read(name)
            for name in library.namelist()
            if name not in loaded_from_library and not _UNUSED_LIBRARY.match(name)
        }
    files = {name: (pyodide / name).read_bytes() for name in ("pyodide.mjs", "pyodide.asm.mjs")}
    files["python_stdlib.zip"] = _zipped(rest)
    files["info"] = json.dumps(
        json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    ).encode()
    files |= {
        path: data for name, data in sources.items() if (path := f"/app/{name}") not in loaded
    }
    wasm = (pyodide / "pyodide.asm.wasm").read_bytes()
    return files | {"wasm": gzip.compress(wasm, mtime=0), "memory": gzip.compress(memory, mtime=0)}


class Runtime:
    """Python and the app, ready for a browser."""

    def __init__(self, parts: Mapping[str, bytes]) -> None:
        self._files = dict(parts)
        self._large = {name: self._files.pop(name) for name in ("wasm", "memory")}

    def downloads(self, more_files: Mapping[str, bytes]) -> dict[str, bytes]:
        """`wasm`, `memory` and `files`, each in gzip, since not every host compresses.

        `files` is a line of JSON with each file's name and size, and then the files.
        """
        files = self._files | dict(more_files)
        sizes = json.dumps([[name, len(data)] for name, data in files.items()])
        joined = b"".join([sizes.encode(), b"\n", *files.values()])
        return self._large | {"files": gzip.compress(joined, mtime=0)}


def prepare_runtime() -> Runtime:
    """Fetch Pyodide unless it is here, and make the snapshot.

    A snapshot differs each time that it is made. The last one is kept, so that phones are not sent
    a new one when the Python code is the same.
    """
    recipe, sources = {file.name: file.read_bytes() for file in _NPM.glob("*.js*")}, _sources()
    recipe["initial-data.js"] = pages.files()["site/initial-data.js"]
    home = cache_folder() / "site"
    home.mkdir(parents=True, exist_ok=True)
    npm = home / f"npm-{digest(recipe)}"
    kept = home / f"python-{digest(recipe | sources)}.zip"
    with FileLock(home / "lock"):
        if not kept.exists():
            if not (npm / "installed").exists():
                npm.mkdir(exist_ok=True)
                for name, data in recipe.items():
                    (npm / name).write_bytes(data)
                flags = "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"
                _run("npm", "ci", *flags, folder=npm, job="fetch Pyodide")
                (npm / "installed").touch()
            built = _build(npm, sources)
            for old in home.glob("python-*.zip"):
                old.unlink()
            (home / "partial").write_bytes(_zipped(built))
            (home / "partial").replace(kept)
        with zipfile.ZipFile(kept) as archive:
            return Runtime({name: archive.read(name) for name in archive.namelist()})
