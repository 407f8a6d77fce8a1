"""A store with a zeroed page: the file is named, and the games that can be read are rescued."""

import random
from contextlib import closing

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
