"""Telling a blurred sign by its likeness to the other signs of the same picture."""

import cv2
import numpy as np

from kenken_cp.core.geometry import Cell
from kenken_cp.pictures.ocr.recogniser import Texts, mixture
from kenken_cp.pictures.pixels import Array, Pixels

# Under blur a ÷ is too much like a + to be told from it so.
_KINDS = {"+": "+", "/": "+", "-": "-", "*": "*"}
# As correlations.
_ALIKE = 0.8
_MORE_ALIKE = 0.12


def with_signs_compared(texts: dict[Cell, Texts], lines: dict[Cell, Pixels]) -> dict[Cell, Texts]:
    ends = {cell: _end(line) for cell, line in lines.items()}
    examples: dict[str, list[Cell]] = {kind: [] for kind in _KINDS.values()}
    for kind, cells in examples.items():
        for cell, each in texts.items():
            if sum(p for text, p in each.items() if _KINDS.get(text[-1:]) == kind) > 0.5:
                cells.append(cell)

    def compared(cell: Cell) -> Texts:
        likeness = {
            kind: max(_correlation(ends[cell], ends[other]) for other in cells if other != cell)
            for kind, cells in examples.items()
            if len(cells) > 1
        }
        best = max(likeness, key=likeness.__getitem__, default="")
        if likeness.get(best, 0) < _ALIKE:
            return texts[cell]
        unlike = {kind for kind in likeness if likeness[kind] < likeness[best] - _MORE_ALIKE}
        opinions = [
            {text[:-1] + best: 0.9 * p, text: 0.1 * p}
            if _KINDS.get(text[-1:]) in unlike
            else {text: p}
            for text, p in texts[cell].items()
        ]
        return mixture(opinions, 1)

    return {cell: compared(cell) for cell in texts}


def _end(line: Pixels) -> Array:
    """Its last character, at a fixed size."""
    ink, width = line.astype(np.float32), max(1, round(0.7 * len(line)))
    last = np.flatnonzero(cv2.blur(ink, (3, 3)).max(axis=0) > 0.35 * ink.max()).max(initial=0)
    padded = np.pad(ink, ((0, 0), (width, 2)))
    return cv2.resize(
        padded[:, last + 2 : last + 2 + width], (20, 28), interpolation=cv2.INTER_AREA
    )


def _correlation(one: Array, other: Array) -> float:
    return float(cv2.matchTemplate(np.pad(one, 3), other, cv2.TM_CCOEFF_NORMED).max())
