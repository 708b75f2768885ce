"""How far some techniques get, with no steps recorded: the generator's fast path."""

from kenken_cp.core.puzzle import Puzzle
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.interface import Engine
from kenken_cp.logic.ladder import TRIAL, moves_from
from kenken_cp.logic.levels import EASY, EXTREME, LEVELS
from kenken_cp.logic.marks import remove_from
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques import CAGE_CLAIM, PROPAGATED, TECHNIQUES, techniques_of
from kenken_cp.model.masks import Masks, spare_count
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

# Any order reaches the same masks. These remove the most for the time that they take, so they go
# first, in this order.
_PRODUCTIVE = ["innies and outies", "hidden cage", "naked subset", "large hidden cage"]
_PRODUCTIVE += ["forcing chain", "cage clash"]
_BY_NAME = {each.name: each for each in TECHNIQUES if each not in PROPAGATED}
_ORDER = [_BY_NAME[name] for name in dict.fromkeys([*_PRODUCTIVE, *_BY_NAME])]


def level_of(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> str:
    """The lowest level whose techniques finish a puzzle that is known to be unique."""
    return Closures(engine_for(Model.of(puzzle, deadline), deadline)).lowest_level()


class Closures:
    """Closures of the same cages. A later one rescans only what differs from an earlier one.

    A closure is what the techniques leave of `start`, or of the printed grid. No solution is lost,
    so None means that there is none. No trial is made.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._techniques = techniques_of(engine.model)
        self._position: Position | None = None

    def lowest_level(self, least: str = EASY, start: Masks | None = None) -> str:
        """From `least` upward, the first whose techniques finish a unique puzzle."""
        masks = start
        for level in LEVELS[LEVELS.index(least) : -1]:
            masks = self.at(level, masks)
            if masks is None or not spare_count(masks):
                return level
        return EXTREME

    def hardest_technique(self) -> str:
        """The name of a heaviest technique among those that `grade` lists for a unique puzzle."""
        masks = None
        for technique in self._techniques[self._techniques.index(CAGE_CLAIM) :]:
            masks = self._up_to(technique.weight, masks)
            if masks is None or not spare_count(masks):
                break
        else:
            return TRIAL.name
        if technique is CAGE_CLAIM:  # propagation does not tell which of its rules it needed
            used = {move.technique for move in moves_from(Position(self._engine))}
            technique = max(used, key=TECHNIQUES.index, default=TECHNIQUES[0])
        return technique.name

    def at(self, level: str, start: Masks | None = None) -> Masks | None:
        """With the techniques up to `level`. Extreme is as expert."""
        allowed = LEVELS[: LEVELS.index(level) + 1]
        return self._up_to(max(t.weight for t in TECHNIQUES if t.level in allowed), start)

    def _up_to(self, weight: int, start: Masks | None) -> Masks | None:
        def propagated(masks: Masks | None, changed: list[int] | None) -> Masks | None:
            if weight < CAGE_CLAIM.weight:
                return self._engine.propagate_unmarked(masks)
            return self._engine.propagate(masks, changed)

        ordered = [each for each in _ORDER if each.weight <= weight and each in self._techniques]
        masks = propagated(start, None)
        while ordered and masks is not None and spare_count(masks):
            position = self._position_at(masks.copy())
            for technique in ordered:
                if deductions := list(technique.find(position)):
                    break
            else:
                break
            changed = [cell for each in deductions for cell in remove_from(masks, each.removed)]
            masks = propagated(masks, changed)
        return masks

    def _position_at(self, masks: Masks) -> Position:
        if self._position is None:
            self._position = Position(self._engine, marks=masks)
        else:
            self._position.set_marks(masks)
        return self._position
