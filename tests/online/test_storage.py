"""Nothing is lost: not to a slow disk, a full disk, a killed server or a restore."""

import asyncio
import random
import sqlite3
import threading
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from bagh import BaghError, InputError
from bagh.app.database import Database
from bagh.online import backup
from bagh.online.store import Store
from benchmarks.online_client import Server
from benchmarks.online_kills import kill_run

pytestmark = pytest.mark.slow

GAMES = "/api/v1/online/games"


def test_nobody_hears_of_a_move_before_it_is_on_disk(host, monkeypatch):
    goats, tigers = host.game()
    commit, began, finish = host.hub.store._commit, threading.Event(), threading.Event()

    def slow_commit(*changes):
        began.set()
        finish.wait(30)
        commit(*changes)

    monkeypatch.setattr(host.hub.store, "_commit", slow_commit)
    goats.socket.send('{"type": "move", "move": "c1", "id": "first", "seen": 1}')
    assert began.wait(30)
    assert tigers.view()["moves"] == []
    goats.socket.send("a marker")
    assert goats.until("event", "refused")["type"] == "refused"
    finish.set()
    assert goats.until("event")["event"]["id"] == "first"


def test_on_a_full_disk_a_move_is_refused_and_the_clock_waits(host, pragma):
    goats, tigers = host.game(control={"seconds": 60})
    goats.play("c1")
    tigers.play("a1b2")
    pragma("max_page_count = 1")  # The file may not grow: SQLite says that it is full.
    while (answer := goats.send("move", move="c3"))["type"] == "event":
        for seat, command in ((goats, "offer"), (tigers, "accept")):
            if seat.refusal(command, offer="takeback"):
                break
        if host.hub.store.failure:
            answer = tigers.send("move", move="e5e4")
            break
        host.wait(0.25)
    assert answer["message"].startswith("The server’s disk is full, so nothing was changed.")
    before = goats.view()
    assert before["clock"]["running"] is None
    assert goats.visitor.get("/api/v1/health").status_code == 507
    pragma("max_page_count = 100000")
    mover, move = (goats, "c3") if before["state"]["turn"] == "goats" else (tigers, "e5e4")
    assert mover.play(move)["event"]["n"] == before["n"] + 1
    assert goats.visitor.get("/api/v1/health").status_code == 200
    host.restart()
    assert goats.view()["moves"] == [*before["moves"], move]


def test_nobody_loses_on_time_while_the_disk_fails(host, pragma, wait_until):
    goats, tigers = host.game(control={"seconds": 60})
    goats.play("c1")
    tigers.play("a1b2")
    pragma("query_only = ON")
    assert goats.refusal("move", move="c3") == "online-storage"
    for _ in range(2):
        host.wait(1000)
        goats.until("ping")
    assert goats.view()["clock"] == {"goats": 60_000, "tigers": 60_000, "running": None}
    pragma("query_only = OFF")

    def healthy():
        host.wait(1)
        return goats.visitor.get("/api/v1/health").status_code == 200

    wait_until(healthy, "the server never noticed that the disk works again")
    assert goats.play("c3")["clock"]["goats"] == 60_000


def test_a_write_that_fails_slowly_costs_no_time(host, monkeypatch, wait_until):
    goats, tigers = host.game(control={"seconds": 60})
    goats.play("c1")
    tigers.play("a1b2")

    def locked(*changes):
        host.wait(5)
        raise sqlite3.OperationalError("database is locked")

    monkeypatch.setattr(host.hub.store, "_commit", locked)
    host.wait(10)
    assert goats.refusal("move", move="c3") == "online-storage"
    assert goats.view()["clock"] == {"goats": 50_000, "tigers": 60_000, "running": None}
    monkeypatch.undo()
    wait_until(lambda: goats.view()["pause"]["grace"], "no grace period began")
    host.wait(110)  # The disk works again, so a player who walks away can lose.
    assert tigers.until("event", status="over")["outcome"]["reason"] == "time"


