import re
from dataclasses import replace
from itertools import chain, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenken_cp import OptionError, Puzzle, check, generate, hint
from kenken_cp.api import hinting
from kenken_cp.api.hinting import DEPTHS
from tests.logic.replay import Reader
from tests.logic.samples import HARD, unique_puzzle, unique_puzzles, unique_sudokus
from tests.support import drawn

pytestmark = pytest.mark.slow

# 1 2 3 / 2 3 1 / 3 1 2
SMALL = drawn("aab cdb cdd", a="3+", b="3*", c="6*", d="6+")
ALWAYS = {"id", "status", "warnings", "message", "wrong_cells"}


def empty_grid(puzzle):
    return [list(row) for row in puzzle.givens or [[None] * puzzle.size] * puzzle.size]


def follow_hints(puzzle, grid):
    while (result := hint(puzzle, grid)).status == "hint":
        reader = Reader(puzzle, grid)
        for step in result.steps:
            reader.follow(step)
        assert not any(step.placed for step in result.steps[:-1])
        ((row, column, digit),) = result.steps[-1].placed
        assert grid[row][column] is None and (row, column) in result.cells
        grid[row][column] = digit
        yield result
    assert result.status == "complete"
    assert tuple(map(tuple, grid)) == puzzle.solution


@settings(max_examples=25)
@given(unique_puzzles(variants=True), st.sampled_from([0, 0.1, 0.3, 0.7]), st.randoms())
def test_following_hints_finishes_the_puzzle(puzzle, share, rng):
    grid = [[digit if rng.random() < share else None for digit in row] for row in puzzle.solution]
    empty = sum(row.count(None) for row in grid)
    assert len(list(follow_hints(puzzle, grid))) == empty


@pytest.mark.parametrize("sample", [(6, 101, 5), (6, 268, 6), (5, 107, 12)])
def test_why_names_places_and_clues_but_no_digit(sample):
    puzzle = unique_puzzle(*sample)
    for result in follow_hints(puzzle, empty_grid(puzzle)):
        names = r"r\d+c\d+|(row|column)s? \d+((, | and )\d+)*|\d+([−+×÷]| cage| \()"
        assert not re.search(r"\d", re.sub(names, "", result.text, flags=re.IGNORECASE))
        assert result.technique in {step.technique for step in result.steps}


@settings(max_examples=20)
@given(unique_puzzles(max_size=5, variants=True))
def test_a_hint_has_no_step_that_the_later_ones_ignore(puzzle):
    for result in islice(follow_hints(puzzle, empty_grid(puzzle)), 8):
        used = {index for step in result.steps for index in step.uses}
        assert used == set(range(len(result.steps) - 1))


def follow_steps(puzzle, tidies):
    """A player who applies each hint to their marks, and may not tidy them after a digit."""
    grid = empty_grid(puzzle)
    marks = [[[] for _ in row] for row in grid]
    while (result := hint(puzzle, grid, marks=marks)).status == "hint":
        (step,) = result.steps
        assert (result.cells, result.technique, step.uses) == (step.cells, step.technique, ())
        assert step.placed or step.eliminated
        reader = Reader(puzzle, grid, marks)
        if step.technique == "placed digit":
            assert not any(digit in reader.marks[r, c] for r, c, digit in step.eliminated)
        else:
            Reader(puzzle, grid, marks).follow(step)
        for r, c, digit in step.eliminated:
            marks[r][c] = marks[r][c] or sorted(reader.marks[r, c])
            marks[r][c].remove(digit)
        for r, c, digit in step.placed:
            grid[r][c] = digit
            for row, column in chain(*reader.lines_of((r, c))) if tidies else ():
                marks[row][column] = [other for other in marks[row][column] if other != digit]
        yield step
    assert result.status == "complete"


@settings(max_examples=20)
@given(unique_puzzles(max_size=5, variants=True) | unique_sudokus(), st.booleans())
def test_single_steps_from_the_marks_finish_the_puzzle(puzzle, tidies):
    steps = list(follow_steps(puzzle, tidies))
    assert sum(len(step.placed) for step in steps) == sum(r.count(None) for r in empty_grid(puzzle))
    assert not tidies or all(step.technique != "placed digit" for step in steps)


