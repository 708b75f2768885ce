"""From a layout to a puzzle, with all that is in doubt said.

A solver can turn a bad reading into a good puzzle that is not the one in the picture. So the clues
are first tried as they were read, on any digits that the picture suggests. Only then are any
changed: few, to readings that were likely anyway, and each with a warning.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kenken_cp.core.advice import Advice
from kenken_cp.core.digits import Digits, as_digits, digits_in_words, digits_text, usual_digits
from kenken_cp.core.errors import PuzzleError, ReadError
from kenken_cp.core.geometry import cell_name
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.formats.reading import ReadOptions
from kenken_cp.pictures.arrays import Pixels
from kenken_cp.pictures.layout.orientation import Layout
from kenken_cp.pictures.layout.walls import Partition
from kenken_cp.pictures.ocr.captions import captioned_digits
from kenken_cp.pictures.ocr.clue_choices import Choice, choices_of
from kenken_cp.pictures.ocr.transcript import Transcript
from kenken_cp.pictures.readings import Reading, UnreadGridError
from kenken_cp.pictures.validation.corrections import Trials, mendings
from kenken_cp.pictures.validation.warnings import ILLEGIBLE, Doubts, clue_doubts, entries_of
from kenken_cp.runtime.deadline import Deadline

_FAULTS_WITHOUT_SIGNS = 0.2
_MOST_MENDED = 3
_MOST_PARTITIONS = 12
_MOST_NAMED = 12


class _Attempt(NamedTuple):
    """One partition's clues, read for one set of digits."""

    partition: Partition
    choices: list[list[Choice]]
    trials: Trials

    @property
    def likeliest(self) -> list[Cage]:
        return [
            each[0].cage if each else Cage(Op.HIDDEN, 0, cells)
            for cells, each in zip(self.partition.cages, self.choices, strict=True)
        ]

    @property
    def is_legible(self) -> bool:
        legible = sum(bool(each) and each[0].cost < ILLEGIBLE for each in self.choices)
        return legible >= max(3, len(self.choices) / 2)

    def solution_count(self, most: int = 1) -> int | None:
        return self.trials.count(self.likeliest, most) if all(self.choices) else 0

    def doubts(
        self, cages: Sequence[Cage], rivals: Sequence[Cage] = (), has_solution: bool = False
    ) -> Doubts:
        return clue_doubts(self.partition, self.choices, cages, self.trials, rivals, has_solution)


class Verdict(NamedTuple):
    reading: Reading
    #: Whether the clues were found to have a solution, which shows that the right lattice was read.
    is_confirmed: bool = False


def judged(
    page: Pixels, layout: Layout, options: ReadOptions, deadline: Deadline
) -> Verdict | None:
    """None if what is written in the corners is not clues at all."""
    return _Judge(page, layout, options, deadline).verdict()


