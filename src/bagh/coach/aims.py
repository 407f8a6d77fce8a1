"""What a move prevents or prepares, for where no motif applies. None of it needs the tables.

An aim is defined as a motif is, but it is no advice: it is told only of a move that is known to be
good, and only if it sets that move apart.
"""

import sys
from collections.abc import Callable, Iterator, Sequence

from bagh.coach import shapes
from bagh.coach.drawing import names
from bagh.coach.goat_motifs import forces_block
from bagh.coach.motifs import having, telling
from bagh.coach.patterns import Finding, Match, Play, defined_in, motif
from bagh.rules import GOATS, TIGERS, Game, Move, keys, legal
from bagh.rules.keys import passed, threatened


def _moves_to(play: Play, key: int, goal: Callable[[int], object]) -> list[Move]:
    """The moves from a key that reach a goal."""
    return [move for move in legal.moves(key, play.rules) if goal(keys.after(key, move))]


def _guarding(play: Play, goal: Callable[[int, int], object]) -> Match | None:
    """The other side could reach a goal, which sees the keys round a move, and now cannot."""
    was = passed(play.before)
    threats = _moves_to(play, was, lambda then: goal(was, then))
    if not threats or _moves_to(play, play.after, lambda then: goal(play.after, then)):
        return None
    return Match(reply=threats[0])


@motif(GOATS, "both", 9)
def forced_block(play: Play) -> Match | None:
    """A block follows within three more moves, against every defence."""
    return Match().ring(keys.tigers(play.after), "note") if forces_block(play) else None


@motif(GOATS, "both", 8)
def parry(play: Play) -> Match | None:
    """The tigers could have made a threat that cannot be met, and now cannot."""
    if threatened(play.before) or threatened(play.after):
        return None
    return _guarding(play, lambda _, then: shapes.unanswerable(then))


@motif(GOATS, "both", 7)
def shut_in(play: Play) -> Match | None:
    """Fewer tigers can move, and no goat can be jumped."""
    was, now = shapes.free_tigers(play.before), shapes.free_tigers(play.after)
    if threatened(play.after) or now.bit_count() >= was.bit_count():
        return None
    return Match(tiger=names(was & ~now)[0]).ring(was & ~now, "note")


@motif(GOATS, "both", 6)
def block_threat(play: Play) -> Match | None:
    """One more move of the goats would block the tigers."""
    blocks = _moves_to(play, passed(play.after), lambda then: not shapes.tiger_moves(then))
    return Match(next=blocks[0]).trace(blocks[:1], "safe") if blocks else None


@motif(GOATS, "both", 5)
def cover(play: Play) -> Match | None:
    """A tiger's step that would have attacked a goat no longer does."""
    if threatened(play.before) or shapes.wins_goat(play.after):
        return None
    attacks = _moves_to(play, play.after, threatened)
    spoilt = [m for m in _moves_to(play, passed(play.before), threatened) if m not in attacks]
    return Match(reply=spoilt[0]) if spoilt else None


@motif(GOATS, "both", 4)
def cramp(play: Play) -> Match | None:
    """The tigers have fewer moves, and no jump."""
    was, now = (len(shapes.tiger_moves(key)) for key in (play.before, play.after))
    return Match(count=now, was=was) if now < was and not threatened(play.after) else None


@motif(GOATS, "both", 3)
def no_loss(play: Play) -> Match | None:
    """The tigers can win no goat in two moves."""
    return Match() if shapes.keeps_every_goat(play.after) else None


@motif(GOATS, "both", 2)
def no_jump(play: Play) -> Match | None:
    """No goat can be jumped."""
    return None if threatened(play.after) else Match()


@motif(GOATS, "both", 1)
def lesser_loss(play: Play) -> Match | None:
    """A threatened goat is saved, though another can be jumped."""
    saved = threatened(play.before) & ~threatened(play.after)
    return Match(goat=names(saved)[0]) if saved and threatened(play.after) else None


@motif(TIGERS, "both", 8)
def forced_capture(play: Play) -> Match | None:
    """Whatever the goats reply, the tigers can take one within two more moves."""
    return Match() if all(map(shapes.wins_goat, legal.successors(play.after, play.rules))) else None


@motif(TIGERS, "both", 7)
def attack(play: Play) -> Match | None:
    """A goat is newly threatened."""
    if not (goats := threatened(play.after) & ~threatened(play.before)):
        return None
    return Match(goat=names(goats)[0]).trace(keys.jumps(play.after), "threat")


@motif(TIGERS, "both", 6)
def prepare(play: Play) -> Match | None:
    """One more move of the tigers would make a threat that cannot be met."""
    if threatened(play.after):
        return None
    threats = _moves_to(play, passed(play.after), shapes.unanswerable)
    return Match(next=threats[0]).trace(threats[:1], "threat") if threats else None


@motif(TIGERS, "both", 5)
def stay_free(play: Play) -> Match | None:
    """The goats could have shut in a tiger and left no jump, and now cannot."""

    def shuts_in(key: int, then: int) -> bool:
        fewer = shapes.free_tigers(then).bit_count() < shapes.free_tigers(key).bit_count()
        return fewer and not threatened(then)

    return _guarding(play, shuts_in)


@motif(TIGERS, "both", 4)
def no_fold(play: Play) -> Match | None:
    """The goats could have closed more points to the tigers and left no jump, and now cannot."""

    def closes(key: int, then: int) -> bool:
        more = shapes.sheepfold(then).bit_count() > shapes.sheepfold(key).bit_count()
        return more and not threatened(then)

    return _guarding(play, closes)


@motif(TIGERS, "both", 3)
def release(play: Play) -> Match | None:
    """A tiger that could not move now can."""
    freed = shapes.free_tigers(play.after) & ~shapes.free_tigers(play.before)
    freed &= keys.tigers(play.before)
    return Match(tiger=names(freed)[0]).ring(freed, "note") if freed else None


@motif(TIGERS, "both", 2)
def press(play: Play) -> Match | None:
    """The goats have fewer moves that leave no jump."""
    was, now = (len(shapes.quiet_moves(key)) for key in (passed(play.before), play.after))
    return Match(count=now, was=was) if now < was else None


@motif(TIGERS, "both", 1)
def roam(play: Play) -> Match | None:
    """The tigers have more moves."""
    was, now = (len(shapes.tiger_moves(key)) for key in (play.before, play.after))
    return Match(count=now, was=was) if now > was else None


#: The most telling first.
AIMS = {
    aim.id: aim for aim in sorted(defined_in(sys.modules[__name__]), key=lambda aim: -aim.weight)
}


def aims_of(game: Game, move: Move, worse: Sequence[Move]) -> Iterator[Finding]:
    """The aims of a move that at most half of some worse moves share, the most telling first."""
    play, others = Play.of(game, move), [Play.of(game, other) for other in worse]
    for aim in AIMS.values():
        found = aim.shown_by(play)
        if found and 2 * sum(bool(aim.shown_by(other)) for other in others) <= len(others):
            yield found


def merits(game: Game, move: Move, good: Sequence[Move]) -> Iterator[Finding]:
    """What sets one of the good moves apart from the rest: its motifs, then its aims."""
    yield from telling(game, good, having(), among=[move])
    yield from aims_of(game, move, [other for other in game.legal_moves if other not in good])
