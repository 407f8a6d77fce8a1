"""The catalogue of motifs, and finding them in a move."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from bagh.coach import goat_motifs, tiger_motifs
from bagh.coach.patterns import Finding, Motif, Play, Trait, checked_play, defined_in
from bagh.rules import Game, Move, Position

#: Every motif by its id, in the order in which to learn them.
MOTIFS: Mapping[str, Motif] = MappingProxyType(
    {motif.id: motif for motif in defined_in(goat_motifs, tiger_motifs)}
)


@functools.cache
def having(trait: Trait = Trait.NONE) -> Sequence[Motif]:
    """The motifs that have a trait, or else all, the most telling first."""
    found = (motif for motif in MOTIFS.values() if trait in motif.traits)
    return sorted(found, key=lambda motif: motif.weight, reverse=True)


@functools.cache
def teachable() -> Mapping[str, Motif]:
    """The motifs to offer a learner: all but the advice that was measured to be weak or wrong."""
    return {name: m for name, m in MOTIFS.items() if m.verdict not in ("weak", "wrong")}


def moves_with(game: Game, motif: Motif) -> set[Move]:
    """The legal moves that show a motif."""
    return {move for move in game.legal_moves if motif.shown_by(Play.of(game, move))}


def telling(
    game: Game, good: Sequence[Move], motifs: Sequence[Motif], among: Sequence[Move] = ()
) -> Iterator[Finding]:
    """For each motif that picks out good moves, the first of them, or of `among`, to show it.

    A forcing motif speaks for itself. A quiet one must be sound advice in general, and here too
    most moves that show it must be good, and some moves must not show it.
    """
    plays = [Play.of(game, move) for move in among or good]
    for motif in motifs:
        quiet = Trait.FORCING not in motif.traits
        if quiet and motif.verdict != "sound":
            continue
        first = next(filter(None, map(motif.shown_by, plays)), None)
        if first and quiet:
            moves = moves_with(game, motif)
            if len(moves) == len(game.legal_moves) or len(moves) >= 2 * len(moves & {*good}):
                continue
        if first:
            yield first


def find_motifs(subject: Game | Position | str, move: Move | str) -> tuple[Finding, ...]:
    """The motifs that a legal move shows, the most telling first.

    A game brings its rules and its history. A position is taken under traditional rules.
    """
    play = checked_play(subject, move)
    return tuple(found for motif in having() if (found := motif.shown_by(play)))
