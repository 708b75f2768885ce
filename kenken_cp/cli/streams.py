"""Standard streams that may be closed or full.

Results that cannot be written are an error. Remarks that cannot be written are dropped, since
they must cost neither the results nor the exit code.
"""

import io
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TextIO

from kenken_cp.core.errors import WriteError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


def guard_standard_streams() -> None:
    _occupy_closed_descriptors()
    sys.stdout = _rebuilt(sys.stdout, _Results)
    sys.stderr = _rebuilt(sys.stderr, _Remarks)


def _occupy_closed_descriptors() -> None:
    """Otherwise the next file opened would take the number, and get what native code prints."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


class _Results(io.RawIOBase):
    """Stands before the raw stream, which is None if it was closed from the start."""

    def __init__(self, raw: io.RawIOBase | None) -> None:
        self._raw = raw

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._raw is not None and self._raw.isatty()

    def fileno(self) -> int:
        return super().fileno() if self._raw is None else self._raw.fileno()

    def write(self, data: "ReadableBuffer") -> int | None:
        if self._raw is None:
            raise WriteError("standard output: cannot write: it is closed")
        try:
            return self._raw.write(data)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise WriteError(f"standard output: cannot write: {error.strerror}") from error


class _Remarks(_Results):
    def write(self, data: "ReadableBuffer") -> int:
        with suppress(OSError, WriteError):
            if written := super().write(data):
                return written
        return memoryview(data).nbytes


def _rebuilt(stream: TextIO | Any, guard: type[_Results]) -> TextIO:
    if stream is None:
        return io.TextIOWrapper(io.BufferedWriter(guard(None)), "utf-8", "backslashreplace")
    raw: Any = getattr(stream.buffer, "raw", stream.buffer)
    # Under `python -u` there is no buffer, and whole lines at least must go out at once.
    by_line = bool(stream.line_buffering) or raw is stream.buffer
    buffer = io.BufferedWriter(guard(raw))
    return io.TextIOWrapper(buffer, stream.encoding, "backslashreplace", line_buffering=by_line)
