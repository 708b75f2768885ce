"""From a layout to a puzzle, with all that is in doubt said.

A solver can turn a bad reading into a good puzzle that is not the one in the picture. So the clues
are first tried as they were read, on any digits that the picture suggests. Only then are any
changed: few, to readings that were likely anyway, and each with a warning.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenken_cp.core.advice import Advice, AdvisedWarning
from kenken_cp.core.digit_grids import Entries
from kenken_cp.core.digits import Digits, as_digits, digits_in_words, digits_text, usual_digits
from kenken_cp.core.errors import PuzzleError, ReadError
from kenken_cp.core.geometry import Cell, boxes_of
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.core.rules import houses_for
from kenken_cp.formats.reading import ReadOptions
from kenken_cp.pictures.arrays import Pixels
from kenken_cp.pictures.layout.orientation import Layout
from kenken_cp.pictures.layout.walls import Partition
from kenken_cp.pictures.ocr.captions import Caption, caption_of
from kenken_cp.pictures.ocr.clue_choices import Choice, choices_of
from kenken_cp.pictures.ocr.recogniser import Texts
from kenken_cp.pictures.ocr.transcript import Transcript
from kenken_cp.pictures.readings import Reading, UnreadGridError
from kenken_cp.pictures.validation.causes import cause_of_failure
from kenken_cp.pictures.validation.corrections import corrections
from kenken_cp.pictures.validation.trials import GridRules, Trials
from kenken_cp.pictures.validation.warnings import (
    ILLEGIBLE,
    Doubts,
    clue_doubts,
    entries_of,
    listed,
)
from kenken_cp.runtime.deadline import Deadline

_FAULTS_WITHOUT_SIGNS = 0.2
_MOST_CORRECTED = 3
_MOST_PARTITIONS = 12


class _Attempt(NamedTuple):
    """One partition's clues, read under one set of rules."""

    partition: Partition
    choices: list[list[Choice]]
    trials: Trials

    @property
    def likeliest(self) -> list[Cage]:
        unread = Op.ADD if self.trials.rules.is_killer else Op.HIDDEN
        return [
            each[0].cage if each else Cage(unread, 0, cells)
            for cells, each in zip(self.partition.cages, self.choices, strict=True)
        ]

    @property
    def is_legible(self) -> bool:
        legible = sum(bool(each) and each[0].cost < ILLEGIBLE for each in self.choices)
        return legible >= max(3, len(self.choices) / 2)

    def solution_count(self, most: int = 1) -> int | None:
        return self.trials.count(self.likeliest, most) if all(self.choices) else 0

    def doubts(
        self, cages: Sequence[Cage], rivals: Sequence[Cage] = (), solutions: int | None = 0
    ) -> Doubts:
        return clue_doubts(self.partition, self.choices, cages, self.trials, rivals, solutions)


def _has_negative_targets(texts: Sequence[Texts]) -> bool:
    return sum(p for each in texts for text, p in each.items() if re.match(r"-\d+\D", text)) > 0.5


class Verdict(NamedTuple):
    reading: Reading
    #: Whether the clues were found to have a solution, which shows that the right lattice was read.
    is_confirmed: bool = False


