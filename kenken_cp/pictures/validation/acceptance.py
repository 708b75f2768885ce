"""From a layout to a puzzle, with all that is in doubt said.

A solver can turn a bad reading into a good puzzle that is not the one in the picture. So the clues
are first tried as they were read, on any digits that the picture suggests. Only then are any
changed: few, to readings that were likely anyway, and each with a warning.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from kenken_cp.core.advice import Advice
from kenken_cp.core.digit_grids import Entries
from kenken_cp.core.digits import as_digits, digits_in_words, digits_text, usual_digits
from kenken_cp.core.errors import PuzzleError, ReadError
from kenken_cp.core.geometry import Cell, cell_name, cell_names
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.formats.reading import ReadOptions
from kenken_cp.pictures.finding.flattening import FlatGrid
from kenken_cp.pictures.layout.orientation import Layout
from kenken_cp.pictures.ocr.captions import caption_of
from kenken_cp.pictures.ocr.recogniser import Texts
from kenken_cp.pictures.ocr.transcript import Transcript
from kenken_cp.pictures.pixels import Pixels
from kenken_cp.pictures.readings import UnreadGridError
from kenken_cp.pictures.validation.attempts import Attempt, Attempts, Doubts
from kenken_cp.pictures.validation.causes import cause_of_failure
from kenken_cp.pictures.validation.corrections import corrections
from kenken_cp.pictures.validation.shown_rules import rules_of_grid
from kenken_cp.pictures.validation.trials import GridRules
from kenken_cp.runtime.deadline import Deadline

_FAULTS_WITHOUT_SIGNS = 0.2
_MOST_CORRECTED = 3
_MOST_NAMED = 12


class Verdict(NamedTuple):
    grid: FlatGrid
    item: Puzzle | ReadError
    doubtful_cells: tuple[Cell, ...] = ()
    #: Whether the clues were found to have a solution, which shows that the right lattice was read.
    is_confirmed: bool = False


class Judge:
    def __init__(
        self, page: Pixels, layout: Layout, options: ReadOptions, deadline: Deadline
    ) -> None:
        self._page, self._options = page, options
        self._transcript = Transcript(layout, deadline)
        self._attempts, self._layout = Attempts(self._transcript), self._transcript.layout
        self._grid, self._size = self._layout.grid, layout.grid.size
        self._remarks: list[str] = []

    def verdict(self) -> Verdict | None:
        """None if what is written in the corners is not clues at all."""
        plain = self._attempts.as_drawn(GridRules(usual_digits(self._size)))
        if not (plain.is_legible and self._has_cages(plain)):
            return None
        caption = caption_of(self._page, self._grid)
        # "Level: 3 of 6" looks like a line of digits too.
        if (
            caption.digits
            and plain.solution_count(2)
            and self._attempts.as_drawn(GridRules(caption.digits)).solution_count() == 0
        ):
            caption = caption._replace(digits=None)
        try:
            stated = self._options.digits_given(caption.digits)
            digits = as_digits(stated or plain.trials.rules.digits, self._size)
            rules, self._remarks = rules_of_grid(
                self._attempts, digits, caption, self._options.rule_names
            )
        except PuzzleError as error:
            return Verdict(self._grid, ReadError(error.reason), is_confirmed=True)
        first = self._attempts.as_drawn(rules)
        if caption.has_lettered_houses:
            why = "it has houses that are marked by letters, and those are not read"
            return self._failed(first, why, is_confirmed=True)
        # Without their minus signs, negative targets may well have a solution on the usual digits.
        is_negative = not stated and _has_negative_targets(self._transcript.texts(first.partition))
        if is_negative and (failure := self._on_other_digits(rules, below=0)):
            return failure
        # One solution vouches for the walls and the clues. Several do so much less.
        if first.solution_count(2) == 1:
            sure = first.partition._replace(guessed=frozenset())
            return self._accepted(first._replace(partition=sure), first.likeliest)
        self._transcript.is_thorough = True
        attempts = list(self._attempts.under(rules))
        # Colour may mislead: no large digit may be a given, or every one.
        every = tuple(self._attempts.large_digits(first).sure.items()) if rules.houses else ()
        others = [self._attempts.as_drawn(rules._replace(givens=givens)) for givens in ((), every)]
        # Without its givens a puzzle has many solutions, whatever was misread.
        for wanted, among in (1, [*attempts, *others]), (2, attempts), (None, attempts):
            for attempt in among:
                if attempt.solution_count(2) == wanted:
                    return self._accepted(attempt, attempt.likeliest)
        return (None if stated else self._on_other_digits(rules)) or self._corrected(attempts)

    def _has_cages(self, attempt: Attempt) -> bool:
        """A keypad or a calendar has numbers in cells too, but neither signs nor good walls."""
        grouped = [cage for cage in attempt.likeliest if len(cage.cells) > 1]
        if sum(cage.op is not Op.HIDDEN for cage in grouped) >= max(2, self._size / 2):
            return True
        has_good_walls = self._layout.fault_rate < _FAULTS_WITHOUT_SIGNS
        return len(grouped) >= self._size and (has_good_walls or self._layout.writing.inset > 0)

    def _on_other_digits(self, rules: GridRules, below: int = 1) -> Verdict | None:
        """A failure that names the digits, if the clues fit a run of them that starts so low."""
        for lowest in range(below - 1, -self._size - 1, -1):
            digits = tuple(range(lowest, lowest + self._size))
            attempt = self._attempts.as_drawn(rules._replace(digits=digits, givens=()))
            if attempt.solution_count():
                why = (
                    f"its clues have no solution on the digits 1 to {self._size}, "
                    f"but have one on {digits_in_words(digits)}"
                )
                advice = Advice("read it so", "digits", digits_text(digits))
                return self._failed(attempt, why, advice, is_confirmed=True)
        return None

    def _corrected(self, attempts: Sequence[Attempt]) -> Verdict:
        as_drawn = attempts[0]
        for attempt in attempts[:_MOST_CORRECTED]:
            best, *rivals = corrections(attempt.choices, attempt.trials) or [[]]
            if best and self._options.strict:
                return self._accepted(attempt, attempt.likeliest, best)
            if best:
                return self._accepted(attempt, best, [cage for each in rivals for cage in each])
        cause = cause_of_failure(self._page, self._grid)
        if cause or as_drawn.doubts(as_drawn.likeliest):
            why = "it has no solution as read" + (f", and {cause}" if cause else "")
            return self._failed(as_drawn, why, is_confirmed=False)
        remark = "every clue in the picture is clear, and yet they have no solution"
        return Verdict(self._grid, self._puzzle(as_drawn, as_drawn.likeliest, {}, remark))

    def _accepted(
        self, attempt: Attempt, cages: list[Cage], rivals: Sequence[Cage] = ()
    ) -> Verdict:
        rules, solutions = attempt.trials.rules, attempt.trials.count(cages, 2)
        doubts = attempt.doubts(cages, rivals, solutions)
        remarks = ["the clues were too hard to check by solving them"] if solutions is None else []
        large = self._attempts.large_digits(attempt)
        # Only a clean drawing of nothing but cages leaves little room to miss anything.
        if solutions == 2 and (rules.houses or self._layout.writing.ink.is_photo or large.sure):
            remarks.append(
                "as read it has more than one solution, so a clue, a given or a rule may be missing"
            )
        if rules.givens and (
            rules.givens != large.printed
            or self._attempts.as_drawn(rules._replace(givens=())).trials.count(cages, 2) == 1
        ):
            remarks.append("the large digits were read as givens, but may be a player's entries")
        puzzle = self._puzzle(attempt, cages, doubts, *remarks)
        return Verdict(self._grid, puzzle, tuple(doubts), is_confirmed=solutions is not None)

    def _failed(self, attempt: Attempt, why: str, *advice: Advice, is_confirmed: bool) -> Verdict:
        doubts = attempt.doubts(attempt.likeliest)
        reason = f"cannot read the {self._size}x{self._size} grid: {why}"
        reason += f"; in doubt: {_listed(doubts)}" if doubts else ""
        draft = self._puzzle(attempt, attempt.likeliest, doubts)
        error = UnreadGridError(reason, draft, tuple(doubts), advice)
        return Verdict(self._grid, error, error.doubtful_cells, is_confirmed)

    def _puzzle(self, attempt: Attempt, cages: list[Cage], doubts: Doubts, *remarks: str) -> Puzzle:
        rules, large = attempt.trials.rules, self._attempts.large_digits(attempt)
        unread = [
            f"the entry at {cell_name(c)} is unclear, and was left empty" for c in large.unclear
        ]
        if cells := _listed(large.left_out):
            unread.append(f"the writing at {cells} may be entries, and was left out")
        givens = dict(rules.givens)
        return Puzzle(
            self._size,
            cages,
            digits=rules.digits,
            houses=rules.houses,
            cage_repeats=rules.cage_repeats,
            givens=self._in_rows(givens),
            grid=self._in_rows({c: digit for c, digit in large.sure.items() if c not in givens}),
            warnings=[*doubts.values(), *self._remarks, *remarks, *unread],
        )

    def _in_rows(self, digits: dict[Cell, int]) -> Entries | None:
        places = range(self._size)
        return tuple(tuple(digits.get((r, c)) for c in places) for r in places) if digits else None


def _has_negative_targets(texts: Sequence[Texts]) -> bool:
    return sum(p for each in texts for text, p in each.items() if re.match(r"-\d+\D", text)) > 0.5


def _listed(cells: Collection[Cell]) -> str:
    more = f" and {len(cells) - _MOST_NAMED} more" if len(cells) > _MOST_NAMED else ""
    return cell_names([*cells][:_MOST_NAMED]) + more
