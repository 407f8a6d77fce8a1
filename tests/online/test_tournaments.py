"""Tournaments through the API: an organiser's powers, results, files, and crashes."""

import asyncio
import csv
import io
import sqlite3
from contextlib import closing

import httpx
import pytest

from bagh.online import backup
from bagh.records import read
from benchmarks.tournament import kill_run, round_starts

pytestmark = pytest.mark.slow

ROOT = "/api/v1/tournaments"
WIN, TIE = {"scores": [1, 0]}, {"scores": [0.5, 0.5]}


def code(answer):
    return None if answer.is_success else answer.json()["error"]["code"]


class Evening:
    def __init__(self, host, names, rounds=3, **terms):
        self.host, self.organiser, self.players = host, host.visitor(), {}
        made = self.organiser.post(ROOT, json={"name": "Club", "rounds": rounds, **terms})
        self.path = f"{ROOT}/{made.json()['id']}"
        for name in names:
            assert self.join(name).status_code == 201

    def join(self, name):
        self.players[name] = self.host.visitor()
        return self.players[name].post(f"{self.path}/players", json={"name": name})

    def ask(self, method, part="", body=None):
        return self.organiser.request(method, self.path + part, json=body)

    def do(self, method, part="", body=None):
        answer = self.ask(method, part, body)
        assert answer.is_success, answer.text
        return answer.json()

    def start(self):
        return self.do("POST", "/rounds")["rounds"][-1]["pairings"]

    def enter(self, round, board, entry):
        return self.do("PUT", f"/rounds/{round}/boards/{board}/result", entry)

    def player(self, name):
        return next(f"/players/{p['id']}" for p in self.do("GET")["players"] if p["name"] == name)

    def seats(self, pairing):
        return [self.players[name].open(pairing["games"][-1]) for name in pairing["players"]]

    def points(self):
        return {line["name"]: line["points"] for line in self.do("GET")["standings"]}

    def claim(self, part):
        key, device = self.do("POST", f"{part}/link")["link"].partition("#")[2], self.host.visitor()
        assert device.post(f"{self.path}/claims", json={"key": key}).is_success
        again = self.host.visitor().post(f"{self.path}/claims", json={"key": key})
        assert code(again) == "online-no-key"
        return device

    def records(self):
        return read(self.ask("GET", "/record").text)


@pytest.mark.parametrize("jars", [1, 10])
def test_the_contract_needs_only_a_cookie_jar(host, jars):
    """With one jar, the organiser types in every name."""
    clients = [httpx.Client(base_url=host.url, trust_env=False, verify=False) for _ in range(jars)]
    for client in clients:
        host.cleanup.callback(client.close)
    organiser, names = clients[0], [f"Player {letter}" for letter in "ABCDEFGHJ"]
    path = f"{ROOT}/{organiser.post(ROOT, json={'name': 'Club', 'rounds': 4}).json()['id']}"
    for number, name in enumerate(names, 1):
        assert clients[number % jars].post(f"{path}/players", json={"name": name}).is_success
    assert organiser.post(f"{path}/rounds").is_success
    watcher = host.visitor()
    view = watcher.get(path).json()
    pairs = [pairing["players"] for pairing in view["rounds"][0]["pairings"]]
    assert [len(pair) for pair in pairs] == [2, 2, 2, 2, 1]
    assert sorted(name for pair in pairs for name in pair) == names
    assert sorted(line["name"] for line in view["standings"]) == names
    assert watcher.get(f"{path}/record").text.count('[Round "1"]') == (4 if jars > 1 else 0)


def test_a_duel_is_scored_from_its_games_and_a_round_is_paired_once(host):
    evening = Evening(host, ["A", "B", "C"])
    duel, bye = evening.start()
    assert (len(duel["players"]), len(bye["players"])) == (2, 1)
    first, second = evening.seats(duel)
    for kind, offer in (("cancel", "draw"), ("offer", "takeback")):
        assert first.refusal(kind, offer=offer) == "online-binding"
    first.play("c1")
    game = first.do("resign")["duel_state"]["next_game"]
    assert code(evening.ask("POST", "/rounds")) == "online-round-unfinished"
    (board,) = evening.do("GET", "/boards")["boards"]
    assert (board["game"], board["duel"], board["absent"]) == (game, 2, ["goats", "tigers"])
    second.visitor.open(game).do("resign")
    one, other = duel["players"]
    assert evening.points() == {one: 1, other: 0, bye["players"][0]: 1}
    tags = [
        [r.tags[t] for t in ("Round", "Goats", "Tigers", "GoatsPoints")] for r in evening.records()
    ]
    assert tags == [["1", one, other, "1"], ["1", other, one, "0"]]
    answers = [code(evening.ask("POST", "/rounds")) for _ in range(2)]
    assert (answers, len(evening.do("GET")["rounds"])) == ([None, "online-round-unfinished"], 2)


