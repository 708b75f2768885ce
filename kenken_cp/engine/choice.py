"""Which engine a model gets. Both give the same results, so only the time is at stake.

Loading the compiled engine takes most of a second. It is loaded once the pure engine has used half
of that, or is about to, so no job takes much longer than it would have with the better choice.
"""

from functools import cache
from typing import TYPE_CHECKING

from kenken_cp.engine.interface import Engine
from kenken_cp.engine.pure import PureEngine
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

if TYPE_CHECKING:
    from kenken_cp.engine.loader import Loader

_SECONDS_BEFORE_LOADING = 0.3
# From this size the pure engine takes longer over one puzzle than the loading does.
_SMALLEST_SLOW_SIZE = 40

_is_much_work_expected = False


def engine_for(
    model: Model, deadline: Deadline = NO_DEADLINE, like: Engine | None = None
) -> Engine:
    """`like` is an engine with the same deadline, for a model with many of the same cages."""
    if compiled := _compiled_if_worthwhile(model, deadline):
        return compiled
    return PureEngine(model, deadline) if like is None else like.with_model(model)


def faster_than(engine: Engine) -> Engine | None:
    """For a long job to ask now and then: an engine to move to, once there is one."""
    if isinstance(engine, PureEngine):
        return _compiled_if_worthwhile(engine.model, engine.deadline)
    return None


def _compiled_if_worthwhile(model: Model, deadline: Deadline) -> Engine | None:
    if (
        _is_much_work_expected
        or PureEngine.seconds_used > _SECONDS_BEFORE_LOADING
        or model.size >= _SMALLEST_SLOW_SIZE
    ) and (make := _loader().engine_maker(deadline)):
        return make(model, deadline)
    return None


def expect_much_work() -> None:
    """Load the compiled engine now. This never waits for a compilation, and never fails."""
    global _is_much_work_expected
    _is_much_work_expected = True
    _loader().engine_maker(NO_DEADLINE)


@cache
def _loader() -> "Loader":
    from kenken_cp.engine.loader import Loader

    return Loader()
