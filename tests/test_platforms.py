"""What differs between platforms: helper processes, open files, encodings and the install."""

import os
import subprocess
import sys

import pytest

from bagh import children, files
from bagh.cli import COMMANDS
from scripts.environment import cause

pytestmark = pytest.mark.slow


@pytest.fixture
def helper(tmp_path, monkeypatch):
    def start(code):
        prelude = "import os, time\nfrom bagh import children\nchildren.end_with_parent()\n"
        (tmp_path / "job.py").write_text(prelude + code, "utf-8")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
        heard = []
        started = children.Helper("job", hear=heard.append)
        assert started.wait(120), "the helper never ended"
        return started.failure, heard

    return start


def test_a_helper_leaves_descriptor_0_alone_and_may_import_numpy(helper):
    assert helper("import numpy\nprint(os.read(0, 1), 'बाघ')") == (None, ["b'' बाघ\n"])


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("raise MemoryError('no more')", "status 1 (MemoryError: no more)"),
        ("os._exit(9)", "status 9"),
    ],
)
def test_a_helpers_death_is_reported(helper, code, said):
    assert helper(code)[0].endswith(said)


@pytest.mark.parametrize(
    ("limit", "code"), [("IDLE_SECONDS", "time.sleep(600)"), ("SILENT_SECONDS", "while 1: pass")]
)
def test_a_hung_helper_is_ended_and_reported(helper, monkeypatch, limit, code):
    monkeypatch.setattr(children, limit, 2)
    assert "hung" in helper(code)[0]


def test_an_open_file_can_be_replaced_and_removed(tmp_path):
    path, new = tmp_path / "बाघ", tmp_path / "new"
    path.write_bytes(b"old")
    new.write_bytes(b"new")
    with files.open_shared(path) as first:
        files.replace(new, path)
        with files.open_shared(path) as second:
            files.remove(path)
            assert (first.read(), second.read()) == (b"old", b"new")
    assert not list(tmp_path.iterdir())
    with pytest.raises(FileNotFoundError):
        files.open_shared(path)


def test_redirected_output_is_utf8_whatever_the_platform_prefers(tmp_path):
    env = {**os.environ, "PYTHONIOENCODING": "cp1252", "BAGH_HOME": str(tmp_path / "बाघ")}
    command = [sys.executable, "-m", "bagh", "convert", "बाघ.pgn"]
    done = subprocess.run(command, env=env, capture_output=True, timeout=120)
    assert done.returncode == 2
    assert "बाघ.pgn" in done.stderr.decode("utf-8")


def test_a_failed_install_names_its_cause():
    missing = "ERROR: No matching distribution found for numba==0.68.1"
    assert "numba==0.68.1 has no ready-made build" in cause(missing)
    assert "network" not in cause(missing)
    assert "network" in cause(f"WARNING: Retrying (Retry(total=4))\n{missing}")
    assert "disk" in cause("OSError: [Errno 28] No space left on device")


def test_no_flag_shows_a_type_in_its_help(run_bagh):
    code = (
        "import sys, bagh.cli\nfor name in sys.argv[1:]:\n  sys.argv = ['bagh', name, '--help']\n"
    )
    code += "  try: bagh.cli.main()\n  except SystemExit: pass"
    shown = subprocess.check_output([sys.executable, "-c", code, *COMMANDS], encoding="utf-8")
    assert shown.count("--help") >= len(COMMANDS)
    shown += run_bagh("--help").stdout
    assert "<bool>" not in shown
