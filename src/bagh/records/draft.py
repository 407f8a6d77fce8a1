"""One game while it is being read: its tags, its tree of moves, and the rules' check of each."""

import functools

from bagh.errors import InputError, quoted
from bagh.records import baghchal, sheets, tags
from bagh.records.errors import too_deep, too_many_plies
from bagh.records.limits import MAX_NESTING, MAX_PLIES, MAX_TAGS
from bagh.records.model import FREE, FREE_TAG, START, Ply, Record, new_game, next_number
from bagh.records.positions import read_position
from bagh.records.source import plain
from bagh.rules import GOATS, STANDARD, Game, Move, Reason, Rules, keys

_TOKENS = {
    spelling: move
    for move in (*keys.GOAT_CHANGES, *keys.TIGER_CHANGES)
    for text in (str(move), move.notation())
    for spelling in (text, text.upper())
}


@functools.lru_cache(16)
def _parse_rules(text: str) -> Rules:
    return Rules.parse(sheets.meaning(text, "traditional", "standard") or text)


class Draft:
    """Every method raises an `InputError` for what does not fit, and the draft is then spoilt."""

    def __init__(self, rules: Rules, foreign: bool | None) -> None:
        #: Whether the moves are in baghchal's notation. None until the first move shows it.
        self.foreign = foreign
        #: The usual spellings of moves, for `play`. Empty until the first move.
        self.tokens: dict[str, Move] = {}
        self._default_rules = rules
        self._rules: Rules | None = None
        self._start = START
        self.tags: dict[str, str] = {}
        self._results: list[str] = []
        self._reason: Reason | None = None
        self._game: Game | None = None
        self._line: list[Ply] = []
        self._outer: list[list[Ply]] = []
        self._plies_left = MAX_PLIES
        # Comments are joined at the end, so that very many on one move cost no more than a few.
        self._comments: dict[int, tuple[Ply, list[str]]] = {}
        self._opening: list[str] = []
        self._waiting: list[str] = []

    def tag(self, name: str, value: str) -> None:
        """Take a tag."""
        if self.tags.setdefault(name, value) != value:
            raise InputError(f"the tag {quoted(name)} is given twice", "record-tag-twice", tag=name)
        if len(self.tags) > MAX_TAGS:
            raise InputError(f"a game may have {MAX_TAGS:,} tags", "record-tags", limit=MAX_TAGS)
        text = plain(value).strip()
        if name == "Rules" and text not in ("", "?"):
            self._rules = _parse_rules(text)
        elif name == "FEN" and text:
            self._start = read_position(text)
        elif name == "Result":
            result = tags.result(text)
            ending = (result, None) if result else sheets.ending(text)
            if not ending:
                raise InputError(
                    f"{quoted(value)} is not a result: write 1-0, 0-1, 1/2-1/2 or *",
                    "record-bad-result",
                    text=value[:40],
                )
            self.result(*ending)
        elif name == tags.VERSION_TAG and text != str(tags.VERSION):
            raise InputError(
                f"this record is in version {quoted(value)} of the format, and this bagh reads "
                f"version {tags.VERSION}: update bagh",
                "record-version",
            )

    def result(self, result: str, reason: Reason | None = None) -> None:
        """Take a stated result."""
        self._reason = reason or self._reason
        if result not in self._results:
            self._results.append(result)

    def parse(self, token: str) -> Move:
        """The move of a token that is not among `tokens`."""
        if self.foreign is None:
            self.foreign = bool(baghchal.SHAPE.match(token))
        self.tokens = baghchal.TOKENS if self.foreign else _TOKENS
        return baghchal.read_move(token) if self.foreign else Move.parse(token)

    def play(self, move: Move, token: str) -> None:
        """Add a move to the line that is being read."""
        game = self._game or self._begin()
        if not self._plies_left:
            raise too_many_plies()
        if self.foreign and (token[0] in "Gg") != (game.turn is GOATS) and not game.outcome():
            raise InputError(f"it is the {game.turn}' turn", "record-turn", side=game.turn.value)
        game.play(move)
        self._plies_left -= 1
        ply = Ply(move, "", [])
        if self._waiting:
            ply.before, self._waiting = " ".join(self._waiting), []
        self._line.append(ply)

    def lift_repetition(self, move: Move) -> bool:
        """Go on with no repetition rule, if that alone forbids this move of the main line."""
        if self._outer or not self._game or move in self._game.legal_moves:
            return False
        free = new_game(self._game.rules, self._start, {FREE_TAG: FREE})
        for played in self._game.moves:
            free.play(played)
        self._game = free
        return move in free.legal_moves

    def play_usual(self, words: list[str], at: int) -> int:
        """The fast way through the usual spellings of legal moves, and the numbers between them.

        Return the index of the first word that is left to `play` or to the caller.
        """
        game, tokens, add = self._game, self.tokens, self._line.append
        if not game or self._waiting:
            return at
        play, before = game.play, game.ply
        # In baghchal's notation a move names its side, so each side has its own spellings.
        ours, theirs = baghchal.TOKENS_BY_TURN[game.turn] if self.foreign else (tokens, tokens)
        for index in range(at, min(len(words), at + self._plies_left)):
            word = words[index]
            if move := ours.get(word):
                try:
                    play(move)
                except InputError:
                    break
                add(Ply(move, "", []))
                ours, theirs, at = theirs, ours, index + 1
            elif word[-1] != "." or not word[:-1].isdecimal():
                break
        self._plies_left -= game.ply - before
        return at

    def number(self) -> int:
        """The move number of the next move."""
        return next_number(self._game) if self._game else 1

    def mark(self, mark: str) -> None:
        """Add a verdict such as `!?` to the last move."""
        if not self._line or len(self._line[-1].mark) > 100:
            raise InputError(f"{quoted(mark)} does not follow a move", "record-mark")
        self._line[-1].mark = f"{self._line[-1].mark} {mark}".lstrip()

    def comment(self, text: str, after_number: bool) -> None:
        """Add a comment: to the coming move if its number is already written, else to the last."""
        if not text:
            return
        if after_number or self._waiting or (self._outer and not self._line):
            self._waiting.append(text)
        else:
            self._last_comments().append(text)

    def open_variation(self) -> None:
        """Begin a line that replaces the last move."""
        if not self._line or not self._game:
            raise InputError(
                "a variation must follow the move that it replaces", "record-variation"
            )
        if len(self._outer) == MAX_NESTING:
            raise too_deep()
        self._settle()
        self._game.undo()
        self._outer.append(self._line)
        self._line = []

    def close_variation(self) -> None:
        """Go back to the line that the variation branched from."""
        if not self._outer or not self._game:
            raise InputError("this ) closes no variation", "record-stray", text=")")
        variation = self._line
        if variation:
            self._settle()
            self._outer[-1][-1].variations.append(variation)
        self._line = self._outer.pop()
        self._settle()
        for _ in variation:
            self._game.undo()
        self._game.play(self._line[-1].move)

    def finish(self) -> Record:
        """The record."""
        game = self._game or self._begin()
        self._settle()
        for ply, texts in self._comments.values():
            ply.comment = " ".join(texts)
        kept = {k: v for k, v in self.tags.items() if k not in tags.NOT_KEPT}
        why = tags.reason(kept.get("Termination", ""))
        if why:
            del kept["Termination"]
        elif self.foreign and "1/2-1/2" in self._results and baghchal.draws(game):
            why = Reason.REPETITION
        outcome = tags.outcome(game.outcome(), self._results, why or self._reason)
        format = "baghchal-pgn" if self.foreign else "pgn"
        comment = " ".join(self._opening)
        return Record(
            self._line, self._rules or game.rules, self._start, kept, outcome, comment, format
        )

    def _begin(self) -> Game:
        rules = self._rules or (STANDARD if self.foreign else self._default_rules)
        self._game = new_game(rules, self._start, self.tags)
        self._rules = self._game.rules
        return self._game

    def _last_comments(self) -> list[str]:
        if not self._line:
            return self._opening
        return self._comments.setdefault(id(self._line[-1]), (self._line[-1], []))[1]

    def _settle(self) -> None:
        """Give the last move the comments that waited for a move that never came."""
        if self._waiting:
            self._last_comments().extend(self._waiting)
            self._waiting = []
