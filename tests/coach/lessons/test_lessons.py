"""Each lesson's claims, against the tables. course.toml says what each claim means."""

import re
import tomllib

import pytest

from bagh import STANDARD, TRADITIONAL, Game, Position, Reason, Value
from bagh.coach import LANGUAGES, MOTIFS
from bagh.coach.lessons import COURSE, lessons
from bagh.locales import say
from bagh.tables.bounds import Prover
from tests.coach.foresight import can_jump, cannot_escape, forces

STEPS = {step.id: step for lesson in lessons() for step in lesson.steps}
CLAIMS = {
    step["id"]: step
    for lesson in tomllib.loads(COURSE.read_text(encoding="utf-8"))["lesson"]
    for step in lesson["step"]
}
POINT_OR_MOVE = re.compile(r"(?<![a-zé])(?:[a-e][1-5]){1,2}(?![0-9])")


def start(name):
    return STEPS[name].exercise.game().position


def played(name, plies=None):
    exercise = STEPS[name].exercise
    game = exercise.game()
    for move in exercise.line[:plies]:
        game.play(move)
    return game


def other_side_to_move(position):
    board, turn, *counts = position.fen().split()
    return Position(" ".join([board, "t" if turn == "g" else "g", *counts]))


@pytest.mark.parametrize("name", STEPS)
def test_the_claims_of_a_step(name, traditional_tables, standard_tables):
    exercise, claims = STEPS[name].exercise, CLAIMS[name]
    # The step that plays on after a reprieve raises the limit; the traditional tables cover it.
    tables = standard_tables if exercise.rules == STANDARD else traditional_tables
    value, turns = Value(claims["value"]), range(0, len(exercise.line), 2)
    for ply, sound in zip(turns, exercise.sound, strict=True):
        game = played(name, ply)
        if ply and "wins_within" in claims:  # The ban turns the siege into a plain win.
            value = tables.value(game.position)
        assert tables.value(game.position) is value
        assert sound == {
            m for m in game.legal_moves if tables.value(game.position.after(m)) is value
        }
        assert exercise.line[ply] in sound
        if claims.get("keeps_goats"):
            assert not forces(exercise.rules, played(name, ply + 1).position, 2)
    end = played(name)
    assert (end.outcome() and end.outcome().reason) == claims.get("ends")
    assert end.position.captured - start(name).captured == claims.get("captures", 0)
    if claims.get("forced"):
        assert cannot_escape(exercise.rules, played(name, 1).position, len(turns) - 1)
    if motif := STEPS[name].motif:
        assert any(MOTIFS[motif].find(played(name, ply), exercise.line[ply]) for ply in turns)
    if against := STEPS[name].against:
        game = exercise.game()
        tempting = {move for move in game.legal_moves if MOTIFS[against].find(game, move)}
        assert tempting
        assert tempting.isdisjoint(exercise.sound[0])
        named = set(POINT_OR_MOVE.findall(say("en", "lessons", f"{name}.task")))
        assert {move for move in named if len(move) == 4} <= set(map(str, tempting))
    for finish in (exercise.line[turns[-1]], *exercise.finishes):
        attempt = exercise.attempt([*exercise.line[: turns[-1] : 2], finish])
        assert attempt.result == "solved"
        assert attempt.game.outcome() == end.outcome()
        assert attempt.game.position.captured == end.position.captured
        if claims.get("keeps_goats"):
            assert not forces(exercise.rules, attempt.game.position, 2)


@pytest.mark.parametrize("name", [name for name in STEPS if "outlasts" in CLAIMS[name]])
def test_the_step_that_lasts(name, traditional_tables):
    game, prover = played(name, 0), Prover(traditional_tables)
    plies = {move: prover.after(game, move) for move in game.legal_moves}
    most, own = 2 * CLAIMS[name]["outlasts"] - 1, plies.pop(STEPS[name].exercise.line[0])
    assert max(plies.values()) <= most
    assert own is None or own > 2 * most


@pytest.mark.parametrize("name", [name for name in STEPS if "wins_within" in CLAIMS[name]])
def test_the_move_that_finishes(name, traditional_tables):
    game, prover = played(name, 0), Prover(traditional_tables)
    most = 2 * CLAIMS[name]["wins_within"] - 2
    quick = [move for move in game.legal_moves if (prover.after(game, move) or 99) <= most]
    assert quick == [STEPS[name].exercise.line[0]]


def test_the_siege_is_finished_by_barring_the_one_safe_step():
    pressed = played("finish-press").position
    assert [str(m) for m in pressed.moves() if not can_jump(pressed.after(m))] == ["a2a1"]
    assert list(map(str, played("finish-wait", 3).banned_moves)) == ["a2a1"]


