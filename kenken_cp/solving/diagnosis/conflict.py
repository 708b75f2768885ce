"""A few clues that cannot all hold, found with an assumption literal per cage."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from kenken_cp.core.errors import GaveUpError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.backends.isolation import needs_isolation, run_isolated

_CONFLICTS_PER_TRY = 1500
_CONFLICTS_PER_BAND = 200
_SECONDS_TO_REPORT = 0.2


def find_conflict(puzzle: Puzzle, settings: Settings) -> tuple[int, ...] | None:
    """Indices of cages that have no solution together; None if time runs out first."""
    try:
        model = Model.of(puzzle, settings.deadline)
        if not needs_isolation(model):
            return _shrunk_core(model, settings)
        sooner = settings.deadline.within(settings.deadline.remaining() - _SECONDS_TO_REPORT)
        search = partial(_shrunk_core, model, replace(settings, deadline=sooner))
        return run_isolated(search, settings.deadline)
    except GaveUpError:
        return None


def _shrunk_core(model: Model, settings: Settings) -> tuple[int, ...]:
    from kenken_cp.solving.backends.sat import SatBackend

    with SatBackend(model, settings, guarded=True) as sat:
        guards = sat.cnf.guards
        if sat.is_satisfiable(guards):
            raise AssertionError("the CNF has a solution, where the backend found none")
        core = sat.failed_assumptions()
        # Stopping early gives a conflict too, only a larger one.
        with suppress(GaveUpError):
            # The first proof may wander over the grid where a shorter one keeps to a few lines.
            for band in _bands(model):
                if sat.try_briefly([guards[i] for i in band], _CONFLICTS_PER_BAND) is False:
                    core = min(core, sat.failed_assumptions(), key=len)
            # Then leave out each clue in turn.
            for guard in sorted(core):
                rest = [other for other in core if other != guard]
                if guard in core and sat.try_briefly(rest, _CONFLICTS_PER_TRY) is False:
                    core = sat.failed_assumptions()
    return tuple(index for index, guard in enumerate(guards) if guard in core)


def _bands(model: Model) -> Iterator[list[int]]:
    """The cages that touch a row, a column, or both of those of one cage."""
    touching: dict[tuple[int, int], set[int]] = {}
    cages = [each.cage for each in model.cages]
    for index, cage in enumerate(cages):
        for cell in cage.cells:
            for line in enumerate(cell):
                touching.setdefault(line, set()).add(index)
    yield from map(sorted, touching.values())
    for cage in cages:
        yield sorted({i for cell in cage.cells for line in enumerate(cell) for i in touching[line]})
