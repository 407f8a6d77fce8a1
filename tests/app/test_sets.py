"""A teacher's sets of puzzles."""

import pytest

from bagh import Game
from bagh.coach import MOTIFS
from bagh.coach.puzzles import shipped_puzzles

PUZZLES = {puzzle.id: puzzle for puzzle in shipped_puzzles()}
#: As version 1 of a set's link holds the position below, in which only e2d2 wins.
STORED = "pos-dHJhZGl0aW9uYWx8R0dHR0cvR1RHVEcvR0dUVEcvR0dHMUcvR0dHR0cgZyAwIDB8YW55LXdpbnxlMmQyfA"
ONE_WIN = "GGGGG/GTGTG/GGTTG/GGG1G/GGGGG g 0 0"


def result(device, name, *moves):
    return device.post(f"/coach/exercises/{name}/attempt", moves=moves)["result"]


def test_picking_obeys_every_filter_and_never_repeats(device):
    wanted = {"side": "tigers", "idea": "fork", "easiest": 2, "hardest": 3, "count": 3}
    first = device.post("/teach/pick", **wanted)["ids"]
    more = device.post("/teach/pick", **wanted | {"count": 30}, without=first)["ids"]
    assert len(first) == 3
    assert [PUZZLES[name].rating for name in first] == sorted(PUZZLES[n].rating for n in first)
    assert sorted(first + more) == sorted(
        name for name, p in PUZZLES.items() if "fork" in p.motifs and p.difficulty in (2, 3)
    )
    assert device.post("/teach/pick", side="goats", idea="fork")["ids"] == []


def test_every_idea_on_offer_has_puzzles_and_none_is_wrong_advice(device):
    offered = device.get("/coach/puzzles")
    for idea in offered["goals"] + offered["motifs"]:
        picked = device.post("/teach/pick", idea=idea["id"], count=30)["ids"]
        assert len(picked) == min(30, idea["count"]) > 0
    wrong = [motif.id for motif in MOTIFS.values() if motif.verdict == "wrong"]
    assert wrong
    for idea in wrong:
        assert device.refusal("/teach/pick", {"idea": idea}) == (422, "unsound-idea")


def test_the_printed_answers_solve_the_puzzles_with_no_tables(device):
    ids = list(PUZZLES)[::40]
    for name, answer in zip(ids, device.post("/teach/answers?lang=ne", ids=ids), strict=True):
        assert result(device, name, *answer["line"][::2]) == "solved"


def test_a_position_accepts_each_move_that_gives_nothing_away(home_with_tables, device):
    name = device.post("/teach/position")["id"]
    (answer,) = device.post("/teach/answers", ids=[name])
    analysis = device.post("/analysis")
    fewest = min(move["forced_captures"] for move in analysis["moves"])
    right = {move["move"] for move in analysis["moves"] if move["forced_captures"] == fewest}
    assert {*answer["line"], *answer["others"]} == right
    assert (result(device, name, "c1"), result(device, name, "b1")) == ("solved", "wrong")
    assert device.post("/teach/position", start=ONE_WIN)["id"] == STORED


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ({"start": ONE_WIN, "moves": ["e2d2"]}, "game-over"),
        (
            {"start": "TGGGT/GGGGG/GG1GG/GGGGG/TGGGT g 0 0", "rules": "standard,captures=9"},
            "tables-not-covered",
        ),
        ({"start": "TGGGT/GGGGG/GG1GG/GGGGG/TGGGT t 0 0"}, "nothing-to-find"),
    ],
)
def test_a_position_that_makes_no_puzzle_is_refused(home_with_tables, device, line, code):
    assert device.refusal("/teach/position", line)[1] == code


def test_a_stored_position_opens_with_no_tables(device):
    (puzzle,) = device.post("/teach/set", ids=[STORED])
    assert (puzzle["start"]["state"]["fen"], puzzle["goal"]) == (ONE_WIN, "any-win")
    solving = [
        m for m in Game(start=ONE_WIN).legal_moves if result(device, STORED, str(m)) != "wrong"
    ]
    assert list(map(str, solving)) == ["e2d2"]


def test_a_cut_or_foreign_id_is_never_misread(device):
    cut = [name[:n] for name in (STORED, next(iter(PUZZLES))) for n in range(len(name))]
    for name in [*cut, "place", "own-1", "pos-é", STORED + "A", "pos-" + "A" * 5000]:
        assert device.refusal("/teach/set", {"ids": [name]}) == (422, "set-damaged"), name
    assert device.refusal("/teach/set", {"ids": list(PUZZLES)[:31]}) == (422, "set-too-long")
