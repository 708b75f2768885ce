"""Whatever an app or a camera does to a grid, the same puzzle is read."""

import io
from dataclasses import replace
from random import Random
from shutil import which

import pytest
from PIL import Image, ImageOps
from pypdfium2 import PdfDocument

from benchmarks import keen
from benchmarks.pictures import _keen_print, shared_pictures
from benchmarks.renderer.apps import in_progress, screenshot
from benchmarks.renderer.photos import bound, on_a_page, photo
from benchmarks.renderer.styles import WALLS, random_style
from kenken_cp import Cage, Puzzle, dumps, generate
from kenken_cp.api.rendering import render_png
from kenken_cp.pictures.finding.lattices import lattices
from kenken_cp.pictures.layout.orientation import layout_of
from kenken_cp.pictures.pages import pages_of
from kenken_cp.runtime.deadline import NO_DEADLINE
from tests.pictures.samples import FOUR, encoded, only, read, shot
from tests.support import drawn, needs_shared

pytestmark = pytest.mark.slow

THIN = {"wall": 0.02, "line_colour": (215, 215, 215)}
DARK = {
    "paper": (25, 25, 30),
    "surround": (0, 0, 0),
    "wall_colour": (220, 220, 220),
    "line_colour": (70, 70, 70),
    "clue_colour": (180, 220, 60),
    "entry_colour": (240, 240, 240),
}


@pytest.mark.parametrize(
    "style",
    [
        *({"walls": walls, **(THIN if walls not in ("thick", "gaps") else {})} for walls in WALLS),
        *({"window": window} for window in ("cropped", "phone", "desktop")),
        *({"selection": selection} for selection in ("cross", "inverse", "outline")),
        *({"signs": signs} for signs in ("-x/", "-*:")),
        {"tinted_cages": True},
        DARK,
    ],
    ids=str,
)
def test_a_style_is_read(style):
    assert only(shot(**style)) == FOUR


@pytest.mark.parametrize("seed", range(4))
def test_a_game_in_a_random_style_is_read_with_its_entries_and_not_its_marks(seed):
    rng = Random(seed)
    game = in_progress(generate(3 + seed % 4, seed=seed), rng)
    puzzle = only(screenshot(game, random_style(rng), rng))
    assert puzzle == game
    assert puzzle.grid == (game.grid if any(map(any, game.grid)) else None)


def test_a_photo_with_text_close_around_the_grid_is_read():
    rng = Random(1)
    assert only(photo(on_a_page(shot(cell_pixels=150, window="cropped"), rng), rng)) == FOUR


def boxed_photo(printed, seed):
    grid = ImageOps.expand(printed.crop(ImageOps.invert(printed).getbbox()), 6, "white")
    rng = Random(seed)
    side = rng.randint(800, 1200)
    return photo(on_a_page(ImageOps.contain(grid, (side, side)), rng), rng)


def test_a_grid_is_found_when_a_curl_fits_the_box_around_it_and_shows_no_clues():
    puzzle = generate(3, seed=10_000)
    printed = Image.open(io.BytesIO(render_png(puzzle, dpi=200))).convert("RGB")
    assert only(boxed_photo(printed, 10_005)) == puzzle


@pytest.mark.skipif(not (which(keen.PROGRAM) and which("ps2pdf")), reason="needs Keen and ps2pdf")
def test_a_grid_is_read_when_a_curl_takes_the_box_around_it_for_its_top():
    puzzle = generate(7, seed=10_004)
    printed = PdfDocument(_keen_print([puzzle], "1x1")[0])[0].render(5).to_pil().convert("RGB")
    assert only(boxed_photo(printed, 10_015)) == puzzle


def test_a_dim_photo_of_a_curled_page_is_read():
    puzzle, rng = generate(7, seed=2), Random(4)
    page = bound(shot(puzzle, cell_pixels=110)).point(lambda tone: 0.45 * tone)
    assert only(photo(page, rng, most_tilt=10)) == puzzle


@pytest.mark.parametrize("degrees", [90, 180])
def test_a_picture_on_its_side_is_read(degrees):
    assert only(shot(window="phone").rotate(degrees, expand=True)) == FOUR


