"""Boxes, diagonals, givens and sums, as we draw them and as `rules` asks for them."""

from dataclasses import replace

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


@pytest.mark.parametrize("rules", ["killer,jigsaw", "killer,diagonals"])
def test_a_generated_killer_reads_back(rules):
    puzzle = generate(6, seed=1, rules=rules)
    assert only(render_png(puzzle, dpi=120)) == puzzle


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
