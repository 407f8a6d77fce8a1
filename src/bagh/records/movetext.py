"""Read lists of moves, ours and baghchal's: find where each game begins, and feed it to a draft."""

import re
from collections.abc import Iterator
from itertools import islice

from bagh.errors import InputError, quoted
from bagh.records import positions, sheets, tags, words
from bagh.records.errors import RecordError
from bagh.records.limits import MAX_GAME
from bagh.records.model import Record
from bagh.records.source import Lines
from bagh.records.word_reader import WordReader
from bagh.rules import Rules

# Brackets, and move numbers that are typed with them: `2)` and `(2)`.
_BRACKET = re.compile(r"[{}()\[;]")
_BRACKET_OR_NUMBER = re.compile(rf"(?<![^\s,])\d{{1,9}}\.?\)|\(\d{{1,9}}\)|{_BRACKET.pattern}")
# How most lines of a game begin, and none that begins a game.
_GOES_ON = re.compile(r"(?:(?:[2-9]|[1-9][0-9]+)\. [a-e][1-5]|[a-e][1-5]x?[a-e][1-5] [0-9])")
_MOVE_NUMBER = re.compile(r"(?<!\w)\d{1,9}\.(?!\.)")
_COMMENT = re.compile(r"(?:[^\\}]++|\\.?)*+")
_ESCAPE = re.compile(r"\\([\\{}\[])")
_SWALLOWED = re.compile(r"[a-e][1-5][!?]{0,2} ?\{", re.IGNORECASE)
#: The most lines that a note in a spreadsheet's cell goes on for.
_NOTE_LINES = 20


