"""Saved games through the API."""

import random
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

import bagh
from bagh import records
from bagh.players import Player
from bagh.server.app import create_app
from bagh.tables.blocks import OutOfReachError
from bagh.tables.lookup import tables_from

SIEGE = "GTGGG/GGTG1/GG1T1/GGTGG/GGGGG g 0 2"


def start(client, **options):
    answer = client.post("/api/v1/games", json=options)
    assert answer.status_code == 201, answer.text
    return answer.json()


def act(client, game, action, **body):
    body = {"revision": game["revision"], **body}
    return client.post(f"/api/v1/games/{game['id']}/{action}", json=body)


def refusal(answer):
    return answer.status_code, answer.json()["error"]["code"]


def open_client(settings, **options):
    return TestClient(create_app(settings, **options), base_url="http://127.0.0.1")


def held_line(tables, plies):
    """Quiet moves from SIEGE that keep its value."""
    game = bagh.Game(tables.rules, SIEGE)
    while game.ply < plies:
        safe = [move for move in tables.probe(game).safe_moves if move.jumped is None]
        game.play(min(safe, key=lambda move: game.occurrences(game.position.after(move))))
    return {"rules": str(tables.rules), "start": SIEGE, "moves": list(map(str, game.moves))}


def test_a_move_and_its_reply_outlive_the_server(app_settings):
    with open_client(app_settings) as client:
        game = act(client, start(client, level=1), "moves", move="C1").json()
        game = act(client, game, "reply").json()
    with open_client(app_settings) as client:
        assert client.get(f"/api/v1/games/{game['id']}").json() == game
    assert game["moves"][0] == "c1"
    assert (len(game["moves"]), game["state"]["turn"], game["source"]) == (2, "goats", "search")


def test_a_refused_move_says_why_and_changes_nothing(client):
    game = start(client)
    answer = act(client, game, "moves", move="a1")
    assert refusal(answer) == (422, "occupied-by-tiger")
    assert answer.json()["error"]["message"] == "a1 is occupied by a tiger"
    assert client.get(f"/api/v1/games/{game['id']}").json() == game


def test_the_computers_pieces_cannot_be_moved(client):
    game = start(client, side="tigers")
    assert refusal(act(client, game, "moves", move="c1")) == (422, "not-your-turn")


def test_of_many_moves_from_one_revision_exactly_one_is_kept(client):
    game = start(client, side="both")
    points = ["b1", "c1", "d1", "a2", "a3", "a4", "c3", "c5"]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda point: act(client, game, "moves", move=point), points))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    kept = [point for point, answer in zip(points, answers, strict=True) if answer.is_success]
    assert client.get(f"/api/v1/games/{game['id']}").json()["moves"] == kept


def test_two_requests_for_a_reply_give_one_move(client):
    game = start(client, side="tigers", level=1)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: act(client, game, "reply").json(), range(4)))
    assert len({tuple(answer["moves"]) for answer in answers}) == 1
    assert len(answers[0]["moves"]) == 1


@pytest.mark.parametrize(
    ("side", "played", "left"), [("goats", 3, 2), ("goats", 2, 0), ("tigers", 3, 1), ("both", 2, 1)]
)
def test_take_back_returns_to_before_the_persons_last_move(client, side, played, left):
    moves = ["c1", "a1b2", "b1"]
    game = start(client, side=side, moves=moves[:played])
    assert act(client, game, "take-back").json()["moves"] == moves[:left]


def test_there_is_nothing_to_take_back_before_the_persons_first_move(client):
    game = start(client, side="tigers", moves=["c1"])
    assert not game["can_take_back"]
    assert refusal(act(client, game, "take-back")) == (422, "nothing-to-undo")


def test_the_person_resigns_even_on_the_computers_turn(client):
    game = act(client, start(client, side="goats", moves=["c1"]), "resign").json()
    assert game["outcome"] == {"winner": "tigers", "reason": "resignation"}
    assert act(client, game, "reply").json()["moves"] == ["c1"]
    assert refusal(act(client, game, "moves", move="b1")) == (422, "game-over")


def test_perfect_play_takes_a_draw_only_when_it_is_not_winning(home_with_tables, client):
    goats_win = "G1T1G/GGGGG/TGGGG/G1GGT/GGGGT g 0 2"
    winning = start(client, side="tigers", level=8, start=goats_win)
    losing = start(client, side="goats", level=8, start=goats_win)
    assert act(client, winning, "draw").json()["outcome"] is None
    assert act(client, losing, "draw").json()["outcome"] == {"winner": None, "reason": "agreement"}


