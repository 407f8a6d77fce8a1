"""Draw positions from games, so that only the board tells their values, and split them."""

import random
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bagh.errors import InputError
from bagh.rules import STANDARD, TRADITIONAL, Rules
from bagh.rules.keys import in_hand, turn_number
from bagh.tables import Tables
from bagh.tables.arrays import Ints, captured
from bagh.truth.arrays import canonical
from bagh.truth.suites import suite

MAX_COUNT = 2_000_000
_MAX_ROUND = 4_000_000
_MAX_ROUNDS = 50
#: A stratum is the positions with one phase, side to move and count of captures. Those say much
#: about a value, so a sample has equally many of each value in each stratum.
_PHASES_AND_SIDES, _CAPTURES, _VALUES = _SHAPE = 4, 5, 3


class Sample(NamedTuple):
    """The keys of some positions in random order, and which of them are for testing."""

    keys: Ints
    test: NDArray[np.bool_]


def _in_test(keys: Ints, share: float) -> NDArray[np.bool_]:
    """Split by a hash (SplitMix64's) of the canonical key, and so alike under every seed."""
    mixed = canonical(keys).astype(np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
    return (mixed >> np.uint64(32)).astype(np.int64) < share * 2**32


def _cells(tables: Tables, keys: Ints) -> Ints:
    """Each position's stratum and value, as a flat index into `_SHAPE`."""
    values = tables.probe_many(keys)[0] + 1
    return np.ravel_multi_index((_phase_and_side(keys), captured(keys), values), _SHAPE)


def _phase_and_side(keys: Ints) -> Ints:
    found: Ints = 2 * (in_hand(keys) == 0) + turn_number(keys)
    return found


def new_positions(rules: Rules, rng: random.Random, tries: int, barred: Ints) -> Ints:
    """Positions from new games, in the order of play: one image of each, and none barred."""
    from bagh.compiled.legal import packed  # Here, so that grading needs no Numba.
    from bagh.truth.kernels import sample_games

    keys = np.empty(min(max(tries, 4000), _MAX_ROUND), np.int64)
    sample_games(rng.getrandbits(62), packed(rules), keys)
    images, firsts = np.unique(canonical(keys), return_index=True)
    return keys[np.sort(firsts[~np.isin(images, barred, assume_unique=True)])]


def spread(keys: Ints, wanted: int) -> Ints:
    """Some of the keys, taken at even steps, so that few come from one game."""
    return keys[:: max(len(keys) // max(wanted, 1), 1)][:wanted]


def shuffled(keys: Ints, rng: random.Random) -> Ints:
    """The keys in an order that no change in NumPy can alter."""
    return keys[np.frombuffer(rng.randbytes(8 * len(keys)), "<i8").argsort(kind="stable")]


def _even_shares(available: Ints, wanted: int) -> Ints:
    """Equal shares of `wanted`, except that whoever runs out leaves the rest to the others."""
    shares = np.zeros_like(available)
    for done, at in enumerate(available.argsort(kind="stable")):
        shares[at] = min(available[at], (wanted - shares.sum()) // (len(shares) - done))
    return shares


def _one_split(
    tables: Tables, rng: random.Random, count: int, test_share: float, test: bool, barred: Ints
) -> Ints:
    """The training or the test positions, from games that are played for this split alone."""
    triples = (-(-count // _VALUES) + np.arange(_PHASES_AND_SIDES)) // _PHASES_AND_SIDES
    pools = [np.empty(0, np.int64)] * int(np.prod(_SHAPE))
    for rounds_left in reversed(range(_MAX_ROUNDS + 1)):
        available = np.reshape(list(map(len, pools)), _SHAPE).min(axis=2)
        lacking = triples - available.sum(axis=1)
        if lacking.max() <= 0:
            quotas = np.concatenate(list(map(_even_shares, available, triples.tolist()))).repeat(
                _VALUES
            )
            quotas[quotas.argmax() + np.arange(-count % _VALUES)] -= 1
            return np.concatenate(list(map(spread, pools, quotas.tolist())))
        # Give up once the rounds that are left could not supply the rest at the rate so far.
        if any(lacking * (_MAX_ROUNDS - rounds_left) > rounds_left * (triples - lacking + 10)):
            break
        tries = 30 * count / (test_share if test else 1 - test_share) + 100_000
        keys = new_positions(tables.rules, rng, int(tries), barred)
        keys = keys[(lacking[_phase_and_side(keys)] > 0) & (_in_test(keys, test_share) == test)]
        cells = _cells(tables, keys)
        new = [spread(keys[cells == n], triples.max() - len(pool)) for n, pool in enumerate(pools)]
        pools = [np.concatenate(parts) for parts in zip(pools, new, strict=True)]
        barred = np.union1d(barred, canonical(np.concatenate(new)))
    raise InputError(
        f"games under {tables.rules} rules give too few positions of the rare values "
        f"for a balanced split of {count:,}: ask for fewer",
        "sample-too-few",
    )


def baseline(tables: Tables, sample: Sample) -> float:
    """The score of a model that sees only the captures, the phase and the turn.

    It learns the commonest value for each from the training split, and is scored on the test
    split. If either split is empty, the whole sample serves as both.
    """
    cells = _cells(tables, sample.keys)
    parts: tuple[Any, Any] = ~sample.test, sample.test
    if sample.test.all() or not sample.test.any():
        parts = slice(None), slice(None)
    train, test = (
        np.bincount(cells[part], minlength=np.prod(_SHAPE)).reshape(-1, _VALUES) for part in parts
    )
    return float(test[np.arange(len(test)), train.argmax(axis=1)].sum() / max(test.sum(), 1))


def sample(
    tables: Tables,
    count: int,
    *,
    seed: int | None = None,
    test_share: float = 0.1,
    stratified: Literal[True] = True,
) -> Sample:
    """Unfinished positions from games, equally many of each phase, side to move and value.

    The values are equally common at each count of captures too, so that the `baseline` is a third.
    No game gives positions to both splits. No two positions are mirror images, and none is an image
    of one in the grading suites. A position falls in the same split under every seed, so samples
    with one `test_share` can be joined.
    """
    if not isinstance(count, int | np.integer) or not 1 <= count <= MAX_COUNT:
        raise InputError(f"a sample has 1 to {MAX_COUNT:,} positions, not {count}", "sample-count")
    if not 0 <= test_share <= 1:
        raise InputError(f"the test share is from 0 to 1, not {test_share}", "sample-share")
    if not stratified:
        raise InputError("every sample is stratified: leave out stratified=False", "sample-strata")
    graded = [question.position for rules in (TRADITIONAL, STANDARD) for question in suite(rules)]
    rng, tests, barred = (
        random.Random(seed),
        round(count * test_share),
        np.unique(canonical(graded)),
    )
    train = _one_split(tables, rng, count - tests, test_share, False, barred)
    test = _one_split(tables, rng, tests, test_share, True, barred)
    keys = shuffled(np.concatenate([train, test]), rng)
    return Sample(keys, _in_test(keys, test_share))
