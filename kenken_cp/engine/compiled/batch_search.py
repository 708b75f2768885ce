"""The kernel that searches many plain puzzles of one size in one call."""

from typing import NamedTuple

from kenken_cp.engine.compiled import arrays, listing, search
from kenken_cp.engine.compiled.arrays import Indices, Integers, Problem, Work
from kenken_cp.engine.compiled.bits import lowest_index
from kenken_cp.engine.compiled.narrowing import WORD_COUNT
from kenken_cp.runtime.compiling import inlined

_place_cages = inlined(listing.place_cages)
_start_work = inlined(search.start_work)
_run = inlined(search.run)

# A puzzle that takes more than either is left to the caller, who can watch the clock.
_MOST_CONFLICTS = 300
_MOST_EFFORT = 5_000_000

IS_SETTLED, DECISIONS, CONFLICTS = range(3)


class Batch(NamedTuple):
    """Puzzle i has the cages from first_cages[i], and cage j the cells from first_cells[j].

    A cell's number is -1 if it is off the grid, and so is a clue's place if it is not listed.
    """

    size: int
    first_cages: Integers
    first_cells: Integers
    cells: Integers
    # Each cage's operator as its character's code, its target, and its place in the tables.
    ops: Integers
    targets: Integers
    clues: Integers
    # Filled in, with a row for each puzzle: its solution, and the three numbers named above.
    digits: Integers
    outcomes: Integers


def search_batch(
    batch: Batch, room: Problem, work: Work, pending: Integers, must_be_unique: bool
) -> None:
    """`room` and `work` are large enough for any of the puzzles."""
    for number in range(len(batch.outcomes)):
        first, end = batch.first_cages[number], batch.first_cages[number + 1]
        if not _copy_cages(batch, first, end, room, work.masks):
            continue
        problem = Problem(batch.clues[first:end], *room[1:])
        _place_cages(problem)
        work.masks[:] = problem.every_digit
        _start_work(problem, work, problem.cells)
        work.counts[arrays.EFFORT_LEFT] = _MOST_EFFORT
        for found in range(2 if must_be_unique else 1):
            outcome = _run(problem, work, search.SEARCH, pending, _MOST_CONFLICTS)
            is_as_hoped = outcome == (search.DEAD_END if found else search.SETTLED)
            batch.outcomes[number, IS_SETTLED] = is_as_hoped
            if found or not is_as_hoped:
                break
            for cell in range(len(work.masks)):
                batch.digits[number, cell] = lowest_index(work.masks[cell]) + 1
        batch.outcomes[number, DECISIONS] = work.counts[arrays.DECISIONS]
        batch.outcomes[number, CONFLICTS] = work.counts[arrays.CONFLICTS]


@inlined
def _copy_cages(batch: Batch, first: int, end: int, room: Problem, is_taken: Integers) -> bool:
    """In reading order. False unless they are listed and connected, and cover the grid once."""
    start, word_count = batch.first_cells[first], 0
    if batch.first_cells[end] - start != len(room.cells):
        return False
    is_taken[:] = False
    for cage in range(first, end):
        if batch.clues[cage] < 0:
            return False
        word_count += room.tables[batch.clues[cage] + WORD_COUNT]
        low, high = batch.first_cells[cage] - start, batch.first_cells[cage + 1] - start
        room.starts[cage - first + 1] = high
        for slot in range(low, high):
            cell, place = batch.cells[start + slot], slot
            if cell < 0 or is_taken[cell]:
                return False
            is_taken[cell] = True
            while place > low and room.cells[place - 1] > cell:
                room.cells[place] = room.cells[place - 1]
                place -= 1
            room.cells[place] = cell
        if not _is_connected(room.cells[low:high], room.size):
            return False
    return word_count <= len(room.allowed)


@inlined
def _is_connected(cells: Indices, size: int) -> bool:
    reached, before = 1, 0
    while reached != before:
        before = reached
        for later in range(1, len(cells)):
            for earlier in range(later):
                gap, pair = int(cells[later] - cells[earlier]), 1 << later | 1 << earlier
                if reached & pair and (gap == size or (gap == 1 and cells[later] % size != 0)):
                    reached |= pair
    return reached == (1 << len(cells)) - 1
