import subprocess
import sys

import pytest

from kenken_cp.drawing.fonts import KNOWN_WIDTHS, face, width_of

WITHOUT_LIBRARIES = """
import sys
sys.modules.update(reportlab=None, PIL=None, fontTools=None)
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.drawing import grid, svg, terminal
cage = Cage("*", 10**99, [(0, 0), (0, 1)])
puzzle = Puzzle(2, [cage], digits=[-1, 7], givens=[[-1, None]] * 2, houses=[[(0, 0), (1, 0)]])
svg.svg_text(grid.grid_figure(puzzle, 30), terminal.draw_grid(puzzle))
"""


def test_the_known_widths_are_the_fonts_own():
    for font, widths in KNOWN_WIDTHS.items():
        for character in widths:
            assert width_of(character, 1, font) == pytest.approx(
                face(font[0]).stringWidth(character, 1)
            )


def test_a_grid_is_drawn_as_text_and_as_svg_without_any_library():
    subprocess.run([sys.executable, "-c", WITHOUT_LIBRARIES], check=True)
