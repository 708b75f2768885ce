"""Telling a grid of an answer key at a glance, since a page may have dozens."""

import cv2
import numpy as np

from kenken_cp.pictures.pixels import Pixels, darkness, grey
from kenken_cp.pictures.quads import Quad, rectangle, squared_up

_CELL = 40


def is_answer(page: Pixels, corners: Quad, size: int) -> bool:
    """Whether every cell has a number in its middle, and nothing else."""
    side = size * _CELL
    view, _ = squared_up(page, corners, rectangle(0, 0, side, side) - 0.5, (side, side))
    inked = (darkness(grey(view) if view.ndim == 3 else view, _CELL / 3) > 20).astype(np.uint8)
    cells = inked.reshape(size, _CELL, size, _CELL).swapaxes(1, 2)[..., 7:-7, 7:-7]
    is_diagonal = np.eye(size, dtype=bool) | np.eye(size, dtype=bool)[::-1]  # a line may cross it
    if cells[~is_diagonal][:, [0, -1]].any() or not cells.any(axis=(2, 3)).all():
        return False
    # A clue that is small enough to miss those bands does not touch the walls.
    _, _, boxes, middles = cv2.connectedComponentsWithStats(inked)
    is_character = (boxes[:, 2:4].max(axis=1) < _CELL) & (boxes[:, cv2.CC_STAT_AREA] > 6)
    return bool((np.abs(middles[is_character] / _CELL % 1 - 0.5) < (0.3, 0.2)).all())
