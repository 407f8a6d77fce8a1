"""The tigers' motifs, in the order in which to learn them."""

from bagh.coach import shapes
from bagh.coach.drawing import names
from bagh.coach.patterns import Match, Play, Trait, Wanted, a_jump, any_move, just, motif
from bagh.coach.shapes import CENTRE, STRONG
from bagh.rules import TIGERS, Move, Reason, keys, legal
from bagh.rules.geometry import EDGE, NAMES, NEIGHBOUR_MASKS, NEIGHBOURS, points_of
from bagh.rules.keys import jumps, threatened


def _threats(match: Match, key: int) -> Match:
    return match.trace(jumps(key), "threat").ring(threatened(key), "threat")


def _new_threat(play: Play) -> bool:
    return bool(set(jumps(play.after)) - set(jumps(play.before)))


def collecting(key: int) -> tuple[Wanted, Wanted]:
    """The play after a threat that cannot be met: a try at meeting it, and the capture."""
    targets, threats = threatened(key), set(jumps(key))
    parries = [move for move in keys.moves(key) if threats - set(jumps(keys.after(key, move)))]
    # Where every answer leaves one of the threatened goats, the line takes one of those.
    certain = all(threatened(then) & targets for then in keys.successors(key))
    return (
        lambda _, answer: answer in parries or not parries,
        lambda _, jump: jump.jumped is not None and (targets >> jump.jumped & 1 or not certain) > 0,
    )


@motif(TIGERS, "both", 13, Trait.FORCING | Trait.FINAL)
def capture(play: Play) -> Match | None:
    """The move is a jump."""
    if (goat := play.move.jumped) is None:
        return None
    match = Match(goat=NAMES[goat])
    match.allowed = "reason.capture"
    return match.ring(1 << goat, "threat")


@motif(TIGERS, "placement", 12, Trait.FORCING)
def fork(play: Play) -> Match | None:
    """The tigers threaten two jumps, and no move saves every goat."""
    if len(jumps(play.after)) < 2 or not _new_threat(play) or not shapes.unanswerable(play.after):
        return None
    targets = threatened(play.after)
    goats = names(targets)
    # One reply may save all the goats that are named, and lose another in their place.
    for defence in legal.moves(play.after, play.rules):
        then = keys.after(play.after, defence)
        banned = play.occurred(then) and play.rules.repetition != "draw"
        if not banned and not threatened(then) & targets:
            match = Match("exposes", just(defence), a_jump, goats=goats, defence=defence)
            break
    else:
        match = Match("does" if goats[1:] else "twice", *collecting(play.after), goats=goats)
    if goats[1:] and [jump.origin for jump in jumps(play.after)] == [play.move.target] * 2:
        match.allowed = "reason.fork"
    return _threats(match, play.after)


@motif(TIGERS, "placement", 10, Trait.FORCING)
def exposing_threat(play: Play) -> Match | None:
    """One jump is threatened, and the goat that stops it can be jumped itself."""
    threats = jumps(play.after)
    if len(threats) != 1 or not _new_threat(play):
        return None
    landing = threats[0].target
    next_jumps = jumps(keys.after(play.after, Move(None, landing)))
    if not next_jumps:
        return None
    goat, defence = NAMES[threats[0].jumped or 0], Move(None, landing)
    match = Match("does", just(defence), a_jump, goat=goat, point=NAMES[landing])
    return _threats(match, play.after).ring(1 << landing, "note").trace(next_jumps, "note")


@motif(TIGERS, "placement", 8, Trait.ALLOWABLE)
def full_border(play: Play) -> Match | None:
    """The edge is full and no goat is in the centre, so the next one must enter it."""
    if keys.goats(play.after) & CENTRE or keys.empty(play.after) & EDGE:
        return None
    return Match("does", any_move).shade(keys.empty(play.after), "threat")


