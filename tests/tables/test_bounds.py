"""The stored bounds, and the search that proves and keeps them."""

import random
import threading
from collections import Counter

import pytest

import bagh
from bagh import Game, Position, Value
from bagh.rules import GOATS, TIGERS, keys
from bagh.solver.verify import every
from bagh.tables.bounds import Prover, file, within
from bagh.tables.bounds.arrays import siege_keys
from bagh.tables.index import CLASSES
from bagh.tables.lookup import source_of

#: From an independent program, with another search.
REFERENCE = {
    "GGGTT/GGG1G/1GGGG/1GG2/TGGTG t 0 4": 11,
    "1GGTT/T1G1G/G1GGT/GGGGG/GGGGG t 0 3": 21,
    "GGGG1/G1GGG/1GGGG/GTTGT/GGTGG t 0 2": 31,
    "GGGGT/G1GGG/GTGGG/TGGGG/G1G1T t 0 2": 51,
    "1GG2/GGTGG/1GGTG/TGGGG/TGGGG t 0 3": 53,
    "GGGT1/GTGGG/GGG1G/TGGGG/GTG1G t 0 2": 63,
}
SIEGE = Position("GGGGT/G1GGG/GTGGG/TGGGG/G1G1T t 0 2")


def sieges(tables, count, wanted=lambda bound: True):
    """Random sieges with the tigers to move, in any image, each with its bound."""
    rng = random.Random(count)
    while count:
        found = siege_keys(source_of(tables), rng.randrange(len(CLASSES)), rng.randrange(1, 5))
        for key in rng.sample(found.tolist(), min(5, len(found))):
            position = Position.from_key(key).transformed(rng.randrange(8))
            if wanted(bound := within(tables, position.key)):
                yield position, bound
                count -= 1
                break


def tigers_force_a_win(game, plies):
    """By trying every line, with no tables."""
    if outcome := game.outcome():
        return outcome.winner is TIGERS

    def after(move):
        game.play(move)
        won = tigers_force_a_win(game, plies - 1)
        game.undo()
        return won

    return plies > 0 and (any if game.turn is TIGERS else all)(map(after, game.legal_moves))


def play_out(tables, game, rng):
    """Follow the proofs against stubborn goats. Each must be shorter than the one before."""
    promised = Prover(tables).prove(game).plies + 1
    while not game.outcome():
        prover = Prover(tables)
        proof = prover.prove(game)
        assert prover.complete
        assert proof.plies < promised, game.moves
        promised = proof.plies
        strays = game.turn is GOATS and rng.random() < 0.1
        game.play(rng.choice(game.legal_moves) if strays else proof.move)
    assert game.outcome().winner is TIGERS


@pytest.fixture
def bounds_file(tmp_path, monkeypatch):
    """A copy of the file, in use for this test."""
    copy = tmp_path / "bounds.bin"
    copy.write_bytes(file.FILE.read_bytes())
    with monkeypatch.context() as patch:
        patch.setattr(file, "FILE", copy)
        yield copy
    file.check()


@pytest.mark.parametrize(("fen", "reference"), REFERENCE.items())
def test_the_reference_bounds_are_met_and_kept(traditional_tables, fen, reference):
    for symmetry in range(8):
        position = Position(fen).transformed(symmetry)
        bound = within(traditional_tables, position.key)
        assert bound <= reference
        assert Prover(traditional_tables).prove(Game(start=position)).plies == bound
    play_out(traditional_tables, Game(start=position), random.Random(0))


def test_three_quarters_are_within_100_plies_in_under_5_megabytes():
    counts = Counter(b"".join(row for n in range(len(CLASSES)) for row in file.rows(n)))
    assert sum(counts[plies] for plies in range(1, 101)) > 0.75 * counts.total()
    assert file.FILE.stat().st_size < 5_000_000


def test_trying_every_line_agrees_with_the_short_bounds(traditional_tables):
    for position, bound in sieges(traditional_tables, 12, lambda bound: bound and bound <= 7):
        assert tigers_force_a_win(Game(start=position), bound)
        assert not tigers_force_a_win(Game(start=position), bound - 2)


def test_the_goats_bound_is_their_longest_defence(traditional_tables):
    tables, kinds = traditional_tables, set()
    for position, _ in sieges(tables, 100):
        for before in map(Position.from_key, keys.steps_back(position.key)):
            probe = tables.probe(before)
            lengths = [e.plies or within(tables, before.after(e.move).key) for e in probe.moves]
            bounded = probe.value is Value.SIEGE and None not in lengths
            assert within(tables, before.key) == (1 + max(lengths) if bounded else None)
            kinds.add((probe.value, bounded))
    assert kinds == {(Value.GOATS, False), (Value.SIEGE, False), (Value.SIEGE, True)}


def test_only_traditional_sieges_have_a_bound(traditional_tables, standard_tables):
    assert within(standard_tables, SIEGE.key) is None
    assert Prover(standard_tables).prove(Game("standard", SIEGE)) is None
    assert within(traditional_tables, Position().key) is None
    _, positions = every([0], [0])
    for position, _ in zip(positions, range(3000), strict=False):
        if traditional_tables.value(position) is not Value.SIEGE:
            assert within(traditional_tables, position.key) is None


def test_a_bound_is_kept_under_any_history_and_history_can_shorten_it(traditional_tables):
    tables, rng, shortened = traditional_tables, random.Random(1), 0
    for position, _ in sieges(tables, 20, bool):
        game = Game(start=position)
        for _ in range(16):
            if quiet := [move for move in tables.probe(game).safe_moves if move.jumped is None]:
                game.play(rng.choice(quiet))
        if bound := within(tables, game.position.key):
            plies = Prover(tables).prove(game).plies
            assert plies <= bound
            shortened += plies < bound
            play_out(tables, game, rng)
    assert shortened


def test_under_house_rules_the_search_stands_alone(home_with_tables):
    rules, proved = "traditional,reprieve=off", 0
    with bagh.open_tables(rules) as tables:
        for position, bound in sieges(tables, 40):
            assert bound is None
            if Prover(tables).prove(game := Game(rules, position)):
                proved += 1
                play_out(tables, game, random.Random(proved))
    assert proved


def test_a_search_says_when_it_was_cut_short(traditional_tables):
    prover = Prover(traditional_tables, visits=0)
    assert (prover.prove(Game(start=SIEGE)), prover.complete) == (None, False)
    stop = threading.Event()
    stop.set()
    prover = Prover(traditional_tables, stop=stop)
    for position, _ in sieges(traditional_tables, 100, bool):
        prover.prove(Game(start=position))
    assert not prover.complete


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (None, "cannot be read"),
        (lambda data: b"", "not in the format"),
        (lambda data: data.replace(b"bounds 1", b"bounds 2", 1), "not in the format"),
        (lambda data: data[:-1], "checksum"),
        (lambda data: data[:14] + bytes(4), "checksum"),
        (lambda data: data[:9000] + bytes([data[9000] ^ 1]) + data[9001:], "checksum"),
    ],
)
def test_a_missing_or_damaged_file_says_what_to_do(home_with_tables, bounds_file, damage, cause):
    data = bounds_file.read_bytes()
    bounds_file.unlink()
    if damage:
        bounds_file.write_bytes(damage(data))
    for use in (file.check, lambda: within(bagh.open_tables(), SIEGE.key)):
        with pytest.raises(bagh.DamagedTablesError, match=f"{cause}.*Install bagh again"):
            use()
