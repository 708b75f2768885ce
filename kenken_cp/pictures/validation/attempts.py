"""The ways to read one grid, and which of their clues the user should look at."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from kenken_cp.core.geometry import Cell, cell_name
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.pictures.layout.walls import Partition
from kenken_cp.pictures.ocr.clue_choices import Choice, choices_of
from kenken_cp.pictures.ocr.transcript import LargeDigits, Transcript
from kenken_cp.pictures.validation.trials import GridRules, Trials

#: A warning for each cage in doubt, by its first cell.
Doubts = dict[Cell, str]

_MOST_PARTITIONS = 12
# Costs, as in `Choice`. A second reading matters from further off if nothing rules it out.
_ILLEGIBLE = 2.5
_UNSURE = 0.7
_CLOSE = 1.0
_WITHIN_REACH = 4.5


class Attempt(NamedTuple):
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
        legible = sum(bool(each) and each[0].cost < _ILLEGIBLE for each in self.choices)
        return legible >= max(3, len(self.choices) / 2)

    def solution_count(self, most: int = 1) -> int | None:
        return self.trials.count(self.likeliest, most) if all(self.choices) else 0

    def doubts(
        self, cages: Sequence[Cage], rivals: Collection[Cage] = (), solutions: int | None = 0
    ) -> Doubts:
        """About `cages`, which were picked from `choices` and have so many `solutions`, up to two.

        `rivals` are in other sets that fit. One solution vouches for a faint clue, unless another
        reading of it fits too.
        """
        doubts = {}
        for index, (cage, choices) in enumerate(zip(cages, self.choices, strict=True)):
            name, clue = cell_name(cage.cells[0]), cage.clue
            if not choices:
                doubt = f"the clue at {name} could not be read"
            elif (best := choices[0]).cage != cage:
                doubt = (
                    f"the clue at {name} looks like {best.cage.clue}, "
                    f"but was read as {clue}, which gives a solution"
                )
            elif best.cost > _ILLEGIBLE and not solutions and not rivals:
                doubt = f"the clue at {name} could not be read, and {clue} is a guess"
            elif other := self._second_reading(index, cages, rivals, solutions):
                doubt = f"the clue at {name} was read as {clue}, but may be {other.clue}"
            elif self.partition.clue_cells[index] in self.partition.guessed:
                doubt = f"the walls of the cage at {name} ({clue}) are unclear"
            elif best.cost > (_ILLEGIBLE if solutions == 1 else _UNSURE):
                doubt = f"the clue at {name} was read as {clue}, but is unclear"
            else:
                continue
            doubts[cage.cells[0]] = doubt
        return doubts

    def _second_reading(
        self, index: int, cages: Sequence[Cage], rivals: Collection[Cage], solutions: int | None
    ) -> Cage | None:
        best, *others = self.choices[index]
        for other, cost in others:
            if other in rivals:
                return other
            # Without its sign a clue always fits, which says nothing.
            if other.op is Op.HIDDEN and other.target == best.cage.target:
                continue
            if cost - best.cost < _WITHIN_REACH and self.trials.is_possible(other):
                swapped = [*cages[:index], other, *cages[index + 1 :]]
                # Under blur every + may be a ÷, which matters only if that fits too.
                is_close = cost - best.cost < _CLOSE and (other.op, best.cage.op) != (
                    Op.DIV,
                    Op.ADD,
                )
                if not solutions or (is_close and solutions > 1) or self.trials.count(swapped) != 0:
                    return other
        return None


class Attempts:
    """Each partition into cages, under any set of rules. What was worked out before is kept."""

    def __init__(self, transcript: Transcript) -> None:
        self.transcript, self.layout = transcript, transcript.layout
        self._partitions = self.layout.partitions()[:_MOST_PARTITIONS]
        self._sharpness = transcript.sharpness(self._partitions[0].clue_cells)
        self._trials: dict[GridRules, Trials] = {}

    def as_drawn(self, rules: GridRules) -> Attempt:
        return next(self.under(rules))

    def under(self, rules: GridRules) -> Iterator[Attempt]:
        trials = self._trials.setdefault(rules, Trials(rules, self.transcript.deadline))
        for whole in self._partitions:
            partition = self.layout.without_uncaged(whole) if rules.houses else whole
            texts = self.transcript.texts(partition)
            choices = choices_of(
                partition.cages, texts, rules.digits, self._sharpness, rules.is_killer
            )
            yield Attempt(partition, choices, trials)

    def large_digits(self, attempt: Attempt) -> LargeDigits:
        return self.transcript.large_digits(attempt.partition, attempt.trials.rules.digits)
