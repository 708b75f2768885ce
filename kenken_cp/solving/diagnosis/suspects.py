"""Changes to one clue that make a puzzle solvable, likeliest first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError
from kenken_cp.core.operators import ARITHMETIC, Op
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.interface import Engine, OutOfConflictsError
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Settings, verified
from kenken_cp.solving.diagnosis.slips import likely_originals
from kenken_cp.solving.diagnosis.trials import Clue, changed, clues_met, is_unusual, solutions_with
from kenken_cp.solving.verdicts import Suspect

MOST_SUSPECTS = 10
_GROUP = 6
_MOST_LISTED = 100
_SEARCH_CONFLICTS = 400
_CHANCE_OF_NO_SLIP = 1e-3
_CHANCE_OF_UNUSUAL = 0.02


class Ranked(NamedTuple):
    suspect: Suspect
    is_slip: bool
    chance: float

    @property
    def is_probable(self) -> bool:
        return self.is_slip and self.suspect.unique


def find_suspects(puzzle: Puzzle, among: Sequence[int], settings: Settings) -> list[Ranked]:
    """What is found before the deadline. A lone faulty clue is in every conflict: pass one."""
    found: list[Ranked] = []
    with suppress(GaveUpError):
        engine = engine_for(Model.of(puzzle, settings.deadline), settings.deadline)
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


def _without_clues(engine: Engine, indices: Sequence[int]) -> Engine:
    return engine_for(engine.model.without_clues(indices), engine.deadline, like=engine)


def _not_cleared(engine: Engine, among: Sequence[int]) -> Iterator[int]:
    """If the contradiction stays with a whole group of clues left out, none is at fault."""
    for start in range(0, len(among), _GROUP):
        group = among[start : start + _GROUP]
        if _without_clues(engine, group).propagate():
            yield from group


def _suspects_at(
    puzzle: Puzzle, engine: Engine, index: int, settings: Settings
) -> Iterator[Ranked]:
    cage = puzzle.cages[index]
    grids, is_complete = _all_solutions(_without_clues(engine, [index]))
    if is_complete and not grids:
        return
    slips = likely_originals(cage, puzzle)
    meeting: dict[Clue, dict[Grid, None]] = {} if is_complete else {clue: {} for clue in slips}
    for grid in grids:
        for op, target in clues_met(cage, grid, puzzle):
            shown = Op.HIDDEN if cage.op is Op.HIDDEN and op in ARITHMETIC else op
            meeting.setdefault((shown, target), {})[grid] = None
    for (op, target), known in meeting.items():
        proposal = {index: Cage(op, target, cage.cells)}
        solutions = list(known)
        if not is_complete and len(solutions) < 2:
            solutions = solutions_with(puzzle, settings, proposal)
        if solutions:
            verified(changed(puzzle, proposal), solutions[0], "the diagnosis")
            chance = slips.get((op, target), _CHANCE_OF_NO_SLIP * (2 if op is cage.op else 1))
            chance *= _CHANCE_OF_UNUSUAL if is_unusual(op, cage, puzzle) else 1
            suspect = Suspect(index, op, target, unique=len(solutions) == 1)
            yield Ranked(suspect, (op, target) in slips, chance)


def _all_solutions(engine: Engine) -> tuple[list[Grid], bool]:
    """The solutions that a short search finds, and whether they are all of them."""
    grids = []
    try:
        for masks in islice(engine.solutions(None, _SEARCH_CONFLICTS), _MOST_LISTED):
            grids.append(engine.model.digits.grid_of(masks))
    except OutOfConflictsError:
        return grids, False
    return grids, len(grids) < _MOST_LISTED
