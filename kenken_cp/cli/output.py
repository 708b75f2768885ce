"""Exit codes, and lines for people: a job's messages, with their advice in terms of flags."""

import sys
from collections.abc import Iterable
from enum import IntEnum

from kenken_cp.core.advice import Advice, advice_of, advised
from kenken_cp.core.errors import GaveUpError, KenKenError, OptionError
from kenken_cp.core.results import Result

# Whatever has text for the user, and may have advice. A string may be an AdvisedWarning.
Message = str | KenKenError | Result

_FIXED_SPACES = "\xa0\u2009\u202f"
# The running command's flags. Advice names no others.
offered_flags: set[str] = set()


class Exit(IntEnum):
    DONE = 0
    NO_SOLUTION = 1
    BAD_INPUT = 2
    GAVE_UP = 3
    SEVERAL_SOLUTIONS = 4
    CONTRADICTION = 5
    BAD_CERTIFICATE = 6
    BUG = 70
    INTERRUPTED = 130
    CLOSED_PIPE = 141


EXIT_OF_STATUS = {
    "error": Exit.BAD_INPUT,
    "unknown": Exit.GAVE_UP,
    "none": Exit.NO_SOLUTION,
    "mistake": Exit.NO_SOLUTION,
    "multiple": Exit.SEVERAL_SOLUTIONS,
}


def exit_of_error(error: KenKenError) -> Exit:
    return Exit.GAVE_UP if isinstance(error, GaveUpError) else Exit.BAD_INPUT


def worst(codes: Iterable[Exit]) -> Exit:
    """The exit code for many puzzles."""
    met = set(codes)
    order = Exit.BAD_INPUT, Exit.GAVE_UP, Exit.NO_SOLUTION, Exit.SEVERAL_SOLUTIONS
    return next((code for code in order if code in met), Exit.DONE)


def printable(text: str) -> str:
    """`text` as one line, with line breaks and control characters escaped.

    So an id or a file's name can neither fake a line of output nor send the terminal commands.
    """
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _FIXED_SPACES else ascii(c)[1:-1] for c in text)


def say(message: Message, place: str | None = None) -> None:
    """Print one line of the results."""
    print(printable(_placed(message, place)))


def tell(message: Message, place: str | None = None) -> None:
    """Print one line beside the results, on standard error."""
    print(printable(_placed(message, place)), file=sys.stderr)


def warn(message: Message, place: str | None = None) -> None:
    tell(f"warning: {_placed(message, place)}")


def complain(message: Message, place: str | None = None) -> None:
    tell(f"error: {_placed(message, place)}")


def worded(message: Message) -> str:
    """The text of a warning, an error or a result's message, with its advice."""
    if isinstance(message, KenKenError):
        return advised(message.reason, message.advice, _as_flag)
    if isinstance(message, Result):
        return advised(message.message, message.advice, _as_flag) if message.message else ""
    return advised(message, advice_of(message), _as_flag)


def require_ending(name: str | None, ending: str, whose: str) -> None:
    """Or a puzzle file, given in the wrong place, would be overwritten."""
    if name is not None and not name.lower().endswith(ending):
        raise OptionError(f"{whose} name must end in {ending}, not {name!r}")


def _placed(message: Message, place: str | None) -> str:
    return worded(message) if place is None else f"{place}: {worded(message)}"


def _as_flag(advice: Advice) -> str | None:
    name = advice.option.replace("_", "-")
    flag, opposite = f"--{name}", f"--no-{name}"
    if flag not in offered_flags:
        return None
    if advice.value is False:
        return opposite if opposite in offered_flags else f"the same command without {flag}"
    return flag if advice.value is None or advice.value is True else f"{flag} {advice.value}"
