"""A file is written whole or not at all."""

import errno
import os

import pytest

from bagh import files


def test_a_failed_write_leaves_the_old_file_and_names_it(tmp_path):
    path = tmp_path / "game.gif"
    path.write_bytes(b"good")
    with pytest.raises(OSError, match=r"game\.gif'$"), files.atomic(path) as draft:
        draft.write_bytes(b"ha")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"good")]


def test_a_missing_folder_is_reported_by_the_files_own_name(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"game\.gif'$"):
        files.write(tmp_path / "nowhere" / "game.gif", b"")


@pytest.mark.skipif(os.name == "nt", reason="links, modes and devices differ")
def test_a_link_a_mode_and_a_device_are_kept(tmp_path):
    path, link = tmp_path / "private", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    files.write(link, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777, link.is_symlink()) == (b"new", 0o600, 1)
    os.mkfifo(pipe := tmp_path / "pipe")
    with files.atomic(pipe) as draft:
        assert draft == pipe
    assert pipe.is_fifo()