def _formed(before: list[tuple[int, int]], after: list[tuple[int, int]]) -> Match | None:
    for holders, gap in after:
        if (holders, gap) not in before:
            match = Match(corners=names(holders), points=names(gap))
            return match.shade(gap, "threat").ring(holders, "note")
    return None


@motif(TIGERS, "placement", 6)
def trap_zone(play: Play) -> Match | None:
    """The move sets two tigers on a line with two empty points between them."""
    return _formed(shapes.trap_zones(play.before), shapes.trap_zones(play.after))


@motif(TIGERS, "placement", 7, Trait.ALLOWABLE)
def big_triangle(play: Play) -> Match | None:
    """The move sets three tigers so that each two hold a trap zone."""
    return _formed(shapes.big_triangles(play.before), shapes.big_triangles(play.after))


@motif(TIGERS, "placement", 5)
def spare_tiger(play: Play) -> Match | None:
    """A tiger that holds no trap zone steps, and every zone stays."""
    zones = shapes.trap_zones(play.before)
    if not zones or play.move.jumped is not None:
        return None
    if not set(zones) <= set(shapes.trap_zones(play.after)):
        return None
    holders = gaps = 0
    for ends, gap in zones:
        holders, gaps = holders | ends, gaps | gap
    return Match(tigers=names(holders)).shade(gaps, "threat").ring(holders, "note")


@motif(TIGERS, "sliding", 11, Trait.FORCING)
def sliding_fork(play: Play) -> Match | None:
    """The same as `fork`, against goats that must step."""
    return fork.detect(play)


@motif(TIGERS, "sliding", 3)
def guard(play: Play) -> Match | None:
    """A tiger stands next to every empty point."""
    free = keys.empty(play.after)
    if free & ~shapes.around(keys.tigers(play.after)):
        return None
    return Match().shade(free, "threat")


@motif(TIGERS, "sliding", 4)
def no_wedge(play: Play) -> Match | None:
    """A goat could have stepped safely between two tigers, and now none can."""
    wedges = shapes.wedges(play.before)
    if not wedges or shapes.wedges(play.after):
        return None
    point = wedges[0].target
    return Match(point=NAMES[point]).ring(1 << point, "note")


@motif(TIGERS, "sliding", 2)
def together(play: Play) -> Match | None:
    """The tigers form one group, which no safe step cuts."""
    key = play.after
    if len(shapes.groups(key)) > 1:
        return None
    if any(len(shapes.groups(keys.after(key, move))) > 1 for move in shapes.quiet_moves(key)):
        return None
    return Match().shade(shapes.territory(key), "note")


@motif(TIGERS, "sliding", 1)
def strong_point(play: Play) -> Match | None:
    """The tiger lands where five or eight lines meet."""
    point = play.move.target
    if not STRONG >> point & 1:
        return None
    match = Match(point=NAMES[point], count=len(NEIGHBOURS[point]))
    return match.shade(NEIGHBOUR_MASKS[point] | 1 << point, "note")


@motif(TIGERS, "sliding", 9, Trait.FORCING)
def squeeze(play: Play) -> Match | None:
    """No goat is threatened, but each step exposes one or repeats a position."""
    key = play.after
    if threatened(key):
        return None
    safe = shapes.quiet_moves(key)
    if not all(play.occurred(keys.after(key, move)) for move in safe):
        return None
    exposing = [move for move in legal.moves(key, play.rules) if move not in safe]
    match = Match("repeat" if safe else "does", any_move, a_jump)
    return match.trace(exposing, "threat").trace(safe, "note")


@motif(TIGERS, "sliding", 14, Trait.FORCING | Trait.WINS | Trait.FINAL)
def immobilise(play: Play) -> Match | None:
    """No goat has a step."""
    outcome = legal.ending(play.after, play.rules)
    if not outcome or outcome.reason is not Reason.IMMOBILISED:
        return None
    match = Match()
    for point in points_of(keys.empty(play.after)):
        match.shade(1 << point, "threat")
    return match
