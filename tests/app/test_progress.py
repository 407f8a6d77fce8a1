"""Days played, the daily puzzle, accuracy, and how puzzles are dealt."""

import time
from datetime import UTC, date, datetime, timedelta

import pytest

from bagh.app.progress import Mistake
from bagh.app.progress_report import daily_puzzle
from bagh.app.visit import Visit
from bagh.coach.puzzles import shipped_puzzles
from bagh.rules import Position

PUZZLES = {puzzle.id: puzzle for puzzle in shipped_puzzles()}
NEPAL = 345


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(text):
        moment = datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()
        monkeypatch.setattr(time, "time", lambda: moment)

    return set_to


def test_days_begin_at_the_players_own_midnight(device, set_clock):
    for moment in ("03-01 09:00", "03-03 18:10", "03-03 18:20"):
        set_clock(f"2027-{moment}")
        game = device.post("/games", side="both")
        device.act(game, "moves", move="c1")
    in_utc, in_nepal = (device.get(f"/progress?utc_offset={zone}") for zone in (0, NEPAL))
    assert (in_utc["days"], in_utc["streak"]) == (["2027-03-01", "2027-03-03"], 1)
    assert (in_nepal["days"][1:], in_nepal["streak"]) == (["2027-03-03", "2027-03-04"], 2)
    for moment, streak in (("03-05 12:00", 2), ("03-05 19:00", 0)):
        set_clock(f"2027-{moment}")
        assert device.get(f"/progress?utc_offset={NEPAL}")["streak"] == streak


def test_the_daily_puzzle_is_the_same_for_everybody_and_new_each_day(new_device, set_clock):
    set_clock("2027-03-01 12:00")
    one, other = new_device(), new_device()
    name = one.get("/progress/today")["puzzle"]
    one.post(f"/coach/puzzles/{name}/result", solved=True)
    answers = [each.get(f"/progress/today?utc_offset={NEPAL}") for each in (one, other)]
    assert [(each["puzzle"], each["puzzle_tried"]) for each in answers] == [(name, 1), (name, 0)]
    set_clock("2027-03-02 12:00")
    assert not one.get("/progress/today")["puzzle_tried"]
    months = [daily_puzzle(date(2027, 3, 1) + timedelta(days)) for days in range(180)]
    assert len(set(months)) == 180
    assert {PUZZLES[name].phase for name in months[:30]} == {"placement", "sliding"}


def test_a_beginner_is_dealt_both_phases(device):
    name, phases = "", []
    for _ in range(16):
        name = device.get(f"/coach/next-puzzle?after={name}")["id"]
        device.post(f"/coach/puzzles/{name}/result", solved=False)
        phases.append(PUZZLES[name].phase)
    assert phases.count("placement") == 8


@pytest.mark.parametrize("side", ["goats", "tigers"])
@pytest.mark.parametrize("phase", ["placement", "sliding"])
def test_puzzles_are_filtered_by_side_and_phase(device, side, phase):
    name = ""
    for _ in range(4):
        name = device.get(f"/coach/next-puzzle?side={side}&phase={phase}&after={name}")["id"]
        assert (PUZZLES[name].side, PUZZLES[name].phase) == (side, phase)


def test_a_finished_game_asks_for_its_accuracy_until_it_has_one(home_with_tables, device):
    game = device.post("/games", side="goats", level=1)
    device.act(game, "moves", move="b1")
    game = device.post(f"/games/{game['id']}/reply")
    assert device.get("/progress")["unreviewed"] == []
    device.act(game, "resign")
    (asked,) = device.get("/progress")["unreviewed"]
    device.post("/coach/review", **asked)
    report = device.get("/progress")
    assert [(each["choices"], each["clean"]) for each in report["accuracy"]] == [(1, 0)]
    assert report["unreviewed"] == []


def test_progress_travels_and_the_gravest_mistake_comes_first(new_device, set_clock):
    here, there = new_device(), new_device()
    for day, (device, clean) in enumerate(((here, 3), (there, 5)), 1):
        set_clock(f"2027-03-0{day} 12:00")
        Visit(device.app).progress.played_today()
        Visit(device.app).progress.record_accuracy("shared", 1.8e9, 8, clean)
    after_c1 = Position().after("c1").after("a1b2").fen()
    mistakes = [
        Mistake("traditional", Position().fen(), "b1", "c1", "?!"),
        Mistake("traditional", after_c1, "c3", "a1", "??"),
    ]
    Visit(here.app).progress.add_mistakes(mistakes)
    for sender, receiver in ((here, there), (there, here), (here, there)):
        receiver.post("/transfer", **sender.get("/transfer"))
    for device in (here, there):
        report = device.get("/progress")
        assert report["days"] == ["2027-03-01", "2027-03-02"]
        assert [each["clean"] for each in report["accuracy"]] == [5]
        first = device.get("/coach/next-puzzle?motif=own")["id"]
        assert device.get(f"/coach/puzzles/{first}")["mark"] == "??"
