"""Read and write games, in our record format and in other programs' notations."""

from bagh.records.appending import open_for_appending
from bagh.records.errors import RecordError
from bagh.records.formats import FORMATS, read, read_file, scan, write
from bagh.records.model import Record
from bagh.records.ply import Ply

__all__ = [
    "FORMATS",
    "Ply",
    "Record",
    "RecordError",
    "open_for_appending",
    "read",
    "read_file",
    "scan",
    "write",
]
