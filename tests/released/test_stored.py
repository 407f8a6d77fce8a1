"""What version 1 of each format stored still opens, whole."""

import hashlib
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
import zstandard
from fastapi.testclient import TestClient

from bagh.online.limits import Limits
from bagh.server.hosted.app import create_hosted_app

BACKUP = Path(__file__).with_name("backup-1.zip")
#: The visitor who made everything in that backup.
COOKIE = {"bagh_visitor": "1.s0cH2p6gUr7GcZjkRUNxk_TObJ4Osgcdw49sHsNQDYo"}


def test_a_backup_with_its_games_and_progress(run_bagh, home):
    assert run_bagh("backup", "--restore", BACKUP).returncode == 0
    app = create_hosted_app(home / "server", Limits())
    with TestClient(app, base_url="http://localhost/api/v1", cookies=COOKIE) as client:
        online = client.get("/online/games/vaads514bgwz").json()
        saved = client.get("/games/059c0533a0a1").json()
        standing = client.get("/coach/puzzles").json()["standing"]
        lessons = client.get("/coach/lessons").json()
    assert (online["seat"], online["moves"], online["n"]) == ("goats", ["b1", "a1xc1", "a1"], 10)
    assert online["outcome"] == {"winner": "goats", "reason": "resignation"}
    assert online["clock"] == {"goats": 607_000, "tigers": 600_000, "running": None}
    assert (saved["rules"], saved["level"]) == ("standard,captures=3", 3)
    assert saved["moves"] == ["b1", "a1c1"]
    assert (standing["rating"], standing["solved"], standing["mistakes"]) == (838, 1, 1)
    assert [lesson["id"] for lesson in lessons if lesson["done"]] == ["moves"]


@pytest.mark.parametrize(
    ("name", "header", "blocks", "step", "expected"),
    [
        ("captures-5-reprieve.bagh", b"bagh tables\n", 5 * 33, 13, "f244a7f9a766bbad"),
        ("captures-5-reprieve.counts.bagh", b"bagh counts\n", 4 * 65, 17, "ddf5ad9d5e4fdac4"),
    ],
)
def test_a_table_file_holds_the_same_blocks(solved_home, name, header, blocks, step, expected):
    """A file is too large to keep, so this reads a new one as docs/solver.md describes it."""
    data = (solved_home / "tables" / name).read_bytes()
    magic, *fields, directory = struct.unpack_from("<12sIIIQ", data)
    assert (magic, fields) == (header, [1, 5, 1])
    sizes = np.frombuffer(data, "<u2", 1666 * blocks, directory).tolist()
    starts, digest = np.cumsum([40, *sizes]).tolist(), hashlib.sha256()
    for block in range(0, len(sizes), step):
        frame = data[starts[block] + 4 : starts[block + 1]]
        assert struct.unpack_from("<I", data, starts[block])[0] == zlib.crc32(frame, block)
        digest.update(zstandard.decompress(frame))
    assert digest.hexdigest()[:16] == expected
