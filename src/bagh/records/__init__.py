"""Read and write games, in our record format and in other programs' notations."""

from bagh.records.appending import open_for_appending
from bagh.records.errors import RecordError
from bagh.records.formats import FORMATS, read, read_file, read_openings, scan, write
from bagh.records.model import Ply, Record
from bagh.records.positions import read_position
from bagh.records.repetition import Repetition, repetition

__all__ = [
    "FORMATS",
    "Ply",
    "Record",
    "RecordError",
    "Repetition",
    "open_for_appending",
    "read",
    "read_file",
    "read_openings",
    "read_position",
    "repetition",
    "scan",
    "write",
]
