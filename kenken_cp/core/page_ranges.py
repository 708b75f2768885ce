"""Which pages of a document to read, written as in a print dialogue: `3-7`, `1,4` or `11-`."""

import re
from collections.abc import Iterable
from itertools import groupby, islice
from numbers import Integral

from kenken_cp.core.errors import OptionError
from kenken_cp.core.quoting import short_repr

_MOST_LISTED = 10_000
_RANGE = re.compile(r"(\d{1,9})(?:(-|–|\.\.)(\d{1,9})?)?")


def as_page_ranges(given: Iterable[int] | int | str) -> str:
    """The checked text, from text, from one number or from several."""
    parts = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
    listed = list(islice(parts, _MOST_LISTED + 1))
    if len(listed) > _MOST_LISTED:
        raise OptionError(f"pages lists more than {_MOST_LISTED:,} numbers")
    text = ",".join(part if isinstance(part, str) else short_repr(_plain(part)) for part in listed)
    chosen_pages(text, 0)
    return text


def _plain(number: object) -> object:
    return int(number) if isinstance(number, Integral) and not isinstance(number, bool) else number


def chosen_pages(ranges: str, total: int) -> list[int]:
    """In order and from 1. A range may run past the last of the `total` pages."""
    chosen: set[int] = set()
    for part in ranges.split(","):
        match = _RANGE.fullmatch(re.sub(r"(?<=\D) +| +(?=\D)", "", part.strip()))
        if not match or not 1 <= int(match[1]) <= int(match[3] or match[1]):
            raise OptionError(
                f"pages count from 1, and are given as 3-7, 1,4 or 11-, not {short_repr(ranges)}"
            )
        last = int(match[3] or total) if match[2] else int(match[1])
        chosen.update(range(int(match[1]), min(last, total) + 1))
    return sorted(chosen)


def pages_in_words(numbers: list[int]) -> str:
    """`page 2`, or `pages 1, 4-6`."""
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in groups]
    listed = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"pages {listed}" if numbers[1:] else f"page {listed}"
