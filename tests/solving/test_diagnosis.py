import json
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings

from kenken_cp import Cage, Op, Puzzle, check, dumps, generate, solve
from kenken_cp.core.geometry import boxes_of, diagonals_of
from kenken_cp.solving.diagnosis.changes import changed, with_given
from kenken_cp.solving.diagnosis.suspects import likely_originals
from tests.brute_force import all_solutions, meets
from tests.strategies import any_puzzles, any_sudokus, solvable_puzzles
from tests.support import ROOT, drawn, needs_shared, shared_puzzles

# The diagnosis allows each of its steps some seconds, which a busy machine must not use up.
pytestmark = pytest.mark.usefixtures("clock")

SQUARES_4X4 = all_solutions(drawn("aaaa aaaa aaaa aaaa", a="40+"))


def squares_that_meet(cages):
    return [
        grid
        for grid in SQUARES_4X4
        if all(meets(c.op, c.target, [grid[r][k] for r, k in c.cells]) for c in cages)
    ]


@settings(max_examples=25)
@given(any_puzzles(min_size=4, max_size=4))
@pytest.mark.slow
def test_the_conflict_is_minimal_and_every_suspect_is_true(puzzle):
    assume(not all_solutions(puzzle))
    result = check(puzzle)
    conflict = [puzzle.cages[index] for index in result.conflict]
    assert not squares_that_meet(conflict)
    for left_out in conflict:
        assert squares_that_meet([cage for cage in conflict if cage != left_out])
    assert result.suspects
    for suspect in result.suspects:
        cage = Cage(suspect.op, suspect.target, puzzle.cages[suspect.cage].cells)
        count = len(all_solutions(changed(puzzle, {suspect.cage: cage})))
        assert count == 1 if suspect.unique else count > 1


@settings(max_examples=40)
@given(any_sudokus(min_size=3, max_size=4).filter(lambda puzzle: not all_solutions(puzzle)))
@pytest.mark.slow
def test_with_any_rules_the_conflict_and_every_suspect_are_true(puzzle):
    result = check(puzzle)
    givens = [
        [puzzle.givens[r][c] if (r, c) in (result.conflict_givens or ()) else None for c in places]
        for places in [range(puzzle.size)]
        for r in places
    ]
    cages = [puzzle.cages[index] for index in result.conflict]
    assert not all_solutions(replace(puzzle, cages=cages, givens=givens))
    for suspect in result.suspects:
        cage = Cage(suspect.op, suspect.target, puzzle.cages[suspect.cage].cells)
        count = len(all_solutions(changed(puzzle, {suspect.cage: cage})))
        assert count == 1 if suspect.unique else count > 1
    for suspect in result.suspect_givens or ():
        count = len(all_solutions(with_given(puzzle, suspect.cell, suspect.digit)))
        assert count == 1 if suspect.unique else count > 1


KILLER = replace(
    drawn("aabb cddb ceef hggf", a="3+", b="9+", c="5+", d="5+", e="5+", f="4+", g="5+", h="4"),
    houses=boxes_of(4),
    cage_repeats=False,
)


def test_a_mistyped_sum_is_put_right_and_only_by_sums():
    result = check(changed(KILLER, {3: replace(KILLER.cages[3], target=6)}))
    assert "Cage 4 (6+ at r2c2) is probably mistyped: with 5+" in result.message
    assert {suspect.op for suspect in result.suspects} == {Op.ADD}
    assert "suspect_givens" not in result.to_json()


def test_a_mistyped_given_is_put_right():
    ((first, *_), *_) = check(KILLER).solutions[0]
    result = check(with_given(KILLER, (0, 0), 4))
    assert result.to_json()["suspect_givens"] == [{"cell": [0, 0], "digit": first, "unique": True}]
    assert f"The given 4 at r1c1 is probably mistyped: with {first} the" in result.message
    assert (result.conflict, result.conflict_givens) == ((0,), ((0, 0),))


def test_houses_that_no_grid_fits_are_blamed_and_no_clue():
    result = check(Puzzle(3, [Cage("=", 1, [(0, 0)])], houses=diagonals_of(3)))
    assert (result.conflict, result.suspects) == ((), ())
    assert result.message == "No solution. No grid fits these houses, whatever the clues."


def test_no_proposal_has_an_absurd_target():
    rest = "eeeeee " * 4
    puzzle = drawn(f"bbaaac dddddd {rest}", a="1^", b="3+", c="3", d="21+", e="84+")
    targets = [suspect.target for suspect in check(puzzle).suspects]
    assert targets
    assert max(targets) <= 10**12


def test_only_the_message_changes_with_the_language():
    for puzzle in with_given(KILLER, (0, 0), 4), replace(KILLER, cages=KILLER.cages[:4]):
        english, german = (replace(check(puzzle, language=x), seconds=0) for x in ("en", "de"))
        assert "Lösung" in german.message
        assert replace(german, message=english.message) == english


ONLY_THE_STANDARD_LIBRARY = """
import json, subprocess, sys, threading

def refuse(*_, **__):
    raise RuntimeError("not in a browser")

threading.Thread.start = subprocess.Popen.__init__ = refuse
sys.modules.update(dict.fromkeys(["numpy", "numba", "pysat", "ortools"]))
from kenken_cp import check, parse
from kenken_cp.solving.backends import auto

auto._SEARCH_CONFLICTS = auto._LOOSE_SEARCH_CONFLICTS = 0
for line in sys.stdin:
    print(json.dumps(check(parse(line)).message))
"""


