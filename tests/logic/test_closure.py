import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenken_cp import GaveUpError, grade
from kenken_cp.engine.pure import PureEngine
from kenken_cp.logic.closure import Closures, level_of
from kenken_cp.logic.ladder import TRIAL
from kenken_cp.logic.levels import LEVELS
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques import PROPAGATED, TECHNIQUES, techniques_of
from kenken_cp.model.masks import spare_count
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline
from tests.brute_force import all_solutions
from tests.logic.samples import turned, turned_cell, unique_puzzle, unique_puzzles, unique_sudokus
from tests.strategies import any_puzzles, any_sudokus, random_sudoku, solvable_puzzles
from tests.support import drawn

pytestmark = pytest.mark.slow

levels = st.sampled_from(LEVELS[-2::-1])
puzzles = (
    solvable_puzzles(min_size=4, max_size=6, largest_cage=6, variants=True)
    | solvable_puzzles(min_size=4, largest_cage=12, variants=True)
    | st.builds(random_sudoku, st.integers(4, 6), st.integers(0, 2**32))
)


def closure(puzzle, level, start=None, deadline=None):
    return Closures(PureEngine(Model.of(puzzle), deadline or Deadline())).at(level, start)


def solved(puzzle, grid):
    return Model.of(puzzle).digits.masks_of(grid)


def is_within(narrower, wider):
    return all(few & many == few for few, many in zip(narrower, wider, strict=True))


def one_move_at_a_time(puzzle, techniques, rng):
    """The marks on which the techniques are stuck, taking any deduction of the lightest."""
    position = Position(PureEngine(Model.of(puzzle)))
    techniques = [each for each in techniques_of(position.engine.model) if each in techniques]
    while found := next(filter(None, (list(t.find(position)) for t in techniques)), None):
        deduction = rng.choice(found)
        if deduction.placed:
            position.place(*deduction.placed)
        else:
            position.remove(deduction.removed)
    return position.marks


@given(any_puzzles(max_size=4, variants=True) | any_sudokus(max_size=4), levels)
def test_every_solution_survives_and_nothing_else_is_called_one(puzzle, level):
    solutions = [solved(puzzle, grid) for grid in all_solutions(puzzle)]
    masks = closure(puzzle, level)
    assert all(is_within(solution, masks) for solution in solutions)
    if masks and not spare_count(masks):
        assert solutions == [masks]


@given(puzzles, levels, st.randoms())
def test_it_reaches_what_the_steps_do_in_any_order(puzzle, level, rng):
    techniques = [t for t in TECHNIQUES if LEVELS.index(t.level) <= LEVELS.index(level)]
    assert closure(puzzle, level) == one_move_at_a_time(puzzle, techniques, rng)


@given(puzzles, st.randoms())
def test_the_lightest_techniques_are_the_propagation(puzzle, rng):
    assert one_move_at_a_time(puzzle, PROPAGATED, rng) == PureEngine(Model.of(puzzle)).propagate()


@given(puzzles, levels, st.integers(1, 7))
def test_a_turned_puzzle_reaches_the_turned_marks(puzzle, level, turn):
    size = puzzle.size
    other = closure(turned(puzzle, turn), level)
    for cell, digits in enumerate(closure(puzzle, level)):
        row, column = turned_cell(divmod(cell, size), size, turn)
        assert other[row * size + column] == digits


@given(puzzles, levels, st.integers(0, 2**32))
def test_fewer_candidates_at_the_start_leave_no_more_at_the_end(puzzle, level, seed):
    size, rng = puzzle.size, random.Random(seed)
    solution, start = solved(puzzle, puzzle.solution), Model.of(puzzle).open_masks()
    for cell in rng.choices(range(size * size), k=size):
        start[cell] = start[cell] & ~(1 << rng.randrange(size)) | solution[cell]
    narrower = closure(puzzle, level, start)
    assert is_within(narrower, closure(puzzle, level))
    assert is_within(solution, narrower)


@given(unique_puzzles())
def test_the_level_is_the_lowest_that_finishes(puzzle):
    solution = solved(puzzle, puzzle.solution)
    finishing = [level for level in LEVELS if closure(puzzle, level) == solution]
    assert level_of(puzzle) == [*finishing, "extreme"][0]


@settings(max_examples=25)
@given(unique_puzzles(max_size=5) | unique_sudokus())
def test_the_hardest_technique_is_the_heaviest_that_grade_lists(puzzle):
    used = grade(puzzle).techniques
    listed = [each for each in (*TECHNIQUES, TRIAL) if each.name in used]
    hardest = Closures(PureEngine(Model.of(puzzle))).hardest_technique()
    assert not listed or hardest == listed[-1].name


def test_easy_does_not_match_fillings_to_cells():
    # The 25* cage holds 1, 5 and 5, and only its shape tells that the 1 is in the corner.
    puzzle = drawn("aabbb abbbb bbbbb bbbbb bbbbb", a="25*", b="64+")
    assert closure(puzzle, "easy")[0] == 0b10001
    assert closure(puzzle, "medium")[0] == 0b1


def test_techniques_go_from_light_to_heavy_and_easy_to_hard():
    for key in lambda t: t.weight, lambda t: LEVELS.index(t.level):
        assert sorted(TECHNIQUES, key=key) == list(TECHNIQUES)


@pytest.mark.parametrize("level", LEVELS)
def test_it_stops_at_the_deadline(level):
    with pytest.raises(GaveUpError):
        closure(unique_puzzle(6, 1), level, deadline=Deadline(1e-9))
