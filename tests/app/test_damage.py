"""A damaged store: the damage is named, and the games that can be read are rescued."""

import random
from contextlib import closing

import pytest

import bagh
from bagh.app.settings import Settings
from bagh.app.visit import App

PAGE = 4096


def long_line():
    """It spills over from its row's page to others."""
    game, chance = bagh.Game(start="T3T/GGGGG/GGGGG/GGG1G/TG1GT g 0 4"), random.Random(1)
    while game.ply < 2000:
        if steps := [move for move in game.legal_moves if move.jumped is None]:
            game.play(chance.choice(steps))
        else:
            for _ in range(6):
                game.undo()
    return {"start": game.start.fen(), "moves": list(map(str, game.moves))}


def test_whichever_page_of_games_is_zeroed_the_app_starts_and_every_listed_game_opens(device):
    file = device.app.settings.database
    played = [device.post("/games", side="both", **long_line())]
    played += [device.post("/games", side="both", moves=["c1", "a1b2"]) for _ in range(60)]
    moves = {game["id"]: game["moves"] for game in played}
    device.post("/coach/exercises/place/attempt", moves=["c3"])
    device.app.close()
    whole, kept = file.read_bytes(), []
    with_moves = [at for at in range(PAGE, len(whole), PAGE) if b"c1 " in whole[at : at + PAGE]]
    for at in with_moves:
        file.write_bytes(whole[:at] + bytes(PAGE) + whole[at + PAGE :])
        device.app = App(Settings(file, may_solve=False))
        with closing(device.app):
            listed = device.get("/games?limit=100")["games"]
            assert all(game["moves"] == moves[game["id"]] for game in listed)
            assert device.get(f"/games/{listed[-1]['id']}")["moves"]
            assert device.get("/app")["rescued"].startswith(f"{file.name}.damaged-")
            assert device.get("/coach/puzzles")["standing"]["solved"] == 0
            kept.append(len(listed))
    # A page holds under 40 of these games, and no other page's are lost.
    assert len(played) - 40 < min(kept) < len(played) - 1 <= max(kept) <= len(played)


def test_damage_that_is_met_while_running_names_the_file(device):
    file = device.app.settings.database
    device.post("/games")
    device.app.database.close()
    whole = file.read_bytes()
    file.write_bytes(whole[:PAGE].ljust(len(whole), b"\0"))
    status, answer = device.send("GET", "/games")
    assert (status, answer["error"]["code"]) == (503, "database-damaged")
    assert file.name in answer["error"]["message"]


@pytest.mark.parametrize("missing", [1, PAGE, PAGE + 100, 3 * PAGE])
def test_a_store_that_lacks_its_end_is_rescued(device, missing):
    file = device.app.settings.database
    for _ in range(60):
        device.post("/games", side="both", moves=["c1", "a1b2"])
    device.app.close()
    file.write_bytes(left := file.read_bytes()[:-missing])
    device.app = App(Settings(file, may_solve=False))
    page = device.get("/games?limit=100")
    assert len(page["games"]) >= 60 - 12 * -(-missing // PAGE)
    assert len(page["games"]) <= left.count(b"c1 a1b2")
    device.post("/games")


def test_a_flipped_bit_in_a_game_spoils_that_game_alone(device):
    file, chance = device.app.settings.database, random.Random(1)
    whole = {device.post("/games", moves=[point])["id"] for point in ("c1", "c5")}
    victim = device.act(device.post("/games", moves=["b1", "a1c1"]), "resign")["id"]
    backup = device.get("/transfer")
    device.app.close()
    sound = file.read_bytes()
    end_of_moves = sound.index(b"tigersresignation")
    start, named = sound.rindex(victim.encode(), 0, end_of_moves), 0
    for at in range(start, sound.index(b"}", end_of_moves), 7):
        flipped = bytes([sound[at] ^ 1 << chance.randrange(8)])
        file.write_bytes(sound[:at] + flipped + sound[at + 1 :])
        device.app = App(Settings(file, may_solve=False))
        with closing(device.app):
            page, exported = device.get("/games"), device.get("/transfer")
            assert {game["id"] for game in page["games"]} == whole
            assert (len(exported["games"]), exported["damaged"]) == (2, len(page["damaged"]))
            assert page["damaged"] or device.get("/app")["rescued"]
            for damaged in page["damaged"]:
                named += 1
                assert device.send("GET", f"/games/{damaged}")[1]["error"]["code"] == "game-damaged"
                assert device.send("DELETE", f"/games/{damaged}")[0] == 204
            assert device.post("/transfer", backup)["games_added"] == 1
    assert named > 20