def test_no_clock_runs_for_somebody_who_never_came(host):
    evening = Evening(host, "AB", 1, duels=False, control={"seconds": 60})
    (pairing,) = evening.start()
    goats = evening.players[pairing["players"][0]].open(pairing["games"][0])
    goats.play("c1")
    host.wait(3000)
    assert goats.until("ping")["clock"] == {"goats": 60_000, "tigers": 60_000, "running": None}
    assert evening.enter(1, 1, {**WIN, "forfeit": True})["status"] == "over"
    assert goats.until("event")["outcome"] == {"winner": None, "reason": "stopped"}
    (record,) = evening.records()
    assert (record.outcome.result, record.outcome.reason, len(record.plies)) == (
        "1-0",
        "forfeit",
        1,
    )


def test_a_correction_changes_the_standings_and_no_later_pairing(host):
    evening = Evening(host, "ABCD", duels=False)
    played, _ = evening.start()
    evening.seats(played)[0].do("resign")
    evening.enter(1, 2, TIE)
    second = evening.start()
    goats, tigers = played["players"]
    assert evening.enter(1, 1, WIN)["rounds"][1]["pairings"] == second
    assert (evening.points()[goats], evening.points()[tigers]) == (1, 0)
    evening.do("DELETE", "/rounds/1/boards/1/result")
    assert (evening.points()[goats], evening.points()[tigers]) == (0, 1)
    for entry in ({}, {"scores": [1, 1]}, {"scores": [1]}, {**TIE, "forfeit": True}):
        assert code(evening.ask("PUT", "/rounds/1/boards/1/result", entry)) == "online-bad-result"
    assert code(evening.ask("PUT", "/rounds/0/boards/1/result", WIN)) == "online-no-pairing"


def test_ties_are_broken_by_the_points_of_those_met_and_of_those_beaten(host):
    evening = Evening(host, "ABCD")
    winners = {"AB": "A", "AC": "A", "AD": "D", "BC": "B", "BD": "B", "CD": "C"}
    for number in (1, 2, 3):
        for pairing in evening.start():
            winner = winners["".join(sorted(pairing["players"]))]
            scores = [int(name == winner) for name in pairing["players"]]
            view = evening.enter(number, pairing["board"], {"scores": scores})
    fields = ("rank", "name", "points", "opponents_points", "beaten_points")
    assert [tuple(line[field] for field in fields) for line in view["standings"]] == [
        (1, "A", 2, 4, 3),
        (2, "B", 2, 4, 2),
        (3, "D", 1, 5, 2),
        (4, "C", 1, 5, 1),
    ]
    assert code(evening.ask("POST", "/rounds")) == "online-last-round"
    assert code(evening.ask("PUT", "", {"rounds": 2})) == "online-rounds"
    assert evening.do("PUT", "", {"rounds": 4})["status"] == "playing"


def test_a_duel_on_wood_is_worked_out_from_its_two_games(host):
    evening = Evening(host, "A")
    evening.do("POST", "/players", {"name": "B", "wooden": True})
    (pairing,) = evening.start()
    assert pairing["games"] == []
    games = [{"winner": "tigers", "goats_lost": 5, "moves": moves} for moves in (22, 31)]
    assert evening.enter(1, 1, {"games": games})["rounds"][0]["pairings"][0]["scores"] == [0, 1]
    found = [(record.tags["Goats"], record.outcome.result) for record in evening.records()]
    assert found == [(name, "0-1") for name in pairing["players"]]


def test_latecomers_wait_and_the_withdrawn_keep_their_results(host):
    evening = Evening(host, "ABX")
    evening.do("DELETE", evening.player("X"))
    evening.start()
    evening.enter(1, 1, TIE)
    for name in "CDE":
        assert evening.join(name).json()["players"][-1]["status"] == "waiting"
    for name in "CD":
        evening.do("PUT", evening.player(name), {"admit": True})
    evening.do("DELETE", evening.player("A"))
    pair, bye = evening.start()
    assert (sorted(pair["players"]), bye["players"]) == (["C", "D"], ["B"])
    assert evening.points() == {"A": 0.5, "B": 1.5, "C": 0, "D": 0}


def test_a_seat_and_the_organisers_role_move_by_private_links(host):
    evening = Evening(host, "AB")
    (pairing,) = evening.start()
    dead, tigers = evening.seats(pairing)
    name = pairing["players"][0]
    phone = evening.claim(evening.player(name))
    assert dead.refusal("move", move="c1") == "online-watching"
    goats = phone.open(dead.game)
    goats.play("c1")
    evening.do("PUT", evening.player(name), {"name": "Renamed"})
    assert tigers.view()["names"]["goats"] == "Renamed"
    second = goats.do("resign")["duel_state"]["next_game"]
    laptop = evening.claim("/organiser")
    host.restart()
    assert phone.open(second).first["seat"] == "tigers"
    assert code(evening.ask("PUT", "", {"rounds": 1})) == "online-not-organiser"
    assert laptop.put(evening.path, json={"rounds": 1}).is_success
    lists = [
        len(each.get(ROOT).json()) for each in (laptop, phone, evening.organiser, dead.visitor)
    ]
    assert lists == [1, 1, 0, 0]


