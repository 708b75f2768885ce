"""Every grid on a page, in reading order."""

from collections.abc import Iterator
from typing import NamedTuple

from kenken_cp.formats.reading import ReadOptions
from kenken_cp.pictures.finding.flattening import flattened
from kenken_cp.pictures.finding.lattices import Lattice, lattices
from kenken_cp.pictures.layout.orientation import Layout, layout_of
from kenken_cp.pictures.pixels import Pixels
from kenken_cp.pictures.quads import overlap
from kenken_cp.pictures.validation.acceptance import Judge, Verdict
from kenken_cp.pictures.validation.causes import cause_of_failure
from kenken_cp.runtime.deadline import Deadline

_MOST_TRIED_IN_ONE_PLACE = 6
# To a cage.
_FEW_FAULTS = 0.15
_MOST_FAULTS = 0.6
# Scores of lattices.
_CLEAR = 0.8
_PERFECT = 0.97
_CLEARER = 0.15


class Scan(NamedTuple):
    verdicts: list[Verdict]
    #: Whether there are finished grids with no clues, as in an answer key.
    has_answers: bool = False
    #: Why there are no verdicts, if that is known.
    cause: str | None = None


def scanned(page: Pixels, options: ReadOptions, deadline: Deadline) -> Scan:
    found: list[Verdict] = []
    every = lattices(page, deadline)
    left = [each for each in every if not any(_spans(each, other) for other in every)]
    has_answers, failed = False, []
    while left:
        deadline.check()
        first = left[0]
        if first.is_answer:
            has_answers = True
            left = [each for each in left if not overlap(each.corners, first.corners)]
            continue
        rivals = [each for each in left if overlap(each.corners, first.corners)]
        best = _best_of(page, rivals[:_MOST_TRIED_IN_ONE_PLACE], options, deadline)
        left = [each for each in left[1:] if not _is_settled(each, first, best)]
        if best:
            found.append(best)
            # The grids of one page are drawn alike, so a much poorer lattice is an app's buttons.
            left = [each for each in left if each.score > 0.75 * first.score]
        elif first.score > _CLEAR:
            failed.append(first)
    if failed and not (found or has_answers):
        return Scan([], cause=cause_of_failure(page, flattened(page, failed[0])))
    return Scan([*_in_order(found)], has_answers, "it shows only answers" if has_answers else None)


def _spans(coarse: Lattice, fine: Lattice) -> bool:
    """The frames of several grids may line up as one lattice, with their digits for its clues."""
    return (
        fine.score > coarse.score + _CLEARER
        and fine.cell < 0.6 * coarse.cell
        and overlap(fine.corners, coarse.corners)
    )


def _is_settled(lattice: Lattice, tried: Lattice, found: Verdict | None) -> bool:
    """Inside a lattice that came to nothing, a much finer one may yet be a grid.

    It must be clear, or the clearer of the two: the digits of an answer key make many poor ones.
    """
    if found:
        return overlap(lattice.corners, found.grid.corners)
    is_promising = lattice.cell <= 0.8 * tried.cell and lattice.score > min(tried.score, _CLEAR)
    return overlap(lattice.corners, tried.corners) and not is_promising


def _best_of(
    page: Pixels, rivals: list[Lattice], options: ReadOptions, deadline: Deadline
) -> Verdict | None:
    """The first whose clues have a solution, or else the first that has clues."""
    unconfirmed = None
    for layout in _layouts(page, rivals, deadline):
        verdict = Judge(page, layout, options, deadline).verdict()
        if verdict is None:
            continue
        # Part of a grid may look as well as the whole, but is solved only by doubtful changes.
        is_part = unconfirmed is not None and layout.grid.size < unconfirmed.grid.size
        if verdict.is_confirmed and not (is_part and verdict.doubtful_cells):
            return verdict
        unconfirmed = unconfirmed or verdict
        # A curl may have taken a box around the grid for its frame, so it is never the last word.
        if not layout.fault_rate and not layout.grid.is_curled:
            break
    return unconfirmed


def _layouts(page: Pixels, rivals: list[Lattice], deadline: Deadline) -> Iterator[Layout]:
    """Those with few faults as they are found, and then those with more."""
    faulty: list[Layout] = []
    largest = 0
    for lattice in rivals:
        deadline.check()
        # One row and one column may be headings, but no more of a clear lattice can be left out.
        if lattice.size < largest - 1:
            continue
        layout = layout_of(page, lattice)
        if layout is None:
            if lattice.score > _PERFECT and not faulty and not lattice.curl:
                return  # a grid with no clues
            continue
        if layout.fault_rate <= _MOST_FAULTS and lattice.score > _CLEAR:
            largest = max(largest, lattice.size)
        if layout.fault_rate <= _FEW_FAULTS and lattice.size >= largest:
            yield layout
        elif layout.fault_rate <= _MOST_FAULTS:
            faulty.append(layout)
    yield from sorted(faulty, key=lambda each: (each.grid.size < largest, each.fault_rate))[:3]


def _in_order(found: list[Verdict]) -> Iterator[Verdict]:
    """Row by row, as the first grid is held."""
    if not found:
        return
    corners = found[0].grid.corners
    right = corners[1] - corners[0]

    def height(each: Verdict, corner: int) -> float:
        x, y = each.grid.corners[corner]
        return float(right[0] * y - right[1] * x)

    left = sorted(found, key=lambda each: height(each, 0))
    while left:
        middle = (height(left[0], 0) + height(left[0], 3)) / 2
        count = max(1, sum(height(each, 0) < middle for each in left))
        yield from sorted(left[:count], key=lambda each: float(each.grid.corners[0] @ right))
        left = left[count:]
