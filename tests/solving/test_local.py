"""The local search keeps its clues met and its counts right."""

import numpy as np
import pytest

from kenken_cp import generate
from kenken_cp.core.operators import holds
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.backends.local.backend import LocalBackend
from kenken_cp.solving.backends.local.state import MISSING, SHORTAGE, TOTAL_ERROR, state_of


@pytest.mark.parametrize("options", [{}, {"hide_operators": True}, {"regions": 300}])
@pytest.mark.slow
def test_the_running_counts_are_those_of_the_position(options):
    puzzle = generate(30, seed=1, unique=False, **{"regions": 59, **options})
    local = LocalBackend(Model.of(puzzle), Settings())
    while local.stats()["steps"] < 30_000:
        assert local.advance() is None
    state = local._state
    afresh = state_of(local._problem, state.digits.tolist())
    for name in ("occurrences", "holders", "surplus"):
        assert np.array_equal(getattr(state, name), getattr(afresh, name)), name
    counts = [MISSING, SHORTAGE, TOTAL_ERROR]
    assert np.array_equal(state.tally[counts], afresh.tally[counts])
    assert set(state.missing[: state.tally[MISSING]]) == set(afresh.missing[: state.tally[MISSING]])
    grid = state.digits.reshape(30, 30).tolist()
    for cage in puzzle.cages:
        assert holds(cage.op, cage.target, [grid[row][column] for row, column in cage.cells])
