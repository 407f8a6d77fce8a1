"""Reviews: what is marked, and whether all that is said is true."""

import itertools
import random

import pytest

import bagh
from bagh import GOATS, Game, Move, Position
from bagh.coach import plausible_games, review
from bagh.players.siege.status import count_safe_replies
from bagh.rules import keys
from bagh.tables.blocks import OutOfReachError
from tests.coach.checker.sentences import after

SHUFFLE = (
    "b4 e1d1 b5 d1e1 c3 e1d1 d3 d1e1 d4 e1d1 c5 d1e1 a4 e1d1 d2 d1c1 a2 c1d1 e1 d1c1 b3 c1d1 e3 "
    "a1b1 e2 b1a1 d5 e5e4 b1 a1a3 a1 e4c4 d4 c4e4 c1 a3b2 c4 b2a3 c2 a3b2 d5e5 b2a3 e5d5 a3b2 "
    "e3d4 b2a3 d4e3"
)
SIEGE_START = "GG1TG/GGT1G/GT1GG/G1GGG/TGGGG t 0 3"
SIEGE = (
    "b3c3 a2b2 d5d4 b4c5 c3b4 a3a2 c4c3 b2a3 c3b3 a2b2 d4d5 b2a2 b4c4 c5d4 c4c5 a4b4 a1b2 b4c3 "
    "c5b4 d4c5 d5d4 c3c4 b2c3 a5a4 d4d5 a4a5 b4d4 a3b4 d4c4 b4a3 b3b2 b1a1 c4d4 a5a4 b2b3 a1b1 "
    "b3b2 a4b4"
)


def played(moves, start=None, rules="traditional"):
    game = Game(rules, start)
    for move in moves.split():
        game.play(move)
    return game


@pytest.fixture(scope="module")
def reviews(traditional_tables, standard_tables):
    """Plausible and random games under both rule sets, with their tables and reviews."""
    rng, found = random.Random(4), []
    for tables in (traditional_tables, standard_tables):
        games = list(itertools.islice(plausible_games(tables, 3), 8))
        for _ in range(6):
            games.append(game := Game(tables.rules))
            while game.legal_moves and game.ply < 100:
                game.play(rng.choice(game.legal_moves))
        found += [(tables, game, review(game, tables)) for game in games]
    return found


def _notes(reviews):
    """Each note, with the game as it stood before its move."""
    for tables, whole, done in reviews:
        game = Game(whole.rules)
        for move in done.moves:
            if move.note:
                yield tables, game.copy(), move
            game.play(move.move)


def test_exactly_the_moves_that_change_the_value_are_marked(reviews):
    for tables, game, done in reviews:
        data = done.as_dict()["moves"]
        assert [(m["ply"], m["move"]) for m in data] == list(enumerate(map(str, game.moves), 1))
        assert [m["after"] for m in data[:-1]] == [m["before"] for m in data[1:]]
        for entry, position in zip(data, game.positions, strict=False):
            if {entry["before"], entry["after"]} != {"siege", "tigers"}:
                assert entry["mistake"] == (entry["before"] != entry["after"])
            if position.in_hand:  # Here history cannot matter.
                probe = tables.probe(position)
                assert entry["before"] == probe.value
                assert entry["after"] == tables.value(position.after(entry["move"]))
                assert entry["safe"] == len(probe.safe_moves)
                assert entry["choices"] == len(probe.moves)


def test_better_moves_keep_the_value_and_refutations_keep_the_new_one(reviews):
    notes = list(_notes(reviews))
    assert sum(move.mistake for _, _, move in notes) > 50
    for tables, game, move in notes:
        note = move.note
        assert bool(note.better) == (note.kind != "ban")
        assert all(tables.value(game.position.after(m)) is move.before for m in note.better)
        assert set(note.better) <= set(game.legal_moves) - {move.move}
        for step, position in zip((move.move, *note.refutation), note.positions, strict=True):
            game.play(step)
            assert game.position == position
            if move.after in ("goats", "tigers"):
                assert tables.value(position) is move.after


