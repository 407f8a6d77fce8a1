"""Node.js, and the packages from npm with which a site is built."""

import shutil
import subprocess
from pathlib import Path

from filelock import FileLock

from bagh import pages
from bagh.errors import BaghError
from bagh.paths import cache_folder
from bagh.site.file_sets import lay_out

_NPM = Path(__file__).with_name("npm")
_NEEDS_NODE = "writing a site needs Node.js 18 or later, with npm: see https://nodejs.org"


def run(program: str, *arguments: str | Path, folder: Path, job: str) -> str:
    """Run `node` or `npm`, and return what it printed. An error says that it could not do `job`."""
    if not (found := shutil.which(program)):
        raise BaghError(f"{program} is not installed: {_NEEDS_NODE}", "site-node")
    done = subprocess.run([found, *arguments], cwd=folder, capture_output=True, check=False)
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines()[-20:]
        said = "\n".join(line[:300] for line in lines)
        raise BaghError(f"{program} could not {job} ({_NEEDS_NODE}). It said:\n{said}", "site-node")
    return done.stdout.decode().strip()


def project() -> Path:
    """A folder with our scripts and their packages, named after them. The first call fetches."""
    recipe = {file.name: file.read_bytes() for file in _NPM.glob("*.js*")}
    recipe["initial-data.js"] = pages.files()["site/initial-data.js"]
    folder = cache_folder() / "site" / f"npm-{pages.digest(recipe)}"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "installed").exists():
            lay_out(folder, recipe)
            flags = "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"
            run("npm", "ci", *flags, folder=folder, job="fetch Pyodide")
            (folder / "installed").touch()
    return folder
