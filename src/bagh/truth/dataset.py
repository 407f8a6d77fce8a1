"""Write a sample, with the value of every move, as CSV or Parquet."""

import csv
import itertools
import os
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any

import numpy as np

from bagh import files
from bagh.envs.actions import ACTIONS, CHANGES
from bagh.errors import InputError, quoted
from bagh.rules import fen
from bagh.rules.keys import turn_number
from bagh.tables import Tables
from bagh.tables.arrays import captured
from bagh.tables.probe import no_forced_win
from bagh.truth.arrays import move_values, to_boards
from bagh.truth.sampling import Sample, baseline

#: New columns go at the end. The version changes only if an old one does.
VERSION = 1
_CHUNK = 100_000
#: Each column's type. Those in `_LISTS` hold a list, with an item for each legal move.
_COLUMNS = {
    "fen": "string",
    "key": "int64",
    "split": "string",
    "phase": "string",
    "turn": "string",
    "in_hand": "int8",
    "captured": "int8",
    "value": "string",
    "plies": "int16",
    "rules": "string",
    "version": "int8",
    "moves": "string",
    "move_values": "string",
    "move_plies": "int16",
    "forced_captures": "int8",
    "move_forced_captures": "int8",
    "within": "int16",
    "move_within": "int16",
}
_LISTS = [name for name in _COLUMNS if name.startswith("move")]
Chunk = dict[str, list[Any]]


def _columns(tables: Tables, sample: Sample) -> Chunk:
    keys = sample.keys
    boards, moves = to_boards(keys), move_values(tables, keys)
    values, plies = tables.probe_many(keys)
    words = np.array([no_forced_win(tables.rules).value, "goats", "tigers"], object)
    rows, actions = moves.legal.nonzero()
    after = keys[rows] + CHANGES[turn_number(keys[rows]), actions]
    ends = [0, *moves.legal.sum(axis=1).cumsum().tolist()]

    def by_position(items: Any) -> list[Any]:
        flat = items.tolist()
        return [flat[first:last] for first, last in itertools.pairwise(ends)]

    def or_none(lengths: Any) -> Any:
        return np.where(lengths < 0, np.array(None), lengths)

    return {
        "fen": list(map(fen.write, keys.tolist())),
        "key": keys.tolist(),
        "split": np.where(sample.test, "test", "train").tolist(),
        "phase": np.where(boards.in_hand, "placement", "sliding").tolist(),
        "turn": np.where(boards.tigers_to_move, "tigers", "goats").tolist(),
        "in_hand": boards.in_hand.tolist(),
        "captured": captured(keys).tolist(),
        "value": words[values].tolist(),
        "plies": or_none(plies).tolist(),
        "rules": [str(tables.rules)] * len(keys),
        "version": [VERSION] * len(keys),
        "moves": by_position(np.array(list(map(str, ACTIONS)), object)[actions]),
        "move_values": by_position(words[moves.values[moves.legal]]),
        "move_plies": by_position(or_none(moves.plies[moves.legal])),
        "forced_captures": or_none(tables.forced_captures_many(keys)).tolist(),
        "move_forced_captures": by_position(or_none(tables.forced_captures_many(after))),
        "within": or_none(tables.within_many(keys)).tolist(),
        "move_within": by_position(or_none(moves.within[moves.legal])),
    }


def chunks(tables: Tables, sample: Sample) -> Iterator[Chunk]:
    """The columns of the sample, a part at a time."""
    for at in range(0, len(sample.keys), _CHUNK):
        yield _columns(tables, Sample(sample.keys[at : at + _CHUNK], sample.test[at : at + _CHUNK]))


def write_csv(parts: Iterable[Chunk], stream: IO[str]) -> None:
    """Lists are separated by spaces, with `?` for an item that is null."""
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for part in parts:
        for name in _LISTS:
            part[name] = [" ".join(map(str, items)).replace("None", "?") for items in part[name]]
        writer.writerows(zip(*part.values(), strict=True))


def _save_parquet(parts: Iterable[Chunk], path: Path) -> None:
    import pyarrow
    import pyarrow.parquet

    types = {name: pyarrow.type_for_alias(kind) for name, kind in _COLUMNS.items()}
    schema = pyarrow.schema(types | {name: pyarrow.list_(types[name]) for name in _LISTS})
    with pyarrow.parquet.ParquetWriter(path, schema, compression="zstd") as writer:
        for part in parts:
            writer.write_table(pyarrow.table(part, schema))


def check_name(path: Path) -> None:
    """Refuse at once a file that could not be written later."""
    if path.suffix.lower() not in (".csv", ".parquet"):
        raise InputError(f"{quoted(path.name)} must end in .csv or .parquet", "dataset-format")
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent}", "dataset-folder")
    if path.suffix.lower() == ".parquet" and not find_spec("pyarrow"):
        message = "Parquet needs pyarrow: install it (pip install pyarrow), or write a .csv file"
        raise InputError(message, "dataset-parquet")


def write_dataset(tables: Tables, sample: Sample, path: str | os.PathLike[str]) -> float:
    """Write a `.csv` or `.parquet` file. It gets its name only once it is complete.

    Returns the sample's `baseline`, to report with any result on it.
    """
    check_name(path := Path(path))
    with files.atomic(path) as draft:
        if path.suffix.lower() == ".parquet":
            _save_parquet(chunks(tables, sample), draft)
        else:
            with draft.open("w", encoding="utf-8", newline="") as stream:
                write_csv(chunks(tables, sample), stream)
    return baseline(tables, sample)
