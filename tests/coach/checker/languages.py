"""Read a text in any language back into English, from the templates alone.

So the checker judges what each language says: a blank that is missing, swapped or filled with the
wrong thing gives another English sentence, or none. It cannot judge a translation's words.
"""

import functools
import json
import re

from bagh.locales import FOLDER, say

_MOVE = "[a-e][1-5](?:x?[a-e][1-5])?"
#: The blanks that hold a clause, and the keys that may fill each.
_CLAUSES = {
    "does": r"(?!reason|cost|keeps|hint|retry|line|value).*\.(does|twice|exposes|repeat|itself)",
    "event": r"line\..*",
    **dict.fromkeys(("before", "after", "value"), r"value\..*"),
}
_SENTENCES = r"(reason|cost|keeps|hint|retry)\..*"
_PLURAL = re.compile(r"\.(zero|one|two|few|many|other)$")


@functools.cache
def _file(lang, area):
    return json.loads((FOLDER / lang / f"{area}.json").read_bytes())


@functools.cache
def _templates(lang, keys):
    words, digits = _file(lang, "coach"), _file(lang, "language")["digits"]
    listed = f"{_MOVE}(?:(?:, | {words['word.and']} ){_MOVE})*"
    found = []
    for key, text in words.items():
        if re.fullmatch(keys, _PLURAL.sub("", key)):
            pieces = re.split(r"\{(\w+)\}", text)
            blanks = pieces[1::2]
            pieces[::2] = map(re.escape, pieces[::2])
            pieces[1::2] = ["(.+?)" if b in _CLAUSES else f"({listed}|[{digits}]+)" for b in blanks]
            found.append((key, blanks, "".join(pieces)))
    # The template with the most words of its own is the most exact fit.
    found.sort(key=lambda template: -len(template[2]))
    return [(key, blanks, re.compile(f"{text}(?: (.+))?")) for key, blanks, text in found]


def _blank(lang, name, text):
    if name in _CLAUSES:
        return _english(lang, text, _CLAUSES[name])
    if moves := re.findall(_MOVE, text):
        return " and ".join(filter(None, [", ".join(moves[:-1]), moves[-1]]))
    return int(text.translate(str.maketrans(_file(lang, "language")["digits"], "0123456789")))


@functools.cache
def _english(lang, text, keys):
    for key, blanks, pattern in _templates(lang, keys):
        if not (found := pattern.fullmatch(text)):
            continue
        *filled, rest = found.groups()
        if rest and keys != _SENTENCES:
            continue
        parts = {name: _blank(lang, name, part) for name, part in zip(blanks, filled, strict=True)}
        following = [_english(lang, rest, keys)] if rest else []
        if None not in (*parts.values(), *following):
            parts = {"count": 1} | parts
            return " ".join([say("en", "coach", _PLURAL.sub("", key), **parts), *following])
    return None


def in_english(text, lang):
    """What a text says in a language, as English; None if no templates give it."""
    return _english(lang, text.say(lang), _SENTENCES)
