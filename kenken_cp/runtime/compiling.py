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

Function = TypeVar("Function", bound=Callable[..., object])

# Counting references to the arrays would take most of the time, so kernels may not allocate.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}


class NotCachedError(Exception):
    """A kernel would have to be compiled."""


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
    if not may_compile:
        with event.install_listener("numba:compile", _Refusal()):
            try:
                return _compiled(function, signature, cache=True)
            except Exception as error:
                raise NotCachedError(function.__name__) from error
    with suppress(Exception):
        return _compiled(function, signature, cache=True)
    with suppress(Exception):  # a damaged cache is emptied, so that the next run finds it whole
        numba.njit(cache=True)(function).recompile()
        return _compiled(function, signature, cache=True)
    return _compiled(function, signature, cache=False)  # a full disk, or no folder to write in


def _compiled(function: Function, signature: tuple[Any, ...], cache: bool) -> Function:
    return cast(Function, numba.njit(signature, cache=cache, **_OPTIONS)(function))


@cache
def _digest(folder: Path) -> int:
    return zlib.crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py"))))


class _Refusal(event.Listener):
    """Stops any compilation on the thread that made it."""

    def __init__(self) -> None:
        self._thread = get_ident()

    def on_start(self, _: object) -> None:
        if get_ident() == self._thread:
            raise NotCachedError

    def on_end(self, _: object) -> None:
        pass
