"""Building, damaging and verifying tables, on the one-capture game, which solves quickest."""

import contextlib
import errno
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import zlib
from types import SimpleNamespace

import psutil
import pytest

import bagh
from bagh import Position, Rules
from bagh.solver.background import BackgroundSolve
from bagh.solver.build import solve
from bagh.solver.resources import locked
from bagh.tables import blocks as layout
from bagh.tables import catalogue, index, writer
from bagh.tables import file as table_file
from bagh.tables.file import TableFile
from tests.plain import random_positions

pytestmark = pytest.mark.slow

RULES = Rules(captures=1)
FLAGS = ("--captures", "1")


def start_solve(*flags):
    command = [sys.executable, "-m", "bagh", "solve", *FLAGS, *flags]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def wait_for(process, words):
    assert any(words in line for line in process.stderr), f"the solve never said {words}"


def table_files():
    return sorted(path.name for path in catalogue.folder().iterdir() if path.suffix != ".lock")


@pytest.fixture(scope="module")
def first_solve(tmp_path_factory, wait_until):
    """A damaged file is mended in the background while a second solve waits for it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BAGH_HOME", str(tmp_path_factory.mktemp("built")))
        patch.delenv("BAGH_NO_SOLVE")
        catalogue.folder().mkdir(parents=True)
        catalogue.path(RULES).write_bytes(b"damaged")
        (catalogue.folder() / "captures-3.partial").write_bytes(b"left by a kill")
        background, fractions = BackgroundSolve(RULES), []

        def has_ended():
            if (progress := background.progress).stage in ("placement", "packing"):
                fractions.append(progress.fraction)
            return background.wait(0)

        wait_until(lambda: has_ended() or fractions, "the solve never reached placement", 600)
        with start_solve() as second:
            wait_until(has_ended, "the solve never ended", 1200)
            out, err = second.communicate()
        return SimpleNamespace(
            path=catalogue.path(RULES),
            files=table_files(),
            stage=background.progress.stage,
            fractions=fractions,
            second=(second.returncode, out, err),
        )


@pytest.fixture
def built(first_solve):
    catalogue.folder().mkdir(parents=True)
    return shutil.copy(first_solve.path, catalogue.path(RULES))


def test_a_solve_mends_reports_and_is_never_doubled(first_solve):
    assert first_solve.stage == "done"
    assert first_solve.files == ["captures-1.bagh", "captures-1.counts.bagh"]
    assert first_solve.fractions == sorted(first_solve.fractions)
    assert len(set(first_solve.fractions)) > 5
    status, out, err = first_solve.second
    assert status == 0
    assert "Waiting for another solve" in err
    assert "Solving" not in err
    lines = out.splitlines()
    assert lines[1] == "The start: tigers win"
    assert [line.split()[0] for line in lines[3:]] == ["b1", "c1", "b2", "c2", "c3"]


def test_an_interrupted_solve_changes_nothing(built):
    before = built.read_bytes()
    with start_solve("--force") as process:
        wait_for(process, "placement")
        process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        err = process.communicate()[1]
    if os.name == "posix":
        assert (process.returncode, err.splitlines()[-1][:8]) == (130, "Stopped.")
    assert (built.read_bytes(), table_files()) == (before, [built.name])


def test_damage_is_named_and_never_yields_a_wrong_value(built, run_bagh):
    whole, rng = built.read_bytes(), random.Random(0)
    positions = random_positions(300, captured=0)
    with bagh.open_tables(RULES) as tables:
        values = list(map(tables.value, positions))
    flips = [*range(table_file.BLOCKS_START + 1), len(whole) - 1, len(whole) - 1000]
    damaged = [whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :] for at in flips]
    damaged += [b"", whole[:-1], whole[: len(whole) // 2], whole + b"\0"]
    scattered = bytearray(whole)
    for at in rng.sample(range(100, len(whole) - 120_000), 20_000):
        scattered[at] ^= 1
    for data in [*damaged, scattered]:
        built.write_bytes(data)
        named = pytest.raises(bagh.DamagedTablesError, match=f"captures-1.bagh.*--rules {RULES}`")
        with named, contextlib.closing(TableFile(RULES)) as file:
            file.check()
    refused = 0
    with bagh.open_tables(RULES) as tables:
        for position, value in zip(positions, values, strict=True):
            try:
                assert tables.value(position) is value
            except bagh.DamagedTablesError:
                refused += 1
    assert 0 < refused < len(positions)
    for command in ("tables", "verify"):
        done = run_bagh(command, *FLAGS)
        assert done.returncode == 1
        assert "is damaged" in done.stdout + done.stderr


def test_other_rules_and_later_versions_are_refused(built):
    shutil.copy(built, catalogue.path(Rules(2)))
    with pytest.raises(bagh.DamagedTablesError, match="other rules"):
        bagh.open_tables(Rules(2))
    with built.open("r+b") as file:
        magic, version, *rest = table_file.HEADER.unpack(file.read(table_file.HEADER.size))
        head = table_file.HEADER.pack(magic, version + 1, *rest)
        file.seek(0)
        file.write(head + layout.CRC.pack(zlib.crc32(head)))
    with pytest.raises(bagh.TablesError, match="format version 2"):
        bagh.open_tables(RULES)


def rewrite(change):
    """Write the tables again, with sound checksums, after change(class, list of blocks)."""
    with contextlib.closing(TableFile(RULES)) as old, writer.TableWriter(RULES) as new:
        for number in range(len(index.CLASSES)):
            first = layout.first_block(RULES, number, 0)
            blocks = [bytearray(old.block(first + part)) for part in range(layout.PARTS)]
            change(number, blocks)
            new.add(number, blocks)
        old.close()
        new.finish(old.summary)


def test_verify_catches_a_wrong_value_and_a_wrong_distance(built, run_bagh):
    assert run_bagh("verify", *FLAGS, "--samples", 500).returncode == 0
    corners = index.frame(Position().tigers)[0]

    def lie(number, blocks):
        if number == corners:
            blocks[layout.TIGERS_WIN][0] ^= 1  # The empty board.
        row = blocks[layout.SLIDING]
        row[row.index(max(row))] += 2 * (number == 0 or number % 50 == 1)

    rewrite(lie)
    done = run_bagh("verify", *FLAGS, "--in-hand", 20, "--json")
    assert done.returncode == 1
    assert [fault[:20] for fault in json.loads(done.stdout)["faults"]] == ["T3T/5/5/5/T3T t 20 0"]
    done = run_bagh("verify", *FLAGS, "--seed", 1)
    assert done.returncode == 1
    assert "but its moves give" in done.stdout
    assert "--force" in done.stderr


def test_tables_lists_and_removes(built, run_bagh):
    (listed,) = json.loads(run_bagh("tables", "--json").stdout)
    assert (listed["rules"], listed["bytes"]) == (str(RULES), built.stat().st_size)
    assert listed["counts"]["sliding"][0]["positions"] == 12_650 * 21
    assert listed["forced_captures"] is None
    assert "not counted yet" in run_bagh("tables").stdout
    assert run_bagh("solve", *FLAGS).returncode == 0
    listing = run_bagh("tables").stdout
    assert "265,650" in listing
    assert "captures-1.counts.bagh" in listing
    with locked(lambda: None):
        assert "a solve is running" in run_bagh("tables", "--remove").stderr
    assert "no tables" in run_bagh("tables", "--remove", "--rules", "standard").stdout
    assert str(built) in run_bagh("tables", "--remove").stdout
    assert table_files() == []


def test_a_killed_solve_leaves_no_tables_and_frees_the_lock():
    with start_solve() as process:
        wait_for(process, "placement")
        process.kill()
    assert table_files() == []
    with locked(lambda: pytest.fail("the lock is still held")):
        pass


def test_a_full_disk_leaves_nothing(monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr("tempfile.TemporaryFile", full)
    with pytest.raises(bagh.TablesError, match="No space left"):
        solve(RULES)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space left"), writer.TableWriter(RULES) as new:
        new.finish({})
    assert table_files() == []


def test_too_little_memory_or_disk_is_refused_at_once(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**8))
    with pytest.raises(bagh.TablesError, match="free on the disk"):
        solve(RULES)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10**9))
    with pytest.raises(bagh.TablesError, match="free memory"):
        solve(RULES)


def test_values_can_be_used_while_the_counts_build_and_then_gain_them(run_bagh):
    """Two captures are the fewest that leave anything to count."""
    rules, opened, fractions = Rules(captures=2), [], []
    positions = random_positions(200, captured=0)

    def report(progress):
        if progress.stage == "counting":
            fractions.append(progress.fraction)
            if not opened:
                opened.append(bagh.open_tables(rules))
                assert {opened[0].probe(p).forced_captures for p in positions} == {None}

    assert solve(rules, report)
    assert (fractions[0], fractions) == (0, sorted(fractions))
    assert fractions[-1] > 0.9
    with opened[0] as tables:
        assert {tables.probe(p).forced_captures for p in positions} >= {None, 1}
    assert not solve(rules)
    done = run_bagh("verify", "--captures", 2, "--samples", 2000, "--json")
    assert (done.returncode, json.loads(done.stdout)["forced_captures"]) == (0, True)


def test_a_refusal_to_count_says_that_the_values_can_be_used(home_with_tables, monkeypatch):
    catalogue.path(bagh.STANDARD, "counts").unlink()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**8))
    with pytest.raises(bagh.TablesError, match=r"free on the disk.*values can still be used"):
        solve(bagh.STANDARD)
