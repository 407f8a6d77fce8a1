"""Nobody meets twice or gets two byes while that can be avoided, and sides are balanced."""

import random
from collections import Counter

import pytest

from bagh.online.tournaments.pairing import BYE, next_round, rounds_for_all


def evening(size, rounds, seed, duels=True, change=lambda points, chance: None):
    """Yield each round with its players' half points before it, and the rounds before it."""
    chance, points = random.Random(seed), dict.fromkeys(range(1, size + 1), 0)
    played, plan = [], []
    for _ in range(rounds):
        pairs, plan = next_round(points, played, plan, rounds, duels, chance)
        assert sorted(p for pair in pairs for p in pair if p != BYE) == sorted(points)
        yield pairs, dict(points), list(played)
        played.append(pairs)
        for goats, tigers in pairs:
            won = chance.choice((0, 1, 2) if duels else (0, 0, 0, 2))
            for player, score in ((goats, won), (tigers, 2 - won)):
                if player != BYE:
                    points[player] += 2 if BYE in (goats, tigers) else score
        change(points, chance)


def meetings(rounds):
    return Counter(frozenset(pair) for pairs in rounds for pair in pairs)


def can_pair(field, met):
    """By trying every way."""
    if not field:
        return True
    first, *rest = field
    strangers = (other for other in rest if not met[frozenset((first, other))])
    return any(can_pair([p for p in rest if p != other], met) for other in strangers)


@pytest.mark.parametrize("size", range(2, 12))
def test_with_the_same_players_nobody_ever_meets_twice(size):
    for rounds in range(1, rounds_for_all(size) + 1):
        for seed in range(4):
            played = [pairs for pairs, *_ in evening(size, rounds, seed, duels=seed % 2)]
            assert set(meetings(played).values()) == {1}, (rounds, seed)


def test_as_players_come_and_go_a_second_meeting_is_never_avoidable():
    def change(points, chance):
        if chance.random() < 0.3 and len(points) > 2:
            del points[chance.choice(sorted(points))]
        if chance.random() < 0.3:
            points[chance.randrange(100, 10**6)] = 0

    forced = 0
    for seed in range(80):
        for pairs, points, before in evening(3 + seed % 6, 2 + seed % 7, seed, seed % 2, change):
            if meetings([pairs]) & meetings(before):
                forced += 1
                assert not can_pair([*points, *[BYE] * (len(points) % 2)], meetings(before)), seed
    assert forced > 10


def test_spare_rounds_make_a_second_cycle_with_the_sides_swapped():
    played = [tuple(pair) for pairs, *_ in evening(4, 6, 1, duels=False) for pair in pairs]
    assert len(set(played)) == 12


@pytest.mark.parametrize(
    ("size", "rounds", "most"), [(6, 5, 1), (9, 9, 0), (9, 4, 1), (16, 5, 1), (31, 6, 1)]
)
def test_in_single_games_the_sides_are_balanced(size, rounds, most):
    for seed in range(3):
        lead = Counter()
        for pairs, *_ in evening(size, rounds, seed, duels=False):
            for goats, tigers in (pair for pair in pairs if BYE not in pair):
                lead.update({goats: 1, tigers: -1})
        assert max(map(abs, lead.values())) <= most


def test_swiss_rounds_pair_equals_and_give_the_bye_to_the_last():
    for pairs, points, before in evening(33, 3, 1):
        (bye,) = (sum(pair) for pair in pairs if BYE in pair)
        due = [score for p, score in points.items() if not meetings(before)[frozenset((p, BYE))]]
        assert points[bye] == min(due)
        assert all(abs(points[a] - points[b]) <= 1 for a, b in pairs if BYE not in (a, b))
