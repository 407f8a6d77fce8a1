"""Merge another device's games and deletions with those here, by their journals.

The later of two copies stands, take-backs included. Copies that were changed on both devices are
forks, and both stay. A deletion removes the copy that was deleted and any earlier one, but not one
that has been played on since.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from bagh.app.saved.game import SavedGame
from bagh.app.saved.journal import came_from
from bagh.app.saved.store import Shelf, require_room_for_fork

Fate = Literal["added", "continued", "known", "deleted"]


def merge(
    shelf: Shelf, games: Iterable[SavedGame], deleted: Iterable[tuple[str, str]]
) -> Counter[Fate]:
    """Take them in, and count what became of each game."""
    fates = Counter(_take(shelf, game) for game in games)
    for identity, journal in deleted:
        shelf.note_deleted(identity, journal)
        for copy in shelf.copies(identity):
            if came_from(journal, copy.journal):
                fates["deleted"] += shelf.remove(copy.id)
    return fates


def _take(shelf: Shelf, there: SavedGame) -> Fate:
    copies = shelf.copies(there.identity)
    if later := [here for here in copies if came_from(here.journal, there.journal)]:
        for here in later:
            _keep(shelf, here, here, there)
        return "known"
    if any(came_from(journal, there.journal) for _, journal in shelf.deleted(there.identity)):
        return "known"
    for here in copies:
        if came_from(there.journal, here.journal):
            _keep(shelf, here, there, here)
            return "continued"
    for here in copies:
        if here.steps == there.steps:
            # The same game, reached in two ways. Every device keeps the same one of the two.
            dropped, kept = sorted((here, there), key=lambda copy: copy.journal)
            shelf.note_deleted(dropped.identity, dropped.journal)
            _keep(shelf, here, kept, dropped)
            return "known"
    require_room_for_fork(copies)
    shelf.put(there)
    return "added"


def _keep(shelf: Shelf, here: SavedGame, kept: SavedGame, other: SavedGame) -> None:
    """Save `kept` in the place of `here`, with what the other copy has that is in no journal."""
    hints, take_backs = max(kept.hints, other.hints), max(kept.take_backs, other.take_backs)
    if kept.journal == other.journal and other.updated > kept.updated:
        kept = other
    kept = replace(kept, id=here.id, revision=here.revision, hints=hints, take_backs=take_backs)
    if kept != here:
        shelf.put(replace(kept, revision=here.revision + 1))
