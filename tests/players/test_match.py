import json
import random

import pytest

import bagh
from bagh import truth
from bagh.players.match.contestants import RandomContestant
from bagh.players.match.referee import BOOK, play_match
from bagh.players.match.scores import Score, interval, tally
from bagh.records import read_file, read_openings
from bagh.rules import duel_score
from bagh.truth.grading import wilson

pytestmark = pytest.mark.slow


def report(run_bagh, *arguments):
    done = run_bagh("match", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_pairs_share_an_opening_and_swap_sides():
    played = list(
        play_match(RandomContestant(), RandomContestant(), bagh.STANDARD, games=40, seed=1)
    )
    assert [one.first_side for one in played] == ["goats", "tigers"] * 20
    openings = [one.game.moves[: one.opening_plies] for one in played]
    assert openings[::2] == openings[1::2]
    assert len(set(openings)) == 20
    tiger_wins = sum(one.game.outcome().winner == "tigers" for one in played[::2])
    assert tally(played).as_goats.losses == tiger_wins > 0


def test_the_book_gives_neither_side_a_win(traditional_tables, standard_tables):
    positions = [game.position for game in read_openings(BOOK, bagh.Rules(captures=1))]
    assert len({position.canonical() for position in positions}) == 1000
    assert {traditional_tables.value(position) for position in positions} == {"siege"}
    assert {standard_tables.value(position) for position in positions} == {"draw"}


def test_scores_and_intervals():
    # Newcombe's worked examples (Statistics in Medicine 17, 1998).
    assert wilson(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert Score(wins=5, draws=2, losses=1, unfinished=9).score == 0.75


@pytest.mark.parametrize("chances", [(1, 0, 1), (90, 2, 8), (1, 8, 1), (3, 1, 1)])
@pytest.mark.parametrize(("duels", "copies"), [(10, 1), (50, 1), (15, 4)])
def test_an_interval_covers_the_true_score_even_where_duels_repeat(chances, duels, copies):
    rng, true = random.Random(1), (chances[0] + chances[1] / 2) / sum(chances)
    matches = (list(enumerate(rng.choices([1, 0.5, 0], chances, k=duels))) for _ in range(1000))
    found = [interval(results * copies) for results in matches]
    assert sum(low <= true <= high for low, high in found) >= 920
    assert max(high - low for low, high in found) < 2 / duels**0.5


def test_duels_tell_players_apart_where_the_tigers_win_every_game():
    match = truth.play_match(3, 2, games=41, seed=1, max_plies=100)
    games = [one.game for one in match.games]
    scores = list(map(duel_score, games[::2], games[1::2]))
    duels = match.duels
    assert [duels.wins, duels.ties, duels.losses] == [scores.count(x) for x in (1, 0.5, 0)]
    assert match.total.interval[0] < 0.5 < duels.interval[0] < duels.score
    assert match.wins_by_side == {
        side: sum(bool(game.outcome()) and game.outcome().winner is side for game in games)
        for side in bagh.Side
    }


def test_repeated_games_are_said_and_get_no_interval(run_bagh, tmp_path):
    (tmp_path / "mine.py").write_text("def last(game):\n    return game.legal_moves[-1]\n")
    agent = f"{tmp_path / 'mine.py'}:last"
    arguments = (agent, agent, "--games", 40, "--openings", "none", "--rules", "standard")
    found = report(run_bagh, *arguments)
    assert found["duels"] == {"wins": 0, "ties": 20, "losses": 0, "score": 0.5, "low": 0, "high": 1}
    assert (found["repeated"], found["total"]["low"], found["as_goats"]["high"]) == (38, 0, 1)
    assert found["first"] == found["games"][1]["tigers"] == f"{agent} #1"
    assert found["second"] == found["games"][1]["goats"] == f"{agent} #2"
    said = run_bagh("match", *arguments).stdout
    assert said.count("(no interval)") == 4
    assert "move for move: 38" in said


def test_a_forfeit_names_the_right_one_of_two_namesakes():
    match = truth.play_match(lambda game: game.legal_moves[0], lambda game: "z9", games=2)
    assert [one.note.partition(" gave")[0] for one in match.games] == ["<lambda> #2"] * 2


def test_a_seed_repeats_a_match_and_the_records_hold_it(run_bagh, tmp_path):
    file = tmp_path / "games.pgn"
    first, second = (
        report(run_bagh, "2", "Random", "--games", 4, "--seed", 7, "--records", file) for _ in "12"
    )
    assert first == second
    assert first["as_tigers"]["wins"] == 2
    assert first["total"]["wins"] == 2 + first["as_goats"]["wins"]
    for record, game in zip(read_file(file), first["games"] * 2, strict=True):
        assert " ".join(map(str, record.moves)) == game["moves"]
        assert (record.tags["Goats"], record.outcome.result) == (game["goats"], game["result"])


def test_capped_games_are_unfinished_not_drawn(run_bagh):
    arguments = ("random", "random", "--games", 3, "--max-plies", 8)
    found = report(run_bagh, *arguments)
    assert [(game["result"], game["plies"]) for game in found["games"]] == [("*", 8)] * 3
    assert (found["total"]["unfinished"], found["total"]["draws"]) == (3, 0)
    assert found["total"]["score"] is None
    assert "reached 8 plies are not in the score" in run_bagh("match", *arguments).stdout


def test_openings_from_a_file(run_bagh, tmp_path):
    file, fen = tmp_path / "openings.txt", "T3T/5/5/5/TG2T t 15 4"
    file.write_text(fen + "\n")
    found = report(run_bagh, "random", "random", "--games", 2, "--openings", file)
    assert [game["start"] for game in found["games"]] == [fen] * 2
    file.write_text("1. b1 a1xc1\n")
    done = run_bagh("match", "1", "2", "--openings", file, "--captures", 1)
    assert done.returncode == 2
    assert "game 1 is already over" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("1", "grandmaster"), "'grandmaster' is not a player"),
        (("1", "2", "--clock", "fast"), "as in 10+0.1"),
        (("1", "2", "--openings", "absent.pgn"), "absent.pgn"),
        (("1", "2", "--first-option", "Level=3"), "options are for outside engines"),
    ],
)
def test_bad_input(run_bagh, arguments, message):
    done = run_bagh("match", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
