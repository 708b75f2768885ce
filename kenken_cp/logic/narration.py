"""Moves put into words, as steps that are short enough to follow."""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import count
from typing import NamedTuple

from kenken_cp.logic.deduction import Argument, Deduction, Move, Sentence, Technique
from kenken_cp.logic.marks import Candidates, covers
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.position import Position
from kenken_cp.logic.steps import Step, triples
from kenken_cp.logic.techniques.singles import NAKED_SINGLE, last_candidate
from kenken_cp.logic.wording import MOST_WORDS, word_count
from kenken_cp.model.masks import indices_in


class Told(NamedTuple):
    """The indices of a move's steps, and what to try in order to find it."""

    steps: range
    nudge: str


class Narrator:
    """Tells trimmed moves in order, from the reader's notes. `steps` grows as it does."""

    def __init__(self, start: Position, notes: Notes) -> None:
        self.notes = notes.copy()
        self.steps: list[Step] = []
        self._start = start
        # Within a trial, steps are numbered on from those outside, which it may `_borrow`.
        self._first = 0
        self._borrowed: set[int] = set()
        self._placed_by: dict[int, int] = {}
        self._removed_by: dict[tuple[int, int], int] = {}

    def tell(self, move: Move) -> Told:
        self._start.deadline.check()
        technique, deduction, goal = move
        first, nudge = len(self.steps), ""
        chain, borrowed = self._told_chain(deduction.chain)
        for argument in deduction.tell(self.notes, goal):
            nudge = nudge or argument.nudge
            uses = borrowed if chain else self._sources(deduction, argument)
            self._add(argument.technique or technique, deduction, argument, uses, chain)
        return Told(range(first, len(self.steps)), nudge)

    def _told_chain(self, moves: Sequence[Move]) -> tuple[list[Step], set[int]]:
        if not moves:
            return [], set()
        inner = copy(self)
        inner.notes, inner.steps = self.notes.copy(), []
        inner._first, inner._borrowed = self._next, set()
        inner._placed_by, inner._removed_by = self._placed_by.copy(), self._removed_by.copy()
        for move in moves:
            inner.tell(move)
        return inner.steps, inner._borrowed

    @property
    def _next(self) -> int:
        return self._first + len(self.steps)

    def _sources(self, deduction: Deduction, argument: Argument) -> set[int]:
        """The steps without which the argument would not hold."""
        marks = self.notes.marks
        premises = deduction.premises() if argument.premises is None else argument.premises
        owed: dict[int, Candidates] = {}
        for cell, mask in premises.items():
            for index in indices_in(mask & ~marks[cell]):
                if cell in self.notes.placed:
                    source = self._placed_by.get(cell)
                else:
                    source = self._removed_by.get((cell, index))
                if source is not None:
                    lost = owed.setdefault(source, {})
                    lost[cell] = lost.get(cell, 0) | 1 << index
        if deduction.redo is None or argument.premises is not None:
            return set(owed)
        goal = {cell: mask & marks[cell] for cell, mask in argument.removed.items()}
        for source in sorted(owed, reverse=True):
            self._start.deadline.check()
            without = marks.copy()
            for cell, mask in owed[source].items():
                without[cell] |= mask
            if covers(deduction.redo(without), goal or deduction.removed):
                marks = without
                del owed[source]
        return set(owed)

    def _add(
        self,
        technique: Technique,
        deduction: Deduction,
        argument: Argument,
        uses: set[int],
        chain: Sequence[Step],
    ) -> None:
        *leading, last = _grouped(argument.sentences)
        for sentences in leading:
            self._append(technique, sentences, uses)
            uses = {self._next - 1}
        lost = self.notes.remove(argument.removed, argument.left)
        self._note_removal(lost)
        placed = deduction.placed
        if not placed or not deduction.removed:
            self._append(technique, last, uses, lost, placed, chain)
            return
        # A removal that leaves a cell with one candidate goes on to place it.
        cell, only = placed[0], 1 << placed[1]
        if cell in self.notes.placed or self.notes.marks[cell] != only:
            self._append(technique, last, uses, lost)
        elif argument.left.get(cell) == only:
            self._append(technique, last, uses, lost, placed)
        else:
            single = last_candidate(cell, self.notes, argument.left.get(cell, 0))
            together = [*last, *single.sentences]
            if chain or _length(together) <= MOST_WORDS:
                uses = uses | self._sources(deduction, single) - {self._next}
                self._append(technique, together, uses, lost, placed, chain)
                return
            self._append(technique, last, uses, lost)
            single = last_candidate(cell, self.notes)
            uses = self._sources(deduction, single)
            self._append(NAKED_SINGLE, single.sentences, uses, placed=placed)

    def _note_removal(self, lost: Candidates) -> None:
        for cell, mask in lost.items():
            for index in indices_in(mask):
                self._removed_by[cell, index] = self._next

    def _append(
        self,
        technique: Technique,
        sentences: Sequence[Sentence],
        uses: set[int],
        lost: Candidates | None = None,
        placed: tuple[int, int] | None = None,
        chain: Sequence[Step] = (),
    ) -> None:
        digits = self.notes.digits
        cells = {cell for sentence in sentences for cell in sentence.cells}.union(lost or ())
        cages = {self._start.number_of(cage) for sentence in sentences for cage in sentence.cages}
        if placed:
            cells.add(placed[0])
            self._placed_by[placed[0]] = self._next
            self._note_removal(self.notes.place(*placed))
        self._borrowed.update(step for step in uses if step < self._first)
        step = Step(
            technique.name,
            technique.level,
            " ".join([*(step.text for step in chain), *(sentence.text for sentence in sentences)]),
            tuple([divmod(cell, digits.size) for cell in sorted(cells)]),
            triples({placed[0]: 1 << placed[1]} if placed else {}, digits),
            triples(lost or {}, digits),
            tuple(sorted(cages)),
            tuple(chain) or None,
            tuple(sorted(step - self._first for step in uses if step >= self._first)),
        )
        self.steps.append(step)


def _length(sentences: Iterable[Sentence]) -> int:
    return sum([word_count(sentence.text) for sentence in sentences])


def _grouped(sentences: Sequence[Sentence]) -> list[Sequence[Sentence]]:
    """As few groups as keep each short, and of lengths as even as can be."""

    def within(most_words: int) -> list[Sequence[Sentence]]:
        groups: list[Sequence[Sentence]] = []
        for sentence in reversed(sentences):
            if groups and _length([sentence, *groups[0]]) <= most_words:
                groups[0] = [sentence, *groups[0]]
            else:
                groups.insert(0, [sentence])
        return groups

    fewest = len(within(MOST_WORDS))
    if fewest == 1:
        return [sentences]
    return next(groups for most in count() if len(groups := within(most)) == fewest)
