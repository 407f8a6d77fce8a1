"""Detectors of the goats' motifs. Their definitions in words are in the locales."""

from bagh.coach import shapes
from bagh.coach.shapes import CENTRE, EDGE
from bagh.coach.sighting import Play, Sighting, names
from bagh.rules import Move, keys
from bagh.rules.geometry import JUMPS, NAMES, NEIGHBOUR_MASKS, points_of
from bagh.rules.keys import jumps, threatened

_OPENING_GOATS = 8
#: After a sacrifice the block must follow within so many steps, by a line that a person can
#: check: one that never leaves the tigers more than so many moves.
_STEPS_TO_BLOCK = _MOST_REPLIES = 3


def edge(play: Play) -> Sighting | None:
    """One of the first goats goes on the edge."""
    placed = 20 - keys.in_hand(play.after)
    if placed > _OPENING_GOATS or not EDGE >> play.move.target & 1:
        return None
    return Sighting().shade(EDGE, "safe")


def _pair_facing(play: Play, hunters: int) -> Sighting | None:
    """The moved goat and another stand next in line to one of some points."""
    goat, in_danger = play.move.target, threatened(play.after)
    for point in points_of(hunters):
        for front, back in JUMPS[point]:
            both = 1 << front | 1 << back
            if (
                goat in (front, back)
                and keys.goats(play.after) & both == both
                and not both & in_danger
            ):
                parts: dict[str, object] = {"goat": NAMES[front + back - goat]}
                sighting = Sighting(parts | {"point": NAMES[point]})
                return sighting.shade(both, "safe").ring(1 << point, "threat")
    return None


def pair(play: Play) -> Sighting | None:
    """The new goat and a neighbour shield each other from a tiger, or from its next step."""
    tigers = keys.tigers(play.after)
    steps = shapes.around(tigers) & keys.empty(play.after)
    return _pair_facing(play, tigers) or _pair_facing(play, steps)


def centre_entry(play: Play) -> Sighting | None:
    """The first goat enters the centre beside another, and the tigers win no goat for it."""
    point = play.move.target
    support = NEIGHBOUR_MASKS[point] & keys.goats(play.before)
    if keys.goats(play.before) & CENTRE or not CENTRE >> point & 1 or not support:
        return None
    if shapes.wins_goat(play.after):
        return None
    return Sighting().shade(CENTRE, "note").ring(support, "safe")


def sheepfold(play: Play) -> Sighting | None:
    """The move closes more points to the tigers."""
    if threatened(play.after):
        return None
    fold = shapes.sheepfold(play.after)
    if not fold or fold.bit_count() <= shapes.sheepfold(play.before).bit_count():
        return None
    return Sighting({"points": names(fold)}).shade(fold, "safe")


def pair_near_tiger(play: Play) -> Sighting | None:
    """The step forms a pair in line with a tiger, and leaves no jump."""
    return None if threatened(play.after) else _pair_facing(play, keys.tigers(play.after))


def split(play: Play) -> Sighting | None:
    """The step cuts the tigers into more groups, and leaves no jump."""
    if threatened(play.after):
        return None
    parts = shapes.groups(play.after)
    if len(parts) <= len(shapes.groups(play.before)):
        return None
    sighting = Sighting({"count": len(parts)})
    for part in parts:
        sighting.shade(part, "note")
    return sighting


def _can_follow(play: Play, key: int, steps: list[Move]) -> bool:
    """With the tigers to move: whether the goats can make some steps safely, come what may."""
    if threatened(key) or play.occurred(key):
        return False
    if not steps:
        return True
    return all(
        keys.empty(then) >> steps[0].target & 1
        and _can_follow(play, keys.after(then, steps[0]), steps[1:])
        for then in keys.successors(key)
    )


def tempo(play: Play) -> Sighting | None:
    """The step begins three round a triangle, which put the goats back where they stood."""
    left, entered = play.move.origin or 0, play.move.target
    corners = NEIGHBOUR_MASKS[left] & NEIGHBOUR_MASKS[entered] & ~keys.tigers(play.after)
    for third in points_of(corners):
        steps = [Move(entered, third), Move(third, left)]
        if keys.goats(play.after) >> third & 1:
            steps.reverse()
        if _can_follow(play, play.after, steps):
            return Sighting({"second": steps[0], "third": steps[1]}).trace(steps, "safe")
    return None


def waiting(play: Play) -> Sighting | None:
    """A goat steps into a sheepfold, and the point that it leaves is closed in turn."""
    if threatened(play.after) or not shapes.sheepfold(play.before) >> play.move.target & 1:
        return None
    fold = shapes.sheepfold(play.after)
    return Sighting().shade(fold, "safe") if fold >> (play.move.origin or 0) & 1 else None


def _gains_ground(play: Play, key: int) -> bool:
    """Whether a safe, new step leaves the tigers less territory."""
    return any(not play.occurred(keys.after(key, move)) for move in shapes.confining_moves(key))


def zugzwang(play: Play) -> Sighting | None:
    """After a waiting step the tigers would like to pass: each of their moves gives ground."""
    sighting = waiting(play)
    if not sighting or _gains_ground(play, keys.with_goats_to_move(play.after)):
        return None
    replies = keys.moves(play.after)
    if all(_gains_ground(play, keys.after(play.after, reply)) for reply in replies):
        return sighting.trace(replies, "note")
    return None


def _forces_block(play: Play, key: int, steps: int) -> bool:
    """With the tigers to move: whether so many steps block them, against every defence."""
    rules, replies = play.rules, keys.moves(key)
    if len(replies) > _MOST_REPLIES:
        return False
    for reply in replies:
        then = keys.after(key, reply)
        if not steps or (keys.captured(then) >= rules.captures and not rules.reprieve):
            return False
        if rules.repetition == "draw" and play.occurred(then):
            return False
        # The last step can fill only one point.
        if steps == 1 and (shapes.around(keys.tigers(then)) & keys.empty(then)).bit_count() > 1:
            return False
        afters = keys.successors(then)
        if not any(_forces_block(play, a, steps - 1) and not play.occurred(a) for a in afters):
            return False
    return True


def sacrifice(play: Play) -> Sighting | None:
    """The step leaves a goat to be jumped, and a block follows by force."""
    offered = threatened(play.after)
    if not offered or not _forces_block(play, play.after, _STEPS_TO_BLOCK):
        return None
    sighting = Sighting({"goat": names(offered)[0]})
    return sighting.trace(jumps(play.after), "threat").ring(offered, "threat")


def block(play: Play) -> Sighting | None:
    """No tiger can move."""
    return None if keys.moves(play.after) else Sighting().ring(keys.tigers(play.after), "note")


def defence(play: Play) -> Sighting | None:
    """A goat was threatened, and now none is."""
    saved = threatened(play.before)
    if not saved or threatened(play.after):
        return None
    hunter = jumps(play.before)[0]
    sighting = Sighting({"goat": NAMES[hunter.jumped or 0]})
    return sighting.ring(saved & keys.goats(play.after), "safe").ring(
        1 << (hunter.origin or 0), "threat"
    )
