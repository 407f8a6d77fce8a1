"""An online game as the sum of its events. It knows no network, no disk and no real time.

A change has two halves. `decide` turns a command into an event and changes nothing; `apply`
carries the event out. Between the two it is written to disk, so a failed write needs no undoing.
"""

import re
import secrets
from dataclasses import dataclass
from typing import NamedTuple

from bagh.online.clock import Clock
from bagh.online.protocol import Command, Json
from bagh.online.refusal import RefusalError
from bagh.online.views import TimeControl
from bagh.rules import GOATS, TIGERS, Game, GoatResult, Move, Outcome, Reason, Rules, Side

#: Endings that only online games have. A game that reaches the length limit is drawn, and one
#: that a tournament's organiser has decided is stopped.
LENGTH, CANCELLED, ABANDONED, STOPPED = "length", "cancelled", "abandoned", "stopped"
NO_RESULT = (CANCELLED, ABANDONED, STOPPED)
_OFF_THE_BOARD = (Reason.RESIGNATION, Reason.TIME, Reason.AGREEMENT)
_EVENTS_PER_PLY = 3


@dataclass(slots=True)
class Setup:
    """A game's terms and its seats. `goats` and `tigers` are visitors."""

    id: str
    rules: str
    seconds: int | None
    increment: int
    goats: str | None
    tigers: str | None
    #: Whether anybody may find it among the open challenges.
    listed: bool = False
    #: If it was made on the server's own machine, the address used, as `http://localhost:80`.
    made_at: str | None = None
    goats_name: str | None = None
    tigers_name: str | None = None
    #: 1 or 2 for the games of a duel.
    duel: int = 0
    #: The game before, if this is its rematch or the second of its duel.
    follows: str | None = None
    tournament: str | None = None

    @classmethod
    def new(cls, rules: Rules, control: TimeControl | None, duel: bool) -> "Setup":
        """A game with both seats empty."""
        seconds, increment = (control.seconds, control.increment) if control else (None, 0)
        return cls(new_id(), str(rules), seconds, increment, None, None, duel=int(duel))

    @property
    def names(self) -> dict[Side, str | None]:
        """Each side's name, if its player has chosen one."""
        return {GOATS: self.goats_name, TIGERS: self.tigers_name}

    @property
    def binding(self) -> bool:
        """Whether it counts towards something that has begun, and so cannot be cancelled."""
        return self.duel == 2 or bool(self.tournament)

    def seat(self, side: Side, visitor: str, name: str | None) -> None:
        """Put a visitor in a seat."""
        if side is GOATS:
            self.goats, self.goats_name = visitor, name
        else:
            self.tigers, self.tigers_name = visitor, name

    @property
    def open_seat(self) -> Side | None:
        """The side that nobody plays yet."""
        return self.seat_of(None)

    def seat_of(self, visitor: str | None) -> Side | None:
        """The side that a visitor plays, if any."""
        return GOATS if visitor == self.goats else TIGERS if visitor == self.tigers else None

    def status(self, outcome: Json | None) -> str:
        """`waiting` for a second player, `playing` or `over`."""
        return "over" if outcome else "waiting" if self.open_seat else "playing"

    def terms(self, visitor: str, outcome: Json | None) -> Json:
        """What every list and page shows a visitor of the game."""
        control = {"seconds": self.seconds, "increment": self.increment} if self.seconds else None
        return {
            "id": self.id,
            "rules": self.rules,
            "control": control,
            "names": self.names,
            "duel": self.duel,
            "tournament": self.tournament,
            "open_seat": None if outcome else self.open_seat,
            "seat": self.seat_of(visitor),
            "status": self.status(outcome),
            "outcome": outcome,
        }


class Progress(NamedTuple):
    """What a list shows of a game. `moves` is empty until the game is over."""

    position: str
    plies: int
    moves: str


def new_id() -> str:
    """60 random bits, in characters that are hard to misread."""
    return "".join(secrets.choice("0123456789abcdefghjkmnpqrstvwxyz") for _ in range(12))


def id_in(text: str) -> str:
    """An id as it comes out of a message: in any case, and with the sentence's punctuation."""
    found = re.match(r"[0-9a-z]{12}(?![0-9a-z])", text.lower())
    return found[0] if found else text


def ending(winner: Side | None, reason: str) -> Json:
    """The event that ends a game off the board."""
    return {"type": "end", "outcome": {"winner": winner, "reason": reason}}


