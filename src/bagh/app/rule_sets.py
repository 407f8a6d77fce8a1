"""Every rule set, described, so that a page can name one or offer a choice without parsing it."""

import functools
import itertools
from typing import Annotated, Any

from bagh.app.schema import Schema, View
from bagh.rules import STANDARD, TRADITIONAL, Rules

#: The fields of `Rules`, each with the settings that it can have.
_CHOICES: dict[str, Any] = {
    "captures": range(1, 21),
    "repetition": ("ban", "ban-both", "draw"),
    "reprieve": (True, False),
}


class RuleSet(View):
    """A rule set's name, and what it means."""

    name: str
    base: Annotated[str, Schema("The named rule set that it is, or that it changes.")]
    options: Annotated[dict[str, bool | int | str], Schema("The setting of each option.")]
    house: Annotated[list[str], Schema("The options in which it differs from its base.")]


def _describe(rules: Rules) -> RuleSet:
    base, *changes = str(rules).split(",")
    return RuleSet(
        name=str(rules),
        base=base,
        options={option: getattr(rules, option) for option in _CHOICES},
        house=[change.partition("=")[0] for change in changes],
    )


@functools.cache
def rule_sets() -> list[RuleSet]:
    """Each rule set once, the named ones first."""
    settings = itertools.product(*_CHOICES.values())
    every = (Rules(**dict(zip(_CHOICES, each, strict=True))) for each in settings)
    return [_describe(rules) for rules in dict.fromkeys((TRADITIONAL, STANDARD, *every))]