def zero_page(path, holding):
    data = path.read_bytes()
    with path.open("r+b") as file:
        file.seek(data.index(holding) // 4096 * 4096)
        file.write(bytes(4096))


def test_damage_fails_health_and_backups_until_a_restart_rescues_the_games(
    make_host, tmp_path, wait_until
):
    host = make_host(messages_per_minute=10**6)
    games = [host.game() for _ in range(3)]
    for goats, tigers in games:
        for _ in range(30):
            goats.do("move", move="c1")
            goats.do("offer", offer="takeback")
            tigers.do("accept", offer="takeback")
        goats.play("c3")
    (first, _), (second, other), (third, _) = games
    marked = second.last["id"]
    other.do("resign")
    host.restart()
    assert first.visitor.get("/api/v1/health").status_code == 200
    zero_page(host.folder / backup.ONLINE, f'"id":"{marked}"'.encode())
    health = wait_until(
        lambda: first.visitor.get("/api/v1/health").json().get("error"), "the damage went unseen"
    )
    assert health["message"].startswith("online.sqlite is damaged")
    with pytest.raises(BaghError, match=r"online\.sqlite is damaged"):
        backup.back_up(host.folder, tmp_path / "saved.zip")
    assert not (tmp_path / "saved.zip").exists()
    host.restart()
    assert first.visitor.get("/api/v1/health").status_code == 200
    assert first.view()["moves"] == ["c3"]
    assert second.view()["outcome"] == {"winner": "goats", "reason": "resignation"}
    assert third.again().do("resign")["event"]["n"] == third.view()["n"]
    backup.back_up(host.folder, tmp_path / "saved.zip")


@pytest.mark.parametrize(
    "damage",
    [
        "games SET rules = 'tradhtional'",
        "games SET rules = CAST(x'74f2' AS TEXT)",
        "games SET made_at = x'00'",
        "games SET created = -1e17",
        "events SET position = 'T3T/5'",
        "events SET event = replace(event, 'c1', 'c9')",
        "events SET event = replace(event, '}', '|')",
    ],
)
def test_one_damaged_row_spoils_no_list_and_no_other_game(host, damage):
    visitor, other = host.visitor(), host.visitor()
    damaged, sound = (visitor.create(side="goats", listed=True)["id"] for _ in range(2))
    other.post(f"{GAMES}/{damaged}/join")
    visitor.open(damaged).play("c1")
    host.stop()
    with closing(sqlite3.connect(host.folder / backup.ONLINE)) as db, db:
        db.execute(f"UPDATE {damage} WHERE {'number' if damage[0] == 'g' else 'game'} = 1")
    host.start()
    for path in (GAMES, "/api/v1/online/challenges"):
        assert sound in [game["id"] for game in visitor.get(path).json()]
    for part in ("", "/record"):
        assert visitor.get(f"{GAMES}/{damaged}{part}").status_code == 404
    host.call(host.hub.expire(10**11))
    assert host.call(host.hub.games.idle(10**11, 10**11)) == []


def test_a_backup_into_a_missing_folder_is_refused(host, tmp_path, run_bagh):
    done = run_bagh("backup", f"{tmp_path}/nightly/")
    assert (done.returncode, done.stderr[:24]) == (2, "bagh: there is no folder")
    assert not (tmp_path / "nightly").exists()


def test_the_first_releases_games_get_their_place_in_lists(home, make_host):
    backup.restore(home / "server", Path(__file__).parents[1] / "released" / "backup-1.zip")
    visitor = make_host().visitor()
    visitor.cookies = {"bagh_visitor": "1.s0cH2p6gUr7GcZjkRUNxk_TObJ4Osgcdw49sHsNQDYo"}
    (game,) = visitor.get(GAMES).json()
    assert (game["moves"], game["position"]) == (["b1", "a1c1", "a1"], "T3T/5/5/5/G1T1T t 18 1")


def test_the_second_releases_games_go_on_beside_names_and_tournaments(home, make_host):
    backup.restore(home / "server", Path(__file__).parents[1] / "released" / "backup-16ddb1e.zip")
    visitor = make_host().visitor()
    visitor.cookies = {"bagh_visitor": "1.oxcd9-iZLE4bx5Ye1L4TTHU2QLmIcgrwpa4tNmg2GMQ"}
    assert visitor.put("/api/v1/online/name", json={"name": "माया"}).is_success
    tigers = visitor.open("tx4bzf7c0287")
    assert (tigers.first["moves"], tigers.first["clock"]["goats"]) == (
        ["b1", "a1xc1", "a1"],
        604996,
    )
    assert tigers.play("e5d4")["names"] == {"goats": None, "tigers": "माया"}
    assert visitor.get(f"{GAMES}/{tigers.game}/record").json()["text"].count("%emt") == 4
    (challenge,) = visitor.get("/api/v1/online/challenges").json()
    assert visitor.post(f"{GAMES}/{challenge['id']}/join").json()["listed"] is True
    assert visitor.post("/api/v1/tournaments", json={"name": "Club", "rounds": 3}).is_success


def test_kills_lose_and_double_nothing(home):
    tally = asyncio.run(kill_run(home, kills=3, games=8, seed=1))
    assert tally["kills"] == 3
    assert tally["moves acknowledged"] >= 32
    assert tally["resends"]


def test_a_running_server_is_backed_up_and_restored(home, tmp_path, run_bagh, visit):
    file = tmp_path / "saved.zip"
    with Server(home, "--access-log") as server:
        one, other = visit(server.url), visit(server.url)
        game = one.create(side="goats")["id"]
        other.post(f"{GAMES}/{game}/join")
        one.open(game).play("c1")
        own = one.post("/api/v1/games", json={"moves": ["c3"]}).json()["id"]
        assert run_bagh("backup", file).returncode == 0
        other.open(game).play("a1b2")
        with pytest.raises(BaghError, match="a server is already using"):
            backup.restore(home / "server", file)
        server.kill()  # This leaves a write-ahead log, which must not spoil the restore.
        restored = run_bagh("backup", "--restore", file)
        assert "What was there before is now in" in restored.stdout
        server.start()
        tigers = other.open(game)
        assert (tigers.first["seat"], tigers.first["moves"]) == ("tigers", ["c1"])
        tigers.play("e5e4")
        assert one.get(f"/api/v1/games/{own}").json()["moves"] == ["c3"]
        assert server.stop() == 0
    log = server.log.read_text()
    assert f"POST {GAMES}" in log
    assert log.endswith("stopped cleanly\n")
    assert all(visitor.cookies["bagh_visitor"][2:] not in log for visitor in (one, other))
    assert {path.name for path in (home / "server").iterdir()} == {backup.ONLINE, backup.VISITORS}


def test_a_bad_backup_changes_nothing(host, tmp_path):
    good, bad = tmp_path / "good.zip", tmp_path / "bad.zip"
    folder = tmp_path / "elsewhere" / "server"
    backup.back_up(host.folder, good)
    with pytest.raises(InputError, match="exists already"):
        backup.back_up(host.folder, good)
    with pytest.raises(InputError, match="nothing to back up"):
        backup.back_up(folder, bad)
    whole = good.read_bytes()
    for content in (b"", b"text", whole[:-100], whole[:200] + bytes(50) + whole[250:]):
        bad.write_bytes(content)
        with pytest.raises(InputError, match="damaged, or is not a backup"):
            backup.restore(folder, bad)
    for manifest, cause in (('{"version": 2}', "newer bagh"), ("[]", "not made by")):
        with zipfile.ZipFile(bad, "w") as archive:
            archive.writestr("bagh-backup.json", manifest)
        with pytest.raises(InputError, match=cause):
            backup.restore(folder, bad)
    assert not folder.exists()


def test_a_backup_with_a_changed_byte_is_refused_or_whole(host, tmp_path):
    file, chance = tmp_path / "saved.zip", random.Random(1)
    backup.back_up(host.folder, file)
    whole = file.read_bytes()
    with zipfile.ZipFile(file) as archive:
        expected = archive.read(backup.ONLINE)
    for trial in range(150):
        changed, folder = bytearray(whole), tmp_path / str(trial) / "server"
        changed[chance.randrange(-300, 300)] ^= 1 << chance.randrange(8)
        file.write_bytes(changed)
        try:
            backup.restore(folder, file)
        except InputError:
            assert not folder.exists()
        else:
            assert (folder / backup.ONLINE).read_bytes() == expected


def test_a_newer_or_damaged_store_is_refused(tmp_path):
    path = tmp_path / "online.sqlite"
    with closing(Database(path)) as database:
        database.migrate("online", [""] * 99)
    with pytest.raises(BaghError, match="newer bagh"):
        Store(path)
    path.write_text("not a database" * 100)
    with pytest.raises(BaghError, match="cannot open"):
        Store(path)
