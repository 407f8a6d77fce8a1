"""Other websites are kept out, and no request gets a 500."""

import json
import random

import pytest
from fastapi.testclient import TestClient

from bagh.server.app import create_app

pytestmark = pytest.mark.slow

HOSTILE = [
    None, True, -1, 10**30, 1.5, float("nan"), "", "\0", "\ud800", "é" * 300, "c1", [], ["x"],
    [None], {}, {"\ud800": "\ud800"}, "T3T/5/5/5/T3T g ² 0", "traditional,captures=99",
]  # fmt: skip


@pytest.mark.parametrize("host", ["elsewhere.example", "127.0.0.1.example", "", "localhost@x"])
@pytest.mark.parametrize("path", ["/", "/api/v1/games", "/obx"])
def test_another_host_name_is_refused(client, host, path):
    answer = client.get(path, headers={"host": host})
    assert (answer.status_code, answer.json()["error"]["code"]) == (400, "host")


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://elsewhere.example"},
        {"origin": "http://127.0.0.1:81"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_another_origin_can_neither_read_nor_write(client, headers):
    for method in ("GET", "POST", "OPTIONS"):
        answer = client.request(method, "/api/v1/games", headers=headers, json={})
        assert answer.status_code == 403
        assert "access-control-allow-origin" not in answer.headers
    assert client.get("/api/v1/games").json()["total"] == 0


@pytest.mark.parametrize(
    ("headers", "allowed"),
    [
        ({}, True),
        ({"origin": "https://board.example"}, True),
        ({"origin": "https://board.example:8443"}, False),
        ({"origin": "https://elsewhere.example"}, False),
        ({"origin": "null"}, False),
        ({"sec-fetch-site": "cross-site"}, False),
        ({"user-agent": "Mozilla/5.0", "accept-language": "en"}, False),
    ],
)
def test_the_bot_answers_programs_and_the_websites_that_the_player_names(
    app_settings, headers, allowed
):
    app = create_app(app_settings, obx_origins=["https://board.example"])
    query = {"obx": "TXXXT/XXXXX/XXXXX/XXXXX/TXXXT g @20 c0 - #", "level": 1}
    with TestClient(app, base_url="http://127.0.0.1", headers=headers) as client:
        for method in ("GET", "POST", "OPTIONS"):
            answer = client.request(method, "/obx", params=query)
            assert answer.is_success if allowed else answer.status_code == 403
            readers = answer.headers.get("access-control-allow-origin")
            assert readers == (headers.get("origin") if allowed else None)
        if "origin" in headers:
            assert client.get("/api/v1/games").status_code == 403


def test_a_link_from_another_site_opens_a_page_under_a_strict_policy(client):
    answer = client.get("/analysis?moves=c1", headers={"sec-fetch-site": "cross-site"})
    policy = answer.headers["content-security-policy"]
    assert answer.headers["content-type"].startswith("text/html")
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_a_large_body_is_refused_with_or_without_a_length(client):
    for content in (b" " * 1_000_001, iter([b" " * 600_000] * 2)):
        answer = client.post("/api/v1/records/read", content=content)
        assert (answer.status_code, answer.json()["error"]["code"]) == (413, "too-large")


@pytest.mark.parametrize(
    ("method", "path", "content", "status", "words"),
    [
        ("POST", "/api/v1/games", b"{", 400, "not JSON"),
        ("POST", "/api/v1/games", b"[" * 100_000, 400, "body"),
        ("POST", "/api/v1/games", b'{"rules": "\xff"}', 400, "body"),
        ("POST", "/api/v1/games", b'{"level": 9}', 422, "body.level"),
        ("POST", "/api/v1/games", b'{"levle": 1}', 422, "body.levle"),
        ("POST", "/api/v1/games", b'{"start": "T3T"}', 422, "four fields"),
        ("GET", "/api/v1/games?offset=" + "9" * 30, None, 422, "query.offset"),
        ("GET", "/api/v1/games/%00%ff", None, 404, "no such game"),
        ("GET", "/api/v1/nothing", None, 404, "not found"),
        ("PUT", "/api/v1/position", None, 405, "not allowed"),
        ("GET", "/static/%00", None, 404, "not found"),
        ("GET", "/static/%2e%2e/app.py", None, 404, "not found"),
        ("GET", "/static/" + "x" * 300, None, 404, "not found"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_is_told_its_cause(client, method, path, content, status, words):
    headers = {"content-type": "application/json"}
    answer = client.request(method, path, content=content, headers=headers)
    assert answer.status_code == status
    assert words in answer.json()["error"]["message"]


def test_no_value_in_any_field_gets_a_500(home_with_tables, client):
    spec = client.get("/api/v1/openapi.json").json()
    game = client.post("/api/v1/games", json={"side": "both", "rules": "standard"}).json()
    sound = {"revision": 1, "move": "c1", "position": game["start"], "result": "draw", "study": {}}
    sound |= {"ids": ["88060061f8e60f"]}
    choose, tried = random.Random(1), 0
    for path, methods in spec["paths"].items():
        content = methods.get("post", {}).get("requestBody", {}).get("content", {})
        if "application/json" not in content or "/coach/" in path:
            continue
        schema = content["application/json"]["schema"]
        if not set(schema.get("required", [])) <= set(sound):
            continue
        base = {field: sound[field] for field in schema.get("required", [])}
        for field in schema["properties"]:
            for value in ["\ud800", *choose.sample(HOSTILE, 7)]:
                if field == "study" and value != "\ud800":
                    value = {choose.choice(["tags", "comment", "nodes", "outcome"]): value}
                if path.endswith("analysis") and value in (None, []):
                    continue  # These are sound, and would only compile the engine.
                answer = client.post(
                    path.format(game_id=game["id"]),
                    content=json.dumps({**base, field: value}),
                    headers={"content-type": "application/json"},
                )
                assert answer.status_code < 500, (path, field, value)
                refused = None if answer.is_success else answer.json()["error"]
                if value == "\ud800":
                    assert refused["details"]["place"] == f"body.{field}", path
                tried += 1
    assert tried > 200


def test_a_wrong_method_is_told_all_the_right_ones(client):
    assert client.put("/api/v1/games").headers["allow"] == "GET, POST"
    assert client.put("/api/v1/games/any").headers["allow"] == "GET, DELETE"
