"""The words on screen: a folder for each language, and in it a JSON file for each area.

docs/translating.md gives the format. The pages read the same words through core/i18n.js.
"""

import functools
import json
import re
from pathlib import Path
from typing import Any

from bagh.errors import InputError, quoted

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(file.parent.name for file in FOLDER.glob("*/language.json")))
AREAS = tuple(sorted({file.stem for file in FOLDER.glob("en/*.json")} - {"language"}))
#: A page gets the coach's sentences and the lessons ready-made, and reads no score sheets.
PAGE_AREAS = tuple(area for area in AREAS if area not in ("coach", "lessons", "sheets"))


def language(tag: str) -> str:
    """One of LANGUAGES, from a tag such as `fr`, `fr-CA` or `ne_NP.UTF-8`."""
    code = re.split(r"[-_.]", str(tag).strip().lower(), maxsplit=1)[0]
    if code not in LANGUAGES:
        known = f"{', '.join(LANGUAGES[:-1])} and {LANGUAGES[-1]}"
        message = f"the coach speaks {known}, not {quoted(str(tag))}"
        raise InputError(message, "language", text=str(tag)[:40])
    return code


@functools.cache
def _read(code: str, area: str) -> dict[str, Any]:
    """A language's file. English fills the gaps, so that a translator can try half a folder."""
    file = FOLDER / code / f"{area}.json"
    try:
        own: dict[str, Any] = json.loads(file.read_bytes()) if file.exists() else {}
    except ValueError as error:
        raise InputError(f"{file} is not JSON in UTF-8: {error}", "catalogue") from None
    return own if code == "en" else _read("en", area) | own


def number(value: int, lang: str) -> str:
    """A count as the language writes it."""
    style = _read(language(lang), "language")
    marks = dict(zip("0123456789,", [*style["digits"], style["thousands"]], strict=True))
    return f"{value:,}".translate(str.maketrans(marks))


def say(lang: str, area: str, key: str, /, **values: object) -> str:
    """The words for a key, with each {name} filled in. `count` picks the plural form."""
    code = language(lang)
    words, plurals = _read(code, area), _read(code, "language")["plurals"]
    forms = [form for form in plurals if re.fullmatch(plurals[form], str(values.get("count")))]
    key = next((name for form in (*forms, "other") if (name := f"{key}.{form}") in words), key)
    filled = {name: number(v, code) if isinstance(v, int) else v for name, v in values.items()}
    return str(words[key]).format_map(filled)


@functools.cache
def published() -> dict[str, bytes]:
    """The files that pages fetch from static/locales/: the languages, and each one's words."""
    files: dict[str, Any] = {"index": {code: _read(code, "language") for code in LANGUAGES}}
    for code in LANGUAGES:
        files[code] = {key: text for area in PAGE_AREAS for key, text in _read(code, area).items()}
    return {f"{name}.json": json.dumps(files[name], ensure_ascii=False).encode() for name in files}
