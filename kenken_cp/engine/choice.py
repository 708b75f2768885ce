"""Which engine a model gets. Both give the same results, so only the time is at stake.

Loading the compiled engine takes about half a second. Where the puzzles to come can be counted, it
is loaded if the pure engine would take longer than that over them. Otherwise it is loaded once the
pure engine has used most of that time, so no job takes much longer than with the better choice.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from time import monotonic, process_time
from typing import TYPE_CHECKING, TypeVar

from kenken_cp.engine.interface import Engine
from kenken_cp.engine.pure import PureEngine
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

if TYPE_CHECKING:
    from kenken_cp.engine.batches import Compiled
    from kenken_cp.engine.loader import Loader

Item = TypeVar("Item")

_SECONDS_BEFORE_LOADING = 0.3
# From this size the pure engine takes longer over one puzzle than the loading does.
_SMALLEST_SLOW_SIZE = 40
# How far `paced` reads ahead, and how much of the pure engine's work tells its pace.
_MOST_AHEAD, _SECONDS_AHEAD = 1500, 0.3
_SECONDS_TO_JUDGE = 0.04
# More than the loading takes, since that pace is nearly doubled once the caches are warm.
_SECONDS_WORTH_LOADING = 0.9

_is_much_work_expected = False
# What the pure engine has used on puzzles that were known to be too few for loading.
_seconds_excused = 0.0


def engine_for(
    model: Model, deadline: Deadline = NO_DEADLINE, like: Engine | None = None
) -> Engine:
    """`like` is an engine for a model with many of the same cages, whose work may be reused."""
    return _compiled_if_worthwhile(model, deadline) or PureEngine(model, deadline, like)


def faster_than(engine: Engine) -> Engine | None:
    """For a long job to ask now and then: an engine to move to, once there is one."""
    if isinstance(engine, PureEngine):
        return _compiled_if_worthwhile(engine.model, engine.deadline)
    return None


def _compiled_if_worthwhile(model: Model, deadline: Deadline) -> Engine | None:
    is_slow = model.size >= _SMALLEST_SLOW_SIZE
    make = _loader().engine_maker(deadline) if is_slow else compiled_if_due(deadline)
    return None if make is None else make(model, deadline)


def compiled_if_due(deadline: Deadline = NO_DEADLINE) -> "Compiled | None":
    if (
        _is_much_work_expected
        or PureEngine.seconds_used > _seconds_excused + _SECONDS_BEFORE_LOADING
    ):
        return _loader().engine_maker(deadline)
    return None


def paced(items: Iterable[Item]) -> Iterator[Item]:
    """The items, which must come without waiting. The first are counted, to choose the engine."""
    global _seconds_excused
    coming, ahead, is_all = iter(items), deque[Item](), True
    used_before, began, began_on_cpu = PureEngine.seconds_used, monotonic(), process_time()
    for item in coming:
        ahead.append(item)
        if len(ahead) == _MOST_AHEAD or process_time() > began_on_cpu + _SECONDS_AHEAD:
            is_all = False
            break
    for done in range(len(ahead)):
        # A busy machine slows the loading as much as it does the engine.
        share_of_cpu = (process_time() - began_on_cpu) / max(monotonic() - began, 1e-6)
        used = (PureEngine.seconds_used - used_before) * min(share_of_cpu, 1)
        left = len(ahead) if is_all else _MOST_AHEAD
        if used > _SECONDS_TO_JUDGE and used * left > _SECONDS_WORTH_LOADING * done:
            expect_much_work()
        elif is_all and not compiled_if_due():
            _seconds_excused = PureEngine.seconds_used
        yield ahead.popleft()
    yield from coming


def expect_much_work() -> None:
    """Load the compiled engine now. This never waits for a compilation, and never fails."""
    global _is_much_work_expected
    _is_much_work_expected = True
    _loader().engine_maker(NO_DEADLINE)


@cache
def _loader() -> "Loader":
    from kenken_cp.engine.loader import Loader

    return Loader()
