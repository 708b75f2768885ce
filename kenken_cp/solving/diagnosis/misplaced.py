"""A slip in the cage grid: one cell was given to the wrong cage."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from kenken_cp.core.errors import GaveUpError, PuzzleError
from kenken_cp.core.geometry import Cell, neighbours, piece_count
from kenken_cp.core.operators import ANY_CELLS, CLASSIC, OPERATORS, Op
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.diagnosis.changes import brief_solutions, changed, operators_of
from kenken_cp.solving.verdicts import Misplaced


def split_cages(puzzle: Puzzle) -> list[int]:
    return [index for index, cage in enumerate(puzzle.cages) if piece_count(cage.cells) > 1]


def find_misplaced(
    puzzle: Puzzle, involving: Collection[int], settings: Settings
) -> Misplaced | None:
    """A move into or out of one of these cages that leaves both whole, and the puzzle unique."""
    unknown = Op.ADD if operators_of(puzzle) == [Op.ADD] else Op.HIDDEN
    with suppress(GaveUpError):
        for cell, source, destination in _moves(puzzle, involving):
            giver, taker = puzzle.cages[source], puzzle.cages[destination]
            left, grown = [c for c in giver.cells if c != cell], [*taker.cells, cell]
            if piece_count(left) == piece_count(grown) == 1 and len(grown) <= _most_cells(taker):
                # A pair that lost a cell was read as a given, so its operator is no longer known.
                op = unknown if taker.op is Op.GIVEN else taker.op
                moved = {
                    source: Cage(giver.op, giver.target, left),
                    destination: Cage(op, taker.target, grown),
                }
                with suppress(PuzzleError):  # the move may make no puzzle at all
                    if len(brief_solutions(changed(puzzle, moved), settings)) == 1:
                        return Misplaced(cell, destination)
    return None


def _moves(puzzle: Puzzle, involving: Collection[int]) -> Iterator[tuple[Cell, int, int]]:
    owner = {cell: index for index, cage in enumerate(puzzle.cages) for cell in cage.cells}
    for cell, source in owner.items():
        for destination in sorted({owner[n] for n in neighbours(cell) if n in owner} - {source}):
            if source in involving or destination in involving:
                yield cell, source, destination


def _most_cells(cage: Cage) -> int:
    return ANY_CELLS if cage.op in CLASSIC else OPERATORS[cage.op].most_cells
