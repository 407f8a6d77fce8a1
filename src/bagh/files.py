"""Files that stay open for long, and that may yet be replaced or removed, on Windows too."""

import os
import sys
import uuid
from pathlib import Path
from typing import BinaryIO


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
