"""`prompt`."""

from collections.abc import Iterator

from kenken_cp.core.digits import digits_in_words
from kenken_cp.core.geometry import cell_name
from kenken_cp.core.operators import ARITHMETIC, OPERATORS, Op, meanings
from kenken_cp.core.puzzle import Puzzle, geometry_of, given_digits, require_puzzle
from kenken_cp.core.rules import rules_of

_CELL_NAMES = "r1c2 is the cell in the first row from the top and the second column from the left"


def prompt(puzzle: Puzzle) -> str:
    """The rules that this puzzle needs, its cages, and the form of the answer.

    Nothing that travels with the puzzle is told: not its solution, nor a player's entries.
    """
    require_puzzle(puzzle)
    size = puzzle.size
    lines = [
        f"Solve this {size}x{size} {_kind(puzzle)} puzzle.",
        "",
        f"Fill the grid so that every row and every column holds each of the digits "
        f"{digits_in_words(puzzle.digits)} exactly once.",
        *_cage_lines(puzzle),
        *_house_lines(puzzle),
        *_given_lines(puzzle),
        "",
        f"End your reply with the filled grid: {size} lines, from the top row down, each with "
        f"{size} digits separated by spaces. The last grid in your reply is taken as your answer.",
    ]
    return "\n".join(lines) + "\n"


def _kind(puzzle: Puzzle) -> str:
    if not puzzle.cages:
        return "sudoku"
    return "killer sudoku" if "killer" in (rules_of(puzzle) or ()) else "KenKen"


def _cage_lines(puzzle: Puzzle) -> Iterator[str]:
    if not puzzle.cages:
        yield f"Below, {_CELL_NAMES}."
        return
    is_covered = sum(len(cage.cells) for cage in puzzle.cages) == puzzle.size**2
    repeats = "A digit may repeat within a cage, but never within a row or a column."
    yield (
        f"{'The grid is divided into' if is_covered else 'Some cells are grouped in'} cages. "
        "A cage's clue is a target and an operator, and its digits, taken in some order, must meet "
        f"the clue. {repeats if puzzle.cage_repeats else 'No digit may repeat within a cage.'}"
    )
    yield from ("", "Operators:", *_operator_rules({cage.op for cage in puzzle.cages}))
    yield from ("", f"Cages, where {_CELL_NAMES}:")
    for cage in sorted(puzzle.cages, key=lambda cage: cage.cells):
        yield f"{cage.clue}: {' '.join(map(cell_name, cage.cells))}"


def _house_lines(puzzle: Puzzle) -> Iterator[str]:
    if houses := geometry_of(puzzle).extra_houses:
        yield from ("", "No digit may repeat within any of these groups of cells either:")
    for house in houses:
        yield f"{house.kind.capitalize()} {house.number}: {' '.join(map(cell_name, house.cells))}"


def _given_lines(puzzle: Puzzle) -> Iterator[str]:
    if givens := given_digits(puzzle):
        yield from ("", "These digits are given:")
        yield ", ".join(f"{cell_name(cell)} = {digit}" for cell, digit in givens.items())


def _operator_rules(ops: set[Op]) -> Iterator[str]:
    needed = {operator for op in ops for operator in meanings(op)}
    for symbol, operator in OPERATORS.items():
        if operator in needed:
            shown = "No operator" if symbol == Op.GIVEN else symbol
            yield f"{shown} ({operator.name}): {operator.rule}"
    if Op.HIDDEN in ops:
        yield f"{Op.HIDDEN} (hidden): The operator is one of {' '.join(ARITHMETIC)}."
