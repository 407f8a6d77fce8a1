"""Every sentence is true, and its line shows it. `python -m tests.coach.checker` checks more."""

import itertools
from dataclasses import replace

import pytest

import bagh
from bagh import Game, Move
from bagh.coach import Text, find_motifs, shipped_puzzles, warning
from tests.coach.checker.clauses import check_clause
from tests.coach.checker.sentences import Reader, after
from tests.coach.checker.survey import Survey, exercises, low_level_games


@pytest.mark.parametrize("rules", ["traditional", "standard", "traditional,repetition=ban-both"])
def test_games_between_low_levels(rules, home_with_tables):
    survey = Survey()
    with bagh.open_tables(rules) as tables:
        for game in itertools.islice(low_level_games(rules, seed=1, plies=70), 1, 16, 3):
            survey.game(tables, game)
    assert survey.faults == []
    assert survey.counts["reasons"] == survey.counts["notes"] > 10


def test_puzzles_and_lessons(traditional_tables):
    survey = Survey()
    for number, exercise in enumerate(exercises()):
        survey.exercise(traditional_tables, exercise, wrong_moves=number % 25 == 0)
    assert survey.faults == []
    assert survey.counts["notes"] > 50


def test_a_fork_that_one_goat_answers_says_so():
    puzzle = next(puzzle for puzzle in shipped_puzzles() if puzzle.id == "88060061f8e60f")
    game, move = after(Game(start=puzzle.position), *puzzle.solution[:2]), puzzle.solution[2]
    said = str(find_motifs(game, move)[0].sentence)
    assert said.endswith("at once, and d2 saves them only by exposing another.")
    untrue = said.partition(" ")[2].partition(", and d2")[0]
    untrue += ", so that one can be taken whatever the reply"
    assert check_clause(game, move, untrue) == (False, True)


def test_a_threat_is_shown_with_its_only_defence():
    note = warning(Game(), "c4")
    assert note.motif == "exposing-threat"
    assert f"whose only defence, {note.refutation[1]}," in str(note.sentence)
    assert note.refutation[2].jumped == note.refutation[1].target


def test_where_no_motif_fits_the_sentence_says_which_goat_falls(traditional_tables):
    moves = "d3 a5b5 a5 e1d1 a4 e5d5 b3 b5b4 d2 a1b1 b2 d5d4 c5 b1c1"
    note = warning(after(Game(), *moves.split()), "e2", traditional_tables)
    assert "the goat on b2" in str(note.sentence)
    assert [move.jumped is not None for move in note.refutation] == [True]


def test_a_move_that_leads_to_a_squeeze_is_not_said_to_keep_every_goat(traditional_tables):
    game = Game(start="3GG/1T1TG/G1GGG/GTGGG/TGGGG g 1 4")
    note = warning(game, "b3", traditional_tables)
    assert not note or Move.parse("c5") not in note.better


def test_the_checker_sees_what_is_false_or_not_shown(traditional_tables):
    game, note = Game(), warning(Game(), "b1", traditional_tables)
    untrue = Text("reason.capture", move=note.move, tiger="e1", goat="b1")
    for spoilt, fault in (
        (replace(note, sentence=untrue), "false"),
        (replace(note, refutation=()), "not shown"),
        (replace(note, better_line=(Move.parse("b2"),)), "unsound line"),
    ):
        (survey := Survey()).note(traditional_tables, game, spoilt)
        assert [found.partition(":")[0] for found in survey.faults] == [fault]
    with pytest.raises(AssertionError, match="does not know"):
        list(Reader(traditional_tables, game, note.move).check("b1 is a fine move."))
