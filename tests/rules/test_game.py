import pickle
import random
import subprocess
import sys

import pytest

import bagh
from bagh import GOATS, TIGERS, Game, Outcome, Position, Reason, Rules
from bagh.rules import legal, reprieve
from tests.plain import moves_of, played, random_positions

#: The goats can shuttle between d3 and e3, and a tiger between b1 and a1.
SHUTTLE = "TGGGT/GGGGG/GGGG1/GGGGG/1TGGT g 0 1"


REPETITIONS = ("ban", "ban-both", "draw")


def snapshot(game):
    return game.positions, game.moves, game.legal_moves, game.outcome()


@pytest.mark.parametrize(("depth", "count"), [*enumerate([1, 21, 252, 5052, 68204, 1304788])])
def test_perft(depth, count):
    assert bagh.perft(Game(), depth) == count


def test_importing_needs_neither_numpy_nor_numba():
    code = (
        "import sys, bagh; bagh.Game(start='T3T/5/5/5/T3T g 15 5').outcome();"
        "print({'numpy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("start", "moves", "move", "words"),
    [
        (None, "c1 a1b2", "b2", "b2 is occupied by a tiger"),
        (None, "c1 a1b2", "c1", "c1 is occupied by a goat"),
        (None, "c1 a1b2", "c1d1", "goats are still in hand"),
        (None, "c1 a1b2", "b2c3", "it is the goats' turn"),
        (None, "c1", "c1c2", "it is the tigers' turn"),
        (None, "c1", "c3", "tigers are not placed"),
        (None, "c1", "b2b3", "no piece on b2"),
        (None, "c1", "a1a1", "nobody may pass"),
        (None, "c1", "a1b3", "no line leads from a1 to b3"),
        (None, "c1", "a1a3", "no goat on a2 to jump"),
        (None, "c1 a1a2 c2", "a2b3", "no line"),
        (None, "b1 a5a4 c1", "a1c1", "c1 is occupied by a goat"),
        ("TT1TT/5/5/5/5 t 20 0", "", "a5c5", "cannot jump the tiger on b5"),
        (SHUTTLE, "", "c3e3", "goats cannot jump"),
        (SHUTTLE, "", "e3", "no goats are left in hand"),
        (SHUTTLE, "d3e3 b1a1 e3d3 a1b1", "d3e3", "repeats the position after move 1,"),
        ("TGGGT/GGGGG/GGG1G/GGGGG/1TGGT t 0 1", "b1a1 e3d3 a1b1", "d3e3", "the starting position"),
        ("T3T/5/5/5/T3T g 15 5", "", "c3", "the game is over"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(start, moves, move, words):
    game = played(moves, start=start)
    before = snapshot(game)
    with pytest.raises(bagh.IllegalMoveError, match=words):
        game.play(move)
    assert snapshot(game) == before


def test_every_move_is_played_or_refused_with_a_true_reason():
    everything = [bagh.Move(a, b) for a in (None, *range(25)) for b in range(25)]
    for position in random_positions(30):
        for move in set(everything) - set(position.moves()):
            with pytest.raises(bagh.IllegalMoveError) as refused:
                position.after(move)
            if refused.value.code.startswith("occupied-by-"):
                assert position.piece_at(move.target) == refused.value.code[12:] + "s"


def test_capturing_is_optional():
    assert {"a1c1", "a1a2"} <= set(map(str, played("b1").legal_moves))


def test_a_block_during_placement():
    game = played("c3", start="TGGGT/GG1GG/G3G/GG1GG/TGGGT g 4 0")
    assert game.outcome() == Outcome(GOATS, Reason.BLOCKED)
    assert (game.outcome().result, game.legal_moves) == ("1-0", ())


@pytest.mark.parametrize("rules", ["traditional", "standard"])
def test_goats_that_cannot_move_lose(rules):
    game = Game(rules, "GGGGG/GGGGG/GGGGG/TTGGG/1TGGT g 0 0")
    assert game.outcome() == Outcome(TIGERS, Reason.IMMOBILISED)


def test_the_ban_binds_only_the_goats_and_lifts_on_undo():
    game = played("d3e3 b1a1 e3d3 a1b1", start=SHUTTLE)
    assert game.occurrences(Position(SHUTTLE)) == 2
    assert list(map(str, game.banned_moves)) == ["d3e3"]
    for _ in range(4):
        game.undo()
    assert game.banned_moves == ()


def test_the_third_occurrence_draws_where_repetition_is_allowed():
    game = played("d3e3 b1a1 e3d3 a1b1 d3e3 b1a1 e3d3", "standard", SHUTTLE)
    assert game.outcome() is None
    game.play("a1b1")
    assert game.outcome() == Outcome(None, Reason.REPETITION)


def test_random_games_agree_with_a_plain_judge():
    rng, seen = random.Random(1), set()
    for start in random_positions(1000, captured=0, in_hand=0) + [Position()] * 30:
        rules = Rules(rng.choice([1, 3, 5, 20]), rng.choice(REPETITIONS), reprieve=False)
        game, history = Game(rules, start), [start]
        while game.ply < 100:
            now = history[-1]
            moves = legal = moves_of(now)
            if rules.repetition == "ban-both" or (rules.repetition == "ban" and now.turn is GOATS):
                legal = {move for move in moves if now.after(move) not in history}
            expected = None
            if now.captured >= rules.captures:
                expected = Outcome(TIGERS, Reason.CAPTURES)
            elif now.turn is TIGERS and not moves:
                expected = Outcome(GOATS, Reason.BLOCKED)
            elif not legal:
                expected = Outcome(now.turn.opponent, Reason.BAN if moves else Reason.IMMOBILISED)
            elif rules.repetition == "draw" and history.count(now) == 3:
                expected = Outcome(None, Reason.REPETITION)
            assert game.outcome() == expected
            assert set(map(str, game.legal_moves)) == (set() if expected else legal)
            if expected:
                seen.add(expected.reason)
                break
            game.play(move := rng.choice(sorted(legal)))
            history.append(now.after(move))
        while game.ply:
            game.undo()
        assert snapshot(game) == snapshot(Game(rules, start))
    assert seen >= {Reason.CAPTURES, Reason.BLOCKED, Reason.REPETITION}


def test_the_ban_on_both_sides_binds_the_tigers_too():
    start, moves = "TGGGT/GGGGG/GG1GG/G1GGG/T1GGT t 0 2", "a1b1 c2c3 b1b2 c3c2"
    played(f"{moves} b2b1", "traditional", start)
    game = played(moves, "traditional,repetition=ban-both", start)
    with pytest.raises(bagh.IllegalMoveError, match="after move 1, which tigers may not do"):
        game.play("b2b1")
    assert list(map(str, game.banned_moves)) == ["b2b1"]


@pytest.mark.parametrize(("repetition", "loser"), [("ban", GOATS), ("ban-both", TIGERS)])
def test_a_side_whose_every_move_is_banned_loses(repetition, loser):
    rng, ending = random.Random(0), Outcome(loser.opponent, Reason.BAN)
    for start in random_positions(5000, captured=0, in_hand=0):
        game = Game(Rules(repetition=repetition), start)
        while game.legal_moves and not game.position.captured:
            game.play(rng.choice(game.legal_moves))
        if game.outcome() == ending:
            break
    assert game.outcome() == ending
    assert f"left to the {loser}" in str(ending)
    assert set(map(str, game.banned_moves)) == moves_of(game.position) != set()
    assert all(game.position.after(move) in game.positions for move in game.banned_moves)


def goats_force_block(position, plies):
    moves = position.moves()
    if position.turn is TIGERS:
        return all(plies and goats_force_block(position.after(m), plies - 1) for m in moves)
    return plies > 0 and any(goats_force_block(position.after(m), plies - 1) for m in moves)


def test_the_reprieve_is_a_real_forced_block_and_no_short_one_is_missed():
    reprieved = 0
    for position in random_positions(2500, captured=5, in_hand=0):
        plies = reprieve.plies_to_block(position.key)
        assert goats_force_block(position, 2) == (plies is not None and plies <= 2)
        assert Game("standard", position).outcome() == Outcome(TIGERS, Reason.CAPTURES)
        assert Game(start=position).outcome().winner is (TIGERS if plies is None else GOATS)
        if plies:
            reprieved += 1
            assert Game(start=position).outcome().reason is Reason.REPRIEVE
            for _ in range(plies):
                position = position.after(reprieve.best_move(position.key))
            assert (position.turn, moves_of(position)) == (TIGERS, set())
    assert reprieved > 5


def test_endings_off_the_board():
    game = played("c1")
    game.resign()
    assert str(game.outcome()) == "The goats win: the tigers resigned."
    with pytest.raises(bagh.IllegalMoveError, match="over"):
        game.agree_draw()
    game.undo()
    with pytest.raises(bagh.InputError, match="cannot be declared"):
        game.end(Outcome(GOATS, Reason.BLOCKED))
    game.agree_draw()
    assert (game.outcome().result, game.legal_moves, game.banned_moves) == ("1/2-1/2", (), ())
    with pytest.raises(bagh.InputError, match="no move to take back"):
        game.undo()


def test_copies_are_independent():
    game = played("c1 a1b2")
    for other in (game.copy(), pickle.loads(pickle.dumps(game))):
        other.play("d1")
        assert (game.ply, other.ply, game.occurrences(other.position)) == (2, 3, 0)


def test_errors_survive_pickling():
    with pytest.raises(bagh.IllegalMoveError) as refused:
        Game().play("a1")
    again = pickle.loads(pickle.dumps(refused.value))
    assert (str(again), again.code) == (str(refused.value), "occupied-by-tiger")


def test_rule_sets_have_names_that_read_back():
    for captures in range(1, 21):
        for repetition in REPETITIONS:
            for saved in (True, False):
                rules = Rules(captures, repetition, saved)
                assert Rules.parse(str(rules)) == rules
                assert rules.reprieve == (saved and captures == 5)
    assert Rules.parse(" Traditional, Captures = 3 repetition=DRAW") == Rules(3, "draw")


@pytest.mark.parametrize(
    "text",
    ["", "nepali", "standard,captures=0", "standard,captures=21", "standard,captures=x",
     "standard,repetition=no", "standard,reprieve=1", "standard,captures=3,captures=4"],
)  # fmt: skip
def test_bad_rules_are_refused(text):
    with pytest.raises(bagh.InvalidRulesError):
        Rules.parse(text)


@pytest.mark.parametrize("turn", "gt")
def test_a_refused_repetition_names_the_move_as_a_record_numbers_it(turn):
    rng, sides = random.Random(0), set()
    for _ in range(30):
        game = Game("traditional,repetition=ban-both", f"TGGGT/GGGGG/GG1GG/G1GGG/T1GGT {turn} 0 2")
        numbers, number = {}, 1
        while not game.outcome():
            for move in game.banned_moves:
                with pytest.raises(bagh.IllegalMoveError) as refusal:
                    game.play(move)
                assert refusal.value.details.get("number") == numbers.get(game.position.after(move))
                sides.add(game.turn)
            game.play(
                rng.choice([m for m in game.legal_moves if m.jumped is None] or game.legal_moves)
            )
            numbers[game.position] = number
            number += game.turn is GOATS
    assert sides == {GOATS, TIGERS}


@pytest.mark.parametrize("rules", ["traditional", "standard", "traditional,captures=3"])
def test_a_keys_moves_and_ending_are_those_of_a_game_with_no_history(rules):
    rules, endings = Rules.parse(rules), set()
    for position in [p for lost in range(7) for p in random_positions(150, captured=lost)]:
        moves, ending = legal.moves(position.key, rules), legal.ending(position.key, rules)
        over = position.captured >= rules.captures
        assert set(map(str, moves)) == (set() if over else moves_of(position))
        assert legal.successors(position.key, rules) == [position.after(m).key for m in moves]
        assert (ending is None) == bool(moves)
        endings.add(ending and ending.reason)
    assert endings >= {None, Reason.BLOCKED, Reason.CAPTURES}