def test_the_course_covers_every_motif_and_ending():
    assert {step.motif for step in STEPS.values()} - {None} == set(MOTIFS)
    assert {claims.get("ends") for claims in CLAIMS.values()} - {None} == {
        "blocked", "captures", "immobilised", "repetition", "ban", "reprieve",
    }  # fmt: skip
    assert len(STEPS) == sum(len(lesson.steps) for lesson in lessons())


@pytest.mark.parametrize(
    ("name", "value_otherwise"),
    [
        ("centre-entry", None),
        ("sheepfold-placing", None),
        ("waiting", None),
        ("sacrifice", None),
        ("sliding-fork", None),
        ("spare-tiger", None),
        ("exposing-threat", Value.GOATS),
        ("no-wedge", Value.GOATS),
        ("strong-point", Value.GOATS),
        ("full-border-fails", Value.GOATS),
        ("no-wedge-fails", Value.GOATS),
    ],
)
def test_steps_that_speak_of_an_only_move(name, value_otherwise, traditional_tables):
    probe, move = traditional_tables.probe(start(name)), STEPS[name].exercise.line[0]
    assert probe.safe_moves == (move,)
    if value_otherwise:
        assert {entry.value for entry in probe.moves if entry.move != move} == {value_otherwise}


def test_advice_that_is_weak_or_wrong_is_also_shown_failing():
    doubtful = {motif.id for motif in MOTIFS.values() if motif.verdict in ("weak", "wrong")}
    assert doubtful <= {step.against for step in STEPS.values()}


def test_lessons_on_wrong_advice_warn_against_it():
    wrong = {motif.id for motif in MOTIFS.values() if motif.verdict == "wrong"}
    for lesson in lessons():
        assert lesson.warning == any(step.motif in wrong for step in lesson.steps)
        assert lesson.warning == say("en", "lessons", f"titles.{lesson.id}").startswith("Beware")


def test_the_corner_sheepfold_wins_only_by_waiting(traditional_tables):
    position = start("zugzwang")
    winning = traditional_tables.probe(position).safe_moves
    assert sorted(map(str, winning)) == ["d1e1", "e2e1"]
    assert all(MOTIFS["waiting"].find(position, move) for move in winning)
    assert any(str(move).endswith("b3") for move in position.moves())


def test_the_side_to_move_decides_on_the_full_border():
    border = played("full-border", 1).position
    assert other_side_to_move(border) == STEPS["full-border-reversed"].exercise.start
    assert cannot_escape(TRADITIONAL, border, 2)
    assert not forces(TRADITIONAL, other_side_to_move(border), 3)


def test_the_triangle_hands_over_the_move(traditional_tables):
    handed = other_side_to_move(start("tempo"))
    assert played("tempo", 5).position == handed
    assert traditional_tables.probe(handed).plies == 2


def test_a_lone_goat_falls_anywhere_in_the_big_triangle():
    triangle = played("big-triangle", 1).position
    assert all(can_jump(triangle.after(point)) for point in ["c1", "d1", "b2", "b3", "c3", "d2"])


def test_only_the_middles_of_the_sides_are_safe_edge_points_at_the_start():
    edge = [file + rank for file in "abcde" for rank in "12345" if file in "ae" or rank in "15"]
    free = [point for point in edge if Position().piece_at(point) is None]
    assert [p for p in free if not can_jump(Position().after(p))] == ["a3", "c1", "c5", "e3"]


def test_the_ban_bars_the_step_that_the_lesson_names():
    assert list(map(str, played("ban-avoid", 0).banned_moves)) == ["e5e4"]


def test_the_reprieve_is_forced_and_lost_under_standard_rules(standard_tables):
    offered, end = played("reprieve-offer", 1), played("reprieve-offer").position
    assert len(offered.legal_moves) == 1
    assert end == start("reprieve-block")
    assert Game(STANDARD, end).outcome().reason is Reason.CAPTURES
    assert standard_tables.value(start("reprieve-offer")) is Value.TIGERS


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_text_is_there_and_names_the_same_points(lang):
    for lesson in lessons():
        for key in (f"titles.{lesson.id}", f"chapters.{lesson.chapter}"):
            assert say(lang, "lessons", key) != key
    for key in (f"{name}.{part}" for name in STEPS for part in ("task", "done")):
        text, english = say(lang, "lessons", key), say("en", "lessons", key)
        assert (text == english) == (lang == "en")
        assert {*POINT_OR_MOVE.findall(text)} == {*POINT_OR_MOVE.findall(english)}, key
