"""Play our search engine and perfect play against another engine, at equal CPU time.

    python -m benchmarks.peers --depth 4 --games 20
    python -m benchmarks.peers --peer 'ugi:COMMAND' --movetime 200 --games 20

The peer is PyPI `baghchal`'s engine unless another is named. Each of our moves may use the CPU time
that the peer's moves have averaged so far, so a busy machine favours neither side.
"""

import argparse
import contextlib
import math
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import psutil

import bagh
from bagh.players import LEVELS, Player
from bagh.players.match.contestants import Contestant, ForfeitError, TimeControl, get_ready
from bagh.players.match.referee import Played, play_match
from bagh.players.match.scores import tally
from bagh.records import write
from bagh.records.baghchal import TOKENS, read_move
from bagh.truth.agents import contestant
from benchmarks.common import Row

with contextlib.chdir(Path.cwd()):  # Importing the package changes the working folder.
    from baghchal.engine import Engine
    from baghchal.env import Board

_TOKEN_OF = {(token[0], move): token for token, move in TOKENS.items()}


def _their_board(game: bagh.Game) -> Any:
    """The game in PyPI `baghchal`, as far as its rules let it go."""
    board = Board()
    for move in game.moves:
        if not board.is_game_over():
            board.move(_TOKEN_OF[board.next_turn, move])
    return board


class Baghchal(Contestant):
    """PyPI `baghchal`'s engine, which searches to a fixed depth."""

    def __init__(self, depth: int) -> None:
        self.name, self._engine = f"PyPI baghchal, depth {depth}", Engine(depth)

    def move(self, game: bagh.Game, limits: TimeControl) -> bagh.Move:
        board = _their_board(game)
        if board.is_game_over():
            raise ForfeitError("has ended the game")  # `_by_their_rules` gives the result.
        token = self._engine.get_best_move(board)[0]
        return read_move(token) if token else game.legal_moves[0]  # It gives none when lost.


def _by_their_rules(played: Played) -> Played:
    """They count a board's occurrences whoever is to move, so they may draw before we do."""
    board = _their_board(played.game)
    if not board.is_game_over() or board.winner():
        return played
    game = bagh.Game(bagh.STANDARD)
    for move in played.game.moves[: len(board.moves)]:
        game.play(move)
    if not game.outcome():
        game.agree_draw()
    return replace(played, game=game, note="")


def _cpu_seconds() -> float:
    """The CPU time of this process and of the engines that it runs."""
    children = psutil.Process().children(recursive=True)
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in children)


class Metered(Contestant):
    """A contestant whose CPU time is counted."""

    def __init__(self, player: Contestant) -> None:
        self.name = player.name
        self._player, self._seconds, self._moves = player, 0.0, 0

    def prepare(self, rules: bagh.Rules, seed: int) -> None:
        self._player.prepare(rules, seed)

    @property
    def mean(self) -> float:
        """CPU seconds a move."""
        return self._seconds / max(self._moves, 1)

    def move(self, game: bagh.Game, limits: TimeControl) -> bagh.Move | str:
        began = _cpu_seconds()
        move = self._player.move(game, limits)
        self._seconds += _cpu_seconds() - began
        self._moves += 1
        return move


class Matched(Contestant):
    """Our top level, stopped when it has used the CPU time of the peer's mean move."""

    def __init__(self, tables: bool, peer: Metered) -> None:
        self.name, self._tables, self._peer = "perfect" if tables else "search", tables, peer
        self._overrun = 0.0  # Paid back on the next move.

    def prepare(self, rules: bagh.Rules, seed: int) -> None:
        self._player = Player(len(LEVELS), seed, tables=self._tables)
        get_ready(self._player, rules)

    def move(self, game: bagh.Game, limits: TimeControl) -> bagh.Move:
        if self._tables:
            # Wall time is never less than the CPU time of one thread.
            return self._player.choose(game, seconds=self._peer.mean).move
        stop, until = threading.Event(), time.process_time() + self._peer.mean - self._overrun

        def watch() -> None:
            while (left := until - time.process_time()) > 0 and not stop.wait(max(left, 0.001)):
                pass
            stop.set()

        threading.Thread(target=watch, daemon=True).start()
        move = self._player.choose(game, seconds=math.inf, stop=stop).move
        stop.set()
        self._overrun = max(time.process_time() - until, 0.0)
        return move


def match(
    peer: Contestant, tables: bool, games: int, seed: int = 1, seconds: float = 0.2
) -> Iterator[Row]:
    """Play under standard rules, and print each game that we lose."""
    rules, limits = bagh.STANDARD, TimeControl(seconds, margin=600)
    if tables:
        bagh.open_tables(rules).close()
    theirs = Metered(peer)
    theirs.prepare(rules, seed)
    theirs.move(bagh.Game(rules), limits)  # Our first move needs a mean to go by.
    ours, played = Metered(Matched(tables, theirs)), []
    for one in play_match(ours, theirs, rules, games=games, seed=seed, limits=limits):
        played.append(_by_their_rules(one) if isinstance(peer, Baghchal) else one)
        print(f"{ours.name} so far: {tally(played).total}", file=sys.stderr)
        if tally(played[-1:]).total.losses or played[-1].note:
            print(f"As {one.first_side}: {one.note}\n{write(one.game)}", file=sys.stderr)
    scores = tally(played)
    for side, score in (("goats", scores.as_goats), ("tigers", scores.as_tigers)):
        yield Row(
            f"{ours.name} as {side} against {peer.name}",
            f"{score.wins} won, {score.draws} drawn, {score.losses} lost, "
            f"{score.unfinished} unfinished",
            "none lost",
            f"CPU a move: ours {1000 * ours.mean:.0f} ms, theirs {1000 * theirs.mean:.0f} ms",
        )


def measure() -> Iterator[Row]:
    """A short match. The figures in docs/engines.md come from longer ones."""
    for tables in (False, True):
        yield from match(Baghchal(2), tables, games=2)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peer", help="ugi:COMMAND")
    parser.add_argument("--depth", type=int, default=3, help="for PyPI baghchal")
    parser.add_argument("--movetime", type=int, default=200, help="milliseconds, for a UGI peer")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=["search", "perfect"])
    chosen = parser.parse_args()
    peer = contestant(chosen.peer) if chosen.peer else Baghchal(chosen.depth)
    with contextlib.closing(peer):
        for name in [chosen.only] if chosen.only else ["search", "perfect"]:
            for row in match(
                peer, name == "perfect", chosen.games, chosen.seed, chosen.movetime / 1000
            ):
                print(f"{row.what}: {row.measured} ({row.baseline})", flush=True)


if __name__ == "__main__":
    main()
