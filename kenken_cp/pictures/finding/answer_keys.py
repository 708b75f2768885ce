"""Telling a grid of an answer key at a glance, since a page may have dozens."""

import cv2
import numpy as np

from kenken_cp.pictures.arrays import Pixels, Quad, darkness, grey, rectangle

_CELL = 40


def is_answer(page: Pixels, corners: Quad, size: int) -> bool:
    """Whether every cell has a number in its middle, and nothing else."""
    side = size * _CELL
    to_view = cv2.getPerspectiveTransform(corners, rectangle(0, 0, side, side) - 0.5)
    view = cv2.warpPerspective(page, to_view, (side, side))
    inked = (darkness(grey(view) if view.ndim == 3 else view, _CELL / 3) > 20).astype(np.uint8)
    cells = inked.reshape(size, _CELL, size, _CELL).swapaxes(1, 2)[..., 7:-7, 7:-7]
    if cells[:, :, [0, -1]].any() or cells[..., [0, -1]].any(axis=(2, 3)).mean() > 0.6:
        return False
    # A clue that is small enough to miss those bands does not touch the walls.
    _, _, boxes, middles = cv2.connectedComponentsWithStats(inked)
    is_character = (boxes[:, 2:4].max(axis=1) < _CELL) & (boxes[:, cv2.CC_STAT_AREA] > 6)
    heights = middles[is_character, 1] / _CELL % 1
    return bool(cells.any(axis=(2, 3)).all() and (np.abs(heights - 0.5) < 0.2).all())
