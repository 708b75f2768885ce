"""What one cage deduces, as in `model.cage_filter`.

Each function leaves the candidates that remain in the scratch row KEPT, by position, and the digits
that the cage must put in each cell's row and column in CLAIMS, at 2 * position + direction.
"""

from kenken_cp.engine.compiled.arrays import (
    CLAIMS,
    CLUE_BODY,
    EFFORT_LEFT,
    EQUATION_COUNT,
    FORM_BODY,
    FORM_COUNT,
    HELD,
    KEPT,
    LARGE,
    LEAST,
    MET,
    MOST,
    ONCE,
    PRUNES,
    STEP,
    TRIED,
    WEIGHTS,
    WORD_COUNT,
    Cages,
    Work,
)
from kenken_cp.engine.compiled.bits import lowest_index
from kenken_cp.runtime.compiling import inlined


@inlined
def is_open(mask: int) -> bool:
    return mask & (mask - 1) != 0


@inlined
def narrow(cages: Cages, work: Work, cage: int) -> bool:
    """False if the clue cannot be met."""
    if cages.tables[cages.clues[cage] + WORD_COUNT] == LARGE:
        return _narrow_by_bounds(cages, work, cage)
    return _narrow_by_fillings(cages, work, cage)


@inlined
def _narrow_by_fillings(cages: Cages, work: Work, cage: int) -> bool:
    size, tables, scratch = cages.size, cages.tables, work.scratch
    clue, first = cages.clues[cage], cages.starts[cage]
    cell_count = cages.starts[cage + 1] - first
    for position in range(cell_count):
        scratch[TRIED, position] = work.masks[cages.cells[first + position]]
        scratch[KEPT, position] = 0
        for direction in range(2):
            has_mates = is_open(cages.mates[first + position, direction])
            scratch[CLAIMS, 2 * position + direction] = cages.every_digit if has_mates else 0
    work.counts[EFFORT_LEFT] -= tables[clue + WORD_COUNT] * cell_count * size
    for word in range(tables[clue + WORD_COUNT]):
        block = clue + CLUE_BODY + word * cell_count * size
        live = cages.allowed[cages.allowed_starts[cage] + word]
        for position in range(cell_count):
            mask = scratch[TRIED, position]
            if live and mask != cages.every_digit:
                live &= _holding_any(cages, block + position * size, mask)
        if live:
            undecided = 0
            for position in range(cell_count):
                _keep_used(cages, work, block + position * size, position, live)
                undecided |= scratch[TRIED, position] ^ scratch[KEPT, position]
                for direction in range(2):
                    mates = cages.mates[first + position, direction]
                    _drop_claims(cages, work, block, 2 * position + direction, mates, live)
                    undecided |= scratch[CLAIMS, 2 * position + direction]
            if not undecided:  # every candidate stays and nothing is claimed, whatever follows
                break
    for position in range(cell_count):
        kept = scratch[KEPT, position]
        for direction in range(2):
            if cages.mates[first + position, direction] == 1 << position and not is_open(kept):
                scratch[CLAIMS, 2 * position + direction] = kept
    return bool(scratch[KEPT, 0] != 0)


@inlined
def _holding_any(cages: Cages, holding: int, mask: int) -> int:
    fillings = 0
    while mask:
        fillings |= cages.tables[holding + lowest_index(mask)]
        mask &= mask - 1
    return fillings


@inlined
def _keep_used(cages: Cages, work: Work, holding: int, position: int, live: int) -> None:
    kept = work.scratch[KEPT, position]
    unseen = work.scratch[TRIED, position] & ~kept
    while unseen:
        index = lowest_index(unseen)
        kept |= (cages.tables[holding + index] & live != 0) << index
        unseen &= unseen - 1
    work.scratch[KEPT, position] = kept


@inlined
def _drop_claims(cages: Cages, work: Work, block: int, claim: int, mates: int, live: int) -> None:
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
            lacking &= ~cages.tables[block + lowest_index(positions) * cages.size + index]
            positions &= positions - 1
        claimed |= (lacking == 0) << index
        unchecked &= unchecked - 1
    work.scratch[CLAIMS, claim] = claimed