class _Reader(WordReader):
    """Adds lines to words: titles, tags, comments and brackets."""

    def __init__(self, rules: Rules, foreign: bool | None, by_line: bool) -> None:
        super().__init__(rules, foreign)
        self._by_line = by_line
        self._gap = False
        #: Lines of words that may be the next game's title, and the number of the first.
        self._title: list[str] = []
        self._title_line = 0
        #: The lines of a comment that is still open, and the number of the first.
        self._comment: list[str] | None = None
        self._comment_line = 0

    def read_line(self, number: int, line: str) -> None:
        if self._comment is not None and (_is_tag(line.strip()) or _swallows(line, 0)):
            self._refuse_open_comment()
        self._line, size = number, len(line) + 1
        line, note = words.cut_note(line) if self._comment is None else (line, "")
        at = self._read_start(line) if self._comment is None else self._read_comment(line, 0)
        if at is None:
            return
        self._read_rest(line, at)
        if note and not self._take_ending([note]):
            self._try(self._game.draft.comment, note, False)
        self._gap, self._game.last_line = False, number
        self._game.size += size
        if self._game.size > MAX_GAME:
            self._refuse_open_comment()
            message = f"a game may have {MAX_GAME:,} characters"
            self._fail(InputError(message, "record-size", limit=MAX_GAME))
        game = self._game
        whole = game.has_moves and not (game.has_tags or game.depth or self._comment)
        # A line with several move numbers may be a long game's, and go on in the next.
        if self._by_line and whole and len(_MOVE_NUMBER.findall(line)) < 2:
            self._next_game()

    def close(self) -> None:
        self._refuse_open_comment()
        if self._title and self._take_ending(self._title):
            self._title = []
        self._refuse_title()
        self._next_game()

    def _read_start(self, line: str) -> int | None:
        """Deal with what only the start of a line shows. Return where its moves and tags begin."""
        game = self._game
        if line[:1] == "[" and not game.has_result:
            return 0
        if game.has_moves and not (game.has_result or self._title) and _GOES_ON.match(line):
            return 0
        start = words.head(line)
        header = tags.header(line)
        if not header and "/" in start and positions.notation_of(start):
            header = "FEN", positions.bare(start)
        late = bool(header and header[0] in ("Result", "Termination") and not self._title)
        if game.has_result and not late and not start.startswith(("{", ";")):
            self._next_game()
            game = self._game
        if header:
            self._take_tag(*header, late=late)
            return len(line)
        remark = start.startswith(("#", "%")) and not (start[1:] and tags.result(start[1:]))
        if remark or words.is_blank(start):
            self._gap = True
            return None
        if start[0] == "[":
            return 0
        ending = None if self._title or start[0].isdecimal() else sheets.ending(start)
        # After a blank line, a bare `Tigers win` may be the next game's title.
        if ending and (ending[1] or not self._gap) and self._take_ending([start]):
            return len(line)
        label = words.label(line) if not start[0].isdecimal() and start[0] not in "{;" else ""
        apart = self._gap or self._title or not game.has_moves or words.is_heading(start)
        if label or (apart and words.is_prose(start)):
            self._keep_title(label.rstrip(":") or line)
            if not label:
                return None
            start = "1."
        first = words.is_first_move(start)
        if first and game.has_moves:
            restarts = game.past_first_move or game.draft.foreign or game.spoilt
            if self._gap or self._title or game.may_end or (restarts and not game.depth):
                self._next_game()
        # No game plays one move twice running, so `c3 opening` above `c3` is a title.
        named = words.split(start)[0].lower() in words.split(" ".join(self._title).lower())
        self._take_title(certain=first or named)
        return len(label)

    def _read_rest(self, line: str, at: int) -> None:
        search = (_BRACKET_OR_NUMBER if ")" in line else _BRACKET).search
        while found := search(line, at):
            if found.start() > at:
                self._read_words(line[at : found.start()])
            bracket, at = found.group(), found.end()
            game = self._game
            if bracket == "{":
                self._comment, self._comment_line = [], self._line
                if _swallows(line, at):
                    self._fail(_open_comment())
                at = self._read_comment(line, at)
            elif bracket == "[":
                at = self._read_tag(line, at - 1)
            elif bracket == ";":
                if not words.semicolon_parts_moves(line, at):
                    if line[: at - 1][-1:].strip() and self._take_ending([line[at:]]):
                        return
                    self._try(game.draft.comment, line[at:].strip(), game.after_number)
                    return
            elif bracket == "(":
                game.variation_line = game.variation_line if game.depth else self._line
                game.depth, game.after_number = game.depth + 1, False
                self._try(game.draft.open_variation)
            elif bracket == ")":
                game.depth, game.after_number = max(game.depth - 1, 0), False
                self._try(game.draft.close_variation)
            elif bracket == "}":
                self._fail(InputError("this } closes no comment", "record-stray", text="}"))
            else:
                self._take_number(bracket.strip("()."))
        if at < len(line):
            self._read_words(line[at:])

    def _read_tag(self, line: str, at: int) -> int:
        pair = tags.pair(line, at)
        if pair:
            self._take_tag(pair[0], pair[1])
            return pair[2]
        if not at and (self._game.has_moves and (self._gap or self._title)):
            self._next_game()
        self._take_title()
        self._game.has_tags = True
        message = f'{quoted(line[at : at + 50])} is not a tag: write it like [Goats "Maya"]'
        self._fail(InputError(message, "record-tag", text=line[at : at + 40]))
        return len(line)

    def _take_tag(self, name: str, value: str, late: bool = False) -> None:
        game = self._game
        repeated = self._gap and name in game.draft.tags
        if not late and (game.has_moves or game.has_result or repeated):
            self._next_game()
        self._take_title()
        self._game.has_tags = True
        self._try(self._game.draft.tag, name, value)

    def _read_comment(self, line: str, at: int) -> int:
        found = _COMMENT.match(line, at)
        assert found and self._comment is not None
        self._comment.append(found.group())
        if found.end() < len(line):
            text, self._comment = _ESCAPE.sub(r"\1", "\n".join(self._comment)).strip(), None
            self._try(self._game.draft.comment, text, self._game.after_number)
        return min(found.end() + 1, len(line))

    def _keep_title(self, text: str) -> None:
        if not self._title:
            self._title_line = self._line
        if len(self._title) < 10:
            self._title.append(text.strip()[:200])

    def _take_title(self, certain: bool = True) -> None:
        """Keep the words above a game. Above one with no sure start, they must hold no move."""
        game = self._game
        if self._title and not game.has_moves and (certain or not self._title_has_move()):
            game.title, self._title = " ".join([game.title, *self._title]).strip()[:2000], []
        self._refuse_title()

    def _title_has_move(self) -> bool:
        return words.has_move(words.head(" ".join(self._title)))

    def _refuse_title(self) -> None:
        game = self._game
        if self._title and (game.has_moves or game.has_tags or self._title_has_move()):
            text = self._title[0]
            error = InputError(f"{quoted(text)} is not a move", "record-words", text=text[:40])
            self._fail(error, text, self._title_line)
        self._title = []

    def _refuse_open_comment(self) -> None:
        if self._comment is None:
            return
        swallowed, self._comment = self._comment[1:], None
        self._fail(_open_comment(), line=self._comment_line)
        self._game.has_moves = True
        # Later games may be among its lines. With no braces left, each is read only once more.
        for number, line in enumerate(swallowed, self._comment_line + 1):
            self.read_line(number, line.replace("{", "}"))


def _is_tag(line: str) -> bool:
    return not line.startswith("[%") and bool(tags.pair(line, 0))


def _swallows(line: str, at: int) -> bool:
    """Whether a comment runs into a later move's comment, and so has lost its own `}`."""
    found = _COMMENT.match(line, at)
    return bool(found and _SWALLOWED.search(found.group()))


def _open_comment() -> InputError:
    return InputError("this comment is never closed with }", "record-open-comment")


def _whole_rows(lines: Lines) -> Lines:
    """A spreadsheet quotes a cell that has line ends. A quote that is never closed joins none."""
    for number, line in lines:
        row = [(number, line)]
        if words.opens_note(line):
            for later in islice(lines, _NOTE_LINES):
                row.append(later)
                if later[1].count('"') % 2:
                    if later[1].rstrip(" \t,;").endswith('"') and not words.opens_note(later[1]):
                        row = [(number, " ".join(text for _, text in row))]
                    break
        yield from row


def scan(
    lines: Lines, rules: Rules, foreign: bool | None, by_line: bool
) -> Iterator[Record | RecordError]:
    """The games. `foreign` says that they are in baghchal's notation; None lets each show it.

    With `by_line`, each line of moves with no tags above it is a game.
    """
    reader = _Reader(rules, foreign, by_line)
    for number, line in _whole_rows(lines):
        reader.read_line(number, line)
        if reader.found:
            yield from reader.found
            reader.found.clear()
    reader.close()
    yield from reader.found