class LiveGame:
    """The seats, the board, the clock and the open offers of one game."""

    def __init__(self, setup: Setup, max_plies: int = 0) -> None:
        """`max_plies` matters only to `decide`."""
        self.setup = setup
        self.game = Game(setup.rules)
        self.clock = Clock(setup.seconds, setup.increment) if setup.seconds else None
        #: The number of the last event.
        self.n = 0
        self.outcome: Json | None = None
        self.rematch: str | None = None
        #: The second game of a duel, once this first one is over.
        self.next_game: str | None = None
        #: In the second game of a duel, how the goats did in the first.
        self.to_beat: GoatResult | None = None
        #: Who has made each open offer.
        self.offers: dict[str, Side] = {}
        #: The moves as records write them.
        self.notation: list[str] = []
        self._max_plies = max_plies
        #: For each move, its player's milliseconds before the increment.
        self._left_at_move: list[int] = []
        self._offered_at: dict[tuple[str, Side], int] = {}
        self._moved_at = 0
        self._done: dict[Side, dict[str, int]] = {GOATS: {}, TIGERS: {}}

    @property
    def timed_side(self) -> Side | None:
        """Whose clock should run. Each side's first move is free, as either may be away."""
        return self.game.turn if self.clock and self.game.ply >= 2 and not self.outcome else None

    @property
    def goat_result(self) -> GoatResult | None:
        """How the goats did, once the game has a result."""
        decided = self.outcome and self.outcome["reason"] not in NO_RESULT
        return GoatResult.of(self.game) if decided else None

    @property
    def may_cancel(self) -> bool:
        """Whether a player may still call the game off."""
        return not (self.outcome or self.setup.binding or self.game.ply >= 2)

    def event_of(self, side: Side, command: Command) -> int | None:
        """The number of the event that this command has already made, if it is a resend."""
        return self._done[side].get(command.id)

    def out_of_time(self, now: float) -> Json | None:
        """The event that ends the game, if the running clock has reached zero."""
        clock = self.clock
        if clock and clock.running and not clock.left(clock.running, now):
            return ending(clock.running.opponent, Reason.TIME)
        return None

    def may_offer(self, side: Side) -> list[str]:
        """The offers that a side could make now."""
        if self.setup.open_seat or self.rematch:
            return []
        kinds = ["rematch"] if self.outcome else ["draw", "takeback"]
        return [offer for offer in kinds if not self._why_not_offer(side, offer)]

    def joining(self) -> Json:
        """The event that fills the empty seat."""
        if self.outcome or not self.setup.open_seat:
            raise RefusalError("online-over" if self.outcome else "online-seats-taken")
        return {"type": "join", "side": self.setup.open_seat}

    def decide(self, side: Side, command: Command) -> Json:
        """The event that a player's command makes, or an error that says why it makes none."""
        if command.seen > self.n:
            raise RefusalError("online-stale")
        self._require_status(command)
        if command.type == "move":
            event = self._move(side, command)
        elif command.type == "resign":
            event = ending(side.opponent, Reason.RESIGNATION)
        elif command.type == "cancel":
            if not self.may_cancel:
                raise RefusalError("online-binding" if self.setup.binding else "online-begun")
            event = ending(None, CANCELLED)
        elif command.type == "offer":
            event = self._offer(side, command)
        else:
            event = self._answer(side, command)
        event["side"], event["id"] = side, command.id
        return event

    def number(self, event: Json, now: float) -> None:
        """Give an event its number, the time that each side has after it, and any next game."""
        event["n"] = self.n + 1
        if (
            self.setup.duel == 1
            and "outcome" in event
            and event["outcome"]["reason"] not in NO_RESULT
        ):
            event["game"] = new_id()
        if self.clock:
            event["clock"] = self.clock.read(now)
            if event["type"] == "move" and self.timed_side:
                event["clock"][event["side"]] += self.clock.increment
            # A move that is taken back leaves its player no more time than they had then.
            for ply in range(self.game.ply - event.get("plies", 0), self.game.ply):
                side = "tigers" if ply % 2 else "goats"
                event["clock"][side] = min(event["clock"][side], self._left_at_move[ply])

    def progress_after(self, event: Json) -> Progress:
        """What `apply` would make of the board."""
        game, position, last = self.game, self.game.position, []
        if event["type"] == "move":
            last = [Move.parse(event["move"])]
            position = position.after(last[0])
        elif event["type"] == "takeback":
            position = game.positions[-1 - event["plies"]]
        moves = " ".join(map(str, [*game.moves, *last])) if "outcome" in event else ""
        return Progress(position.fen(), game.ply + len(last) - event.get("plies", 0), moves)

    def apply(self, event: Json) -> None:
        """Carry out an event that is on disk. This leaves the clock stopped."""
        kind, self.n = event["type"], event["n"]
        side = GOATS if event.get("side") == GOATS else TIGERS
        if "id" in event:
            self._done[side][event["id"]] = self.n
        if kind == "move":
            if self.clock:
                earned = self.clock.increment if self.timed_side else 0
                self._left_at_move.append(event["clock"][side] - earned)
            self.game.play(event["move"])
            self.notation.append(event["move"])
            self._moved_at = self.n
            # A draw offer outlasts its maker's own move, so that one can offer and then move.
            self.offers = {"draw": side} if self.offers.get("draw") is side else {}
        elif kind == "offer":
            self.offers[event["offer"]] = side
            self._offered_at[event["offer"], side] = self.n
        elif kind == "decline":
            del self.offers[event["offer"]]
        elif kind == "takeback":
            for _ in range(event["plies"]):
                self.game.undo()
            del self.notation[self.game.ply :], self._left_at_move[self.game.ply :]
            self._moved_at, self.offers = self.n, {}
        elif kind == "rematch":
            self.rematch, self.offers = event["game"], {}
        if "outcome" in event:
            self._end(event["outcome"])
            self.next_game = event.get("game")
        if self.clock:
            self.clock.set(event["clock"])

    def _end(self, outcome: Json) -> None:
        self.outcome, self.offers = outcome, {}
        winner, reason = outcome["winner"], outcome["reason"]
        if not self.game.outcome() and reason in _OFF_THE_BOARD:
            self.game.end(Outcome(winner and Side(winner), Reason(reason)))

    def _require_status(self, command: Command) -> None:
        if command.offer == "rematch":
            if not self.outcome:
                raise RefusalError("online-not-over")
            if self.rematch:
                raise RefusalError("online-no-offer")
        elif self.outcome:
            raise RefusalError("online-over")
        if self.setup.open_seat and command.type != "cancel":
            raise RefusalError("online-waiting")

    def _move(self, side: Side, command: Command) -> Json:
        game = self.game
        if side is not game.turn:
            raise RefusalError("online-not-your-turn")
        if command.seen < self._moved_at:
            raise RefusalError("online-stale")
        move = Move.parse(command.move)
        game.play(move)
        outcome, length = game.outcome(), game.ply
        game.undo()
        event: Json = {"type": "move", "move": move.notation()}
        if outcome:
            event["outcome"] = {"winner": outcome.winner, "reason": outcome.reason}
        elif length >= self._max_plies:
            event["outcome"] = {"winner": None, "reason": LENGTH}
        return event

    def _offer(self, side: Side, command: Command) -> Json:
        offer = command.offer
        if self.offers.get(offer) is side.opponent:
            if offer == "takeback":
                raise RefusalError("online-stale")
            return self._agreement(side, offer)
        if code := self._why_not_offer(side, offer):
            raise RefusalError(code)
        return {"type": "offer", "offer": offer}

    def _why_not_offer(self, side: Side, offer: str) -> str | None:
        if (self.setup.tournament and offer != "draw") or (self.next_game and offer == "rematch"):
            return "online-binding"
        if offer in self.offers or self._offered_at.get((offer, side), 0) > self._moved_at:
            return "online-offered"
        if offer != "rematch" and self.n >= _EVENTS_PER_PLY * self._max_plies:
            return "online-many-offers"
        if offer == "takeback" and self.game.ply < (1 if side is GOATS else 2):
            return "online-nothing-to-take-back"
        return None

    def _answer(self, side: Side, command: Command) -> Json:
        offer, asker = command.offer, side.opponent
        if self.offers.get(offer) is not asker or self._offered_at[offer, asker] > command.seen:
            raise RefusalError("online-no-offer")
        if command.type == "decline":
            return {"type": "decline", "offer": offer}
        return self._agreement(side, offer)

    def _agreement(self, side: Side, offer: str) -> Json:
        if offer == "draw":
            return ending(None, Reason.AGREEMENT)
        if offer == "takeback":
            return {"type": "takeback", "plies": 1 if self.game.turn is side else 2}
        return {"type": "rematch", "game": new_id()}
