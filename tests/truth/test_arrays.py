import random

import numpy as np
import pytest

import bagh
from bagh import truth
from bagh.envs import ACTIONS

pytestmark = pytest.mark.slow

CODES = {"goats": 1, "tigers": -1, "draw": 0, "siege": 0}


@pytest.fixture(scope="module")
def positions():
    """Whole random games, their ends included, and positions from late in better ones."""
    rng, found = random.Random(1), [question.position for question in truth.suite()[:80]]
    for _ in range(5):
        game = bagh.Game()
        while not game.outcome():
            game.play(rng.choice(game.legal_moves))
        found += game.positions
    return found


def test_boards_show_the_positions_and_give_their_keys_back(positions):
    boards = truth.to_boards(positions)
    for position, points, tigers_to_move, in_hand in zip(positions, *boards, strict=True):
        assert points.ravel().tolist() == [CODES.get(position.piece_at(p), 0) for p in range(25)]
        assert (tigers_to_move, in_hand) == (position.turn == "tigers", position.in_hand)
    assert truth.to_keys(*boards).tolist() == [position.key for position in positions]
    assert truth.to_boards(["T3T/5/5/5/TG2T t 19 0"]).points[0, 0].tolist() == [-1, 1, 0, 0, -1]


def test_shapes_are_kept(positions, standard_tables):
    keys = np.array([position.key for position in positions[:6]]).reshape(2, 3)
    assert np.array_equal(truth.to_keys(*truth.to_boards(keys)), keys)
    assert truth.move_values(standard_tables, keys).safe.shape == (2, 3, 217)
    assert truth.move_values(standard_tables, []).values.shape == (0, 217)
    start = truth.to_boards([bagh.Position()]).points[0]
    assert truth.to_keys(start.astype(float), False, 20) == bagh.Position().key


def test_canonical_agrees_with_the_rules(positions):
    assert truth.canonical(positions).tolist() == [p.canonical().key for p in positions]


def test_move_values_agree_with_single_look_ups(positions, traditional_tables, standard_tables):
    for tables in (traditional_tables, standard_tables):
        rows = zip(*truth.move_values(tables, positions), strict=True)
        for position, (legal, safe, values, plies) in zip(positions, rows, strict=True):
            probe = tables.probe(position)
            assert {ACTIONS[a]: (values[a], plies[a]) for a in np.flatnonzero(legal)} == {
                m.move: (CODES[m.value], -1 if m.plies is None else m.plies) for m in probe.moves
            }
            assert {ACTIONS[a] for a in np.flatnonzero(safe)} == set(probe.safe_moves)


def test_bounds_in_bulk_agree_with_single_look_ups(positions, traditional_tables, standard_tables):
    late = [q.position for q in truth.suite() if q.position.in_hand < 3 and q.value == "siege"]
    last_placements = [
        bagh.Position.from_key(key)
        for key in truth.sample(traditional_tables, 3000, seed=1).keys
        if bagh.Position.from_key(key).in_hand == 1
    ]
    asked = [*positions, *late[:200], *last_placements]
    probes = list(map(traditional_tables.probe, asked))
    assert {(p.position.turn, p.position.in_hand) for p in probes if p.within} == {
        ("goats", 1),
        ("goats", 0),
        ("tigers", 0),
    }
    assert any(p.value == "siege" and not p.position.in_hand and not p.within for p in probes)
    assert traditional_tables.within_many(asked).tolist() == [p.within or -1 for p in probes]
    for probe, row in zip(probes, truth.move_values(traditional_tables, asked).within, strict=True):
        bounds = {ACTIONS[action]: row[action] for action in np.flatnonzero(row != -1)}
        assert bounds == {entry.move: entry.within for entry in probe.moves if entry.within}
    keys = np.array([position.key for position in late[:6]]).reshape(2, 3)
    assert standard_tables.within_many(keys).tolist() == [[-1] * 3] * 2
    assert traditional_tables.within_many([]).shape == (0,)


def test_what_is_no_position_is_refused_by_its_place(standard_tables):
    start = bagh.Position().key
    for key in (0, -1, start | 1, start | 2, start | 1 << 60):
        with pytest.raises(bagh.InvalidPositionError, match="item 1"):
            truth.move_values(standard_tables, np.array([start, key]))
    points = truth.to_boards(np.array([start, start])).points
    for arguments, message in (
        ((points * 2, False, 20), "1, -1 or 0"),
        ((points[:, :4], False, 20), "5 by 5"),
        ((points, False, [20, 52]), "item 1"),
        ((points, [0, 0, 0], 20), "one for each board"),
        ((points, "tigers", 20), "true or false"),
    ):
        with pytest.raises(bagh.InvalidPositionError, match=message):
            truth.to_keys(*arguments)
