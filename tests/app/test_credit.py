"""Duels, personal bests and the next step, against the computer and at one screen."""

import json

import pytest

from bagh.app import credit
from bagh.players import LEVELS


def play(device, game, moves):
    """Make so many moves, the first that is legal each time."""
    for _ in range(moves):
        game = device.act(game, "reply")
        game = device.act(game, "moves", move=game["state"]["legal"][0])
    return game


def lose_after(device, moves, **terms):
    return device.act(play(device, device.post("/games", level=1, **terms), moves), "resign")


def test_a_best_is_kept_by_level_and_rules_and_help_sets_none(device):
    first = lose_after(device, 2)["credit"]
    assert (first["new_best"], first["best"]) == (True, None)
    shorter = lose_after(device, 1)["credit"]
    assert (shorter["new_best"], shorter["best"]["moves"]) == (False, 2)
    assert not lose_after(device, 2)["credit"]["new_best"]
    assert lose_after(device, 1, rules="standard")["credit"]["new_best"]
    hinted = play(device, device.post("/games", level=1), 4)
    device.post(f"/games/{hinted['id']}/helped")
    undone = device.act(play(device, device.post("/games", level=1), 5), "take-back")
    set_up = play(device, device.post("/games", level=1, moves=["c1", "a1b2"]), 3)
    for game in (hinted, undone, set_up):
        ended = device.act(game, "resign")
        assert ended["assisted"] and not ended["credit"]["new_best"]
    tapped = play(device, device.post("/games", level=1, moves=["c1"]), 2)
    best = device.act(tapped, "resign")
    assert (best["credit"]["new_best"], best["credit"]["step"]) == (True, "review")
    (level,) = device.get("/results")["levels"]
    assert level["goats"] == {"won": 0, "drawn": 0, "lost": 8, "assisted": 3, "best": best["goats"]}


def test_a_duel_swaps_the_sides_shows_what_to_beat_and_travels(new_device):
    phone, desktop = new_device(), new_device()
    unfinished = phone.post("/games", duel=True)
    assert phone.refusal(f"/games/{unfinished['id']}/second-game", {}) == (422, "no-second-game")
    first = lose_after(phone, 3, duel=True)
    assert first["credit"]["step"] == "second-game"
    assert [game["id"] for game in phone.get("/games?waiting=true")["games"]] == [first["id"]]
    second = phone.act(first, "second-game")
    assert phone.act(first, "second-game")["id"] == second["id"]
    assert (second["side"], second["duel"]["to_beat"]) == ("tigers", first["goats"])
    assert not phone.get(f"/games/{first['id']}")["can_take_back"]
    phone.send("DELETE", f"/games/{first['id']}")
    desktop.post("/transfer", phone.get("/transfer"))
    (there,) = desktop.get("/games?waiting=true")["games"]
    # Giving up with the tigers hands the goats a win, which beats any loss.
    assert desktop.act(there, "resign")["duel"]["score"] == 1
    results = desktop.get("/results")
    assert results["levels"][0]["duels"] == {"won": 0, "tied": 0, "lost": 1}
    assert results["suggested_level"] is None


@pytest.mark.parametrize(("helped", "step"), [(False, "next-level"), (True, "unaided")])
def test_a_duel_won_unaided_suggests_the_next_level(device, helped, step):
    game = device.post("/games", level=1, side="tigers", duel=True, rules="standard,captures=1")
    if helped:
        device.post(f"/games/{game['id']}/helped")
    device.act(game, "resign")
    file = device.get("/transfer")
    # The computer's goats fell at once.
    file["games"][0] |= {"moves": "b1 a1c1", "outcome": None}
    device.post("/transfer", file)
    second = device.act(device.get(f"/games/{game['id']}"), "second-game")
    for move in ("c1", "c5"):
        second = device.act(second, "reply")
        legal = second["state"]["legal"]
        second = device.act(second, "moves", move=move if move in legal else legal[0])
    second = device.act(second, "resign")
    assert (second["duel"]["score"], second["credit"]["step"]) == (1, step)
    assert device.get("/results")["suggested_level"] == (None if helped else 2)


def test_two_at_one_screen_swap_names_and_get_a_fresh_clock(device):
    terms = {"names": {"goats": "A", "tigers": "B"}, "clock": {"seconds": 60}}
    first = device.act(
        play(device, device.post("/games", side="both", duel=True, **terms), 2), "resign"
    )
    second = device.act(first, "second-game")
    assert second["names"] == {"goats": "B", "tigers": "A"}
    assert (second["clock"]["tigers"], second["clock"]["since"]) == (60, None)
    assert device.act(play(device, second, 2), "resign")["duel"]["score"] == 0.5
    assert '[Goats "B"]' in device.get(f"/games/{second['id']}/record")["text"]


def test_the_goats_are_told_how_long_they_have_held_and_a_duel_has_no_claim(
    home_with_tables, device, siege
):
    assert device.post("/games")["held"] is None
    goats = device.post("/games", **siege)
    assert (goats["held"], goats["settled"], goats["can_claim"]) == (8, "siege", False)
    assert device.post("/games", **siege, side="tigers")["can_claim"]
    assert not device.post("/games", **siege, side="tigers", duel=True)["can_claim"]


def test_perfect_goats_are_measured_against_every_level(device):
    measured = json.loads(credit.PAR_FILE.read_bytes())
    assert measured["version"] == credit.PAR_VERSION
    levels = measured["rules"]["traditional"]
    assert list(levels) == [str(level.number) for level in LEVELS]
    assert levels["8"]["wins"] == levels["8"]["draws"] == 0  # The start is a siege.
    assert lose_after(device, 1)["credit"]["par"] == levels["1"]
    assert lose_after(device, 1, side="tigers")["credit"]["par"] is None
