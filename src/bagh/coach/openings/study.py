"""Work out the openings from the tables. docs/coach-library.md defines a plan and a trap."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from bagh.coach.analyst import Analyst, keeping, tactical_score, trying
from bagh.coach.costs import Turn, Worth
from bagh.coach.motifs import having, telling
from bagh.coach.notes import keeps, summary_of
from bagh.coach.reasons import reasons
from bagh.coach.text import Text
from bagh.players.ranking import best_move, rank_moves
from bagh.rules import GOATS, TIGERS, Game, Move, Position, Side, keys
from bagh.rules.geometry import EDGE, NEIGHBOUR_MASKS
from bagh.rules.position import FIRST_MOVES
from bagh.tables import Tables

#: A plan is followed for so many moves of its side.
_PLAN_MOVES = 8
#: The traps to find for each first move, by the side that sets them.
_TRAPS = {TIGERS: 2, GOATS: 1}
#: Traps are looked for up to this ply, among at most so many positions of each ply.
_DEEPEST_TRAP, _WIDEST = 15, 150

_Json = dict[str, Any]


class _Trap(NamedTuple):
    """The moves up to a position in which `natural` is an error, like `share` of its kind."""

    share: float
    moves: tuple[Move, ...]
    natural: Move


def _played(tables: Tables, moves: Iterable[Move]) -> Game:
    game = Game(tables.rules)
    for move in moves:
        game.play(move)
    return game


def _line(side: Side, title: Text, text: Text, moves: Sequence[Move], key_ply: int) -> _Json:
    return {
        "side": side.value,
        "title": title.as_data(),
        "text": text.as_data(),
        "moves": " ".join(map(str, moves)),
        "key_ply": key_ply,
    }


def _distinct(position: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    """The first of each set of moves that are mirror images."""
    found: dict[Position, Move] = {}
    for move in moves:
        found.setdefault(position.after(move).canonical(), move)
    return tuple(found.values())


def natural_moves(game: Game, *, only_best: bool = True) -> list[Move]:
    """The moves that look best at a glance, or all that look good.

    Tigers capture, or else threaten. Goats leave no jump, and keep to the edge and to each other.
    """
    key = game.position.key

    def appeal(move: Move) -> int:
        threatened = keys.threatened(keys.after(key, move))
        if game.turn is TIGERS:
            return 2 if move.jumped is not None else int(threatened > 0)
        company = NEIGHBOUR_MASKS[move.target] & keys.goats(key)
        return 0 if threatened else 2 * (EDGE >> move.target & 1) + bool(company)

    most = max(map(appeal, game.legal_moves), default=0)
    return [move for move in game.legal_moves if appeal(move) >= max(most * only_best, 1)]


def _tigers_plan(tables: Tables, game: Game) -> _Json:
    """The replies that give nothing up, and the ranking's ideas against natural, sound goats."""
    ranking = rank_moves(tables, game)
    replies = _distinct(game.position, keeping(ranking))
    text = Text("opening.replies", count=len(replies), moves=replies, was=ranking.forced_captures)
    ideas: dict[str, Text] = {}
    with trying(game):
        while game.ply < 2 * _PLAN_MOVES:
            sound = keeping(rank_moves(tables, game))
            if game.turn is GOATS:
                sound = [move for move in natural_moves(game) if move in sound] or sound
            elif finding := next(telling(game, sound, having(), among=sound[:1]), None):
                ideas.setdefault(finding.motif, finding.sentence)
            game.play(sound[0])
        text = Text.joined(text, Text("opening.main-line"), *ideas.values())
        return _line(TIGERS, Text("opening.tigers-plan"), text, game.moves, 2)


def _goats_plan(tables: Tables, game: Game) -> _Json:
    """Where the ranking puts the first goats, against its own tigers."""
    with trying(game):
        while game.ply < 2 * _PLAN_MOVES - 1:
            game.play(best_move(tables, game))
        placed = game.moves[::2]
        text = Text(
            "opening.set-up",
            moves=placed,
            edge=sum(EDGE >> move.target & 1 for move in placed),
            captured=game.position.captured,
            was=tables.probe(game).forced_captures,
        )
        return _line(GOATS, Text("opening.goats-plan"), text, game.moves, game.ply)


