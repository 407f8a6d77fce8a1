"""A second try is judged by the review's own list of better moves, and explained on its own."""

import pytest

from bagh import Game, InputError
from bagh.coach import LANGUAGES, judge_retry, warning

FORKED = "2T2/5/T1G2/5/TGG1T g 16 1"


def test_exactly_the_better_moves_are_right_and_each_gets_its_own_sentence(standard_tables):
    game = Game("standard", FORKED)
    better = warning(game, "d3", standard_tables).better
    for move in game.legal_moves:
        retry = judge_retry(game, "d3", move, standard_tables)
        assert retry.right == (move in better)
        assert retry.line[0] is move
        assert str(move) in str(retry.sentence).split()[:2]
        assert len({retry.as_dict(lang)["sentence"] for lang in LANGUAGES}) == len(LANGUAGES)
        if retry.right:
            assert "d3 " not in str(retry.sentence).replace("on d3", "")
    assert game.ply == 0


def test_a_wrong_try_does_not_give_the_answer_away(traditional_tables):
    retry = judge_retry(Game(), "b1", "b2", traditional_tables)
    assert str(retry.sentence) == (
        "b2 costs a goat: the captures that the tigers can force rise from 3 to 4. "
        "b2 lets the tiger on a1 capture the goat on b2."
    )


def test_a_good_move_cannot_be_retried(traditional_tables):
    game = Game(start="GGTGG/GTGGG/GTGGG/G1TGG/GGGG1 g 0 1")
    with pytest.raises(InputError, match="no better move than a1b2"):
        judge_retry(game, "a1b2", "d1e1", traditional_tables)
