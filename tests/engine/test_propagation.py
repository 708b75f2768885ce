import random
from itertools import islice

import pytest
from hypothesis import given

from kenken_cp.core.checker import broken_rule
from kenken_cp.core.geometry import geometry
from kenken_cp.engine.board import layout_of
from kenken_cp.engine.pure import PureEngine
from kenken_cp.model.model import Model
from tests.brute_force import all_solutions, solutions
from tests.strategies import any_puzzles, any_sudokus
from tests.support import drawn


def hidden_singles_one_by_one(size, candidates):
    lines = [range(r * size, (r + 1) * size) for r in range(size)]
    lines += [range(c, size * size, size) for c in range(size)]
    forced = [0] * size**2
    for line in lines:
        for digit in range(size):
            places = [cell for cell in line if candidates[cell] >> digit & 1]
            if not places:
                return [0] * size**2
            if len(places) == 1:
                forced[places[0]] |= 1 << digit
    return [force or mask for force, mask in zip(forced, candidates, strict=True)]


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 16, 23])
def test_hidden_singles_on_the_whole_board_at_once(size):
    rng, layout = random.Random(size), layout_of(geometry(size))
    for _ in range(20):
        candidates = [
            1 << rng.randrange(size) | 1 << rng.randrange(size) | 1 << sum(divmod(i, size)) % size
            for i in range(size * size)
        ]
        candidates[0] = 1 << rng.randrange(size)
        board = layout.place_hidden_singles(layout.pack(candidates))
        assert layout.unpack(board) == hidden_singles_one_by_one(size, candidates)


@given(any_puzzles(max_size=4, largest_cage=12, variants=True))
def test_propagation_keeps_every_solution(puzzle):
    model = Model.of(puzzle)
    masks = PureEngine(model).propagate()
    for solution in all_solutions(puzzle):
        assert all(map(int.__and__, masks, model.digits.masks_of(solution)))


@given(any_sudokus(max_size=5))
def test_the_search_finds_the_solutions_of_any_houses_with_or_without_implied_sums(puzzle):
    expected = list(islice(solutions(puzzle), 40))
    for model in Model.of(puzzle), Model.of(puzzle).with_implied_sums():
        found = list(map(model.digits.grid_of, islice(PureEngine(model).solutions(), 40)))
        assert len(set(found)) == len(found) == len(expected)
        assert set(found) == set(expected) or len(found) == 40
        assert not any(broken_rule(puzzle, grid) for grid in found)


def test_a_digit_that_a_cage_must_put_in_a_row_leaves_the_rest_of_it():
    puzzle = drawn("aabb cccc dddd eeee", a="3+", b="1-", c="10+", d="10+", e="10+")
    assert PureEngine(Model.of(puzzle)).propagate()[:4] == [0b11, 0b11, 0b1100, 0b1100]