class _Judge:
    def __init__(
        self, page: Pixels, layout: Layout, options: ReadOptions, deadline: Deadline
    ) -> None:
        self._page, self._layout, self._options, self._deadline = page, layout, options, deadline
        self._size = layout.grid.size
        self._trials: dict[Digits, Trials] = {}
        self._transcript = Transcript(layout.writing, deadline)
        self._partitions = layout.partitions()[:_MOST_PARTITIONS]
        self._sharpness = self._transcript.sharpness(self._partitions[0].clue_cells)

    def verdict(self) -> Verdict | None:
        asked = self._options.digits_given()
        digits = asked if asked and len(asked) == self._size else usual_digits(self._size)
        first = next(self._attempts(digits))
        if not (first.is_legible and self._has_cages(first)):
            return None
        try:
            as_digits(asked or digits, self._size)
            # One solution vouches for the walls and the clues. Several do so much less.
            if first.solution_count(2) == 1:
                sure = first.partition._replace(guessed=frozenset())
                return self._accepted(first._replace(partition=sure), first.likeliest)
            stated = self._options.digits_given(captioned_digits(self._page, self._layout.grid))
        except PuzzleError as error:
            return Verdict(Reading(ReadError(error.reason)), is_confirmed=True)
        self._transcript.is_thorough = True
        attempts = list(self._attempts(stated or digits))
        counts = [attempt.solution_count(2) for attempt in attempts]
        for wanted in 1, 2, None:
            if wanted in counts:
                attempt = attempts[counts.index(wanted)]
                return self._accepted(attempt, attempt.likeliest, is_checked=wanted is not None)
        return (None if stated else self._on_other_digits()) or self._mended(attempts)

    def _has_cages(self, attempt: _Attempt) -> bool:
        """A keypad or a calendar has numbers in cells too, but neither signs nor good walls."""
        grouped = [cage for cage in attempt.likeliest if len(cage.cells) > 1]
        if sum(cage.op is not Op.HIDDEN for cage in grouped) >= max(2, self._size / 2):
            return True
        return len(grouped) >= self._size and self._layout.fault_rate < _FAULTS_WITHOUT_SIGNS

    def _attempts(self, digits: Digits) -> Iterator[_Attempt]:
        trials = self._trials.setdefault(digits, Trials(digits, self._deadline))
        for partition in self._partitions:
            texts = self._transcript.clues(partition.clue_cells)
            # Some papers print a given as a large digit, with no clue.
            bare = [c for (c, *rest) in partition.cages if not rest and c not in texts]
            if bare:
                entries = self._transcript.entries(partition.clue_cells)
                texts |= {cell: entries[cell] for cell in bare if cell in entries}
            in_order = [texts.get(cell, {}) for cell in partition.clue_cells]
            choices = choices_of(partition.cages, in_order, digits, self._sharpness)
            yield _Attempt(partition, choices, trials)

    def _on_other_digits(self) -> Verdict | None:
        """A failure that names the digits, if the clues fit a run of them that has 0 in it."""
        for lowest in range(0, -self._size, -1):
            digits = tuple(range(lowest, lowest + self._size))
            attempt = next(self._attempts(digits))
            if attempt.solution_count():
                why = (
                    f"its clues have no solution on the digits 1 to {self._size}, "
                    f"but have one on {digits_in_words(digits)}"
                )
                advice = Advice("read it so", "digits", digits_text(digits))
                return Verdict(self._failed(attempt, why, advice), is_confirmed=True)
        return None

    def _mended(self, attempts: Sequence[_Attempt]) -> Verdict:
        for attempt in attempts[:_MOST_MENDED]:
            best, *rivals = mendings(attempt.choices, attempt.trials) or [[]]
            if best and self._options.strict:
                return self._accepted(attempt, attempt.likeliest, best, is_solvable=False)
            if best:
                return self._accepted(attempt, best, [cage for each in rivals for cage in each])
        as_drawn = attempts[0]
        if as_drawn.doubts(as_drawn.likeliest):
            return Verdict(self._failed(as_drawn, "it has no solution as read"))
        remark = "every clue in the picture is clear, and yet they have no solution"
        return Verdict(Reading(self._puzzle(as_drawn, as_drawn.likeliest, {}, remark)))

    def _accepted(
        self,
        attempt: _Attempt,
        cages: list[Cage],
        rivals: Sequence[Cage] = (),
        is_checked: bool = True,
        is_solvable: bool = True,
    ) -> Verdict:
        doubts = attempt.doubts(cages, rivals, has_solution=is_checked and is_solvable)
        remarks = [] if is_checked else ["the clues were too hard to check by solving them"]
        puzzle = self._puzzle(attempt, cages, doubts, *remarks)
        return Verdict(Reading(puzzle, tuple(doubts)), is_confirmed=is_checked)

    def _failed(self, attempt: _Attempt, why: str, *advice: Advice) -> Reading:
        doubts = attempt.doubts(attempt.likeliest)
        reason = f"cannot read the {self._size}x{self._size} grid: {why}"
        if doubts:
            names = ", ".join(map(cell_name, islice(doubts, _MOST_NAMED)))
            more = f" and {len(doubts) - _MOST_NAMED} more" if len(doubts) > _MOST_NAMED else ""
            reason += f"; in doubt: {names}{more}"
        draft = self._puzzle(attempt, attempt.likeliest, doubts)
        return Reading(UnreadGridError(reason, draft, tuple(doubts), advice), tuple(doubts))

    def _puzzle(
        self, attempt: _Attempt, cages: list[Cage], doubts: Doubts, *remarks: str
    ) -> Puzzle:
        digits = attempt.trials.digits
        grid, unread = entries_of(self._transcript.entries(attempt.partition.clue_cells), digits)
        warnings = [*doubts.values(), *remarks, *unread]
        return Puzzle(self._size, cages, digits=digits, grid=grid, warnings=warnings)