def test_a_needless_goat_is_really_lost_and_could_have_been_kept(reviews):
    notes = [move for _, _, move in _notes(reviews) if move.note.kind == "needless-goat"]
    assert notes
    for move in notes:
        assert move.side is GOATS
        assert not move.mistake
        assert move.note.positions[-1].captured > move.position.captured
        for better in move.note.better:
            assert all(reply.jumped is None for reply in move.position.after(better).moves())


def test_exactly_the_placements_that_change_the_count_have_a_count_note(reviews):
    sides = set()
    for tables, _, done in reviews:
        for move in (move for move in done.moves if move.position.in_hand and not move.mistake):
            counts = [
                tables.probe(p).forced_captures
                for p in (move.position, move.position.after(move.move))
            ]
            assert [move.forced_captures_before, move.forced_captures] == counts
            if None not in counts and move.position.in_hand > 5:  # Later, time may come first.
                assert (move.note and move.note.kind) == (
                    None if counts[0] == counts[1] else "count"
                )
                sides.add(move.note and move.side)
    assert sides == {"goats", "tigers", None}


def test_the_first_moves_are_told_apart_by_the_count(traditional_tables):
    (move,) = review(played("b1"), traditional_tables).moves
    assert (move.mistake, move.note.kind, move.note.idea) == (False, "count", "defence")
    assert str(move.note.summary).startswith("b1 costs a goat")
    assert str(move.note.sentence).endswith(
        f"{move.note.better[0]} holds the tigers to 3 goats in all."
    )
    assert review(played("c2"), traditional_tables).moves[0].note is None


def test_the_summary_and_the_list_count_the_same_mistakes(reviews):
    for _, _, done in reviews:
        data = done.as_dict()
        goats, tigers = data["mistakes"]["goats"], data["mistakes"]["tigers"]
        assert f"goats: {len(goats)}. Mistakes by the tigers: {len(tigers)}." in data["summary"]
        assert sorted(goats + tigers) == [
            m.ply for m in done.moves if m.note and "?" in m.note.mark
        ]


def test_each_goat_given_away_is_a_mistake_and_lowers_the_accuracy(traditional_tables):
    done = review(played("b1 a1c1 c3 c1b1"), traditional_tables)
    assert (done.mistakes[0].ply, done.mistakes[0].note.mark) == (1, "?")
    assert "Mistakes by the goats: 0" not in str(done.summary)
    choices, clean = done.accuracy("goats")
    assert choices - clean == sum(move.side is GOATS for move in done.mistakes)
    assert done.missed_ideas(GOATS)[Position().fen()] == "defence"


def test_a_forced_move_is_no_choice(traditional_tables):
    game = played("e1d1 c1e1", "GGG2/TGG2/TTGGG/GGGGG/GGT1G g 0 4")
    done = review(game, traditional_tables)
    assert (done.accuracy("goats"), done.accuracy("tigers")) == ((1, 1), (0, 0))


def test_where_placement_is_out_of_reach_only_it_is_estimated(traditional_tables, monkeypatch):
    game = next(g for g in plausible_games(traditional_tables, 3) if g.ply > 50)
    whole, look_up = review(game, traditional_tables), traditional_tables.probe_key

    def sliding_only(key):
        if keys.in_hand(key):
            raise OutOfReachError("this site lacks placement", "out-of-reach")
        return look_up(key)

    monkeypatch.setattr(traditional_tables, "probe_key", sliding_only)
    done = review(game, traditional_tables)
    assert done.moves[40:] == whole.moves[40:]
    assert {(move.exact, move.after) for move in done.moves[:38]} == {(False, None)}
    assert not any(move.note.exact for move in done.moves[:38] if move.note)
    assert done.as_dict()["value"] is None


def test_a_goat_given_in_a_lost_game_is_not_said_to_keep_the_value(reviews):
    needless = [move for _, _, move in _notes(reviews) if move.note.kind == "needless-goat"]
    lost = [move for move in needless if move.before == move.after == "tigers"]
    assert {str(move.note.summary)[:24] for move in lost} == {"The game is already lost"}
    last = [move for move in lost if move.position.captured == 4]
    assert last
    assert all("hands over the last goat" in str(move.note.summary) for move in last)


