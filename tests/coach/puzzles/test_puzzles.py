"""The shipped puzzles and freshly mined ones, against the tables."""

import itertools
import json
import zlib
from collections import Counter

import pytest

from bagh import GOATS, TIGERS, Game, InputError, Position, Reason, Value
from bagh.coach import MOTIFS, find_motifs, plausible_positions
from bagh.coach.puzzles import mine_puzzles, shipped_puzzles
from tests.coach.foresight import can_jump, cannot_escape, forces


def check_line(puzzle, tables):
    """Each of the solver's moves is the only one, and no reply throws anything away."""
    game, value = Game(puzzle.rules, puzzle.position), tables.value(puzzle.position)
    assert value.score(puzzle.side) == (puzzle.goal in ("win", "block"))
    assert len(puzzle.solution) % 2 == 1
    assert len(game.legal_moves) >= 3
    shown, count = set(), tables.probe(puzzle.position).forced_captures
    if puzzle.goal.endswith("-goat"):
        assert len(tables.probe(puzzle.position).safe_moves) > 1
        assert puzzle.side is (TIGERS if puzzle.goal == "win-goat" else GOATS)
    for move in puzzle.solution:
        before = game.position
        if game.turn is puzzle.side:
            probe = tables.probe(before)
            sound = [entry for entry in probe.moves if entry.value is value]
            if puzzle.goal.endswith("-goat"):
                sound = [e for e in sound if e.forced_captures == probe.forced_captures == count]
            images = {before.after(entry.move).canonical() for entry in sound}
            assert images == {before.after(move).canonical()}
            shown |= {found.motif for found in find_motifs(game, move)}
        game.play(move)
        assert tables.value(game.position) is value
    assert puzzle.motifs
    assert set(puzzle.motifs) <= shown
    return game


def check_point(puzzle, game, tables):
    """What the page says at the end of the line is true."""
    rules, last, end = puzzle.rules, game.positions[-2], game.position
    rivals = [m for m in last.moves() if last.after(m).canonical() != end.canonical()]
    match puzzle.ending:
        case "game-over":
            assert game.outcome().winner is puzzle.side
        case "capture":
            assert puzzle.solution[-1].jumped is not None
        case "goat-falls" | "block-next":
            assert puzzle.side is (TIGERS if puzzle.ending == "goat-falls" else GOATS)
            assert cannot_escape(rules, end, 1)
        case "safe" | "goat-saved":
            assert not can_jump(end)
            lost = [tables.value(last.after(move)) is Value.TIGERS for move in rivals]
            assert all(lost) or puzzle.ending == "goat-saved"
            assert (puzzle.ending == "goat-saved") == (puzzle.goal == "save-goat")
            assert all(forces(rules, last.after(move), 3) for move in rivals)
        case "escape":
            assert all(tables.value(last.after(move)) is Value.GOATS for move in rivals)
            assert all((tables.probe(last.after(move)).plies or 0) < 10 for move in rivals)
        case ending:
            assert ending == "bind"
            assert tables.value(end) is Value.GOATS
    if puzzle.goal == "block":
        assert game.outcome().reason is Reason.BLOCKED
        plies = tables.probe(puzzle.position).plies
        if plies is None:
            assert forces(rules, puzzle.position, puzzle.length)
            assert not forces(rules, puzzle.position, puzzle.length - 1)
        else:
            assert plies == len(puzzle.solution)


def check(puzzles, tables):
    assert len({puzzle.position.canonical() for puzzle in puzzles}) == len(puzzles)
    for puzzle in puzzles:
        try:
            check_point(puzzle, check_line(puzzle, tables), tables)
        except AssertionError as error:
            error.add_note(json.dumps(puzzle.as_dict()))
            raise


def test_shipped_puzzles_are_right(traditional_tables):
    check(shipped_puzzles(), traditional_tables)


