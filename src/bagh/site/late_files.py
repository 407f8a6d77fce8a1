"""Files that the browser downloads only when Python first opens one of them.

They are most of the standard library, and all the app's data. Python cannot wait for a download.
So the work in hand is abandoned, and static/site/python.js fetches the files and starts it again.
"""

import contextlib
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bagh.tables.blocks import OutOfReachError

#: For each late file, the name of the download that holds it. Until that comes, the file is empty.
LIST = "/late.json"


class _Wanted(BaseException):
    """Not an `Exception`, so that nothing on the way mistakes it for a failure."""


class LateFiles:
    """Watches what Python opens."""

    def __init__(self) -> None:
        self._absent: dict[str, str] = json.loads(Path(LIST).read_bytes())
        self._out_of_reach: list[str] | None = None
        #: The download for which the last attempt was abandoned, if it was.
        self.wanted: str | None = None
        sys.addaudithook(self._watch)

    def _watch(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or self._out_of_reach is None or isinstance(arguments[0], int):
            return
        if download := self._absent.get(os.path.normpath(arguments[0])):
            if download in self._out_of_reach:
                message = "this part of the app is not on this device, and cannot be fetched"
                raise OutOfReachError(message, "tables-out-of-reach")
            self.wanted = download
            raise _Wanted

    def attempt(self, out_of_reach: str, work: Callable[..., Any], *arguments: Any) -> Any:
        """Do some work, unless it needs a download. `out_of_reach` lists those that have failed."""
        self.wanted, self._out_of_reach = None, out_of_reach.split()
        try:
            with contextlib.suppress(_Wanted):
                return work(*arguments)
        finally:
            self._out_of_reach = None

    def arrived(self, download: str) -> None:
        """Its files are now in their places."""
        self._absent = {path: name for path, name in self._absent.items() if name != download}
