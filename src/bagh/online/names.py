"""The names that people choose: what may be one, and when two look the same."""

import functools
import re
import unicodedata

from bagh.online.refusal import RefusalError

LENGTH = 40
#: These shape the letters around them, in Devanagari, Persian and emoji, so a name keeps them.
_JOINERS = "\u200c\u200d"
#: Characters that show nothing, although Unicode files them as letters, marks or symbols.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\U0001d159]")
_VARIANT = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e0fff]")
_DIRECTION_MARK = "\u200e"
#: More marks on one letter than any script needs would spill over the next lines.
_STACKED_MARKS = "M" * 6


def cleaned(text: str, length: int = LENGTH) -> str:
    """A name on one line, with nothing hidden in it that could move or change other text."""
    spaced = _BLANK.sub("", " ".join(text.split()))
    shown = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf"))
    name = " ".join(unicodedata.normalize("NFC", "".join(shown)).split())
    kinds = "".join(unicodedata.category(c)[0] for c in _VARIANT.sub("", name))
    if len(name) > length or _STACKED_MARKS in kinds or not set(kinds) & set("LNS"):
        raise RefusalError("online-name", limit=length)
    return name


@functools.cache
def _prototypes() -> dict[int, str]:
    """For each character that Unicode lists as confusable, what it can be taken for."""
    from confusable_homoglyphs.confusables import confusables_data

    # The table links each character to its prototype, and each prototype back to all of them.
    found = {}
    for marked, alike in confusables_data.items():
        own, other = marked.strip(_DIRECTION_MARK), alike[0]["c"].strip(_DIRECTION_MARK)
        only_pair = len(other) == len(confusables_data[alike[0]["c"]]) == 1
        if len(own) == len(alike) == 1 and not (only_pair and own < other):
            found[ord(own)] = other
    return found


def _skeleton(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text)
    return unicodedata.normalize("NFD", plain.translate(_prototypes()))


@functools.lru_cache(4096)
def looks(name: str) -> frozenset[str]:
    """Two cleaned names look the same if they share one of these.

    There are two, because `Ian` must match both `IAN` and `lan`.
    """
    visible = " ".join(_VARIANT.sub("", name).split())
    folded = unicodedata.normalize("NFKC", visible).casefold()
    return frozenset((_skeleton(folded), _skeleton(_skeleton(visible).casefold())))
