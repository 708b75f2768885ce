"""Sample clues and a worked example, made from a book's own digits and operators.

The example always has these cages and this solution, so that each language can word its steps:

    A A B      first   second  middle
    C . B      second  middle  first
    C D D      middle  first   second

The middle cell is given, and no other pair of digits meets the clue of C. The rest is then forced.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from kenken_cp.core.digits import Digits
from kenken_cp.core.geometry import Cell, boxes_of
from kenken_cp.core.operators import OPERATORS, Op, Operator, holds, meanings
from kenken_cp.core.puzzle import Cage, Puzzle

_MIDDLE = ((1, 1),)
_A, _B, _C, _D = ((0, 0), (0, 1)), ((0, 2), (1, 2)), ((1, 0), (2, 0)), ((2, 1), (2, 2))
_DIGITS_TRIED = 6
_EASY_TARGET = 100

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
KILLER_FIRST_CELL = (1, 2)


class Sample(NamedTuple):
    """`left`, an operator and `right` make `target`."""

    left: int
    right: int
    target: int


class ExampleStep(NamedTuple):
    """The cells that a step fills, and the cage that it speaks of."""

    cells: tuple[Cell, ...]
    cage: Cage | None = None


class Example(NamedTuple):
    """The puzzle has its solution stored."""

    puzzle: Puzzle
    steps: tuple[ExampleStep, ...]
    first: int
    second: int
    middle: int


def sample_of(op: Op, digits: Digits) -> Sample | None:
    """The pair that shows the operator best: with a small target that is neither of the two."""

    def dullness(sample: Sample) -> tuple[bool, bool, int, int]:
        repeats = sample.target in (sample.left, sample.right)
        trivial = sum(number < 2 for number in sample)
        return abs(sample.target) > _EASY_TARGET, repeats, trivial, sum(map(abs, sample))

    pairs = combinations(digits[: 2 * _DIGITS_TRIED], 2)
    samples = [sample for pair in pairs for sample in _samples(OPERATORS[op], pair)]
    return min(samples, key=dullness, default=None)


def worked_example(digits: Digits, operators: Sequence[Op]) -> Example | None:
    """One on three of the digits, with as many of the operators as can be. There may be none."""
    positive_first = sorted(digits, key=lambda digit: digit <= 0)
    triples = combinations(positive_first[:_DIGITS_TRIED], 3)
    examples = (_example(order, operators) for triple in triples for order in permutations(triple))

    def merit(example: Example) -> tuple[int, int]:
        cages = example.puzzle.cages
        return len({cage.op for cage in cages}), -len(cages)

    return max(filter(None, examples), key=merit, default=None)


def _samples(operator: Operator, pair: Sequence[int]) -> Iterator[Sample]:
    """With the larger digit first, if that gives a result."""
    for left, right in permutations(sorted(pair, reverse=True)):
        if (target := operator.value((left, right))) is not None:
            yield Sample(left, right, target)
            return


def _example(digits: Sequence[int], operators: Sequence[Op]) -> Example | None:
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
    steps = ExampleStep(_MIDDLE), ExampleStep(_C, left), ExampleStep(_A, top), ExampleStep(_B + _D)
    puzzle = Puzzle(3, cages, digits=digits, solution=solution)
    return Example(puzzle, steps, first, second, middle)
