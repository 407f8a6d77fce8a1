"""The shipped openings, against the tables."""

import re

import pytest

import bagh
from bagh import Game, Move
from bagh.coach import LANGUAGES
from bagh.coach.openings import openings
from bagh.coach.openings.study import natural_moves
from tests.coach.checker.sentences import Reader, after


@pytest.fixture(params=["traditional", "standard"])
def tables(request, home_with_tables):
    with bagh.open_tables(request.param) as opened:
        yield opened


def reader_at(tables, line, ply):
    moves = [Move.parse(move) for move in line["moves"]]
    game = after(Game(tables.rules), *moves[: ply - 1])
    assert line["positions"] == [p.fen() for p in after(game, *moves[ply - 1 :]).positions]
    # A trap's last sentence names the better move, from which its reason must tell the natural one.
    named = re.findall(r"[a-e][1-5](?:x?[a-e][1-5])?", line["text"].rpartition(". ")[2])[:1]
    better = [move for move in tables.probe(game).best_moves if move.notation() in named]
    return Reader(tables, game, moves[ply - 1], moves[ply:], better=better)


def test_the_first_moves_have_the_reference_counts(tables):
    data = openings(tables.rules)
    counts = {first["move"]: first["forced_captures"] for first in data["first_moves"]}
    assert counts == {"c1": 3, "c2": 3, "c3": 3, "b1": 4, "b2": 4}
    probe = tables.probe(Game(tables.rules))
    assert (data["value"], data["forced_captures"]) == (probe.value, probe.forced_captures)
    assert {str(e.move): (e.value, e.forced_captures) for e in probe.moves} == {
        move: (first["value"], first["forced_captures"])
        for first in data["first_moves"]
        for move in (first["move"], *first["mirrors"])
    }


def test_no_move_of_a_plan_gives_anything_up(tables):
    for first in openings(tables.rules)["first_moves"]:
        assert [plan["side"] for plan in first["plans"]] == ["goats", "tigers"]
        for plan in first["plans"]:
            reader = reader_at(tables, plan, 1)
            assert str(reader.move) == first["move"]
            assert reader.is_sound(reader.then, reader.line)


def test_each_trap_catches_a_natural_move(tables):
    for first in openings(tables.rules)["first_moves"]:
        assert [trap["side"] for trap in first["traps"]] == ["tigers", "tigers", "goats"]
        for trap in first["traps"]:
            opening, reader = reader_at(tables, trap, 1), reader_at(tables, trap, trap["key_ply"])
            assert opening.is_sound(opening.then, opening.line[: trap["key_ply"] - 2])
            assert reader.move in natural_moves(reader.game, only_best=False)
            assert reader.game.turn.opponent == trap["side"]
            assert reader.worth(reader.move) != reader.worth()
            assert reader.better
            assert all(all(checks) for _, *checks in reader.check(trap["text"]))
            assert re.search(" (allows|is met by|lets the tiger|with best play)", trap["text"])


def test_the_tigers_take_two_goats_during_placement(tables):
    line = openings(tables.rules)["two_captures"]
    game = after(Game(tables.rules), *line["moves"])
    assert game.position.captured == 2
    assert game.ply <= 40
    assert game.moves[-1].jumped is not None


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_text_can_be_said(lang):
    assert not re.search(r"\{\w+\}", str(openings("standard", lang)))
    assert openings("traditional,captures=3", lang)["rules"] == "traditional"
