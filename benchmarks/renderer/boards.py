"""A puzzle drawn in a style, with a player's entries and pencil marks."""

import math
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from benchmarks.renderer.styles import Colour, Style, mixed
from kenken_cp.core.geometry import Cell
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage, Puzzle, entries_in

_OVERSAMPLING = 2


def board(puzzle: Puzzle, style: Style, rng: Random) -> Image.Image:
    """The grid out to the edge of its frame, with the puzzle's `grid` and `marks`."""
    canvas = _Canvas(puzzle, style)
    selected = rng.randrange(puzzle.size), rng.randrange(puzzle.size)
    canvas.fill_cells(selected, rng)
    canvas.draw_lines()
    if style.selection == "outline":
        canvas.pen.rectangle(canvas.box(selected, 0.02), None, (240, 150, 0), canvas.width(0.04))
    canvas.write(selected if style.selection == "inverse" else None)
    return canvas.image.reduce(_OVERSAMPLING)


class _Canvas:
    def __init__(self, puzzle: Puzzle, style: Style) -> None:
        self.puzzle, self.style = puzzle, style
        self.cell = style.cell_pixels * _OVERSAMPLING
        self.origin = math.ceil(max(style.wall / 2, 0.04) * self.cell)
        side = puzzle.size * self.cell + 2 * self.origin
        self.image = Image.new("RGB", (side, side), style.paper)
        self.pen = ImageDraw.Draw(self.image)
        self.owner = {cell: cage for cage in puzzle.cages for cell in cage.cells}

    def at(self, x: float, y: float) -> tuple[int, int]:
        return round(self.origin + x * self.cell), round(self.origin + y * self.cell)

    def box(self, cell: Cell, inset: float = 0) -> tuple[int, ...]:
        y, x = cell
        return *self.at(x + inset, y + inset), *self.at(x + 1 - inset, y + 1 - inset)

    def width(self, share: float) -> int:
        return max(_OVERSAMPLING, round(share * self.cell))

    def fill_cells(self, selected: Cell, rng: Random) -> None:
        style = self.style
        for cage in self.puzzle.cages if style.tinted_cages else ():
            tint = mixed(style.paper, (rng.randrange(256), rng.randrange(256), 200), 0.25)
            for cell in cage.cells:
                self.pen.rectangle(self.box(cell), tint)
        highlight = rng.choice([(255, 220, 0), (60, 140, 255), (255, 80, 80), (128, 128, 128)])
        for cell in self.owner if style.selection == "cross" else ():
            if cell[0] == selected[0] or cell[1] == selected[1]:
                self.pen.rectangle(self.box(cell), mixed(style.paper, highlight, 0.15))
        if style.selection in ("fill", "cross"):
            self.pen.rectangle(self.box(selected), mixed(style.paper, highlight, 0.4))
        elif style.selection == "inverse":
            self.pen.rectangle(self.box(selected), mixed(style.paper, style.entry_colour, 0.8))

    def draw_lines(self) -> None:
        style, edges = self.style, self._edges()
        for start, end, is_wall in edges:
            if style.walls != "only" and not (is_wall and style.walls == "rounded"):
                self._stroke(start, end, style.line, style.line_colour)
        if style.walls in ("rounded", "dashed"):
            self._outline_cages()
            return
        strokes = {
            "double": [(0.07, style.wall_colour), (0.07 - 2 * style.wall, style.paper)],
            "gaps": [(style.wall, mixed(style.paper, style.wall_colour, 0.3))],
        }
        for width, colour in strokes.get(style.walls, [(style.wall, style.wall_colour)]):
            for start, end, is_wall in edges:
                if is_wall:
                    self._stroke(start, end, width, colour)

    def _edges(self) -> list[tuple[Cell, Cell, bool]]:
        size, owner = self.puzzle.size, self.owner.get
        steps = [(k, j) for k in range(size + 1) for j in range(size)]
        across = [((j, k), (j + 1, k), owner((k - 1, j)) != owner((k, j))) for k, j in steps]
        down = [((k, j), (k, j + 1), owner((j, k - 1)) != owner((j, k))) for k, j in steps]
        return across + down

    def _stroke(self, start: Cell, end: Cell, share: float, colour: Colour) -> None:
        (x1, y1), (x2, y2), width = self.at(*start), self.at(*end), self.width(share)
        before, after = width // 2, (width - 1) // 2
        self.pen.rectangle((x1 - before, y1 - before, x2 + after, y2 + after), colour)

    def _outline_cages(self) -> None:
        style = self.style
        inset = np.ones((2 * self.width(style.inset) + 1,) * 2, np.uint8)
        for cage in self.puzzle.cages:
            mask = Image.new("L", self.image.size)
            for cell in cage.cells:
                ImageDraw.Draw(mask).rectangle(self.box(cell), 255)
            left, top, right, bottom = mask.getbbox() or (0, 0, 0, 0)
            around = left - 9, top - 9, right + 9, bottom + 9
            shape = cv2.erode(np.array(mask.crop(around)), inset)
            if style.walls == "rounded":
                shape = np.uint8(cv2.GaussianBlur(shape, (0, 0), 0.07 * self.cell) > 127)
            for contour in cv2.findContours(shape, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
                points = [(int(x), int(y)) for x, y in contour[:, 0] + around[:2]]
                dash = self.width(0.08) if style.walls == "dashed" else len(points)
                for first in range(0, len(points) - 1, round(1.7 * dash)):
                    stretch = points[first : first + dash]
                    self.pen.line(stretch, style.wall_colour, self.width(style.wall))

    def write(self, inverted: Cell | None) -> None:
        style, entries = self.style, entries_in(self.puzzle)
        for cell, cage in self.owner.items():
            row, column = cell
            colour = style.paper if cell == inverted else style.entry_colour
            if cell == cage.cells[0]:
                self._clue(cage, style.paper if cell == inverted else style.clue_colour)
            if entries and (entry := entries[row][column]) is not None:
                size = style.entry_size * (1 if len(str(entry)) == 1 else 0.8)
                self._text(column + 0.5, row + 0.62, str(entry), size, colour, "mm")
            elif self.puzzle.marks:
                self._marks(cell, self.puzzle.marks[row][column], cell == cage.cells[0], colour)

    def _clue(self, cage: Cage, colour: Colour) -> None:
        style, (row, column) = self.style, cage.cells[0]
        signs = {**dict(zip("-*/", style.signs, strict=True)), Op.GIVEN: "", Op.HIDDEN: ""}
        sign = signs.get(cage.op, cage.op.value)
        text = str(cage.target).replace("-", signs["-"]) + (sign and style.before_sign + sign)
        is_inset = style.walls in ("rounded", "dashed")
        margin = style.clue_margin + max(style.wall / 2, 0.035) + style.inset * is_inset
        font = ImageFont.truetype(style.font, style.clue_size * self.cell)
        size = style.clue_size * min(1, (1 - 2 * margin) * self.cell / font.getlength(text))
        self._text(column + margin, row + margin + 0.73 * size, text, size, colour, "ls")

    def _marks(self, cell: Cell, marks: tuple[int, ...], has_clue: bool, colour: Colour) -> None:
        (row, column), style = cell, self.style
        if style.marks == "keypad":
            top, step = (0.5, 0.16) if has_clue else (0.22, 0.28)
            for mark in marks:
                down, across = divmod(self.puzzle.digits.index(mark) % 9, 3)
                x, y = column + 0.22 + 0.28 * across, row + top + step * down
                self._text(x, y, str(mark), 0.17, colour, "mm")
        else:
            y = row + (0.76 if style.marks == "bottom" else 0.55)
            self._text(column + 0.5, y, "".join(map(str, marks)), 0.2, colour, "mm")

    def _text(self, x: float, y: float, text: str, size: float, ink: Colour, anchor: str) -> None:
        font = ImageFont.truetype(self.style.font, size * self.cell)
        self.pen.text(self.at(x, y), text, ink, font, anchor)
