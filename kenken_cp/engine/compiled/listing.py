"""Kernels that list fillings. A *choice* is the indices of a filling's digits, ascending."""

from kenken_cp.engine.compiled.arrays import (
    CLUE_BODY,
    EQUATION_COUNT,
    FORM_BODY,
    FORM_COUNT,
    HELD,
    LARGE,
    LEAST,
    MOST,
    STEP,
    WEIGHTS,
    WORD_COUNT,
    Cages,
    Integers,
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


def place_cages(cages: Cages) -> None:
    """Fill in what follows from the clues and cells: `cage_of`, `lines`, `mates` and `allowed`."""
    size, tables = cages.size, cages.tables
    for cage in range(len(cages.clues)):
        clue, first = cages.clues[cage], cages.starts[cage]
        cell_count, allowed = cages.starts[cage + 1] - first, cages.allowed_starts[cage]
        for slot in range(first, first + cell_count):
            cell = cages.cells[slot]
            cages.cage_of[cell] = cage
            cages.lines[slot, 0], cages.lines[slot, 1] = cell // size, size + cell % size
        if tables[clue + WORD_COUNT] == LARGE:
            continue
        for word in range(tables[clue + WORD_COUNT]):
            block = clue + CLUE_BODY + word * cell_count * size
            for index in range(size):
                cages.allowed[allowed + word] |= tables[block + index]
        for position in range(cell_count):
            for direction in range(2):
                leader = position
                for mate in range(position - 1, -1, -1):
                    if (
                        cages.lines[first + mate, direction]
                        == cages.lines[first + position, direction]
                    ):
                        leader = mate
                        _forbid_repeats(cages, cage, mate, position)
                cages.mates[first + leader, direction] |= 1 << position


@inlined
def _forbid_repeats(cages: Cages, cage: int, position: int, other: int) -> None:
    size, tables, clue = cages.size, cages.tables, cages.clues[cage]
    cell_count = cages.starts[cage + 1] - cages.starts[cage]
    for word in range(tables[clue + WORD_COUNT]):
        block = clue + CLUE_BODY + word * cell_count * size
        repeating = 0
        for index in range(size):
            repeating |= (
                tables[block + position * size + index] & tables[block + other * size + index]
            )
        cages.allowed[cages.allowed_starts[cage] + word] &= ~repeating
