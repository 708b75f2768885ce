"""A few clues that cannot all hold: those that are left once every needless one is left out."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.interface import Engine
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.diagnosis.changes import engine_without, short_search

_CONFLICTS_PER_BAND = 30
_CONFLICTS_PER_TRY = 200


def find_conflict(model: Model, deadline: Deadline) -> list[int] | None:
    """For a model with no solution: indices in `all_cages`, or None if time runs out first.

    They are all its clues if no short search can do without any.
    """
    conflict = None
    # Stopping early gives a conflict too, only a larger one.
    with suppress(OutOfTimeError):
        for smaller in _ever_smaller(engine_for(model, deadline)):
            conflict = smaller
    return conflict


def _ever_smaller(engine: Engine) -> Iterator[list[int]]:
    model = engine.model
    conflict = model.clue_indices
    # A proof may wander over the grid where a shorter one keeps to a house, or to those of a cage.
    touching: list[set[int]] = [set() for _ in model.houses]
    for index in conflict:
        for house in model.all_cages[index].in_house:
            touching[house].add(index)
    around = [{i for h in cage.in_house for i in touching[h]} for cage in model.cages if cage.op]
    for clues in sorted(map(sorted, touching + around), key=len):
        if _cannot_hold(engine, clues, _CONFLICTS_PER_BAND):
            yield (conflict := clues)
            break
    # Propagation alone is quick, and leaves few clues for the searches.
    for most_conflicts in 0, _CONFLICTS_PER_TRY:
        groups = [conflict] if _cannot_hold(engine, conflict, most_conflicts) else []
        while groups:
            group = groups.pop()
            rest = sorted(set(conflict).difference(group))
            if _cannot_hold(engine, rest, most_conflicts):
                yield (conflict := rest)
            elif len(group) > 1:
                groups += [group[len(group) // 2 :], group[: len(group) // 2]]
    yield conflict


def _cannot_hold(engine: Engine, clues: Collection[int], most_conflicts: int) -> bool:
    """False also if the search cannot tell."""
    trial = engine_without(engine, set(engine.model.clue_indices).difference(clues))
    if not most_conflicts:
        return trial.propagate() is None
    return short_search(trial, 1, most_conflicts) == ([], True)
