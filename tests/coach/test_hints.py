"""Warnings and hints during play."""

import itertools
import os
from pathlib import Path

import pytest

import bagh
from bagh import Game
from bagh.coach import MOTIFS, hint, plausible_positions, review, shipped_puzzles, warning
from bagh.coach.patterns import Trait
from bagh.players import analyse

THREAT = "T4/4T/4G/5/T3T g 19 0"


def test_a_warning_comes_for_every_move_that_changes_the_value(standard_tables):
    game = Game("standard", "2T2/5/T1G2/5/TGG1T g 16 1")
    notes = {move: warning(game, move, standard_tables) for move in game.legal_moves}
    fine = {move for move, note in notes.items() if not note or note.kind != "mistake"}
    assert fine == set(standard_tables.probe(game).safe_moves) != set(game.legal_moves)
    assert game.ply == 0


def test_without_tables_a_goat_left_to_be_taken_is_seen():
    note = warning(Game(), "b1")
    assert (note.kind, str(note.sentence)) == (
        "needless-goat",
        "b1 lets the tiger on a1 capture the goat on b1.",
    )
    assert sorted(map(str, note.better)) == ["a3", "c1", "c3", "c5", "e3"]
    assert not note.exact
    assert warning(Game(), "c1") is None


def test_a_warning_uses_the_built_tables_unless_told_not_to(home_with_tables):
    game = Game(start="1T2T/4G/4G/2GGT/TGG2 t 14 0")
    assert warning(game, "a1a2") == warning(game, "a1a2", True)
    assert warning(game, "a1a2").exact
    assert warning(game, "a1a2", False) is None


@pytest.mark.slow
def test_without_tables_the_hints_move_draws_no_warning(traditional_tables):
    warned = 0
    for position in itertools.islice(plausible_positions(traditional_tables, 2), 0, 400, 5):
        game = Game(start=position)
        if any(warning(game, move, False) for move in game.legal_moves[:4]):
            warned += 1
            assert warning(game, hint(game, False, seconds=0.01).move, False) is None
    assert warned > 10


def test_a_sacrifice_draws_no_warning(traditional_tables):
    game = Game(start="GGGGG/GGTTT/GG1GG/GTGGG/GGGGG g 0 0")
    assert warning(game, "b4c3", False) is None
    assert warning(game, "b4c3", traditional_tables) is None


def test_a_hint_gives_the_idea_then_the_piece_then_the_move(traditional_tables):
    game = Game(start="GGTGG/GTGGG/GTGGG/G1TGG/GGGG1 g 0 1")
    data = hint(game, traditional_tables).as_dict()
    idea, piece, move = data["steps"]
    origin = data["move"][:2]
    assert [step["kind"] for step in data["steps"]] == ["idea", "piece", "move"]
    assert idea["text"] == "Take away the tigers' last move."
    assert not idea["drawing"]["points"] + idea["drawing"]["arrows"]
    assert piece["text"] == f"Move the goat on {origin}."
    assert move["drawing"]["arrows"] == [{"from": origin, "to": "b2", "tone": "move"}]


def test_an_engines_move_can_be_explained_without_tables():
    steps = hint(Game(start=THREAT), move="e2").steps
    assert [step.text.say("fr") for step in steps] == [
        "Sauvez la chèvre menacée.",
        "Posez une chèvre sur la rangée 2.",
        "e2 pare la menace sur la chèvre en e3.",
    ]


def test_hints_are_best_moves_and_teach_no_poor_advice(traditional_tables, home_with_tables):
    taught = set()
    for position in itertools.islice(plausible_positions(traditional_tables, 8), 0, 900, 7):
        given = hint(Game(start=position), traditional_tables)
        assert given.move is analyse(Game(start=position)).moves[0].move
        if given.motif:
            assert MOTIFS[given.motif].find(position, given.move)
            taught.add(given.motif)
    assert {
        MOTIFS[motif].verdict for motif in taught if Trait.FORCING not in MOTIFS[motif].traits
    } == {"sound"}


def test_the_hint_takes_a_short_win_during_placement(traditional_tables):
    game = Game(start="GTGGG/GTGGT/G1T1G/GG1GG/GGGGG g 2 0")
    assert str(hint(game, traditional_tables).move) == "b3"


def test_following_hints_wins_a_won_game(traditional_tables):
    game = Game(start="GGG2/TGGG1/1GGGG/GG1TT/GGGGT g 0 4")
    while not game.outcome():
        game.play(hint(game, traditional_tables).move)
    assert game.outcome().winner == "tigers"
    assert game.ply <= 74


def test_bad_requests_are_refused():
    with pytest.raises(bagh.IllegalMoveError, match="tiger"):
        warning(Game(), "a1")
    game = Game()
    game.resign()
    with pytest.raises(bagh.InputError, match="over"):
        hint(game)


def test_tables_may_be_a_flag(home_with_tables):
    game = Game(start=THREAT)
    assert hint(game, True) == hint(game)
    assert hint(game, True).exact
    assert not hint(game, False, seconds=0.01).exact
    assert (
        warning(Game(start="GGGGG/GTGTG/GG1GG/GTGGG/GGGGT t 0 0"), "b2c3", True).kind == "mistake"
    )
    with pytest.raises(bagh.MissingTablesError):
        review(game, False)


def test_a_damaged_block_makes_a_hint_an_estimate(home, solved_home):
    name = Path("tables", "captures-5-reprieve.bagh")
    (home / "tables").mkdir(parents=True)
    with (solved_home / name).open("rb") as whole, (home / name).open("wb") as damaged:
        damaged.write(whole.read(64))  # The header and the directory stay, and no block does.
        damaged.seek(whole.seek(-(2 << 20), os.SEEK_END))
        damaged.write(whole.read())
    bagh.open_tables().close()
    game = Game(start=THREAT)
    assert not hint(game, True, seconds=0.01).exact
    assert warning(Game(), "b1", True).motif == "capture"
    with pytest.raises(bagh.DamagedTablesError):
        review(game, True)


def test_every_puzzle_but_a_few_begins_with_an_idea():
    hints = [hint(Game(start=p.position), move=p.solution[0]) for p in shipped_puzzles()]
    assert sum(given.steps[0].text.key == "hint.look" for given in hints) < len(hints) / 10
