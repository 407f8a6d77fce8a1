"""A game: a rule set, a history and an outcome."""

from bagh.errors import IllegalMoveError, InputError, quoted
from bagh.rules import fen, keys
from bagh.rules.keys import GOAT_CHANGES, ONE_IN_HAND, TIGER_CHANGES, TIGERS_TO_MOVE
from bagh.rules.legal import ending
from bagh.rules.legal import moves as legal_moves
from bagh.rules.move import Move
from bagh.rules.outcome import GOATS, TIGERS, Outcome, Reason, Side
from bagh.rules.position import Position, unchecked_position
from bagh.rules.refusals import refusal
from bagh.rules.ruleset import TRADITIONAL, Rules

_START = fen.read(fen.START)
_GOATS_BANNED = Outcome(TIGERS, Reason.BAN)
_TIGERS_BANNED = Outcome(GOATS, Reason.BAN)
_REPETITION = Outcome(None, Reason.REPETITION)


class Game:
    """A game in progress or finished, from the start or from any position.

    >>> game = Game("standard")
    >>> game.play("b1")
    >>> game.play("a1xc1")
    >>> game.position.captured, game.undo()
    (1, Move.parse('a1c1'))
    """

    __slots__ = ("_keys", "_legal", "_moves", "_outcome", "_rules", "_seen")
    _legal: tuple[Move, ...]
    _outcome: Outcome | None

    def __init__(
        self, rules: Rules | str = TRADITIONAL, start: Position | str | None = None
    ) -> None:
        key = _START if start is None else Position(start).key
        self._rules = Rules.parse(rules)
        self._keys = [key]
        self._moves: list[Move] = []
        self._seen = {key: 1}
        self._judge(key)

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return self._rules

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return unchecked_position(self._keys[0])

    @property
    def position(self) -> Position:
        """The position now."""
        return unchecked_position(self._keys[-1])

    @property
    def positions(self) -> tuple[Position, ...]:
        """Every position so far, from the start to now."""
        return tuple(map(unchecked_position, self._keys))

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played."""
        return tuple(self._moves)

    @property
    def ply(self) -> int:
        """The number of moves played, by both sides together."""
        return len(self._moves)

    @property
    def turn(self) -> Side:
        """The side to move."""
        return TIGERS if self._keys[-1] >= TIGERS_TO_MOVE else GOATS

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves that `play` accepts now; none once the game is over."""
        return self._legal

    @property
    def banned_moves(self) -> tuple[Move, ...]:
        """The steps that only the ban forbids."""
        if self._outcome not in (None, _GOATS_BANNED, _TIGERS_BANNED):
            return ()
        return tuple(m for m in legal_moves(self._keys[-1], self._rules) if m not in self._legal)

    def occurrences(self, position: Position) -> int:
        """How often a position has occurred in this game."""
        return self._seen.get(position.key, 0)

    def outcome(self) -> Outcome | None:
        """Who won and why, or None while the game goes on."""
        return self._outcome

    def play(self, move: Move | str) -> None:
        """Make a move. One that is refused raises an error that says why, and changes nothing."""
        if type(move) is not Move:
            move = Move.parse(move)
        if move not in self._legal:
            raise self._refusal(move)
        key = self._keys[-1]
        key += (TIGER_CHANGES if key >= TIGERS_TO_MOVE else GOAT_CHANGES)[move]
        self._keys.append(key)
        self._moves.append(move)
        self._seen[key] = self._seen.get(key, 0) + 1
        self._judge(key)

    def undo(self) -> Move:
        """Take back the last move, and any resignation or agreement that followed it."""
        if not self._moves:
            raise InputError("there is no move to take back", "nothing-to-undo")
        key = self._keys.pop()
        self._seen[key] -= 1
        if not self._seen[key]:
            del self._seen[key]
        self._judge(self._keys[-1])
        return self._moves.pop()

    def resign(self, side: Side | str | None = None) -> None:
        """End the game in a loss for a side; by default the side to move."""
        if side not in (None, GOATS, TIGERS):
            raise InputError(f"the sides are goats and tigers, not {quoted(str(side))}", "side")
        self.end(Outcome(Side(side or self.turn).opponent, Reason.RESIGNATION))

    def agree_draw(self) -> None:
        """End the game in a draw."""
        self.end(Outcome(None, Reason.AGREEMENT))

    def end(self, outcome: Outcome) -> None:
        """End the game for a reason off the board: resignation, agreement, time or forfeit."""
        require_unfinished(self)
        losses = (Reason.RESIGNATION, Reason.TIME, Reason.FORFEIT)
        if outcome.reason not in (losses if outcome.winner else (Reason.AGREEMENT,)):
            raise InputError(f"a game cannot be declared to end in {outcome!r}", "outcome")
        self._legal, self._outcome = (), outcome

    def copy(self) -> "Game":
        """An independent game with the same history."""
        other = object.__new__(Game)
        other._rules, other._legal, other._outcome = self._rules, self._legal, self._outcome
        other._keys, other._moves = self._keys.copy(), self._moves.copy()
        other._seen = self._seen.copy()
        return other

    __copy__ = copy

    def _judge(self, key: int) -> None:
        """Set the legal moves and the outcome for the position now."""
        rules = self._rules
        outcome = None
        if not (legal := legal_moves(key, rules)):
            outcome = ending(key, rules)
        elif rules.repetition == "draw":
            if self._seen[key] >= 3:
                legal, outcome = (), _REPETITION
        elif key < ONE_IN_HAND:  # The goats are to move, with none in hand.
            seen = self._seen
            legal = tuple([move for move in legal if key + GOAT_CHANGES[move] not in seen])
            if not legal:
                outcome = _GOATS_BANNED
        elif key >= TIGERS_TO_MOVE and rules.repetition == "ban-both":
            seen = self._seen
            legal = tuple([move for move in legal if key + TIGER_CHANGES[move] not in seen])
            if not legal:
                outcome = _TIGERS_BANNED
        self._legal, self._outcome = legal, outcome

    def _refusal(self, move: Move) -> IllegalMoveError:
        require_unfinished(self)
        key = self._keys[-1]
        if move not in legal_moves(key, self._rules):
            return refusal(key, move)
        ply = self._keys.index(keys.after(key, move))
        side = self.turn
        if not ply:
            return IllegalMoveError(
                f"{move} repeats the starting position, which {side} may not do",
                "repeats-start" if side is GOATS else "tigers-repeat-start",
                move=str(move),
            )
        # As in records, a number covers a goats' move and the tigers' reply.
        number = (ply + 1 + keys.turn_number(self._keys[0])) // 2
        return IllegalMoveError(
            f"{move} repeats the position after move {number}, which {side} may not do",
            "repeats" if side is GOATS else "tigers-repeat",
            move=str(move),
            number=number,
        )

    def _repr_svg_(self) -> str:
        return self.position.svg(moves=self._moves[-1:])

    def __str__(self) -> str:
        return f"{self.position}\n{self._outcome}" if self._outcome else str(self.position)

    def __repr__(self) -> str:
        return f"<Game, {self._rules} rules, ply {self.ply}: {self.position.fen()}>"


def require_unfinished(game: Game) -> None:
    """Refuse a game that is over."""
    if outcome := game.outcome():
        raise IllegalMoveError(f"the game is over. {outcome}", "game-over")
