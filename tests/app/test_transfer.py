"""Games and progress move between devices in one file, and are merged."""

import json
import random
import time

import pytest

from bagh.app import progress
from bagh.app.visit import Visit
from bagh.coach import shipped_puzzles

NOTHING_NEW = {
    "games_added": 0,
    "games_continued": 0,
    "games_deleted": 0,
    "puzzles": 0,
    "mistakes": 0,
}
#: A file as version 1 wrote it.
VERSION_1 = """{"format":"bagh-transfer","version":1,"games":[{"side":"goats","level":3,
"rules":"standard","start":"T3T/5/5/5/T3T g 20 0","moves":"b1 a1c1","outcome":{"winner":"tigers",
"reason":"resignation"},"created":1798000000.25,"updated":1798000060.5}],"progress":{"rating":912.5,
"puzzles":[{"puzzle":"of-a-later-release","solved":true,"updated":1798000000}],"mistakes":[{
"rules":"traditional","position":"T3T/5/5/5/T3T g 20 0","played":"b1","better":"c1 a3","streak":0,
"due":1}],"missed":[{"position":"T3T/5/5/5/T3T g 20 0","idea":"defence","updated":1798000000}],
"lesson_steps":["place"]}}"""


def carry(source, target):
    return target.post("/transfer", source.get("/transfer"))


def stories(device):
    games = device.get("/games?limit=100")["games"]
    return sorted((" ".join(game["moves"]), str(game["outcome"])) for game in games)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_version_1_opens_whole_and_only_once(device, encoding):
    file = VERSION_1.replace("\n", "\r\n").encode(encoding)
    assert device.post("/transfer", file)["games_added"] == 1
    old, new = json.loads(VERSION_1), device.get("/transfer")
    assert old["games"][0].items() <= new["games"][0].items()
    assert old["progress"].pop("mistakes")[0].items() <= new["progress"]["mistakes"][0].items()
    assert old["progress"].items() <= new["progress"].items()
    assert NOTHING_NEW.items() <= device.post("/transfer", file).items()
    assert device.get("/transfer") == new
    assert device.get("/coach/puzzles/own-1")["played"] == "b1"


def test_a_game_goes_on_at_the_other_device_and_a_fork_keeps_both(new_device):
    phone, desktop = new_device(), new_device()
    on_phone = phone.post("/games", side="both", moves=["c1"])
    carry(phone, desktop)
    on_desktop = desktop.act(desktop.get("/games")["games"][0], "moves", move="a1b2")
    assert carry(phone, desktop)["games_known"] == 1
    assert carry(desktop, phone)["games_continued"] == 1
    stale = {"revision": on_phone["revision"], "move": "c5"}
    assert phone.refusal(f"/games/{on_phone['id']}/moves", stale) == (409, "stale")
    phone.act(phone.get(f"/games/{on_phone['id']}"), "moves", move="c5")
    desktop.act(on_desktop, "moves", move="a3")
    assert carry(phone, desktop)["games_added"] == carry(desktop, phone)["games_added"] == 1
    assert [moves for moves, _ in stories(phone)] == ["c1 a1b2 a3", "c1 a1b2 c5"]


def only_game(device):
    (game,) = device.get("/games")["games"]
    return game


def test_a_take_back_travels_and_the_move_does_not_come_back(new_device):
    phone, desktop = new_device(), new_device()
    game = phone.post("/games", side="both", moves=["c1", "a1b2"])
    old_file = phone.get("/transfer")
    carry(phone, desktop)
    game = phone.act(game, "take-back")
    carry(desktop, phone), carry(phone, desktop)
    assert only_game(phone)["moves"] == only_game(desktop)["moves"] == ["c1"]
    phone.act(game, "moves", move="e5d4")
    desktop.post(f"/games/{only_game(desktop)['id']}/helped")
    carry(phone, desktop), desktop.post("/transfer", old_file)
    game = only_game(desktop)
    assert (game["moves"], game["hints"], game["take_backs"]) == (["c1", "e5d4"], 1, 1)


@pytest.mark.parametrize("played_on", [False, True])
def test_a_deletion_travels_but_spares_a_game_that_was_played_on(new_device, played_on):
    phone, desktop = new_device(), new_device()
    game = phone.post("/games", side="both", moves=["c1"])
    carry(phone, desktop)
    phone.send("DELETE", f"/games/{game['id']}")
    if played_on:
        desktop.act(only_game(desktop), "moves", move="a1b2")
    assert carry(desktop, phone)["games_added"] == played_on
    assert carry(phone, desktop)["games_deleted"] == (not played_on)
    assert len(stories(phone)) == len(stories(desktop)) == played_on


def act_at_random(chance, device):
    """Change one game, with few moves to choose from, so that devices often choose alike."""
    games = device.get("/games?limit=100")["games"]
    action = chance.choice(["new", "delete", "resign", *["take-back"] * 3, *["move"] * 6])
    if action == "new" or not games:
        return device.post("/games", side="both")
    game = device.get(f"/games/{chance.choice(games)['id']}")
    if action == "delete":
        return device.send("DELETE", f"/games/{game['id']}")
    if game["outcome"] or (action == "take-back" and game["can_take_back"]):
        return device.act(game, "take-back")
    if action == "resign":
        return device.act(game, "resign")
    return device.act(game, "moves", move=chance.choice(game["state"]["legal"][:2]))


