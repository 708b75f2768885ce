"""What is written in each cell: a clue along its top, an entry in its middle, or pencil marks."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from kenken_cp.core.geometry import Cell
from kenken_cp.pictures.finding.flattening import CELL, MARGIN
from kenken_cp.pictures.layout.dashes import dashes_among
from kenken_cp.pictures.layout.ink import Ink, by_cell, strokes, wall_zone
from kenken_cp.pictures.pixels import Array, Pixels, box

_SHORTEST_DIGIT = 0.065
_SHORTEST_ENTRY = 0.11


class Blot(NamedTuple):
    """Connected strokes, or several such taken together. Lengths are in cells, from the corner."""

    left: float
    top: float
    right: float
    bottom: float
    labels: tuple[int, ...]

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def moved(self, cells: int) -> "Blot":
        return self._replace(left=self.left + cells, right=self.right + cells)


def _together(blots: Iterable[Blot]) -> Blot:
    left, top, right, bottom, labels = zip(*blots, strict=True)
    return Blot(min(left), min(top), max(right), max(bottom), sum(labels, ()))


def _run(first: Blot, others: Iterable[Blot], gap: float) -> Blot:
    """`first`, and those to either side that follow on with no more than `gap` between."""
    for blot in sorted(
        others, key=lambda blot: max(blot.left - first.right, first.left - blot.right)
    ):
        if blot.left - gap <= first.right and first.left <= blot.right + gap:
            first = _together([first, blot])
    return first


class Writing:
    def __init__(self, ink: Ink) -> None:
        self.ink = ink
        self.size = (len(ink.writing) - 2 * MARGIN) // CELL
        written = strokes(ink)
        count, self._labels, boxes, middles = cv2.connectedComponentsWithStats(written)
        dashes = dashes_among(boxes[1:], middles[1:], self.size)
        #: How far inside its cells a dashed outline runs, or 0 if cages are not drawn so.
        self.inset = dashes.inset if dashes else 0
        zone = dashes.zone(len(written)) if dashes else wall_zone(ink, written)
        in_zone = np.bincount(self._labels[(zone & written) > 0], minlength=count)
        self._blots: dict[Cell, list[Blot]] = defaultdict(list)
        areas = boxes[:, cv2.CC_STAT_AREA]
        is_writing = in_zone < 0.8 * areas
        if dashes:
            is_writing |= dashes.are_unlike(boxes, middles)
        for label in (np.flatnonzero(((areas >= 4) & is_writing)[1:]) + 1).tolist():
            column, row = ((middles[label] - MARGIN) // CELL).astype(int).tolist()
            x, y, width, height = (boxes[label, :4] / CELL).tolist()
            x, y = x - MARGIN / CELL - column, y - MARGIN / CELL - row
            self._blots[row, column].append(Blot(x, y, x + width, y + height, (label,)))
        cells = [(row, column) for row in range(self.size) for column in range(self.size)]
        self._top_lines = {cell: line for cell in cells if (line := self._top_line(cell))}
        #: Where cages are dashed, the cells that have neither dashes nor a clue.
        self.undrawn = {*cells} - dashes.cells - {*self._top_lines} if dashes else set()

    def _top_line(self, cell: Cell) -> Blot | None:
        """The highest line of small writing, if it is in the cell's upper part."""
        high = [blot for blot in self._blots[cell] if blot.top < 0.36 and blot.bottom < 0.6]
        digits = [blot for blot in high if blot.height >= _SHORTEST_DIGIT]
        if not digits:
            return None
        highest = min(digits, key=lambda blot: blot.top + 0.25 * blot.left - 0.3 * blot.height)
        beside = [
            blot
            for blot in high
            if blot.top < highest.y < blot.bottom or highest.top < blot.y < highest.bottom
            if blot.bottom < highest.bottom + highest.height
        ]
        return _run(highest, beside, highest.height)

    def clue_likeness(self) -> Array:
        """For each cell, from 0 for no writing at its top to 1 for writing set as the clues are.

        The first cell always has a clue, so it shows how they are set.
        """
        likeness = np.zeros((self.size, self.size))
        if not self._top_lines:
            return likeness
        first = next(iter(self._top_lines.values()))
        alike = [line for line in self._top_lines.values() if abs(line.top - first.top) < 0.03]
        top, left = median(line.top for line in alike), median(line.left for line in alike)
        for (row, column), line in self._top_lines.items():
            shifts = abs(line.right - first.right), abs(line.x - first.x)
            shift = min(abs(line.left - left), min(shifts) + 0.03)
            is_level = abs(line.top - top) < 0.045 or abs(line.bottom - first.bottom) < 0.02
            is_full_size = line.height > 0.7 * first.height or line.right - line.left > 0.6
            before = self._top_lines.get((row, column - 1))
            may_run_on = before and 1 + line.left - before.right < 0.6 * line.height
            is_like = is_level and is_full_size and shift < 0.08
            # Under a half: it is the end of a long clue, unless a wall clearly parts them.
            likeness[row, column] = (0.4 if may_run_on else 1) if is_like else 0.3
        return likeness

    def starts_on_the_left(self) -> bool:
        return (0, 0) in self._top_lines and self._top_lines[0, 0].left < 0.3

    def clues(self, cells: Collection[Cell]) -> dict[Cell, Blot]:
        """The clues of those of these cells that have one."""
        lines = [self._top_lines[cell] for cell in cells if cell in self._top_lines]
        if not lines:
            return {}
        top, bottom = median(line.top for line in lines), median(line.bottom for line in lines)
        found = {cell: self._clue(cell, top, bottom, cells) for cell in cells}
        return {cell: clue for cell, clue in found.items() if clue}

    def _clue(self, cell: Cell, top: float, bottom: float, taken: Collection[Cell]) -> Blot | None:
        height = bottom - top

        def level(blots: Iterable[Blot]) -> list[Blot]:
            # A blot that hangs below is an entry that touches the clue, and is cut off.
            return [
                blot if blot.bottom < bottom + 0.5 * height else blot._replace(bottom=bottom + 0.01)
                for blot in blots
                if top - 0.2 * height < blot.y < bottom + 0.05 * height
                or (blot.top < top + 0.25 * height and blot.bottom > bottom)
            ]

        own = level(self._blots[cell])
        digits = [blot for blot in own if blot.height > 0.4 * height]
        if not digits:
            return None
        clue = _run(min(digits, key=lambda blot: blot.left), own, 1.2 * height)
        row, column = cell
        step = 1
        while clue.right > step - 0.6 * height and (row, column + step) not in taken:
            further = [blot.moved(step) for blot in level(self._blots[row, column + step])]
            clue = _run(clue, further, 0.6 * height)
            step += 1
        if self.ink.is_photo and clue.top < top - 0.2 * height:
            return clue._replace(top=top)  # a scrap of the corner has joined it
        return clue

    def entries(self, clues: dict[Cell, Blot]) -> dict[Cell, Blot]:
        """Writing in the middle of a cell that is larger than a pencil mark, or set unlike one."""
        clue_height = median([clue.height for clue in clues.values()] or [0.2])
        rest = self._besides(clues)
        middles = {cell: number for cell in rest if (number := _middle_number(rest[cell]))}
        least = min(max(0.22, 1.2 * clue_height), 0.3)
        heights = [blot.height for blot in middles.values() if blot.height >= least]
        # Small digits are entries if they fill the grid, or if no cell has more than one number.
        digits = {cell: blot for cell, blot in middles.items() if blot.height > _SHORTEST_ENTRY}
        is_full = len(digits) >= 0.9 * self.size**2
        is_sparse = not heights and digits.keys() >= self._characters(clues).keys()
        if digits and (is_full or (is_sparse and _are_alone_and_centred(digits.values()))):
            heights, least = [blot.height for blot in digits.values()], 0
        least = max(0.85 * least, 0.6 * median(heights)) if heights else 1
        return {cell: blot for cell, blot in middles.items() if blot.height > least}

    def left_out(self, clues: dict[Cell, Blot]) -> list[Cell]:
        """Cells with no entry, but with a character that is not plainly a pencil mark."""
        entries = self.entries(clues)
        usual = median([blot.height for blot in entries.values()] or [0])
        return [
            cell
            for cell, blots in sorted(self._characters(clues).items())
            if cell not in entries
            if max(b.height for b in blots) > max(0.7 * usual, 0.3 if blots[1:] else 0)
        ]

    def _besides(self, clues: dict[Cell, Blot]) -> dict[Cell, list[Blot]]:
        used = {label for clue in clues.values() for label in clue.labels}
        return {
            cell: [blot for blot in blots if blot.labels[0] not in used or blot.bottom > 0.62]
            for cell, blots in self._blots.items()
            if 0 <= min(cell) <= max(cell) < self.size
        }

    def _characters(self, clues: dict[Cell, Blot]) -> dict[Cell, list[Blot]]:
        """What is left in the cells once clues, specks and scraps of lines are put aside."""
        kept = {
            cell: [
                b
                for b in blots
                if b.height > _SHORTEST_ENTRY and 0.15 < min(b.x, b.y) <= max(b.x, b.y) < 0.85
            ]
            for cell, blots in self._besides(clues).items()
        }
        return {cell: blots for cell, blots in kept.items() if blots}

    def tint(self, cell: Cell, blot: Blot, pixels: Pixels) -> Array:
        """How far from grey the flat grid's `pixels` are, where the blot is darkest."""
        ink = by_cell(self.ink.writing)[cell] * np.isin(by_cell(self._labels)[cell], blot.labels)
        colour = by_cell(pixels)[cell][ink >= 0.8 * ink.max()].mean(axis=0)
        return np.asarray(colour - colour.mean())

    def cut_out(self, cell: Cell, blot: Blot) -> Pixels:
        """Its ink alone, with room on the right for a sign too faint to have made a blot."""
        row, column = cell
        pad = 0.12 * blot.height
        top, bottom, left, right = (
            max(0, round(MARGIN + CELL * place))
            for place in (
                row + blot.top - pad,
                row + blot.bottom + pad,
                column + blot.left - pad,
                column + blot.right + 0.7 * blot.height,
            )
        )
        labels = self._labels[top:bottom, left:right]
        is_own = np.isin(labels, blot.labels)
        near_own = cv2.dilate(is_own.astype(np.uint8), box(5, 5)) > 0
        near_other = cv2.dilate(((labels > 0) & ~is_own).astype(np.uint8), box(7, 7)) > 0
        ink = self.ink.writing[top:bottom, left:right].astype(np.float32)
        ink[near_other & ~near_own] = 0
        if self.ink.is_photo:
            # What is left of a blurred digit's shape is in its darkest tones.
            return cv2.convertScaleAbs((ink / (ink.max() or 1)) ** 1.5, alpha=255)
        peak = np.percentile(ink[is_own], 90) if is_own.any() else 255
        return cv2.convertScaleAbs(ink, alpha=255 / float(peak))


