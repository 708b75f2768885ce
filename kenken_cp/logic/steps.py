"""A step of an explanation or of a hint."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from kenken_cp.core.digit_grids import Entries, PencilMarks
from kenken_cp.core.geometry import Cell
from kenken_cp.core.results import OPTIONAL
from kenken_cp.logic.marks import Candidates
from kenken_cp.model.masks import DigitSet

Candidate = tuple[int, int, int]


@dataclass(frozen=True)
class Step:
    """One deduction, or a part of one that is too long for a step.

    It rests on the `cells` and `cages` (indices from 0), and on the earlier steps whose indices are
    in `uses`. `placed` and `eliminated` hold (row, column, digit); both are empty in a step that
    only leads up to the next. What a placed digit rules out in its own cell, row and column is
    understood, and not listed. A trial has the `chain` of steps that fails. A step that is shown
    without those before it has the `grid` and the `marks` that it starts from. A long deduction
    that has to be one step has `parts`: the same words as short steps.
    """

    technique: str
    level: str
    text: str
    cells: tuple[Cell, ...]
    placed: tuple[Candidate, ...]
    eliminated: tuple[Candidate, ...]
    cages: tuple[int, ...]
    chain: tuple["Step", ...] | None = field(default=None, metadata=OPTIONAL)
    uses: tuple[int, ...] = ()
    grid: Entries | None = field(default=None, metadata=OPTIONAL)
    marks: PencilMarks | None = field(default=None, metadata=OPTIONAL)
    parts: tuple["Step", ...] | None = field(default=None, metadata=OPTIONAL)


def first_whole(steps: Sequence[Step]) -> Step:
    """The first step that removes or places something, joined with those that lead up to it."""
    last = next(index for index, step in enumerate(steps) if step.placed or step.eliminated)
    if not last:
        return steps[0]
    parts = tuple(steps[: last + 1])
    return replace(
        parts[-1],
        text=" ".join([part.text for part in parts]),
        cells=tuple(sorted({cell for part in parts for cell in part.cells})),
        cages=tuple(sorted({cage for part in parts for cage in part.cages})),
        uses=(),
        parts=parts,
    )


def triples(candidates: Candidates, digits: DigitSet) -> tuple[Candidate, ...]:
    return tuple(
        [
            (*divmod(cell, digits.size), digit)
            for cell in sorted(candidates)
            for digit in digits.in_mask(candidates[cell])
        ]
    )
