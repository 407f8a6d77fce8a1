"""`bagh site`, and the packs that it writes."""

import errno
import gzip
import json
import random
from pathlib import Path

import pytest
import zstandard

import bagh
from bagh.locales import published
from bagh.site.build import check_folder
from bagh.site.pack_writer import file_name
from bagh.site.packs import UNITS, Index, PackReader, blocks_of, unit_of
from bagh.tables.catalogue import KINDS
from bagh.tables.file import TableFile, block_count

pytestmark = pytest.mark.slow


def test_the_site_fits_free_hosts(site_folder):
    files = [*site_folder.glob("*.*"), *site_folder.glob("[ap]*/**/*.*")]
    sizes = [file.stat().st_size for file in (*files, *site_folder.glob("tables/*/*/*"))]
    assert 19_000 < len(sizes) < 20_000
    assert sum(sizes) < 10**9
    assert max(sizes) < 25 * 2**20


def test_the_site_carries_the_licences_of_all_that_is_in_it(site_folder):
    text = next(site_folder.glob("app/*/licences.txt")).read_text("utf-8-sig")
    parts = {part.split()[0].strip(","): part for part in text.split("=" * 79 + "\n")}
    for name in ("bagh", "attrs", "cattrs", "chardet", "platformdirs", "Emscripten", "musl"):
        assert "Permission" in parts[name], name
    assert "Mozilla Public License Version 2.0" in parts["Pyodide"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in parts["CPython"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in parts["typing_extensions"]


def test_each_phrase_that_the_site_replaces_exists():
    words = json.loads(published()["en.json"])
    own = [key for key in words if key.startswith(("site.instead.", "site.small."))]
    assert own
    assert [key for key in own if key.split(".", 2)[2] not in words] == []


@pytest.mark.parametrize("failing", ["bagh-site.json", "7.bin", "main.js", "index.html"])
def test_a_full_disk_leaves_a_folder_that_the_next_run_takes(
    write_small_site, tmp_path, monkeypatch, failing
):
    write_bytes = Path.write_bytes

    def fill_the_disk(file, data):
        if tmp_path / "small" in file.parents and file.name.startswith(failing):
            write_bytes(file, data[:5])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(file, data)

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match=f"No space left.*{failing}"):
        write_small_site()
    assert not list((tmp_path / "small").rglob(f"{failing}*"))
    check_folder(tmp_path / "small")


def test_each_block_is_in_one_unit():
    found = [(block, unit) for unit in range(UNITS) for block in blocks_of(unit)]
    assert len(dict(found)) == sum(block_count(bagh.TRADITIONAL, kind) for kind in KINDS)
    assert all(unit_of(*block) == unit for block, unit in found[::7])


def test_packs_hold_the_blocks_of_both_rule_sets(site_folder, home_with_tables):
    download = gzip.decompress(next(site_folder.glob("python/index-*")).read_bytes())
    index, chance = Index(*json.loads(download.partition(b"\n")[2])), random.Random(1)

    def read(pack):
        data = (site_folder / "tables" / index.name / file_name(pack)).read_bytes()
        assert index.is_sound(pack, data)
        assert not index.is_sound(pack + 1, data)
        return data

    reader = PackReader(index, read, zstandard.decompress)
    for rules in (bagh.TRADITIONAL, bagh.STANDARD):
        for kind in KINDS:
            file, count = TableFile(rules, kind), block_count(rules, kind)
            for block in (0, count - 1, *chance.sample(range(count), 300)):
                assert reader.block(rules, kind, block) == file.block(block)


def test_a_small_site_is_written_and_brought_up_to_date(run_bagh, solved_home, tmp_path):
    folder = tmp_path / "बाघ site"
    first = run_bagh("site", folder, "--no-tables", home=solved_home)
    assert first.returncode == 0, first.stderr
    assert "http.server" in first.stdout
    assert "100%" in first.stderr
    before = {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    assert sum(map(len, before.values())) < 35_000_000
    assert len(before) < 1000
    assert "drag the folder" in first.stdout
    next(folder.glob("tables/*/0/3.bin")).write_bytes(b"damaged")
    (folder / "app" / "old").mkdir()
    (folder / "app" / "old" / "main.js").touch()
    (folder / "CNAME").write_bytes(b"example.org")
    again = run_bagh("site", folder, "--no-tables", "--json", home=solved_home)
    assert json.loads(again.stdout)["files"] == len(before)
    after = {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    assert after == {**before, folder / "CNAME": b"example.org"}


@pytest.mark.parametrize(
    ("name", "contents", "arguments", "words"),
    [
        ("site/index.html", "mine", [], "did not write"),
        ("site/bagh-site.json", "[]", [], "did not write"),
        ("site/bagh-site.json", '{"bagh_site": 2}', [], "newer bagh"),
        ("site", "mine", [], "is a file"),
        ("other", "", ["--server", "javascript:alert(1)"], "an address like"),
    ],
)
def test_refusals_change_nothing(run_bagh, tmp_path, name, contents, arguments, words):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(contents)
    done = run_bagh("site", tmp_path / "site", *arguments)
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr
    assert [file.read_text() for file in tmp_path.rglob("*") if file.is_file()] == [contents]


def test_without_node_it_says_so_before_any_long_work(run_bagh, tmp_path):
    done = run_bagh("site", tmp_path / "site", env={"PATH": str(tmp_path)})
    assert (done.returncode, "needs Node.js" in done.stderr) == (1, True), done.stderr
    assert not (tmp_path / "site").exists()
