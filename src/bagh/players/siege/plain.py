"""The plain twin of the siege's compiled searches: for the sliding phase, and with no room map."""

from collections.abc import Sequence
from math import log

from bagh.rules import Value, keys
from bagh.tables import Tables
from bagh.tables.budget import SpentError

#: Above every score.
UNKNOWN = 1e100
#: In a proof, the depth that a turn with so many safe moves uses up: forced lines go further.
TURN_COSTS = [round(10 * log(n + 0.3)) for n in range(48)]

#: How many safe replies the goats have, the position, those replies, and the longest losing one.
_Turn = tuple[int, int, list[int], int]


class PlainWalk:
    """Walks along safe moves, with the real history. `worth` weighs a line by its captures."""

    def __init__(self, tables: Tables, history: Sequence[int], worth: Sequence[float]) -> None:
        self._tables, self._history, self._worth = tables, history, worth
        self._turns: dict[int, list[tuple[int, Value, int | None]]] = {}
        self.begin(0)

    def begin(self, visits: int) -> None:
        """Start afresh. The searches raise `SpentError` once they have made so many visits."""
        self.visits_left, self._seen = visits, set(self._history)

    def _goats_turns(self, key: int) -> list[_Turn]:
        """The goats' turns that keep the siege, here or after a tigers' move; narrowest first."""
        positions = keys.successors(key) if keys.tigers_to_move(key) else [key]
        self.visits_left -= len(positions)
        if self.visits_left < 0:
            raise SpentError
        found = []
        for position in positions:
            if keys.captured(position) >= self._tables.rules.captures:
                continue  # The tables say that this is no win, so it is a reprieve.
            if position not in self._turns:
                later = keys.successors(position)
                self._turns[position] = [(after, *self._tables.probe_key(after)) for after in later]
            legal = [reply for reply in self._turns[position] if reply[0] not in self._seen]
            if not any(value is Value.GOATS for _, value, _ in legal):
                safe = [after for after, _, plies in legal if plies is None]
                longest = max((plies + 1 for _, _, plies in legal if plies is not None), default=0)
                found.append((len(safe), position, safe, longest))
        return sorted(found)

    def lines(self, key: int, depth: int, floor: float, ceiling: float) -> float:
        """See `lines.count_lines`."""
        turns, score = self._goats_turns(key), ceiling
        for count, position, _, _ in turns:
            if not count or not depth:
                score = min(score, count * self._worth[keys.captured(position)])
        turns = [turn for turn in turns if turn[0] and depth]
        if keys.tigers_to_move(key):
            self._seen.add(key)
            for _, position, _, _ in turns:
                if score > floor:
                    score = min(score, self.lines(position, depth, 0.0, score))
            self._seen.remove(key)
        elif turns:
            score = 0.0
            for after in turns[0][2]:
                if score < ceiling:
                    found = self.lines(after, depth - 1, 0.0, ceiling - score)
                    score += found if found < ceiling - score else UNKNOWN
        return score

    def proof(self, key: int, depth: int, ceiling: float, ply: int = 0) -> float:
        """See `proofs.prove`."""
        turns, score = self._goats_turns(key), ceiling
        for count, _, _, longest in turns:
            if not count:
                score = min(score, ply + keys.turn_number(key) + longest)
        turns = [turn for turn in turns if turn[0] and TURN_COSTS[turn[0]] <= depth]
        if keys.tigers_to_move(key):
            self._seen.add(key)
            for _, position, _, _ in turns:
                score = min(score, self.proof(position, depth, score, ply + 1))
            self._seen.remove(key)
        elif turns:
            count, _, safe, longest = turns[0]
            score = ply + longest
            for after in safe:
                if score < ceiling:
                    left = depth - TURN_COSTS[count]
                    score = max(score, self.proof(after, left, ceiling, ply + 1))
        return score
