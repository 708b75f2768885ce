"""What one cage deduces, as in `model.cage_filter`.

Each function leaves the candidates that remain in the scratch row KEPT, by position, and the digits
that the cage must put in each of its groups in CLAIMS.

All clues share one array, `tables`. A clue there starts with three numbers: how many 64-bit words a
set of its fillings takes, or BY_SETS or LARGE; how many sets or linear forms it has; and whether a
digit may repeat in its cage.

A listed clue goes on with a block for each word. In a block, the number at position * size + index
has the fillings with that digit in that position.

A clue BY_SETS goes on with its sets of digits, as masks.

A large clue goes on with its forms. A form is the index of its held digit or -1, a number of
equations, and those. An equation is the fields below, and then a weight for each index.
"""

from kenken_cp.engine.compiled.arrays import (
    CLAIMS,
    EFFORT_LEFT,
    KEPT,
    MET,
    ONCE,
    POSITIONS,
    TRIED,
    Problem,
    Work,
)
from kenken_cp.engine.compiled.bits import lowest_index
from kenken_cp.runtime.compiling import inlined

WORD_COUNT, FORM_COUNT, REPEATS, CLUE_BODY = range(4)
LARGE, BY_SETS = -1, -2
HELD, EQUATION_COUNT, FORM_BODY = range(3)
LEAST, MOST, STEP, PRUNES, WEIGHTS = range(5)


@inlined
def is_open(mask: int) -> bool:
    return mask & (mask - 1) != 0


@inlined
def narrow(problem: Problem, work: Work, cage: int) -> bool:
    """False if the clue cannot be met."""
    word_count = problem.tables[problem.clues[cage] + WORD_COUNT]
    if word_count >= 0:
        return _narrow_by_fillings(problem, work, cage)
    first = problem.starts[cage]
    cell_count = problem.starts[cage + 1] - first
    for position in range(cell_count):
        work.scratch[KEPT, position] = work.masks[problem.cells[first + position]]
    if word_count == BY_SETS:
        return _narrow_by_sets(problem, work, cage, cell_count)
    return _narrow_by_bounds(problem, work, cage, cell_count)


@inlined
def _narrow_by_fillings(problem: Problem, work: Work, cage: int) -> bool:
    size, tables, scratch = problem.size, problem.tables, work.scratch
    clue, first, first_group = problem.clues[cage], problem.starts[cage], problem.group_starts[cage]
    cell_count = problem.starts[cage + 1] - first
    group_count = problem.group_starts[cage + 1] - first_group
    for position in range(cell_count):
        scratch[TRIED, position] = work.masks[problem.cells[first + position]]
        scratch[KEPT, position] = 0
    for group in range(group_count):
        scratch[CLAIMS, group] = problem.every_digit
    work.counts[EFFORT_LEFT] -= tables[clue + WORD_COUNT] * cell_count * size
    for word in range(tables[clue + WORD_COUNT]):
        block = clue + CLUE_BODY + word * cell_count * size
        live = problem.allowed[problem.allowed_starts[cage] + word]
        for position in range(cell_count):
            mask = scratch[TRIED, position]
            if live and mask != problem.every_digit:
                live &= _holding_any(problem, block + position * size, mask)
        if live:
            undecided = 0
            for position in range(cell_count):
                _keep_used(problem, work, block + position * size, position, live)
                undecided |= scratch[TRIED, position] ^ scratch[KEPT, position]
            for group in range(group_count):
                mates = problem.groups[first_group + group, POSITIONS]
                _drop_claims(problem, work, block, group, mates, live)
                undecided |= scratch[CLAIMS, group]
            if not undecided:  # every candidate stays and nothing is claimed, whatever follows
                break
    return bool(scratch[KEPT, 0] != 0)


@inlined
def _holding_any(problem: Problem, holding: int, mask: int) -> int:
    fillings = 0
    while mask:
        fillings |= problem.tables[holding + lowest_index(mask)]
        mask &= mask - 1
    return fillings


