"""Kernels that list fillings. A *choice* is the indices of a filling's digits, ascending."""

from kenken_cp.engine.compiled.arrays import (
    CLUE_BODY,
    EQUATION_COUNT,
    FORM_BODY,
    FORM_COUNT,
    HELD,
    HOUSE,
    LARGE,
    LEAST,
    MOST,
    POSITIONS,
    REPEATS,
    STEP,
    WEIGHTS,
    WORD_COUNT,
    Integers,
    Problem,
)
from kenken_cp.runtime.compiling import inlined


def list_choices(clue: Integers, size: int, choices: Integers, weight_bounds: Integers) -> int:
    """Write the choices that meet each form of a clue into the rows of `choices`, and count them.

    `choices` needs one row to spare. `weight_bounds` is room for [2, equation, index].
    """
    count, form = 0, CLUE_BODY
    last = choices.shape[1] - 1
    for _ in range(clue[FORM_COUNT]):
        _bound_weights(clue, form, size, weight_bounds)
        position = 0
        choices[count, 0] = -1
        while position >= 0:
            choices[count, position] += 1
            if choices[count, position] == size:
                position -= 1
            elif _may_meet(clue, form, size, choices[count], position, weight_bounds):
                if position < last:
                    position += 1
                    choices[count, position] = choices[count, position - 1] - 1
                else:
                    count += 1
                    for place in range(last + 1):
                        choices[count, place] = choices[count - 1, place]
        form += FORM_BODY + clue[form + EQUATION_COUNT] * (WEIGHTS + size)
    return count


@inlined
def _bound_weights(clue: Integers, form: int, size: int, bounds: Integers) -> None:
    """For each equation, the least and the greatest weight from each index upward."""
    for number in range(clue[form + EQUATION_COUNT]):
        weights = form + FORM_BODY + number * (WEIGHTS + size) + WEIGHTS
        least = most = clue[weights + size - 1]
        for index in range(size - 1, -1, -1):
            bounds[0, number, index] = least = min(least, clue[weights + index])
            bounds[1, number, index] = most = max(most, clue[weights + index])


@inlined
def _may_meet(
    clue: Integers, form: int, size: int, choice: Integers, position: int, bounds: Integers
) -> bool:
    """Whether a choice, made as far as `position`, can still meet a form. Exact when whole."""
    index, left = choice[position], len(choice) - 1 - position
    held = clue[form + HELD]
    has_held = held < 0 or (left > 0 and held > index)
    for place in range(position + 1):
        has_held |= choice[place] == held
    if not has_held:
        return False
    for number in range(clue[form + EQUATION_COUNT]):
        equation = form + FORM_BODY + number * (WEIGHTS + size)
        total = 0
        for place in range(position + 1):
            total += clue[equation + WEIGHTS + choice[place]]
        if (
            total + left * bounds[0, number, index] > clue[equation + MOST]
            or total + left * bounds[1, number, index] < clue[equation + LEAST]
            or (not left and (total - clue[equation + LEAST]) % clue[equation + STEP])
        ):
            return False
    return True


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
    """Fill in what follows from the clues and cells. The arrays for it must hold zeros."""
    ends = problem.cell_cage_starts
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
