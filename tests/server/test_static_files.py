"""The servers' files are compressed, kept by the browser, and never looked for on the disk."""

import re

import pytest


def test_files_are_compressed_for_those_who_ask(client):
    script = re.search(r'"(/static/\w+/main.js)"', client.get("/").text)[1]
    packed = client.get(script)
    assert packed.headers["content-encoding"] == "gzip"
    assert "immutable" in packed.headers["cache-control"]
    for accepted in ("identity", "gzip;q=0"):
        plain = client.get(script, headers={"accept-encoding": accepted})
        assert "content-encoding" not in plain.headers
        assert plain.text == packed.text


@pytest.mark.parametrize("name", ["a*b", "con", "c:/x", "..\\app.py", "core", "0123abc/main.js"])
def test_other_names_are_not_found(client, name):
    assert client.get(f"/static/{name}").status_code == 404


def test_a_second_visit_fetches_no_file(server, page):
    fetched = """performance.getEntriesByType("resource")
        .filter((each) => each.name.includes("/static/") && each.transferSize)
        .map((each) => [each.name, each.transferSize])"""
    page.goto("/")
    page.wait_for_selector(".home")
    page.wait_for_load_state("networkidle")
    first = dict(page.evaluate(fetched))
    assert sum(first.values()) < 120_000
    assert sum(name.endswith(".css") for name in first) == 1
    page.goto("/?again")
    page.wait_for_selector(".home")
    assert page.evaluate(fetched) == []
