"""The phrases that the techniques' sentences are made of."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from kenken_cp.core.geometry import cell_name
from kenken_cp.core.puzzle import printed_clue
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.marks import Candidates, union
from kenken_cp.model.masks import DigitSet, is_open

# A step that would be longer is split, or leaves out detail that the grid shows.
MOST_WORDS = 40
# A longer list of alternatives is harder to read than to work out.
MOST_LISTED = 6


def word_count(text: str) -> int:
    return len(text.split())


def first_that_fits(*texts: str) -> str:
    """Of wordings, the fullest first. An empty one does not apply; the last always does."""
    return next((text for text in texts if text and word_count(text) <= MOST_WORDS), texts[-1])


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def clauses(phrases: Sequence[str], conjunction: str = "and") -> str:
    """Joins phrases that may hold lists of their own."""
    *most, last = phrases
    comma = "; " if len(most) > 1 and any("," in phrase for phrase in phrases) else ", "
    return f"{comma.join(most)}{comma}{conjunction} {last}" if most else last


def capital(text: str) -> str:
    """For the start of a sentence. A cell's name has no capital, so it gets a noun before it."""
    first, *rest = text.split(maxsplit=2)
    if first[0] == "r" and first[1].isdigit():
        return f"{'Cells' if first.endswith(',') or rest[:1] == ['and'] else 'Cell'} {text}"
    return text[0].upper() + text[1:]


def number(value: int | Fraction) -> str:
    return str(value).replace("-", "−")


def any_of(values: Iterable[int]) -> str:
    return listed(map(number, values), "or")


def either(mask: int, digits: DigitSet) -> str:
    return any_of(digits.in_mask(mask))


def each(mask: int, digits: DigitSet) -> str:
    return listed(map(number, digits.in_mask(mask)))


def digit_at(index: int, digits: DigitSet) -> str:
    return number(digits.values[index])


def joined(values: Iterable[int], sign: str) -> str:
    """`2×(−3)`, or `4 gcd 6` for a sign that is a word."""
    terms = [f"({number(value)})" if value < 0 else str(value) for value in values]
    return (f" {sign} " if sign.isalpha() else sign).join(terms)


def name_of(cell: int, size: int) -> str:
    return cell_name(divmod(cell, size))


def names_of(cells: Iterable[int], size: int, conjunction: str = "and") -> str:
    return listed([name_of(cell, size) for cell in sorted(cells)], conjunction)


def the_cage(cage: CageView) -> str:
    return f"the {printed_clue(cage.cage)} cage at {cell_name(cage.cage.cells[0])}"


def line_names(lines: Sequence[int], size: int, conjunction: str = "and") -> str:
    """`row 3`, or `columns 1 and 2`. The lines are parallel."""
    kind = "row" if lines[0] < size else "column"
    numbers = listed([str(line % size + 1) for line in lines], conjunction)
    return f"{kind}{'s' * (len(lines) > 1)} {numbers}"


def line_name(line: int, size: int) -> str:
    return line_names([line], size)


def alike(candidates: Candidates) -> dict[int, list[int]]:
    """The cells, grouped by their digits."""
    groups: dict[int, list[int]] = {}
    for cell in sorted(candidates):
        groups.setdefault(candidates[cell], []).append(cell)
    return groups


def what_is_left(left: Candidates, digits: DigitSet) -> str:
    """`r1c1 and r1c2 are 1 or 6, and r2c1 is 3`"""
    phrases = []
    for mask, cells in alike(left).items():
        verb = "is" if len(cells) == 1 else "are" if is_open(mask) else "are each"
        phrases.append(f"{names_of(cells, digits.size)} {verb} {either(mask, digits)}")
    return clauses(phrases)


def what_is_ruled_out(removed: Candidates, digits: DigitSet) -> str:
    """`r1c1 and r1c2 cannot be 4 or 5, and r2c1 cannot be 3`"""
    return clauses([none_can_be(cells, mask, digits) for mask, cells in alike(removed).items()])


def none_can_be(cells: Iterable[int], mask: int, digits: DigitSet) -> str:
    return f"{names_of(cells, digits.size)} cannot be {either(mask, digits)}"


def all_ruled_out(removed: Candidates, digits: DigitSet) -> str:
    """One clause, for when none of these cells can be any of these digits."""
    return none_can_be(removed, union(removed.values()), digits)


def any_candidate(candidates: Candidates, digits: DigitSet) -> str:
    """`4 or 5 in r1c1, or 3 in r2c1`"""
    phrases = [
        f"{either(mask, digits)} in {names_of(cells, digits.size, 'or')}"
        for mask, cells in alike(candidates).items()
    ]
    return clauses(phrases, "or")
