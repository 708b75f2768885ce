"""What one cage tells: about its own cells, and about the lines that it touches."""

from collections.abc import Iterator, Sequence
from functools import partial

from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.deduction import (
    Account,
    Candidates,
    Deduction,
    Marks,
    Technique,
    in_cells,
    present,
)
from kenken_cp.logic.levels import EASY, MEDIUM
from kenken_cp.logic.position import Position, in_each_cage, in_each_line
from kenken_cp.logic.wording import (
    MOST_LISTED,
    capital,
    each,
    line_name,
    listed,
    names_of,
    what_is_left,
)
from kenken_cp.operators import Op

# More fillings than this cannot come down to a short list, so they are not gone through.
_MOST_FILLINGS_READ = 200


def _cage_digits(position: Position, index: int) -> Iterator[Deduction]:
    """Digits that no filling puts in an empty cell, going by the placed digits alone."""
    cage = position.cages[index]
    empty = [cell for cell in cage.cells if cell in position.unplaced]
    if position.depth or not empty:
        return
    used = 0
    for cell, digits in zip(cage.cells, cage.supported(position.unmarked), strict=True):
        if cell in empty:
            used |= digits
    removed = dict.fromkeys(empty, position.every ^ used)
    if present(removed, position.marks):
        unmarked = [position.unmarked[cell] for cell in cage.cells]
        tell = partial(_tell_digits, cage, unmarked, used)
        yield Deduction(removed, used.bit_count() * len(empty), dict, tell)


def _tell_digits(cage: CageView, unmarked: list[int], used: int, marks: Marks) -> Account:
    fillings = _fillings(cage, unmarked)
    narrow = cage.model.narrow
    helped = narrow(unmarked) != narrow([cage.digits.every] * len(unmarked))
    subject = f"With the digits placed so far, {cage.name}" if helped else capital(cage.name)
    nudge = f"Work out which digits can make {cage.name}."
    if sums := _as_sums(cage, fillings):
        reason = f"{subject} can only be {sums}. That leaves"
        return Account(reason, nudge, cage.cells, [cage.index], tells_what_is_left=True)
    reason = f"{subject} can use no digit but {each(used, cage.digits)} in its empty cells, so"
    return Account(reason, nudge, cage.cells, [cage.index])


def _cage_candidates(position: Position, index: int) -> Iterator[Deduction]:
    """Candidates that no filling puts in that very cell, going by every cell's candidates."""
    cage = position.cages[index]
    if removed := _unsupported(cage, position.marks):
        yield Deduction(
            removed,
            _effort(cage, position.marks),
            partial(in_cells, cage.cells, position.every),
            partial(_tell_candidates, cage),
            partial(_unsupported, cage),
        )


def _unsupported(cage: CageView, marks: Marks) -> Candidates:
    return {
        cell: marks[cell] ^ digits
        for cell, digits in zip(cage.cells, cage.supported(marks), strict=True)
        if marks[cell] != digits
    }


def _effort(cage: CageView, marks: Marks) -> int:
    return sum([digits.bit_count() for digits in cage.supported(marks)])


def _tell_candidates(cage: CageView, marks: Marks) -> Account:
    nudge = f"Try the ways to fill {cage.name} against what each of its cells can still hold."
    fillings = _fillings(cage, [marks[cell] for cell in cage.cells])
    if 0 < len(fillings) <= MOST_LISTED:
        reason = (
            f"With the candidates left, {cage.name} can fill {names_of(cage.cells, cage.size)} "
            f"only as {listed(fillings, 'or')}. That leaves"
        )
        return Account(reason, nudge, cage.cells, [cage.index], tells_what_is_left=True)
    left = what_is_left({cell: marks[cell] for cell in cage.cells}, cage.digits)
    reason = f"{capital(cage.name)} has {left}. Trying these against its clue shows that"
    return Account(reason, nudge, cage.cells, [cage.index])


def _cage_claims(position: Position, line: int) -> Iterator[Deduction]:
    """Digits that every filling puts in this line, and so are nowhere else in it."""
    for cage in position.cages_in[line]:
        if len(cage.in_line[line]) == 1:
            continue
        redo = partial(_claimed_elsewhere, cage, line, position.lines[line])
        if removed := redo(position.marks):
            premises = partial(in_cells, cage.cells, position.every)
            tell = partial(_tell_claim, cage, line, position.lines[line])
            yield Deduction(removed, _effort(cage, position.marks), premises, tell, redo)


def _claimed_elsewhere(cage: CageView, line: int, cells: range, marks: Marks) -> Candidates:
    claimed = cage.claimed(line, marks)
    return {c: both for c in cells if (both := marks[c] & claimed) and c not in cage.cells}


def _tell_claim(cage: CageView, line: int, cells: range, marks: Marks) -> Account:
    name = line_name(line, cage.size)
    digits = 0
    for removed in _claimed_elsewhere(cage, line, cells, marks).values():
        digits |= removed
    fillings = _fillings(cage, [marks[cell] for cell in cage.cells])
    sums = _as_sums(cage, fillings)
    start = f"{capital(cage.name)} can now only be {sums}. However it is filled, it"
    if not sums:
        start = f"However {cage.name} is filled from the candidates left, it"
    inside = names_of([cage.cells[p] for p in cage.in_line[line]], cage.size, "or")
    reason = f"{start} takes the {each(digits, cage.digits)} of {name}, in {inside}. So"
    nudge = f"See what {cage.name} must put in {name}, however it is filled."
    return Account(reason, nudge, cage.cells, [cage.index])


def _fillings(cage: CageView, candidates: Sequence[int]) -> list[tuple[int, ...]]:
    """The fillings from these candidates, or none if they are too many to tell."""
    if cage.fillings is None:
        return []
    live = cage.fillings.live(candidates)
    listed = cage.fillings.listed(live) if live.bit_count() <= _MOST_FILLINGS_READ else []
    return [tuple([cage.digits.values[index] for index in filling]) for filling in listed]


def _as_sums(cage: CageView, fillings: list[tuple[int, ...]]) -> str:
    """`2*6 or 3*4`, whatever the order of the digits; empty if the list would be long."""
    op = cage.cage.op
    choices = sorted({tuple(sorted(digits, reverse=op in (Op.SUB, Op.DIV))) for digits in fillings})
    if not 0 < len(choices) <= MOST_LISTED:
        return ""
    if op is Op.HIDDEN:
        return listed([f"{{{', '.join(map(str, digits))}}}" for digits in choices], "or")
    return listed([op.join(map(str, digits)) for digits in choices], "or")


CAGE_DIGITS = Technique("cage digits", EASY, 2, in_each_cage(_cage_digits))
CAGE_CANDIDATES = Technique("cage candidates", MEDIUM, 5, in_each_cage(_cage_candidates))
CAGE_CLAIM = Technique("cage claim", MEDIUM, 8, in_each_line(_cage_claims))
