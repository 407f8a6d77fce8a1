"""The words of a move list as people type them, and how to tell such a list from a title."""

import re
from collections.abc import Iterator

from bagh.records.source import plain

_POINT = "[a-e][1-5]"
_MOVE = rf"(?:{_POINT}(?:[-x]?{_POINT})?|[gb]x?(?:[1-5]{{2}}){{1,2}})(?!\w)"
_PIECE = re.compile(
    r"(?P<result>(?:1[-:]0|0[-:]1|1/2(?:[-:]1/2)?|0[.,]5-0[.,]5)(?![\w/-])|\*(?!\w))"
    r"|(?P<number>\d{1,9}(?:[.:°-]+|(?=[a-z]))|\.{2,}+)"
    rf"|(?P<move>{_MOVE})"
    r"|(?P<mark>[!?]{1,2}(?![!?])|\$\d{1,3}(?!\d))"
    r"|(?P<bare>\d{1,9}(?![\w/]))"
    r"|(?P<filler>[.,#+|•\"“”]+|-$)",
    re.IGNORECASE | re.ASCII,
)
_SPACED = re.compile(
    rf"(?<![a-z])(?<![a-z]\d)({_POINT})\s*([-x])\s*(?={_POINT}(?!\w))"
    r"|(?<![\w/])(1|0|1/2)\s*(-)\s*(?=(?:0|1|1/2)(?![\w.]))",
    re.IGNORECASE,
)
_HAS_GAP = re.compile(r"[-xX](?:\s|(?<=\s.))")
_TRUE_MOVE = re.compile(rf"(?<![a-z]){_MOVE}", re.IGNORECASE)
# So that a mistyped first move is not taken for a title.
_SHAPED = re.compile(r"[a-z]\d", re.IGNORECASE)
_WORD = re.compile(r"[a-z]{3,}|[^\x00-\u024f\d\s]{2,}", re.IGNORECASE)
_OPENING = re.compile(r"[{;]|\*$|\*\s*[{\[;1]|1-0|0-1|1/2-|\(?\d{1,3}\s*[.)]+(?!\s*\d)")
_FIRST = re.compile(
    r"(?:[\"“]\s*)?(?:\((?=0*1\s*\.?\)))?0*1\s*(?:\.(?!\s*\.)(?!\d)|\)|[\",;\s]+[a-eA-E][1-5])"
)
_LABEL = re.compile(rf"(.{{1,200}}?:)\s*(?=1\s*\.\s*{_MOVE})", re.IGNORECASE)
_NEXT_MOVE = re.compile(rf"(\(?\d+[.)]*\s*)?{_MOVE}", re.IGNORECASE)
_RULE = re.compile(r"[-=_*~]{3,}|```\w*|[,;\s]+")
_CELL = r'"?[a-z]x?\d[-–x×a-e\d]{0,6}[!?]{0,2}"?'
# A score sheet's row: a number or none, the two moves, and then a column of notes.
_NOTED_ROW = re.compile(
    rf'[\s|]*+(?:"?\d{{1,9}}[.)]?"?[\s,;|]*+)?{_CELL}'
    rf"(?: *+(?P<between>[,;\t|]) *+(?:{_CELL})? *+(?P=between)"
    rf"|\s++{_CELL}(?:  |\t|\s(?=#))(?!\s*+(?:{_CELL}|[(;])))"
    r"(?!\s*+(?:[{\[]|\d+[.)]))(?P<note>.+)",
    re.IGNORECASE,
)
_LONGEST_WORD = 100
#: How far to look for a move after a semicolon. Each one looks, so this bounds the cost of a line.
_CELLS = 4


def split(text: str) -> list[str]:
    """The words of some text that has no brackets, with `a1 - b2` and `1 - 0` as one each."""
    text = plain(text)
    if _HAS_GAP.search(text):
        text = _SPACED.sub(lambda found: "".join(filter(None, found.groups())), text)
    return text.split()


def pieces(word: str) -> Iterator[tuple[str, str]]:
    """The kind and text of each part of a word such as `2.c1!?`. The unknown counts as a move."""
    at = 0
    while at < len(word):
        found = _PIECE.match(word, at)
        if not found:
            yield "move", word[at : at + _LONGEST_WORD]
            return
        yield str(found.lastgroup), found.group()
        at = found.end()


