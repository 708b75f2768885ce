"""The files that users name: plans and languages, which are TOML, fonts and pictures."""

import os
import tomllib
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from kenken_cp.core.errors import OptionError, ReadError
from kenken_cp.core.quoting import short_repr
from kenken_cp.formats.decoding import decode

_MOST_BYTES = 1024 * 1024


def as_path(name: object, what: str) -> Path:
    with suppress(UnicodeError):
        encoded = os.fsencode(name) if isinstance(name, str | bytes | os.PathLike) else b""
        if encoded and b"\0" not in encoded:
            return Path(os.fsdecode(encoded))
    raise OptionError(f"{what} must be the name of a file, not {short_repr(name)}")


def with_paths(options: Mapping[str, Any], folder: Path = Path()) -> dict[str, Any]:
    """Print options as a user gives them, with the names of files made paths."""
    options = dict(options)
    for name in options.keys() & {"font", "cover_picture"}:
        options[name] = folder / as_path(options[name], name)
    language = options.get("language")
    if isinstance(language, os.PathLike) or (isinstance(language, str) and "." in language):
        options["language"] = folder / as_path(language, "language")
    return options


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as stream:
            content = stream.read(_MOST_BYTES + 1)
        if len(content) > _MOST_BYTES:
            raise ValueError("it is larger than 1 MiB")
        return tomllib.loads(decode(content))
    except OSError as error:
        raise ReadError(f"{path}: cannot read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise ReadError(f"{path}: not a TOML file: {error}") from None


def require_known(keys: Iterable[str], known: Collection[str], what: str = "key") -> None:
    for key in keys:
        if key not in known:
            close = get_close_matches(key, known, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"expected {', '.join(known):.300}"
            raise OptionError(f"unknown {what} {short_repr(key)}; {hint}")
