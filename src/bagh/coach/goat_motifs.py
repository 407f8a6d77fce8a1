"""The goats' motifs, in the order in which to learn them."""

from bagh.coach import shapes
from bagh.coach.drawing import names
from bagh.coach.patterns import Match, Play, Trait, any_move, just, motif
from bagh.coach.shapes import CENTRE
from bagh.players.forcing import ForcingSearch
from bagh.rules import GOATS, Move, keys, legal
from bagh.rules.geometry import EDGE, JUMPS, NAMES, NEIGHBOUR_MASKS, points_of
from bagh.rules.keys import jumps, threatened
from bagh.tables.budget import Budget

_OPENING_GOATS = 8
#: After a sacrifice the block must follow within so many steps, by a line that a person can
#: check: one that never leaves the tigers more than so many moves.
_STEPS_TO_BLOCK = _MOST_REPLIES = 3
#: More than the searches here can use, since they are short and narrow.
_VISITS = 100_000


@motif(GOATS, "both", 9)
def defence(play: Play) -> Match | None:
    """A goat was threatened, and now none is."""
    saved = threatened(play.before)
    if not saved or threatened(play.after):
        return None
    hunter = jumps(play.before)[0]
    match = Match(goat=NAMES[hunter.jumped or 0]).ring(saved & keys.goats(play.after), "safe")
    return match.ring(1 << (hunter.origin or 0), "threat")


@motif(GOATS, "both", 12, Trait.FORCING | Trait.WINS | Trait.FINAL)
def block(play: Play) -> Match | None:
    """No tiger can move."""
    return None if shapes.free_tigers(play.after) else Match().ring(keys.tigers(play.after), "note")


@motif(GOATS, "placement", 1)
def edge(play: Play) -> Match | None:
    """One of the first goats goes on the edge."""
    placed = 20 - keys.in_hand(play.after)
    if placed > _OPENING_GOATS or not EDGE >> play.move.target & 1:
        return None
    return Match().shade(EDGE, "safe")


def _pair_facing(play: Play, hunters: int) -> Match | None:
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
                match = Match(goat=NAMES[front + back - goat], point=NAMES[point])
                return match.shade(both, "safe").ring(1 << point, "threat")
    return None


@motif(GOATS, "placement", 3)
def pair(play: Play) -> Match | None:
    """The new goat and a neighbour shield each other from a tiger, or from its next step."""
    tigers = keys.tigers(play.after)
    steps = shapes.around(tigers) & keys.empty(play.after)
    return _pair_facing(play, tigers) or _pair_facing(play, steps)


@motif(GOATS, "placement", 4, Trait.ALLOWABLE)
def centre_entry(play: Play) -> Match | None:
    """The first goat enters the centre beside another, and the tigers win no goat for it."""
    point = play.move.target
    support = NEIGHBOUR_MASKS[point] & keys.goats(play.before)
    if keys.goats(play.before) & CENTRE or not CENTRE >> point & 1 or not support:
        return None
    if shapes.wins_goat(play.after):
        return None
    return Match().shade(CENTRE, "note").ring(support, "safe")


@motif(GOATS, "both", 8, Trait.ALLOWABLE | Trait.BINDS)
def sheepfold(play: Play) -> Match | None:
    """The move closes more points to the tigers."""
    if threatened(play.after):
        return None
    fold = shapes.sheepfold(play.after)
    if not fold or fold.bit_count() <= shapes.sheepfold(play.before).bit_count():
        return None
    return Match(points=names(fold)).shade(fold, "safe")


@motif(GOATS, "sliding", 2)
def pair_near_tiger(play: Play) -> Match | None:
    """The step forms a pair in line with a tiger, and leaves no jump."""
    return None if threatened(play.after) else _pair_facing(play, keys.tigers(play.after))


@motif(GOATS, "sliding", 7, Trait.ALLOWABLE)
def split(play: Play) -> Match | None:
    """The step cuts the tigers into more groups, and leaves no jump."""
    if threatened(play.after):
        return None
    parts = shapes.groups(play.after)
    if len(parts) <= len(shapes.groups(play.before)):
        return None
    match = Match(count=len(parts))
    for part in parts:
        match.shade(part, "note")
    return match


