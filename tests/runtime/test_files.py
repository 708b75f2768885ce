import os

import pytest

from kenken_cp import WriteError
from kenken_cp.runtime.files import atomic_write
from tests.runtime.full_disk import files_limited_to


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_link_and_the_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    with atomic_write(link) as stream:
        stream.write(b"new")
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize("name", ["missing/out.txt", ".", "a\0b", "x" * 999])
def test_a_path_that_cannot_be_written_is_named(tmp_path, name):
    with pytest.raises(WriteError, match="cannot write"), atomic_write(tmp_path / name):
        pass


@pytest.mark.parametrize("length", [200, 200_000])
def test_a_full_disk_is_named_and_leaves_the_old_file(tmp_path, length):
    (path := tmp_path / "out.txt").write_text("old")
    with (
        pytest.raises(WriteError, match=r"out\.txt: cannot write: File too large"),
        files_limited_to(100),
        atomic_write(path) as stream,
    ):
        stream.write(bytes(length))
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with atomic_write(path) as stream:
            stream.write(b"new")
        assert (reader.read(), path.is_fifo()) == (b"new", True)
