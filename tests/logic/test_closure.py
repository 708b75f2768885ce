import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kenken_cp import GaveUpError
from kenken_cp.engine.board import layout_of
from kenken_cp.engine.propagation import Propagator
from kenken_cp.logic.closure import closure, level_of
from kenken_cp.logic.levels import LEVELS
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques import PROPAGATED, TECHNIQUES
from kenken_cp.runtime.deadline import Deadline
from tests.brute_force import all_solutions
from tests.logic.samples import turned, turned_cell, unique_puzzle, unique_puzzles
from tests.strategies import any_puzzles, solvable_puzzles
from tests.support import drawn

levels = st.sampled_from(LEVELS[-2::-1])
puzzles = solvable_puzzles(min_size=4, max_size=6, largest_cage=6) | solvable_puzzles(
    min_size=4, largest_cage=12
)


def one_move_at_a_time(puzzle, techniques, rng):
    """The board on which the techniques are stuck, taking any deduction of the lightest."""
    position = Position(Propagator(puzzle.size, puzzle.cages))
    while found := next(filter(None, (list(t.find(position)) for t in techniques)), None):
        deduction = rng.choice(found)
        if deduction.placed:
            position.place(*deduction.placed)
        else:
            position.remove(deduction.removed)
    return layout_of(puzzle.size).pack(position.marks)


@given(any_puzzles(max_size=4), levels)
def test_every_solution_survives_and_nothing_else_is_called_one(puzzle, level):
    layout, solutions = layout_of(puzzle.size), all_solutions(puzzle)
    board = closure(puzzle.size, puzzle.cages, level)
    for solution in map(layout.from_grid, solutions):
        assert board & solution == solution
    if board and not layout.without_lowest(board):
        assert solutions == {layout.to_grid(board)}


@given(puzzles, levels, st.randoms())
def test_it_reaches_what_the_steps_do_in_any_order(puzzle, level, rng):
    techniques = [t for t in TECHNIQUES if LEVELS.index(t.level) <= LEVELS.index(level)]
    assert closure(puzzle.size, puzzle.cages, level) == one_move_at_a_time(puzzle, techniques, rng)


@given(puzzles, st.randoms())
def test_the_lightest_techniques_are_the_propagation(puzzle, rng):
    board = Propagator(puzzle.size, puzzle.cages).start()
    assert one_move_at_a_time(puzzle, PROPAGATED, rng) == board


@given(puzzles, levels, st.integers(1, 7))
def test_a_turned_puzzle_reaches_the_turned_board(puzzle, level, turn):
    size, layout = puzzle.size, layout_of(puzzle.size)
    marks = layout.unpack(closure(size, puzzle.cages, level))
    other = layout.unpack(closure(size, turned(puzzle, turn).cages, level))
    for cell, digits in enumerate(marks):
        row, column = turned_cell(divmod(cell, size), size, turn)
        assert other[row * size + column] == digits


@given(puzzles, levels, st.integers(0, 2**32))
def test_fewer_candidates_at_the_start_leave_no_more_at_the_end(puzzle, level, seed):
    size, layout, rng = puzzle.size, layout_of(puzzle.size), random.Random(seed)
    solution = layout.from_grid(puzzle.solution)
    dropped = sum(1 << bit for bit in rng.sample(range(layout.full.bit_length()), size))
    narrower = closure(size, puzzle.cages, level, board=layout.full & ~dropped | solution)
    assert narrower & closure(size, puzzle.cages, level) == narrower
    assert narrower & solution == solution


@given(unique_puzzles())
def test_the_level_is_the_lowest_that_finishes(puzzle):
    solution = layout_of(puzzle.size).from_grid(puzzle.solution)
    finishing = [x for x in LEVELS if closure(puzzle.size, puzzle.cages, x) == solution]
    assert level_of(puzzle) == [*finishing, "extreme"][0]


def test_easy_does_not_match_fillings_to_cells():
    # The 25* cage holds 1, 5 and 5, and only its shape tells that the 1 is in the corner.
    puzzle = drawn("aabbb abbbb bbbbb bbbbb bbbbb", a="25*", b="64+")
    layout = layout_of(5)
    assert layout.unpack(closure(5, puzzle.cages, "easy"))[0] == 1 << 1 | 1 << 5
    assert layout.unpack(closure(5, puzzle.cages, "medium"))[0] == 1 << 1


def test_techniques_go_from_light_to_heavy_and_easy_to_hard():
    for key in lambda t: t.weight, lambda t: LEVELS.index(t.level):
        assert sorted(TECHNIQUES, key=key) == list(TECHNIQUES)


@pytest.mark.parametrize("level", LEVELS)
def test_it_stops_at_the_deadline(level):
    with pytest.raises(GaveUpError):
        closure(6, unique_puzzle(6, 1).cages, level, Deadline(1e-9))
