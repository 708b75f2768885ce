"""Sizes of paper and other lengths, in points."""

import re
from typing import NamedTuple

from kenken_cp.core.errors import OptionError
from kenken_cp.core.quoting import short_repr

INCH = 72.0
_UNITS = {"in": INCH, "cm": INCH / 2.54, "mm": INCH / 25.4, "pt": 1}
_LENGTH = r"([0-9]{1,4}(?:\.[0-9]{1,6})?)"
_TRIM_SIZE = re.compile(rf"{_LENGTH}[x×]{_LENGTH}({'|'.join(_UNITS)})?")
_WIDTH = re.compile(rf"{_LENGTH}({'|'.join(_UNITS)})")
_SHORTEST_INCHES, _LONGEST_INCHES = 3, 48

PAPERS = {"a4": "210x297mm", "letter": "8.5x11in", "a5": "148x210mm", "6x9": "6x9in"}


class Area(NamedTuple):
    width: float
    height: float


def paper_size(paper: str) -> Area:
    """A name in PAPERS, or a width and a height such as `5.5x8.5` (inches) or `170x240mm`."""
    name = paper.lower().replace(" ", "") if isinstance(paper, str) else ""
    match = _TRIM_SIZE.fullmatch(PAPERS.get(name, name))
    if match is None:
        raise OptionError(
            f"paper must be {', '.join(PAPERS)}, or a size such as 5.5x8.5in or 170x240mm, "
            f"not {short_repr(paper)}"
        )
    unit = _UNITS[match[3] or "in"]
    size = Area(float(match[1]) * unit, float(match[2]) * unit)
    if min(size) < _SHORTEST_INCHES * INCH or max(size) > _LONGEST_INCHES * INCH:
        raise OptionError(
            f"paper must be {_SHORTEST_INCHES} to {_LONGEST_INCHES} inches each way, not {paper}"
            + ("" if match[3] else "; a size in millimetres ends in mm")
        )
    return size


def grid_width(width: str) -> float:
    """From a length with its unit, such as `55mm`."""
    typed = width.lower().replace(" ", "").replace(",", ".") if isinstance(width, str) else ""
    if (match := _WIDTH.fullmatch(typed)) is None:
        raise OptionError(
            f"width must be a length such as 55mm, 5.5cm, 2in or 150pt, not {short_repr(width)}"
        )
    points = float(match[1]) * _UNITS[match[2]]
    if not _UNITS["cm"] - 0.01 <= points <= _LONGEST_INCHES * INCH:
        raise OptionError(f"width must be from 10mm to {_LONGEST_INCHES}in, not {width}")
    return points
