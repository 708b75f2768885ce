"""Nothing is misread or mended in silence."""

import pickle
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from benchmarks.renderer.photos import on_a_page
from benchmarks.renderer.styles import BUNDLED_FONTS
from kenken_cp import Cage, Puzzle, ReadError, UnreadGridError, check, generate
from kenken_cp.pictures.ocr.clue_choices import Choice, choices_of
from kenken_cp.pictures.ocr.transcript import Transcript
from kenken_cp.pictures.validation.corrections import corrections
from kenken_cp.pictures.validation.trials import GridRules, Trials
from kenken_cp.runtime.deadline import NO_DEADLINE
from tests.pictures.samples import FOUR, only, read, shot

pytestmark = pytest.mark.slow


@pytest.fixture
def misread(monkeypatch):
    """Make the recogniser see these texts in a cell."""
    seen, clues = {}, Transcript.clues
    monkeypatch.setattr(Transcript, "clues", lambda *arguments: clues(*arguments) | seen)
    return seen


def test_a_clear_picture_has_no_warning():
    (reading,) = read(shot())
    assert (reading.item.warnings, reading.doubtful_cells) == ((), ())


def test_a_changed_clue_is_reported_with_both_readings(misread):
    misread[1, 0] = {"3+": 0.9, "7+": 0.1}
    (reading,) = read(shot())
    assert (reading.item, reading.doubtful_cells) == (FOUR, ((1, 0),))
    assert reading.item.warnings == (
        "the clue at r2c1 looks like 3+, but was read as 7+, which gives a solution",
    )


def test_strict_changes_no_clue(misread):
    misread[1, 0] = {"3+": 0.9, "7+": 0.1}
    puzzle = only(shot(), strict=True)
    assert Cage("+", 3, [(1, 0), (2, 0)]) in puzzle.cages
    assert puzzle.warnings == ("the clue at r2c1 was read as 3+, but may be 7+",)


def test_a_second_reading_that_also_has_a_solution_is_reported(misread):
    misread[2, 2] = {"1-": 0.9, "2/": 0.1}
    assert only(shot()).warnings == ("the clue at r3c3 was read as 1-, but may be 2/",)


def test_one_solution_vouches_for_a_faint_clue_that_nothing_else_fits(misread):
    puzzle = generate(4, seed=1)
    cage = next(cage for cage in puzzle.cages if len(cage.cells) == 2)
    misread[cage.cells[0]] = {cage.clue: 0.3, "99+": 0.2}
    assert only(shot(puzzle)).warnings == ()


def test_a_reading_with_several_solutions_is_not_passed_in_silence():
    givens_taken_for_entries = replace(FOUR, grid=[[1, 2, 0, 0], *[[0] * 4] * 3])
    assert "more than one solution" in only(shot(givens_taken_for_entries)).warnings[0]


def test_many_changes_are_not_made(misread):
    for cage in FOUR.cages[:5]:
        misread[cage.cells[0]] = {f"{cage.target + 1}{cage.op}": 0.6, cage.clue: 0.4}
    error = only(shot())
    assert isinstance(error, UnreadGridError)
    assert error.doubtful_cells == tuple(cage.cells[0] for cage in FOUR.cages[:5])


def test_blotted_clues_are_not_invented(misread):
    misread[0, 0] = {"0": 0.9, "2": 0.01}
    misread[1, 0] = {"0": 0.9, "7": 0.01}
    error = only(shot())
    assert isinstance(error, UnreadGridError)
    assert error.doubtful_cells == ((0, 0), (1, 0))


def test_no_operator_is_hidden_to_make_a_clue_fit():
    choices = [[Choice(cage, 0)] for cage in FOUR.cages]
    cage = FOUR.cages[1]
    choices[1] = [Choice(replace(cage, op="-"), 0), Choice(replace(cage, op="?"), 1)]
    assert corrections(choices, Trials(GridRules(FOUR.digits), NO_DEADLINE)) == []


def test_a_clue_without_its_sign_is_no_second_reading(misread):
    misread[0, 0] = {"2/": 0.6, "2": 0.4}
    misread[2, 2] = {"1-": 0.6, "1": 0.4}
    misread[1, 0] = {"7+": 0.6, "7": 0.4}
    misread[0, 2] = {"12*": 0.6, "12": 0.4}
    assert not [warning for warning in only(shot()).warnings if "?" in warning]


def test_a_clear_misprint_is_kept_and_said():
    cages = [replace(cage, target=9) if cage.clue == "8+" else cage for cage in FOUR.cages]
    puzzle = only(shot(Puzzle(4, cages)))
    assert puzzle == Puzzle(4, cages)
    assert puzzle.warnings == ("every clue in the picture is clear, and yet they have no solution",)


def test_clues_that_are_covered_give_a_draft_with_the_cages_and_the_other_clues():
    image = shot(window="cropped")
    for x, y in (0, 1), (2, 2):
        ImageDraw.Draw(image).rectangle((80 * x + 8, 80 * y + 8, 80 * x + 60, 80 * y + 40), "white")
    error = pickle.loads(pickle.dumps(only(image)))
    assert error.doubtful_cells == ((1, 0), (2, 2))
    assert str(error).endswith("in doubt: r2c1, r3c3")
    assert [cage.cells for cage in error.draft.cages] == [cage.cells for cage in FOUR.cages]
    assert {cage.clue for cage in set(error.draft.cages) - set(FOUR.cages)} == {"0?"}


