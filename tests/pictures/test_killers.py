"""Boxes, diagonals, givens and sums, as we draw them and as `rules` asks for them."""

from dataclasses import replace
from pathlib import Path

import pytest

from kenken_cp import Cage, Puzzle, UnreadGridError, generate
from kenken_cp.api.rendering import render_png
from kenken_cp.core.rules import as_rules, with_rules
from kenken_cp.pictures.ocr.transcript import Transcript
from tests.drawing.samples import BOXED, DIAGONAL, GIVENS, KILLER, SUMS
from tests.pictures.samples import FOUR, only, shot

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "puzzle",
    [KILLER, BOXED, DIAGONAL, replace(KILLER, givens=GIVENS), with_rules(FOUR, ("no-repeats",))],
    ids=["killer", "boxes", "diagonals", "givens", "no-repeats"],
)
def test_our_own_drawing_reads_back(puzzle):
    assert only(render_png(puzzle, dpi=120, language="fr")) == puzzle


@pytest.mark.parametrize(
    ("size", "options"),
    [
        (6, {"rules": "killer,jigsaw"}),
        (6, {"rules": "killer,diagonals"}),
        (4, {"rules": "killer", "digits": "-2..1"}),
        (4, {"rules": "boxes", "hide_operators": True}),
    ],
    ids=str,
)
def test_a_generated_variant_reads_back(size, options):
    puzzle = generate(size, seed=5, **options)
    assert only(render_png(puzzle, dpi=120)) == puzzle


def test_the_dot_of_a_division_is_not_taken_for_a_dash():
    puzzle = generate(6, seed=5, rules="boxes,no-repeats")
    found = only(Path(__file__).with_name("division_among_dashes.png").read_bytes())
    assert "/" in {cage.op for cage in puzzle.cages}
    assert (found, found.warnings) == (puzzle, ())


def test_a_dot_that_fills_little_of_its_box_is_kept_too():
    puzzle = generate(4, seed=9, rules="boxes")
    found = only(render_png(puzzle))
    assert (found, found.warnings) == (puzzle, ())


def test_cells_in_no_cage_are_read():
    whole = generate(6, seed=2, rules="killer")
    puzzle = replace(whole, cages=[cage for k, cage in enumerate(whole.cages) if k % 4 != 3])
    assert only(render_png(puzzle, dpi=120)) == puzzle


def test_givens_in_another_colour_are_read_if_the_puzzle_needs_them(monkeypatch):
    rows = [Cage("+", 10, [(row, column) for column in range(4)]) for row in (2, 3)]
    pairs = [Cage("+", 3, [(0, 0), (0, 1)]), Cage("+", 7, [(0, 2), (0, 3)])]
    pairs += [Cage("+", 7, [(1, 0), (1, 1)]), Cage("+", 3, [(1, 2), (1, 3)])]
    givens = [[1, None, 3, None], [3, None, 1, None], [4, 3, 2, None], [None] * 4]
    puzzle = replace(KILLER, cages=pairs + rows, givens=givens)
    monkeypatch.setattr(Transcript, "_in_colour_of", lambda *_: set())
    found = only(render_png(puzzle, dpi=120))
    assert found == puzzle
    assert "may be a player's entries" in found.warnings[0]


def test_a_killer_whose_boxes_are_not_seen_is_not_taken_for_kenken():
    puzzle = generate(6, seed=2, rules="killer")
    bare = Puzzle(6, [Cage("?", cage.target, cage.cells) for cage in puzzle.cages])
    found = only(shot(bare, walls="dashed", wall=0.02, inset=0.08))
    assert found == puzzle
    assert found.warnings == ("it was read as a killer sudoku, though no boxes are seen",)


def test_rules_can_be_asked_for():
    assert only(shot(SUMS), rules="killer") == KILLER
    assert only(shot(), rules="boxes") == with_rules(FOUR, as_rules("boxes"))
    assert "found no regions" in str(only(shot(), rules="jigsaw"))


def test_a_killers_sum_is_corrected_under_its_own_rules(monkeypatch):
    clues, misread = Transcript.clues, {(0, 0): {"3": 0.9, "9": 0.06, "8": 0.04}}
    monkeypatch.setattr(Transcript, "clues", lambda *arguments: clues(*arguments) | misread)
    found = only(render_png(KILLER, dpi=120))
    assert found == KILLER
    assert "looks like 3+, but was read as 8+" in found.warnings[0]


def test_houses_that_letters_mark_are_not_dropped_in_silence():
    puzzle = replace(KILLER, houses=[*KILLER.houses, [(0, 3), (3, 0)]])
    error = only(render_png(puzzle, dpi=120))
    assert isinstance(error, UnreadGridError)
    assert "marked by letters" in str(error)
