"""A way out for a puzzle with several solutions: one change if that is enough, else a few."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from kenken_cp.core.advice import MORE_TIME, Advice
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, OutOfTimeError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.language import diagnoses
from kenken_cp.language.catalogue import Language
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.backends.isolation import needs_isolation
from kenken_cp.solving.diagnosis.changes import brief_solutions
from kenken_cp.solving.diagnosis.fixes import (
    cages_after,
    meets,
    new_givens,
    other_clues,
    places_of,
    with_fix,
)
from kenken_cp.solving.diagnosis.tightening import tightened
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


class WayOut(NamedTuple):
    sentence: str
    fix: Fix | None = None
    made_unique: Puzzle | None = None
    advice: tuple[Advice, ...] = ()


def find_way_out(
    puzzle: Puzzle, two: Sequence[Grid], settings: Settings, words: Language
) -> WayOut:
    """It keeps the first solution if it can, and prefers another operator to a given."""
    deadline, known = settings.deadline, list(two)
    seconds = min(_SECONDS_FOR_FIX, deadline.remaining() / 2)
    fix = None
    with suppress(GaveUpError):
        fix = _find_fix(puzzle, known, replace(settings, deadline=deadline.within(seconds)))
    if puzzle.size > _LARGEST_SURE_SIZE:
        deadline = deadline.within(_SECONDS_FOR_LARGE)
    try:
        unique = with_fix(puzzle, fix) if fix else tightened(puzzle, known, deadline)
    except OutOfTimeError:
        if not settings.deadline.remaining():
            advice = diagnoses.advice_in([MORE_TIME], words)
            return WayOut(diagnoses.no_way_out_in_time(words), advice=advice)
        return WayOut(diagnoses.no_way_out_for_size(_SECONDS_FOR_LARGE, _LARGEST_SURE_SIZE, words))
    return WayOut(diagnoses.way_out(puzzle, unique, words), fix, unique)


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
            cages = cages_after(puzzle, fix)
            if fix in tried or sum(meets(cages, grid) for grid in known) > 1:
                continue
            tried.add(fix)
            # Where solving is slow, a solution close by rejects most of them sooner.
            nearby = exchanged_solutions(model, kept, settings.deadline) if is_slow else ()
            if not any(meets(cages, other) for other in nearby) and (
                len(brief_solutions(with_fix(puzzle, fix), settings)) == 1
            ):
                return fix
    return None


def _proposals(puzzle: Puzzle, kept: Grid, known: list[Grid]) -> Iterator[Fix]:
    """Changes that `kept` meets, at the places where it differs from every other solution."""
    telling = [
        (index, cells)
        for index, cells in places_of(puzzle)
        if all(any(grid[r][c] != kept[r][c] for r, c in cells) for grid in known if grid != kept)
    ]
    for changes in other_clues, new_givens:
        for place in telling:
            yield from changes(puzzle, place, kept)
