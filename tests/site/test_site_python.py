"""The site's Python does what the desktop's does."""

import base64
import importlib.metadata
import io
import json
import re
import zipfile
from pathlib import Path

import pytest

import bagh
from bagh.pages import files
from bagh.players import analyse
from scripts import fingerprint
from tests.browsers import api
from tests.site.visits import expect_offline_status, refusal, upload

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
WORKER = """
import { Python } from "./python.js";
onmessage = async ({ data: [site, home, extra, code] }) => {
  const python = new Python(JSON.parse(site), home, () => () => {});
  await python.start();
  const { pyodide } = python;
  const openAll = "import json; lambda: [open(path) for path in json.load(open('/late.json'))]";
  await python.call(pyodide.runPython(openAll), []);
  pyodide.FS.writeFile("/extra.zip", Uint8Array.from(atob(extra), (c) => c.charCodeAt(0)));
  pyodide.runPython("import zipfile; zipfile.ZipFile('/extra.zip').extractall('/')");
  postMessage(pyodide.runPython(code));
};
onunhandledrejection = ({ reason }) => postMessage(String(reason));
"""


@pytest.fixture
def run_python(site_host, visit):
    """No route runs code, so this starts the site's Python once more, in a worker of its own."""

    def run(code, extra=()):
        scripts = {**files(), "site/test.js": WORKER.encode()}
        page = visit(service_workers="block")
        page.context.route(
            "**/source/site/*",
            lambda route: route.fulfill(
                body=scripts[route.request.url.split("/source/")[1]], content_type="text/javascript"
            ),
        )
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name, file in extra:
                archive.write(file, name)
        script = """(message) => new Promise((done) => {
            const worker = new Worker("source/site/test.js", {type: "module"});
            worker.onmessage = ({data}) => done(data);
            worker.onerror = ({message}) => done(message);
            worker.postMessage(message);
        })"""
        packed = base64.b64encode(buffer.getvalue()).decode()
        return page.evaluate(script, [page.text_content("#site"), site_host.url, packed, code])

    return run


def test_the_readers_pass_their_tests(run_python, tmp_path):
    (canary := tmp_path / "canary.py").write_text("def test_an_assertion_can_fail(): assert 0")
    extra = [("extra/checks/test_canary.py", canary)]
    for name in ("pytest", "pluggy", "iniconfig", "packaging", "pygments"):
        listed = (file for file in importlib.metadata.files(name) if file.suffix == ".py")
        extra += [(f"extra/{file}", file.locate()) for file in listed]
    readers = set((HERE.parent / "records").glob("*.py"))
    readers.remove(HERE.parent / "records" / "test_baghchal.py")  # That package needs NumPy.
    extra += [(f"extra/checks/{file.name}", file) for file in readers]
    match = Path(bagh.__file__).parent / "players" / "match"
    extra += [(f"app/bagh/players/match/{file.name}", file) for file in match.glob("*.*")]
    report = run_python((HERE / "on_pyodide.py").read_text("utf-8"), extra)
    assert re.findall(r"^(?:FAILED|ERROR) \S*?(\w+\.py\S*)", report, re.MULTILINE) == [
        "test_canary.py::test_an_assertion_can_fail"
    ], report
    assert int(re.search(r"(\d+) passed", report)[1]) > 200, report


def test_seeded_games_are_the_desktops(run_python):
    code = """
import bagh, bagh.players, json
def play(rules, level, seed):
    game, player = bagh.Game(rules), bagh.players.Player(level, seed)
    while not game.outcome() and game.ply < 60:
        game.play(player.choose(game).move)
    return " ".join(map(str, game.moves))
json.dumps([play(*each) for each in %s])"""
    games = [(details, moves) for _, details, moves in fingerprint.levels()]
    played = run_python(code % [details for details, _ in games])
    assert json.loads(played) == [moves for _, moves in games]


def test_files_in_any_encoding_and_pictures_work_offline(site_host, visit):
    page = visit()
    expect_offline_status(page)
    site_host.line = "cut"
    page.reload()
    names = {"cp1252": "Éloïse", "cp1251": "Иван", "cp1250": "Łukasz", "utf-16": "माया"}
    for encoding, name in names.items():
        found = upload(page, "/records/read", f'[Goats "{name}"]\n1. c1 a1b2'.encode(encoding))
        assert name in json.dumps(found, ensure_ascii=False)
    gif = api(page, "/teach/animation", {"moves": ["c1"]})["gif"]
    assert base64.b64decode(gif).startswith(b"GIF89a")
    game = api(page, "/games", {"moves": ["c1", "a1b2"]})
    carried = json.dumps(api(page, "/transfer")).encode("utf-8-sig")
    site_host.line = "up"
    other = visit()
    upload(other, "/transfer", carried)
    assert [each["moves"] for each in api(other, "/games")["games"]] == [game["moves"]]


def test_a_late_file_that_cannot_be_fetched_is_refused_and_play_goes_on(site_host, visit):
    site_host.alter = lambda path, data: None if "python/rest" in path else data
    page = visit()
    assert refusal(page, "/teach/animation", {"moves": ["c1"]}) == "tables-out-of-reach"
    assert api(page, "/games", {"moves": ["c1", "a1b2"]})["your_move"]


def test_values_counts_and_bounds_are_the_desktops(visit, home_with_tables):
    def values(analysis):
        fields = "value", "forced_captures", "within"
        return {move["move"]: [move[field] for field in fields] for move in analysis["moves"]}

    page = visit()
    for rules in (*fingerprint.RULE_SETS, "traditional,repetition=ban-both"):
        game = fingerprint.play(rules, 5, 3, 1, 47)
        while game.ply >= 13:
            found = api(page, "/analysis", {"rules": rules, "moves": [*map(str, game.moves)]})
            assert values(found) == values(analyse(game).as_dict())
            for _ in range(13):
                game.undo()


def test_each_visit_has_its_own_chance(visit):
    page, replies = visit(), set()
    for _ in range(2):
        api(page, "/games")  # Python has then started, so that these replies are not recorded ones.
        games = [api(page, "/games", {"level": 1, "side": "tigers"}) for _ in range(6)]
        replies.add(tuple(api(page, f"/games/{g['id']}/reply", {"": 0})["moves"][0] for g in games))
        page.reload()
    assert len(replies) == 2