@inlined
def _keep_used(problem: Problem, work: Work, holding: int, position: int, live: int) -> None:
    kept = work.scratch[KEPT, position]
    unseen = work.scratch[TRIED, position] & ~kept
    while unseen:
        index = lowest_index(unseen)
        kept |= (problem.tables[holding + index] & live != 0) << index
        unseen &= unseen - 1
    work.scratch[KEPT, position] = kept


@inlined
def _drop_claims(
    problem: Problem, work: Work, block: int, claim: int, mates: int, live: int
) -> None:
    """Keep the digits that each of these fillings has in one of these positions."""
    claimed = work.scratch[CLAIMS, claim]
    if not claimed:
        return
    candidates, positions = 0, mates
    while positions:
        candidates |= work.scratch[TRIED, lowest_index(positions)]
        positions &= positions - 1
    unchecked, claimed = claimed & candidates, 0
    while unchecked:
        index, lacking, positions = lowest_index(unchecked), live, mates
        while positions:
            lacking &= ~problem.tables[block + lowest_index(positions) * problem.size + index]
            positions &= positions - 1
        claimed |= (lacking == 0) << index
        unchecked &= unchecked - 1
    work.scratch[CLAIMS, claim] = claimed


@inlined
def _narrow_by_sets(problem: Problem, work: Work, cage: int, cell_count: int) -> bool:
    scratch, first_group = work.scratch, problem.group_starts[cage]
    has_changed, needed = True, 0
    while has_changed:
        once = twice = placed = 0
        for position in range(cell_count):
            mask = scratch[KEPT, position]
            twice, once = twice | once & mask, once | mask
            if not is_open(mask):
                if placed & mask:
                    return False
                placed |= mask
        allowed, needed = _live_digits(problem, work, problem.clues[cage], cell_count, once)
        if not allowed:
            return False
        has_changed = False
        for position in range(cell_count):
            mask = scratch[KEPT, position]
            hidden = mask & needed & ~twice
            if is_open(hidden):
                return False
            if is_open(mask):
                scratch[KEPT, position] = hidden if hidden else mask & allowed & ~placed
                has_changed |= scratch[KEPT, position] != mask
    for group in range(problem.group_starts[cage + 1] - first_group):
        claimed, mates = needed, problem.groups[first_group + group, POSITIONS]
        for position in range(cell_count):
            if not mates >> position & 1:
                claimed &= ~scratch[KEPT, position]
        scratch[CLAIMS, group] = claimed
    return True


@inlined
def _live_digits(
    problem: Problem, work: Work, clue: int, cell_count: int, present: int
) -> tuple[int, int]:
    """The digits that some set has, and that all have, among those that KEPT leaves."""
    in_some, in_all = 0, -1
    work.counts[EFFORT_LEFT] -= problem.tables[clue + FORM_COUNT] * cell_count
    for number in range(problem.tables[clue + FORM_COUNT]):
        digits = problem.tables[clue + CLUE_BODY + number]
        is_live = not digits & ~present
        for position in range(cell_count if is_live else 0):
            is_live &= digits & work.scratch[KEPT, position] != 0
        if is_live:
            in_some, in_all = in_some | digits, in_all & digits
    return in_some, in_all


@inlined
def _narrow_by_bounds(problem: Problem, work: Work, cage: int, cell_count: int) -> bool:
    scratch, clue, first = work.scratch, problem.clues[cage], problem.starts[cage]
    has_changed = True
    while has_changed:
        if not _find_fixed_digits(problem, work, cage):
            return False
        has_changed = False
        for position in range(cell_count):
            scratch[MET, position] = 0
            mask = scratch[KEPT, position]
            taken = _fixed_beside(problem, work, cage, problem.cells[first + position])
            if is_open(mask) and mask & taken:
                scratch[KEPT, position] = mask = mask & ~taken
                has_changed = True
            if not mask:
                return False
        form = clue + CLUE_BODY
        for _ in range(problem.tables[clue + FORM_COUNT]):
            if _try_form(problem, work, form, cell_count):
                for position in range(cell_count):
                    scratch[MET, position] |= scratch[TRIED, position]
            form += FORM_BODY + problem.tables[form + EQUATION_COUNT] * (WEIGHTS + problem.size)
        for position in range(cell_count):
            has_changed |= scratch[KEPT, position] != scratch[MET, position]
            scratch[KEPT, position] = scratch[MET, position]
    return True


