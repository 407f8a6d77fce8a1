"""Sets of files, as bytes by their paths: in a folder, in one download, or in the cache."""

import gzip
import json
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from filelock import FileLock

from bagh import files
from bagh.pages import digest
from bagh.paths import cache_folder

_KEPT_BUILDS = 4


def lay_out(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Write the files into a folder, in order, each whole or not at all."""
    for path, data in contents.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        files.write(folder / path, data)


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
