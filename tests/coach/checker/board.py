"""The board again, from coordinates alone, so that the checker shares nothing with the motifs."""

import functools

from bagh import Position

POINTS = [file + rank for file in "abcde" for rank in "12345"]
INNER = {point for point in POINTS if point[0] in "bcd" and point[1] in "234"}


def rays(point):
    """The points along each line that leaves a point, the nearest first."""
    x, y = "abcde".index(point[0]), int(point[1]) - 1
    for dx, dy in [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]:
        steps = [(x + n * dx, y + n * dy) for n in range(1, 5)]
        ray = [f"{'abcde'[a]}{b + 1}" for a, b in steps if 0 <= a < 5 and 0 <= b < 5]
        if ray and not (dx and dy and (x + y) % 2):
            yield ray


RAYS = {point: list(rays(point)) for point in POINTS}


def pieces(position):
    """`G`, `T` or `.` for each point."""
    rows = position.fen().split()[0].split("/")
    rows = ["".join("." * int(c) if c.isdigit() else c for c in row) for row in rows]
    return {point: rows[5 - int(point[1])]["abcde".index(point[0])] for point in POINTS}


def points_with(position, piece):
    return {point for point, found in pieces(position).items() if found == piece}


def neighbours(point):
    return {ray[0] for ray in RAYS[point]}


def jumps(position):
    """Each tiger, victim and landing point, whoever is to move."""
    at = pieces(position)
    return [
        (tiger, *ray[:2])
        for tiger in POINTS
        if at[tiger] == "T"
        for ray in RAYS[tiger]
        if len(ray) > 1 and at[ray[0]] + at[ray[1]] == "G."
    ]


def victims(position):
    return {victim for _, victim, _ in jumps(position)}


def victim_of(move):
    """The point that a move jumps over, or None."""
    text = str(move)
    return next((ray[0] for ray in RAYS[text[:2]] if ray[1:2] == [text[2:]]), None)


def reach(position, tigers, *, jumping=False):
    """Where some tigers can get to while every goat stands still."""
    at, found, fresh = pieces(position), set(tigers), list(tigers)
    while fresh:
        for ray in RAYS[fresh.pop()]:
            over = jumping and at[ray[0]] == "G" and len(ray) > 1
            if at[to := ray[over]] != "G" and to not in found:
                found.add(to)
                fresh.append(to)
    return found


def groups(position):
    return len({frozenset(reach(position, [tiger])) for tiger in points_with(position, "T")})


def fold(position):
    return points_with(position, ".") - reach(position, points_with(position, "T"), jumping=True)


def is_stuck(position, tiger):
    free = neighbours(tiger) & points_with(position, ".")
    return not free and all(origin != tiger for origin, _, _ in jumps(position))


def is_blocked(position):
    return all(is_stuck(position, tiger) for tiger in points_with(position, "T"))


def nexts(position):
    return [position.after(move) for move in position.moves()]


def passed(position):
    board, turn, *counts = position.fen().split()
    return Position(" ".join([board, "t" if turn == "g" else "g", *counts]))


def wins_a_goat_in_two(position):
    """With the tigers to move: whether they can jump now, or next turn against every answer."""
    return bool(jumps(position)) or any(
        then.moves() and all(map(jumps, nexts(then))) for then in nexts(position)
    )


def must_allow_a_jump(position):
    """With the goats to move: whether a goat is threatened, and every move leaves a jump."""
    return bool(jumps(position)) and all(map(jumps, nexts(position)))


def tiger_moves(position):
    empty = points_with(position, ".")
    steps = sum(len(neighbours(tiger) & empty) for tiger in points_with(position, "T"))
    return steps + len(jumps(position))


def stuck_tigers(position):
    return {tiger for tiger in points_with(position, "T") if is_stuck(position, tiger)}


@functools.cache
def forces_captures(position, total, moves):
    """Whether the tigers can have so many captures in all within so many of their moves."""
    if position.captured >= total or position.captured + moves < total:
        return position.captured >= total
    if position.turn == "tigers":
        return any(forces_captures(then, total, moves - 1) for then in nexts(position))
    return all(forces_captures(then, total, moves) for then in nexts(position))
