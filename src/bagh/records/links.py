"""Read the app's own links, whose addresses hold a game: `…/analysis?v=1&moves=c1.a1b2`."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qsl

from bagh.errors import InputError
from bagh.records.draft import Draft
from bagh.records.errors import RecordError
from bagh.records.model import Record
from bagh.records.source import QUOTES, Lines
from bagh.rules import Rules

_VERSION = "1"
_LINK = re.compile(
    rf"/(?:analysis|review|editor)/?\?(?=(?:v|rules|start|moves)=)([^\s<>{QUOTES}]+)"
)


def has_link(line: str) -> bool:
    """Whether a line holds such a link."""
    return bool(_LINK.search(line))


def scan(lines: Lines, rules: Rules) -> Iterator[Record | RecordError]:
    """A game for each link. The words around the links are ignored."""
    found = ((number, query) for number, line in lines for query in _LINK.findall(line))
    for count, (number, query) in enumerate(found, 1):
        # A sentence may end just after the link, and a page may have escaped it.
        fields = dict(parse_qsl(query.rstrip(".,;:!?)]।").replace("&amp;", "&").partition("#")[0]))
        draft, token = Draft(rules, foreign=False), ""
        try:
            if fields.get("v", _VERSION) != _VERSION:
                raise InputError("this link is from a newer bagh: update bagh", "address-newer")
            draft.tag("Rules", fields.get("rules", ""))
            draft.tag("FEN", fields.get("start", "").replace("_", " "))
            for token in re.findall(r"[^.,\s]+", fields.get("moves", "")):
                draft.play(draft.parse(token), token)
        except InputError as error:
            yield RecordError(error, count, number, token, draft.number() if token else 0)
        else:
            yield draft.finish()
