"""The app, and one visitor's use of it, which every operation takes as its first argument."""

import json
import threading
from collections.abc import Callable, Iterable

from bagh.app import progress
from bagh.app.database import Database
from bagh.app.refusals import Refusal
from bagh.app.saved import rows
from bagh.app.saved.game import new_id
from bagh.app.saved.store import SavedGames
from bagh.app.settings import Settings
from bagh.app.views import EndedLine, Line
from bagh.app.work import Work
from bagh.errors import InputError
from bagh.players import Player
from bagh.records import read_position
from bagh.rules import Game, Rules
from bagh.tables import Tables
from bagh.tables.registry import find_tables

#: The one visitor of an app that is not hosted.
LOCAL = "local"
#: Practising and importing a file both touch `learners`.
_ACTIVE = """SELECT owner FROM games WHERE updated >= :before
    UNION SELECT visitor FROM learners WHERE updated >= :before
    UNION SELECT value FROM json_each(:active)"""


class App:
    """What all visitors share. Its database is opened and brought up to date."""

    def __init__(self, settings: Settings, admit: Callable[[str], None] | None = None) -> None:
        """`admit` refuses a visitor who makes or imports games too fast."""
        self.settings, self.admit = settings, admit
        self.database = Database(settings.database)
        self.database.migrate("games", rows.MIGRATIONS)
        self.database.migrate("coach", progress.MIGRATIONS)
        #: Set it to stop all running work.
        self.stopping = threading.Event()
        #: What names a new game and plays for the computer. The static site replaces them, to save
        #: a game that began before Python had loaded.
        self.new_game_id: Callable[[], str] = new_id
        self.player: Callable[[int], Player] = Player
        self.builds = None
        if settings.may_solve:
            from bagh.solver.background import TableBuilds  # A browser need not load it.

            self.builds = TableBuilds()

    def expire(self, before: float, active: Iterable[str] = ()) -> None:
        """Remove the unfinished games and progress of those who have done nothing since a time.

        `active` are visitors who have done something elsewhere since, such as playing online.
        """
        values = {"before": before, "active": json.dumps(list(active))}
        with self.database.write() as db:
            for stale in (
                "games WHERE reason IS NULL AND owner",
                "deleted_games WHERE owner",
                "learners WHERE visitor",
            ):
                db.execute(f"DELETE FROM {stale} NOT IN ({_ACTIVE})", values)

    def close(self) -> None:
        """Stop all work and any solve, and close the database."""
        self.stopping.set()
        if self.builds:
            self.builds.stop()
        self.database.close()


class Visit:
    """One request of one visitor, who sees only their own `games` and `progress`."""

    def __init__(self, app: App, visitor: str = LOCAL) -> None:
        self.app, self.visitor, self.settings = app, visitor, app.settings
        self.work = Work(app.stopping)
        self.games = SavedGames(app.database, visitor, app.settings.games_per_visitor)
        self.progress = progress.Progress(app.database, visitor)

    def tables(self, rules: Rules) -> Tables | None:
        """The shared tables, if they are built. Do not close them."""
        return find_tables(rules).tables

    def require_tables(self, rules: Rules) -> Tables:
        """The shared tables, or a refusal that says why there are none."""
        found = find_tables(rules)
        if found.tables is not None:
            return found.tables
        if found.reason == "not-covered":
            raise Refusal(422, found.note, "tables-not-covered", captures=rules.captures)
        raise Refusal(409, f"the tables for {rules} rules are not built yet", "tables-not-ready")

    def check_length(self, plies: int) -> None:
        """Refuse a game that is longer than the limit."""
        limit = self.settings.game_plies
        if plies > limit:
            raise Refusal(422, f"a game may have at most {limit} plies", "too-long", limit=limit)

    def replay(self, line: Line) -> Game:
        """The game of a line. The error for a bad move has its `ply`, counted from 1."""
        self.check_length(len(line.moves))
        game = Game(line.rules, None if line.start is None else read_position(line.start))
        for ply, move in enumerate(line.moves, 1):
            try:
                game.play(move)
            except InputError as error:
                details = {**error.details, "ply": ply}
                raise InputError(f"ply {ply}: {error}", error.code, **details) from None
        if isinstance(line, EndedLine) and line.outcome and not game.outcome():
            game.end(line.outcome)
        return game

    def admit(self) -> None:
        """Refuse if the visitor may make or import no game just now."""
        if self.app.admit:
            self.app.admit(self.visitor)
