"""The coach's routes, and the progress that they keep."""

import contextlib
import sqlite3
import time

import pytest
from fastapi.testclient import TestClient

from bagh import BaghError
from bagh.app import progress
from bagh.coach.lessons import lessons
from bagh.coach.puzzles import shipped_puzzles
from bagh.server.app import create_app

API = "/api/v1/coach"
DAY = 86_400


def serving(settings):
    app = create_app(settings, identify=lambda asker: asker.headers.get("x-visitor", "first"))
    return TestClient(app, base_url="http://127.0.0.1")


def get(client, path, **query):
    answer = client.get(API + path, params=query)
    assert answer.status_code == 200, answer.text
    return answer.json()


def post(client, path, **body):
    answer = client.post(API + path, json=body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def standing(client):
    return get(client, "/puzzles")["standing"]


def test_a_puzzle_is_played_with_no_tables(client, two_mover, wrong_move):
    first, reply, second = map(str, two_mover.solution)
    path = f"/exercises/{two_mover.id}"
    assert (
        get(client, f"/puzzles/{two_mover.id}")["start"]["state"]["fen"] == two_mover.position.fen()
    )
    assert post(client, f"{path}/attempt", moves=[wrong_move])["result"] == "wrong"
    judged = post(client, f"{path}/attempt", moves=[first])
    assert (judged["result"], judged["now"]["line"]["moves"]) == ("open", [first, reply])
    hint = post(client, f"{path}/hint", moves=[first])
    assert (hint["move"], [step["kind"] for step in hint["steps"]]) == (
        second,
        ["idea", "piece", "move"],
    )
    assert post(client, f"{path}/attempt", moves=[first, second])["result"] == "solved"


def test_a_wrong_move_is_explained_without_naming_the_right_one(home_with_tables, client):
    for puzzle in shipped_puzzles()[::40]:
        right = puzzle.solution[0].notation()
        for move in puzzle.position.moves()[:3]:
            judged = post(client, f"/exercises/{puzzle.id}/attempt", moves=[str(move)])
            if judged["result"] == "wrong":
                assert judged["why_not"].startswith(
                    tuple(
                        f"{move.notation()} {verb} "
                        for verb in ("turns", "costs", "lets", "passes", "brings", "gives")
                    )
                )
                assert f"misses {right}" not in judged["why_not"]
                assert "better" not in judged["why_not"]


@pytest.mark.parametrize("solved", [True, False])
def test_the_difficulty_follows_the_results(client, solved):
    ratings, met = {puzzle.id: puzzle.rating for puzzle in shipped_puzzles()}, []
    for _ in range(12):
        met.append(get(client, "/next-puzzle")["id"])
        now = post(client, f"/puzzles/{met[-1]}/result", solved=solved)
    assert len(set(met)) == 12
    assert now["solved"] == 12 * solved
    change = ratings[met[-1]] - ratings[met[0]]
    assert change > 300 if solved else change < -100


def test_only_a_first_try_moves_the_rating_and_a_reload_is_no_success(
    client, two_mover, monkeypatch
):
    path, began = f"/puzzles/{two_mover.id}/result", time.time()
    failed = post(client, path, solved=False)
    assert post(client, path, solved=False) == post(client, path, solved=True) == failed
    monkeypatch.setattr(time, "time", lambda: began + DAY)
    again = post(client, path, solved=True)
    assert again == post(client, path, solved=True)
    assert again["rating"] == failed["rating"] < progress.FIRST_RATING
    assert (failed["solved"], again["solved"]) == (0, 1)


def test_a_lessons_solution_does_not_complete_it(client):
    assert post(client, "/exercises/place/attempt", moves=["c3"], shown=True)["result"] == "solved"
    assert get(client, "/lessons")[0]["done"] == 0


def test_a_skipped_mistake_stays_away_for_an_hour(
    home_with_tables, client, two_mistakes, monkeypatch
):
    post(client, "/review", **two_mistakes, keep="goats")
    own, began = get(client, "/next-puzzle")["id"], time.time()
    skipped = post(client, f"/puzzles/{own}/skip")
    assert (own, skipped["mistakes"], skipped["later"]) == ("own-1", 0, 1)
    assert get(client, "/next-puzzle")["id"] != own
    monkeypatch.setattr(time, "time", lambda: began + 3700)
    assert get(client, "/next-puzzle")["id"] == own


def test_a_filter_gives_its_motif_and_then_what_was_failed(client):
    theme = min(
        (t for t in get(client, "/puzzles")["motifs"] if t["count"] > 2), key=lambda t: t["count"]
    )
    met = []
    for number in range(theme["count"]):
        met.append(get(client, "/next-puzzle", motif=theme["id"])["id"])
        post(client, f"/puzzles/{met[-1]}/result", solved=number != 1)
    assert set(met) == {puzzle.id for puzzle in shipped_puzzles() if theme["id"] in puzzle.motifs}
    assert get(client, "/next-puzzle", motif=theme["id"])["id"] == met[1]
    assert get(client, "/next-puzzle", motif="no-such-motif")["id"] is None


def test_own_mistakes_come_back_until_they_are_learnt(
    home_with_tables, client, two_mistakes, monkeypatch
):
    assert post(client, "/review", **two_mistakes)["kept"] == 0
    for _ in range(2):
        assert post(client, "/review", **two_mistakes, keep="goats")["kept"] == 1
    assert standing(client)["mistakes"] == 1
    own = get(client, "/next-puzzle")["id"]
    assert get(client, f"/puzzles/{own}")["played"] == "d1"
    assert not get(client, "/next-puzzle", after=own)["id"].startswith("own-")
    for move, result in (("d1", "wrong"), ("d4", "solved")):
        assert post(client, f"/exercises/{own}/attempt", moves=[move])["result"] == result
    began = time.time()
    for days, due, left in (
        (0, True, 1),
        (0.5, False, 1),
        (1.1, True, 1),
        (7, False, 1),
        (9, True, 0),
    ):
        monkeypatch.setattr(time, "time", lambda days=days: began + days * DAY)
        assert (get(client, "/next-puzzle")["id"] == own) == due
        assert (get(client, "/next-puzzle", motif="own")["id"] == own) == due
        for _ in range(2):  # A result that is sent again counts once.
            now = post(client, f"/puzzles/{own}/result", solved=True)
            assert (now["mistakes"], now["later"]) == (0, left)
    assert get(client, "/next-puzzle", motif="own")["id"] is None


def test_only_a_review_of_ones_own_game_keeps_its_mistakes(home_with_tables, app_settings):
    line = {"moves": ["b1", "a1c1"]}
    with serving(app_settings) as client:
        saved = client.post("/api/v1/games", json={**line, "side": "goats", "level": 1}).json()
        client.headers["x-visitor"] = "second"
        linked = post(client, "/review", **line, game=saved["id"])
        assert (linked["own"], linked["kept"], standing(client)["mistakes"]) == (False, 0, 0)
        client.headers["x-visitor"] = "first"
        assert not post(client, "/review", moves=["b2"], game=saved["id"])["own"]
        own = post(client, "/review", **line, game=saved["id"])
        assert (own["own"], own["kept"], standing(client)["mistakes"]) == (True, 1, 1)
        assert own["review"]["accuracy"]["goats"] == {"choices": 1, "clean": 0}
        name = get(client, "/next-puzzle", motif="own")["id"]
        for move, result in (("b2", "wrong"), ("c2", "solved")):
            assert post(client, f"/exercises/{name}/attempt", moves=[move])["result"] == result


def test_a_resigned_game_keeps_its_result(home_with_tables, client):
    outcome = {"winner": "tigers", "reason": "resignation"}
    answer = post(client, "/review", moves=["c1"], outcome=outcome)
    assert (answer["outcome"], answer["review"]["result"]) == (outcome, "0-1")


def test_skipping_goes_round_all_own_mistakes_up_to_the_limit(client, monkeypatch):
    monkeypatch.setattr(progress, "MAX_MISTAKES", 3)
    learner = progress.Progress(client.app.state.app.database, "local")
    learner.add_mistakes(
        progress.Mistake("traditional", p.position.fen(), "a1", "b1") for p in shipped_puzzles()[:5]
    )
    met = [""]
    for _ in range(4):
        met.append(get(client, "/next-puzzle", motif="own", after=met[-1])["id"])
    assert met[1:] == ["own-3", "own-4", "own-5", "own-3"]


def test_progress_outlasts_a_restart_and_is_each_visitors_own(
    home_with_tables, app_settings, two_mistakes, two_mover
):
    with serving(app_settings) as client:
        post(client, "/review", **two_mistakes, keep="both")
        post(client, "/exercises/place/attempt", moves=["c3"])
        before = post(client, f"/puzzles/{two_mover.id}/result", solved=True)
        assert (before["solved"], before["mistakes"]) == (1, 2)
    with serving(app_settings) as client:
        client.headers["x-visitor"] = "second"
        fresh = standing(client)
        assert (fresh["solved"], fresh["mistakes"], get(client, "/lessons")[0]["done"]) == (0, 0, 0)
        assert client.get(f"{API}/puzzles/own-1").status_code == 404
        client.delete(f"{API}/progress")
        client.headers["x-visitor"] = "first"
        client.app.state.app.expire(time.time() - DAY)
        assert (standing(client), get(client, "/lessons")[0]["done"]) == (before, 1)
        client.app.state.app.expire(time.time() + DAY)
        assert (standing(client), get(client, "/lessons")[0]["done"]) == (fresh, 0)


def test_progress_of_a_newer_release_is_refused(app_settings):
    with serving(app_settings):
        pass
    with contextlib.closing(sqlite3.connect(app_settings.database)) as db, db:
        db.execute("UPDATE schema_versions SET version = version + 1 WHERE part = 'coach'")
    with pytest.raises(BaghError, match="newer bagh"):
        create_app(app_settings)


def test_the_whole_course_is_played_with_no_tables(client):
    for lesson in lessons():
        for step, view in zip(
            lesson.steps, get(client, f"/lessons/{lesson.id}", lang="ne")["steps"], strict=True
        ):
            assert (view["motif"] or {}).get("id") == (step.motif or step.against)
            assert post(client, f"/exercises/{step.id}/hint")["move"] == str(step.exercise.line[0])
            moves = [str(move) for move in step.exercise.line[::2]]
            assert post(client, f"/exercises/{step.id}/attempt", moves=moves)["result"] == "solved"
    assert all(entry["done"] == entry["steps"] for entry in get(client, "/lessons"))


def test_warnings_come_with_no_tables_too(client):
    assert post(client, "/warning", move="b2")["note"]["kind"] == "needless-goat"
    assert post(client, "/warning", move="c1") == {"note": None, "exact": False}


def test_a_hint_with_no_tables_is_the_engines_and_says_so(client):
    hint = post(client, "/hint", rules="standard,captures=1", moves=["b2"])
    assert (hint["move"], hint["motif"], hint["exact"]) == ("a1c3", "capture", False)


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        ("/review", {"moves": ["c1"]}, 409, "tables-not-ready"),
        ("/review", {"rules": "standard,captures=9"}, 422, "tables-not-covered"),
        ("/review", {"moves": ["a1"]}, 422, "occupied-by-tiger"),
        ("/review", {"keep": "sheep"}, 422, "invalid-request"),
        ("/review?lang=zz", {}, 422, "invalid-request"),
        ("/warning", {"move": "z9"}, 422, "unreadable-move"),
        ("/hint", {"start": "GGGGG/GTGTG/GGTTG/GGGG1/GGGGG t 0 0"}, 422, "game-over"),
        ("/exercises/place/attempt", {"moves": []}, 422, "no-move"),
        ("/exercises/place/attempt", {"moves": ["c1", "c2"]}, 422, "exercise-over"),
        ("/exercises/place/hint", {"moves": ["c1"]}, 422, "exercise-over"),
        ("/exercises/ban-avoid/attempt", {"moves": ["e5e4"]}, 422, "repeats"),
        ("/exercises/own-" + "9" * 30 + "/attempt", {"moves": ["c1"]}, 404, "no-exercise"),
        ("/puzzles/place/result", {"solved": True}, 404, "no-exercise"),
        ("/puzzles/place/result", {"solved": 0}, 422, "invalid-request"),
    ],
)
def test_bad_requests_name_their_cause(client, path, body, status, code):
    answer = client.post(API + path, json=body)
    assert (answer.status_code, answer.json()["error"]["code"]) == (status, code)