def long_siege(tables, plies):
    """Tigers that never press, against goats that keep their room."""
    game, rng = Game(), random.Random(0)

    def room(move):
        return count_safe_replies(tables, after(game, move)), rng.random()

    while game.ply < plies:
        probe = tables.probe(game)
        assert probe.value == "siege", f"the siege ended at ply {game.ply}"
        game.play(max(probe.safe_moves, key=lambda move: (move.jumped is None, room(move))))
    return game


def test_the_work_of_a_review_grows_in_step_with_the_game(traditional_tables, monkeypatch):
    games = [long_siege(traditional_tables, plies) for plies in (100, 300)]
    look_up, calls = traditional_tables.probe_key, []
    monkeypatch.setattr(traditional_tables, "probe_key", lambda k: calls.append(k) or look_up(k))
    work = []
    for game in games:
        calls.clear()
        review(game, traditional_tables)
        work.append(len(calls) / game.ply)
    assert 0 < work[1] < 2 * work[0]


def test_a_review_reports_every_ply_and_can_be_stopped(traditional_tables):
    game, shares = played(SIEGE, SIEGE_START), []
    whole = review(game, traditional_tables, progress=shares.append)
    assert shares == sorted(shares)
    assert {ply / game.ply for ply in range(game.ply)} <= set(shares)

    def stop(share):
        if share > 0.5:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        review(game, traditional_tables, progress=stop)
    assert review(game, traditional_tables) == whole


def test_a_fork_is_named_with_its_tiger(standard_tables):
    game = played("d3", "2T2/5/T1G2/5/TGG1T g 16 1", "standard")
    (mistake,) = review(game, standard_tables).mistakes
    assert str(mistake.note.summary) == "d3 turns a draw into a win for the tigers."
    assert str(mistake.note.sentence).startswith(
        "d3 lets the tiger on e1 threaten two goats at once"
    )


def test_a_slightly_slower_win_is_no_mistake(traditional_tables):
    fen = "GGTGG/GTGGG/GTGGG/G1TGG/GGGG1 g 0 1"
    done = review(played("d1e1", fen), traditional_tables)
    assert (done.moves[0].plies, done.moves[0].note.mark) == (4, "*")
    assert not done.mistakes


def test_a_short_forced_win_is_shown_to_its_end(traditional_tables):
    game = played("b2c3", "GGGGG/GTGTG/GG1GG/GTGGG/GGGGT t 0 0")
    note = review(game, traditional_tables).moves[0].note
    assert (note.motif, note.better) == ("block", (Move.parse("e1c3"),))
    assert not note.positions[-1].moves()


def test_a_win_thrown_away_by_repetition_is_a_mistake(standard_tables):
    last = review(played(SHUFFLE, rules="standard"), standard_tables).moves[-1]
    assert (last.mistake, last.after) == (True, "draw")
    assert "for the third time" in str(last.note.sentence)


def test_a_capture_that_walks_into_the_reprieve_is_explained(traditional_tables):
    game = played("c3c1", "1G3/GGGGG/GGTGG/GGGGG/TT1TG t 0 4")
    note = review(game, traditional_tables).moves[0].note
    assert "the goats win by the reprieve" in str(note.sentence)
    assert not note.positions[-1].moves()


def test_the_ban_is_blamed_when_it_leaves_no_good_step(traditional_tables):
    game = played(SIEGE, SIEGE_START)
    game.undo()
    game.play(traditional_tables.probe(game).best_moves[0])
    done = review(game, traditional_tables)
    last = done.moves[-1]
    assert (last.before, last.after, last.safe, last.note.kind) == ("siege", "tigers", 0, "ban")
    assert last not in done.mistakes


def test_a_resigned_game_is_reviewed_and_left_alone(home_with_tables):
    game = played("c1 a1b2")
    game.resign()
    data = review(game).as_dict()
    assert (data["result"], data["value"], len(data["moves"])) == ("0-1", "siege", 2)
    assert game.outcome().reason == "resignation"
    assert review(Game(start=Position())).moves == ()


def test_missing_or_other_tables_are_refused(standard_tables):
    with pytest.raises(bagh.MissingTablesError, match="bagh solve"):
        review(Game())
    with pytest.raises(bagh.InvalidRulesError):
        review(Game(), standard_tables)
