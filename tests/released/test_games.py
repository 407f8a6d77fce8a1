"""Saved games, a transfer file and a link as version 1 of each held them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.app.conftest import Device

#: Release 16ddb1e wrote both, from the same games. Two of those are forks of one.
STORE, FILE = (Path(__file__).with_name(name) for name in ("games-1.sql", "transfer-1.json"))
#: The second game of a duel under house rules, with names and an offer of a draw.
LINK = "/m/1aba6oddhaf7x4cqton2gc3temfzgilddmfyhi5lsmvzt2myaarng7q5lbtq"
LINK += "kjlxaus7objfp4csl4aqaaiaacliaaabqaaqla2p5es56"


def upgraded(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    return Device(path)


@pytest.fixture
def device(tmp_path):
    device = upgraded(tmp_path / "games.sqlite", STORE.read_text("utf-8"))
    with closing(device.app):
        yield device


def test_a_store_opens_whole_and_knows_the_games_of_its_own_old_file(device):
    old, new = json.loads(FILE.read_bytes()), device.get("/transfer")
    assert len(old["games"]) == 4
    for before, after in zip(old["games"], new["games"], strict=True):
        assert before.items() <= after.items()
    assert device.get("/games/ef326acf4379")["goats"]["goats_lost"] == 1
    assert device.get("/games?waiting=true")["total"] == 2
    assert device.post("/transfer", FILE.read_bytes())["games_known"] == 4


def test_an_old_file_undoes_no_later_take_back_or_deletion(device):
    device.act(device.get("/games/708544e970aa"), "take-back")
    device.send("DELETE", "/games/ef326acf4379")
    before = device.get("/games")
    assert device.post("/transfer", FILE.read_bytes())["games_known"] == 4
    assert device.get("/games") == before


@pytest.mark.parametrize(
    ("old", "new"),
    [("'b1 a1c1'", "'b1 a1b1'"), ("'resignation'", "'resignatiol'"), ("'goats',2", "'goats',66")],
)
def test_a_game_that_was_damaged_before_the_upgrade_spoils_only_itself(tmp_path, old, new):
    device = upgraded(tmp_path / "games.sqlite", STORE.read_text("utf-8").replace(old, new))
    with closing(device.app):
        page = device.get("/games")
    assert (len(page["games"]), page["damaged"]) == (3, ["ef326acf4379"])


def test_a_link_of_version_1_opens_whole(device):
    game = device.post("/messages", text=LINK)["game"]
    assert (game["rules"], game["moves"]) == ("standard,captures=3", ["c1", "a1b2", "c5"])
    assert (game["side"], game["message"]["offer"]) == ("tigers", "goats")
    assert game["names"] == {"goats": "Zoë", "tigers": "माया"}
    assert game["duel"]["to_beat"] == {"winner": "tigers", "goats_lost": 1, "moves": 1}
