"""A reader who follows steps with pencil marks, and shares no code with the techniques."""

import copy
import re
from itertools import product
from math import prod

from kenken_cp.drawing.outline import grid_clue, is_killer
from tests.brute_force import meets

CAGE_TECHNIQUES = "cage digits", "cage combinations", "cage candidates"

CELLS = r"r\d+c\d+(?:(?:, | and | or )r\d+c\d+)*"
NUMBERS = r"−?\d+(?:(?:, | and | or )−?\d+)*"
HOUSES = r"(?:(?:rows?|columns?) \d+(?:(?:, | and )\d+)*(?:, | and )?)+"
TOTAL = r"r\d+c\d+(?:[+×]r\d+c\d+)*"


def cells_in(text):
    return [(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", text)]


def numbers_in(text):
    return [int(number.replace("−", "-")) for number in re.findall(r"−?\d+", text)]


class Reader:
    def __init__(self, puzzle, entries=(), marks=()):
        self.puzzle, self.digits = puzzle, puzzle.digits
        self.marks = {cell: set(self.digits) for cell in product(range(puzzle.size), repeat=2)}
        self.placed, self.solution = {}, puzzle.solution
        lines = [
            [c for c in self.marks if c[axis] == i] for axis in (0, 1) for i in range(puzzle.size)
        ]
        cages = [] if puzzle.cage_repeats else [cage.cells for cage in puzzle.cages]
        self.groups = [*lines, *puzzle.houses, *cages]
        for grid in puzzle.givens or (), entries:
            for r, row in enumerate(grid):
                for c, digit in enumerate(row):
                    if digit is not None and (r, c) not in self.placed:
                        self._place((r, c), digit)
        for r, row in enumerate(marks):
            for c, pencilled in enumerate(row):
                if pencilled and (r, c) not in self.placed:
                    self.marks[r, c] &= set(pencilled)

    def lines_of(self, cell):
        return [group for group in self.groups if cell in group]

    def _check_statements(self, text):
        """What the English says of the grid and the marks is so, and its arithmetic is right."""
        for cells, digits in re.findall(
            rf"(?:Cells?|But|because) ({CELLS}) cannot be ({NUMBERS})", text
        ):
            if not re.search(rf"So [^.]*\. .*{cells} cannot be {digits}", text):  # told just before
                assert all(self.marks[c].isdisjoint(numbers_in(digits)) for c in cells_in(cells)), (
                    text
                )
        for cells, digits in re.findall(
            rf"(?:Cells?|But|because) ({CELLS}) (?:is|are each) ({NUMBERS})", text
        ):
            assert all(self.marks[c] <= set(numbers_in(digits)) for c in cells_in(cells)), text
        for houses, digits in re.findall(rf"({HOUSES}) already ha\w+ ({NUMBERS})", text.lower()):
            for kind, places in re.findall(r"(row|column)s? ([^rc]+)", houses):
                for place in numbers_in(places):
                    held = {d for c, d in self.placed.items() if c[kind == "column"] == place - 1}
                    assert held >= set(numbers_in(digits)), text
        totals = [(t, v) for v, t in re.findall(rf"(?:leaves|=) (−?\d+) for ({TOTAL})\.", text)]
        totals += re.findall(
            rf"(?:As|Recall that|\d,) ({TOTAL}) (?:is|must be) ({NUMBERS})[,.]", text
        )
        for total, values in totals if self.solution and "If " not in text else ():
            digits = [self.solution[r][c] for r, c in cells_in(total)]
            assert (prod if "×" in total else sum)(digits) in numbers_in(values), text
        if self.puzzle.digits[-1] <= 9:
            clues = {abs(cage.target) for cage in self.puzzle.cages}
            assert all(n <= 1000 or n in clues for n in map(abs, numbers_in(text))), text

    def follow(self, step):
        """Make the step, after checking whatever can be checked from the marks alone."""
        assert re.fullmatch(r"[A-Z].*\.", step.text) and step.cells
        if step.technique == "trial":
            self._check_trial(step)
        else:
            self._check_statements(step.text)
        if step.technique in CAGE_TECHNIQUES and step.eliminated:
            self.check_cage(step)
        for row, column, digit in step.eliminated:
            assert f"r{row + 1}c{column + 1}" in step.text
            assert (row, column) in step.cells
            self.marks[row, column].remove(digit)
        for row, column, digit in step.placed:
            assert f"r{row + 1}c{column + 1}" in step.text
            assert self._is_forced(step, (row, column), digit)
            self._place((row, column), digit)

    def take_on_trust(self, step):
        for row, column, digit in step.eliminated:
            self.marks[row, column].discard(digit)
        for row, column, digit in step.placed:
            self._place((row, column), digit)

    def _is_forced(self, step, cell, digit):
        if step.technique == "given":
            return self.puzzle.cages[step.cages[0]].target == digit
        if step.technique == "hidden single":
            return any(
                [other for other in line if digit in self.marks[other]] == [cell]
                for line in self.lines_of(cell)
                if len(line) == self.puzzle.size
            )
        return step.technique == "supposition" or self.marks[cell] == {digit}

    def _place(self, cell, digit):
        assert cell not in self.placed and digit in self.marks[cell]
        self.placed[cell] = digit
        for line in self.lines_of(cell):
            for other in line:
                self.marks[other].discard(digit)
        self.marks[cell] = {digit}

    def _fillings(self, cage):
        groups = [group for group in self.groups if len({*group} & {*cage.cells}) > 1]
        for digits in product(*(self.marks[cell] for cell in cage.cells)):
            held = dict(zip(cage.cells, digits, strict=True))
            in_groups = [[held[cell] for cell in group if cell in held] for group in groups]
            if all(len(set(x)) == len(x) for x in in_groups) and meets(
                cage.op, cage.target, digits
            ):
                yield digits

    def check_cage(self, step):
        cage = self.puzzle.cages[step.cages[0]]
        assert grid_clue(cage, is_killer(self.puzzle)) + " cage" in step.text
        if len(cage.cells) <= 4:
            for digits in self._fillings(cage):
                used = {(*cell, digit) for cell, digit in zip(cage.cells, digits, strict=True)}
                assert used.isdisjoint(step.eliminated)

    def _check_trial(self, step):
        assert step.chain[0].placed == step.eliminated
        reader = copy.copy(self)
        reader.marks, reader.placed = copy.deepcopy(self.marks), dict(self.placed)
        reader.solution = None
        for inner in step.chain:
            assert inner.text in step.text
            reader.follow(inner)
        end = step.chain[-1]
        assert end.technique == "contradiction"
        left = set().union(*(reader.marks[cell] for cell in end.cells))
        if end.cages:
            cage = self.puzzle.cages[end.cages[0]]
            assert len(cage.cells) > 6 or not any(reader._fillings(cage))
        else:
            assert len(left) < len(end.cells)
