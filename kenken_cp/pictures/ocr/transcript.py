"""What the writing in a grid says. Each piece is read once, and more closely only if need be."""

from collections.abc import Collection

import numpy as np

from kenken_cp.core.geometry import Cell
from kenken_cp.pictures.layout.blots import Blot, Writing
from kenken_cp.pictures.ocr.recogniser import Texts, View, likely_texts, mixture
from kenken_cp.runtime.deadline import Deadline

_VIEWS = View(36, 1.05, 1.5, is_continued=True), View(30, 1.3), View(42, 0.9, is_continued=True)
_CERTAIN = 0.98


class Transcript:
    def __init__(self, writing: Writing, deadline: Deadline) -> None:
        #: Whether to take every view even of a clue that seems certain.
        self.is_thorough = False
        self._writing, self._deadline = writing, deadline
        self._opinions: dict[tuple[Cell, Blot], list[Texts]] = {}

    def clues(self, cells: Collection[Cell]) -> dict[Cell, Texts]:
        found = self._writing.clues(cells)
        return {cell: self._read(cell, blot, self.is_thorough) for cell, blot in found.items()}

    def entries(self, clue_cells: Collection[Cell]) -> dict[Cell, Texts]:
        found = self._writing.entries(self._writing.clues(clue_cells))
        return {cell: self._read(cell, blot, False) for cell, blot in sorted(found.items())}

    def _read(self, cell: Cell, blot: Blot, is_thorough: bool) -> Texts:
        opinions = self._opinions.setdefault((cell, blot), [])
        for view in _VIEWS[len(opinions) :]:
            if opinions and not is_thorough and max(opinions[0].values(), default=0) > _CERTAIN:
                break
            self._deadline.check()
            opinions.append(likely_texts(self._writing.cut_out(cell, blot), view))
        return mixture(opinions, 1 / len(opinions))

    def sharpness(self, cells: Collection[Cell]) -> float:
        """How many times a clue is as high as the edge of a stroke is wide."""
        cuts = [self._writing.cut_out(*found) for found in self._writing.clues(cells).items()]
        steepest = [len(cut) * np.abs(np.diff(cut / 255, axis=1)).max(initial=0) for cut in cuts]
        return float(np.median(steepest or [0]))
