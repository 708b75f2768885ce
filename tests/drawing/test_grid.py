import io
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from kenken_cp.drawing.clue_fitting import with_clear_division
from kenken_cp.drawing.grid import answer_figure, grid_figure
from kenken_cp.drawing.outline import grid_clue
from kenken_cp.drawing.png import png_bytes
from kenken_cp.drawing.shapes import Figure, Lettering
from tests.drawing.ink import collisions, ink, striped
from tests.strategies import solvable_puzzles

FULL_PAGE_20 = 511 / 20


def texts(figure):
    return [shape for shape in figure.shapes if isinstance(shape, Lettering)]


def test_collisions_are_noticed():
    figure = grid_figure(striped(2, 4)[0], 40)
    assert collisions([*figure.shapes, Lettering(36, 60, "12", 10)])
    assert collisions([*figure.shapes, Lettering(8, 12, "1", 10)])


@given(solvable_puzzles(max_size=9, largest_cage=8), st.integers(16, 100))
@pytest.mark.slow
def test_each_clue_starts_in_its_first_cell_and_touches_nothing(puzzle, cell):
    figure = grid_figure(puzzle, cell, puzzle.solution)
    assert collisions(figure.shapes) == []
    assert collisions(answer_figure(puzzle, cell, puzzle.solution).shapes) == []
    written = {}
    for text in texts(grid_figure(puzzle, cell)):
        place = text.y // cell, text.x // cell
        written[place] = written.get(place, "") + text.text
    assert written == {cage.cells[0]: grid_clue(cage) for cage in puzzle.cages}


@pytest.mark.parametrize("across", [1, 2, 4])
@pytest.mark.parametrize("cell", [8, 16, FULL_PAGE_20, 48, 100])
def test_no_length_of_clue_touches_a_wall_or_a_digit(cell, across):
    two_figures = ((20,) * 4,) * 4
    for length in [*range(1, 30), 45, 80, 200]:
        figure = grid_figure(striped(4, 10**length - 1, across)[0], cell, two_figures)
        assert collisions(figure.shapes) == []
        assert all(box.bottom <= figure.height for text, box in ink(figure.shapes) if text)


def test_21_digits_stay_legible_in_one_cell_of_a_20x20_and_leave_room_to_write():
    puzzle, square = striped(20, 10**21 - 1)
    assert collisions(grid_figure(puzzle, FULL_PAGE_20, square).shapes) == []
    figure = grid_figure(puzzle, FULL_PAGE_20)
    assert figure.height == figure.width
    assert "".join(text.text for text in texts(figure)) == ("9" * 21 + "×") * 200
    assert all(text.size >= 4 for text in texts(figure))
    assert all(text.y % FULL_PAGE_20 < 0.56 * FULL_PAGE_20 for text in texts(figure))


def test_digits_of_three_figures_fit():
    puzzle, _ = striped(2, 4)
    assert collisions(grid_figure(puzzle, 16, ((256, 100), (199, 200))).shapes) == []


def test_a_4000_digit_target_is_printed_whole_under_the_grid():
    target = 10**4000 // 7
    figure = grid_figure(striped(2, target, across=2)[0], 100)
    mark, *note = texts(figure)
    assert mark.text == "(a)"
    assert "".join(line.text for line in note) == f"(a) at r1c1:{target}×"
    assert all(200 < line.y < figure.height and line.width <= figure.width for line in note)


def test_at_9_pt_a_division_sign_is_three_separate_marks_and_a_plus_is_one():
    def marks_down_the_middle(sign):
        text = Lettering(2, 10, sign, 9)
        figure = Figure(12, 12, list(with_clear_division(text)))
        image = Image.open(io.BytesIO(png_bytes(figure, 72)))
        middle = int(text.x + text.width / 2)
        darkness = [image.getpixel((middle, y)) < 190 for y in range(image.height)]
        return sum(is_dark for is_dark, _ in groupby(darkness))

    assert (marks_down_the_middle("÷"), marks_down_the_middle("+")) == (3, 1)
