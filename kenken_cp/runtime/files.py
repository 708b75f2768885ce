"""Writing a file so that a failure leaves what was there before."""

import os
import shutil
import signal
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, BinaryIO, cast

from kenken_cp.core.errors import WriteError
from kenken_cp.core.quoting import short_repr

_TERMINATING_SIGNALS = [
    each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
]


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
    """The bytes gather in a file without a name, which vanishes however the process ends."""
    _require_writable(target)
    with TemporaryFile(dir=target.parent) as content:
        yield cast(BinaryIO, content)
        content.seek(0)
        with _termination_put_off():
            _put_in_place(content, target)


def _require_writable(target: Path) -> None:
    """A rename asks only the folder's permission, and would replace a read-only file."""
    with suppress(FileNotFoundError):
        os.close(os.open(target, os.O_WRONLY))


def _put_in_place(content: IO[bytes], target: Path) -> None:
    copy = target.with_name(f".{target.name[:48]}.{os.urandom(4).hex()}.tmp")
    try:
        with copy.open("xb") as stream:
            with suppress(FileNotFoundError):
                copy.chmod(stat.S_IMODE(target.stat().st_mode))
            shutil.copyfileobj(content, stream)
            stream.flush()
            os.fsync(stream.fileno())
        copy.replace(target)
    finally:
        copy.unlink(missing_ok=True)


@contextmanager
def _termination_put_off() -> Iterator[None]:
    """Signals that would end the process on the spot take effect after the block."""
    received: list[int] = []
    caught = []
    with suppress(ValueError):  # only the main thread may set handlers
        for number in _TERMINATING_SIGNALS:
            if signal.getsignal(number) is signal.SIG_DFL:
                signal.signal(number, lambda arrived, _: received.append(arrived))
                caught.append(number)
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
