"""Screenshots: a game in progress, in an app's window."""

from dataclasses import replace
from random import Random

from PIL import Image, ImageDraw, ImageFont

from benchmarks.renderer.boards import board
from benchmarks.renderer.styles import Style, mixed
from kenken_cp.core.puzzle import Puzzle


def in_progress(puzzle: Puzzle, rng: Random) -> Puzzle:
    """The puzzle with some of its solution entered, and pencil marks in some other cells."""
    assert puzzle.solution is not None
    entered, pencilled = rng.choice([0.1, 0.4, 1]), rng.choice([0, 0.15, 0.4])
    grid = [[d if rng.random() < entered else None for d in row] for row in puzzle.solution]
    marks = [
        [
            rng.sample(puzzle.digits, rng.randint(1, 3)) if rng.random() < pencilled else []
            for _ in row
        ]
        for row in grid
    ]
    return replace(puzzle, grid=grid, marks=marks)


def screenshot(puzzle: Puzzle, style: Style, rng: Random) -> Image.Image:
    grid = board(puzzle, style, rng)
    side = grid.width
    if style.window == "cropped":
        return grid
    gap = rng.choice([0, side // 100, side // 25])
    left, top, width, height = {
        "margin": (side // 12, side // 12, side * 7 // 6, side * 7 // 6),
        "phone": (gap, side // 3, side + 2 * gap, 2 * side),
        "desktop": (side // 2, side // 4, 9 * side // 4, 3 * side // 2),
    }[style.window]
    window = Image.new("RGB", (width, height), style.surround)
    if style.window != "margin":
        _header(window, top - gap, style)
        is_phone = style.window == "phone"
        corner = (left, top + side + gap) if is_phone else (left + side + side // 20, top)
        _keypad(window, corner, side // 6, puzzle, style, rng)
    window.paste(grid, (left, top))
    return window


def _header(window: Image.Image, height: int, style: Style) -> None:
    pen = ImageDraw.Draw(window)
    pen.rectangle(
        (0, height // 3, window.width, height), mixed(style.wall_colour, style.paper, 0.2)
    )
    font = ImageFont.truetype(style.font, height // 5)
    pen.text((height // 6, height * 2 // 3), "Puzzle 128   Hard   03:41", style.paper, font, "lm")


def _keypad(
    window: Image.Image,
    corner: tuple[int, int],
    key: int,
    puzzle: Puzzle,
    style: Style,
    rng: Random,
) -> None:
    pen, font = ImageDraw.Draw(window), ImageFont.truetype(style.font, key // 2)
    columns, gap = rng.choice([3, 3, 5]), rng.choice([0, key // 12])
    radius = rng.choice([0, key // 6, key // 2])
    for index, label in enumerate([*puzzle.digits[:9], "?", "×"]):
        x, y = corner[0] + index % columns * key, corner[1] + index // columns * key
        box = x + gap, y + gap, x + key - gap, y + key - gap
        pen.rounded_rectangle(box, radius, style.paper, style.wall_colour, 2)
        pen.text((x + key // 2, y + key // 2), str(label), style.clue_colour, font, "mm")
