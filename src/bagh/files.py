"""Write files whole or not at all; replace or remove files that are open, on Windows too."""

import os
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

#: The end of a draft's name. One that a killed process left behind may be deleted.
DRAFT_SUFFIX = ".partial"


def _open_sharing(path: str, flags: int) -> int:
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        share_all = 7  # Python's own `open` shares reading and writing, but not deleting.
        access, disposition = _winapi.GENERIC_READ, _winapi.OPEN_EXISTING
        handle = _winapi.CreateFile(path, access, share_all, 0, disposition, 0, 0)
        return msvcrt.open_osfhandle(handle, flags)
    else:
        return os.open(path, flags)


def open_shared(path: Path) -> BinaryIO:
    """Open for unbuffered reading, without standing in the way of `replace` or `remove`."""
    return open(str(path), "rb", buffering=0, opener=_open_sharing)


def remove(path: Path) -> None:
    """Delete a file. Windows may keep its name taken until its readers close, so rename first."""
    path.rename(path.with_name(f"{uuid.uuid4().hex}.removed")).unlink()


def replace(new: Path, path: Path) -> None:
    """Give `new` the name of a file that may be open, which Windows refuses to overwrite."""
    if sys.platform == "win32" and path.exists():
        remove(path)
    new.replace(path)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """The one way to write a file: fill the draft that this gives, and it becomes `path`.

    After an error, such as a full disk, the draft is gone and the old file is as it was. A link
    is followed, and a device or a pipe, which cannot be replaced, is written directly.
    """
    if path.exists() and not path.is_file():
        yield path
        return
    target = path.resolve()
    draft = target.with_name(f"{target.name[:50]}.{uuid.uuid4().hex[:8]}{DRAFT_SUFFIX}")
    try:
        draft.touch(target.stat().st_mode & 0o777 | 0o200 if target.exists() else 0o666)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        replace(draft, target)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def write(path: Path, data: bytes) -> None:
    """Write a whole file, or leave the old one as it was."""
    with atomic(path) as draft:
        draft.write_bytes(data)
