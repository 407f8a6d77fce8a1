"""What can be played of a game that repeats a position where its rules forbid that."""

from dataclasses import dataclass, replace

from bagh.errors import IllegalMoveError
from bagh.records.errors import RecordError
from bagh.records.model import FREE_TAG, Ply, Record, is_repetition, next_number
from bagh.rules import Game, Move


@dataclass(frozen=True, slots=True)
class Repetition:
    """The first move that the game's rules refuse, with its number, and what to offer instead."""

    number: int
    move: Move
    #: The game up to that move.
    before: Record
    #: The whole game under the nearest rules that allow it. None do past a third occurrence.
    allowed: Record | None
    #: In that case: the game under the rule that repetition draws, less the loops that would.
    without_loops: Record | None


def repetition(item: Record | RecordError) -> Repetition | None:
    """For an item of `scan`: the choices, if repetition alone keeps it from being a `Game`.

    >>> from bagh import records
    >>> text = "T1GGT/GGGGG/GG1GG/GGGGG/TG1GT t 0 2\\n1... a5b5 2. c2c3 b5a5 3. c3c2"
    >>> found = repetition(next(records.scan(text)))
    >>> found.number, len(found.before.plies), str(found.allowed.rules)
    (3, 3, 'standard,reprieve=on')
    """
    record = item.record if isinstance(item, RecordError) else item
    if record is None or (game := _legal_part(record)).ply == len(record.plies):
        return None
    tags = {name: value for name, value in record.tags.items() if name != FREE_TAG}
    record = replace(record, tags=tags)
    allowed = _allowed(record)
    return Repetition(
        number=next_number(game),
        move=record.plies[game.ply].move,
        before=_settled(replace(record, outcome=None), record.plies[: game.ply], game),
        allowed=allowed,
        without_loops=None if allowed else _without_loops(record),
    )


def _legal_part(record: Record) -> Game:
    game = Game(record.rules, record.start)
    for move in record.moves:
        if move not in game.legal_moves:
            break
        game.play(move)
    return game


def _settled(record: Record, plies: list[Ply], game: Game) -> Record:
    """The record with these plies and the game's rules, less any variations that those refuse."""
    record = replace(record, plies=plies, rules=game.rules)
    record.outcome = game.outcome() or record.outcome
    try:
        record.check()
    except IllegalMoveError:
        record.plies = [replace(ply, variations=[]) for ply in plies]
    return record


def _allowed(record: Record) -> Record | None:
    for rules in (replace(record.rules, repetition=rule) for rule in ("ban", "draw")):
        game = _legal_part(replace(record, rules=rules))
        played, stated = game.outcome(), record.outcome
        same_result = not (played and stated) or played.winner == stated.winner
        if game.ply == len(record.plies) and same_result:
            return _settled(record, record.plies, game)
    return None


def _without_loops(record: Record) -> Record:
    game, plies = Game(replace(record.rules, repetition="draw"), record.start), []
    for ply in record.plies:
        game.play(ply.move)
        plies.append(ply)
        if is_repetition(game.outcome()):
            repeated = game.position
            game.undo()
            while game.position != repeated:
                game.undo()
            del plies[game.ply :]
    return _settled(record, plies, game)
