"""One `go`: think on a thread, and answer exactly once, in time whatever the thinking does."""

import math
import threading
import time
from collections.abc import Callable

from bagh.players import Choice, Player, SearchInfo
from bagh.players.ranking import Ranking, rank_moves
from bagh.players.thinking import SearchLimits
from bagh.rules import Game, Move, Value
from bagh.tables import Tables
from bagh.tables.registry import consult
from bagh.ugi.options import Go

#: The `cp` of a win that the tables know but give no distance for.
_WON = 10_000
#: The `cp` of a siege for the tigers: theirs in theory, but no plain win.
_SIEGE = 100
#: The share of a move's time that the player is given. The rest is for it to stop in.
_THINKING = 0.85
#: Seconds that the player has to answer `stop`.
_STOPPING = 0.1
_NO_SEARCH = threading.Event()
_NO_SEARCH.set()


def _search_line(info: SearchInfo) -> str:
    score = f"cp {info.score}" if info.mate is None else f"mate {info.mate}"
    speed = round(info.nodes / info.seconds) if info.seconds else 0
    return (
        f"info depth {info.depth} score {score} time {round(1000 * info.seconds)} "
        f"nodes {info.nodes} nps {speed}" + " ".join(map(str, [" pv", *info.pv])) * bool(info.pv)
    )


def _exact_lines(game: Game, ranking: Ranking) -> list[str]:
    """The lines that report the value, the count and the bound. The last still lacks its move."""
    sign = ranking.value.score(game.turn)
    if sign and ranking.plies:
        score = f"mate {sign * ranking.plies}"
    elif ranking.value is Value.SIEGE:
        score = f"cp {_SIEGE * Value.TIGERS.score(game.turn)}"
    else:
        score = f"cp {_WON * sign}"
    lines = [f"info string value {ranking.value}"]
    for name in ("forced_captures", "within"):
        if (number := getattr(ranking, name)) is not None:
            lines.append(f"info string {name} {number}")
    return [*lines, f"info depth 1 score {score}"]


def _quick_move(player: Player, game: Game) -> Move:
    """A sound move for a small, bounded amount of work: a plain look-up, or one ply of search."""
    return consult(
        game.rules,
        lambda tables: tables.probe(game, stop=_NO_SEARCH).ranked_moves[0].move,
        lambda _: player.choose(game, seconds=0.0, depth=1).move,
        player.source(game.rules) == "tables",
    )


class Search:
    """A search under way. A watcher gives the best move so far if the player is late."""

    def __init__(self, player: Player, game: Game, go: Go, say: Callable[..., None]) -> None:
        self._began = time.monotonic()
        self._player, self._game, self._go, self._say = player, game, go, say
        # Found before the watcher starts, so that a busy machine cannot make it answer blind.
        self._best = _quick_move(player, game)
        self._exact: list[str] = []
        self._speaking = threading.Lock()
        self._stop, self._thought = threading.Event(), threading.Event()
        #: Set when the player has chosen or is told to stop.
        self._due = threading.Event()
        self.answered = False
        self._thinker = threading.Thread(target=self._think, daemon=True)
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()
        self._thinker.start()

    @property
    def endless(self) -> bool:
        """Whether only `stop` ends this search."""
        return self._go.seconds == math.inf

    @property
    def thinking(self) -> bool:
        """Whether the player is still in use, which it may be for a moment after the answer."""
        return not self._thought.is_set()

    def stop(self) -> None:
        """Have the answer given now."""
        self._stop.set()
        self._due.set()
        self.wait()

    def wait(self) -> None:
        """Wait for the answer."""
        self._watcher.join()

    def _report(self, *lines: str) -> None:
        with self._speaking:
            if not self.answered:
                self._say(*lines)

    def _on_info(self, info: SearchInfo) -> None:
        self._best = info.pv[0] if info.pv else self._best
        self._report(_search_line(info))

    def _seconds_left(self) -> float | None:
        seconds = self._go.seconds
        return seconds and max(_THINKING * seconds - time.monotonic() + self._began, 0.0)

    def _choose(self) -> Choice:
        go, game = self._go, self._game
        if self._player.source(game.rules) == "tables":
            self._exact = consult(game.rules, self._value_lines, lambda _: [])
        return self._player.choose(
            game,
            seconds=self._seconds_left(),
            depth=go.depth,
            nodes=go.nodes,
            stop=self._stop,
            on_info=self._on_info,
        )

    def _value_lines(self, tables: Tables) -> list[str]:
        # Only a forced win has a distance to report, so nothing else is worth time here.
        decided = tables.value(self._game.position).score(self._game.turn)
        limits = SearchLimits(self._seconds_left() if decided else 0.0, stop=self._stop)
        return _exact_lines(self._game, rank_moves(tables, self._game, limits, tie_breaks=False))

    def _think(self) -> None:
        try:
            choice = self._choose()
            self._best = choice.move
            if choice.source == "tables" and self._exact:
                self._report(*self._exact[:-1], f"{self._exact[-1]} pv {choice.move}")
            elif choice.reason != "level":
                self._report(f"info string {choice.note}")
        except Exception as error:  # A runner waits for ever unless it gets a move.
            self._report(f"info string the search failed: {error}")
        finally:
            self._thought.set()
            if not self.endless:
                self._due.set()

    def _watch(self) -> None:
        seconds, left = self._go.seconds, None
        if seconds is not None and seconds < threading.TIMEOUT_MAX:
            left = seconds - (time.monotonic() - self._began)
        if self._due.wait(left):
            self._thought.wait(_STOPPING)
        with self._speaking:
            self.answered = True
            self._say(f"bestmove {self._best}")
        self._stop.set()
