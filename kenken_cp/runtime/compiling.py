"""Compiling with numba, whatever state its cache on disk is in."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import get_ident
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

from kenken_cp.runtime.kernel_loading import NotCachedError, stop_if_left_alone

Function = TypeVar("Function", bound=Callable[..., object])

# Counting references to the arrays would take most of the time, so kernels may not allocate.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}


def inlined(function: Function) -> Function:
    """Marks a function that kernels call."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def kernel(function: Function, *like: object, may_compile: bool = True) -> Function:
    """`function` as machine code for arguments `like` these: from the cache, or in some seconds."""
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        raise RuntimeError("numba is switched off by NUMBA_DISABLE_JIT")
    signature = tuple(map(numba.typeof, like))
    # The cache would not notice a change to the other files that a kernel draws on.
    folder = Path(function.__code__.co_filename).parent
    function.__qualname__ = f"{function.__name__}_{_digest(folder):08x}"
    with event.install_listener("numba:run_pass", _Interrupter(may_compile)):
        try:
            return _compiled(function, signature, cache=True)
        except Exception as error:
            if not may_compile:
                raise NotCachedError(_cache_folder(function)) from error
        with suppress(Exception):  # a damaged cache is emptied, so that the next run finds it whole
            numba.njit(cache=True)(function).recompile()
            return _compiled(function, signature, cache=True)
        return _compiled(function, signature, cache=False)  # a full disk, or no folder to write in


def _cache_folder(function: Callable[..., object]) -> Path | None:
    try:
        return Path(str(numba.njit(cache=True)(function).stats.cache_path))
    except RuntimeError:  # numba found no folder that it can write in
        return None


def _compiled(function: Function, signature: tuple[Any, ...], cache: bool) -> Function:
    return cast(Function, numba.njit(signature, cache=cache, **_OPTIONS)(function))


@cache
def _digest(folder: Path) -> int:
    return zlib.crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py"))))


class _Interrupter(event.Listener):
    """Before each pass of the compiler, stops this thread's compilation if it is not wanted."""

    def __init__(self, may_compile: bool) -> None:
        self._thread = get_ident()
        self._may_compile = may_compile

    def on_start(self, _: object) -> None:
        if get_ident() == self._thread:
            if not self._may_compile:
                raise NotCachedError
            stop_if_left_alone()

    def on_end(self, _: object) -> None:
        pass
