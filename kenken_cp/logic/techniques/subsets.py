"""K things that have only K places between them take all those places.

The things are a line's cells (naked subset), a line's digits (hidden subset), or the lines that
need one digit (fish).
"""

from collections.abc import Iterator
from functools import partial

from kenken_cp.logic.deduction import (
    Account,
    Deduction,
    Marks,
    Technique,
    in_cells,
    present,
)
from kenken_cp.logic.levels import EXPERT, HARD
from kenken_cp.logic.position import Position, in_each_line
from kenken_cp.logic.wording import capital, each, line_name, line_names, names_of
from kenken_cp.model.masks import indices_in, is_open

# A larger set leaves a smaller one among the other things, up to size 9.
_LARGEST = 4
_FISH_NAMES = {2: "an X-wing", 3: "a swordfish", 4: "a jellyfish"}


def _locked_sets(places_of: dict[int, int]) -> Iterator[tuple[tuple[int, ...], int]]:
    """Things, with their places, that fill places which some other thing could have."""
    # Past half of the things, the rest are a smaller set when seen from the places' side.
    largest = min(_LARGEST, len(places_of) // 2)
    if largest < 2:
        return
    growing: list[tuple[tuple[int, ...], int]] = [((), 0)]
    for thing, own in places_of.items():
        if own.bit_count() > largest:
            continue
        for things, places in growing.copy():
            count = (places := places | own).bit_count()
            if count > largest:
                continue
            things += (thing,)
            if count > len(things):
                growing.append((things, places))
            elif any(theirs & places for t, theirs in places_of.items() if t not in things):
                yield things, places


def _naked_subsets(position: Position, line: int) -> Iterator[Deduction]:
    marks = position.marks
    digits_of = {cell: marks[cell] for cell in position.lines[line] if is_open(marks[cell])}
    for cells, digits in _locked_sets(digits_of):
        removed = {cell: digits for cell in position.lines[line] if cell not in cells}
        premises = partial(in_cells, cells, position.every ^ digits)
        tell = partial(_tell_naked, position, line, cells, digits)
        yield Deduction(removed, len(cells), premises, tell)


def _tell_naked(
    position: Position, line: int, cells: tuple[int, ...], digits: int, _: Marks
) -> Account:
    size = position.size
    name = line_name(line, size)
    reason = (
        f"In {name}, {names_of(cells, size)} can hold only {each(digits, position.digits)} between them. "
        "They use those digits up, so"
    )
    nudge = f"Look in {name} for a few cells that have just as few candidates between them."
    return Account(reason, nudge, cells)


def _hidden_subsets(position: Position, line: int) -> Iterator[Deduction]:
    marks, all_cells = position.marks, position.lines[line]
    places_of: dict[int, int] = {}
    for place, cell in enumerate(all_cells):
        if is_open(marks[cell]):
            for digit in indices_in(marks[cell]):
                places_of[digit] = places_of.get(digit, 0) | 1 << place
    for members, places in _locked_sets(places_of):
        digits = sum([1 << digit for digit in members])
        cells = [all_cells[place] for place in indices_in(places)]
        premises = {cell: digits for cell in all_cells if cell not in cells}
        tell = partial(_tell_hidden, position, line, cells, digits)
        removed = dict.fromkeys(cells, position.every ^ digits)
        yield Deduction(removed, len(cells), premises.copy, tell)


def _tell_hidden(position: Position, line: int, cells: list[int], digits: int, _: Marks) -> Account:
    size = position.size
    name = line_name(line, size)
    reason = (
        f"In {name}, the digits {each(digits, position.digits)} can go only in {names_of(cells, size)}. "
        "They fill those cells, so"
    )
    nudge = f"Look in {name} for a few digits that have just as few places between them."
    return Account(reason, nudge, cells)


def _fish(position: Position) -> Iterator[Deduction]:
    size = position.size
    # For each digit, the lines that cross each row where it may go; and the same for columns.
    by_row: list[dict[int, int]] = [{} for _ in range(size)]
    by_column: list[dict[int, int]] = [{} for _ in range(size)]
    for cell, digits in enumerate(position.marks):
        if is_open(digits):
            row, column = cell // size, size + cell % size
            for digit in indices_in(digits):
                by_row[digit][row] = by_row[digit].get(row, 0) | 1 << column
                by_column[digit][column] = by_column[digit].get(column, 0) | 1 << row
    for digit in range(size):
        for crossings_of in by_row[digit], by_column[digit]:
            position.deadline.check()
            for lines, crossing in _locked_sets(crossings_of):
                yield _one_fish(position, digit, sorted(lines), indices_in(crossing))


def _one_fish(
    position: Position, digit: int, lines: list[int], crossing: tuple[int, ...]
) -> Deduction:
    size = position.size
    along = {cell for line in lines for cell in position.lines[line]}
    across = {cell for line in crossing for cell in position.lines[line]}

    def tell(marks: Marks) -> Account:
        shown = position.digits.values[digit]
        names, crossed = line_names(lines, size), line_names(crossing, size)
        reason = (
            f"In {names}, the {shown} can go only in {crossed} ({_FISH_NAMES[len(lines)]}). "
            f"That accounts for every {shown} of {crossed}, so"
        )
        nudge = f"{capital(names)} all need a digit that they can put only in {crossed}."
        return Account(reason, nudge, present(dict.fromkeys(along, 1 << digit), marks))

    premises = partial(in_cells, along - across, 1 << digit)
    return Deduction(dict.fromkeys(across - along, 1 << digit), len(lines), premises, tell)


NAKED_SUBSET = Technique("naked subset", HARD, 20, in_each_line(_naked_subsets))
HIDDEN_SUBSET = Technique("hidden subset", HARD, 24, in_each_line(_hidden_subsets))
FISH = Technique("fish", EXPERT, 60, _fish)
