"""The file of a data set: it has one writer, and grows by whole lines."""

import os
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Self

from kenken_cp.core.errors import WriteError
from kenken_cp.runtime.files import atomic_write, cannot_write


class DatasetFile:
    """What the file held stays until the first line is written, unless `keep` is called."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._end = 0
        # Made now, so that there is something to lock, and a mistyped folder shows at once.
        self._is_new = not Path(path).exists()
        self._file = _open_locked(path)

    def keep(self, byte_count: int) -> None:
        """Drop all but the first bytes. New lines will follow them."""
        self._end = byte_count
        try:
            self._file.truncate(byte_count)
        except OSError as error:
            raise cannot_write(self.path, error) from error

    def write(self, line: bytes) -> None:
        if self._end:
            self._append(line)
        else:
            self._replace(line)
        self._end += len(line)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            with self._file:
                if failure is None:
                    os.fsync(self._file.fileno())
        except OSError as error:
            raise cannot_write(self.path, error) from error
        with suppress(OSError):
            if self._is_new and not Path(self.path).stat().st_size:
                Path(self.path).resolve().unlink()

    def _replace(self, line: bytes) -> None:
        if sys.platform == "win32":
            self._file.close()  # an open file cannot be replaced there
        with atomic_write(self.path) as stream:
            stream.write(line)
        with self._file:
            self._file = _open_locked(self.path)

    def _append(self, line: bytes) -> None:
        try:
            while line:
                line = line[self._file.write(line) :]
        except OSError as error:
            raise cannot_write(self.path, error) from error
        finally:
            if line:
                with suppress(OSError):
                    self._file.truncate(self._end)


def _open_locked(path: str) -> FileIO:
    try:
        file = FileIO(path, "a")
    except OSError as error:
        raise cannot_write(path, error) from error
    # If the name has passed to another file meanwhile, another run has written its first line.
    if not _lock(file) or not os.path.samestat(os.fstat(file.fileno()), Path(path).stat()):
        file.close()
        raise WriteError(f"{path}: another run is writing this file")
    return file


def _lock(file: FileIO) -> bool:
    """False if another process has the lock. A system without locks lets everyone in."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
    return True
