"""Write the site into a folder, or bring one that bagh wrote up to date."""

import json
import os
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from bagh import files
from bagh.errors import BaghError, InputError
from bagh.site.file_sets import joined, lay_out
from bagh.site.first_replies import first_replies
from bagh.site.pack_writer import PackWriter, file_name
from bagh.site.pages import site_files
from bagh.solver.progress import Progress

#: This file says that a folder is ours. It is written first, so that a stopped run can go on.
_MARK = "bagh-site.json"
_VERSION = 1
#: All that is in these is ours. Anything else, such as a `.git` or a `CNAME`, is left alone.
_OUR_FOLDERS = ("app", "python", "tables")
#: What a file manager or Git puts in a folder that its owner would call empty.
_HARMLESS = {".git", ".DS_Store", "Thumbs.db", "desktop.ini"}
_ALL_PACKS_BYTES = 760_000_000


class Written(NamedTuple):
    """How large the site is."""

    files: int
    bytes: int


def check_folder(folder: Path) -> None:
    """Refuse a folder that has somebody else's files in it."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file: name a new or empty folder", "site-folder")
    names = {path.name for path in folder.glob("*")} - _HARMLESS
    if all(name.startswith(_MARK) and name.endswith(files.DRAFT_SUFFIX) for name in names):
        return
    try:
        mark = (folder / _MARK).read_bytes()  # A full disk made the last release leave it empty.
        is_newer = bool(mark) and json.loads(mark)["bagh_site"] > _VERSION
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(
            f"{folder} holds files that `bagh site` did not write: name a new or empty folder",
            "site-folder",
        ) from None
    if is_newer:
        raise InputError(f"{folder} was written by a newer bagh: upgrade bagh", "site-folder")


def _remove_all_but(folder: Path, wanted: set[Path]) -> None:
    for ours in _OUR_FOLDERS:
        for top, _, names in os.walk(folder / ours, topdown=False):
            for file in {Path(top, name) for name in names} - wanted:
                file.unlink()
            if not any(Path(top).iterdir()):
                Path(top).rmdir()


def write_site(
    folder: Path,
    runtime: Mapping[str, bytes],
    *,
    placement: bool = True,
    play_server: str | None = None,
    report: Callable[[Progress], None] = lambda _: None,
) -> Written:
    """The values and the counts of both rule sets must be built. `report` hears of the packs."""
    check_folder(folder)
    lay_out(folder, {_MARK: json.dumps({"bagh_site": _VERSION}).encode()})
    replies = first_replies(placement)
    with PackWriter() as writer:
        index, count = writer.index, writer.all_packs if placement else writer.sliding_packs
        packs, size = folder / "tables" / index.name, 0
        needed = _ALL_PACKS_BYTES - sum(file.stat().st_size for file in packs.glob("*/*.bin"))
        if placement and shutil.disk_usage(folder).free < needed:
            message = f"the site needs {needed / 1e6:.0f} MB more in {folder}: free some space"
            raise BaghError(f"{message}, or use --no-tables", "disk-full")
        for done, pack_size in enumerate(writer.write(packs, count), 1):
            size += pack_size
            report(Progress("packing", done / count))
    tables = {"name": index.name, "packs": count, "sliding": writer.sliding_packs, "bytes": size}
    python = {**runtime, "index": joined({"/index.json": json.dumps(index).encode()})}
    # Without the first of these, GitHub Pages would run the site through Jekyll.
    small = {".nojekyll": b"", **site_files(python, replies, tables, play_server)}
    lay_out(folder, small)
    wanted = {folder / path for path in small} | {packs / file_name(pack) for pack in range(count)}
    _remove_all_but(folder, wanted)
    return Written(len(wanted) + 1, size + sum(map(len, small.values())))
