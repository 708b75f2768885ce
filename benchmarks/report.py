"""Markdown tables, and the summary of a list of times."""

import math
from collections.abc import Iterable, Sequence
from statistics import mean, median

Row = Sequence[object]
TIME_COLUMNS = ("Mean ms", "Median ms", "99th pct ms")


def table(header: Row, rows: Iterable[Row]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def figure(number: float) -> str:
    """Three significant digits, and never an exponent."""
    if not 0 < number < math.inf:
        return "–"
    return f"{number:,.{max(0, 2 - math.floor(math.log10(number)))}f}"


def time_cells(seconds: Sequence[float]) -> list[str]:
    tail = sorted(seconds)[math.ceil(0.99 * len(seconds)) - 1]
    return [figure(1000 * value) for value in (mean(seconds), median(seconds), tail)]
