"""Which engine a model gets."""

from kenken_cp.engine.contract import Engine
from kenken_cp.engine.pure import PureEngine
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline


def engine_for(model: Model, deadline: Deadline = NO_DEADLINE) -> Engine:
    return PureEngine(model, deadline)