def test_nobody_else_has_the_organisers_powers(host):
    evening = Evening(host, "AB")
    evening.start()
    player, result, before = evening.player("A"), "/rounds/1/boards/1/result", evening.do("GET")
    for method, part, body in (
        ("PUT", "", {"rounds": 1}),
        ("POST", "/rounds", None),
        ("POST", "/players", {"name": "C", "wooden": True}),
        ("PUT", player, {"name": "C"}),
        ("DELETE", player, None),
        ("POST", f"{player}/link", None),
        ("POST", "/organiser/link", None),
        ("PUT", result, WIN),
        ("DELETE", result, None),
    ):
        answer = evening.players["A"].request(method, evening.path + part, json=body)
        assert (answer.status_code, code(answer)) == (403, "online-not-organiser")
    assert evening.do("GET") == before


def test_no_two_names_look_the_same_and_the_limits_hold(make_host):
    evening = Evening(make_host(tournament_players=2, tournament_rounds=3), ["Maya"])
    maya, path = evening.players["Maya"], f"{evening.path}/players"
    assert [code(maya.post(path, json={"name": n})) for n in ("Maya", "M")] == [
        None,
        "online-joined",
    ]
    assert code(evening.ask("POST", "/rounds")) == "online-few-players"
    found = [code(evening.join(name)) for name in ("МАYА", "Bo", "Cy")]
    assert found == ["online-name-taken", None, "online-many-players"]
    assert code(evening.ask("PUT", evening.player("Bo"), {"name": "maya"})) == "online-name-taken"
    assert code(evening.organiser.post(ROOT, json={"name": "x", "rounds": 4})) == "online-rounds"


def test_names_stay_text_in_the_files_and_the_commands_read_them(
    host, tmp_path, run_bagh, solved_home
):
    names = ["=1+1", 'a;@b,"c', '"] 1-0 {x', "माया", "-Zoé", "+李"]
    evening = Evening(host, names, duels=False, name='Club "7"')
    played, stopped, _ = evening.start()
    goats, tigers = evening.seats(played)
    goats.play("c1")
    tigers.play("a1b2")
    goats.do("resign")
    evening.enter(1, stopped["board"], TIE)
    table = evening.ask("GET", "/standings.csv")
    cells = {row["name"] for row in csv.DictReader(io.StringIO(table.content.decode("utf-8-sig")))}
    assert cells == {"'=1+1", "a;'@b,\"c", '"] 1-0 {x', "माया", "'-Zoé", "'+李"}
    file = tmp_path / "games.pgn"
    file.write_bytes(evening.ask("GET", "/record").content)
    converted = list(read(run_bagh("convert", file).stdout))
    assert {game.tags[side] for game in converted for side in ("Goats", "Tigers")} == set(names)
    assert {game.tags["Event"] for game in converted} == {'Club "7"'}
    assert [game.outcome and game.outcome.result for game in converted] == ["0-1", "1/2-1/2", None]
    reviewed = run_bagh("review", file, home=solved_home)
    assert reviewed.returncode == 0, reviewed.stderr
    assert all(name in reviewed.stdout for name in played["players"])


def test_a_backup_holds_tournaments_and_a_damaged_one_spoils_no_other(host, tmp_path):
    damaged, evening = Evening(host, "AB"), Evening(host, "ABC")
    evening.start()
    before = evening.enter(1, 1, WIN)
    backup.back_up(host.folder, tmp_path / "saved.zip")
    evening.start()
    host.stop()
    backup.restore(host.folder, tmp_path / "saved.zip")
    with closing(sqlite3.connect(host.folder / backup.ONLINE)) as db, db:
        db.execute("UPDATE tournaments SET state = replace(state, 'id', 'ie') WHERE rowid = 1")
    host.start()
    assert evening.do("GET") == before
    assert code(damaged.ask("GET")) == "online-no-tournament"


def test_a_failed_write_pairs_nothing(host, pragma):
    evening = Evening(host, "AB")
    pragma("query_only = ON")
    assert code(evening.ask("POST", "/rounds")) == "online-storage"
    pragma("query_only = OFF")
    assert evening.do("GET")["rounds"] == []
    evening.start()
    assert len(evening.players["A"].get("/api/v1/online/games").json()) == 1


def test_kills_lose_no_result_and_pair_no_round_twice(home):
    tally = asyncio.run(kill_run(home, kills=3, seed=1))
    assert (tally["kills"], tally["results"] > 0, tally["rounds"] > 0) == (3, True, True)


def test_every_player_is_called_to_their_board(home):
    assert len(asyncio.run(round_starts(home, players=7, rounds=2))) == 2