@pytest.mark.parametrize("seed", range(4))
def test_somebody_who_always_carries_the_file_has_the_same_games_everywhere(new_device, seed):
    chance, devices, files = random.Random(seed), [new_device() for _ in range(3)], []
    here = devices[0]
    for _ in range(25):
        for _ in range(chance.randrange(4)):
            act_at_random(chance, here)
        wanted = stories(here)
        files.append(here.get("/transfer"))
        here = chance.choice(devices)
        for file in chance.sample([files[-1], chance.choice(files)], 2):
            here.post("/transfer", file)
        assert stories(here) == wanted


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_played_three_devices_come_to_agree_and_lose_nothing(new_device, seed):
    chance, devices = random.Random(seed), [new_device() for _ in range(3)]
    for _ in range(70):
        here, there = chance.sample(devices, 2)
        if chance.random() < 0.3:
            carry(here, there)
        elif chance.random() < 0.1:
            puzzle = chance.choice(shipped_puzzles()[:6])
            here.post(f"/coach/puzzles/{puzzle.id}/result", solved=chance.random() < 0.5)
        else:
            act_at_random(chance, here)
    # What was done last on each device has been seen by no other, and so must be kept.
    latest = set()
    for device, move in zip(devices, (2, 3, 4), strict=True):
        for game in device.get("/games?limit=100")["games"]:
            if legal := device.get(f"/games/{game['id']}")["state"]["legal"]:
                latest.add(" ".join(device.act(game, "moves", move=legal[move])["moves"]))
    ring = list(zip(devices, devices[1:] + devices[:1], strict=True))
    for here, there in ring * 2:
        carry(here, there)
    assert stories(devices[0]) == stories(devices[1]) == stories(devices[2])
    assert latest <= {moves for moves, _ in stories(devices[0])}
    assert len({device.get("/coach/puzzles")["standing"]["solved"] for device in devices}) == 1
    assert all(NOTHING_NEW.items() <= carry(here, there).items() for here, there in ring)


def test_only_somebody_who_has_done_nothing_loses_anything_by_age(new_device, monkeypatch):
    now, year = time.time(), 365 * 86400
    importer, player, elsewhere, idle = devices = [new_device() for _ in range(4)]
    with monkeypatch.context() as long_ago:
        long_ago.setattr(time, "time", lambda: now - 2 * year)
        for device in devices[1:]:
            device.post("/games", moves=["c1"])
            device.post("/coach/exercises/place/attempt", moves=["c3"])
    carry(idle, importer)
    player.post("/games")
    for device in devices:
        device.app.expire(now - year, active=["local"] * (device is elsewhere))
    files = [device.get("/transfer") for device in devices]
    assert [len(file["games"]) for file in files] == [1, 2, 1, 0]
    assert [len(file["progress"]["lesson_steps"]) for file in files] == [1, 1, 1, 0]


def test_a_rating_follows_its_puzzles_and_a_learnt_mistake_stays_learnt(new_device):
    phone, desktop = new_device(), new_device()
    file = json.loads(VERSION_1)
    phone.post("/transfer", file)
    solved = desktop.post(f"/coach/puzzles/{shipped_puzzles()[0].id}/result", solved=True)
    file["progress"]["mistakes"][0].update(streak=3, due=None)
    desktop.post("/transfer", file)
    carry(phone, desktop), carry(desktop, phone)
    standing = desktop.get("/coach/puzzles")["standing"]
    assert standing == phone.get("/coach/puzzles")["standing"]
    assert standing["rating"] == pytest.approx((912.5 + solved["rating"]) / 2, abs=1)
    assert (standing["solved"], standing["mistakes"], standing["later"]) == (1, 0, 0)


def test_mistakes_from_a_file_never_push_out_those_here(device):
    Visit(device.app).progress.add_mistakes(
        progress.Mistake("standard", str(number), "a1", "b1")
        for number in range(progress.MAX_MISTAKES)
    )
    merged = device.post("/transfer", VERSION_1.encode())
    assert (merged["mistakes"], merged["mistakes_left_out"]) == (0, 1)


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        (VERSION_1, "1. c1 a1b2", "transfer-format", "not a file"),
        (VERSION_1, "", "transfer-format", "not a file"),
        (VERSION_1, VERSION_1[:300], "transfer-cut", "cut short"),
        ('"version":1', '"version":3', "transfer-newer", "upgrade"),
        ("b1 a1c1", "b1 a1b1", "transfer-unsound", "b1 is occupied"),
        ('"level":3', '"level":null', "transfer-unsound", "file.games.0"),
        ("resignation", "blocked", "transfer-unsound", "file.games.0"),
        ("1798000060.5", "1e30", "transfer-unsound", "file.games.0.updated"),
        ('"level":3', '"level":3,"duel":2', "transfer-unsound", "file.games.0"),
        ("912.5", "NaN", "transfer-unsound", "file.progress.rating"),
        ('"c1 a3"', '"a1"', "transfer-unsound", "file.progress.mistakes.0"),
        ('"c1 a3"', '""', "transfer-unsound", "file.progress.mistakes.0"),
        ('"place"', '"\\ud800"', "transfer-unsound", "file.progress.lesson_steps.0"),
    ],
    ids=lambda value: value[:16],
)
def test_an_unsound_file_is_told_its_fault_and_changes_nothing(device, old, new, code, words):
    before = device.get("/transfer")
    status, answer = device.send("POST", "/transfer", VERSION_1.replace(old, new).encode())
    assert (status, answer["error"]["code"]) == (422, code)
    assert words in answer["error"]["message"]
    assert device.get("/transfer") == before


def test_the_limits_hold(new_device):
    full = new_device(games_per_visitor=1)
    full.post("/games")
    before = full.get("/transfer")
    assert full.refusal("/transfer", VERSION_1.encode()) == (409, "too-many-saved-games")
    assert full.get("/transfer") == before
    padded = VERSION_1.encode() + b" " * 2_000_000
    assert new_device().post("/transfer", padded)["games_added"] == 1
    assert new_device(hosted=True).refusal("/transfer", padded) == (413, "too-large")
    assert full.refusal("/transfer", padded * 10) == (413, "too-large")
