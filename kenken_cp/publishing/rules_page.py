"""A book's page of rules, with a worked example."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kenken_cp.drawing.fonts import BOLD, wrapped
from kenken_cp.drawing.geometry import further_pieces
from kenken_cp.drawing.grid import grid_figure
from kenken_cp.drawing.shapes import SHADED, Box, Group, Shape, Text
from kenken_cp.operators import Op
from kenken_cp.puzzle import Cage, Cell, Puzzle

_BODY = 11.0
_LINE = 15.5
_SPACE = 8.0

_RULES = (
    "Write a digit in every cell: 1 to 4 in a 4×4 grid, 1 to 6 in a 6×6 grid, and so on.",
    "Each row and each column holds every digit exactly once.",
    "Heavy lines divide the grid into cages. The digits of a cage, in any order, must make the "
    "number in its corner, by the sign that follows it.",
    "A digit may repeat in a cage, as long as it is not in the same row or column.",
)
_CLUES = (
    ("7+", "add up to 7, like 3 and 4"),
    ("2−", "differ by 2, like 5 and 3"),
    ("12×", "multiply to 12, like 2 and 6"),
    ("3÷", "divide to give 3, like 6 and 2"),
)
_ALWAYS = "A cage of one cell simply tells you its digit. Every puzzle has exactly one solution."
_HIDDEN = (
    "Where a larger cage shows a number with no sign, the sign is hidden: "
    "it may be any of +, −, × and ÷, and finding out which is part of the puzzle."
)
_LONG_CAGES = (
    "With − or ÷ on three or more cells, start from the largest digit and subtract, or divide by, "
    "all the others: 6, 3 and 1 make 2− and also 2÷."
)
_SPLIT = (
    "A cage may be in several pieces. A piece marked r1c2, say, belongs to the cage whose clue is "
    "in row 1, column 2."
)


class Step(NamedTuple):
    cells: tuple[Cell, ...]
    text: str


EXAMPLE_SOLUTION = ((1, 3, 2), (3, 2, 1), (2, 1, 3))
EXAMPLE = Puzzle(
    3,
    [
        Cage("-", 2, [(0, 0), (0, 1)]),
        Cage("/", 2, [(0, 2), (1, 2)]),
        Cage("+", 5, [(1, 0), (2, 0)]),
        Cage("=", 2, [(1, 1)]),
        Cage("*", 3, [(2, 1), (2, 2)]),
    ],
)
STEPS = (
    Step(((1, 1),), "This grid takes 1, 2 and 3. The cage in the middle has one cell, so it is 2."),
    Step(
        ((1, 0), (2, 0)),
        "Only 2 and 3 make 5+. The middle row already has its 2, so the 3 goes above and the 2 "
        "below.",
    ),
    Step(
        ((0, 0), (0, 1)),
        "The left column lacks only a 1. To make 2−, the cell beside it must be 3.",
    ),
    Step(
        ((0, 2), (1, 2), (2, 1), (2, 2)),
        "The top row lacks a 2, and 2÷ puts a 1 under it. The last two columns lack 1 and 3, "
        "which make 3×.",
    ),
)


def rules_shapes(puzzles: Sequence[Puzzle], width: float, height: float) -> list[Shape]:
    """The page's content. It explains the unusual kinds of cage that are among `puzzles`."""
    column = _Column(width)
    column.heading("How to play", 22)
    for number, rule in enumerate(_RULES, 1):
        column.shapes.append(Text(0, column.y + _BODY, str(number), _BODY, font=BOLD))
        column.paragraph(rule, indent=18)
    column.clue_table()
    for text in _ALWAYS, *_special_rules(puzzles):
        column.paragraph(text)
    column.y += _SPACE
    column.heading("A worked example", 14)
    gap = 20
    side = min((height - column.y - gap) / 2, 0.235 * width)
    for index in range(len(STEPS)):
        down, across = divmod(index, 2)
        panel = _step(index, side, (width - gap) / 2)
        column.shapes.append(
            Group(across * (width + gap) / 2, column.y + down * (side + gap), panel)
        )
    return column.shapes


def _special_rules(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    cages = [cage for puzzle in puzzles for cage in puzzle.cages]
    if any(cage.op is Op.HIDDEN for cage in cages):
        yield _HIDDEN
    if any(len(cage.cells) > 2 and cage.op in (Op.SUB, Op.DIV, Op.HIDDEN) for cage in cages):
        yield _LONG_CAGES
    if any(further_pieces(puzzle) for puzzle in puzzles):
        yield _SPLIT


def _step(index: int, side: float, width: float) -> list[Shape]:
    known = {cell for step in STEPS[: index + 1] for cell in step.cells}
    digits = tuple(
        tuple(digit if (r, c) in known else 0 for c, digit in enumerate(row))
        for r, row in enumerate(EXAMPLE_SOLUTION)
    )
    grid = grid_figure(EXAMPLE, side / EXAMPLE.size, digits, shaded=STEPS[index].cells)
    words = _Column(width - side - 12)
    words.shapes.append(Text(0, _BODY - 1, f"Step {index + 1}", _BODY, font=BOLD))
    words.y = _LINE + 1
    words.paragraph(STEPS[index].text, size=9.5)
    return [*grid.shapes, Group(side + 12, 0, words.shapes)]


class _Column:
    """Text set from the top down."""

    def __init__(self, width: float) -> None:
        self.width = width
        self.y = 0.0
        self.shapes: list[Shape] = []

    def heading(self, text: str, size: float) -> None:
        self.shapes.append(Text(0, self.y + size, text, size, font=BOLD))
        self.y += size + _LINE

    def paragraph(self, text: str, indent: float = 0, size: float = _BODY) -> None:
        for line in wrapped(text, size, self.width - indent):
            self.shapes.append(Text(indent, self.y + size, line, size))
            self.y += _LINE * size / _BODY
        self.y += _SPACE

    def clue_table(self) -> None:
        height = 2 * _LINE + 3 * _SPACE
        self.shapes.append(Box(0, self.y + 2, self.width, height, SHADED))
        for index, (clue, meaning) in enumerate(_CLUES):
            x = 42 + index % 2 * self.width / 2
            y = self.y + _LINE + _SPACE + index // 2 * (_LINE + 5)
            self.shapes.append(Text(x, y, clue, _BODY + 1, font=BOLD).right_aligned())
            self.shapes.append(Text(x + 10, y, meaning, _BODY))
        self.y += height + _LINE
