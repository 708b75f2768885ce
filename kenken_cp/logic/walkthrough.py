"""The whole solve of a unique puzzle, and the few steps of it that matter most."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from kenken_cp.logic.deduction import Move
from kenken_cp.logic.ladder import moves_from
from kenken_cp.logic.narration import Narrator
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.position import Position
from kenken_cp.logic.steps import Step
from kenken_cp.logic.trimming import trimmed

_MOST_KEY_MOVES = 3


class Explanation(NamedTuple):
    """`key_steps` maps indices of `steps` to those steps as they are shown on their own."""

    steps: tuple[Step, ...]
    key_steps: dict[int, Step]


class Walkthrough:
    """The moves that finish a puzzle from an empty grid. Only `explanation` puts them in words."""

    def __init__(self, start: Position) -> None:
        self._start = start
        self._moves = trimmed(list(moves_from(start.copy())), start)
        techniques = sorted([move.technique for move in self._moves], key=lambda t: t.weight)
        self.level = techniques[-1].level
        self.techniques = dict(Counter(technique.name for technique in techniques))
        self.score = weight_of(self._moves)

    def explanation(self) -> Explanation:
        narrator = Narrator(self._start, Notes(self._start.digits))
        key_moves, key_steps = self._key_moves(), {}
        for number, move in enumerate(self._moves):
            before = narrator.notes.copy() if number in key_moves else None
            told = narrator.tell(move).steps
            if before:
                for index in told:
                    step = narrator.steps[index]
                    key_steps[index] = replace(
                        step, grid=before.grid(), marks=before.pencil_marks()
                    )
                    before.follow(step)
        return Explanation(tuple(narrator.steps), _linked(key_steps, narrator.steps))

    def _key_moves(self) -> list[int]:
        """Of the moves at the puzzle's level, the heaviest that let the most digits follow."""
        moves = self._moves
        lightest = min(2, max(move.technique.weight for move in moves))

        def is_a_crux(move: Move) -> bool:
            return move.technique.level == self.level and move.technique.weight >= lightest

        def importance(number: int) -> int:
            run = [moves[number], *takewhile(lambda m: not is_a_crux(m), moves[number + 1 :])]
            return moves[number].technique.weight * (1 + sum(bool(m.deduction.placed) for m in run))

        cruxes = [number for number, move in enumerate(moves) if is_a_crux(move)]
        return sorted(cruxes, key=importance, reverse=True)[:_MOST_KEY_MOVES]


def weight_of(moves: Sequence[Move]) -> int:
    return sum([move.technique.weight + weight_of(move.deduction.chain) for move in moves])


def _linked(chosen: dict[int, Step], steps: Sequence[Step]) -> dict[int, Step]:
    """Each of the chosen steps `uses` those among them that it rests on, perhaps through others."""
    places = {index: place for place, index in enumerate(chosen)}
    reached: list[set[int]] = []
    for step in steps:
        reached.append(
            {place for i in step.uses for place in ([places[i]] if i in places else reached[i])}
        )
    return {i: replace(step, uses=tuple(sorted(reached[i]))) for i, step in chosen.items()}
