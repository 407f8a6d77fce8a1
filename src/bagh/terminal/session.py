"""A sitting at the board: read a move or a command, answer it, and go round again."""

import contextlib
import datetime
import os
from collections.abc import Callable
from pathlib import Path

from bagh import files
from bagh.app.settled import held
from bagh.coach import hint
from bagh.coach.lines import forced_block
from bagh.errors import InputError, InvalidMoveError, quoted
from bagh.players import LEVELS, Player, analyse, perfect, warm_up
from bagh.records import Record, write
from bagh.rules import GOATS, Game, Move, Reason, Side
from bagh.rules.game import require_unfinished
from bagh.solver.background import TableBuilds
from bagh.solver.progress import Progress
from bagh.tables.registry import find_tables
from bagh.terminal import words
from bagh.terminal.screen import Screen

_SHORT_FORMS = {"?": "help", "h": "hint", "m": "moves", "u": "undo", "q": "quit", "exit": "quit"}
_SOURCES = {"tables": "perfect play from the tables", "search": "search engine"}


class Session:
    """One or two people at a terminal. The computer plays the side that no person does."""

    def __init__(
        self, screen: Screen, game: Game, computer: Side | None, level: int, seed: int | None
    ) -> None:
        self._screen, self._game, self._computer, self._seed = screen, game, computer, seed
        self._player = Player(level, seed)
        self._last_note = ""
        self._builds = TableBuilds()
        self._last_progress: Progress | None = None
        #: What has chosen the computer's moves in this game, for the record.
        self._choosers: dict[str, None] = {}
        self._board_is_stale = True
        self._commands: dict[str, Callable[[], None]] = {
            "help": lambda: screen.say(words.HELP),
            "moves": self._list_moves,
            "hint": self._hint,
            "undo": self._undo,
            "draw": self._offer_draw,
            "resign": self._resign,
            "block": self._play_out_block,
            "board": self._show_again,
            "new": self._start_again,
        }

    def run(self) -> None:
        """Play until the person leaves. Ctrl-C is passed on, once the game is printed."""
        screen, rules = self._screen, self._game.rules
        self._builds.want(rules)
        try:
            self._greet()
            while True:
                if self._game.turn is self._computer and not self._game.outcome():
                    self._reply()
                if self._board_is_stale:
                    self._show()
                if not self._obey(screen.ask(self._prompt())):
                    break
        except EOFError:
            screen.say()
        except KeyboardInterrupt:
            screen.say()
            raise
        finally:
            progress = self._builds.progress(rules)
            self._builds.stop()
            with contextlib.suppress(OSError):  # The terminal may be gone.
                if self._game.ply:
                    screen.say(f"\n{self._record()}".rstrip())
                if progress and progress.stage not in ("done", "failed"):
                    screen.say(words.build_unfinished(rules), "dim")

    def _greet(self) -> None:
        rules = self._game.rules
        who = "Two people play."
        if self._computer:
            who = f"You are the {self._computer.opponent}, against {self._level_name()}."
        self._screen.say(f"Bagh Chal, {rules} rules. {who}", "bold")
        self._screen.say(words.rules_in_brief(rules))
        self._screen.say("Type a point to place a goat (c1), two to move (a1b2), or help.")
        if self._player.source(rules) == "search" and self._player.level == len(LEVELS):
            warm_up(wait=False)
            if self._computer:
                self._tell_source(find_tables(rules).note)

    def _tell_source(self, note: str) -> None:
        if note != self._last_note:
            self._screen.say(note, "dim")
        self._last_note = note

    def _level_name(self) -> str:
        return f"level {self._player.level} ({LEVELS[self._player.level - 1].name})"

    def _prompt(self) -> str:
        game = self._game
        if game.outcome():
            return "new, undo, save FILE or quit> "
        verb = "place" if game.turn is GOATS and game.position.in_hand else "move"
        return f"{game.turn.title()} to {verb}> "

    def _tell_of_build(self) -> None:
        self._builds.want(self._game.rules)  # A look-up may have met a damaged block.
        progress = self._builds.progress(self._game.rules)
        if progress and progress != self._last_progress:
            self._screen.say(words.build_news(progress, self._game.rules), "dim")
        self._last_progress = progress
        if find_tables(self._game.rules).tables:
            perfect.warm_up(wait=False)

    def _show(self) -> None:
        game, self._board_is_stale = self._game, False
        self._screen.show(game.position, game.moves[-1] if game.ply else None, game.rules.captures)
        self._tell_of_build()
        if game.outcome():
            self._screen.say(words.ending(game), "bold")
            return
        if game.turn is GOATS and (steps := held(game)):
            self._screen.say(words.holding(steps))
        if game.banned_moves:
            self._screen.say(f"Banned as repeats: {words.move_list(game.banned_moves)}")

    def _reply(self) -> None:
        with self._screen.busy("Thinking"):
            choice = self._player.choose(self._game)
        if choice.reason != "level":
            self._tell_source(choice.note)
        who = self._level_name() if choice.reason == "level" else _SOURCES[choice.source]
        self._choosers[who] = None
        self._screen.say(f"{words.describe_move(self._game.turn, choice.move)} [{who}].")
        self._play(choice.move)

    def _play(self, move: Move) -> None:
        self._game.play(move)
        self._board_is_stale = True

    def _obey(self, line: str) -> bool:
        """Carry out a line, and return whether to go on."""
        first, rest = [*line.split(None, 1), "", ""][:2]
        word = _SHORT_FORMS.get(first.lower(), first.lower())
        try:
            if word == "quit" and not rest:
                return False
            if word == "level":
                self._player = Player(rest, self._seed)
                self._screen.say(f"The computer now plays at {self._level_name()}.")
            elif word == "save":
                self._save(rest.strip("\"'"))
            elif word in self._commands and not rest:
                self._commands[word]()
            elif word:
                self._play(Move.parse("".join(line.split())))
        except InputError as error:
            advice = " Type help for the commands." * isinstance(error, InvalidMoveError)
            self._screen.say(f"Not possible: {str(error).rstrip('.')}.{advice}", "red")
        return True

    def _list_moves(self) -> None:
        require_unfinished(self._game)
        self._screen.say(words.move_list(self._game.legal_moves))

    def _hint(self) -> None:
        require_unfinished(self._game)
        with self._screen.busy("Thinking"):
            given, analysis = hint(self._game), analyse(self._game)
        self._screen.say(words.hint(given, analysis))

    def _undo(self) -> None:
        game, outcome = self._game, self._game.outcome()
        if outcome and outcome.reason in (Reason.RESIGNATION, Reason.AGREEMENT):
            kept, said = game.ply, f"Took back the {outcome.reason}."
        else:
            kept = game.ply - (1 if game.turn is self._computer or not self._computer else 2)
            if kept < 0:
                raise InputError("you have no move to take back", "nothing-to-undo")
            said = f"Took back {' and '.join(move.notation() for move in game.moves[kept:])}."
        self._rewind(kept)
        self._screen.say(said)

    def _rewind(self, plies: int) -> None:
        old, self._board_is_stale = self._game, True
        self._game = Game(old.rules, old.start)
        for move in old.moves[:plies]:
            self._game.play(move)

    def _start_again(self) -> None:
        if self._game.ply:
            self._screen.say(self._record())
        self._screen.say("A new game.")
        self._player = Player(self._player.level, self._seed)
        self._choosers.clear()
        self._rewind(0)

    def _offer_draw(self) -> None:
        require_unfinished(self._game)
        other = self._game.turn.opponent
        if self._computer:
            accepted = self._player.accepts_draw(self._game, other)
        else:
            answer = self._screen.ask(f"{other.title()}, do you accept a draw? (yes or no)> ")
            accepted = answer.lower() in ("y", "yes")
        self._screen.say(f"The {other} {'accept' if accepted else 'decline'} the draw.")
        if accepted:
            self._game.agree_draw()
            self._screen.say(words.ending(self._game), "bold")

    def _resign(self) -> None:
        require_unfinished(self._game)
        self._game.resign()
        self._screen.say(words.ending(self._game), "bold")

    def _show_again(self) -> None:
        self._screen.say(self._game.position.fen())
        self._board_is_stale = True

    def _play_out_block(self) -> None:
        if not (moves := forced_block(self._game)):
            raise InputError("there is a block to play out only after a reprieve", "no-reprieve")
        self._screen.animate(self._game.position, moves, self._game.rules.captures)
        line = " ".join(move.notation() for move in moves)
        self._screen.say(f"Against the tigers' longest defence: {line}. No tiger can move.")

    def _record(self) -> str:
        tags = {"Date": f"{datetime.date.today():%Y.%m.%d}"}
        if self._computer:
            tags[self._computer.title()] = f"bagh {', then '.join(self._choosers)}".strip()
        return write(Record.from_game(self._game, tags))

    def _save(self, name: str) -> None:
        if not name:
            raise InputError("name a file, as in: save game.pgn", "no-file")
        try:
            path = Path(name).expanduser()
            if not (taken := os.path.lexists(path)):
                files.write(path, self._record().encode())
        except (OSError, ValueError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"{quoted(name)} cannot be written: {cause}", "file") from None
        if taken:
            raise InputError(f"{quoted(name)} exists already: give another name", "file")
        self._screen.say(f"Saved as {quoted(name, 200)}.")
