"""Feed moves, numbers, marks and results to one draft after another, and report each game."""

from collections.abc import Callable
from typing import Any

from bagh.errors import IllegalMoveError, InputError
from bagh.records import sheets, tags, words
from bagh.records.draft import Draft
from bagh.records.errors import RecordError
from bagh.records.model import Record
from bagh.rules import Rules

_LONGEST_ENDING = 30


class _Game:
    """Where the reader is in one game. It follows a spoilt game too, to find its end."""

    def __init__(self, draft: Draft, number: int) -> None:
        self.draft, self.number = draft, number
        self.spoilt = self.has_tags = self.has_moves = self.has_result = False
        self.title = ""
        #: The first move that repeats a position. Reading goes on, for the error's `record`.
        self.repeats: RecordError | None = None
        #: A result stood inside a variation, which may only lack its `)`.
        self.may_end = False
        self.size = self.depth = 0
        #: The lines on which the outermost open variation began, and of the game's last word.
        self.variation_line = self.last_line = 0
        self.past_first_move = self.after_number = False
        #: A number without a dot, which only a move after it shows to be a move number.
        self.bare = ""


class WordReader:
    """The lower half of the reader in `movetext`. Each game leaves one entry in `found`."""

    def __init__(self, rules: Rules, foreign: bool | None) -> None:
        self.found: list[Record | RecordError] = []
        self._rules, self._foreign = rules, foreign
        self._game = _Game(Draft(rules, foreign), 1)
        self._line = 0

    def _read_words(self, text: str) -> None:
        found, at = words.split(text), 0
        while at < len(found):
            game, word = self._game, found[at]
            at += 1
            if word in game.draft.tokens:
                self._take_move(word)
                if not game.spoilt:
                    began, at = at, game.draft.play_usual(found, at)
                    if at - began > 1:
                        self._note_last_number(found[max(began, at - 3) : at])
            elif word[-1] == "." and word[:-1].isdecimal():
                self._take_number(word[:-1])
            elif self._take_ending(found[at - 1 : at + _LONGEST_ENDING]):
                return
            else:
                for kind, piece in words.pieces(word):
                    self._take_piece(kind, piece)

    def _take_ending(self, said: list[str]) -> bool:
        """Take words that state the result of the game in hand, if these do."""
        game = self._game
        if game.has_result or game.depth or not game.has_moves or len(said) > _LONGEST_ENDING:
            return False
        if not words.has_shape(said[0]) and (ending := sheets.ending(" ".join(said))):
            game.draft.result(*ending)
            game.has_result, game.after_number = True, False
        return game.has_result

    def _note_last_number(self, passed: list[str]) -> None:
        for word in passed:
            if word[-1] == ".":
                self._game.past_first_move = word != "1."

    def _take_piece(self, kind: str, piece: str) -> None:
        game = self._game
        if kind == "move" and game.has_result and game.has_moves and not words.has_shape(piece):
            self._try(game.draft.comment, piece, False)  # As in `1-0 goats resigned`.
        elif kind == "move":
            self._take_move(piece)
        elif kind == "number":
            self._take_number(piece.rstrip(".:°-"))
        elif kind == "bare":
            self._refuse_bare_number()
            self._take_number(piece)
            self._game.bare = piece
        elif kind == "mark":
            self._try(game.draft.mark, piece)
        elif kind == "result" and game.depth:
            game.may_end = True
        elif kind == "result":
            game.draft.result(tags.result(piece) or "*")
            game.has_result, game.after_number = True, False

    def _take_number(self, number: str) -> None:
        if self._game.has_result and number == "1":
            self._next_game()
        self._game.after_number = True
        self._game.past_first_move = number.lstrip("0") not in ("", "1")

    def _take_move(self, token: str) -> None:
        game, draft = self._game, self._game.draft
        game.has_moves, game.after_number, game.bare = True, False, ""
        if game.spoilt:
            return
        try:
            if game.has_result:
                raise InputError("there is more after the game's result", "record-after-result")
            move = draft.tokens.get(token) or draft.parse(token)
            try:
                draft.play(move, token)
            except IllegalMoveError as error:
                if not draft.lift_repetition(move):
                    raise
                game.repeats = RecordError(error, game.number, self._line, token, draft.number())
                draft.play(move, token)
        except InputError as error:
            self._fail(error, token)

    def _refuse_bare_number(self) -> None:
        if bare := self._game.bare:
            self._take_move(bare)

    def _next_game(self) -> None:
        self._refuse_bare_number()
        game = self._game
        if game.depth:
            error = InputError("this variation is never closed with )", "record-open-variation")
            self._fail(error, line=game.variation_line)
        if not game.spoilt and (game.has_tags or game.has_moves or game.has_result):
            try:
                record = game.draft.finish()
            except InputError as error:
                self._fail(error, line=game.last_line or self._line)
            else:
                if game.title:
                    record.tags = {"Title": game.title} | record.tags
                if game.repeats:
                    game.repeats.record = record
                self.found.append(game.repeats or record)
        self._game = _Game(Draft(self._rules, self._foreign), game.number + 1)

    def _try(self, step: Callable[..., None], *arguments: Any) -> None:
        if not self._game.spoilt:
            try:
                step(*arguments)
            except InputError as error:
                self._fail(error)

    def _fail(self, error: InputError, move: str = "", line: int = 0) -> None:
        game = self._game
        if not game.spoilt:
            game.spoilt = True
            number = game.draft.number() if move else 0
            self.found.append(RecordError(error, game.number, line or self._line, move, number))
