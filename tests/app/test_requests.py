"""A request that does not fit its operation is refused at its place, and OpenAPI says what fits."""

import pytest

from bagh.app.api import PREFIX
from bagh.app.operations import all_operations


@pytest.mark.parametrize(
    ("address", "body", "place"),
    [
        ("/line", [], "body"),
        ("/line", {"moves": "c1"}, "body.moves"),
        ("/line", {"moves": ["c1", 2]}, "body.moves.1"),
        ("/line", {"rules": None}, "body.rules"),
        ("/line", {"rules": "\ud800"}, "body.rules"),
        ("/line", {"move": "c1"}, "body.move"),
        ("/refusal", {}, "body.move"),
        ("/teach/pick", {"count": True}, "body.count"),
        ("/teach/pick", {"count": 2.5}, "body.count"),
        ("/teach/pick", {"count": 31}, "body.count"),
        ("/teach/pick", {"side": ["goats"]}, "body.side"),
        ("/teach/pick", {"without": ["x"] * 31}, "body.without"),
        ("/teach/set?lang=xx", {"ids": []}, "query.lang"),
        ("/records/read?game=two", {}, "query.game"),
        ("/records/write", {"study": {"tags": {"Goats": 1}}}, "body.study.tags.Goats"),
        ("/records/write", {"study": {"nodes": [{"move": "c1"}, {}]}}, "body.study.nodes.1.move"),
    ],
)
def test_a_refusal_names_the_place(device, address, body, place):
    status, answer = device.send("POST", address, body)
    assert (status, answer["error"]["details"]) == (422, {"place": place})
    assert answer["error"]["message"].startswith(f"{place}: ")


def test_openapi_describes_every_operation(client):
    paths = client.get(f"{PREFIX}/openapi.json").json()["paths"]
    for each in all_operations():
        described = paths[PREFIX + each.path][each.method.lower()]
        assert ("requestBody" in described) == (each.body is not None)
        assert len(described["parameters"]) == len(each.query) + each.path.count("{")
    body = paths[f"{PREFIX}/teach/pick"]["post"]["requestBody"]["content"]["application/json"]
    fields = body["schema"]["properties"]
    assert (fields["count"]["maximum"], body["schema"]["additionalProperties"]) == (30, False)
    assert fields["side"]["anyOf"][0]["enum"] == ["goats", "tigers"]