def _can_follow(play: Play, steps: list[Move]) -> bool:
    """Whether the goats can make some steps next, safely, come what may."""

    def safely_done(key: int, plies: int) -> bool | None:
        if keys.tigers_to_move(key) and (threatened(key) or play.occurred(key)):
            return False
        return not plies or None

    def successors(key: int, plies: int) -> list[int]:
        moves = legal.moves(key, play.rules)
        wanted = moves if keys.tigers_to_move(key) else {steps[-(plies + 1) // 2]} & {*moves}
        return [keys.after(key, move) for move in wanted]

    search = ForcingSearch(play.rules, GOATS, safely_done, Budget(_VISITS), successors)
    return search.forces(play.after, 2 * len(steps))


@motif(GOATS, "sliding", 6, Trait.ALLOWABLE)
def tempo(play: Play) -> Match | None:
    """The step begins three round a triangle, which put the goats back where they stood."""
    left, entered = play.move.origin or 0, play.move.target
    corners = NEIGHBOUR_MASKS[left] & NEIGHBOUR_MASKS[entered] & ~keys.tigers(play.after)
    for third in points_of(corners):
        steps = [Move(entered, third), Move(third, left)]
        if keys.goats(play.after) >> third & 1:
            steps.reverse()
        if _can_follow(play, steps):
            script = any_move, just(steps[0]), any_move, just(steps[1])
            return Match("does", *script, second=steps[0], third=steps[1]).trace(steps, "safe")
    return None


@motif(GOATS, "sliding", 5)
def waiting(play: Play) -> Match | None:
    """A goat steps into a sheepfold, and the point that it leaves is closed in turn."""
    if threatened(play.after) or not shapes.sheepfold(play.before) >> play.move.target & 1:
        return None
    fold = shapes.sheepfold(play.after)
    return Match().shade(fold, "safe") if fold >> (play.move.origin or 0) & 1 else None


def _gains_ground(play: Play, key: int) -> bool:
    """Whether a safe, new step leaves the tigers less territory."""
    return any(not play.occurred(keys.after(key, move)) for move in shapes.confining_moves(key))


@motif(GOATS, "sliding", 10, Trait.FORCING | Trait.BINDS)
def zugzwang(play: Play) -> Match | None:
    """After a waiting step the tigers would like to pass: each of their moves gives ground."""
    match = waiting.detect(play)
    if not match or _gains_ground(play, keys.with_goats_to_move(play.after)):
        return None
    replies = legal.moves(play.after, play.rules)
    if all(_gains_ground(play, keys.after(play.after, reply)) for reply in replies):
        match.script = any_move, lambda key, move: move in shapes.confining_moves(key)
        return match.trace(replies, "note")
    return None


def forces_block(play: Play) -> bool:
    """Whether a block soon follows the goats' move, by a line that a person can check."""

    def out_of_reach(key: int, plies: int) -> bool | None:
        if keys.tigers_to_move(key):
            too_free = len(keys.moves(key)) > _MOST_REPLIES
            return False if too_free or play.occurred(key) else None
        # The last step can fill only one point.
        wide = plies == 1 and (shapes.around(keys.tigers(key)) & keys.empty(key)).bit_count() > 1
        return False if wide or (play.rules.repetition == "draw" and play.occurred(key)) else None

    search = ForcingSearch(legal.up_to_the_block(play.rules), GOATS, out_of_reach, Budget(_VISITS))
    return search.forces(play.after, 2 * _STEPS_TO_BLOCK)


@motif(GOATS, "sliding", 11, Trait.FORCING | Trait.BINDS)
def sacrifice(play: Play) -> Match | None:
    """The step leaves a goat to be jumped, and a block follows by force."""
    offered = threatened(play.after)
    if not offered or not forces_block(play):
        return None
    script = [any_move] * 2 * _STEPS_TO_BLOCK
    others = names(offered & keys.goats(play.before))
    match = Match("does", *script, goat=others[0]) if others else Match("itself", *script)
    return match.trace(jumps(play.after), "threat").ring(offered, "threat")
