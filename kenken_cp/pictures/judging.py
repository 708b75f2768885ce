"""From a layout to a puzzle, with all that is in doubt said.

A solver can turn a bad reading into a good puzzle that is not the one in the picture. So the clues
are first tried as they were read, on any digits that the picture suggests. Only then are any
changed: few, to readings that were likely anyway, and each with a warning.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kenken_cp.advice import Advice
from kenken_cp.digits import Digits, digits_in_words, digits_text, usual_digits
from kenken_cp.errors import PuzzleError
from kenken_cp.formats.reading import ReadOptions
from kenken_cp.operators import Op
from kenken_cp.pictures.arrays import Pixels
from kenken_cp.pictures.captions import captioned_digits
from kenken_cp.pictures.clues import Choice, choices_of
from kenken_cp.pictures.contract import Reading, UnreadGridError
from kenken_cp.pictures.doubts import Doubts, clue_doubts, entries_of
from kenken_cp.pictures.layouts import Layout
from kenken_cp.pictures.mending import Trials, mendings
from kenken_cp.pictures.transcript import Transcript
from kenken_cp.pictures.walls import Partition
from kenken_cp.puzzle import Cage, Puzzle, cell_name
from kenken_cp.runtime.deadline import Deadline

# Costs, as in `Choice`: a change may be to a reading some thousands of times less likely.
_DEAREST_CHANGE = 8.5
_BUDGET = 16.0
_RIVAL = 2.0
_ILLEGIBLE = 2.5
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

    def count(self, most: int = 1) -> int | None:
        return self.trials.count(self.likeliest, most) if all(self.choices) else 0


def judged(
    page: Pixels, layout: Layout, options: ReadOptions, deadline: Deadline
) -> Reading | None:
    """None if what is written in the corners is not clues at all."""
    return _Judge(page, layout, options, deadline).reading()


class _Judge:
    def __init__(
        self, page: Pixels, layout: Layout, options: ReadOptions, deadline: Deadline
    ) -> None:
        self._page, self._layout, self._options, self._deadline = page, layout, options, deadline
        self._size = layout.grid.size
        self._transcript = Transcript(layout.writing, deadline)
        self._partitions = layout.walls.partitions()[:_MOST_PARTITIONS]

    def reading(self) -> Reading | None:
        asked = self._options.digits_given()
        digits = asked if asked and len(asked) == self._size else usual_digits(self._size)
        first = next(self._attempts(digits))
        legible = [each for each in first.choices if each and each[0].cost < _ILLEGIBLE]
        if len(legible) < len(first.choices) / 2:
            return None
        if asked and asked != digits:
            raise PuzzleError(
                f"a {self._size}x{self._size} grid takes {self._size} digits, "
                f"but {digits_text(asked):.60} has {len(asked)}"
            )
        # One solution vouches for the clues. Several do so much less, and none not at all.
        if first.count(2) == 1 and not first.partition.guessed:
            return self._accepted(first, first.likeliest)
        self._transcript.is_thorough = True
        stated = self._options.digits_given(captioned_digits(self._page, self._layout.grid))
        attempts = list(self._attempts(stated or digits))
        for attempt in attempts:
            if (count := attempt.count()) != 0:
                return self._accepted(attempt, attempt.likeliest, is_checked=count is not None)
        return (None if stated else self._on_other_digits()) or self._mended(attempts)

    def _attempts(self, digits: Digits) -> Iterator[_Attempt]:
        trials = Trials(digits, self._deadline)
        for partition in self._partitions:
            texts = self._transcript.clues(partition.clue_cells)
            # Some papers print a given as a large digit, with no clue.
            bare = [c for (c, *rest) in partition.cages if not rest and c not in texts]
            if bare:
                entries = self._transcript.entries(partition.clue_cells)
                texts |= {cell: entries[cell] for cell in bare if cell in entries}
            in_order = [texts.get(cell, {}) for cell in partition.clue_cells]
            yield _Attempt(partition, choices_of(partition.cages, in_order, digits), trials)

    def _on_other_digits(self) -> Reading | None:
        """A failure that names the digits, if the clues fit a run of them that has 0 in it."""
        for lowest in range(0, -self._size, -1):
            digits = tuple(range(lowest, lowest + self._size))
            attempt = next(self._attempts(digits))
            if all(map(attempt.trials.is_possible, attempt.likeliest)) and attempt.count():
                return self._failed(
                    attempt,
                    f"its clues have no solution on the digits 1 to {self._size}, "
                    f"but have one on {digits_in_words(digits)}",
                    Advice("read it so", "digits", digits_text(digits)),
                )
        return None

    def _mended(self, attempts: Sequence[_Attempt]) -> Reading:
        for attempt in attempts[:2]:
            found = mendings(attempt.choices, attempt.trials, _DEAREST_CHANGE, _BUDGET)
            if (best := next(found, None)) is None:
                continue
            cages = [choice.cage for choice in best]
            changes = sum(a != b for a, b in zip(cages, attempt.likeliest, strict=True))
            if changes > 2 + len(cages) // 6:
                break
            if self._options.strict:
                return self._unchanged(attempt, cages)
            budget = _RIVAL + sum(
                c.cost - e[0].cost for c, e in zip(best, attempt.choices, strict=True)
            )
            rivals = islice(
                mendings(attempt.choices, attempt.trials, _DEAREST_CHANGE, budget), 1, 3
            )
            return self._accepted(attempt, cages, [c.cage for rival in rivals for c in rival])
        attempt = attempts[0]
        doubts = clue_doubts(attempt.partition, attempt.choices, attempt.likeliest, attempt.trials)
        if doubts:
            return self._failed(attempt, "it has no solution as read")
        remark = "every clue in the picture is clear, and yet they have no solution"
        return Reading(self._puzzle(attempt, attempt.likeliest, {}, remark))

    def _accepted(
        self,
        attempt: _Attempt,
        cages: list[Cage],
        rivals: Sequence[Cage] = (),
        is_checked: bool = True,
    ) -> Reading:
        doubts = clue_doubts(
            attempt.partition,
            attempt.choices,
            cages,
            attempt.trials,
            rivals,
            has_solution=is_checked,
        )
        remarks = (
            []
            if is_checked
            else ["the clues read from the picture were too hard to check by solving"]
        )
        return Reading(self._puzzle(attempt, cages, doubts, *remarks), tuple(doubts))

    def _unchanged(self, attempt: _Attempt, mended: list[Cage]) -> Reading:
        cages = attempt.likeliest
        doubts = clue_doubts(attempt.partition, attempt.choices, cages, attempt.trials, mended)
        return Reading(self._puzzle(attempt, cages, doubts), tuple(doubts))

    def _failed(self, attempt: _Attempt, why: str, *advice: Advice) -> Reading:
        cages = attempt.likeliest
        doubts = clue_doubts(attempt.partition, attempt.choices, cages, attempt.trials)
        reason = f"cannot read the {self._size}x{self._size} grid: {why}"
        if doubts:
            names = ", ".join(map(cell_name, islice(doubts, _MOST_NAMED)))
            more = f" and {len(doubts) - _MOST_NAMED} more" if len(doubts) > _MOST_NAMED else ""
            reason += f"; in doubt: {names}{more}"
        error = UnreadGridError(reason, self._puzzle(attempt, cages, doubts), tuple(doubts), advice)
        return Reading(error, tuple(doubts))

    def _puzzle(
        self, attempt: _Attempt, cages: list[Cage], doubts: Doubts, *remarks: str
    ) -> Puzzle:
        digits = attempt.trials.digits
        grid, unread = entries_of(self._transcript.entries(attempt.partition.clue_cells), digits)
        warnings = [*doubts.values(), *remarks, *unread]
        return Puzzle(self._size, cages, digits=digits, grid=grid, warnings=warnings)
