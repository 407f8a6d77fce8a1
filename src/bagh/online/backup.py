"""A served app's folder, and backups of it: a zip of consistent copies of its databases."""

import errno
import json
import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bagh import files
from bagh.app.rescue import faults, is_damage
from bagh.errors import BaghError, InputError
from bagh.paths import data_folder

#: Games between visitors, and each visitor's own games and progress.
ONLINE, VISITORS = "online.sqlite", "visitors.sqlite"
VERSION = 1
_MANIFEST = "bagh-backup.json"


def server_folder() -> Path:
    """Where visitors' data lives, apart from the host's own."""
    return data_folder() / "server"


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Keep other servers and restores out of a folder. A killed process leaves no lock behind."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder.with_name(f"{folder.name}.lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise BaghError(
            f"a server is already using {folder}: stop it first, or set another BAGH_HOME"
        ) from None
    try:
        yield
    finally:
        lock.release()


def back_up(folder: Path, target: Path) -> None:
    """Copy a folder's databases into a new file, while a server runs or not."""
    if not (folder / ONLINE).exists():
        raise InputError(f"there is nothing to back up: `bagh serve` has never run on {folder}")
    if target.exists():
        raise InputError(f"{target} exists already: name a new file")
    if not target.parent.is_dir():
        raise InputError(f"there is no folder {target.parent}")
    with (
        files.atomic(target) as draft,
        tempfile.TemporaryDirectory(prefix=".bagh-backup-", dir=target.parent) as scratch,
    ):
        draft.chmod(0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(_MANIFEST, json.dumps({"version": VERSION}))
            for name in (ONLINE, VISITORS):
                _copy_database(folder / name, Path(scratch, name))
                archive.write(Path(scratch, name), name)


def restore(folder: Path, source: Path) -> Path | None:
    """Make a backup the folder's content. Return where the old content now is, if there was any."""
    if not source.is_file():
        raise InputError(f"there is no file {source}")
    with sole_use(folder), tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        fresh = Path(scratch, folder.name)
        fresh.mkdir(0o700)
        _unpack(source, fresh)
        kept = None
        if folder.exists():
            stamp = time.strftime("%Y%m%d-%H%M%S")
            kept = Path(tempfile.mkdtemp(prefix=f"{folder.name}-{stamp}-", dir=folder.parent))
            kept.rmdir()
            folder.rename(kept)
        fresh.rename(folder)
    return kept


def _copy_database(source: Path, target: Path) -> None:
    if not source.is_file():
        raise BaghError(f"{source} is missing, so nothing was backed up")
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
            live.backup(copy)  # All pages in one step: one snapshot, which blocks no writer.
            if not faults(copy):
                return
    except sqlite3.Error as error:
        if not is_damage(error):
            raise BaghError(f"cannot copy {source}: {error}") from None
    raise BaghError(
        f"{source} is damaged, so nothing was backed up. Restore an earlier backup, or start "
        "`bagh serve` again, which rescues what can be read"
    )


def _unpack(source: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            with archive.open(_MANIFEST) as manifest:
                newer = json.loads(manifest.read(10_000))["version"] > VERSION
            for name in () if newer else (ONLINE, VISITORS):
                with files.atomic(folder / name) as draft, draft.open("wb") as copy:
                    shutil.copyfileobj(archive.open(name), copy)
                with closing(sqlite3.connect(folder / name)) as db:
                    if found := faults(db):
                        raise sqlite3.DatabaseError(f"{name}: {' '.join(found.split())}")
    except (KeyError, TypeError, ValueError):
        raise InputError(f"{source} was not made by `bagh backup`") from None
    except (zipfile.BadZipFile, zlib.error, sqlite3.Error, EOFError, RuntimeError) as error:
        raise InputError(f"{source} is damaged, or is not a backup: {error}") from None
    except OSError as error:
        if error.errno != errno.EINVAL:  # A damaged offset leads before the file's start.
            raise
        raise InputError(f"{source} is damaged, or is not a backup") from None
    if newer:
        raise InputError(f"{source} was made by a newer bagh: upgrade to restore it")
