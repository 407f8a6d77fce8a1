"""A record as the analysis board holds it: a flat list of moves, each naming the one before."""

from collections.abc import Iterator, Sequence
from dataclasses import field
from typing import Annotated

from bagh.app.schema import Body, Schema, invalid
from bagh.errors import InputError
from bagh.records import Ply, Record, read_position
from bagh.records.limits import MAX_NESTING
from bagh.rules import Game, Move, Outcome

MAX_NODES = 10_000
ROOT = -1


class Node(Body):
    """A move. Of those with one parent, the first is the main line and the rest are variations."""

    parent: Annotated[int, Schema("An earlier node's index, or -1.", minimum=ROOT)] = ROOT
    move: Annotated[str, Schema(examples=["c1"])]
    comment: str = ""
    before: Annotated[str, Schema("A comment before the move.")] = ""
    mark: str = ""


class Study(Body):
    """A game with its tags, comments and variations."""

    rules: str = "traditional"
    start: Annotated[str | None, Schema(examples=[None])] = None
    tags: Annotated[dict[str, str], Schema(default={})] = field(default_factory=dict)
    comment: str = ""
    outcome: Annotated[Outcome | None, Schema(examples=[None])] = None
    nodes: Annotated[Sequence[Node], Schema(maxItems=MAX_NODES)] = ()


def _flatten(plies: list[Ply], parent: int, nodes: list[Node]) -> None:
    for ply in plies:
        index = len(nodes)
        if index == MAX_NODES:
            message = f"the board takes at most {MAX_NODES} moves, variations included"
            raise InputError(message, "too-many-moves", limit=MAX_NODES)
        notes = {"comment": ply.comment, "before": ply.before, "mark": ply.mark}
        nodes.append(Node(parent=parent, move=ply.move.notation(), **notes))
        for variation in ply.variations:
            _flatten(variation, parent, nodes)
        parent = index


def from_record(record: Record) -> Study:
    """The record's moves, which are checked, with its tags and its result."""
    game = record.game()
    nodes: list[Node] = []
    _flatten(record.plies, ROOT, nodes)
    return Study(
        rules=str(record.rules),
        start=record.start.fen(),
        tags=record.tags,
        comment=record.comment,
        outcome=game.outcome(),
        nodes=nodes,
    )


def to_record(study: Study) -> Record:
    """The record, with every move checked."""
    children: dict[int, list[int]] = {}
    for index, node in enumerate(study.nodes):
        if node.parent >= index:
            raise invalid(f"body.nodes.{index}.parent", "it must be an earlier node")
        children.setdefault(node.parent, []).append(index)
    game = Game(study.rules, read_position(study.start) if study.start else None)

    def variation(index: int, depth: int) -> list[Ply]:
        if depth > MAX_NESTING:
            message = f"variations may be nested {MAX_NESTING} deep"
            raise InputError(message, "record-nesting", limit=MAX_NESTING)
        plies = list(line([index], depth))
        for _ in plies:
            game.undo()
        return plies

    def line(choices: list[int], depth: int) -> Iterator[Ply]:
        while choices:
            main, *others = choices
            node = study.nodes[main]
            variations = [variation(other, depth + 1) for other in others]
            game.play(node.move)
            yield Ply(Move.parse(node.move), node.comment, variations, node.mark, node.before)
            choices = children.get(main, [])

    plies = list(line(children.get(ROOT, []), 0))
    if study.outcome and not game.outcome():
        game.end(study.outcome)
    return Record(plies, game.rules, game.start, study.tags, game.outcome(), study.comment)
