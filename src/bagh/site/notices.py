"""The licences of all that a site hands out."""

import importlib.metadata
from pathlib import Path

from bagh.site.runtime import LIBRARIES

#: Those of Pyodide and of what is compiled into it, which its npm package leaves out.
_FOLDER = Path(__file__).with_name("licences")


def _of_distribution(name: str) -> str:
    found = importlib.metadata.distribution(name)
    texts = [file.read_text("utf-8") for file in found.files or [] if "licenses" in file.parts]
    return "\n\n".join([f"{name} {found.version}", *texts])


def notices() -> bytes:
    """One text file. Its byte order mark tells a browser the encoding where the host does not."""
    parts = [_of_distribution(name) for name in ("bagh", *LIBRARIES)]
    parts += [file.read_text("utf-8") for file in sorted(_FOLDER.glob("*.txt"))]
    rule = f"\n\n{'=' * 79}\n"
    heading = "This site is made of the following software, under these licences."
    return rule.join([heading, *parts]).encode("utf-8-sig")
