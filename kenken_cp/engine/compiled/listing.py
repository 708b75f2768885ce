"""Kernels that prepare a search: they list each clue's fillings, and lay the cages on the grid."""

from kenken_cp.engine.compiled.arrays import HOUSE, POSITIONS, Integers, Problem
from kenken_cp.engine.compiled.narrowing import CLUE_BODY, LARGE, REPEATS, WORD_COUNT
from kenken_cp.runtime.compiling import inlined


def tabulate(choices: Integers, size: int, blocks: Integers) -> int:
    """Set the bits of every order of each choice in a listed clue's blocks. Gives their number."""
    count, cell_count = 0, choices.shape[1]
    for number in range(len(choices)):
        order, has_more = choices[number], True
        while has_more:
            block = (count >> 6) * cell_count * size
            for position in range(cell_count):
                blocks[block + position * size + order[position]] |= 1 << (count & 63)
            count += 1
            has_more = _next_order(order)
    return count


@inlined
def _next_order(order: Integers) -> bool:
    """Step to the next order in the dictionary's sense, if there is one."""
    pivot = len(order) - 2
    while pivot >= 0 and order[pivot] >= order[pivot + 1]:
        pivot -= 1
    if pivot < 0:
        return False
    larger = len(order) - 1
    while order[larger] <= order[pivot]:
        larger -= 1
    order[pivot], order[larger] = order[larger], order[pivot]
    left, right = pivot + 1, len(order) - 1
    while left < right:
        order[left], order[right] = order[right], order[left]
        left, right = left + 1, right - 1
    return True


def place_cages(problem: Problem) -> None:
    """Fill in what follows from the clues and cells."""
    ends = problem.cell_cage_starts
    ends[:] = 0
    for cell in problem.cells:
        ends[cell] += 1
    for cell in range(1, len(ends)):
        ends[cell] += ends[cell - 1]
    for cage in range(len(problem.clues)):
        for slot in range(problem.starts[cage], problem.starts[cage + 1]):
            ends[problem.cells[slot]] -= 1
            problem.cell_cages[ends[problem.cells[slot]]] = cage
        clue = problem.clues[cage]
        word_count, allowed = problem.tables[clue + WORD_COUNT], problem.allowed_starts[cage]
        problem.allowed_starts[cage + 1] = allowed + max(word_count, 0)
        block_length = (problem.starts[cage + 1] - problem.starts[cage]) * problem.size
        for word in range(word_count):
            block = clue + CLUE_BODY + word * block_length
            problem.allowed[allowed + word] = 0
            for index in range(problem.size):
                problem.allowed[allowed + word] |= problem.tables[block + index]
        problem.group_starts[cage + 1] = problem.group_starts[cage]
        if word_count != LARGE:
            _find_groups(problem, cage)


@inlined
def _find_groups(problem: Problem, cage: int) -> None:
    first, groups = problem.starts[cage], problem.groups
    for position in range(problem.starts[cage + 1] - first):
        cell = problem.cells[first + position]
        for place in range(problem.cell_house_starts[cell], problem.cell_house_starts[cell + 1]):
            house, positions = problem.cell_houses[place], 1 << position
            for earlier in range(position):
                if _is_in(problem, problem.cells[first + earlier], house):
                    positions |= 1 << earlier
                    if problem.tables[problem.clues[cage] + REPEATS]:
                        _forbid_repeats(problem, cage, earlier, position)
            if positions != 1 << position:
                group, end = problem.group_starts[cage], problem.group_starts[cage + 1]
                while group < end and groups[group, HOUSE] != house:
                    group += 1
                problem.group_starts[cage + 1] += group == end
                groups[group, HOUSE], groups[group, POSITIONS] = house, positions


@inlined
def _is_in(problem: Problem, cell: int, house: int) -> bool:
    is_in = False
    for place in range(problem.cell_house_starts[cell], problem.cell_house_starts[cell + 1]):
        is_in |= problem.cell_houses[place] == house
    return is_in


@inlined
def _forbid_repeats(problem: Problem, cage: int, position: int, other: int) -> None:
    size, tables, clue = problem.size, problem.tables, problem.clues[cage]
    cell_count = problem.starts[cage + 1] - problem.starts[cage]
    for word in range(tables[clue + WORD_COUNT]):
        block = clue + CLUE_BODY + word * cell_count * size
        repeating = 0
        for index in range(size):
            repeating |= (
                tables[block + position * size + index] & tables[block + other * size + index]
            )
        problem.allowed[problem.allowed_starts[cage] + word] &= ~repeating
