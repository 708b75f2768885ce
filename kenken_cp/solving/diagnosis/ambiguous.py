"""A way out for a puzzle with several solutions: one change if that is enough, else a few."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from kenken_cp.core.advice import MORE_TIME, Advice
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, OutOfTimeError
from kenken_cp.core.geometry import cell_name
from kenken_cp.core.puzzle import Cage, Puzzle, cage_name
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.backends.isolation import needs_isolation
from kenken_cp.solving.diagnosis.changes import (
    cages_after,
    meets,
    new_givens,
    other_clues,
    with_fix,
)
from kenken_cp.solving.diagnosis.tightening import tightened
from kenken_cp.solving.diagnosis.trials import solutions_with
from kenken_cp.solving.nearby import exchanged_solutions
from kenken_cp.solving.solutions import first_solutions
from kenken_cp.solving.verdicts import Fix

_MOST_KNOWN = 64
_SECONDS_FOR_FIX = 3.0
# Up to here solutions can be listed quickly, however large the cages.
_LARGEST_QUICK_SIZE = 7
# Up to here a unique puzzle is always within reach. Beyond, the verdict is not kept waiting long.
_LARGEST_SURE_SIZE = 9
_SECONDS_FOR_LARGE = 5.0
_MOST_CHANGES_TOLD = 4


class WayOut(NamedTuple):
    sentence: str
    fix: Fix | None = None
    made_unique: Puzzle | None = None
    advice: tuple[Advice, ...] = ()


def find_way_out(puzzle: Puzzle, two: Sequence[Grid], settings: Settings) -> WayOut:
    """It keeps the first solution if it can, and prefers another operator to a given."""
    deadline, known = settings.deadline, list(two)
    seconds = min(_SECONDS_FOR_FIX, deadline.remaining() / 2)
    with suppress(GaveUpError):
        if fix := _find_fix(puzzle, known, replace(settings, deadline=deadline.within(seconds))):
            return _told(puzzle, with_fix(puzzle, fix), fix)
    if puzzle.size > _LARGEST_SURE_SIZE:
        deadline = deadline.within(_SECONDS_FOR_LARGE)
    try:
        return _told(puzzle, tightened(puzzle, known, deadline), None)
    except OutOfTimeError:
        if not settings.deadline.remaining():
            return WayOut(
                "Time ran out before a way to make it unique was found.", advice=(MORE_TIME,)
            )
    return WayOut(
        "No way to make it unique is given: it needs more changes than were found in "
        f"{_SECONDS_FOR_LARGE:g} s, the limit for a grid larger than "
        f"{_LARGEST_SURE_SIZE}x{_LARGEST_SURE_SIZE}."
    )


def _find_fix(puzzle: Puzzle, known: list[Grid], settings: Settings) -> Fix | None:
    """The solutions that it comes across are added to `known`."""
    model = Model.of(puzzle, settings.deadline)
    is_slow = puzzle.size > _LARGEST_QUICK_SIZE and needs_isolation(model)
    if is_slow:
        more = list(islice(exchanged_solutions(model, known[0], settings.deadline), _MOST_KNOWN))
    else:
        more = first_solutions(puzzle, _MOST_KNOWN, settings)
    known += [grid for grid in dict.fromkeys(more) if grid not in known]
    tried = set()
    for kept in known:
        settings.deadline.check()
        for fix in _proposals(puzzle, kept, known):
            cage, *given = cages = cages_after(puzzle, fix)
            if fix in tried or sum(meets(cages, grid) for grid in known) > 1:
                continue
            tried.add(fix)
            # Where solving is slow, a solution close by rejects most of them sooner.
            nearby = exchanged_solutions(model, kept, settings.deadline) if is_slow else ()
            if not any(meets(cages, other) for other in nearby) and (
                len(solutions_with(puzzle, settings, {fix.cage: cage}, given)) == 1
            ):
                return fix
    return None


def _proposals(puzzle: Puzzle, kept: Grid, known: list[Grid]) -> Iterator[Fix]:
    """Changes that `kept` meets, on the cages in which it differs from every other solution."""
    telling = [
        index
        for index, cage in enumerate(puzzle.cages)
        if all(
            any(grid[r][c] != kept[r][c] for r, c in cage.cells) for grid in known if grid != kept
        )
    ]
    for changes in other_clues, new_givens:
        for index in telling:
            yield from changes(puzzle, index, kept)


def _told(puzzle: Puzzle, unique: Puzzle, fix: Fix | None) -> WayOut:
    givens = unique.cages[len(puzzle.cages) :]
    changed = [index for index, cage in enumerate(puzzle.cages) if unique.cages[index] != cage]
    if max(len(changed), len(givens)) > _MOST_CHANGES_TOLD:
        cages = f"{len(changed)} cages" if len(changed) > 1 else "one cage"
        sentence = f"Changes to {cages} leave exactly one solution."
    else:
        told = [
            _change(index, puzzle.cages[index], unique.cages[index], givens) for index in changed
        ]
        sentence = f"With {'; and with '.join(told)}, the puzzle has exactly one solution."
    return WayOut(sentence, fix, unique)


def _change(index: int, old: Cage, new: Cage, givens: Sequence[Cage]) -> str:
    name = cage_name(index, old)
    own = [
        f"{cell_name(g.cells[0])} given as {g.target}" for g in givens if g.cells[0] in old.cells
    ]
    if not own:
        return f"{new.clue} as the clue of {name}"
    return f"{', '.join(own)}, and {new.clue} for the rest of {name}"