@pytest.mark.parametrize(("orientation", "stored"), [(6, "ROTATE_90"), (2, "FLIP_LEFT_RIGHT")])
def test_exif_turns_and_mirrors_a_picture_back(orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = encoded(shot().transpose(Image.Transpose[stored]), exif=exif)
    ((_, pixels),) = pages_of(data, lambda total: [1])
    assert pixels.tobytes() == shot().tobytes()


def test_hidden_operators_stay_hidden():
    cages = [Cage("?", cage.target, cage.cells) for cage in FOUR.cages]
    assert only(shot(Puzzle(4, cages))) == Puzzle(4, cages)


def test_a_large_grid_is_read_with_entries_of_two_digits():
    puzzle = generate(10, seed=1, unique=False)
    grid = [puzzle.solution[0], *[[0] * 10] * 9]
    found = only(shot(replace(puzzle, grid=grid), cell_pixels=70))
    assert found == puzzle
    assert found.grid[0] == puzzle.solution[0]


def test_a_sign_that_runs_into_the_next_cell_starts_no_cage(run, tmp_path):
    puzzle = generate(20, seed=1, unique=False)
    (tmp_path / "large.json").write_text(dumps(puzzle, "json"))
    run("render", tmp_path / "large.json", "-o", tmp_path / "large.pdf")
    ((_, pixels),) = pages_of((tmp_path / "large.pdf").read_bytes(), lambda total: [1])
    layout = layout_of(pixels, lattices(pixels, NO_DEADLINE)[0])
    assert set(layout.walls.cages) == {cage.cells for cage in puzzle.cages}


def test_several_grids_come_row_by_row():
    puzzles = [generate(4, seed=seed) for seed in range(4)]
    page = Image.new("RGB", (900, 900), "white")
    for puzzle, place in zip(puzzles, [(20, 30), (460, 10), (30, 450), (470, 470)], strict=True):
        page.paste(shot(puzzle), place)
    assert [reading.item for reading in read(page)] == puzzles


def test_variant_operators_are_read():
    puzzle = drawn(
        "aabc dbbc deff geeh", a="3|", b="7|", c="16^", d="3%", e="8+", f="1%", g="2", h="3"
    )
    assert only(shot(puzzle)) == puzzle


@pytest.mark.parametrize("digits", ["0..3", "-2..1", "2,3,5,7"])
def test_other_digits_are_read_when_given(digits):
    puzzle = generate(4, seed=2, digits=digits)
    found = only(shot(replace(puzzle, grid=puzzle.solution)), digits=digits)
    assert (found, found.grid) == (puzzle, puzzle.solution)


def test_light_lines_on_a_transparent_ground_are_read():
    image = shot()
    light = Image.new("RGBA", image.size, "white")
    light.putalpha(ImageOps.invert(image.convert("L")))
    assert only(light) == FOUR


@needs_shared
@pytest.mark.parametrize(
    "name",
    [
        "other/gauguin",
        "other/double",
        "mathdoku/Blog24",
        "mathdoku/app-screenshot-size-5",
        "handwritten/board5_2",
    ],
)
def test_other_peoples_pictures_are_read(name):
    ((data, puzzles),) = shared_pictures(name)
    assert [reading.item for reading in read(data)] == puzzles


@needs_shared
@pytest.mark.parametrize(
    ("name", "entries", "givens"),
    [
        ("photos/IMG_0672", 0, 0),
        ("screens/android", 25, 0),
        ("screens/colour-only", 25, 0),
        ("screens/bold-entries", 35, 0),
        ("screens/small-entries", 4, 0),
        ("killer/app", 19, 26),
        ("killer/dotted", 0, 16),
        ("killer/shaded", 0, 0),
    ],
)
def test_real_pictures_are_read(name, entries, givens):
    ((data, puzzles),) = shared_pictures(name, "real")
    found = only(data)
    assert [replace(found, givens=None)] == puzzles
    counts = [
        sum(bool(d) for row in grid or () for d in row) for grid in (found.grid, found.givens)
    ]
    assert counts == [entries, givens]


@needs_shared
def test_an_illegible_photo_is_refused_with_its_cause():
    ((data, _),) = shared_pictures("photos/IMG_0656", "real")
    assert "too blurred" in str(only(data))


def test_two_grids_that_nearly_touch_stay_apart():
    puzzles = [generate(3, seed=seed) for seed in range(2)]
    page = Image.new("RGB", (900, 1200), "white")
    for puzzle, top in zip(puzzles, (40, 296), strict=True):
        page.paste(shot(puzzle, window="cropped"), (40, top))
    assert [reading.item for reading in read(page)] == puzzles
