"""Who can play in a match, and how long they may think."""

import logging
import random
from contextlib import AbstractContextManager
from dataclasses import dataclass

from bagh.errors import BaghError
from bagh.players import LEVELS, Player, warm_up
from bagh.players.levels import PERFECT
from bagh.rules import GOATS, Game, Move, Reason, Rules, Side

#: A clock is spent as if this many moves were always left, so it never runs out.
_MOVES_LEFT = 30
#: Below this many seconds it is spent ever more slowly: games can last hundreds of moves.
_LOW_CLOCK = 10.0
#: Seconds on a clock that are never spent on thinking: they pay for pipes and a busy machine.
_RESERVE = 0.2


class ForfeitError(BaghError):
    """A contestant crashed, hung or broke the rules, and so loses the game."""

    def __init__(self, message: str, reason: Reason = Reason.FORFEIT) -> None:
        super().__init__(message, reason.value)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class TimeControl:
    """What bounds one move. Times are in seconds, and pairs are (goats, tigers)."""

    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    clocks: tuple[float, float] | None = None
    increments: tuple[float, float] = (0.0, 0.0)
    #: How far a move may overrun `seconds` before it loses the game.
    margin: float = 1.0

    def deadline(self, side: Side) -> float | None:
        """The time after which a move of this side loses."""
        times = [] if self.seconds is None else [self.seconds + self.margin]
        times += [self.clocks[side is not GOATS]] if self.clocks else []
        return min(times, default=None)

    def budget(self, side: Side, moves_left: int | None = None) -> float | None:
        """The time that this side should think."""
        times = [] if self.seconds is None else [self.seconds]
        if self.clocks:
            spare = max(self.clocks[side is not GOATS] - _RESERVE, 0.0)
            moves = moves_left or _MOVES_LEFT * max(1.0, _LOW_CLOCK / max(spare, 0.001))
            times.append(min(spare / moves + self.increments[side is not GOATS] * 0.75, spare / 2))
        return min(times, default=None)


class Contestant(AbstractContextManager["Contestant"]):
    """A player as the referee sees it. `prepare` and `move` may raise `ForfeitError`."""

    name: str

    def prepare(self, rules: Rules, seed: int) -> None:
        """Get ready for a new game, off the clock."""

    def move(self, game: Game, limits: TimeControl) -> Move | str:
        """Choose a move, which the referee checks. The game must stay as it is."""
        raise NotImplementedError

    def close(self) -> None:
        """Free whatever the contestant holds."""

    def __exit__(self, *_: object) -> None:
        self.close()


def get_ready(player: Player, rules: Rules) -> None:
    """Load all the code and data that a player needs, so that no move waits for it."""
    if player.level < PERFECT:
        player.choose(Game(rules), depth=1)  # These have nothing compiled, only data to read.
    elif player.source(rules) == "tables":
        from bagh.players import perfect

        perfect.warm_up()
    else:
        warm_up()


class LevelContestant(Contestant):
    """One of our levels. Without `tables`, the top level is the full search engine."""

    def __init__(self, level: int, tables: bool = True) -> None:
        self._player, self._tables = Player(level, tables=tables), tables
        self.name = f"level {level}"
        #: What has chosen its moves so far, in order.
        self._choosers: dict[str, None] = {}

    def prepare(self, rules: Rules, seed: int) -> None:
        self._player = Player(self._player.level, seed, tables=self._tables)
        get_ready(self._player, rules)
        if not self._choosers:
            self.name = self._chooser(self._player.source(rules))

    def move(self, game: Game, limits: TimeControl) -> Move:
        seconds = limits.budget(game.turn)
        choice = self._player.choose(game, seconds=seconds, depth=limits.depth, nodes=limits.nodes)
        chooser = self._chooser(choice.source)
        if chooser == "search" and self._tables and chooser not in self._choosers:
            logging.getLogger("bagh").warning("Warning: level 8 is not perfect. %s", choice.note)
        self._choosers[chooser] = None
        self.name = ", then ".join(self._choosers)
        return choice.move

    def _chooser(self, source: str) -> str:
        """The top level is called perfect only while the tables play."""
        level = LEVELS[self._player.level - 1]
        searching = level.number == PERFECT and source == "search"
        return "search" if searching else f"level {level.number} ({level.name})"


class RandomContestant(Contestant):
    """Any legal move, each as likely as the next."""

    name = "random"

    def prepare(self, rules: Rules, seed: int) -> None:
        self._random = random.Random(seed)

    def move(self, game: Game, limits: TimeControl) -> Move:
        return self._random.choice(game.legal_moves)
