"""The library's advice, in terms of the running command's flags."""

from collections.abc import Iterable
from typing import Protocol

from kenken_cp.core.advice import Advice, advice_of, advised
from kenken_cp.core.errors import KenKenError
from kenken_cp.core.results import Result

# Whatever has text for the user, and may have advice. A string may be a Remark.
Message = str | KenKenError | Result

_flags: set[str] = set()


class Parameter(Protocol):
    opts: list[str]
    secondary_opts: list[str]


def offer_flags(parameters: Iterable[Parameter]) -> None:
    """From now on, advice names the flags of these parameters and no others."""
    _flags.clear()
    _flags.update(flag for each in parameters for flag in (*each.opts, *each.secondary_opts))


def worded(message: Message) -> str:
    """The text of a warning, an error or a result's message, with its advice."""
    if isinstance(message, KenKenError):
        return advised(message.reason, message.advice, _as_flag)
    if isinstance(message, Result):
        return advised(message.message, message.advice, _as_flag) if message.message else ""
    return advised(message, advice_of(message), _as_flag)


def _as_flag(advice: Advice) -> str | None:
    name = advice.option.replace("_", "-")
    flag, opposite = f"--{name}", f"--no-{name}"
    if flag not in _flags:
        return None
    if advice.value is False:
        return opposite if opposite in _flags else f"the same command without {flag}"
    return flag if advice.value is None or advice.value is True else f"{flag} {advice.value}"