@inlined
def _narrow_by_bounds(cages: Cages, work: Work, cage: int) -> bool:
    scratch, clue, first = work.scratch, cages.clues[cage], cages.starts[cage]
    cell_count = cages.starts[cage + 1] - first
    for position in range(cell_count):
        scratch[KEPT, position] = work.masks[cages.cells[first + position]]
    has_changed = True
    while has_changed:
        if not _find_fixed_digits(cages, work, first, cell_count):
            return False
        has_changed = False
        for position in range(cell_count):
            scratch[MET, position] = 0
            mask = scratch[KEPT, position]
            taken = scratch[CLAIMS, 2 * position] | scratch[CLAIMS, 2 * position + 1]
            if is_open(mask) and mask & taken:
                scratch[KEPT, position] = mask = mask & ~taken
                has_changed = True
            if not mask:
                return False
        form = clue + CLUE_BODY
        for _ in range(cages.tables[clue + FORM_COUNT]):
            if _try_form(cages, work, form, cell_count):
                for position in range(cell_count):
                    scratch[MET, position] |= scratch[TRIED, position]
            form += FORM_BODY + cages.tables[form + EQUATION_COUNT] * (WEIGHTS + cages.size)
        for position in range(cell_count):
            has_changed |= scratch[KEPT, position] != scratch[MET, position]
            scratch[KEPT, position] = scratch[MET, position]
    return True


@inlined
def _find_fixed_digits(cages: Cages, work: Work, first: int, cell_count: int) -> bool:
    """Claim the digits that are fixed in each line. False if a line has one twice."""
    scratch = work.scratch
    for line in range(2 * cages.size):
        scratch[ONCE, line] = 0
    for position in range(cell_count):
        mask = scratch[KEPT, position]
        if not is_open(mask):
            for direction in range(2):
                line = cages.lines[first + position, direction]
                if scratch[ONCE, line] & mask:
                    return False
                scratch[ONCE, line] |= mask
    for position in range(cell_count):
        for direction in range(2):
            line = cages.lines[first + position, direction]
            scratch[CLAIMS, 2 * position + direction] = scratch[ONCE, line]
    return True


@inlined
def _try_form(cages: Cages, work: Work, form: int, cell_count: int) -> bool:
    """Leave in TRIED the digits of KEPT with which the form can be met. False if it cannot."""
    tables, scratch, anywhere = cages.tables, work.scratch, 0
    for position in range(cell_count):
        scratch[TRIED, position] = scratch[KEPT, position]
        anywhere |= scratch[KEPT, position]
    if tables[form + HELD] >= 0 and not anywhere >> tables[form + HELD] & 1:
        return False
    for number in range(tables[form + EQUATION_COUNT]):
        work.counts[EFFORT_LEFT] -= cell_count * cages.size
        equation = form + FORM_BODY + number * (WEIGHTS + cages.size)
        least = most = 0
        for position in range(cell_count):
            low, high = _weight_range(cages, equation, scratch[TRIED, position])
            least, most = least + low, most + high
        spare, excess = tables[equation + MOST] - least, most - tables[equation + LEAST]
        if spare < 0 or excess < 0 or (least == most and excess % tables[equation + STEP]):
            return False
        if tables[equation + PRUNES]:
            for position in range(cell_count):
                kept = _within(cages, equation, scratch[TRIED, position], spare, excess)
                if not kept:
                    return False
                scratch[TRIED, position] = kept
    return True


@inlined
def _weight_range(cages: Cages, equation: int, mask: int) -> tuple[int, int]:
    low = high = cages.tables[equation + WEIGHTS + lowest_index(mask)]
    while mask:
        weight = cages.tables[equation + WEIGHTS + lowest_index(mask)]
        low, high = min(low, weight), max(high, weight)
        mask &= mask - 1
    return low, high


@inlined
def _within(cages: Cages, equation: int, mask: int, spare: int, excess: int) -> int:
    """The digits of `mask` that are at most `spare` above its lightest, and `excess` below."""
    low, high = _weight_range(cages, equation, mask)
    kept = 0
    while mask:
        index = lowest_index(mask)
        kept |= (high - excess <= cages.tables[equation + WEIGHTS + index] <= low + spare) << index
        mask &= mask - 1
    return kept
