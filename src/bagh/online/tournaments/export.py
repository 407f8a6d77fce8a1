"""A tournament as files: all its games as records, and its standings as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Mapping

from bagh.online.live import NO_RESULT
from bagh.online.tournaments.results import Results
from bagh.online.tournaments.views import PairingView
from bagh.records import Record
from bagh.rules import GOATS, TIGERS, Outcome, Reason, Rules, Side

#: Where a spreadsheet would begin a formula. Some split a line at semicolons, quoted or not.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")


def _outcome(winner: Side | None, forfeit: bool = False) -> Outcome:
    off_the_board = Reason.RESIGNATION if winner else Reason.AGREEMENT
    return Outcome(winner, Reason.FORFEIT if forfeit else off_the_board)


def _entered(record: Record, outcome: Outcome | None, forfeit: bool) -> Record:
    record.outcome = outcome
    record.tags["Termination"] = "forfeit" if forfeit and outcome else "adjudication"
    return record


def _games(
    pairing: PairingView, played: Mapping[str, Record], duels: bool, rules: Rules
) -> list[Record]:
    """What was played stays as it was. A game with no result of its own gets the organiser's."""
    games = [played[game] for game in pairing.games if game in played]
    if not (pairing.entered and pairing.scores):
        return games
    undecided = all(game.tags.get("Termination") in NO_RESULT for game in games)
    if duels and undecided and len(pairing.goats) == 2:
        wooden = (_outcome(goats.winner) for goats in pairing.goats)
        return [_entered(Record(rules=rules), outcome, False) for outcome in wooden]
    if undecided:
        one, other = pairing.scores
        winner = GOATS if one > other else TIGERS if other > one else None
        # Who won a duel says nothing of who won its first game.
        known = one + other and (pairing.forfeit or not duels)
        outcome = _outcome(winner, pairing.forfeit) if known else None
        return [_entered(games[0] if games else Record(rules=rules), outcome, pairing.forfeit)]
    return games


def all_games(results: Results, played: Mapping[str, Record]) -> Iterator[Record]:
    """`played` has the online games by their ids. The points in the tags are the pairing's."""
    tournament = results.tournament
    for each in results.rounds:
        for pairing in each.pairings:
            games = _games(pairing, played, tournament.duels, Rules.parse(tournament.rules))
            for goats, record in enumerate(games):
                tags = {
                    "Event": tournament.name,
                    "Round": str(each.number),
                    "Board": str(pairing.board),
                    "Goats": pairing.players[goats],
                    "Tigers": pairing.players[1 - goats],
                }
                if pairing.scores:
                    tags["GoatsPoints"] = f"{pairing.scores[goats]:g}"
                    tags["TigersPoints"] = f"{pairing.scores[1 - goats]:g}"
                record.tags = {**tags, **record.tags, **tags}
                yield record


def standings_csv(results: Results) -> bytes:
    """UTF-8, with the byte order mark by which spreadsheets know it."""
    text = io.StringIO()
    table = csv.writer(text)
    numbers = [f"round_{each.number}" for each in results.rounds]
    table.writerow(
        ["rank", "name", "points", "opponents_points", "beaten_points", *numbers, "withdrawn"]
    )
    scores = [
        {
            player: f"{score:g}"
            for pairing in each.pairings
            for player, score in zip(pairing.player_ids, pairing.scores or (), strict=False)
        }
        for each in results.rounds
    ]
    for line in results.standings:
        points = (f"{n:g}" for n in (line.points, line.opponents_points, line.beaten_points))
        by_round = (each.get(line.player, "") for each in scores)
        name, withdrawn = _FORMULA.sub(r"\1'", line.name), "yes" if line.withdrawn else ""
        table.writerow([line.rank, name, *points, *by_round, withdrawn])
    return text.getvalue().encode("utf-8-sig")