@pytest.mark.parametrize("digits", ["0..4", "-2..2"])
def test_a_puzzle_on_other_digits_is_not_mended_into_a_classic_one(digits):
    puzzle = generate(5, seed=3, digits=digits)
    error = only(shot(puzzle))
    assert error.draft == puzzle
    assert [(advice.option, advice.value) for advice in error.advice] == [("digits", digits)]


def test_an_apps_status_line_is_not_taken_for_the_digits():
    image = ImageOps.expand(shot(window="cropped"), 60, "white")
    ImageDraw.Draw(image).text((64, 395), "Level: 3 of 6", "black", font_size=20)
    assert only(image) == FOUR


def test_digits_of_another_size_are_refused():
    assert "a 4x4 grid takes 4 digits" in str(only(shot(), digits="0..5"))


def test_a_blurred_picture_is_never_wrong_in_silence():
    puzzle = generate(5, seed=4)
    found = only(shot(puzzle, cell_pixels=44).filter(ImageFilter.GaussianBlur(2.2)))
    assert isinstance(found, ReadError) or found == puzzle or found.warnings


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda image: image.crop((0, 0, 420, 420)), "cut off"),
        (lambda image: image.filter(ImageFilter.GaussianBlur(4)), "too blurred"),
        (lambda image: image.reduce(5), "too small"),
    ],
)
def test_an_illegible_grid_is_refused_with_its_cause(spoil, cause):
    error = only(spoil(shot(generate(5, seed=4), wall=0.08)))
    assert isinstance(error, ReadError)
    assert cause in str(error)


def test_a_leading_1_that_is_lost_is_suspected():
    image = shot(window="cropped")
    ImageDraw.Draw(image).rectangle((168, 8, 181, 30), "white")
    puzzle = only(image)
    assert puzzle == FOUR
    assert puzzle.warnings == (
        "the clue at r1c3 looks like 2*, but was read as 12*, which gives a solution",
    )


def test_negative_targets_are_not_taken_for_positive_ones():
    puzzle = generate(4, seed=1, digits="-4..-1")
    error = only(shot(puzzle))
    assert [(advice.option, advice.value) for advice in error.advice] == [("digits", "-4..-1")]


def test_small_entries_are_read_or_said_to_be_left_out():
    grid = [[1, 0, 0, 0], [0, 4, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0]]
    assert only(shot(replace(FOUR, grid=grid), entry_size=0.2)).grid == tuple(map(tuple, grid))
    lone = only(shot(replace(FOUR, grid=[grid[3], grid[1], grid[3], grid[3]]), entry_size=0.2))
    assert lone.warnings == ("the writing at r2c2 may be entries, and was left out",)


def test_a_page_of_text_is_no_puzzle():
    page = on_a_page(Image.new("RGB", (700, 20), "white"), Random(1))
    assert "found no grid of cages" in str(only(page))


def test_a_table_of_numbers_is_no_puzzle():
    image = Image.new("RGB", (600, 600), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(BUNDLED_FONTS[0], 22)
    for number, (y, x) in enumerate(product(range(50, 550, 100), repeat=2), 1):
        pen.rectangle((x, y, x + 100, y + 100), None, "black")
        pen.text((x + 8, y + 6), str(number), "black", font)
    assert "found no grid of cages" in str(only(image))


def test_an_entry_in_doubt_is_left_empty(monkeypatch):
    texts = {(0, 0): {"1": 0.99}, (0, 1): {"2": 0.6, "3": 0.4}, (1, 0): {"7": 1.0}}
    monkeypatch.setattr(Transcript, "_entries", lambda *_: texts)
    puzzle = only(shot())
    assert puzzle.grid == ((1, 0, 0, 0), *[(0, 0, 0, 0)] * 3)
    assert puzzle.warnings[-2:] == tuple(
        f"the entry at {c} is unclear, and was left empty" for c in ("r1c2", "r2c1")
    )


@pytest.mark.parametrize(
    ("text", "digits", "clue"),
    [
        ("*12", (1, 2), "12*"),
        ("1.260*", (1, 2), "1260*"),
        ("3m0d", (1, 2), "3%"),
        ("-3+", (-2, -1), "-3+"),
        ("-3", (1, 2), "3-"),
    ],
)
def test_a_text_becomes_a_clue(text, digits, clue):
    cages = [((0, 0), (0, 1)), ((1, 0), (1, 1))]
    assert choices_of(cages, [{text: 1}, {"3+": 1}], digits, 25)[0][0].cage.clue == clue


@pytest.mark.parametrize("seed", range(10))
def test_mending_finds_the_likeliest_clues_that_have_a_solution(seed):
    rng, choices = Random(seed), [[Choice(cage, 0)] for cage in FOUR.cages]
    for index in rng.sample(range(len(choices)), 2):
        cage = FOUR.cages[index]
        costs = {replace(cage, target=cage.target + k): rng.uniform(0, 3) for k in (-1, 0, 1)}
        choices[index] = [Choice(*item) for item in sorted(costs.items(), key=lambda e: e[1])]
    by_cost = sorted(product(*choices), key=lambda picked: sum(each.cost for each in picked))
    every = ([each.cage for each in picked] for picked in by_cost)
    best = next(c for c in every if check(Puzzle(4, c), diagnose=False).status != "none")
    assert corrections(choices, Trials(GridRules(FOUR.digits), NO_DEADLINE))[0] == best
