"""Check all that the coach says over games and exercises, and keep the score."""

import itertools
from collections import Counter

from bagh import Game
from bagh.coach import find_motifs, judge_retry, review, shipped_puzzles, warning
from bagh.coach.lessons import lessons
from bagh.coach.puzzles.exercise import Exercise
from bagh.players import Player
from tests.coach.checker.clauses import check_clause
from tests.coach.checker.sentences import Reader, after

#: The sentence that names a better move and gives no reason.
_NO_REASON = "would have given up nothing"


def low_level_games(rules, seed=0, plies=120):
    """Endless seeded games between levels 1 to 4, in every pairing."""
    pairings = itertools.cycle(itertools.product(range(1, 5), repeat=2))
    for number, levels in enumerate(pairings, 1000 * seed):
        game, players = Game(rules), [Player(level, seed=number) for level in levels]
        while game.legal_moves and game.ply < plies:
            game.play(players[game.ply % 2].choose(game).move)
        yield game


def exercises():
    """Every shipped puzzle and every step of a lesson."""
    yield from (Exercise(p.rules, p.position, p.solution) for p in shipped_puzzles())
    yield from (step.exercise for lesson in lessons() for step in lesson.steps)


class Survey:
    """`counts` has the totals, and `faults` each sentence or line that failed."""

    def __init__(self):
        self.counts, self.faults = Counter(), []

    def _score(self, game, results):
        for sentence, true, shown in results:
            self.counts.update({"sentences": 1, "true": true, "shown": shown})
            if not (true and shown):
                fault = "not shown" if true else "false"
                self.faults.append(f"{fault}: {sentence} [{game.rules}: {game.position.fen()}]")

    def note(self, tables, game, note):
        reader = Reader(tables, game, note.move, note.refutation, note.better_line, note.better)
        self._score(game, reader.check(f"{note.summary} {note.sentence}"))
        sound = reader.is_sound(reader.then, note.refutation)
        if note.kind == "room":  # Its reply may let a goat off, to take the room.
            sound = reader.worth(note.refutation[0], reader.then)[0] == "siege"
        sound = sound and reader.is_sound(game, note.better_line)
        explained = _NO_REASON not in str(note.sentence)
        self.counts.update({"notes": 1, note.kind: 1, "sound lines": sound, "reasons": explained})
        self.counts["motifs"] += note.motif is not None
        if not sound:
            self.faults.append(f"unsound line: {note.as_dict()} [{game.position.fen()}]")

    def findings(self, game, move):
        for finding in find_motifs(game, move):
            clause = str(finding.sentence).partition(" ")[2].removesuffix(".")
            self._score(game, [(finding.sentence, *check_clause(game, move, clause))])

    def game(self, tables, played):
        """The review of a game, a good retry of each note, and the motifs of each move."""
        game = Game(played.rules, played.start)
        for entry in review(played, tables).moves:
            self.findings(game, entry.move)
            if note := entry.note:
                self.note(tables, game, note)
            if note and note.better:
                retry = judge_retry(game, entry.move, tried := note.better[-1], tables)
                self._score(game, [(f"{tried} is right", retry.right, True)])
                reader = Reader(tables, game, tried, retry.line[1:])
                self._score(game, reader.check(retry.sentence))
            game.play(entry.move)

    def exercise(self, tables, exercise, *, wrong_moves=True):
        """The motifs of each move of a solution, and the warnings on other first moves."""
        game = exercise.game()
        for ply, move in enumerate(exercise.line):
            self.findings(after(game, *exercise.line[:ply]), move)
        for move in game.legal_moves if wrong_moves and game.rules == tables.rules else ():
            if note := warning(game, move, tables):
                self.note(tables, game, note)
