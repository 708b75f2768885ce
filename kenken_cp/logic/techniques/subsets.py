"""K things that have only K places between them take all those places.

The things are a line's cells (naked subset), a line's digits (hidden subset), or the lines that
need one digit (fish).
"""

from collections.abc import Iterator
from functools import lru_cache, partial

from kenken_cp.logic.deduction import Argument, Deduction, Sentence, Technique
from kenken_cp.logic.levels import EXPERT, HARD
from kenken_cp.logic.marks import Candidates, in_cells, present
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.position import Position, in_each_line
from kenken_cp.logic.wording import (
    all_ruled_out,
    capital,
    digit_at,
    each,
    line_name,
    line_names,
    names_of,
)
from kenken_cp.model.masks import indices_in, is_open

# A larger set leaves a smaller one among the other things, up to size 9.
_LARGEST = 4
_FISH_NAMES = {2: "an X-wing", 3: "a swordfish", 4: "a jellyfish"}

# Some things, and a mask of their places.
_LockedSet = tuple[tuple[int, ...], int]


def _locked_sets(places_of: dict[int, int]) -> list[_LockedSet]:
    """Those that fill places which some other thing could have."""
    # Past half of the things, the rest are a smaller set when seen from the places' side.
    largest = min(_LARGEST, len(places_of) // 2)
    small = [item for item in places_of.items() if item[1].bit_count() <= largest]
    if largest < 2 or len(small) < 2:
        return []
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
def _locked_cells(masks: tuple[int, ...]) -> list[_LockedSet]:
    return _locked_sets({place: mask for place, mask in enumerate(masks) if mask & mask - 1})


@lru_cache(maxsize=8192)
def _locked_digits(masks: tuple[int, ...]) -> list[_LockedSet]:
    places_of: dict[int, int] = {}
    for place, mask in enumerate(masks):
        if is_open(mask):
            for index in indices_in(mask):
                places_of[index] = places_of.get(index, 0) | 1 << place
    return _locked_sets(places_of)


def _naked_subsets(position: Position, line: int) -> Iterator[Deduction]:
    all_cells = position.lines[line]
    for places, mask in _locked_cells(position.marks_in(line)):
        cells = [all_cells[place] for place in places]
        removed = {cell: mask for cell in all_cells if cell not in cells}
        premises = partial(in_cells, cells, position.every ^ mask)
        tell = partial(_tell_naked, line, cells, mask, removed)
        yield Deduction(removed, len(cells), premises, tell)


def _tell_naked(
    line: int, cells: list[int], mask: int, removed: Candidates, notes: Notes, _: Candidates
) -> list[Argument]:
    name, lost = line_name(line, notes.size), present(removed, notes.marks)
    held = f"can hold only {each(mask, notes.digits)} between them"
    sentences = [
        Sentence(f"In {name}, {names_of(cells, notes.size)} {held}.", cells),
        Sentence(f"They use those digits up, so {all_ruled_out(lost, notes.digits)}.", lost),
    ]
    nudge = f"Look in {name} for a few cells that have just as few candidates between them."
    return [Argument(sentences, nudge, removed)]


def _hidden_subsets(position: Position, line: int) -> Iterator[Deduction]:
    all_cells = position.lines[line]
    for indices, places in _locked_digits(position.marks_in(line)):
        mask = sum([1 << index for index in indices])
        cells = [all_cells[place] for place in indices_in(places)]
        premises = {cell: mask for cell in all_cells if cell not in cells}
        tell = partial(_tell_hidden, line, cells, mask)
        yield Deduction(in_cells(cells, position.every ^ mask), len(cells), premises.copy, tell)


def _tell_hidden(
    line: int, cells: list[int], mask: int, notes: Notes, _: Candidates
) -> list[Argument]:
    digits, name = notes.digits, line_name(line, notes.size)
    lost = present(in_cells(cells, digits.every ^ mask), notes.marks)
    places = names_of(cells, notes.size)
    sentences = [
        Sentence(f"In {name}, the digits {each(mask, digits)} can go only in {places}.", cells),
        Sentence(f"They fill those cells, so {all_ruled_out(lost, digits)}.", cells),
    ]
    nudge = f"Look in {name} for a few digits that have just as few places between them."
    return [Argument(sentences, nudge, lost)]


def _fish(position: Position) -> Iterator[Deduction]:
    size = position.size
    # For each digit, the lines that cross each row where it may go; and the same for columns.
    by_row: list[dict[int, int]] = [{} for _ in range(size)]
    by_column: list[dict[int, int]] = [{} for _ in range(size)]
    for cell, mask in enumerate(position.marks):
        if mask & mask - 1:
            row, column = cell // size, size + cell % size
            for index in indices_in(mask):
                by_row[index][row] = by_row[index].get(row, 0) | 1 << column
                by_column[index][column] = by_column[index].get(column, 0) | 1 << row
    for index in range(size):
        position.deadline.check()
        for crossings_of in by_row[index], by_column[index]:
            for lines, crossing in _locked_fish(tuple(crossings_of.items())):
                yield _one_fish(position, index, sorted(lines), indices_in(crossing))


@lru_cache(maxsize=4096)
def _locked_fish(crossings: tuple[tuple[int, int], ...]) -> list[_LockedSet]:
    return _locked_sets(dict(crossings))


def _one_fish(
    position: Position, index: int, lines: list[int], crossing: tuple[int, ...]
) -> Deduction:
    size = position.size
    along = {cell for line in lines for cell in position.lines[line]}
    across = {cell for line in crossing for cell in position.lines[line]}
    removed = in_cells(across - along, 1 << index)

    def tell(notes: Notes, _: Candidates) -> list[Argument]:
        digit, lost = digit_at(index, notes.digits), present(removed, notes.marks)
        names, crossed = line_names(lines, size), line_names(crossing, size)
        pattern = f"In {names}, the {digit} can go only in {crossed} ({_FISH_NAMES[len(lines)]})."
        conclusion = all_ruled_out(lost, notes.digits)
        sentences = [
            Sentence(pattern, present(in_cells(along, 1 << index), notes.marks)),
            Sentence(f"That accounts for every {digit} of {crossed}, so {conclusion}.", lost),
        ]
        nudge = f"{capital(names)} all need a digit that they can put only in {crossed}."
        return [Argument(sentences, nudge, removed)]

    return Deduction(removed, len(lines), partial(in_cells, along - across, 1 << index), tell)


NAKED_SUBSET = Technique("naked subset", HARD, 20, in_each_line(_naked_subsets))
HIDDEN_SUBSET = Technique("hidden subset", HARD, 24, in_each_line(_hidden_subsets))
FISH = Technique("fish", EXPERT, 60, _fish)
