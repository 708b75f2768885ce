"""The checker for a batch. It reads the clues as they were given, and nothing of the search's."""

from kenken_cp.engine.compiled.batch_search import IS_SETTLED, Batch
from kenken_cp.runtime.compiling import inlined

_ADD, _SUB, _MUL, _DIV, _GIVEN, _HIDDEN = b"+-*/=?"


def count_wrong(batch: Batch) -> int:
    """How many of the settled puzzles have digits that break a rule."""
    wrong = 0
    for number in range(len(batch.outcomes)):
        if batch.outcomes[number, IS_SETTLED]:
            is_right = _is_latin(batch, number)
            for cage in range(batch.first_cages[number], batch.first_cages[number + 1]):
                is_right = is_right and _is_met(batch, number, cage)
            wrong += not is_right
    return wrong


@inlined
def _is_latin(batch: Batch, number: int) -> bool:
    size, digits = batch.size, batch.digits[number]
    for line in range(size):
        in_row = in_column = 0
        for place in range(size):
            if not 1 <= digits[line * size + place] <= size:
                return False
            in_row |= 1 << digits[line * size + place]
            in_column |= 1 << digits[place * size + line]
        if not in_row == in_column == (2 << size) - 2:
            return False
    return True


@inlined
def _is_met(batch: Batch, number: int, cage: int) -> bool:
    total, product, largest = 0, 1, 1
    for cell in batch.cells[batch.first_cells[cage] : batch.first_cells[cage + 1]]:
        digit = batch.digits[number, cell]
        total, product, largest = total + digit, product * digit, max(largest, digit)
    op, target, others = batch.ops[cage], batch.targets[cage], product // largest
    return bool(
        (op in (_ADD, _GIVEN, _HIDDEN) and total == target)
        or (op in (_SUB, _HIDDEN) and largest - (total - largest) == target)
        or (op in (_MUL, _HIDDEN) and product == target)
        or (op in (_DIV, _HIDDEN) and largest % others == 0 and largest // others == target)
    )