def _traps(tables: Tables, first: Move, setter: Side, *, only_best: bool) -> Iterator[_Trap]:
    """Traps, the earliest first. Until one is sprung, neither side gives anything up."""
    level: list[tuple[Move, ...]] = [(first,)]
    known: set[tuple[Move, Move]] = set()
    while level and len(level[0]) < _DEEPEST_TRAP:
        found = []
        following: dict[Position, tuple[Move, ...]] = {}
        for moves in level[:_WIDEST]:
            game = _played(tables, moves)
            probe, natural = tables.probe(game), natural_moves(game, only_best=only_best)
            sound = keeping(probe)
            if game.turn is not setter:
                errors = [move for move in natural if move not in sound]
                if errors and (moves[-1], errors[0]) not in known:
                    known.add((moves[-1], errors[0]))
                    found.append(_Trap(len(errors) / len(natural), moves, errors[0]))
                sound = [move for move in natural if move in sound][:2] or sound[:2]
            for move in sound:
                following.setdefault(game.position.after(move).canonical(), (*moves, move))
        yield from sorted(found, key=lambda trap: -trap.share)
        level = list(following.values())


def _trap_line(tables: Tables, trap: _Trap) -> _Json | None:
    """None where the coach has no reason to give."""
    analyst, game = Analyst(tables), _played(tables, trap.moves)
    cost = Turn(analyst, game).cost(trap.natural)
    assert cost, "a move that gives something up has a cost"
    title = Text("opening.trap", bait=trap.moves[-1], move=trap.natural)
    # A trap has one line, and should be seen to close in it.
    why = next(why for why in reasons(analyst, game, cost) if not why.better_line)
    if not why.explains:
        return None
    told = summary_of(game, cost), why.sentence, keeps(game, cost, cost.better[0], None)
    text, moves = Text.joined(*told), [*trap.moves, trap.natural, *why.line]
    return _line(game.turn.opponent, title, text, moves, game.ply + 1)


def _first_move(tables: Tables, first: Move) -> _Json:
    game = _played(tables, [first])
    value, count = Worth.of(tables.probe(game))
    traps: list[_Json] = []
    for setter, wanted in _TRAPS.items():
        found = (_traps(tables, first, setter, only_best=best) for best in (True, False))
        told = (_trap_line(tables, trap) for trap in itertools.chain.from_iterable(found))
        traps += itertools.islice(filter(None, told), wanted)
    summary = Text("opening.summary", move=first, value=Text(f"value.{value}"), count=count)
    return {
        "move": str(first),
        "mirrors": sorted({str(first.transformed(s)) for s in range(8)} - {str(first)}),
        "value": value.value,
        "forced_captures": count,
        "summary": summary.as_data(),
        "plans": [_goats_plan(tables, game), _tigers_plan(tables, game)],
        "traps": traps,
    }


def _forced_captures(tables: Tables, count: int, forces: Callable[[int], bool]) -> _Json:
    """The tigers keep their hold on `count` captures during placement, against the best goats."""
    game = Game(tables.rules)

    def still_forced(move: Move) -> bool:
        after = keys.after(game.position.key, move)
        return keys.captured(after) == count or (
            keys.in_hand(after) > 0 and all(map(forces, keys.successors(after)))
        )

    while game.position.captured < count:
        ranking = rank_moves(tables, game)
        if game.turn is TIGERS:
            game.play(next(entry.move for entry in ranking.moves if still_forced(entry.move)))
        else:  # The goats put each capture off for as long as they can see.
            game.play(max(keeping(ranking), key=lambda m: tactical_score(game, m)))
    jumps = tuple(move for move in game.moves if move.jumped is not None)
    text = Text("opening.captures-text", count=count, moves=jumps, placed=game.ply // 2)
    title = Text("opening.captures-title", count=count)
    return _line(TIGERS, title, text, game.moves, game.ply)


def study(tables: Tables, captures: int, forces: Callable[[int], bool]) -> _Json:
    """One rule set's part of openings.json.

    The tigers can force `captures` during placement, and `forces` says from which of their turns.
    """
    value, count = Worth.of(tables.probe(Position()))
    first_moves = [_first_move(tables, move) for move in FIRST_MOVES]
    return {
        "value": value.value,
        "forced_captures": count,
        "intro": Text("opening.intro", value=Text(f"value.{value}"), count=count).as_data(),
        "first_moves": sorted(first_moves, key=lambda first: first["forced_captures"]),
        "two_captures": _forced_captures(tables, captures, forces),
    }
