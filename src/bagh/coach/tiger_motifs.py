"""Detectors of the tigers' motifs. Their definitions in words are in the locales."""

from bagh.coach import shapes
from bagh.coach.shapes import CENTRE, EDGE, STRONG
from bagh.coach.sighting import Play, Sighting, names
from bagh.rules import Move, keys
from bagh.rules.geometry import NAMES, NEIGHBOUR_MASKS, NEIGHBOURS, points_of
from bagh.rules.keys import jumps, threatened


def _threats(sighting: Sighting, key: int) -> Sighting:
    return sighting.trace(jumps(key), "threat").ring(threatened(key), "threat")


def _new_threat(play: Play) -> bool:
    return bool(set(jumps(play.after)) - set(jumps(play.before)))


def fork(play: Play) -> Sighting | None:
    """The tigers threaten two jumps, and no move saves every goat."""
    if len(jumps(play.after)) < 2 or not _new_threat(play) or not shapes.unanswerable(play.after):
        return None
    targets = threatened(play.after)
    goats = names(targets)
    # One reply may save all the goats that are named, and lose another in their place.
    for defence in keys.moves(play.after):
        then = keys.after(play.after, defence)
        banned = play.occurred(then) and play.rules.repetition != "draw"
        if not banned and not threatened(then) & targets:
            return _threats(Sighting({"goats": goats, "defence": defence}, "exposes"), play.after)
    return _threats(Sighting({"goats": goats}, "does" if goats[1:] else "twice"), play.after)


def exposing_threat(play: Play) -> Sighting | None:
    """One jump is threatened, and the goat that stops it can be jumped itself."""
    threats = jumps(play.after)
    if len(threats) != 1 or not _new_threat(play):
        return None
    landing = threats[0].target
    next_jumps = jumps(keys.after(play.after, Move(None, landing)))
    if not next_jumps:
        return None
    sighting = Sighting({"goat": NAMES[threats[0].jumped or 0], "point": NAMES[landing]})
    return _threats(sighting, play.after).ring(1 << landing, "note").trace(next_jumps, "note")


def full_border(play: Play) -> Sighting | None:
    """The edge is full and no goat is in the centre, so the next one must enter it."""
    if keys.goats(play.after) & CENTRE or keys.empty(play.after) & EDGE:
        return None
    return Sighting().shade(keys.empty(play.after), "threat")


def _formed(before: list[tuple[int, int]], after: list[tuple[int, int]]) -> Sighting | None:
    for holders, gap in after:
        if (holders, gap) not in before:
            sighting = Sighting({"tigers": names(holders), "points": names(gap)})
            return sighting.shade(gap, "threat").ring(holders, "note")
    return None


def trap_zone(play: Play) -> Sighting | None:
    """The move sets two tigers on a line with two empty points between them."""
    return _formed(shapes.trap_zones(play.before), shapes.trap_zones(play.after))


def big_triangle(play: Play) -> Sighting | None:
    """The move sets three tigers so that each two hold a trap zone."""
    return _formed(shapes.big_triangles(play.before), shapes.big_triangles(play.after))


def spare_tiger(play: Play) -> Sighting | None:
    """A tiger that holds no trap zone steps, and every zone stays."""
    zones = shapes.trap_zones(play.before)
    if not zones or play.move.jumped is not None:
        return None
    if not set(zones) <= set(shapes.trap_zones(play.after)):
        return None
    holders = gaps = 0
    for ends, gap in zones:
        holders, gaps = holders | ends, gaps | gap
    return Sighting({"tigers": names(holders)}).shade(gaps, "threat").ring(holders, "note")


def guard(play: Play) -> Sighting | None:
    """A tiger stands next to every empty point."""
    free = keys.empty(play.after)
    if free & ~shapes.around(keys.tigers(play.after)):
        return None
    return Sighting().shade(free, "threat")


def no_wedge(play: Play) -> Sighting | None:
    """A goat could have stepped safely between two tigers, and now none can."""
    wedges = shapes.wedges(play.before)
    if not wedges or shapes.wedges(play.after):
        return None
    point = wedges[0].target
    return Sighting({"point": NAMES[point]}).ring(1 << point, "note")


def together(play: Play) -> Sighting | None:
    """The tigers form one group, which no safe step cuts."""
    key = play.after
    if len(shapes.groups(key)) > 1:
        return None
    if any(len(shapes.groups(keys.after(key, move))) > 1 for move in shapes.safe_moves(key)):
        return None
    return Sighting().shade(shapes.territory(key), "note")


def strong_point(play: Play) -> Sighting | None:
    """The tiger lands where five or eight lines meet."""
    point = play.move.target
    if not STRONG >> point & 1:
        return None
    sighting = Sighting({"point": NAMES[point], "count": len(NEIGHBOURS[point])})
    return sighting.shade(NEIGHBOUR_MASKS[point] | 1 << point, "note")


def squeeze(play: Play) -> Sighting | None:
    """No goat is threatened, but each step exposes one or repeats a position."""
    key = play.after
    if threatened(key):
        return None
    safe = shapes.safe_moves(key)
    if not all(play.occurred(keys.after(key, move)) for move in safe):
        return None
    exposing = [move for move in keys.moves(key) if move not in safe]
    return Sighting({}, "repeat" if safe else "does").trace(exposing, "threat").trace(safe, "note")


def immobilise(play: Play) -> Sighting | None:
    """No goat has a step."""
    if keys.moves(play.after):
        return None
    sighting = Sighting()
    for point in points_of(keys.empty(play.after)):
        sighting.shade(1 << point, "threat")
    return sighting


def capture(play: Play) -> Sighting | None:
    """The move is a jump."""
    goat = play.move.jumped
    return None if goat is None else Sighting({"goat": NAMES[goat]}).ring(1 << goat, "threat")
