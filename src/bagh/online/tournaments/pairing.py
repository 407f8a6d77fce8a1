"""Who meets whom in the next round: all against all, or by the Swiss system.

A Swiss round is the cheapest perfect matching of the players. In a small field that alone could
leave the last rounds with no way to avoid a second meeting, so a plan for them is kept in hand.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations

import networkx

#: Stands in for the opponent of whoever has the bye, so that a second bye is a second meeting.
BYE = 0
#: Pairs of players' numbers. The first of a pair has the goats, or has them first in a duel.
Round = list[list[int]]
_Meetings = Counter[frozenset[int]]
#: Each kind of cost outweighs all the lesser kinds of a whole round.
_TIER = 10**6
_ATTEMPTS_TO_PLAN = 20


def rounds_for_all(players: int) -> int:
    """How many rounds it takes for everybody to meet everybody."""
    return players - 1 + players % 2


def next_round(
    half_points: Mapping[int, int],
    played: Sequence[Round],
    plan: Sequence[Round],
    rounds: int,
    duels: bool,
    chance: random.Random,
) -> tuple[Round, list[Round]]:
    """The next of so many `rounds` for the players in `half_points`, and the next call's `plan`."""
    field = chance.sample(list(half_points), len(half_points)) + [BYE] * (len(half_points) % 2)
    left, met = rounds - len(played), _meetings(played)
    if not played:
        plan = _all_against_all(field, rounds)
    if not plan or {player for pair in plan[0] for player in pair} != set(field):
        plan = []
    elif rounds >= rounds_for_all(len(field)):
        return plan[0], list(plan[1:])

    sides = _Sides(played)
    missed = {p: sum(all(p not in pair for pair in each) for each in played) for p in field}

    def cost(one: int, other: int) -> int:
        """From worst to least bad: a second meeting, a leader's bye, sides, a gap in points."""
        bye = gap = 0
        if BYE in (one, other):  # A latecomer has waited long enough.
            bye = half_points[one or other] + 2 * missed[one or other]
        else:
            gap = (half_points[one] - half_points[other]) ** 2
        imbalance = 0 if duels else sides.imbalance_after(one, other)
        return ((met[frozenset((one, other))] ** 2 * _TIER + bye) * _TIER + imbalance) * _TIER + gap

    best = _cheapest(combinations(field, 2), cost)
    strangers = min(sum(not met[frozenset((a, b))] for b in field if b != a) for a in field)
    # While everybody has yet to meet half of the field, they can be paired (Dirac's theorem).
    if strangers - (left - 1) >= len(field) / 2:
        return sides.assigned(best), []
    ahead = min(left, strangers)
    rest = _plan(field, met + _meetings([best]), ahead - 1, chance)
    if rest is None and (whole := list(plan) or _plan(field, met, ahead, chance)):
        best, *rest = sorted(whole, key=lambda each: sum(cost(*pair) for pair in each))
    chosen = [best, *(rest or [])]
    for place, each in enumerate(chosen):
        chosen[place] = _Sides([*played, *chosen[:place]]).assigned(each)
    return chosen[0], chosen[1:]


def _meetings(rounds: Iterable[Round]) -> _Meetings:
    return Counter(frozenset(pair) for each in rounds for pair in each)


def _all_against_all(field: Sequence[int], rounds: int) -> list[Round]:
    """One player stays put while the others go round. A second cycle swaps the sides."""
    *circle, fixed = field
    size, schedule = len(circle), []
    for number in range(rounds):
        cycle, turn = divmod(number, size)
        pairs = [[fixed, circle[turn]] if turn % 2 else [circle[turn], fixed]]
        for step in range(1, len(field) // 2):
            pair = [circle[(turn + step) % size], circle[(turn - step) % size]]
            pairs.append(pair[::-1] if step % 2 else pair)
        schedule.append([pair[::-1] for pair in pairs] if cycle % 2 else pairs)
    return schedule


def _cheapest(pairs: Iterable[tuple[int, int]], cost: Callable[[int, int], int]) -> Round:
    graph = networkx.Graph()
    graph.add_weighted_edges_from((one, other, cost(one, other)) for one, other in pairs)
    return sorted(map(list, networkx.min_weight_matching(graph)))


def _plan(
    field: Sequence[int], met: _Meetings, rounds: int, chance: random.Random
) -> list[Round] | None:
    """So many rounds in which nobody meets again, if they can be found."""
    for _ in range(_ATTEMPTS_TO_PLAN):
        plan: list[Round] = []
        while len(plan) < rounds:
            taken = met + _meetings(plan)
            free = [pair for pair in combinations(field, 2) if not taken[frozenset(pair)]]
            found = _cheapest(chance.sample(free, len(free)), lambda one, other: 1)
            if 2 * len(found) < len(field):
                break
            plan.append(found)
        else:
            return plan
    return None


class _Sides:
    """Who is due for the goats."""

    def __init__(self, played: Sequence[Round]) -> None:
        #: How many more times each player has had the goats than the tigers.
        self._lead: Counter[int] = Counter()
        self._had_goats_last: dict[int, bool] = {}
        for goats, tigers in (pair for each in played for pair in each if BYE not in pair):
            self._lead.update({goats: 1, tigers: -1})
            self._had_goats_last |= {goats: True, tigers: False}

    def imbalance_after(self, one: int, other: int) -> int:
        low, high = sorted((self._lead[one], self._lead[other]))
        step = BYE not in (one, other)
        return (low + step) ** 2 + (high - step) ** 2

    def assigned(self, pairs: Round) -> Round:
        def claim(player: int) -> tuple[int, bool]:
            return self._lead[player], self._had_goats_last.get(player, False)

        return [sorted(pair, key=claim) for pair in pairs]
