"""A rule set as one value, and its name."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from bagh.errors import InvalidRulesError, quoted
from bagh.rules.outcome import GOATS, TIGERS, Side

_SWITCH = {"on": True, "off": False}


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules of a game. The defaults are the traditional rules.

    The reprieve belongs to the five-capture game, so any other limit turns it off.

    >>> Rules.parse("standard,captures=3")
    Rules(captures=3, repetition='draw', reprieve=False)
    """

    captures: int = 5
    repetition: Literal["ban", "ban-both", "draw"] = "ban"
    reprieve: bool = True

    def __post_init__(self) -> None:
        if type(self.captures) is not int or not 1 <= self.captures <= 20:
            raise InvalidRulesError(
                f"captures to win must be from 1 to 20, not {quoted(str(self.captures))}",
                "rules-captures",
            )
        if self.repetition not in ("ban", "ban-both", "draw"):
            raise InvalidRulesError(
                f"repetition must be ban, ban-both or draw, not {quoted(str(self.repetition))}",
                "rules-repetition",
            )
        if type(self.reprieve) is not bool:
            raise InvalidRulesError("reprieve must be True or False", "rules-reprieve")
        if self.captures != 5:
            object.__setattr__(self, "reprieve", False)

    @classmethod
    def parse(cls, text: "str | Rules") -> "Rules":
        """Read a name such as `standard` or `traditional,captures=3,repetition=draw`."""
        if isinstance(text, Rules):
            return text
        if not isinstance(text, str) or len(text) > 200:
            raise _unknown(str(text))
        base, *changes = re.split(r"[\s,;]+", re.sub(r"\s*=\s*", "=", text.strip().lower()))
        if base not in _NAMED:
            raise _unknown(base)
        options: dict[str, object] = {}
        for change in filter(None, changes):
            name, _, setting = change.partition("=")
            if name in options:
                raise _unknown(text)
            if name == "captures":
                options[name] = int(setting) if setting.isdecimal() else setting
            elif name == "repetition":
                options[name] = setting
            elif name == "reprieve" and setting in _SWITCH:
                options[name] = _SWITCH[setting]
            else:
                raise _unknown(change)
        return replace(_NAMED[base], **options)  # type: ignore[arg-type]

    def __str__(self) -> str:
        """The name that `parse` reads back."""
        base = "standard" if self.repetition == "draw" else "traditional"
        name = base + ",repetition=ban-both" * (self.repetition == "ban-both")
        if self.captures != 5:
            return f"{name},captures={self.captures}"
        if self.reprieve != _NAMED[base].reprieve:
            return f"{name},reprieve={'on' if self.reprieve else 'off'}"
        return name


def banned_sides(rules: Rules) -> tuple[Side, ...]:
    """The sides whose moves may not recreate a position."""
    return {"ban": (GOATS,), "ban-both": (GOATS, TIGERS), "draw": ()}[rules.repetition]


def _unknown(text: str) -> InvalidRulesError:
    return InvalidRulesError(
        f"unknown rules {quoted(text)}: use traditional or standard, then any of captures=N, "
        "repetition=ban|ban-both|draw and reprieve=on|off, once each, separated by commas",
        "rules-unknown",
        text=text[:40],
    )


TRADITIONAL = Rules()
STANDARD = Rules(repetition="draw", reprieve=False)
_NAMED = {"traditional": TRADITIONAL, "standard": STANDARD}
