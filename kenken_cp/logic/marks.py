"""A player's pencil marks: each cell's candidates.

Cells are numbers here and sets of digits are masks, as in the model. An `index` is a digit's place
among the grid's digits; only words and results hold the digits themselves.
"""

from collections.abc import Iterable

Marks = list[int]
# Some digits in each of some cells.
Candidates = dict[int, int]

# A default, which is never changed.
NONE: Candidates = {}


def in_cells(cells: Iterable[int], mask: int) -> Candidates:
    return dict.fromkeys(cells, mask)


def union(masks: Iterable[int]) -> int:
    together = 0
    for mask in masks:
        together |= mask
    return together


def present(candidates: Candidates, marks: Marks) -> Candidates:
    """Those of `candidates` that the marks still have."""
    return {cell: both for cell, mask in candidates.items() if (both := mask & marks[cell])}


def common(candidates: Candidates, others: Candidates) -> Candidates:
    return {cell: both for cell, mask in candidates.items() if (both := mask & others.get(cell, 0))}


def covers(candidates: Candidates, others: Candidates) -> bool:
    return all(candidates.get(cell, 0) & mask == mask for cell, mask in others.items())


def remove_from(marks: Marks, removed: Candidates) -> Candidates:
    """Change the marks in place, and return what they lost."""
    lost = present(removed, marks)
    for cell, mask in lost.items():
        marks[cell] ^= mask
    return lost


def alike(candidates: Candidates) -> dict[int, list[int]]:
    """The cells, grouped by their digits."""
    groups: dict[int, list[int]] = {}
    for cell in sorted(candidates):
        groups.setdefault(candidates[cell], []).append(cell)
    return groups


def mask_of(indices: Iterable[int]) -> int:
    return union(1 << index for index in indices)
