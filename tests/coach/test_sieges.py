"""Reviews judge by time as well as goats, and never find fault with perfect play."""

import random

import pytest

from bagh import GOATS, Game, Move, Value
from bagh.coach import hint, judge_retry, review, warning
from bagh.coach.analyst import length_of
from bagh.players import Player
from tests.coach.checker.sentences import after
from tests.coach.checker.survey import Survey

UNFINISHED = (
    "a3 a5a4 a2 a4a5 c1 a1b1 d1 a5b5 e3 e1e2 e4 b5a5 a1 e2d2 a4 b1b2 c5 a5b5 d5 b5a5 b5 d2e1 b1 "
    "e5d4 e2 d4e5 d3 e1d2 c4 d2d4 e1 d4b4 d2 b4c3 d3 c3c2 c4 a5b4 c3 b2d4"
)
#: Sieges that the tigers, to move, win within 21, 31 and 51 plies.
BOUNDED = [
    "1GGTT/T1G1G/G1GGT/GGGGG/GGGGG t 0 3",
    "GGGG1/G1GGG/1GGGG/GTTGT/GGTGG t 0 2",
    "GGGGT/G1GGG/GTGGG/TGGGG/G1G1T t 0 2",
]
pytestmark = pytest.mark.usefixtures("home_with_tables")


def between(game, goats, tigers, plies=300):
    """A game played on by two functions that choose a move."""
    while game.legal_moves and game.ply < plies:
        game.play((goats if game.turn is GOATS else tigers)(game))
    return game


def level(number, seed=1):
    player = Player(number, seed=seed)
    return lambda game: player.choose(game).move


def longest_defence(tables):
    """By the stored lengths, whether those of a siege or of the tables' win."""

    def choose(game):
        entries = [e for e in tables.probe(game).moves if e.value is not Value.GOATS]
        pick = max if game.turn is GOATS else min
        return pick(entries, key=lambda e: length_of(e) if length_of(e) is not None else 999).move

    return choose


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["traditional", "standard", "traditional,repetition=ban-both"])
def test_level_8_is_never_criticised(rules, home_with_tables):
    """Against itself, and in the won and lost games that a weak opponent hands it."""
    for goats, tigers in ((8, 8), (8, 2), (2, 8)):
        done = review(between(Game(rules), level(goats), level(tigers), 90))
        perfect = [move for move in done.moves if (goats, tigers)[move.side is not GOATS] == 8]
        assert [move.note for move in perfect if move.note and move.note.kind != "ban"] == []


@pytest.mark.parametrize("start", BOUNDED)
def test_the_longest_defence_is_no_mistake(traditional_tables, start):
    best = longest_defence(traditional_tables)
    done = review(between(Game(start=start), best, level(8)), traditional_tables)
    assert done.outcome.winner == "tigers"
    assert not any(move.mistake for move in done.moves)
    assert not done.mistakes


def test_a_siege_lost_with_no_mistake_is_lost_in_theory(traditional_tables):
    done = review(between(Game(start=BOUNDED[2]), level(8), level(8)), traditional_tables)
    assert "no error that we can show. A siege is lost in theory" in str(done.verdict)
    assert done.proved_from == 2
    assert f"within {(done.moves[1].within + 1) // 2} moves" in str(done.verdict)


def test_in_a_game_proved_lost_only_a_clearly_quicker_loss_is_blamed(traditional_tables):
    blamed, spared, game = 0, 0, Game(start=BOUNDED[2])
    played = between(game.copy(), level(8), level(8))
    for step in played.moves:
        probe = traditional_tables.probe(game)
        if game.turn is GOATS and probe.value is Value.SIEGE:
            lengths = {entry.move: length_of(entry) or 999 for entry in probe.moves}
            for move in (entry.move for entry in probe.moves if entry.value is Value.TIGERS):
                note = warning(game, move, traditional_tables)
                graded = bool(note and note.grade)
                assert not graded or note.kind == "time"
                assert not graded or all(lengths[m] >= lengths[move] + 10 for m in note.better)
                assert not note or all(lengths[m] >= lengths[move] for m in note.better)
                blamed, spared = blamed + graded, spared + (not graded)
        game.play(step)
    assert blamed
    assert spared


@pytest.mark.parametrize("resigned", [False, True])
def test_a_resigned_or_unfinished_game_is_reviewed_like_any_other(traditional_tables, resigned):
    game = after(Game(), *UNFINISHED.split())
    if resigned:
        game.resign()
    done = review(game, traditional_tables)
    last_goat = done.moves[38]
    assert (str(last_goat.move), last_goat.note.mark[0]) == ("c3", "?")
    assert last_goat in done.mistakes
    assert "After 20. c3 the tigers had a proved win" in str(done.verdict)


def test_a_missed_quick_win_gets_a_note(traditional_tables):
    note = warning(Game(start="GTGGG/GGG2/GGGTG/GGTTG/1GGGG g 0 2"), "c5d4", traditional_tables)
    assert (note.kind, note.better[0]) == ("quick-win", Move.parse("e5d4"))
    assert str(note.summary) == "c5d4 passes over a win in one move."
    assert str(note.sentence) == "c5d4 misses e5d4, which blocks all four tigers."


def test_retry_names_what_its_move_costs(traditional_tables):
    game = Game(start="GG1GG/TGTGG/G1TTG/GG1GG/GGGGG g 0 2")
    poor = [move for move in game.legal_moves if warning(game, move, traditional_tables)]
    assert poor[1:]
    for played in poor:
        retry = judge_retry(game, played, "c1c2", traditional_tables)
        assert "c1c2 costs a goat" in str(retry.cost)
        assert str(retry.cost) in str(retry.sentence)


def test_tigers_that_let_a_quick_win_drift_lose_time(traditional_tables):
    game, survey = Game(start=BOUNDED[0]), Survey()
    notes = [warning(game, move, traditional_tables) for move in game.legal_moves]
    slow = [note for note in notes if note and note.kind == "time"]
    assert slow
    for note in slow:
        assert "passes over a win within" in str(note.summary)
        survey.note(traditional_tables, game, note)
    assert survey.faults == []


def test_goats_that_keep_their_goats_but_not_their_time_are_told_so(traditional_tables):
    survey, tigers = Survey(), level(8)

    def aimless(game):
        probe = traditional_tables.probe(game)
        return rng.choice(probe.best_moves)

    for seed in range(3):
        rng = random.Random(seed)
        game = between(Game(start=BOUNDED[2]), aimless, tigers)
        survey.game(traditional_tables, game)
    assert survey.faults == []
    assert survey.counts["time"] >= 1


def test_a_game_that_is_not_lost_has_no_verdict(home_with_tables):
    game = Game()
    game.play(hint(game, move="c1").move)
    assert review(game).verdict is None
    game.resign("tigers")
    assert review(game).verdict is None
