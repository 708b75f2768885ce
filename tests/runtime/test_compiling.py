"""A kernel is compiled whatever the state of numba's cache."""

import importlib.util
from pathlib import Path

import pytest
from numba.core import caching

from kenken_cp.runtime.compiling import NotCachedError, kernel


@pytest.fixture
def double(tmp_path, monkeypatch):
    monkeypatch.setattr("numba.config.CACHE_DIR", "")
    path = tmp_path / "doubling.py"
    path.write_text("def double(number):\n    return 2 * number\n")
    spec = importlib.util.spec_from_file_location("doubling", path)
    module = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(importlib.sys.modules, "doubling", module)
    spec.loader.exec_module(module)
    return module.double


def cache_files(function, ending):
    files = list(Path(function.__code__.co_filename).parent.glob(f"__pycache__/*.{ending}"))
    assert files
    return files


def test_loading_alone_never_compiles(double):
    with pytest.raises(NotCachedError):
        kernel(double, 0, may_compile=False)
    assert kernel(double, 0)(4) == 8
    assert kernel(double, 0, may_compile=False)(5) == 10


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
@pytest.mark.parametrize("content", [b"", b"rubbish"])
@pytest.mark.slow
def test_a_damaged_cache_is_replaced(double, ending, content):
    kernel(double, 0)
    for path in cache_files(double, ending):
        path.write_bytes(content)
    with pytest.raises(NotCachedError):
        kernel(double, 0, may_compile=False)
    assert kernel(double, 0)(4) == 8
    assert kernel(double, 0, may_compile=False)(5) == 10


def test_a_full_disk(double, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(caching.IndexDataCacheFile, "_open_for_write", full)
    assert kernel(double, 0)(4) == 8


def test_no_folder_to_cache_in(double, tmp_path, monkeypatch):
    """A file in the way of each folder stops root too, as a read-only install would not."""
    blocked = tmp_path / "__pycache__"
    for path in blocked.glob("*"):
        path.unlink()
    if blocked.exists():
        blocked.rmdir()
    blocked.touch()
    for name in "HOME", "XDG_CACHE_HOME":
        monkeypatch.setenv(name, str(blocked))
    assert kernel(double, 0)(4) == 8
