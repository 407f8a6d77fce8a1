"""Check all that the coach says over games and exercises, and keep the score."""

import itertools
import re
from collections import Counter

from bagh import Game
from bagh.coach import LANGUAGES, find_motifs, hint, judge_retry, review, shipped_puzzles, warning
from bagh.coach.lessons import lessons
from bagh.coach.puzzles.exercise import Exercise
from bagh.players import Player
from tests.coach.checker import board
from tests.coach.checker.clauses import check_clause, listed
from tests.coach.checker.languages import in_english
from tests.coach.checker.sentences import Reader, after

#: The sentences that give no reason.
_NO_REASON = re.compile("The answer to|ends the game")
_PIECES = re.compile(r"\b(?:(goat)s?|tigers?|those) on ((?:[a-e][1-5](?:, | and )?)+)(?![a-ex])")


def games_between(rules, pairings, seed=0, plies=120):
    """Endless seeded games between some pairs of levels."""
    for number, levels in enumerate(itertools.cycle(pairings), 1000 * seed):
        game, players = Game(rules), [Player(level, seed=number) for level in levels]
        while game.legal_moves and game.ply < plies:
            game.play(players[game.ply % 2].choose(game).move)
        yield game


def low_level_games(rules, seed=0, plies=120):
    """Those between levels 1 to 4, in every pairing."""
    return games_between(rules, itertools.product(range(1, 5), repeat=2), seed, plies)


def exercises():
    """Every shipped puzzle and every step of a lesson."""
    yield from (Exercise(p.rules, p.position, p.solution) for p in shipped_puzzles())
    yield from (step.exercise for lesson in lessons() for step in lesson.steps)


def misplaced(text, position):
    """The points on which a text names a piece that a position does not have there."""
    at = board.pieces(position)
    named = _PIECES.findall(str(text))
    return [p for goat, points in named for p in listed(points) if at[p] != "TG"[bool(goat)]]


class Survey:
    """`counts` has the totals, and `faults` each sentence or line that failed."""

    def __init__(self):
        self.counts, self.faults = Counter(), []

    def _fault(self, game, fault, what):
        self.faults.append(f"{fault}: {what} [{game.rules}: {game.position.fen()}]")

    def _score(self, game, results):
        for sentence, true, shown, telling in results:
            self.counts.update({"sentences": 1, "true": true, "shown": shown, "telling": telling})
            if not (true and shown and telling):
                fault = "false" if not true else "not shown" if not shown else "not telling"
                self._fault(game, fault, sentence)

    def _read(self, reader, text):
        """A text is checked in English, and every language must say the same."""
        self._score(reader.game, reader.check(text))
        for lang in LANGUAGES:
            same = in_english(text, lang) == str(text)
            self.counts.update({"translations": 1, "alike": same})
            if not same:
                self._fault(reader.game, f"otherwise in {lang}", f"{text} / {text.say(lang)}")

    def note(self, tables, game, note):
        reader = Reader(tables, game, note.move, note.refutation, note.better_line, note.better)
        self._read(reader, note.summary)
        self._read(reader, note.sentence)
        sound = reader.is_sound(reader.then, note.refutation)
        sound = sound and reader.is_sound(game, note.better_line)
        placed = not misplaced(note.sentence, note.positions[0])
        explained = not _NO_REASON.search(str(note.sentence))
        self.counts.update({"notes": 1, note.kind: 1, "sound lines": sound, "reasons": explained})
        self.counts.update({"motifs": note.motif is not None, "pieces in place": placed})
        if not sound:
            self._fault(game, "unsound line", note.as_dict())
        if not placed:
            self._fault(game, "misplaced", note.sentence)

    def hint(self, tables, game, given):
        told = given.steps[-1].text
        self._read(Reader(tables, game, given.move, line=None), told)
        bare = str(told) == f"Play {given.move.notation()}."
        self.counts.update({"hints": 1, "explained": not bare})
        if misplaced(told, game.position) and "Beware" not in str(told):
            self._fault(game, "misplaced", told)

    def findings(self, game, move):
        for finding in find_motifs(game, move):
            clause = str(finding.sentence).partition(" ")[2].removesuffix(".")
            self._score(game, [(finding.sentence, *check_clause(game, move, clause), True)])

    def game(self, tables, played):
        """The review of a game, a good retry of each note, and the motifs of each move."""
        game = Game(played.rules, played.start)
        for entry in review(played, tables).moves:
            self.findings(game, entry.move)
            if note := entry.note:
                self.note(tables, game, note)
            if note and note.better:
                retry = judge_retry(game, entry.move, tried := note.better[-1], tables)
                self._score(game, [(f"{tried} is judged", retry.right or retry.cost, True, True)])
                line = None if retry.cost and not retry.line[1:] else retry.line[1:]
                self._read(Reader(tables, game, tried, line), retry.sentence)
            game.play(entry.move)

    def hints(self, tables, played):
        """The hint at each turn of a game."""
        game = Game(played.rules, played.start)
        for move in played.moves:
            self.hint(tables, game, hint(game, tables))
            game.play(move)

    def exercise(self, tables, exercise, *, wrong_moves=True):
        """The first hint, the motifs of each move of a solution, and the warnings on others."""
        game = exercise.game()
        self.hint(tables, game, hint(game, move=exercise.line[0]))
        for ply, move in enumerate(exercise.line):
            self.findings(after(game, *exercise.line[:ply]), move)
        for move in game.legal_moves if wrong_moves and game.rules == tables.rules else ():
            if note := warning(game, move, tables):
                self.note(tables, game, note)
