"""How far the techniques of a level get, with no steps recorded: the generator's fast path."""

from kenken_cp.core.puzzle import Puzzle
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.interface import Engine
from kenken_cp.logic.levels import EASY, EXTREME, LEVELS
from kenken_cp.logic.marks import remove_from
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques import BEYOND_PROPAGATION
from kenken_cp.logic.techniques.chains import FORCING_CHAIN
from kenken_cp.logic.techniques.clashes import CAGE_CLASH
from kenken_cp.logic.techniques.subsets import NAKED_SUBSET
from kenken_cp.model.masks import Masks, spare_count
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

# Any order reaches the same masks. These remove the most for the time that they take.
_PRODUCTIVE_FIRST = tuple(
    dict.fromkeys([NAKED_SUBSET, CAGE_CLASH, FORCING_CHAIN, *BEYOND_PROPAGATION])
)


def level_of(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> str:
    """The lowest level whose techniques finish a puzzle that is known to be unique."""
    return Closures(engine_for(Model.of(puzzle, deadline), deadline)).lowest_level()


class Closures:
    """Closures of the same cages. A later one rescans only what differs from an earlier one."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._position: Position | None = None

    def lowest_level(self, least: str = EASY, start: Masks | None = None) -> str:
        """From `least` upward, the first whose techniques finish a unique puzzle."""
        masks = start
        for level in LEVELS[LEVELS.index(least) : -1]:
            masks = self.at(level, masks)
            if masks is None or not spare_count(masks):
                return level
        return EXTREME

    def at(self, level: str, start: Masks | None = None) -> Masks | None:
        """What the techniques up to `level` leave of `start`, or of an empty grid.

        No solution is lost, so None means that there is none. No trial is made, so extreme is as
        expert.
        """
        if level == EASY:
            return self._engine.propagate_unmarked(start)
        allowed = LEVELS[: LEVELS.index(level) + 1]
        techniques = [technique for technique in _PRODUCTIVE_FIRST if technique.level in allowed]
        masks = self._engine.propagate(start)
        while masks is not None and spare_count(masks):
            position = self._position_at(masks.copy())
            for technique in techniques:
                if deductions := list(technique.find(position)):
                    break
            else:
                break
            changed = [cell for each in deductions for cell in remove_from(masks, each.removed)]
            masks = self._engine.propagate(masks, changed)
        return masks

    def _position_at(self, masks: Masks) -> Position:
        if self._position is None:
            self._position = Position(self._engine, marks=masks)
        else:
            self._position.set_marks(masks)
        return self._position
