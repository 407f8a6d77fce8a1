"""Games played on a wooden board: saved from a record, or timed at one screen."""

import time
from types import SimpleNamespace

import pytest

RECORD = '[Goats "माया"]\n[Tigers "Zoë"]\n[Date "2001.02.03"]\n\n1. c1 a1b2 2. c5 {good} 1-0'
REPEATS = '[Goats "A"]\n[FEN "T1GGT/GGGGG/GG1GG/GGGGG/TG1GT t 0 2"]\n\n'
REPEATS += "1... a5b5 2. c2c3 b5a5 3. c3c2 a5b5"


def test_an_imported_game_keeps_its_names_and_result_and_is_saved_once(new_device):
    device, other = new_device(), new_device()
    study = device.post("/records/read", RECORD.encode())["study"]
    game = device.post("/records/save", study)
    assert (game["kind"], game["names"]) == ("imported", {"goats": "माया", "tigers": "Zoë"})
    assert (game["outcome"]["winner"], game["can_take_back"]) == ("goats", False)
    assert device.post("/records/save", study)["id"] == game["id"]
    other.post("/records/save", study)
    assert other.post("/transfer", device.get("/transfer"))["games_added"] == 0
    assert '[Date "2001.02.03"]' in device.get(f"/games/{game['id']}/record")["text"]
    long_tag = study | {"tags": {"Event": "x" * 301}}
    assert device.refusal("/records/save", long_tag) == (422, "too-many-tags")


def test_a_game_that_repeats_is_offered_under_other_rules_or_up_to_that_move(device):
    contents = device.post("/records/read", REPEATS.encode())
    assert contents["study"] is None and contents["games"][0]["repeats"]
    assert (contents["repetition"]["number"], contents["repetition"]["move"]) == (3, "c3c2")
    saved = {
        way["way"]: device.post("/records/save", way["study"])
        for way in contents["repetition"]["ways"]
    }
    assert {way: (game["rules"], len(game["moves"])) for way, game in saved.items()} == {
        "allowed": ("standard,reprieve=on", 5),
        "before": ("traditional", 3),
    }
    assert {game["names"]["goats"] for game in saved.values()} == {"A"}


@pytest.fixture
def wall(monkeypatch):
    wall = SimpleNamespace(now=1_800_000_000.0)
    monkeypatch.setattr(time, "time", lambda: wall.now)
    return wall


def test_a_clock_starts_at_the_first_move_pauses_and_falls_with_no_page_open(new_device, wall):
    device, other = new_device(), new_device()

    def after(seconds):
        wall.now += seconds
        clock = device.get(f"/games/{game['id']}")["clock"]
        return clock["goats"], clock["tigers"]

    game = device.post("/games", side="both", clock={"seconds": 60, "increment": 5})
    assert after(100) == (60, 60)
    game = device.act(game, "moves", move="c1")
    assert after(10) == (65, 50)
    game = device.act(game, "clock", running=False)
    assert after(1000) == (65, 50)
    game = device.act(game, "moves", move="a1b2")
    assert after(20) == (45, 55)
    other.post("/transfer", device.get("/transfer"))
    assert after(46) == (0, 55)
    late = {"revision": game["revision"], "move": "c5"}
    assert device.refusal(f"/games/{game['id']}/moves", late) == (422, "game-over")
    assert device.get("/games")["games"][0]["outcome"] == {"winner": "tigers", "reason": "time"}
    carried = other.get(f"/games/{other.get('/games')['games'][0]['id']}")
    assert (carried["outcome"], carried["clock"]["goats"]) == (None, 45)
    resumed = device.act(game, "take-back")
    assert (resumed["moves"], resumed["outcome"], resumed["clock"]) == (["c1", "a1b2"], None, None)
    assert device.refusal("/games", {"clock": {"seconds": 60}}) == (422, "invalid-request")
