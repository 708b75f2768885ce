"""A reader who follows steps with pencil marks, and shares no code with the techniques."""

import copy
import re
from itertools import product

from kenken_cp.core.puzzle import printed_clue
from tests.brute_force import meets


class Reader:
    def __init__(self, puzzle, entries=(), marks=()):
        self.puzzle, self.digits = puzzle, puzzle.digits
        self.marks = {cell: set(self.digits) for cage in puzzle.cages for cell in cage.cells}
        self.placed = {}
        for r, row in enumerate(entries):
            for c, digit in enumerate(row):
                if digit is not None:
                    self._place((r, c), digit)
        for r, row in enumerate(marks):
            for c, pencilled in enumerate(row):
                if pencilled and (r, c) not in self.placed:
                    self.marks[r, c] &= set(pencilled)

    def lines_of(self, cell):
        return [[other for other in self.marks if other[axis] == cell[axis]] for axis in (0, 1)]

    def follow(self, step):
        """Make the step, after checking whatever can be checked from the marks alone."""
        assert re.fullmatch(r"[A-Z].*\.", step.text) and step.cells
        if step.technique == "trial":
            self._check_trial(step)
        elif step.technique in ("cage digits", "cage candidates") and step.eliminated:
            self.check_cage(step)
        for row, column, digit in step.eliminated:
            assert f"r{row + 1}c{column + 1}" in step.text or re.search(
                "empty cells|candidates go", step.text
            )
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
        for digits in product(*(self.marks[cell] for cell in cage.cells)):
            in_lines = {
                (axis, cell[axis], digit)
                for cell, digit in zip(cage.cells, digits, strict=True)
                for axis in (0, 1)
            }
            if len(in_lines) == 2 * len(digits) and meets(cage.op, cage.target, digits):
                yield digits

    def check_cage(self, step):
        cage = self.puzzle.cages[step.cages[0]]
        assert printed_clue(cage) in step.text
        if len(cage.cells) <= 4:
            for digits in self._fillings(cage):
                used = {(*cell, digit) for cell, digit in zip(cage.cells, digits, strict=True)}
                assert used.isdisjoint(step.eliminated)

    def _check_trial(self, step):
        assert step.chain[0].placed == step.eliminated
        reader = copy.copy(self)
        reader.marks, reader.placed = copy.deepcopy(self.marks), dict(self.placed)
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
