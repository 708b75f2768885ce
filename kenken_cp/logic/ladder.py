"""A solve as a person would make it: always the lightest technique that makes progress."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from kenken_cp.core.errors import GaveUpError
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.levels import EXTREME
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques import techniques_of
from kenken_cp.logic.techniques.dead_ends import dead_ends
from kenken_cp.logic.techniques.deduction import Deduction, Move, Technique
from kenken_cp.logic.trimming import trimmed_trial
from kenken_cp.model.masks import indices_in, is_open, spare_count

# The shortest of this many trials is shown.
_TRIALS_COMPARED = 4
# Far past what anyone could follow, and short of Python's recursion limit.
_DEEPEST = 60


@dataclass(eq=False, slots=True)
class Trial(Deduction):
    """Its `moves` lead from a supposition to a contradiction."""

    moves: Sequence[Move]


def moves_from(position: Position) -> Iterator[Move]:
    """Makes each move on `position`, up to the solution or, in a trial, to a contradiction."""
    ladder = [*techniques_of(position.engine.model), TRIAL]
    if position.depth:
        ladder.insert(0, CONTRADICTION)
    while position.unplaced or position.depth:
        position.deadline.check()
        move = next(
            Move(technique, min(found, key=attrgetter("effort")))
            for technique in ladder
            if (found := list(technique.find(position)))
        )
        if move.technique is CONTRADICTION:
            yield move
            return
        move.make(position)
        yield move


def _trials(position: Position) -> Iterator[Deduction]:
    """Wrong candidates that propagation alone refutes; failing those, the one it gets furthest on.

    The solution only spares us trying the right digits. The chain that is shown never uses it.
    """
    position.memo[TRIAL] = True
    if position.depth >= _DEEPEST:
        raise GaveUpError(f"the puzzle needs trials nested more than {_DEEPEST} deep")
    wanted = 1 if position.depth else _TRIALS_COMPARED
    refuted, unrefuted = 0, []
    for cell, index in _wrong_candidates(position):
        supposed = position.marks.copy()
        supposed[cell] = 1 << index
        if left := position.engine.propagate(supposed, [cell]):
            unrefuted.append((position.marks[cell].bit_count(), spare_count(left), cell, index))
            continue
        yield _trial(position, cell, index)
        if (refuted := refuted + 1) == wanted:
            break
    if not refuted:
        yield _trial(position, *min(unrefuted)[2:])


def has_needed_trial(start: Position) -> bool:
    """Whether a solve from a copy of `start`, finished or not, came to need one."""
    return TRIAL in start.memo


def _wrong_candidates(position: Position) -> Iterator[tuple[int, int]]:
    """Those of the cells with fewest come first. Within a trial, every candidate is wrong."""
    marks = position.marks
    open_cells = [cell for cell, mask in enumerate(marks) if is_open(mask)]
    for cell in sorted(open_cells, key=lambda cell: marks[cell].bit_count()):
        for index in indices_in(marks[cell]):
            if position.depth or index != position.solution[cell]:
                yield cell, index


def _trial(position: Position, cell: int, index: int) -> Deduction:
    trial = position.copy()
    trial.depth += 1
    trial.place(cell, index)
    supposed = Deduction(Fact("suppose", [cell], 1 << index), {}, 0, placed=(cell, index))
    moves, needs = trimmed_trial([Move(SUPPOSITION, supposed), *moves_from(trial)], position)
    effort = len(moves) * position.marks[cell].bit_count()
    return Trial(Fact("trial", [cell], premises=needs), {cell: 1 << index}, effort, moves)


def weight_of(moves: Sequence[Move]) -> int:
    """With the moves inside their trials."""
    inner = [weight_of(move.deduction.moves) for move in moves if isinstance(move.deduction, Trial)]
    return sum(inner) + sum([move.technique.weight for move in moves])


SUPPOSITION = Technique("supposition", EXTREME, 0, lambda _: ())
CONTRADICTION = Technique("contradiction", EXTREME, 0, dead_ends)
TRIAL = Technique("trial", EXTREME, 150, _trials)
