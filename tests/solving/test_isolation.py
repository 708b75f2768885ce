from functools import partial

import pytest

import kenken_cp
from kenken_cp.core.puzzle import clues_only
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.backends import isolation


@pytest.mark.parametrize(("ask", "backend"), [(kenken_cp.solve, "sat"), (kenken_cp.check, "cpsat")])
def test_past_the_cap_on_memory_there_is_no_verdict(monkeypatch, ask, backend):
    monkeypatch.setattr(isolation, "_MOST_SOLVER_MIB", 1)
    result = ask(clues_only(kenken_cp.generate(24, unique=False, seed=1)), backend=backend)
    assert result.status == "unknown"
    assert "the solver passed the limit of 1 MiB of memory" in result.message


def test_a_child_that_is_refused_memory_gives_up():
    with pytest.raises(kenken_cp.GaveUpError, match="memory"):
        isolation.run_isolated(partial(bytearray, 2**62), Deadline())
