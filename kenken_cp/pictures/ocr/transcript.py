"""What the writing in a grid says. Each piece is read once, and more closely only if need be."""

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from kenken_cp.core.digits import Digits
from kenken_cp.core.geometry import Cell
from kenken_cp.pictures.layout.blots import Blot
from kenken_cp.pictures.layout.orientation import Layout
from kenken_cp.pictures.layout.walls import Partition
from kenken_cp.pictures.ocr.recogniser import Texts, View, likely_texts, mixture
from kenken_cp.pictures.ocr.signs import with_signs_compared
from kenken_cp.runtime.deadline import Deadline

_VIEWS = View(36, 1.05, 1.5, is_continued=True), View(30, 1.3), View(42, 0.9, is_continued=True)
# Of a blurred line that is not continued, the network drops the sign.
_PHOTO_VIEWS = _VIEWS[0], View(28, 1.2, 1.5, is_continued=True), _VIEWS[2]._replace(is_soft=True)
_CERTAIN = 0.98
_SAMPLE = 8
_LOST_ONE = 0.05
_OTHER_COLOUR = 60
_SURE_ENTRY = 0.8


class LargeDigits(NamedTuple):
    """What stands in the middles of the cells: a player's entries, or givens."""

    sure: dict[Cell, int]
    #: Those of them that are in the colour of the clues. A player's are in another.
    printed: tuple[tuple[Cell, int], ...]
    unclear: list[Cell]
    #: The cells whose writing may as well be pencil marks.
    left_out: list[Cell]


class Transcript:
    def __init__(self, layout: Layout, deadline: Deadline) -> None:
        #: Whether to take every view even of a clue that seems certain.
        self.is_thorough = False
        self._writing, self.deadline = layout.writing, deadline
        self._opinions: dict[tuple[Cell, Blot, bool], list[Texts]] = {}
        self._texts: dict[tuple[Partition, bool], list[Texts]] = {}
        #: As it was given, or inverted if the writing reads better so.
        self.layout = layout
        if layout.quarters == 2:
            self.layout = max(layout, layout.inverted(), key=self._legibility)

    def _legibility(self, layout: Layout) -> float:
        self.layout = layout
        sample = self._clue_blots(layout.partitions()[0].clue_cells[:_SAMPLE])
        read = (self._read(cell, blot, False) for cell, blot in sample.items())
        return sum(p for texts in read for text, p in texts.items() if re.match("[1-9]", text))

    def texts(self, partition: Partition) -> list[Texts]:
        """For each cage, what its clue may say."""
        if (key := (partition, self.is_thorough)) not in self._texts:
            texts = self.clues(partition.clue_cells)
            # Some papers print a given as a large digit, with no clue.
            if bare := [c for (c, *rest) in partition.cages if not rest and c not in texts]:
                entries = self._entries(self._clue_blots(partition.clue_cells))
                texts |= {cell: entries[cell] for cell in bare if cell in entries}
            self._texts[key] = [texts.get(cell, {}) for cell in partition.clue_cells]
        return self._texts[key]

    def clues(self, cells: Collection[Cell]) -> dict[Cell, Texts]:
        found = self._clue_blots(cells)
        read = {cell: self._read(cell, blot, self.is_thorough) for cell, blot in found.items()}
        if self._writing.ink.is_photo:
            read = with_signs_compared(read, {c: self._writing.cut_out(c, found[c]) for c in found})
        margin = np.percentile([blot.left for blot in found.values()] or [0], 30)
        for cell, blot in found.items():
            # A 1 is easily lost in the wall beside it, and then the rest seems indented.
            if 0.3 < (blot.left - margin) / blot.height < 1.2 and margin < 0.16:
                read[cell] = {f"1{t}": _LOST_ONE * p for t, p in read[cell].items()} | read[cell]
        return {self.layout.place(cell): texts for cell, texts in read.items()}

    def large_digits(self, partition: Partition, digits: Digits) -> LargeDigits:
        clues = self._clue_blots(partition.clue_cells)
        read = {cell: _sure_digit(texts, digits) for cell, texts in self._entries(clues).items()}
        sure = {cell: digit for cell, digit in read.items() if digit is not None}
        printed = self._in_colour_of(clues) if sure else ()
        return LargeDigits(
            sure,
            printed=tuple((cell, digit) for cell, digit in sure.items() if cell in printed),
            unclear=[cell for cell in read if cell not in sure],
            left_out=sorted(map(self.layout.place, self._writing.left_out(clues))),
        )

    def _entries(self, clues: dict[Cell, Blot]) -> dict[Cell, Texts]:
        found = sorted(self._writing.entries(clues).items())
        return {self.layout.place(cell): self._read(cell, blot, False) for cell, blot in found}

    def _in_colour_of(self, clues: dict[Cell, Blot]) -> set[Cell]:
        pixels = np.rot90(self.layout.grid.pixels, 2 * self.layout.is_inverted)
        usual = np.median([self._writing.tint(*each, pixels) for each in clues.items()], axis=0)
        return {
            self.layout.place(cell)
            for cell, blot in self._writing.entries(clues).items()
            if np.abs(self._writing.tint(cell, blot, pixels) - usual).sum() < _OTHER_COLOUR
        }

    def sharpness(self, cells: Collection[Cell]) -> float:
        """How many times a clue is as high as the edge of a stroke is wide."""
        cuts = [self._writing.cut_out(*found) for found in self._clue_blots(cells).items()]
        steepest = [len(cut) * np.abs(np.diff(cut / 255, axis=1)).max(initial=0) for cut in cuts]
        return float(np.median(steepest or [0]))

    def _clue_blots(self, cells: Collection[Cell]) -> dict[Cell, Blot]:
        return self._writing.clues([*map(self.layout.place, cells)])

    def _read(self, cell: Cell, blot: Blot, is_thorough: bool) -> Texts:
        opinions = self._opinions.setdefault((cell, blot, self.layout.is_inverted), [])
        for view in (_PHOTO_VIEWS if self._writing.ink.is_photo else _VIEWS)[len(opinions) :]:
            if opinions and not is_thorough and max(opinions[0].values(), default=0) > _CERTAIN:
                break
            self.deadline.check()
            line = np.rot90(self._writing.cut_out(cell, blot), 2 * self.layout.is_inverted)
            opinions.append(likely_texts(line, view))
        return mixture(opinions, 1 / len(opinions))


def _sure_digit(texts: Texts, digits: Digits) -> int | None:
    return next((digit for digit in digits if texts.get(str(digit), 0) > _SURE_ENTRY), None)