def test_a_siege_and_a_dead_draw_are_noticed(
    home_with_tables, client, traditional_tables, standard_tables
):
    early = start(client, **held_line(traditional_tables, 14), side="tigers")
    siege = start(client, **held_line(traditional_tables, 16), side="tigers")
    draw = start(client, **held_line(standard_tables, 16), side="tigers")
    assert (early["settled"], siege["settled"], draw["settled"]) == (None, "siege", "draw")
    for game in (early, draw):
        assert refusal(act(client, game, "resign", side="goats")) == (422, "not-settled")
    assert refusal(act(client, start(client), "resign", side="tigers")) == (422, "not-settled")
    assert act(client, siege, "resign", side="goats").json()["outcome"]["winner"] == "tigers"
    assert act(client, draw, "draw").json()["outcome"]["winner"] is None


def test_a_draw_that_the_computer_declines_is_not_recorded(
    home_with_tables, client, traditional_tables
):
    line = held_line(traditional_tables, 16)
    besieged = start(client, **line, side="goats", level=8)
    assert not besieged["draw_accepted"]
    assert act(client, besieged, "draw").json()["outcome"] is None
    for side in ("tigers", "both"):
        game = start(client, **line, side=side, level=8)
        assert game["draw_accepted"]
        assert act(client, game, "draw").json()["outcome"]["reason"] == "agreement"


@pytest.mark.parametrize("moves", [[], ["c1", "a1b2", "b1"]])
@pytest.mark.parametrize(
    ("side", "ending"), [("goats", "resign"), ("tigers", "resign"), ("both", "draw")]
)
def test_take_back_after_an_ending_off_the_board_undoes_only_that(client, side, ending, moves):
    ended = act(client, start(client, side=side, moves=moves), ending).json()
    assert ended["outcome"] and ended["can_take_back"] and not ended["your_move"]
    resumed = act(client, ended, "take-back").json()
    assert (resumed["moves"], resumed["outcome"]) == (moves, None)


def test_a_game_in_which_the_person_has_not_moved_is_not_waiting(client):
    begun = [start(client, side=side, moves=["c1"]) for side in ("goats", "both")]
    begun.append(start(client, side="tigers", moves=["c1", "a1b2"]))
    act(client, start(client, moves=["c1", "a1b2"]), "resign")
    start(client), start(client, side="tigers", moves=["c1"])
    page = client.get("/api/v1/games?waiting=true").json()
    assert [game["id"] for game in page["games"]] == [game["id"] for game in reversed(begun)]
    assert ([game["your_move"] for game in page["games"]], page["total"]) == (
        [False, True, False],
        3,
    )


def test_a_position_is_exported_at_the_ply_shown(client):
    game = act(client, start(client, moves=["c1", "a1b2", "b1"]), "resign").json()
    for ply, fen in enumerate(game["positions"]):
        answer = client.get(f"/api/v1/games/{game['id']}/record?format=fen&ply={ply}")
        assert answer.json()["text"].strip() == fen


def test_the_ban_on_both_sides_binds_the_tigers_and_has_its_own_value(home_with_tables, client):
    line = {"rules": "traditional,repetition=ban-both"}
    assert client.post("/api/v1/analysis", json=line).json()["value"] == "undecided"
    line["start"], moves = "T3T/GGGGG/GGGGG/GGG1G/TG1GT g 0 4", ["d1c1", "a5b5", "c1d1"]
    game = start(client, **line, side="both", moves=moves)
    assert game["state"]["banned"] == ["b5a5"]
    assert refusal(act(client, game, "moves", move="b5a5")) == (422, "tigers-repeat-start")


def test_without_tables_a_lull_is_only_called_quiet(client):
    game, choose = bagh.Game(start="T3T/GGGGG/GGGGG/GGG1G/TG1GT g 0 4"), random.Random(1)
    while game.ply < 50:
        game.play(choose.choice([move for move in game.legal_moves if move.jumped is None]))
    line = {"start": game.start.fen(), "moves": list(map(str, game.moves))}
    assert start(client, **line)["settled"] == "quiet"


