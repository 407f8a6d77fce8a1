"""Every sentence is true, and its line shows it. `python -m tests.coach.checker` checks more."""

import itertools
from dataclasses import replace

import pytest

import bagh
from bagh import Game, Move
from bagh.coach import Text, find_motifs, shipped_puzzles, warning
from tests.coach.checker import board
from tests.coach.checker.clauses import check_clause
from tests.coach.checker.languages import in_english
from tests.coach.checker.sentences import Reader, after
from tests.coach.checker.survey import Survey, exercises, games_between, low_level_games


@pytest.mark.parametrize("rules", ["traditional", "standard", "traditional,repetition=ban-both"])
def test_games_between_low_levels(rules, home_with_tables):
    survey = Survey()
    with bagh.open_tables(rules) as tables:
        for game in itertools.islice(low_level_games(rules, seed=1, plies=70), 1, 16, 3):
            survey.game(tables, game)
    assert survey.faults == []
    assert survey.counts["reasons"] >= 0.95 * survey.counts["notes"] > 10


def test_puzzles_and_lessons(traditional_tables):
    survey = Survey()
    for number, exercise in enumerate(exercises()):
        survey.exercise(traditional_tables, exercise, wrong_moves=number % 25 == 0)
    assert survey.faults == []
    assert survey.counts["notes"] > 50
    assert survey.counts["explained"] >= 0.9 * survey.counts["hints"]


def test_a_fork_that_one_goat_answers_says_so():
    puzzle = next(puzzle for puzzle in shipped_puzzles() if puzzle.id == "88060061f8e60f")
    game, move = after(Game(start=puzzle.position), *puzzle.solution[:2]), puzzle.solution[2]
    said = str(find_motifs(game, move)[0].sentence)
    assert said.endswith("at once, and d2 saves them only by exposing another.")
    untrue = said.partition(" ")[2].partition(", and d2")[0]
    untrue += ", so that one can be taken whatever the reply"
    assert check_clause(game, move, untrue) == (False, True)


def test_a_threat_is_shown_with_its_only_defence():
    note = warning(after(Game(), *["c1", "a5b4", "b1", "b4c3"]), "c2", False)
    assert note.motif == "exposing-threat"
    assert f"whose only defence, {note.refutation[1]}," in str(note.sentence)
    assert note.refutation[2].jumped == note.refutation[1].target


def test_a_goat_that_falls_after_the_better_move_too_is_not_the_reason(traditional_tables):
    *moves, last = ["c1", "e1d1", "b1", "d1e1", "c2", "a1b2", "e3", "e5e4", "e2", "e4e5", "d1"]
    game, survey = after(Game(), *moves), Survey()
    note = warning(game, last, traditional_tables)
    assert "c2" in board.victims(game.position.after(note.better[0]))
    assert "c2" not in str(note.sentence)
    assert "at once" not in str(note.sentence)
    assert "The answer to" not in str(note.sentence)
    survey.note(traditional_tables, game, note)
    assert survey.faults == []


def test_a_move_that_leads_to_a_squeeze_is_not_said_to_keep_every_goat():
    game = Game("traditional,captures=9", "3GG/1T1TG/G1GGG/GTGGG/TGGGG g 1 4")
    squeezed = game.position.after("c5")
    assert not board.wins_a_goat_in_two(squeezed) or not board.jumps(squeezed)
    notes = [note for move in game.legal_moves if (note := warning(game, move, False))]
    assert notes
    assert all(Move.parse("c5") not in note.better for note in notes)


@pytest.mark.slow
def test_nine_hints_in_ten_have_a_reason(traditional_tables):
    survey = Survey()
    survey.hints(traditional_tables, next(games_between("traditional", [(7, 7)], plies=80)))
    assert survey.faults == []
    assert survey.counts["explained"] >= 0.9 * survey.counts["hints"] > 40


def test_the_checker_sees_what_is_false_or_not_shown(traditional_tables):
    game, note = Game(), warning(Game(), "b1", traditional_tables)
    true, untrue = (Text("reason.capture", move="b1", tiger=at, goat="b1") for at in ("a1", "e1"))
    absent = Text("reason.capture-too", goat="a1")
    for spoilt, faults in (
        (replace(note, sentence=untrue), ["false"]),
        (replace(note, sentence=absent), ["false", "misplaced"]),
        (replace(note, refutation=()), ["not shown"]),
        (replace(note, better=(note.move,), sentence=true), ["not telling"]),
        (replace(note, better_line=(Move.parse("b2"),)), ["unsound line"]),
    ):
        (survey := Survey()).note(traditional_tables, game, spoilt)
        assert [found.partition(":")[0] for found in survey.faults] == faults
    with pytest.raises(AssertionError, match="does not know"):
        list(Reader(traditional_tables, game, note.move).check("b1 is a fine move."))


def test_the_checker_sees_a_translation_whose_blanks_are_swapped():
    class Swapped(Text):
        def say(self, lang="en"):
            return super().say(lang).translate(str.maketrans("34", "43") if lang == "fr" else {})

    text = Swapped("cost.count-goats", move="b1", count=1, was=3, now=4)
    assert in_english(text, "ne") == str(text) != in_english(text, "fr")