def test_shipped_puzzles_are_many_and_varied():
    puzzles = shipped_puzzles()
    assert len(puzzles) >= 300
    kinds = Counter((puzzle.side, puzzle.phase) for puzzle in puzzles)
    assert len(kinds) == 4
    assert min(kinds.values()) >= 50
    goals, grades = (Counter(getattr(p, name) for p in puzzles) for name in ("goal", "difficulty"))
    assert set(goals) == {"win", "block", "hold", "win-goat", "save-goat"}
    assert set(grades) == {1, 2, 3, 4, 5}
    assert min(*goals.values(), *grades.values()) >= 15
    assert len({motif for puzzle in puzzles for motif in puzzle.motifs} & set(MOTIFS)) >= 20


def test_mined_puzzles_are_right_and_come_from_plausible_games(standard_tables):
    shares = []
    puzzles = mine_puzzles(standard_tables, 6, seed=3, progress=shares.append)
    assert len(puzzles) == 6
    assert shares[-1] == 1
    assert {str(puzzle.rules) for puzzle in puzzles} == {"standard"}
    check(puzzles, standard_tables)
    unseen = {puzzle.position for puzzle in puzzles}
    for position in itertools.islice(plausible_positions(standard_tables, 3), 20_000):
        unseen.discard(position)
        if not unseen:
            break
    assert not unseen


def test_the_puzzles_of_the_first_release_keep_their_ids():
    """People's stored results refer to them."""
    ids = " ".join(puzzle.id for puzzle in shipped_puzzles()[:400])
    assert zlib.crc32(ids.encode()) == 0x3A573629


def test_a_puzzles_idea_is_never_doubtful_advice():
    ideas = Counter(puzzle.idea for puzzle in shipped_puzzles())
    assert {MOTIFS[idea].verdict for idea in ideas if idea}.isdisjoint({"weak", "wrong"})
    assert ideas[None] < len(shipped_puzzles()) / 10


def test_goals_can_be_chosen(traditional_tables):
    puzzles = mine_puzzles(traditional_tables, 2, seed=2, goals=["win-goat", "save-goat"])
    assert all(puzzle.goal.endswith("-goat") for puzzle in puzzles)
    check(puzzles, traditional_tables)
    with pytest.raises(InputError, match="the goals are win, block"):
        mine_puzzles(traditional_tables, 2, goals=["mate"])


def test_mirror_images_share_an_id():
    puzzle = shipped_puzzles()[0]
    assert {Position.from_key(int(puzzle.id, 16))} == {puzzle.position.canonical()}


@pytest.mark.parametrize("count", [0, -1, 10_001])
def test_a_count_out_of_range_is_refused(traditional_tables, count):
    with pytest.raises(InputError, match="from 1 to 10000"):
        mine_puzzles(traditional_tables, count)


def test_the_command_prints_what_the_seed_gives(run_bagh, solved_home, traditional_tables):
    done = run_bagh("puzzles", "--count", 2, "--seed", 5, "--json", home=solved_home)
    printed = json.loads(done.stdout)
    assert printed == [puzzle.as_dict() for puzzle in mine_puzzles(traditional_tables, 2, 5)]
    assert {"position", "rules", "solution", "motifs"} <= set(printed[0])
    assert printed != [puzzle.as_dict() for puzzle in mine_puzzles(traditional_tables, 2, 6)]


def test_the_command_prints_solutions_last(run_bagh, solved_home):
    done = run_bagh("puzzles", "--count", 1, "--seed", 5, home=solved_home)
    tasks, solutions = done.stdout.split("Solutions")
    assert "difficulty" in tasks
    assert solutions.startswith("\n1. ")


def test_the_command_explains_bad_input_and_missing_tables(run_bagh, home):
    refused = run_bagh("puzzles", "--count", 0, "--json", home=home)
    assert (refused.returncode, refused.stdout) == (2, "")
    missing = run_bagh("puzzles", home=home)
    assert missing.returncode == 1
    assert "bagh solve" in missing.stderr
