"""`bagh match`."""

import contextlib
import datetime
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

from bagh.cli.contest import Depth, MoveTime, Nodes, Timeout, read_clock, with_interval
from bagh.cli.options import Json, Seed, with_rule_flags
from bagh.errors import InputError
from bagh.players.match.contestants import TimeControl
from bagh.players.match.referee import Played, names, play_match
from bagh.players.match.scores import tally
from bagh.records import Record, open_for_appending, read_openings, write
from bagh.rules import GOATS, TRADITIONAL, Game, Rules
from bagh.truth.agents import contestant

_ROWS = ("duels", "as_goats", "as_tigers", "total")
_PLAYER = "A level (number or name), search, random, FILE.py:NAME, MODULE:NAME or 'ugi:COMMAND'."


def _openings(choice: str, rules: Rules) -> list[Game] | None:
    if choice in ("book", "none"):
        return None if choice == "book" else [Game(rules)]
    try:
        return read_openings(Path(choice), rules)
    except (InputError, OSError) as error:
        raise InputError(f"openings in {choice}: {error}", "openings") from None


def _describe(played: Played) -> dict[str, Any]:
    game, outcome = played.game, played.game.outcome()
    goats, tigers = played.names if played.first_side is GOATS else reversed(played.names)
    return {
        "number": played.number,
        "goats": goats,
        "tigers": tigers,
        "result": outcome.result if outcome else "*",
        "reason": outcome.reason.value if outcome else "unfinished",
        "note": played.note,
        "plies": game.ply,
        "start": game.start.fen(),
        "moves": " ".join(map(str, game.moves)),
    }


def _record(played: Played, facts: dict[str, Any]) -> str:
    tags = {"Goats": facts["goats"], "Tigers": facts["tigers"], "Round": str(played.number)}
    record = Record.from_game(played.game, {**tags, "Date": f"{datetime.date.today():%Y.%m.%d}"})
    if played.opening_plies:
        record.plies[played.opening_plies - 1].comment = "end of the opening"
    record.comment = played.note or ("" if record.outcome else "stopped at the cap on length")
    return write(record)


def _row(name: str, row: dict[str, Any]) -> str:
    counts = (
        row.get(key, "")
        for key in ("wins", "ties" if "ties" in row else "draws", "losses", "unfinished")
    )
    share = with_interval(row["score"], row["low"], row["high"])
    return "{:12}{:>6}{:>7}{:>6}{:>12}  {}".format(name.replace("_", " "), *counts, share)


def _table(report: dict[str, Any]) -> Iterator[str]:
    games, won = len(report["games"]), report["wins_by_side"]
    yield f"{report['first']} against {report['second']}"
    yield f"{games:,} games, {report['rules']} rules, seed {report['seed']}\n"
    yield f"{'':12}{'won':>6}{'drawn':>7}{'lost':>6}{'unfinished':>12}   score (95% interval)"
    yield _row("duels", report["duels"]) + "\n"
    yield _row("games", report["total"])
    yield from (_row(f"  {name}", report[name]) for name in ("as_goats", "as_tigers"))
    yield "\nA duel is two games with the sides swapped, won by whoever did better with the goats."
    yield f"Games won by the goats: {won['goats']:,}. By the tigers: {won['tigers']:,}."
    if games % 2:
        yield "The last game has no partner, so it is in no duel."
    if report["repeated"]:
        yield (
            f"Games that repeat an earlier one move for move: {report['repeated']:,}. "
            "They narrow no interval: use more openings."
        )
    if report["total"]["unfinished"]:
        yield (
            f"Games that reached {report['max_plies']} plies are not in the score of the games. "
            "In a duel they count as draws."
        )
    if forfeits := sum(bool(game["note"]) for game in report["games"]):
        yield f"Games lost by forfeit or on time: {forfeits}."


def _reported(
    played: Iterator[Played], total: int, described: list[dict[str, Any]], file: TextIO | None
) -> Iterator[Played]:
    """Describe, record and announce each game as it ends, until the last or Ctrl-C."""
    line = "{number}/{0} {goats} - {tigers}: {result} ({reason}, {plies} plies) {note}"
    with contextlib.suppress(KeyboardInterrupt):
        for game in played:
            described.append(facts := _describe(game))
            yield game
            if file:
                file.write("\n" * (game.number > 1) + _record(game, facts))
            print(line.format(total, **facts).rstrip(), file=sys.stderr)


def _option(name: str) -> Any:
    return typer.Option(
        f"--{name}-option", metavar="NAME=VALUE", help=f"Set an option of the {name} engine."
    )


@with_rule_flags
def command(
    first: Annotated[str, typer.Argument(metavar="FIRST", help=_PLAYER)],
    second: Annotated[str, typer.Argument(metavar="SECOND", help=_PLAYER)],
    games: Annotated[
        int, typer.Option(min=1, max=10**6, metavar="N", help="Two for each duel.")
    ] = 100,
    max_plies: Annotated[
        int, typer.Option(min=1, max=100_000, metavar="N", help="Stop a game here, unfinished.")
    ] = 400,
    rules: Rules = TRADITIONAL,
    movetime: MoveTime = None,
    depth: Depth = None,
    nodes: Nodes = None,
    clock: Annotated[
        str | None, typer.Option(metavar="S+S", help="Seconds a game, plus seconds a move.")
    ] = None,
    margin: Annotated[
        int, typer.Option(min=0, max=10**8, metavar="MS", help="Overrun of --movetime allowed.")
    ] = 1000,
    timeout: Timeout = 120,
    first_options: Annotated[list[str] | None, _option("first")] = None,
    second_options: Annotated[list[str] | None, _option("second")] = None,
    openings: Annotated[
        str, typer.Option(metavar="book|none|FILE", help="Where each pair of games starts.")
    ] = "book",
    records: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add each game to this file as it ends.")
    ] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Play levels, Python agents or outside engines against each other, in duels."""
    seed = random.randrange(10**6) if seed is None else seed
    start, extra = read_clock(clock) if clock is not None else (0.0, 0.0)
    clocks = (start, start) if start else None
    limits = TimeControl(
        movetime and movetime / 1000, depth, nodes, clocks, (extra, extra), margin / 1e3
    )
    starts = _openings(openings, rules)
    described: list[dict[str, Any]] = []
    with (
        contestant(first, first_options or [], timeout) as one,
        contestant(second, second_options or [], timeout) as other,
        open_for_appending(records) if records else contextlib.nullcontext() as file,
    ):
        played = play_match(
            one,
            other,
            rules,
            games=games,
            seed=seed,
            max_plies=max_plies,
            limits=limits,
            openings=starts,
        )
        scores = tally(_reported(played, games, described, file))
    report = {
        **dict(zip(("first", "second"), names(one, other), strict=True)),
        "rules": str(rules),
        "seed": seed,
        "max_plies": max_plies,
        **{name: getattr(scores, name).as_dict() for name in _ROWS},
        "wins_by_side": scores.wins_by_side,
        "repeated": scores.repeated,
        "games": described,
    }
    print(json.dumps(report) if as_json else "\n".join(_table(report)))
    raise typer.Exit(130 if len(described) < games else 0)
