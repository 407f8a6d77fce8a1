"""The catalogue of motifs, and finding them in a move."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Literal

from bagh.coach import goat_motifs as goats
from bagh.coach import tiger_motifs as tigers
from bagh.coach.drawing import Drawing
from bagh.coach.evidence import Verdict, shipped
from bagh.coach.sighting import Detector, Play, Sighting
from bagh.coach.text import Text
from bagh.rules import GOATS, TIGERS, Game, Move, Position, Side, keys

Phase = Literal["placement", "sliding", "both"]


@dataclass(frozen=True, slots=True)
class Finding:
    """A motif that a move shows. The drawing is on the position after the move."""

    motif: str
    move: Move
    drawing: Drawing
    #: What the move does, as a clause for longer sentences.
    _does: Text = field(repr=False)

    @property
    def sentence(self) -> Text:
        """What the move does in this very position."""
        return Text("reason.finding", move=self.move, does=self._does)

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        """The finding as JSON."""
        return {
            "motif": self.motif,
            "name": MOTIFS[self.motif].name.say(lang),
            "move": str(self.move),
            "sentence": self.sentence.say(lang),
            "drawing": self.drawing.as_dict(),
        }


@dataclass(frozen=True, slots=True)
class Motif:
    """An idea that a move can show."""

    id: str
    side: Side
    phase: Phase
    _detect: Detector = field(repr=False)

    @property
    def name(self) -> Text:
        """A few words."""
        return Text(f"{self.id}.name")

    @property
    def advice(self) -> Text:
        """The idea as players pass it on. `verdict` says whether to believe it."""
        return Text(f"{self.id}.advice")

    @property
    def definition(self) -> Text:
        """Exactly when a move shows the motif."""
        return Text(f"{self.id}.definition")

    @property
    def verdict(self) -> Verdict:
        """What `bagh facts` found the advice to be worth."""
        return shipped(self.id).verdict

    @property
    def teaching(self) -> Text:
        """The verdict and its figures, for a learner."""
        if self.id in ("block", "immobilise"):
            return Text("teaching.by-rule")
        return shipped(self.id).teaching

    def find(self, subject: Game | Position | str, move: Move | str) -> Finding | None:
        """This motif in a legal move, if the move shows it."""
        return next(findings(_checked(subject, move), (self.id,)), None)

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        """The motif as JSON."""
        plain = {"id": self.id, "side": self.side.value, "phase": self.phase}
        texts = ("name", "advice", "definition", "teaching")
        return plain | {"verdict": self.verdict} | {n: getattr(self, n).say(lang) for n in texts}


_CATALOGUE = (
    Motif("defence", GOATS, "both", goats.defence),
    Motif("block", GOATS, "both", goats.block),
    Motif("edge", GOATS, "placement", goats.edge),
    Motif("pair", GOATS, "placement", goats.pair),
    Motif("centre-entry", GOATS, "placement", goats.centre_entry),
    Motif("sheepfold", GOATS, "both", goats.sheepfold),
    Motif("pair-near-tiger", GOATS, "sliding", goats.pair_near_tiger),
    Motif("split", GOATS, "sliding", goats.split),
    Motif("tempo", GOATS, "sliding", goats.tempo),
    Motif("waiting", GOATS, "sliding", goats.waiting),
    Motif("zugzwang", GOATS, "sliding", goats.zugzwang),
    Motif("sacrifice", GOATS, "sliding", goats.sacrifice),
    Motif("capture", TIGERS, "both", tigers.capture),
    Motif("fork", TIGERS, "placement", tigers.fork),
    Motif("exposing-threat", TIGERS, "placement", tigers.exposing_threat),
    Motif("full-border", TIGERS, "placement", tigers.full_border),
    Motif("trap-zone", TIGERS, "placement", tigers.trap_zone),
    Motif("big-triangle", TIGERS, "placement", tigers.big_triangle),
    Motif("spare-tiger", TIGERS, "placement", tigers.spare_tiger),
    Motif("sliding-fork", TIGERS, "sliding", tigers.fork),
    Motif("guard", TIGERS, "sliding", tigers.guard),
    Motif("no-wedge", TIGERS, "sliding", tigers.no_wedge),
    Motif("together", TIGERS, "sliding", tigers.together),
    Motif("strong-point", TIGERS, "sliding", tigers.strong_point),
    Motif("squeeze", TIGERS, "sliding", tigers.squeeze),
    Motif("immobilise", TIGERS, "sliding", tigers.immobilise),
)
#: Every motif by its id, in the order in which to learn them.
MOTIFS: Mapping[str, Motif] = MappingProxyType({motif.id: motif for motif in _CATALOGUE})

#: Motifs that force the play, the most telling first.
FORCING = (
    *("block", "sacrifice", "zugzwang"),
    *("immobilise", "capture", "fork", "sliding-fork", "exposing-threat", "squeeze"),
)
#: All motifs, the most telling first.
BY_WEIGHT = (
    *FORCING,
    *("defence", "sheepfold", "split", "tempo", "waiting", "centre-entry"),
    *("pair", "pair-near-tiger", "edge"),
    *("full-border", "big-triangle", "trap-zone", "spare-tiger"),
    *("no-wedge", "guard", "together", "strong-point"),
)


@functools.cache
def teachable() -> Mapping[str, Motif]:
    """The motifs to offer a learner: all but the advice that was measured to be weak or wrong."""
    return {name: m for name, m in MOTIFS.items() if m.verdict not in ("weak", "wrong")}


def endings(play: Play) -> tuple[str, ...]:
    """If the move ends the game on the board, the only motifs that it may show."""
    if keys.captured(play.after) >= play.rules.captures:
        return ("capture",)
    return () if keys.moves(play.after) else ("block", "immobilise", "capture")


def sightings(play: Play, ids: Sequence[str] = BY_WEIGHT) -> Iterator[tuple[str, Sighting]]:
    """Those of some motifs that a move shows. A move that ends the game shows only how."""
    side = keys.turn(play.before)
    other_phase = "sliding" if keys.in_hand(play.before) else "placement"
    last = endings(play)
    for motif in map(MOTIFS.__getitem__, ids):
        applies = motif.side is side and motif.phase != other_phase
        if applies and (not last or motif.id in last) and (seen := motif._detect(play)):
            yield motif.id, seen


def findings(play: Play, ids: Sequence[str] = BY_WEIGHT) -> Iterator[Finding]:
    """`sightings`, with their sentences and drawings."""
    for motif, seen in sightings(play, ids):
        does = Text(f"{motif}.{seen.wording}", **seen.parts)
        yield Finding(motif, play.move, seen.trace([play.move], "move").drawing(play.after), does)


def shows(game: Game, move: Move, motif: str) -> bool:
    """Whether a legal move shows a motif."""
    return any(sightings(Play.of(game, move), (motif,)))


def telling(
    game: Game, good: Sequence[Move], ids: Sequence[str], among: Sequence[Move] = ()
) -> Iterator[Finding]:
    """For each motif that picks out good moves, the first of them, or of `among`, to show it.

    A forcing motif speaks for itself. A quiet one must be sound advice in general, and here too
    most moves that show it must be good, and some moves must not show it.
    """
    plays = [Play.of(game, move) for move in among or good]
    for motif in ids:
        if motif not in FORCING and MOTIFS[motif].verdict != "sound":
            continue
        first = next((found for play in plays for found in findings(play, (motif,))), None)
        if first and motif not in FORCING:
            showing = {move for move in game.legal_moves if shows(game, move, motif)}
            if len(showing) == len(game.legal_moves) or len(showing) >= 2 * len(showing & {*good}):
                continue
        if first:
            yield first


def legal(game: Game, move: Move | str) -> Move:
    """The move, if the game allows it; otherwise the error says why not."""
    move = Move.parse(move)
    if move not in game.legal_moves:
        game.play(move)  # Refused, so it changes nothing.
    return move


def _checked(subject: Game | Position | str, move: Move | str) -> Play:
    game = subject if isinstance(subject, Game) else Game(start=subject)
    return Play.of(game, legal(game, move))


def find_motifs(subject: Game | Position | str, move: Move | str) -> tuple[Finding, ...]:
    """The motifs that a legal move shows, the most telling first.

    A game brings its rules and its history. A position is taken under traditional rules.
    """
    return tuple(findings(_checked(subject, move)))
