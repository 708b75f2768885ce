"""Why a cage's own clue rules candidates out, in the plainest words that the case allows."""

from collections.abc import Iterator, Sequence

from kenken_cp.core.operators import Op, holds, sign_of
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.deduction import Argument, Sentence, about
from kenken_cp.logic.grounds import Grounds, grounds_against, since
from kenken_cp.logic.marks import Candidates, Marks, in_cells, present
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.suppositions import suppositions
from kenken_cp.logic.ways import Ways, any_way, digits_beside, ways_among, worked
from kenken_cp.logic.wording import (
    MOST_WORDS,
    capital,
    digit_at,
    first_that_fits,
    joined,
    listed,
    name_of,
    number,
    the_cage,
    what_is_left,
    word_count,
)
from kenken_cp.model.masks import is_open


def arguments_against(
    cage: CageView, goal: Candidates, marks: Marks, notes: Notes, as_a_whole: bool
) -> Iterator[Argument]:
    """Why no filling from these marks uses the candidates in `goal`.

    With `as_a_whole`, the same digits go from all the empty cells, and are told of together.
    """
    if argument := _last_cell(cage, notes) or _few_ways(cage, goal, marks, notes):
        yield argument
    elif as_a_whole:
        yield from suppositions(cage, notes.empty_among(cage.cells), goal, marks, notes)
    else:
        for cell, mask in goal.items():
            # A digit that an earlier argument placed may have done the work.
            if own := present({cell: mask}, notes.marks):
                argument = _partners(cage, cell, mask, notes)
                yield from [argument] if argument else suppositions(cage, [cell], own, marks, notes)


def _leaving(
    cage: CageView, sentences: Sequence[Sentence], left: Candidates, premises: Candidates | None
) -> Argument:
    removed = {cell: cage.digits.every ^ mask for cell, mask in left.items()}
    return Argument(sentences, "", removed, left, premises)


def _last_cell(cage: CageView, notes: Notes) -> Argument | None:
    empty = notes.empty_among(cage.cells)
    return last_cell_argument(cage, empty[0], notes) if len(empty) == 1 else None


def last_cell_argument(cage: CageView, cell: int, notes: Notes) -> Argument | None:
    """`24 ÷ 6 = 4`, if the cage's other cells are filled and arithmetic leaves one digit."""
    digits, op, target = cage.digits, cage.cage.op, cage.cage.target
    others = [other for other in cage.cells if other != cell]
    if not others or notes.empty_among(others):
        return None
    known = [digits.values[notes.placed[other]] for other in others]
    fitting = [i for i, digit in enumerate(digits.values) if holds(op, target, [*known, digit])]
    if len(fitting) != 1:
        return None
    digit = digit_at(fitting[0], digits)
    undoing = {Op.ADD: Op.SUB, Op.MUL: Op.DIV}.get(op)
    if undoing and (op is Op.ADD or target):
        terms = [joined([value], "") for value in (target, *known)]
        working = f"{f' {sign_of(undoing)} '.join(terms)} = {digit}"
    else:
        way = worked(cage, [*(notes.placed[other] for other in others), *fitting])
        working = f"only {way} makes {number(target)}"
    ending = f"{working}, so {name_of(cell, cage.size)} is {digit}."
    text = first_that_fits(
        f"{capital(the_cage(cage))} already has {listed(map(number, known))}, and {ending}",
        f"{capital(the_cage(cage))} has one empty cell, and lacks {digit}, so "
        f"{name_of(cell, cage.size)} is {digit}.",
    )
    return _leaving(
        cage, [about(cage, text)], {cell: 1 << fitting[0]}, in_cells(others, digits.every)
    )


def can_only_be(
    cage: CageView, ways: Ways, ending: str, notes: Notes
) -> tuple[list[Sentence], Grounds]:
    """`Since row 3 has 4, the 6× cage at r3c1 can only be 1×6 or 2×3`, and then the ending."""
    assert cage.fillings is not None
    grounds = grounds_against(cage, cage.fillings.every ^ ways.fillings, notes)
    claim = f"{the_cage(cage)} can only be {any_way(cage, ways)}{ending}"
    return since(grounds, claim, cage), grounds


def _few_ways(cage: CageView, goal: Candidates, marks: Marks, notes: Notes) -> Argument | None:
    """The cage has a short list of ways, and the digits in question are in none of them."""
    ways = ways_among(cage.fillings, cage.under(marks).live)
    if ways is None:
        return None
    known = [cell for cell in cage.cells if not is_open(marks[cell]) and cell not in goal]
    used = digits_beside(ways, [marks[cell] for cell in known])
    if any(mask & used for mask in goal.values()):
        return None
    left = {cell: used for cell in cage.cells if cell not in known and notes.marks[cell] & ~used}
    ending = f". So {what_is_left(left, cage.digits)}."
    sentences, grounds = can_only_be(cage, ways, ending, notes)
    return _leaving(cage, sentences, left, grounds.premises | in_cells(known, cage.digits.every))


def _partners(cage: CageView, cell: int, mask: int, notes: Notes) -> Argument | None:
    """Only one other cell is in doubt, and it has no more candidates than are to go."""
    marks, digits = notes.marks, cage.digits
    others = [other for other in cage.cells if other != cell and is_open(marks[other])]
    state = cage.under(marks)
    if len(others) != 1 or marks[others[0]].bit_count() > max(2, mask.bit_count()):
        return None
    if (ways := ways_among(cage.fillings, state.live)) is None:
        return None
    left = {cell: state.supported[cage.cells.index(cell)]}
    text = (
        f"In {the_cage(cage)}, {what_is_left({others[0]: marks[others[0]]}, digits)}. "
        f"To make {any_way(cage, ways)}, {what_is_left(left, digits)}."
    )
    if word_count(text) > MOST_WORDS:
        return None
    return _leaving(cage, [about(cage, text)], left, None)
