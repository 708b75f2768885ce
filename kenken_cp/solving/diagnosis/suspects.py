"""Changes to one clue that make a puzzle solvable, likeliest first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, LimitError, PuzzleError
from kenken_cp.core.operators import ARITHMETIC, Op
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.interface import Engine, OutOfConflictsError
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Settings, verified
from kenken_cp.solving.diagnosis.changes import (
    Clue,
    brief_solutions,
    changed,
    clues_met,
    engine_without,
    is_unusual,
    with_given,
)
from kenken_cp.solving.diagnosis.slips import likely_originals
from kenken_cp.solving.verdicts import Suspect

MOST_SUSPECTS = 10
_GROUP = 6
_MOST_LISTED = 100
_SEARCH_CONFLICTS = 400
_CHANCE_OF_NO_SLIP = 1e-3
_CHANCE_OF_UNUSUAL = 0.02


class Ranked(NamedTuple):
    """The suspect's `cage` is an index in the model's `all_cages`, so it may be a given."""

    suspect: Suspect
    is_slip: bool
    chance: float

    @property
    def is_probable(self) -> bool:
        return self.is_slip and self.suspect.unique


def find_suspects(
    puzzle: Puzzle, model: Model, among: Sequence[int], settings: Settings
) -> list[Ranked]:
    """What is found before the deadline. A lone faulty clue is in every conflict: pass one."""
    found: list[Ranked] = []
    with suppress(GaveUpError):
        engine = engine_for(model, settings.deadline)
        for index in _not_cleared(engine, among):
            for ranked in _suspects_at(puzzle, engine, index, settings):
                found.append(ranked)
    found.sort(key=lambda ranked: (not ranked.suspect.unique, -ranked.chance))
    # Each cage's best comes before any cage's second, since finding the cage is what matters.
    turns: Counter[int] = Counter()

    def place(ranked: Ranked) -> tuple[bool, int]:
        turns[ranked.suspect.cage] += 1
        return not ranked.is_probable, turns[ranked.suspect.cage]

    return sorted(found, key=place)[:MOST_SUSPECTS]


def _not_cleared(engine: Engine, among: Sequence[int]) -> Iterator[int]:
    """If the contradiction stays with a whole group of clues left out, none is at fault."""
    for start in range(0, len(among), _GROUP):
        group = among[start : start + _GROUP]
        if engine_without(engine, group).propagate():
            yield from group


def _suspects_at(
    puzzle: Puzzle, engine: Engine, index: int, settings: Settings
) -> Iterator[Ranked]:
    cage = engine.model.all_cages[index].cage
    grids, is_complete = _all_solutions(engine_without(engine, [index]))
    grids = [grid for grid in grids if puzzle.cage_repeats or _all_differ(cage, grid)]
    if is_complete and not grids:
        return
    slips = likely_originals(cage, puzzle)
    meeting: dict[Clue, dict[Grid, None]] = {} if is_complete else {clue: {} for clue in slips}
    for grid in grids:
        for op, target in clues_met(cage.cells, grid, puzzle, cage.target):
            shown = Op.HIDDEN if cage.op is Op.HIDDEN and op in ARITHMETIC else op
            meeting.setdefault((shown, target), {})[grid] = None
    for (op, target), known in meeting.items():
        try:
            proposal = _proposal(puzzle, index, Cage(op, target, cage.cells))
        except (LimitError, PuzzleError):  # a slip may lead from no clue at all
            continue
        solutions = list(known)
        if not is_complete and len(solutions) < 2:
            solutions = brief_solutions(proposal, settings)
        if solutions:
            verified(proposal, solutions[0], "the diagnosis")
            chance = slips.get((op, target), _CHANCE_OF_NO_SLIP * (2 if op is cage.op else 1))
            chance *= _CHANCE_OF_UNUSUAL if is_unusual(op, cage, puzzle) else 1
            suspect = Suspect(index, op, target, unique=len(solutions) == 1)
            yield Ranked(suspect, (op, target) in slips, chance)


def _all_differ(cage: Cage, grid: Grid) -> bool:
    return len({grid[row][column] for row, column in cage.cells}) == len(cage.cells)


def _proposal(puzzle: Puzzle, index: int, clue: Cage) -> Puzzle:
    if index < len(puzzle.cages):
        return changed(puzzle, {index: clue})
    if clue.target not in puzzle.digits:
        raise PuzzleError("a given must be one of the digits")
    return with_given(puzzle, clue.cells[0], clue.target)


def _all_solutions(engine: Engine) -> tuple[list[Grid], bool]:
    """The solutions that a short search finds, and whether they are all of them."""
    grids = []
    try:
        for masks in islice(engine.solutions(None, _SEARCH_CONFLICTS), _MOST_LISTED):
            grids.append(engine.model.digits.grid_of(masks))
    except OutOfConflictsError:
        return grids, False
    return grids, len(grids) < _MOST_LISTED
