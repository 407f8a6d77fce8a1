"""Which rule sets have tables, and where they are kept."""

import dataclasses
import functools
from pathlib import Path
from typing import Literal

from bagh.errors import InvalidRulesError
from bagh.paths import data_folder
from bagh.rules import STANDARD, TRADITIONAL, Rules

#: The two files of a rule set, in the order in which they are built.
Kind = Literal["values", "counts"]
KINDS: tuple[Kind, ...] = ("values", "counts")
MAX_CAPTURES = 5
#: One rule set for each file. Repetition changes no stored value, only the name of "neither".
RULE_SETS = (TRADITIONAL, STANDARD, *(Rules(captures) for captures in (4, 3, 2, 1)))


def name(rules: Rules) -> str:
    """The name of a rule set's tables. Any rule that is not known to leave them alone is in it."""
    found = f"captures-{rules.captures}{'-reprieve' * rules.reprieve}"
    for rule in dataclasses.fields(rules):
        setting = getattr(rules, rule.name)
        if rule.name not in ("captures", "reprieve", "repetition") and setting != rule.default:
            found += f"-{rule.name}-{setting}"
    return found


@functools.cache
def covers(rules: Rules) -> bool:
    """Whether the solver builds tables for these rules."""
    return name(rules) in map(name, RULE_SETS)


def folder() -> Path:
    """The folder of all tables. It may not exist yet."""
    return data_folder() / "tables"


def require_covered(rules: Rules) -> None:
    """Refuse rules for which no tables can be built."""
    if not covers(rules):
        raise InvalidRulesError(
            f"tables cover 1 to {MAX_CAPTURES} captures to win, but not {rules} rules; "
            "there the search engine plays",
            "tables-not-covered",
            captures=rules.captures,
        )


def path(rules: Rules, kind: Kind = "values") -> Path:
    """The file for these rules, built or not."""
    require_covered(rules)
    return folder() / (f"{name(rules)}.bagh" if kind == "values" else f"{name(rules)}.counts.bagh")


def is_built(rules: Rules, kind: Kind = "values") -> bool:
    """Whether the file is there. It gets its name only once it is complete."""
    return covers(rules) and path(rules, kind).is_file()


def identity(file: Path) -> object:
    """Something that changes whenever a file is built, replaced or removed."""
    try:
        status = file.stat()
    except OSError:
        return None
    return file, status.st_ino, status.st_size, status.st_mtime_ns


def solve_command(rules: Rules) -> str:
    """The command that builds or mends the file."""
    return "bagh solve" if rules == TRADITIONAL else f"bagh solve --rules {rules}"
