"""Sample clues and a worked example, made from a book's own digits and operators.

The example always has these cages and this solution, so that each language can word its steps:

    A A B      first   second  middle
    C . B      second  middle  first
    C D D      middle  first   second

The middle cell is given, and no other pair of digits meets the clue of C. The rest is then forced.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from kenken_cp.core.digits import Digits
from kenken_cp.core.geometry import Cell, boxes_of
from kenken_cp.core.operators import OPERATORS, Op, Operator, holds, meanings
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.drawing.grid import grid_figure
from kenken_cp.drawing.grid_notes import printed
from kenken_cp.drawing.outline import grid_clue, only_in
from kenken_cp.drawing.shapes import in_rows
from kenken_cp.publishing.pages.column import Column
from kenken_cp.publishing.phrases import Phrasebook
from kenken_cp.publishing.rule_texts import operators_in

_MIDDLE = ((1, 1),)
_A, _B, _C, _D = ((0, 0), (0, 1)), ((0, 2), (1, 2)), ((1, 0), (2, 0)), ((2, 1), (2, 2))
_DIGITS_TRIED = 6
_EASY_TARGET = 100
_GAP = 12.0

# A killer's example is always this one, in which the total of the first box gives a first digit.
KILLER = Puzzle(
    4,
    [
        Cage(Op.ADD, 3, [(0, 0), (0, 1)]),
        Cage(Op.ADD, 8, [(0, 2), (0, 3), (1, 3)]),
        Cage(Op.ADD, 9, [(1, 0), (1, 1), (1, 2)]),
        Cage(Op.ADD, 7, [(2, 0), (3, 0), (3, 1)]),
        Cage(Op.ADD, 7, [(2, 1), (2, 2)]),
        Cage(Op.ADD, 6, [(2, 3), (3, 2), (3, 3)]),
    ],
    houses=boxes_of(4),
    cage_repeats=False,
    solution=[[2, 1, 3, 4], [3, 4, 2, 1], [1, 3, 4, 2], [4, 2, 1, 3]],
)
_KILLER_FIRST_CELLS = [(1, 2)]


class Sample(NamedTuple):
    """`left`, an operator and `right` make `target`."""

    left: int
    right: int
    target: int


class _Step(NamedTuple):
    known: Collection[Cell]
    shaded: Collection[Cell]
    text: str


def write_examples(column: Column, kinds: Mapping[str, Sequence[Puzzle]]) -> None:
    words, puzzles = column.design.language, kinds.get("cages", ())
    heading = words.say("example.heading")
    digits = min((puzzle.digits for puzzle in puzzles if puzzle.size >= 3), key=len, default=())
    if example := worked_example(digits, operators_in(puzzles)):
        _write_steps(column, heading, example, list(_steps(example, words)))
    if "killer" in kinds:
        every = [cell for cage in KILLER.cages for cell in cage.cells]
        first = _Step(_KILLER_FIRST_CELLS, _KILLER_FIRST_CELLS, words.say("sudoku.step_1"))
        last = _Step(every, (), words.say("sudoku.step_2"))
        _write_steps(column, f"{heading} · {words.say('kinds.killer')}", KILLER, [first, last])


def _steps(example: Puzzle, words: Phrasebook) -> Iterator[_Step]:
    first, second, middle = map(printed, (example.solution or ())[0])
    digits = words.notes.listed(example.digits)
    values = {"digits": digits, "first": first, "second": second, "middle": middle}
    clues = {cage.cells: grid_clue(cage) for cage in example.cages}
    known: tuple[Cell, ...] = ()
    for number, cells in enumerate([_MIDDLE, _C, _A, _B + _D], 1):
        known += cells
        text = words.say(f"example.step_{number}", clue=clues.get(cells), **values)
        yield _Step(known, cells, text)


def _write_steps(column: Column, heading: str, puzzle: Puzzle, steps: Sequence[_Step]) -> None:
    design = column.design
    across = 2 if column.width > 42 * design.body.size else 1
    width = (column.width + 2 * _GAP) / across - 2 * _GAP
    cell = 44 if design.large_print else min(max(0.5 * width / puzzle.size, 18), 34)
    panels = []
    for number, (known, shaded, text) in enumerate(steps, 1):
        entries = only_in(known, puzzle.solution or ())
        grid = grid_figure(puzzle, cell, entries, shaded, design.grid_style)
        beside = Column(design, width - grid.width - _GAP)
        beside.text(design.language.say("example.step", number=number), design.style(bold=True))
        beside.text(text, design.style(9.5))
        panels.append(beside.right_of(grid, _GAP))
    column.subheading(heading)
    for start in range(0, len(panels), across):
        row = in_rows(panels[start : start + across], across, 2 * _GAP)
        column.add(row, after=_GAP, stays_with_next=start + across < len(panels))


def sample_of(op: Op, digits: Digits) -> Sample | None:
    """The pair that shows the operator best: with a small target that is neither of the two."""

    def dullness(sample: Sample) -> tuple[bool, bool, int, int]:
        repeats = sample.target in (sample.left, sample.right)
        trivial = sum(number < 2 for number in sample)
        return abs(sample.target) > _EASY_TARGET, repeats, trivial, sum(map(abs, sample))

    pairs = combinations(digits[: 2 * _DIGITS_TRIED], 2)
    samples = [sample for pair in pairs for sample in _samples(OPERATORS[op], pair)]
    return min(samples, key=dullness, default=None)


def worked_example(digits: Digits, operators: Sequence[Op]) -> Puzzle | None:
    """One on three of the digits, with as many of the operators as can be. There may be none."""
    positive_first = sorted(digits, key=lambda digit: digit <= 0)
    triples = combinations(positive_first[:_DIGITS_TRIED], 3)
    examples = (_example(order, operators) for triple in triples for order in permutations(triple))

    def merit(example: Puzzle) -> tuple[int, int]:
        return len({cage.op for cage in example.cages}), -len(example.cages)

    return max(filter(None, examples), key=merit, default=None)


def _samples(operator: Operator, pair: Sequence[int]) -> Iterator[Sample]:
    """With the larger digit first, if that gives a result."""
    for left, right in permutations(sorted(pair, reverse=True)):
        if (target := operator.value((left, right))) is not None:
            yield Sample(left, right, target)
            return


def _example(digits: Sequence[int], operators: Sequence[Op]) -> Puzzle | None:
    first, middle, second = digits
    solution = (first, second, middle), (second, middle, first), (middle, first, second)
    used = Counter[Op]()

    def cage_on(cells: tuple[Cell, ...], not_met_by: Sequence[Digits] = ()) -> Cage | None:
        pair = [solution[row][column] for row, column in cells]
        for op in sorted(operators, key=lambda op: used[op]):
            for sample in (each for meaning in meanings(op) for each in _samples(meaning, pair)):
                if not any(holds(op, sample.target, other) for other in not_met_by):
                    used[op] += 1
                    return Cage(op, sample.target, cells)
        return None

    left, top = cage_on(_C, [(first, second), (first, middle)]), cage_on(_A)
    if left is None or top is None:
        return None
    cages = [Cage(Op.GIVEN, middle, _MIDDLE), left, top]
    for cells in _B, _D:
        cage = cage_on(cells)
        cages += [cage] if cage else [Cage(Op.GIVEN, solution[r][c], [(r, c)]) for r, c in cells]
    return Puzzle(3, cages, digits=digits, solution=solution)