def test_marks_that_an_entry_rules_out_are_rubbed_out_before_they_mislead():
    marks = [[list(HARD.digits) for _ in range(6)] for _ in range(6)]
    grid = "....../....../....46/.....4/....../4....."
    (step,) = hint(HARD, grid, marks=marks).steps
    while step.technique == "cage digits":
        for r, c, digit in step.eliminated:
            marks[r][c].remove(digit)
        (step,) = hint(HARD, grid, marks=marks).steps
    assert step.technique == "placed digit" and "already has" in step.text


@pytest.mark.parametrize("depth", DEPTHS)
def test_marks_without_the_true_digit_are_a_mistake(depth):
    result = hint(SMALL, "1.2/.../...", marks="23 13 ./23 . ./. . 13", depth=depth)
    assert (result.status, result.wrong_cells) == ("mistake", ((0, 1), (0, 2), (2, 2)))
    assert result.message == (
        "One entry is wrong: r1c3. The pencil marks leave out the right digit in r1c2, r3c3."
    )


def test_the_puzzles_own_marks_are_the_default():
    puzzle = replace(SMALL, marks=[[[2, 3], [], []], [[]] * 3, [[]] * 3])
    assert hint(puzzle).wrong_cells == ((0, 0),)
    assert hint(puzzle, marks="none").status == "hint"


def test_each_depth_adds_its_own_fields():
    fields = [set(hint(SMALL, depth=depth).to_json()) - ALWAYS for depth in DEPTHS]
    assert fields == [
        set(),
        {"cells"},
        {"cells", "technique", "text"},
        {"cells", "technique", "text", "steps"},
    ]


@pytest.mark.parametrize("depth", DEPTHS)
def test_wrong_entries_come_first_and_alone(depth):
    record = hint(SMALL, "1.2/.../..1", depth=depth).to_json()
    assert set(record) == ALWAYS
    assert (record["status"], record["wrong_cells"]) == ("mistake", [[0, 2], [2, 2]])
    assert record["message"] == "2 entries are wrong: r1c3, r3c3."


def test_the_puzzles_own_entries_are_the_default():
    puzzle = Puzzle(3, SMALL.cages, grid=[[2, 0, 0], [0, 0, 0], [0, 0, 0]])
    assert hint(puzzle).wrong_cells == ((0, 0),)
    assert hint(puzzle, "1../.../...").status == "hint"


def test_a_faulty_puzzle_gets_its_verdict_and_no_grid():
    for clue, status in ("3+", "multiple"), ("4+", "none"):
        record = hint(drawn("aa bb", a="3+", b=clue), "1./..").to_json()
        assert (record["status"], set(record)) == (status, ALWAYS)


def test_a_timeout_is_no_hint(monkeypatch):
    monkeypatch.setattr(hinting, "check", lambda puzzle, **_: check(puzzle))
    result = hint(SMALL, timeout=1e-9)
    assert (result.status, result.steps) == ("unknown", None)


def test_an_unknown_depth_is_refused():
    with pytest.raises(OptionError, match="check, where, why, digit"):
        hint(SMALL, depth="all")


def test_a_very_long_hint_offers_marks_to_go_on_from():
    assert hint(SMALL).offered_marks is None
    puzzle = generate(6, difficulty="expert", seed=2)
    grid = empty_grid(puzzle)
    result = next(result for result in follow_hints(puzzle, grid) if result.offered_marks)
    assert result.advice[0].option == "marks" and "offered_marks" in result.to_json()
    row, column, _ = result.steps[-1].placed[0]
    grid[row][column] = None
    (step,) = hint(puzzle, grid, marks=result.offered_marks).steps
    assert step.technique not in ("cage digits", "placed digit")


def test_givens_count_as_entries_and_cannot_be_overwritten():
    puzzle = replace(SMALL, givens=[[1, None, None], [None] * 3, [None] * 3])
    assert hint(puzzle).message == "The grid is still empty."
    assert hint(puzzle, ".23/231/312").status == "complete"
    assert hint(puzzle, "2../.../...").wrong_cells == ((0, 0),)
