"""The files that a job reads and writes. None that it writes may be one that it reads."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from kenken_cp.core.errors import OptionError
from kenken_cp.formats.reading import cannot_read

FilePath = str | os.PathLike[str]


@dataclass(frozen=True)
class OpenFile:
    """Stands where a file's name would: standard input, or the body of a request."""

    stream: BinaryIO
    name: str


Source = FilePath | OpenFile


def name_of(source: Source, what: str = "path") -> str:
    try:
        return source.name if isinstance(source, OpenFile) else os.fsdecode(source)
    except TypeError:
        raise OptionError(f"{what} must name a file, not be {type(source).__name__}") from None


@contextmanager
def opened(source: Source) -> Iterator[BinaryIO]:
    if isinstance(source, OpenFile):
        yield source.stream
        return
    name = name_of(source)
    try:
        stream = Path(name).open("rb")  # noqa: SIM115 (only opening is guarded here)
    except (OSError, ValueError) as error:
        raise cannot_read(name, error) from None
    with stream:
        yield stream


class Outputs:
    """The files that a job is to write. Links and other spellings of a name count as the file."""

    def __init__(self, *paths: FilePath | None) -> None:
        self._names: dict[object, str] = {}
        for name in [name_of(path, "an output") for path in paths if path is not None]:
            if (identity := _identity(name)) in self._names:
                raise OptionError(f"two outputs cannot both be written to {name:.200}")
            self._names[identity] = name

    def protect(self, *sources: Source) -> None:
        """Refuse to go on if one of these inputs would be overwritten."""
        for source in sources:
            if output := self._names.get(_identity(source)):
                also = "" if output == name_of(source) else f", as {name_of(source):.200}"
                raise OptionError(
                    f"{output:.200} is also an input{also}, and would be lost; "
                    "choose another name for the output"
                )

    def protect_paths(self, values: Iterable[object]) -> None:
        self.protect(*(value for value in values if isinstance(value, Path)))


def _identity(source: Source) -> object:
    """Equal for one ordinary file. A device or a pipe is never replaced, and equals nothing."""
    with suppress(OSError, ValueError):
        try:
            status = os.stat(source.stream.fileno() if isinstance(source, OpenFile) else source)  # noqa: PTH116
        except FileNotFoundError:
            return os.path.normcase(os.path.realpath(name_of(source)))
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return object()


NO_OUTPUTS = Outputs()
