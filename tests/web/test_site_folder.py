"""A site never takes the place of anything but an earlier site."""

import hashlib

import pytest

from kenken_cp import WriteError
from kenken_cp.web.site_folder import RECORD, replace_site
from tests.runtime.full_disk import files_limited_to

OLD = {"old/deep/a.js": b"a", "old/b.js": b"b", "index.html": b"old"}
NEW = {"new/a.js": b"a", "new/large.js": b"x" * 5000, "index.html": b"new"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_old_site_goes_and_the_users_files_stay(tmp_path):
    replace_site(tmp_path, OLD)
    own = {"CNAME": b"mine", "old/notes.txt": b"mine", "old/b.js": b"changed"}
    for name, content in own.items():
        (tmp_path / name).write_bytes(content)
    replace_site(tmp_path, NEW)
    assert contents(tmp_path) == NEW | own
    assert not (tmp_path / "old/deep").exists()


@pytest.mark.parametrize("earlier", [{}, OLD])
def test_the_users_own_page_is_refused_before_anything_is_written(tmp_path, earlier):
    replace_site(tmp_path, earlier)
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(WriteError, match=r"index\.html was not written by"):
        replace_site(tmp_path, NEW)
    assert contents(tmp_path) == earlier | {"index.html": b"mine"}


def test_a_full_disk_leaves_the_old_site_and_the_next_run_tidies_up(tmp_path):
    replace_site(tmp_path, OLD)
    with pytest.raises(WriteError), files_limited_to(2000):
        replace_site(tmp_path, NEW)
    assert contents(tmp_path).items() > OLD.items()
    replace_site(tmp_path, OLD)
    assert contents(tmp_path) == OLD


def test_a_record_cannot_remove_a_file_outside_the_folder(tmp_path):
    (tmp_path / "mine").write_bytes(b"mine")
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / RECORD).write_text(f"{hashlib.sha256(b'mine').hexdigest()}  ../mine\n")
    replace_site(tmp_path / "site", NEW)
    assert (tmp_path / "mine").exists()
