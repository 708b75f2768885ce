import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from kenken_cp import WriteError
from kenken_cp.runtime.files import atomic_write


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


WRITER = """
import os, sys
from kenken_cp.runtime.files import atomic_write
path, number, moment = sys.argv[1:]
end = lambda *_: os.kill(os.getpid(), int(number))
if moment == "syncing":
    os.fsync = end
with atomic_write(path) as stream:
    stream.write(b"new")
    if moment == "writing":
        stream.flush()
        end()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize(
    ("name", "moment", "left"),
    [
        ("SIGTERM", "writing", "old"),
        ("SIGHUP", "writing", "old"),
        ("SIGKILL", "writing", "old"),  # as when memory runs out
        ("SIGTERM", "syncing", "new"),
        ("SIGHUP", "syncing", "new"),
    ],
)
def test_a_signal_ends_the_writer_and_leaves_one_whole_file(tmp_path, name, moment, left):
    (path := tmp_path / "out.txt").write_text("old")
    number = signal.Signals[name].value
    done = subprocess.run([sys.executable, "-c", WRITER, path, str(number), moment])
    assert (done.returncode, path.read_text()) == (-number, left)
    assert list(tmp_path.iterdir()) == [path]


def test_any_thread_may_write(tmp_path):
    def write():
        with atomic_write(tmp_path / "out.txt") as stream:
            stream.write(b"new")

    with ThreadPoolExecutor() as threads:
        threads.submit(write).result()
    assert (tmp_path / "out.txt").read_text() == "new"
