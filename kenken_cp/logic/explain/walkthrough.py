"""The whole solve of a unique puzzle, and the few steps of it that matter most."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from kenken_cp.logic.explain.chain_arguments import with_chains_merged
from kenken_cp.logic.explain.narration import Card, Narrator, first_argument, first_argument_alone
from kenken_cp.logic.explain.notes import Notes
from kenken_cp.logic.ladder import moves_from, weight_of
from kenken_cp.logic.levels import EASY
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques import NAKED_SINGLE
from kenken_cp.logic.techniques.deduction import Move
from kenken_cp.logic.trimming import trimmed

_MOST_KEY_MOVES = 3


class Excerpt(NamedTuple):
    """The indices of the cards of one whole argument, and the notes that it starts from."""

    span: range
    notes: Notes


class Walkthrough:
    """The moves that finish a puzzle from its printed grid."""

    def __init__(self, start: Position) -> None:
        self._start, self.layout = start, start.layout
        self._all_moves = list(moves_from(start.copy()))
        self._moves = trimmed(self._all_moves, start)
        # The sort is stable, so techniques of one weight come in the order of their first use.
        techniques = sorted([move.technique for move in self._moves], key=lambda t: t.weight)
        self.level = techniques[-1].level if techniques else EASY
        self._heaviest = techniques[-1].weight if techniques else 0
        self.techniques = dict(Counter(technique.name for technique in techniques))
        self.score = weight_of(self._moves)

    def explanation(self) -> tuple[list[Card], list[Excerpt]]:
        """All the cards, and the key steps."""
        narrator = Narrator(Notes(self.layout), self._start.deadline)
        cruxes = {}
        for number, move in enumerate(with_chains_merged(self._moves)):
            before = narrator.notes.copy() if self._is_a_crux(move) else None
            span = narrator.tell(move)
            if before and span and narrator.cards[span.start].technique is move.technique:
                cruxes[number] = Excerpt(first_argument(narrator.cards, span.start), before)
        key = sorted(cruxes, key=lambda n: self._importance(n, cruxes), reverse=True)
        return narrator.cards, [cruxes[number] for number in sorted(key[:_MOST_KEY_MOVES])]

    def _is_a_crux(self, move: Move) -> bool:
        """One of the puzzle's level. A naked single is none, unless the puzzle needs no more."""
        is_light = move.technique.weight <= NAKED_SINGLE.weight < self._heaviest
        return move.technique.level == self.level and not is_light

    def _importance(self, number: int, cruxes: dict[int, Excerpt]) -> int:
        """Its weight, times the digits that follow before the next crux."""
        later = takewhile(lambda n: n not in cruxes, range(number + 1, len(self._moves)))
        placed = sum(bool(self._moves[n].placed) for n in (number, *later))
        return self._moves[number].technique.weight * (1 + placed)

    def first_use(self, technique: str) -> tuple[list[Card], Notes] | None:
        """Where the solve first needs a technique, with all that lighter ones find pencilled in."""
        move = next((move for move in self._moves if move.technique.name == technique), None)
        if move is None:
            return None
        notes = Notes(self.layout)
        for earlier in self._all_moves:
            if earlier.deduction is move.deduction:
                break
            if earlier.deduction.placed:
                notes.place(*earlier.deduction.placed)
            else:
                notes.remove(earlier.deduction.removed, {})
        return first_argument_alone(move, notes, self._start.deadline), notes
