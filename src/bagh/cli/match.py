"""`bagh match`."""

import contextlib
import datetime
import json
import random
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from bagh.cli.contest import Depth, MoveTime, Nodes, Timeout, read_clock, with_interval
from bagh.cli.options import Json, Seed, with_rule_flags
from bagh.errors import InputError
from bagh.players.match.contestants import TimeControl
from bagh.players.match.referee import Played, play_match
from bagh.players.match.scores import Score
from bagh.records import Record, open_for_appending, read_openings, write
from bagh.rules import GOATS, TRADITIONAL, Game, Rules
from bagh.truth.agents import contestant

_ROWS = ("as_goats", "as_tigers", "total")
_PLAYER = "A level (number or name), search, random, FILE.py:NAME, MODULE:NAME or 'ugi:COMMAND'."


def _openings(choice: str, rules: Rules) -> list[Game] | None:
    if choice in ("book", "none"):
        return None if choice == "book" else [Game(rules)]
    try:
        return read_openings(Path(choice), rules)
    except (InputError, OSError) as error:
        raise InputError(f"openings in {choice}: {error}", "openings") from None


def _describe(played: Played, names: list[str]) -> dict[str, Any]:
    game, outcome = played.game, played.game.outcome()
    goats, tigers = names if played.first_side is GOATS else reversed(names)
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


def _table(report: dict[str, Any]) -> str:
    lines = [
        f"{report['first']} against {report['second']}",
        f"{len(report['games']):,} games, {report['rules']} rules, seed {report['seed']}",
        "",
        f"{'':10}{'won':>6}{'drawn':>7}{'lost':>6}{'unfinished':>12}   score (95% interval)",
    ]
    for name in _ROWS:
        row = report[name]
        lines.append(
            f"{name.replace('_', ' '):10}{row['wins']:6}{row['draws']:7}{row['losses']:6}"
            f"{row['unfinished']:12}  {with_interval(row['score'], row['low'], row['high'])}"
        )
    if report["total"]["unfinished"]:
        lines.append(f"\nGames that reached {report['max_plies']} plies are not in the score.")
    if forfeits := sum(bool(game["note"]) for game in report["games"]):
        lines.append(f"\nGames lost by forfeit or on time: {forfeits}.")
    return "\n".join(lines)


def _option(name: str) -> Any:
    return typer.Option(
        f"--{name}-option", metavar="NAME=VALUE", help=f"Set an option of the {name} engine."
    )


@with_rule_flags
def command(
    first: Annotated[str, typer.Argument(metavar="FIRST", help=_PLAYER)],
    second: Annotated[str, typer.Argument(metavar="SECOND", help=_PLAYER)],
    games: Annotated[int, typer.Option(min=1, max=10**6, metavar="N", help="How many.")] = 100,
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
    """Play levels, Python agents or outside engines against each other, with the sides swapped."""
    seed = random.randrange(10**6) if seed is None else seed
    start, extra = read_clock(clock) if clock is not None else (0.0, 0.0)
    clocks = (start, start) if start else None
    limits = TimeControl(
        movetime and movetime / 1000, depth, nodes, clocks, (extra, extra), margin / 1e3
    )
    starts = _openings(openings, rules)
    scores, described, interrupted = dict.fromkeys(_ROWS, Score()), [], False
    with contextlib.ExitStack() as stack:
        one, other = (
            stack.enter_context(contextlib.closing(contestant(text, options or [], timeout)))
            for text, options in ((first, first_options), (second, second_options))
        )
        file = records and stack.enter_context(open_for_appending(records))
        try:
            for game in play_match(
                one,
                other,
                rules,
                games=games,
                seed=seed,
                max_plies=max_plies,
                limits=limits,
                openings=starts,
            ):
                facts = _describe(game, [one.name, other.name])
                for name in ("total", f"as_{game.first_side}"):
                    scores[name] = scores[name].plus(game)
                described.append(facts)
                if file:
                    file.write("\n" * (game.number > 1) + _record(game, facts))
                line = "{number}/{0} {goats} - {tigers}: {result} ({reason}, {plies} plies) {note}"
                print(line.format(games, **facts).rstrip(), file=sys.stderr)
        except KeyboardInterrupt:
            interrupted = True
    report = {
        "first": one.name,
        "second": other.name,
        "rules": str(rules),
        "seed": seed,
        "max_plies": max_plies,
        **{name: score.as_dict() for name, score in scores.items()},
        "games": described,
    }
    print(json.dumps(report) if as_json else _table(report))
    raise typer.Exit(130 if interrupted else 0)