class Judge:
    def __init__(
        self, page: Pixels, layout: Layout, options: ReadOptions, deadline: Deadline
    ) -> None:
        self._page, self._options, self._deadline = page, options, deadline
        self._size = layout.grid.size
        self._trials: dict[GridRules, Trials] = {}
        self._transcript = Transcript(layout, deadline)
        self.layout = self._transcript.layout
        self._partitions = self.layout.partitions()[:_MOST_PARTITIONS]
        self._sharpness = self._transcript.sharpness(self._partitions[0].clue_cells)
        self._remarks: list[str] = []
        self._texts: dict[tuple[Partition, bool], list[Texts]] = {}

    def verdict(self) -> Verdict | None:
        """None if what is written in the corners is not clues at all."""
        plain = self._as_drawn(GridRules(usual_digits(self._size)))
        if not (plain.is_legible and self._has_cages(plain)):
            return None
        caption = caption_of(self._page, self.layout.grid)
        # "Level: 3 of 6" looks like a line of digits too.
        if (
            caption.digits
            and plain.solution_count(2)
            and self._as_drawn(GridRules(caption.digits)).solution_count() == 0
        ):
            caption = caption._replace(digits=None)
        try:
            stated = self._options.digits_given(caption.digits)
            rules = self._rules(as_digits(stated or plain.trials.rules.digits, self._size), caption)
        except PuzzleError as error:
            return Verdict(Reading(ReadError(error.reason)), is_confirmed=True)
        first = self._as_drawn(rules)
        if caption.has_lettered_houses:
            why = "it has houses that are marked by letters, and those are not read"
            return Verdict(self._failed(first, why), is_confirmed=True)
        # Without their minus signs, negative targets may well have a solution on the usual digits.
        is_negative = not stated and _has_negative_targets(self._read(first.partition))
        if is_negative and (failure := self._on_other_digits(rules, below=0)):
            return failure
        # One solution vouches for the walls and the clues. Several do so much less.
        if first.solution_count(2) == 1:
            sure = first.partition._replace(guessed=frozenset())
            return self._accepted(first._replace(partition=sure), first.likeliest)
        self._transcript.is_thorough = True
        attempts = list(self._attempts(rules))
        # Colour may mislead: no large digit may be a given, or every one.
        every = tuple(self._written(first).items()) if rules.houses else ()
        others = [self._as_drawn(rules._replace(givens=givens)) for givens in ((), every)]
        # Without its givens a puzzle has many solutions, whatever was misread.
        for wanted, among in (1, [*attempts, *others]), (2, attempts), (None, attempts):
            for attempt in among:
                if attempt.solution_count(2) == wanted:
                    return self._accepted(attempt, attempt.likeliest)
        return (None if stated else self._on_other_digits(rules)) or self._corrected(attempts)

    def _has_cages(self, attempt: _Attempt) -> bool:
        """A keypad or a calendar has numbers in cells too, but neither signs nor good walls."""
        grouped = [cage for cage in attempt.likeliest if len(cage.cells) > 1]
        if sum(cage.op is not Op.HIDDEN for cage in grouped) >= max(2, self._size / 2):
            return True
        has_walls = self.layout.fault_rate < _FAULTS_WITHOUT_SIGNS or self.layout.writing.inset > 0
        return len(grouped) >= self._size and has_walls

    def _rules(self, digits: Digits, caption: Caption) -> GridRules:
        """Those that the picture shows, and those that were asked for."""
        asked, regions = self._options.rule_names, self.layout.regions()
        if "jigsaw" in asked and not regions:
            raise PuzzleError("found no regions in heavy lines; expected those of a jigsaw")
        # Boxes that are seen stand, even if they are higher than wide.
        named = tuple(name for name in asked if not (regions and name == "boxes"))
        houses = (*regions, *self.layout.diagonals(), *houses_for(self._size, named))
        repeats = caption.cage_repeats and "no-repeats" not in asked
        rules = GridRules(digits, tuple(dict.fromkeys(houses)), repeats, "killer" in asked)
        plain = self._as_drawn(rules)
        # A dash of a cage may pass for a minus, but not for these.
        if sum(cage.op in (Op.ADD, Op.MUL) for cage in plain.likeliest) <= len(plain.choices) / 3:
            rules = self._without_signs(plain, has_regions=bool(regions))
        return rules._replace(givens=self._printed(plain)) if rules.houses else rules

    def _written(self, attempt: _Attempt) -> dict[Cell, int]:
        texts = self._transcript.entries(attempt.partition.clue_cells)
        return entries_of(texts, attempt.trials.rules.digits)[0]

    def _printed(self, attempt: _Attempt) -> tuple[tuple[Cell, int], ...]:
        printed = self._transcript.printed(attempt.partition.clue_cells)
        return tuple(each for each in self._written(attempt).items() if each[0] in printed)

    def _without_signs(self, plain: _Attempt, has_regions: bool) -> GridRules:
        """Bare numbers are a killer's sums if they have a solution so, or nearly add up."""
        rules, cages = plain.trials.rules, plain.likeliest
        rows = sum(len(cage.cells) for cage in cages) / self._size
        largest = sum(map(abs, rules.digits))
        total = sum(min(cage.target, largest) for cage in cages)
        adds_up = abs(total - rows * sum(rules.digits)) <= rows * largest / 5
        killer = rules._replace(cage_repeats=False, is_killer=True)
        may_have_boxes = boxes_of(self._size) and not rules.houses
        if has_regions and (
            self._as_drawn(killer).solution_count(2) != 0
            or (adds_up and plain.solution_count(2) != 1)
        ):
            return killer
        if has_regions and all(cage.op in (Op.HIDDEN, Op.GIVEN) for cage in cages):
            self._remarks.append(
                "its clues do not add up as a killer's do, so any operator may apply"
            )
        elif (
            adds_up
            and may_have_boxes
            and (self.layout.writing.inset or plain.solution_count(2) != 1)
        ):
            killer = killer._replace(houses=boxes_of(self._size))
            if self._as_drawn(killer).solution_count():
                self._remarks.append("it was read as a killer sudoku, though no boxes are seen")
                return killer
            advice = Advice("read it so", "rules", "killer")
            self._remarks.append(AdvisedWarning("it may be a killer sudoku", advice))
        return rules

    def _as_drawn(self, rules: GridRules) -> _Attempt:
        return next(self._attempts(rules))

    def _attempts(self, rules: GridRules) -> Iterator[_Attempt]:
        trials = self._trials.setdefault(rules, Trials(rules, self._deadline))
        for whole in self._partitions:
            partition = self.layout.without_uncaged(whole) if rules.houses else whole
            in_order = self._read(partition)
            choices = choices_of(
                partition.cages, in_order, rules.digits, self._sharpness, rules.is_killer
            )
            yield _Attempt(partition, choices, trials)

    def _read(self, partition: Partition) -> list[Texts]:
        if (key := (partition, self._transcript.is_thorough)) not in self._texts:
            texts = self._transcript.clues(partition.clue_cells)
            # Some papers print a given as a large digit, with no clue.
            bare = [c for (c, *rest) in partition.cages if not rest and c not in texts]
            if bare:
                entries = self._transcript.entries(partition.clue_cells)
                texts |= {cell: entries[cell] for cell in bare if cell in entries}
            self._texts[key] = [texts.get(cell, {}) for cell in partition.clue_cells]
        return self._texts[key]

    def _on_other_digits(self, rules: GridRules, below: int = 1) -> Verdict | None:
        """A failure that names the digits, if the clues fit a run of them that starts so low."""
        for lowest in range(below - 1, -self._size - 1, -1):
            digits = tuple(range(lowest, lowest + self._size))
            attempt = self._as_drawn(rules._replace(digits=digits, givens=()))
            if attempt.solution_count():
                why = (
                    f"its clues have no solution on the digits 1 to {self._size}, "
                    f"but have one on {digits_in_words(digits)}"
                )
                advice = Advice("read it so", "digits", digits_text(digits))
                return Verdict(self._failed(attempt, why, advice), is_confirmed=True)
        return None

    def _corrected(self, attempts: Sequence[_Attempt]) -> Verdict:
        as_drawn = attempts[0]
        for attempt in attempts[:_MOST_CORRECTED]:
            best, *rivals = corrections(attempt.choices, attempt.trials) or [[]]
            if best and self._options.strict:
                return self._accepted(attempt, attempt.likeliest, best)
            if best:
                return self._accepted(attempt, best, [cage for each in rivals for cage in each])
        cause = cause_of_failure(self._page, self.layout.grid)
        if cause or as_drawn.doubts(as_drawn.likeliest):
            why = "it has no solution as read" + (f", and {cause}" if cause else "")
            return Verdict(self._failed(as_drawn, why))
        remark = "every clue in the picture is clear, and yet they have no solution"
        return Verdict(Reading(self._puzzle(as_drawn, as_drawn.likeliest, {}, remark)))

    def _accepted(
        self, attempt: _Attempt, cages: list[Cage], rivals: Sequence[Cage] = ()
    ) -> Verdict:
        rules, solutions = attempt.trials.rules, attempt.trials.count(cages, 2)
        doubts = attempt.doubts(cages, rivals, solutions)
        remarks = ["the clues were too hard to check by solving them"] if solutions is None else []
        # Only a clean drawing of nothing but cages leaves little room to miss anything.
        if solutions == 2 and (
            rules.houses or self.layout.writing.ink.is_photo or self._written(attempt)
        ):
            remarks.append(
                "as read it has more than one solution, so a clue, a given or a rule may be missing"
            )
        if rules.givens and (
            rules.givens != self._printed(attempt)
            or self._as_drawn(rules._replace(givens=())).trials.count(cages, 2) == 1
        ):
            remarks.append("the large digits were read as givens, but may be a player's entries")
        puzzle = self._puzzle(attempt, cages, doubts, *remarks)
        return Verdict(Reading(puzzle, tuple(doubts)), is_confirmed=solutions is not None)

    def _failed(self, attempt: _Attempt, why: str, *advice: Advice) -> Reading:
        doubts = attempt.doubts(attempt.likeliest)
        reason = f"cannot read the {self._size}x{self._size} grid: {why}"
        reason += f"; in doubt: {listed(doubts)}" if doubts else ""
        draft = self._puzzle(attempt, attempt.likeliest, doubts)
        return Reading(UnreadGridError(reason, draft, tuple(doubts), advice), tuple(doubts))

    def _puzzle(
        self, attempt: _Attempt, cages: list[Cage], doubts: Doubts, *remarks: str
    ) -> Puzzle:
        rules, clue_cells = attempt.trials.rules, attempt.partition.clue_cells
        written, unread = entries_of(self._transcript.entries(clue_cells), rules.digits)
        if left_out := self._transcript.left_out(clue_cells):
            unread.append(f"the writing at {listed(left_out)} may be entries, and was left out")
        givens = dict(rules.givens)
        return Puzzle(
            self._size,
            cages,
            digits=rules.digits,
            houses=rules.houses,
            cage_repeats=rules.cage_repeats,
            givens=self._in_rows(givens),
            grid=self._in_rows({c: digit for c, digit in written.items() if c not in givens}),
            warnings=[*doubts.values(), *self._remarks, *remarks, *unread],
        )

    def _in_rows(self, digits: dict[Cell, int]) -> Entries | None:
        places = range(self._size)
        return tuple(tuple(digits.get((r, c)) for c in places) for r in places) if digits else None
