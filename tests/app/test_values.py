"""Counts and the one ranking in every answer, and estimates where a block is out of reach."""

import pytest

from bagh.coach import MOTIFS, shipped_puzzles
from bagh.tables import registry
from bagh.tables.blocks import OutOfReachError
from bagh.tables.lookup import tables_from

WIN_IN_3 = "GTGGG/GTGGT/G1T1G/GG1GG/GGGGG g 2 0"


def test_analysis_counts_the_goats_and_opens_with_a_move_that_keeps_the_count(
    home_with_tables, device
):
    analysis = device.post("/analysis")
    counts = {move["move"]: move["forced_captures"] for move in analysis["moves"]}
    assert (analysis["forced_captures"], counts["c1"], counts["c2"], counts["b1"]) == (3, 3, 3, 4)
    assert list(counts.values()) == sorted(counts.values())
    assert device.post("/coach/hint")["move"] == analysis["moves"][0]["move"]


def test_analysis_hints_and_level_8_agree_on_a_short_win(home_with_tables, device):
    analysis = device.post("/analysis", start=WIN_IN_3)
    assert (analysis["plies"], analysis["moves"][0]["move"]) == (3, "b3")
    assert device.post("/coach/hint", start=WIN_IN_3)["move"] == "b3"
    game = device.post("/games", start=WIN_IN_3, side="tigers", level=8)
    assert device.act(game, "reply")["moves"] == ["b3"]


def test_a_goat_given_away_is_reviewed_retried_and_practised(home_with_tables, device):
    for _ in range(2):
        review = device.post("/coach/review", moves=["b1", "a1xc1"], keep="goats")
    move = review["review"]["moves"][0]
    assert (move["forced_captures"], move["mistake"], move["note"]["kind"]) == (4, False, "count")
    assert set(move["note"]["positions"]) <= set(review["blocked"])
    right, wrong = (device.post("/coach/retry", played="b1", move=each) for each in ("c1", "d1"))
    assert (right["right"], wrong["right"], right["state"]["last_move"]) == (True, False, "c1")
    assert "c1" in right["sentence"] and "d1" in wrong["sentence"]
    (missed,) = device.get("/coach/puzzles")["missed"]
    assert (missed["id"], missed["missed"]) == (move["note"]["idea"], 1)
    puzzle = device.get(f"/coach/next-puzzle?motif={missed['id']}")["id"]
    assert missed["id"] in [
        motif["id"] for motif in device.get(f"/coach/puzzles/{puzzle}")["motifs"]
    ]


def test_failed_puzzles_count_as_missed_ideas_and_wrong_advice_is_never_offered(device):
    failed = [puzzle for puzzle in shipped_puzzles() if puzzle.idea == "fork"][:2]
    failed.append(next(puzzle for puzzle in shipped_puzzles() if puzzle.idea not in (None, "fork")))
    for puzzle in failed:
        device.post(f"/coach/puzzles/{puzzle.id}/result", solved=False)
    overview = device.get("/coach/puzzles")
    missed = [(each["id"], each["missed"]) for each in overview["missed"]]
    assert missed == [("fork", 2), (failed[-1].idea, 1)]
    assert any(motif.verdict == "wrong" for motif in MOTIFS.values())
    assert all(MOTIFS[theme["id"]].verdict != "wrong" for theme in overview["motifs"])


def test_the_openings_need_no_tables_and_each_line_can_be_played(device):
    book = device.get("/coach/openings?rules=standard&lang=fr")
    assert len(book["first_moves"]) == 5
    for first in book["first_moves"]:
        for line in (*first["plans"], *first["traps"], book["two_captures"]):
            state = device.post("/position", rules=book["rules"], moves=line["moves"])
            assert state["fen"] == line["positions"][-1]
            assert state["blocked"] == book["blocked"][state["fen"]]


def test_puzzles_are_chosen_by_their_goal(device):
    goals = [goal["id"] for goal in device.get("/coach/puzzles")["goals"]]
    assert goals == ["win-goat", "save-goat"]
    for goal in goals:
        puzzle = device.get(f"/coach/next-puzzle?motif={goal}")["id"]
        assert device.get(f"/coach/puzzles/{puzzle}")["goal"] == goal


@pytest.fixture
def offline(monkeypatch):
    class CutOff:
        damage = None

        def __init__(self, rules):
            self.rules = rules

        def block(self, number):
            raise OutOfReachError("the line is down", "tables-out-of-reach")

        def close(self):
            pass

    monkeypatch.setattr(registry, "_provider", lambda rules: tables_from(CutOff(rules)))


def test_with_blocks_out_of_reach_play_goes_on_and_answers_say_that_they_estimate(
    offline, new_device
):
    device = new_device(engine_seconds=0.05)
    game = device.act(device.post("/games", side="tigers", level=8), "reply")
    for answer in (game, device.post("/analysis")):
        assert (answer["source"], answer["reason"]) == ("search", "out-of-reach")
    assert device.act(game, "draw")["moves"] == game["moves"]
    warned = device.post("/coach/warning", move="b1")
    assert warned["note"] and not warned["exact"] and not device.post("/coach/hint")["exact"]
    (move,) = device.post("/coach/review", moves=["c1"])["review"]["moves"]
    assert not move["exact"]
