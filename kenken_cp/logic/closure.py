"""How far some techniques get, with no steps recorded: the generator's fast path."""

from collections.abc import Callable, Sequence

from kenken_cp.core.puzzle import Puzzle
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.interface import Engine
from kenken_cp.logic.ladder import TRIAL, moves_from
from kenken_cp.logic.levels import EASY, EXTREME, LEVELS
from kenken_cp.logic.marks import remove_from
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques import PROPAGATED, TECHNIQUES, techniques_of
from kenken_cp.logic.techniques.cages import CAGE_CLAIM
from kenken_cp.logic.techniques.chains import FORCING_CHAIN
from kenken_cp.logic.techniques.clashes import CAGE_CLASH
from kenken_cp.logic.techniques.deduction import Technique
from kenken_cp.logic.techniques.rule_of_45 import HIDDEN_CAGE, INNIES_AND_OUTIES, LARGE_HIDDEN_CAGE
from kenken_cp.logic.techniques.subsets import NAKED_SUBSET
from kenken_cp.model.masks import Masks, spare_count
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

# Any order reaches the same masks. These remove the most for the time that they take.
_PRODUCTIVE = (
    INNIES_AND_OUTIES,
    HIDDEN_CAGE,
    NAKED_SUBSET,
    LARGE_HIDDEN_CAGE,
    FORCING_CHAIN,
    CAGE_CLASH,
)
_ORDER = [each for each in dict.fromkeys(_PRODUCTIVE + TECHNIQUES) if each not in PROPAGATED]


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
            masks = self.up_to(technique.weight, masks)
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
        techniques = [technique for technique in self._techniques if technique.level in allowed]
        if level == EASY:
            return self._closure(techniques, lambda m, _: self._engine.propagate_unmarked(m), start)
        return self._closure(techniques, self._engine.propagate, start)

    def up_to(self, weight: int, start: Masks | None = None) -> Masks | None:
        """With propagation, and the techniques up to this weight."""
        techniques = [technique for technique in self._techniques if technique.weight <= weight]
        return self._closure(techniques, self._engine.propagate, start)

    def _closure(
        self,
        techniques: Sequence[Technique],
        propagate: Callable[[Masks | None, list[int] | None], Masks | None],
        start: Masks | None,
    ) -> Masks | None:
        ordered = [technique for technique in _ORDER if technique in techniques]
        masks = propagate(start, None)
        while ordered and masks is not None and spare_count(masks):
            position = self._position_at(masks.copy())
            for technique in ordered:
                if deductions := list(technique.find(position)):
                    break
            else:
                break
            changed = [cell for each in deductions for cell in remove_from(masks, each.removed)]
            masks = propagate(masks, changed)
        return masks

    def _position_at(self, masks: Masks) -> Position:
        if self._position is None:
            self._position = Position(self._engine, marks=masks)
        else:
            self._position.set_marks(masks)
        return self._position
