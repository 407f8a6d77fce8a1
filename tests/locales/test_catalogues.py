"""Every language has every phrase, errors included, and every phrase has a use."""

import ast
import json
import re
import shutil
import subprocess
import sys

import pytest

from bagh.coach import MOTIFS
from bagh.coach.aims import AIMS
from bagh.coach.lessons import lessons
from bagh.locales import AREAS, FOLDER, LANGUAGES, PAGE_AREAS, published
from bagh.players import LEVELS
from bagh.records import FORMATS
from bagh.rules import Reason, refusals

PACKAGE = FOLDER.parent
PLURAL = re.compile(r"\.(zero|one|two|few|many|other)$")
PLACEHOLDER = re.compile(r"\{(\w+)\}")
#: These stop the server from starting, or come only from a call that no route makes.
NEVER_IN_A_PAGE = {"database", "database-newer", "port", "depth"}


def entries(language, *areas):
    files = [(FOLDER / language / f"{area}.json").read_bytes() for area in areas]
    return [pair for file in files for pair in json.loads(file, object_pairs_hook=list)]


def keys(*areas):
    return {PLURAL.sub("", key) for key, _ in entries("en", *areas)}


def source(pattern):
    return "\n".join(file.read_text("utf-8") for file in PACKAGE.rglob(pattern))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("areas", [PAGE_AREAS, ["coach"], ["lessons"]], ids=lambda areas: areas[0])
def test_a_language_has_each_key_once_with_the_same_placeholders(areas, language):
    def placeholders(pairs):
        # A plural form may spell its number out.
        texts = [(key, text + "{count}" * bool(PLURAL.search(key))) for key, text in pairs]
        return {(PLURAL.sub("", key), frozenset(PLACEHOLDER.findall(text))) for key, text in texts}

    own, english = entries(language, *areas), entries("en", *areas)
    assert placeholders(own) == placeholders(english)
    assert len(own) == len(dict(own))
    assert {key for key, _ in english if key.endswith(".other")} <= set(dict(own))
    assert [key for key, text in own if re.search("[{}]", PLACEHOLDER.sub("", text))] == []


def test_the_coachs_nepali_holds_no_english():
    for key, text in entries("ne", "coach"):
        assert not re.search("[A-Za-z]{2}", PLACEHOLDER.sub("", text)), key


def test_every_key_is_used():
    """It stands in the code, or fits a template such as `side.${side}` with words that do."""
    code = source("*.js") + source("*.py") + source("*.toml")
    words = set(re.findall(r"[\w-]+", code))
    words |= {f"cannot-write-{word}" for word in words}  # The one error code that is put together.
    words |= {word.lower().replace("_", "-") for word in words}
    quoted = set(re.findall(r"""(?<=["'`])(?:[\w.-]|\$?\{[^{}\n]*\})+(?=["'`])""", code))
    shapes = [re.split(r"\$?\{.*?\}", text) for text in quoted if "{" in text and "." in text]
    named = [parts for parts in shapes if re.search(r"[a-z]\.|\.[a-z]", "*".join(parts))]
    templates = [re.compile("(.+)".join(map(re.escape, parts))) for parts in named]
    subjects = [*MOTIFS, *AIMS, *(step.id for lesson in lessons() for step in lesson.steps)]
    templates.append(re.compile(rf"(?:{'|'.join(subjects)})\.(.+)"))

    def used(key):
        fits = filter(None, (template.fullmatch(key) for template in templates))
        return key in quoted or any(set(".".join(fit.groups()).split(".")) <= words for fit in fits)

    unused = sorted(key for key in keys(*set(AREAS) - {"sheets"}) if not used(key))
    assert not unused, f"nothing uses {unused}"


def test_every_key_that_a_script_names_exists():
    named = set(re.findall(r'\bt\(\s*"([\w.-]+)"', source("*.js")))
    named |= {f"level.{level.name}{part}" for level in LEVELS for part in ("", ".about")}
    named |= {f"format.{format}" for format in FORMATS}
    sided = (Reason.RESIGNATION, Reason.TIME, Reason.FORFEIT)
    named |= {f"reason.{reason}{'.goats' * (reason in sided)}" for reason in Reason}
    assert len(named) > 150
    assert named - keys(*PAGE_AREAS) == set()


def test_every_error_that_can_reach_a_page_has_words():
    codes = set(refusals._MESSAGES)
    folders = ("rules", "records", "app", "online", "server")
    for file in (file for folder in folders for file in (PACKAGE / folder).rglob("*.py")):
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            name = getattr(getattr(call, "func", None), "id", "")
            place = 2 if name == "Refusal" else 1
            if name.endswith(("Error", "Refusal")) and len(call.args) > place:
                codes.add(getattr(call.args[place], "value", None))
    codes = {code for code in codes if isinstance(code, str)} - NEVER_IN_A_PAGE
    assert len(codes) > 70
    assert {f"error.{code}" for code in codes} - keys(*PAGE_AREAS) == set()


def test_a_new_folder_is_a_new_language(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "bagh", ignore=shutil.ignore_patterns("static"))
    polish = tmp_path / "bagh" / "locales" / "pl"
    polish.mkdir()
    style = {"name": "Polski", "plurals": {"one": "1", "few": "(.*[^1])?[234]"}}
    forms = {"one": "ruch", "few": "ruchy", "other": "ruchów"}
    words = {f"game.length.{form}": f"{{count}} {word}" for form, word in forms.items()}
    (polish / "language.json").write_text(json.dumps(style), "utf-16")
    (polish / "games.json").write_text(json.dumps(words), "utf-8-sig")
    script = """from bagh.locales import published, say
said = [say("pl-PL", "games", "game.length", count=n) for n in (1, 22, 12)]
assert said == ["1 ruch", "22 ruchy", "12 ruchów"], said
assert say("pl", "coach", "word.and") == "and"
assert b"Polski" in published()["index.json"] and b"ruchy" in published()["pl.json"]
from pathlib import Path
from bagh.app.api import dispatch
from bagh.app.settings import Settings
from bagh.app.visit import App
app = App(Settings(Path("games.sqlite"), may_solve=False))
for path in ("lessons", "puzzles"):
    assert dispatch(app, "GET", f"/api/v1/coach/{path}", "lang=pl").status == 200"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert "pl.json" not in published()