@inlined
def _find_fixed_digits(problem: Problem, work: Work, cage: int) -> bool:
    """Note in ONCE the cage's fixed digits: by house, and then all. False if one must not recur."""
    scratch, first, house_count = work.scratch, problem.starts[cage], len(problem.house_starts) - 1
    for house in range(house_count + 1):
        scratch[ONCE, house] = 0
    for slot in range(first, problem.starts[cage + 1]):
        mask, cell = scratch[KEPT, slot - first], problem.cells[slot]
        if not is_open(mask):
            if mask & _fixed_beside(problem, work, cage, cell):
                return False
            scratch[ONCE, house_count] |= mask
            for at in range(problem.cell_house_starts[cell], problem.cell_house_starts[cell + 1]):
                scratch[ONCE, problem.cell_houses[at]] |= mask
    return True


@inlined
def _fixed_beside(problem: Problem, work: Work, cage: int, cell: int) -> int:
    """Of the digits noted, those that this cell must differ from."""
    if problem.tables[problem.clues[cage] + REPEATS]:
        return noted_in_houses(problem, work, cell)
    return int(work.scratch[ONCE, len(problem.house_starts) - 1])


@inlined
def noted_in_houses(problem: Problem, work: Work, cell: int) -> int:
    """The digits that the scratch row ONCE has for any of this cell's houses."""
    digits = 0
    for place in range(problem.cell_house_starts[cell], problem.cell_house_starts[cell + 1]):
        digits |= work.scratch[ONCE, problem.cell_houses[place]]
    return digits


@inlined
def _try_form(problem: Problem, work: Work, form: int, cell_count: int) -> bool:
    """Leave in TRIED the digits of KEPT with which the form can be met. False if it cannot."""
    tables, scratch, anywhere = problem.tables, work.scratch, 0
    for position in range(cell_count):
        scratch[TRIED, position] = scratch[KEPT, position]
        anywhere |= scratch[KEPT, position]
    if tables[form + HELD] >= 0 and not anywhere >> tables[form + HELD] & 1:
        return False
    for number in range(tables[form + EQUATION_COUNT]):
        work.counts[EFFORT_LEFT] -= cell_count * problem.size
        equation = form + FORM_BODY + number * (WEIGHTS + problem.size)
        least = most = 0
        for position in range(cell_count):
            low, high = _weight_range(problem, equation, scratch[TRIED, position])
            least, most = least + low, most + high
        spare, excess = tables[equation + MOST] - least, most - tables[equation + LEAST]
        if spare < 0 or excess < 0 or (least == most and excess % tables[equation + STEP]):
            return False
        if tables[equation + PRUNES]:
            for position in range(cell_count):
                kept = _within(problem, equation, scratch[TRIED, position], spare, excess)
                if not kept:
                    return False
                scratch[TRIED, position] = kept
    return True


@inlined
def _weight_range(problem: Problem, equation: int, mask: int) -> tuple[int, int]:
    low = high = problem.tables[equation + WEIGHTS + lowest_index(mask)]
    while mask:
        weight = problem.tables[equation + WEIGHTS + lowest_index(mask)]
        low, high = min(low, weight), max(high, weight)
        mask &= mask - 1
    return low, high


@inlined
def _within(problem: Problem, equation: int, mask: int, spare: int, excess: int) -> int:
    """The digits of `mask` that are at most `spare` above its lightest, and `excess` below."""
    low, high = _weight_range(problem, equation, mask)
    kept = 0
    while mask:
        index = lowest_index(mask)
        weight = problem.tables[equation + WEIGHTS + index]
        kept |= (high - excess <= weight <= low + spare) << index
        mask &= mask - 1
    return kept
