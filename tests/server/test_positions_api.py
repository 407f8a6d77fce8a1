"""The routes that store nothing: positions, analysis, records and the OBX bot."""

import pytest

from bagh import records

BAN = {"start": "TGGGT/GGGGG/GGGGG/GGG1G/TGT1G g 0 1", "moves": ["e2d2", "c1d1", "d2e2", "d1c1"]}
MIXED = "G1T1G/GGGGG/TGGGG/G1GGT/GGGGT g 0 2"
OBX_START = "TXXXT/XXXXX/XXXXX/XXXXX/TXXXT g @20 c0 - #"
RECORD = """[Goats "माया"]
[Tigers "<b>Zoé</b>"]
[Result "0-1"]
[Termination "resignation"]

{Before} 1. c1! {Safe} (1. b1 a1xc1 (1... {Or} e5d4) 2. b1) (1. c3) a1b2 2. b1 0-1
"""


def ask(client, route, **body):
    answer = client.post(f"/api/v1/{route}", json=body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def read(client, file, **query):
    return client.post("/api/v1/records/read", content=file, params=query).json()


def test_a_position_has_all_that_a_board_draws(client):
    state = ask(client, "position", **BAN)
    assert (state["banned"], state["blocked"]) == (["e2d2"], ["a1", "a5", "e5"])
    assert "e2d2" not in state["legal"]
    assert ask(client, "position", moves=["b1"])["jumps"] == {"a1c1": "b1"}
    assert ask(client, "refusal", **BAN, move="e2d2")["error"]["code"] == "repeats"
    assert ask(client, "refusal", move="c1") == {"error": None}


def test_a_bad_move_in_a_line_is_named_by_its_ply(client):
    error = client.post("/api/v1/line", json={"moves": ["c1", "a1b2", "b2"]}).json()["error"]
    assert (error["message"], error["details"]["ply"]) == ("ply 3: b2 is occupied by a tiger", 3)


def test_analysis_with_tables_is_the_probe(home_with_tables, client, traditional_tables):
    analysis = ask(client, "analysis", start=MIXED)
    probe = traditional_tables.probe(MIXED)
    assert (analysis["source"], analysis["value"], analysis["plies"]) == ("tables", "goats", 11)
    assert analysis["moves"][0]["move"] == "b4b5"
    assert {(m["move"], m["value"], m["plies"]) for m in analysis["moves"]} == {
        (str(m.move), m.value, m.plies) for m in probe.moves
    }


def test_analysis_without_tables_is_an_estimate(client):
    analysis = ask(client, "analysis")
    assert (analysis["source"], analysis["value"], len(analysis["moves"])) == ("search", None, 21)
    assert client.get("/api/v1/tables").json()["state"] == "missing"
    assert client.post("/api/v1/tables", json={}).status_code == 403


def test_every_defence_after_a_reprieve_ends_in_a_block(client):
    def defend(position, move, bound):
        answer = ask(client, "reprieve", position=position, move=move)
        state = answer["steps"][-1]
        assert answer["plies"] < bound
        assert bool(state["legal"]) == bool(answer["plies"]) != bool(state["outcome"])
        for each in state["legal"]:
            defend(state["fen"], each, answer["plies"])

    reprieved = ask(client, "position", start="G1GTT/2GGT/GGGGG/GGGGG/1GTG1 t 0 4", moves=["c1a1"])
    assert reprieved["outcome"] == {"winner": "goats", "reason": "reprieve"}
    defend(reprieved["fen"], None, 7)
    assert client.post("/api/v1/reprieve", json={"position": MIXED}).status_code == 422


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_survives_the_board(client, encoding):
    study = read(client, RECORD.replace("\n", "\r\n").encode(encoding))["study"]
    written = ask(client, "records/write", study=study)["text"]
    assert list(records.read(written)) == list(records.read(RECORD))


@pytest.mark.parametrize("format", records.FORMATS)
def test_each_notation_is_written_and_read_back(client, format):
    study = read(client, "1. b1 a1xc1 2. d4")["study"]
    back = read(client, ask(client, "records/write", study=study, format=format)["text"])["study"]
    moves = [node["move"] for node in back["nodes"]]
    state = ask(client, "position", start=back["start"], moves=moves)
    assert state["fen"] == "T3T/3G1/5/5/2T1T t 18 1"


@pytest.mark.parametrize("page", ["analysis", "review", "editor"])
def test_the_apps_own_links_are_read(client, page):
    study = read(client, f"Look: http://localhost/{page}?v=1&moves=b1.a1c1.")["study"]
    assert [node["move"] for node in study["nodes"]] == ["b1", "a1xc1"]


def test_a_bad_game_does_not_cost_the_others(client):
    file = '[Goats "A"]\n\n1. a1 *\n\n[Goats "B"]\n\n1. c1 *\n'
    contents = read(client, file, game=2)
    assert contents["games"][0]["error"]["details"]["line"] == 3
    assert contents["study"]["tags"] == {"Goats": "B"}


@pytest.mark.parametrize(
    ("nodes", "code"),
    [
        ([{"parent": 0, "move": "c1"}], "invalid-request"),
        ([{"move": "c1"}, {"move": "a1"}], "occupied-by-tiger"),
    ],
)
def test_a_study_is_checked_in_every_variation(client, nodes, code):
    answer = client.post("/api/v1/records/write", json={"study": {"nodes": nodes}})
    assert (answer.status_code, answer.json()["error"]["code"]) == (422, code)


def test_the_bot_plays_a_board(home_with_tables, client):
    by_query = client.get("/obx", params={"obx": OBX_START})
    first = by_query.json()
    assert first["input"] == OBX_START
    assert f" t @19 c0 {first['move']} " in first["obx"]
    second = client.request("GET", "/obx", json={"obx": first["obx"]}).json()
    (record,) = records.read("\n".join([OBX_START, first["obx"], second["obx"]]))
    assert len(record.moves) == 2
    assert client.get("/api/v1/games").json()["total"] == 0


@pytest.mark.parametrize(
    ("query", "status"),
    [({}, 400), ({"obx": "nonsense"}, 400), ({"obx": OBX_START.replace("TXXXT", "TTXXT", 1)}, 422)],
)
def test_the_bot_refuses_a_bad_line_where_its_caller_can_read_why(client, query, status):
    answer = client.get("/obx", params=query)
    assert answer.status_code == status
    assert answer.json()["error"]["message"]