def _middle_number(blots: Sequence[Blot]) -> Blot | None:
    central = [blot for blot in blots if 0.2 < blot.x < 0.8 and 0.33 < blot.y < 0.8]
    if not central:
        return None
    tallest = max(central, key=lambda blot: blot.height)
    level = [blot for blot in blots if tallest.top < blot.y < tallest.bottom and blot.right > 0.15]
    digits = [blot for blot in level if blot.height > 0.7 * tallest.height]
    number = _run(tallest, digits, 0.45 * tallest.height)
    number = _run(number, [blot for blot in level if _is_dash(blot, number)], tallest.height)
    # Pencil marks may have a tall bar between them.
    has_neighbour = any(_is_beside(b, number) for b in blots if b.labels[0] not in number.labels)
    return None if has_neighbour or abs(number.x - 0.5) > 0.2 else number


def _is_beside(blot: Blot, line: Blot) -> bool:
    """Whether it is a character that stands close by on the same line."""
    gap = max(blot.left - line.right, line.left - blot.right)
    is_level = line.top < blot.top + 0.02 and blot.bottom < line.bottom + 0.02
    return is_level and blot.height > 0.55 * line.height and 0 <= gap < 0.3 * line.height


def _is_dash(blot: Blot, digit: Blot) -> bool:
    """Whether it could be the minus sign before this digit."""
    is_flat = blot.height < min(blot.right - blot.left, 0.35 * digit.height)
    return is_flat and blot.x < digit.left and abs(blot.y - digit.y) < 0.25 * digit.height


def _are_alone_and_centred(numbers: Collection[Blot]) -> bool:
    is_level = np.ptp([blot.y for blot in numbers]) < 0.15 and len(numbers) > 1
    return is_level and all(
        len({*blot.labels}) == 1
        and abs(blot.x - 0.5) < 0.06
        and blot.y < 0.7
        and blot.right - blot.left < blot.height
        for blot in numbers
    )
