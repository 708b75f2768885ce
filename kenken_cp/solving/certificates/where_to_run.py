"""Where a proof is made or replayed: here, or in a process that can be killed."""

from collections.abc import Callable
from typing import TypeVar

from kenken_cp.core.puzzle import Puzzle
from kenken_cp.encoders.plain import bag_count
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.backends.isolation import run_isolated

Returned = TypeVar("Returned")

# Within these, a formula is built and a proof is read sooner than a process would start.
_LARGEST_LIGHT_SIZE = 12
_MOST_LIGHT_BAGS = 30_000
_MOST_LIGHT_PROOF_BYTES = 1 << 20


def run_for(
    puzzle: Puzzle, work: Callable[[], Returned], deadline: Deadline, proof_bytes: int = 0
) -> Returned:
    """`work` must watch the deadline itself, once it has its formula and has read any proof."""
    if (
        puzzle.size <= _LARGEST_LIGHT_SIZE
        and sum(bag_count(puzzle, cage) for cage in puzzle.cages) <= _MOST_LIGHT_BAGS
        and proof_bytes <= _MOST_LIGHT_PROOF_BYTES
    ):
        return work()
    return run_isolated(work, deadline)