def head(line: str) -> str:
    """The start of a line in plain letters: enough to tell what kind of line it is."""
    return plain(line.lstrip()[:300]).strip()


def is_blank(start: str) -> bool:
    """Whether a line is empty, an empty row of a spreadsheet, or only drawn across the page."""
    return not start or bool(_RULE.fullmatch(start))


def is_prose(start: str) -> bool:
    """Whether a line is words, as a title is, and not moves."""
    if _OPENING.match(start):
        return False
    start = start.partition("{")[0]
    for semicolon in re.finditer(";", start):
        if not semicolon_parts_moves(start, semicolon.end()):
            start = start[: semicolon.start()]
            break
    spelt = len(_WORD.findall(start))
    if not spelt:
        return not has_shape(start) and "(" not in start and ")" not in start
    return spelt >= len(_TRUE_MOVE.findall(start))


def is_heading(start: str) -> bool:
    """Whether a line is so plainly words that it needs no blank line above it to be a title."""
    return " " in start and bool(_WORD.match(start)) and not has_shape(start)


def has_shape(text: str) -> bool:
    """Whether there is anything that might be a move, however mistyped."""
    return bool(_SHAPED.search(text))


def has_move(start: str) -> bool:
    """Whether a line holds something that is a move for certain."""
    return bool(_TRUE_MOVE.search(start))


def is_first_move(start: str) -> bool:
    """Whether a line begins with the move number 1, for the side that begins."""
    return bool(_FIRST.match(start))


def label(line: str) -> str:
    """The `Game 2:` that stands before `1. c1` on the same line, or nothing."""
    found = _LABEL.match(line)
    return found[1] if found else ""


def _is_notation(text: str) -> bool:
    """Whether this is only moves, however mistyped, or a result, with numbers and marks."""
    found = [piece for word in split(text) for piece in pieces(word)]
    moves = [piece for kind, piece in found if kind == "move"]
    if not moves:
        return any(kind == "result" for kind, _ in found)
    return all(_SHAPED.match(move) and not _WORD.search(move) for move in moves)


def cut_note(line: str) -> tuple[str, str]:
    """A line without the note that ends it, if it is a score sheet's row, and that note."""
    if found := _NOTED_ROW.match(line):
        note = found["note"].strip(" \t,;|#")
        in_quotes = re.fullmatch('"((?:[^"]|"")*+)"', note)
        cells = (
            [in_quotes[1].replace('""', '"')]
            if in_quotes
            else re.split("[,;\t|]", note, maxsplit=_CELLS)
        )
        if re.search(r"[^\W\d]\D", note) and not any(_is_notation(head(cell)) for cell in cells):
            return line[: found.start("note")].rstrip(" \t,;|"), cells[0] if in_quotes else note
    return line, ""


def opens_note(line: str) -> bool:
    """Whether this is a score sheet's row whose quoted note goes on in the next line."""
    return line.count('"') % 2 == 1 and cut_note(line)[1].startswith('"')


def semicolon_parts_moves(line: str, at: int) -> bool:
    """Whether the `;` before `at` parts moves, as a spreadsheet's does, and begins no comment."""
    before, after = line[max(at - 100, 0) : at - 1], head(line[at : at + 300])
    cells = after.partition("{")[0].replace("(", " ").replace(")", " ").split(";", _CELLS)[:_CELLS]
    if not before.strip("; \t"):  # An empty first column, or else a line that is commented out.
        is_row = (";" in before + after or " " not in after) and line[at : at + 1] != " "
        return is_row and any(map(_is_notation, cells))
    # In a row of cells, one that holds no word is a move, however mistyped.
    in_row = ";" in before.rpartition("}")[2]
    if (in_row and not _WORD.search(cells[0])) or any(map(_is_notation, cells)):
        return True
    found = _NEXT_MOVE.match(after)
    numbered = bool(found and found[1] and not _WORD.search(cells[0]))
    return numbered or bool(found and not before[-1].isspace())
