"""Sentences whose language is chosen later. The wording is in locales/*/coach.json."""

import dataclasses
import functools
from enum import Enum
from typing import Any, ClassVar

from bagh.locales import say
from bagh.rules import Move, Position, Rules


def _spoken(part: object, lang: str) -> object:
    if isinstance(part, Text):
        return part.say(lang)
    if isinstance(part, Move):
        return part.notation()
    if isinstance(part, tuple):
        *rest, last = (str(_spoken(item, lang)) for item in part)
        return f"{', '.join(rest)} {say(lang, 'coach', 'word.and')} {last}" if rest else last
    return part


def _as_data(part: object) -> Any:
    if isinstance(part, tuple):
        return [_as_data(item) for item in part]
    if isinstance(part, Text):
        return part.as_data()
    return part.notation() if isinstance(part, Move) else part


def _from_data(part: Any) -> object:
    if isinstance(part, list):
        return tuple(map(_from_data, part))
    return Text.from_data(part) if isinstance(part, dict) else part


class Text:
    """A sentence before its language is chosen. `str()` says it in English."""

    __slots__ = ("_parts", "key")

    def __init__(self, key: str, /, **parts: object) -> None:
        self.key = key
        self._parts = parts

    @classmethod
    def joined(cls, *sentences: "Text | None") -> "Text":
        """One sentence after another, but for those that are None."""
        given = filter(None, sentences)
        return functools.reduce(lambda a, b: cls("word.sentences", first=a, second=b), given)

    def as_data(self) -> dict[str, Any]:
        """The key and the parts in JSON's types, with the language still open."""
        return {"key": self.key} | {name: _as_data(part) for name, part in self._parts.items()}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Text":
        """The reverse of `as_data`."""
        parts = {name: _from_data(part) for name, part in data.items() if name != "key"}
        return cls(data["key"], **parts)

    def say(self, lang: str = "en") -> str:
        """The sentence in one of LANGUAGES."""
        parts = {name: _spoken(part, lang) for name, part in self._parts.items()}
        return say(lang, "coach", self.key, **parts)

    def __str__(self) -> str:
        return self.say()

    def __repr__(self) -> str:
        return f"<Text: {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Text):
            return NotImplemented
        return (self.key, self._parts) == (other.key, other._parts)

    def __hash__(self) -> int:
        return hash(self.key)


def _as_json(value: Any, lang: str) -> Any:
    if isinstance(value, Text):
        return value.say(lang)
    if isinstance(value, Position):
        return value.fen()
    if isinstance(value, Move | Rules | Enum):
        return str(value.value if isinstance(value, Enum) else value)
    if isinstance(value, tuple):
        return [_as_json(item, lang) for item in value]
    return value.as_dict(lang) if hasattr(value, "as_dict") else value


@dataclasses.dataclass(frozen=True, slots=True)
class Sayable:
    """Something that the coach answers with, whose sentences can be said in any language."""

    #: The properties that its JSON has beside its fields.
    _DERIVED: ClassVar[tuple[str, ...]] = ()

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        """The same as JSON, in one of LANGUAGES."""
        names = [field.name for field in dataclasses.fields(self) if field.name[0] != "_"]
        return {name: _as_json(getattr(self, name), lang) for name in (*names, *self._DERIVED)}
