"""The ways to read one grid: each partition into cages, under each set of rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenken_cp.core.geometry import Cell
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.pictures.layout.orientation import Layout
from kenken_cp.pictures.layout.walls import Partition
from kenken_cp.pictures.ocr.clue_choices import Choice, choices_of
from kenken_cp.pictures.ocr.recogniser import Texts
from kenken_cp.pictures.ocr.transcript import Transcript
from kenken_cp.pictures.validation.trials import GridRules, Trials
from kenken_cp.pictures.validation.warnings import (
    ILLEGIBLE,
    Doubts,
    clue_doubts,
    entries_of,
)
from kenken_cp.runtime.deadline import Deadline

_MOST_PARTITIONS = 12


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
        legible = sum(bool(each) and each[0].cost < ILLEGIBLE for each in self.choices)
        return legible >= max(3, len(self.choices) / 2)

    def solution_count(self, most: int = 1) -> int | None:
        return self.trials.count(self.likeliest, most) if all(self.choices) else 0

    def doubts(
        self, cages: Sequence[Cage], rivals: Sequence[Cage] = (), solutions: int | None = 0
    ) -> Doubts:
        return clue_doubts(self.partition, self.choices, cages, self.trials, rivals, solutions)


class Attempts:
    def __init__(self, layout: Layout, deadline: Deadline) -> None:
        self.transcript, self._deadline = Transcript(layout, deadline), deadline
        self.layout = self.transcript.layout
        self._partitions = self.layout.partitions()[:_MOST_PARTITIONS]
        self._sharpness = self.transcript.sharpness(self._partitions[0].clue_cells)
        self._trials: dict[GridRules, Trials] = {}
        self._texts: dict[tuple[Partition, bool], list[Texts]] = {}

    def as_drawn(self, rules: GridRules) -> Attempt:
        return next(self.under(rules))

    def under(self, rules: GridRules) -> Iterator[Attempt]:
        trials = self._trials.setdefault(rules, Trials(rules, self._deadline))
        for whole in self._partitions:
            partition = self.layout.without_uncaged(whole) if rules.houses else whole
            in_order = self.texts(partition)
            choices = choices_of(
                partition.cages, in_order, rules.digits, self._sharpness, rules.is_killer
            )
            yield Attempt(partition, choices, trials)

    def texts(self, partition: Partition) -> list[Texts]:
        if (key := (partition, self.transcript.is_thorough)) not in self._texts:
            texts = self.transcript.clues(partition.clue_cells)
            # Some papers print a given as a large digit, with no clue.
            bare = [c for (c, *rest) in partition.cages if not rest and c not in texts]
            if bare:
                entries = self.transcript.entries(partition.clue_cells)
                texts |= {cell: entries[cell] for cell in bare if cell in entries}
            self._texts[key] = [texts.get(cell, {}) for cell in partition.clue_cells]
        return self._texts[key]

    def written(self, attempt: Attempt) -> dict[Cell, int]:
        texts = self.transcript.entries(attempt.partition.clue_cells)
        return entries_of(texts, attempt.trials.rules.digits)[0]

    def printed(self, attempt: Attempt) -> tuple[tuple[Cell, int], ...]:
        printed = self.transcript.printed(attempt.partition.clue_cells)
        return tuple(each for each in self.written(attempt).items() if each[0] in printed)
