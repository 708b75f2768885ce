"""K things that have only K places between them take all those places.

The things are a house's cells (naked subset), a house's digits (hidden subset), or the lines that
need one digit (fish).
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from kenken_cp.logic.facts import Fact
from kenken_cp.logic.layout import Layout
from kenken_cp.logic.marks import in_cells, mask_of
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.deduction import Deduction
from kenken_cp.model.masks import indices_in, is_open

# A larger set leaves a smaller one among the other things, up to size 9.
_LARGEST = 4

# Some things, and a mask of their places.
_LockedSet = tuple[tuple[int, ...], int]


def _locked_sets(places_of: dict[int, int], is_full: bool = True) -> list[_LockedSet]:
    """Those that fill places which some other thing could have."""
    # Past half of the things, the rest are a smaller set when seen from the places' side.
    largest = min(_LARGEST, len(places_of) // 2) if is_full else _LARGEST
    counts = sorted(map(int.bit_count, places_of.values()))
    while largest > 1 and (len(counts) < largest or counts[largest - 1] > largest):
        largest -= 1  # too few things have so few places
    if largest < 2:
        return []
    small = [item for item in places_of.items() if item[1].bit_count() <= largest]
    locked: list[_LockedSet] = []
    growing: list[_LockedSet] = [((), 0)]
    for thing, own in small:
        for things, places in growing.copy():
            count = (places := places | own).bit_count()
            if count > largest:
                continue
            things += (thing,)
            if count > len(things):
                growing.append((things, places))
            elif any(theirs & places for t, theirs in places_of.items() if t not in things):
                locked.append((things, places))
    return locked


@lru_cache(maxsize=8192)
def _locked_cells(masks: tuple[int, ...], is_full: bool) -> list[_LockedSet]:
    return _locked_sets({place: m for place, m in enumerate(masks) if m & m - 1}, is_full)


@lru_cache(maxsize=8192)
def _locked_digits(masks: tuple[int, ...]) -> list[_LockedSet]:
    places_of: dict[int, int] = {}
    for place, mask in enumerate(masks):
        if is_open(mask):
            for index in indices_in(mask):
                places_of[index] = places_of.get(index, 0) | 1 << place
    return _locked_sets(places_of)


@lru_cache(maxsize=4096)
def _locked_lines(crossings: tuple[tuple[int, int], ...]) -> list[_LockedSet]:
    return _locked_sets(dict(crossings))


def naked_subsets(position: Position, house: int) -> Iterator[Deduction]:
    all_cells = position.layout.houses[house]
    for places, mask in _locked_cells(position.marks_in(house), position.layout.is_full(house)):
        cells = [all_cells[place] for place in places]
        premises = in_cells(cells, position.every ^ mask)
        fact = Fact("naked subset", cells, mask, [house], premises=premises)
        yield Deduction(fact, {cell: mask for cell in all_cells if cell not in cells}, len(cells))


def hidden_subsets(position: Position, house: int) -> Iterator[Deduction]:
    all_cells = position.layout.houses[house]
    if position.layout.is_full(house):
        for indices, places in _locked_digits(position.marks_in(house)):
            cells, mask = [all_cells[place] for place in indices_in(places)], mask_of(indices)
            premises = {cell: mask for cell in all_cells if cell not in cells}
            fact = Fact("hidden subset", cells, mask, [house], premises=premises)
            yield Deduction(fact, in_cells(cells, position.every ^ mask), len(cells))


def fish(position: Position) -> Iterator[Deduction]:
    size, layout = position.size, position.layout
    # For each digit, the lines that cross each row where it may go; and the same for columns.
    by_row: list[dict[int, int]] = [{} for _ in range(size)]
    by_column: list[dict[int, int]] = [{} for _ in range(size)]
    for cell, mask in enumerate(position.marks):
        if mask & mask - 1:
            row, column = layout.houses_of[cell][:2]
            for index in indices_in(mask):
                by_row[index][row] = by_row[index].get(row, 0) | 1 << column
                by_column[index][column] = by_column[index].get(column, 0) | 1 << row
    for index in range(size):
        position.deadline.check()
        for crossings_of in by_row[index], by_column[index]:
            for lines, mask in _locked_lines(tuple(crossings_of.items())):
                yield _fish_on(sorted(lines), indices_in(mask), 1 << index, layout)


def _fish_on(lines: list[int], crossing: Sequence[int], digit: int, layout: Layout) -> Deduction:
    """The `lines` can hold the digit only where they meet the `crossing` ones."""
    own = {cell for line in lines for cell in layout.houses[line]}
    across = {cell for line in crossing for cell in layout.houses[line]}
    premises = in_cells(own - across, digit)
    fact = Fact("fish", [*own & across], digit, lines, other_houses=crossing, premises=premises)
    return Deduction(fact, in_cells(across - own, digit), len(lines))
