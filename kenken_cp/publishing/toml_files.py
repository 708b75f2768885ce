"""Reading the TOML files that users write: plans and languages."""

import tomllib
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from kenken_cp.errors import OptionError, ReadError

_MOST_BYTES = 1024 * 1024


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as stream:
            content = stream.read(_MOST_BYTES + 1)
        if len(content) > _MOST_BYTES:
            raise ValueError("it is larger than 1 MiB")
        return tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise ReadError(f"{path}: cannot read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise ReadError(f"{path}: not a TOML file in UTF-8: {error}") from None


def require_known(keys: Iterable[str], known: Collection[str], what: str = "key") -> None:
    for key in keys:
        if key not in known:
            close = get_close_matches(key, known, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"expected {', '.join(known):.300}"
            raise OptionError(f"unknown {what} {key!r:.40}; {hint}")