@pytest.mark.slow
def test_the_diagnosis_is_the_same_with_only_the_standard_library():
    plain = generate(6, seed=1)
    puzzles = [
        changed(plain, {2: replace(plain.cages[2], target=plain.cages[2].target + 1)}),
        with_given(KILLER, (0, 0), 4),
        drawn("aaaa aaaa aabb ccdd", a="26+", b="5+", c="5+", d="5+"),
        drawn("aabb ccdd eeff gghh", **dict.fromkeys("abcdefg", "5+"), h="4+"),
    ]
    lines = "\n".join(dumps(puzzle, "json").strip() for puzzle in puzzles)
    command = [sys.executable, "-c", ONLY_THE_STANDARD_LIBRARY]
    said = subprocess.check_output(command, input=lines, text=True, cwd=ROOT).splitlines()
    assert list(map(json.loads, said)) == [check(puzzle).message for puzzle in puzzles]


@pytest.mark.parametrize("seed", range(3))
def test_another_operator_is_put_right(seed):
    puzzle = generate(6, seed=seed)
    index, cage = next((i, c) for i, c in enumerate(puzzle.cages) if c.op is Op.MUL)
    mistyped = changed(puzzle, {index: replace(cage, op=Op.SUB)})
    result = check(mistyped)
    first = result.suspects[0]
    assert (first.cage, first.op, first.target) == (index, Op.MUL, cage.target)
    assert f"is probably mistyped: with {cage.clue} the puzzle has exactly one" in result.message
    assert index in solve(mistyped).conflict


@pytest.mark.parametrize("original", [121, 119, 20, 12, 1205, 720, 210, 102])
def test_each_kind_of_slip_is_known(original):
    puzzle = drawn("aa bb", a="120*", b="3+")
    assert (Op.MUL, original) in likely_originals(puzzle.cages[0], puzzle)


def test_a_cell_in_the_wrong_cage_is_pointed_at():
    puzzle = generate(6, seed=1)
    giver = next(i for i, cage in enumerate(puzzle.cages) if len(cage.cells) == 3)
    taker = max(i for i, cage in enumerate(puzzle.cages) if len(cage.cells) > 1)
    cell, *rest = puzzle.cages[giver].cells
    slipped = changed(
        puzzle,
        {
            giver: replace(puzzle.cages[giver], cells=rest),
            taker: replace(puzzle.cages[taker], cells=[*puzzle.cages[taker].cells, cell]),
        },
    )
    result = check(slipped)
    assert (result.misplaced.cell, result.misplaced.cage) == (cell, giver)
    assert "likely a slip in the cage grid" in result.message


def test_the_verdict_stands_when_the_diagnosis_has_no_time(monkeypatch):
    monkeypatch.setattr("kenken_cp.solving.diagnosis.unsolvable._SECONDS_FOR_CONFLICT", 0)
    monkeypatch.setattr("kenken_cp.solving.diagnosis.unsolvable._SECONDS_FOR_SUSPECTS", 0)
    result = check(drawn("ab cd", a="1", b="1", c="2", d="1"))
    assert (result.status, result.message, result.suspects) == ("none", "No solution.", ())


@pytest.mark.slow
def test_a_conflict_in_a_large_grid():
    puzzle = generate(24, seed=1)
    index, cage = next((i, c) for i, c in enumerate(puzzle.cages) if c.op is Op.GIVEN)
    result = check(changed(puzzle, {index: replace(cage, target=cage.target % 24 + 1)}))
    assert result.suspects[0].cage == index
    assert result.conflict is None or index in result.conflict


@settings(max_examples=40)
@given(solvable_puzzles(min_size=3, max_size=4, largest_cage=6))
def test_a_fix_makes_the_puzzle_unique_and_is_found_if_a_given_would_do(puzzle):
    solutions = all_solutions(puzzle)
    assume(1 < len(solutions) < 64)
    fix = check(puzzle).fix
    if fix is None:
        for r, c in [cell for cage in puzzle.cages for cell in cage.cells]:
            digits = [grid[r][c] for grid in solutions]
            assert all(digits.count(digit) > 1 for digit in digits)
        return
    cages = [Cage(fix.op, fix.target, fix.cells)]
    if fix.rest_op:
        rest = set(puzzle.cages[fix.cage].cells) - set(fix.cells)
        cages.append(Cage(fix.rest_op, fix.rest_target, rest))
    (only,) = all_solutions(changed(puzzle, {fix.cage: cages[0]}, cages[1:]))
    assert only in solutions


def test_a_fix_is_found_beside_a_cage_too_large_to_list():
    puzzle = drawn("bbbdd bccaa acccb ccbcb cacbb", a="5/", b="28+", c="33+", d="2/")
    assert check(puzzle).fix is not None


def test_a_huge_target_is_not_searched_for_slips_or_printed_whole():
    puzzle = drawn("ab bb", a="1", b="1234567890" * 400 + "*")
    assert len(likely_originals(puzzle.cages[1], puzzle)) == 3
    assert len(check(puzzle).message) < 300


def test_without_diagnose_only_the_verdict_is_given():
    result = check(drawn("ab cd", a="1", b="1", c="2", d="1"), diagnose=False)
    assert (result.status, result.conflict, result.suspects) == ("none", None, ())
    assert (
        check(Puzzle(2, [Cage("+", 6, [(0, 0), (0, 1), (1, 0), (1, 1)])]), diagnose=False).fix
        is None
    )


@needs_shared
def test_the_two_real_transcription_errors():
    faulty = {p.id: check(p) for p, e in shared_puzzles("published") if e["status"] == "none"}
    uvic, blog = faulty.values()
    assert "Cage 24 (1- at r6c3) is in pieces" in uvic.message
    assert uvic.misplaced.cell == (5, 4)
    assert "Cage 7 (4- at r3c1) is probably mistyped" in blog.message