def test_a_reopened_level_8_game_says_that_it_estimates(home_with_tables, client, monkeypatch):
    def cut_off(rules):
        def block(number):
            raise OutOfReachError("offline", "tables-out-of-reach")

        return tables_from(SimpleNamespace(rules=rules, damage=None, block=block))

    def reopened(game):
        answer = client.get(f"/api/v1/games/{game['id']}").json()
        return answer["source"], answer["reason"]

    fresh, game = start(client, level=8), start(client, level=8, moves=["c1"])
    with monkeypatch.context() as offline:
        offline.setattr("bagh.tables.registry._provider", cut_off)
        game = act(client, game, "reply").json()
        assert reopened(fresh) == reopened(game) == ("search", "out-of-reach")
    assert (reopened(fresh), reopened(game)) == (("tables", None), ("search", "out-of-reach"))
    game = act(client, game, "moves", move=game["state"]["legal"][0]).json()
    assert reopened(act(client, game, "reply").json()) == ("tables", None)


def test_games_are_listed_exported_and_deleted(client):
    older = start(client, moves=["c1", "a1b2"], rules="standard", level=2)
    newer = start(client)
    page = client.get("/api/v1/games", params={"limit": 1, "offset": 1}).json()
    assert ([game["id"] for game in page["games"]], page["total"]) == ([older["id"]], 2)
    (record,) = records.read(client.get(f"/api/v1/games/{older['id']}/record").json()["text"])
    assert (record.rules, list(map(str, record.moves))) == (bagh.STANDARD, ["c1", "a1b2"])
    assert record.tags["Tigers"].startswith("bagh level 2")
    assert client.delete(f"/api/v1/games/{newer['id']}").status_code == 204
    assert refusal(client.get(f"/api/v1/games/{newer['id']}")) == (404, "no-such-game")


def by_header(connection):
    return connection.headers.get("x-visitor", "first")


def test_visitors_have_their_own_games_and_limits(app_settings):
    settings = replace(app_settings, games_per_visitor=1, game_plies=1)
    with open_client(settings, identify=by_header) as client:
        game = start(client, side="both", moves=["c1"])
        assert refusal(client.post("/api/v1/games", json={})) == (409, "too-many-saved-games")
        assert refusal(act(client, game, "moves", move="a1b2")) == (422, "too-long")
        client.headers["x-visitor"] = "second"
        assert client.get("/api/v1/games").json()["total"] == 0
        assert refusal(act(client, game, "resign")) == (404, "no-such-game")
        assert refusal(client.delete(f"/api/v1/games/{game['id']}")) == (404, "no-such-game")
        start(client)


def test_a_thinking_engine_holds_up_nothing_and_its_late_move_is_dropped(client, monkeypatch):
    thinking, may_finish, choose = threading.Event(), threading.Event(), Player.choose

    def slow(*arguments, **limits):
        thinking.set()
        assert may_finish.wait(60)
        return choose(*arguments, **limits)

    monkeypatch.setattr(Player, "choose", slow)
    with ThreadPoolExecutor(1) as pool:
        game = start(client, level=1, moves=["c1"])
        reply = pool.submit(act, client, game, "reply")
        assert thinking.wait(60)
        assert act(client, game, "take-back").json()["moves"] == []
        may_finish.set()
        assert reply.result().json()["moves"] == []


def test_a_full_disk_refuses_clearly_and_loses_nothing(client):
    with client.app.state.app.database.read() as db:
        db.execute("PRAGMA max_page_count = 1")
    answers = [client.post("/api/v1/games", json={}) for _ in range(60)]
    assert refusal(answers[-1]) == (507, "disk-full")
    assert client.get("/api/v1/games").json()["total"] == sum(a.is_success for a in answers)


def test_a_database_from_a_newer_release_is_refused(app_settings):
    with open_client(app_settings):
        pass
    db = sqlite3.connect(app_settings.database)
    with db:
        db.execute("UPDATE schema_versions SET version = 99 WHERE part = 'games'")
    db.close()
    with pytest.raises(bagh.BaghError, match="newer bagh"):
        create_app(app_settings)


def test_a_file_that_is_no_database_is_named_and_left_alone(app_settings):
    app_settings.database.parent.mkdir()
    app_settings.database.write_text("my notes " * 100)
    with pytest.raises(bagh.BaghError, match=r"games\.sqlite"):
        create_app(app_settings)
    assert app_settings.database.read_text() == "my notes " * 100


def test_a_migration_that_fails_leaves_nothing(client):
    database = client.app.state.app.database
    with pytest.raises(sqlite3.Error):
        database.migrate("trial", ["CREATE TABLE trial (x DEFAULT ';'); NONSENSE"])
    database.migrate("trial", ["CREATE TABLE trial (x DEFAULT ';')"])
    database.migrate("trial", ["NEVER RUN AGAIN", "INSERT INTO trial DEFAULT VALUES"])
    with database.read() as db:
        assert db.execute("SELECT x FROM trial").fetchone()[0] == ";"
