"""The phrases that the techniques' sentences are made of."""

from collections.abc import Iterable, Sequence

from kenken_cp.logic.deduction import Candidates
from kenken_cp.model.masks import DigitSet
from kenken_cp.puzzle import cell_name

# A longer list of alternatives is harder to read than to work out.
MOST_LISTED = 6


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def either(mask: int, digits: DigitSet) -> str:
    return listed(digits.in_mask(mask), "or")


def each(mask: int, digits: DigitSet) -> str:
    return listed(digits.in_mask(mask))


def name_of(cell: int, size: int) -> str:
    return cell_name(divmod(cell, size))


def names_of(cells: Iterable[int], size: int, conjunction: str = "and") -> str:
    return listed([name_of(cell, size) for cell in sorted(cells)], conjunction)


def line_names(lines: Sequence[int], size: int) -> str:
    """`row 3`, or `columns 1 and 2`. The lines are parallel."""
    kind = "row" if lines[0] < size else "column"
    return f"{kind}{'s' * (len(lines) > 1)} {listed(line % size + 1 for line in lines)}"


def line_name(line: int, size: int) -> str:
    return line_names([line], size)


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _alike(candidates: Candidates) -> dict[int, list[int]]:
    """The cells, grouped by their digits."""
    groups: dict[int, list[int]] = {}
    for cell in sorted(candidates):
        groups.setdefault(candidates[cell], []).append(cell)
    return groups


def clauses(phrases: Sequence[str]) -> str:
    """Joins phrases that may hold lists of their own."""
    if len(phrases) > 2:
        return f"{'; '.join(phrases[:-1])}; and {phrases[-1]}"
    return ", and ".join(phrases)


def what_is_left(left: Candidates, digits: DigitSet) -> str:
    """`1 or 6 for r1c1 and r1c2, and only 3 for r2c1`"""
    return clauses(
        [
            f"{_choice(mask, digits)} for {names_of(cells, digits.size)}"
            for mask, cells in _alike(left).items()
        ]
    )


def _choice(mask: int, digits: DigitSet) -> str:
    if mask.bit_count() > 1:
        return either(mask, digits)
    return f"only {either(mask, digits)}" if mask else "nothing"


def what_is_ruled_out(removed: Candidates, digits: DigitSet) -> str:
    """`r1c1 and r1c2 cannot be 4 or 5`"""
    return clauses(
        [
            f"{names_of(cells, digits.size)} cannot be {either(mask, digits)}"
            for mask, cells in _alike(removed).items()
        ]
    )
