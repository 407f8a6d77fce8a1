"""Sentences whose language is chosen later. The wording is in locales/*/coach.json."""

from bagh.locales import say
from bagh.rules import Move


def _spoken(part: object, lang: str) -> object:
    if isinstance(part, Text):
        return part.say(lang)
    if isinstance(part, Move):
        return part.notation()
    if isinstance(part, tuple):
        *rest, last = (str(_spoken(item, lang)) for item in part)
        return f"{', '.join(rest)} {say(lang, 'coach', 'word.and')} {last}" if rest else last
    return part


class Text:
    """A sentence before its language is chosen. `str()` says it in English."""

    __slots__ = ("_parts", "key")

    def __init__(self, key: str, /, **parts: object) -> None:
        self.key = key
        self._parts = parts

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
