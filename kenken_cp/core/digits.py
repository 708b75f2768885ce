"""The digits that a grid takes: N different integers, 1 to N unless the puzzle says otherwise."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.limits import LARGEST_DIGIT, MAX_SIZE, whole
from kenken_cp.core.quoting import short_repr

Digits = tuple[int, ...]

_NUMBER = r"-?[0-9]{1,9}"
_RANGE = re.compile(rf"({_NUMBER}) ?(?:\.\.\.?|-|to) ?({_NUMBER})")
_LIST = re.compile(rf"{_NUMBER}(?:(?: ?, ?| ){_NUMBER})*")

# NFKC would do more than this, such as turn 4² into 42.
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000\u3001\uff64", " ,,"
)


@cache
def usual_digits(size: int) -> Digits:
    return tuple(range(1, size + 1))


def are_usual(digits: Digits) -> bool:
    return digits[0] == 1 and digits[-1] == len(digits)


def as_digits(given: Iterable[int] | str, size: int | None = None) -> Digits:
    """Numbers, or text such as `0..5`, `0-5` or `2,3,5,7`, as an ascending set of `size` digits."""
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise PuzzleError(f"the digits must be a list of numbers, not {short_repr(given)}")
    digits: set[int] = set()
    for each in _parsed(given) if isinstance(given, str) else given:
        digit = whole(each, "a digit")
        if abs(digit) > LARGEST_DIGIT:
            raise PuzzleError(f"a digit must be from -{LARGEST_DIGIT} to {LARGEST_DIGIT}")
        if digit in digits:
            raise PuzzleError(f"the digits have {digit} twice")
        digits.add(digit)
    ascending = tuple(sorted(digits))
    if not 1 <= len(ascending) <= MAX_SIZE:
        raise PuzzleError(f"there must be 1 to {MAX_SIZE} digits, not {len(ascending)}")
    if size is not None and len(ascending) != size:
        raise PuzzleError(
            f"a {size}x{size} grid takes {size} digits, "
            f"but {digits_text(ascending):.60} has {len(ascending)}"
        )
    return ascending


def _parsed(text: str) -> Iterable[int]:
    plain = text.translate(FULL_WIDTH).replace("−", "-").replace("–", "-")
    plain = " ".join(re.sub("[…~\u301c]", "..", plain).split())
    if _LIST.fullmatch(plain):
        return map(int, re.findall(_NUMBER, plain))
    if (ends := _RANGE.fullmatch(plain)) and int(ends[1]) <= int(ends[2]):
        return range(int(ends[1]), int(ends[2]) + 1)
    raise PuzzleError(f"found {short_repr(text)} as the digits; expected such as 0..5 or 2,3,5,7")


def is_a_run(digits: Sequence[int]) -> bool:
    return digits[-1] - digits[0] == len(digits) - 1


def digits_text(digits: Sequence[int]) -> str:
    """As they are typed: `0..5` or `2,3,5,7`."""
    return f"{digits[0]}..{digits[-1]}" if is_a_run(digits) else ",".join(map(str, digits))


def digits_in_words(digits: Sequence[int]) -> str:
    """For a sentence: `0 to 5` or `2, 3, 5, 7`."""
    return f"{digits[0]} to {digits[-1]}" if is_a_run(digits) else ", ".join(map(str, digits))
