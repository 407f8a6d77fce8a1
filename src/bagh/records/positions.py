"""Read the notations that have a position on each line: FEN, baghchal's FEN, and OBX."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bagh.errors import InputError
from bagh.records import baghchal, obx, words
from bagh.records.errors import RecordError, too_many_plies
from bagh.records.limits import MAX_PLIES
from bagh.records.model import FREE, FREE_TAG, START, FreeGame, Record, next_number
from bagh.records.source import QUOTES, Lines, plain
from bagh.rules import STANDARD, Game, Outcome, Position, Reason, Rules, keys
from bagh.rules.position import unchecked_position

# What may stand before a position: a line number or a bullet, and a label or a name.
_PREFIX = re.compile(
    r"(?:\d{1,9}[.):,;]\s*|\d{1,9}\s+|[-*•]\s+)?(?:(?:fen|obx)\s*:?\s+|"
    rf"[^\s{{\[;#%/][^{{,:;/\t]{{0,60}}[,:;\t]\s*(?=[{QUOTES}]?(?:\w{{1,6}}/){{4}}\w+\s[tgb]\s))?",
    re.I,
)
_BOARD = re.compile(r"(?=\S*[tgbx])(?:[tgbx\d]*/){2}\S*|(?:\w{1,6}/){4}\S*", re.I)
# A line with these is a position, however broken its board, and never a title.
_COUNTS = re.compile(r"\s[tgb]\s+(?:@?\d+\s+c?\d|\d+$|c\d)", re.I)
_OBX_COUNTS = re.compile(r"\s[tg]\s+[@c]\d", re.I)
# What may follow one: another cell or a name. OBX has a `#` of its own, as in `#g1`.
_REMARK = re.compile(
    rf"\s[tgb]\s+[@c]?\d.*?(?=\s*(?:[,;|{{{QUOTES}]|#(?![gt]\d+\b)|\t(?![\d#-]|[cm]\w?\d)"
    r"|\.$|\s(?:\(|//|-\s+)(?=[^\W\d]{2}|\s)))",
    re.I,
)


def bare(line: str) -> str:
    """A line without the quotes, number, label or name around its position."""
    text = plain(line[:1000]).strip().strip(QUOTES + "`,;").strip()
    text = text[prefix.end() :].lstrip(QUOTES) if (prefix := _PREFIX.match(text)) else text
    remark = _BOARD.match(text) and _REMARK.search(text)
    return text[: remark.end()] if remark else text


def read_position(text: str) -> Position:
    """The position in a line as people type it: a FEN, baghchal's FEN or OBX.

    >>> read_position("1. B3B/5/2G2/5/B3B B 1 ; the centre").fen()
    'T3T/5/2G2/5/T3T t 19 0'
    """
    return _position(bare(text), notation_of(text))


def _position(text: str, notation: str | None) -> Position:
    if notation == "obx":
        return unchecked_position(obx.parse(text).key)
    return baghchal.read_position(text) if notation == "baghchal-fen" else Position(text)


def notation_of(line: str) -> str | None:
    """The notation whose board this line begins with, if any."""
    text = bare(line)
    found = _BOARD.match(text)
    if not found:
        return None
    board = found.group().upper()
    if "X" in board or _OBX_COUNTS.match(text, found.end()):
        return "obx"
    return "baghchal-fen" if "B" in board else "fen"


def _content(lines: Lines) -> Iterator[tuple[int, str, bool]]:
    """Each line that is not blank, a comment or a title, and whether a gap came before it."""
    gap, begun = False, False
    heading: tuple[int, str, bool] | None = None
    for number, line in lines:
        text = bare(line)
        if words.is_blank(text):
            gap = True
        elif text.startswith(("#", "%")):
            continue
        elif _BOARD.match(text) or _BOARD.search(text, 0, 200) or _COUNTS.search(text, 0, 200):
            yield number, text, gap
            gap, begun, heading = False, True, None
        elif begun and gap and not heading:
            heading = number, text, gap  # It is a heading if a position comes next.
        elif begun:
            yield from filter(None, [heading, (number, text, False)])
            gap, heading = False, None
    if heading:
        yield heading


def scan_positions(lines: Lines, format: str, rules: Rules) -> Iterator[Record | RecordError]:
    """A game without moves for each line."""
    for count, (number, text, _) in enumerate(_content(lines), 1):
        notation = notation_of(text) or format
        try:
            game = Game(rules if notation == "fen" else STANDARD, _position(text, notation))
        except InputError as error:
            yield RecordError(error, count, number)
        else:
            yield Record([], game.rules, game.start, {}, game.outcome(), format=notation)


class _ObxGame:
    """The lines of one game so far."""

    def __init__(self, key: int) -> None:
        self.key = key
        self.game = FreeGame(STANDARD, unchecked_position(key))

    def completed(self, line: obx.Line) -> obx.Line:
        """The line with its last move filled in, if it names none and one move leads to it."""
        moves = (m for m in self.game.legal_moves if keys.after(self.key, m) == line.key)
        move = None if line.move else next(moves, None)
        return line._replace(move=move, previous=self.key) if move else line

    def add(self, line: obx.Line) -> None:
        if line.move is None:
            return
        if line.previous != self.key:
            raise InputError(
                f"{obx.move_text(line.move)} does not give this board from the line before: "
                "a line is missing or wrong",
                "obx-sequence",
            )
        if self.game.ply == MAX_PLIES:
            raise too_many_plies()
        self.game.play(line.move)
        self.key = line.key

    def record(self) -> Record:
        record = replace(Record.from_game(self.game), format="obx")
        seen, last = self.game.occurrences, self.game.position
        if any(seen(each) - (each == last) >= 3 for each in self.game.positions):
            record.tags[FREE_TAG] = FREE
        elif seen(last) == 3:
            record.outcome = Outcome(None, Reason.REPETITION)
        return record


def scan_obx(lines: Lines) -> Iterator[Record | RecordError]:
    """The games of an OBX file. After a bad line, reading goes on with the next game."""
    count, spaced = 0, False
    current: _ObxGame | None = None
    for number, text, gap in _content(lines):
        line, fault = None, None
        try:
            line = obx.parse(text)
        except InputError as error:
            fault = error
        if line and current and not line.move and not gap:
            line = current.completed(line)
        follows = bool(line and line.move and current and line.previous == current.key)
        # Where every line has a gap before it, a gap does not part games.
        opens = not count or (gap and not spaced) or bool(current and current.game.outcome())
        if line and (line.move is None or line.previous == START.key):
            opens = True
        if opens and not follows:
            if current:
                yield current.record()
            count, spaced = count + 1, False
            current = _ObxGame(line.previous) if line else None
        elif current:
            spaced = gap
        else:
            continue
        try:
            if current and line:
                current.add(line)
        except InputError as error:
            fault = error
        if fault:
            token = next((word for word in text.split()[2:] if word[0] in "mM"), "")
            at = next_number(current.game) if current else 1
            yield RecordError(fault, count, number, token, at if token else 0)
            current = None
    if current:
        yield current.record()
