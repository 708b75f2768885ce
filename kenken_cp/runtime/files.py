"""Writing a file so that a failure leaves what was there before."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from kenken_cp.core.errors import WriteError
from kenken_cp.core.quoting import short_repr


class AbandonedWrite(Exception):
    """Raise it within `atomic_write` to leave the file as it was, and go on after the block."""


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a stream whose bytes replace `path` only if the block ends without an error."""
    _require_possible_name(path)
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe, such as /dev/stdout, must be written to and not replaced.
            with Path(path).open("wb") as stream:
                yield stream
        else:
            with _replacing(Path(os.path.realpath(path))) as stream:
                yield stream
    except AbandonedWrite:
        pass
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write(path, error) from error


def cannot_write(path: str | os.PathLike[str], error: OSError) -> WriteError:
    return WriteError(f"{os.fspath(path):.500}: cannot write: {error.strerror or error}")


def _require_possible_name(path: str | os.PathLike[str]) -> None:
    with suppress(TypeError, UnicodeError):
        if b"\0" not in os.fsencode(Path(path)):
            return
    raise WriteError(f"cannot write: {short_repr(path)} is not a file's name")


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    temporary = target.with_name(f".{target.name[:48]}.{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("xb") as stream:
            if target.exists():
                # A rename asks only the folder's permission, and would replace a read-only file.
                os.close(os.open(target, os.O_WRONLY))
                shutil.copymode(target, temporary)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
