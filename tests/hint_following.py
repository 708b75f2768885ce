"""How long the steps of explanations and hints are, in words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from statistics import mean

from kenken_cp import Puzzle, Step, hint
from kenken_cp.formats.entries import entries_of, marks_of

MOST_WORDS = 40


def words_in(steps: Iterable[Step]) -> list[int]:
    """For each step that is not a trial, or for each of its parts."""
    read = [part for step in steps if not step.chain for part in step.parts or [step]]
    return [len(part.text.split()) for part in read]


def share_short(lengths: Sequence[int]) -> float:
    return mean(length <= MOST_WORDS for length in lengths)


def hinted_steps(puzzle: Puzzle) -> Iterator[Step]:
    return (step for _, step in hinted_positions(puzzle))


def hinted_positions(puzzle: Puzzle) -> Iterator[tuple[Puzzle, Step]]:
    """Where a player stands who applies each hint to their marks, and what they are told."""
    size = puzzle.size
    grid: list[list[int | None]] = [[None] * size for _ in range(size)]
    marks = [[set(puzzle.digits) for _ in range(size)] for _ in range(size)]
    while steps := hint(puzzle, grid, marks=marks).steps:
        pencilled = marks_of(puzzle, marks)
        yield replace(puzzle, grid=entries_of(puzzle, grid), marks=pencilled), steps[0]
        for row, column, digit in steps[0].eliminated:
            marks[row][column].remove(digit)
        for row, column, digit in steps[0].placed:
            grid[row][column] = digit
            for other in range(size):
                marks[row][other].discard(digit)
                marks[other][column].discard(digit)
