"""The single changes that keep a chosen solution, and never leave a cage in more pieces."""

from collections.abc import Iterable, Iterator
from itertools import islice, product

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.geometry import Cells, piece_count
from kenken_cp.core.operators import Op, has_linear_forms, holds
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.backends.isolation import needs_isolation
from kenken_cp.solving.diagnosis import changes
from kenken_cp.solving.nearby import exchanged_solutions
from kenken_cp.solving.solutions import Solutions
from kenken_cp.solving.verdicts import Fix

# What one fix changes: a cage's index and its cells, or None and one cell that is in no cage.
Place = tuple[int | None, Cells]

# On this many cells any operator can be listed.
_ALWAYS_LISTED = 3
_MOST_KNOWN = 64
# Up to here solutions can be listed quickly, however large the cages.
_LARGEST_QUICK_SIZE = 7


def find_fix(puzzle: Puzzle, known: list[Grid], settings: Settings) -> Fix | None:
    """One change that is enough. The solutions that it comes across are added to `known`."""
    model = Model.of(puzzle, settings.deadline)
    is_slow = puzzle.size > _LARGEST_QUICK_SIZE and needs_isolation(model)
    if is_slow:
        more = list(islice(exchanged_solutions(model, known[0], settings.deadline), _MOST_KNOWN))
    else:
        more = Solutions(puzzle, "auto", settings).search(_MOST_KNOWN)
    known += [grid for grid in dict.fromkeys(more) if grid not in known]
    tried = set()
    for kept in known:
        settings.deadline.check()
        for fix in _proposals(puzzle, kept, known):
            cages = cages_after(puzzle, fix)
            if fix in tried or sum(meets(cages, grid) for grid in known) > 1:
                continue
            tried.add(fix)
            # Where solving is slow, a solution close by rejects most of them sooner.
            nearby = exchanged_solutions(model, kept, settings.deadline) if is_slow else ()
            if not any(meets(cages, other) for other in nearby) and (
                len(changes.brief_solutions(with_fix(puzzle, fix), settings)) == 1
            ):
                return fix
    return None


def _proposals(puzzle: Puzzle, kept: Grid, known: list[Grid]) -> Iterator[Fix]:
    """Changes that `kept` meets, at the places where it differs from every other solution."""
    telling = [
        (index, cells)
        for index, cells in places_of(puzzle)
        if all(any(grid[r][c] != kept[r][c] for r, c in cells) for grid in known if grid != kept)
    ]
    for kind in other_clues, new_givens:
        for place in telling:
            yield from kind(puzzle, place, kept)


def places_of(puzzle: Puzzle) -> list[Place]:
    caged = {cell for cage in puzzle.cages for cell in cage.cells}
    every_cell = product(range(puzzle.size), range(puzzle.size))
    places: list[Place] = [(index, cage.cells) for index, cage in enumerate(puzzle.cages)]
    return places + [(None, (cell,)) for cell in every_cell if cell not in caged]


def other_clues(puzzle: Puzzle, place: Place, kept: Grid) -> Iterator[Fix]:
    index, cells = place
    if index is not None:
        cage = puzzle.cages[index]
        for op, target in _fitting_clues(puzzle, cage, cage.op, kept):
            if op is not cage.op:
                yield Fix(index, op, target, cells)


def new_givens(puzzle: Puzzle, place: Place, kept: Grid) -> Iterator[Fix]:
    """The rest of a cage keeps its operator if it can. Any place but a given has such a fix."""
    index, cells = place
    most_pieces = piece_count(cells)
    for row, column in cells:
        rest = [cell for cell in cells if cell != (row, column)]
        if index is None:
            yield Fix(None, Op.GIVEN, kept[row][column], cells)
        elif rest and piece_count(rest) <= most_pieces:
            cage = puzzle.cages[index]
            clues = _fitting_clues(puzzle, Cage(Op.ADD, cage.target, rest), cage.op, kept)
            op, target = min(clues, key=lambda clue: clue[0] is not cage.op)
            yield Fix(index, Op.GIVEN, kept[row][column], ((row, column),), op, target)


def _fitting_clues(puzzle: Puzzle, cage: Cage, own: Op, kept: Grid) -> list[changes.Clue]:
    """Those that `kept` meets, and that would not look out of place."""
    return [
        (op, target)
        for op, target in changes.clues_met(cage.cells, kept, puzzle, cage.target)
        if op is own
        or (
            not changes.is_unusual(op, cage, puzzle)
            and (len(cage.cells) <= _ALWAYS_LISTED or has_linear_forms(op))
        )
    ]


def cages_after(puzzle: Puzzle, fix: Fix) -> list[Cage]:
    """What takes the place of the cage: itself changed, and then any given."""
    new = Cage(fix.op, fix.target, fix.cells)
    if fix.cage is None or fix.rest_op is None or fix.rest_target is None:
        return [new]
    rest = [cell for cell in puzzle.cages[fix.cage].cells if cell not in fix.cells]
    return [Cage(fix.rest_op, fix.rest_target, rest), new]


def with_fix(puzzle: Puzzle, fix: Fix) -> Puzzle:
    """Every cage keeps its index, and a new one comes last."""
    if fix.cage is None:
        return changes.with_given(puzzle, fix.cells[0], fix.target)
    cage, *given = cages_after(puzzle, fix)
    return changes.changed(puzzle, {fix.cage: cage}, given)


def meets(cages: Iterable[Cage], grid: Grid) -> bool:
    return all(holds(c.op, c.target, [grid[row][column] for row, column in c.cells]) for c in cages)
