import json
from dataclasses import replace

import pytest

from kenken_cp import Cage, load, parse
from tests.formats.samples import DIALECTS, PUZZLE, SOLUTION, message, read
from tests.support import SHARED, needs_shared

_ACTIONS = {"=": "NONE", "+": "ADD", "-": "SUBTRACT", "*": "MULTIPLY", "/": "DIVIDE"}


def keen_save(*moves, undone=0, game="Keen"):
    records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", game),
        ("PARAMS", "9dn"),
        ("CPARAMS", "3de"),
        ("DESC", DIALECTS["keen"][2:-1]),
        ("NSTATES", str(len(moves) + 1)),
        ("STATEPOS", str(len(moves) + 1 - undone)),
        *(move if isinstance(move, tuple) else ("MOVE", move) for move in moves),
    ]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in records)


def gauguin_save(first_cell=(), **options):
    cells = [
        {"cellNumber": n, "value": SOLUTION[n // 3][n % 3], "userValue": None, "possibles": []}
        for n in range(9)
    ]
    cells[0].update(first_cell)
    cages = [
        {
            "action": f"ACTION_{_ACTIONS[cage.op]}",
            "result": cage.target,
            "cellNumbers": [3 * row + column for row, column in cage.cells],
        }
        for cage in PUZZLE.cages
    ]
    options = {"showOperators": True, "digitSetting": "FIRST_DIGIT_ONE"} | options
    variant = {"gridSize": {"width": 3, "height": 3}, "options": options}
    return json.dumps({"version": 3, "variant": variant, "cells": cells, "cages": cages})


@pytest.mark.parametrize(
    ("moves", "undone", "entries", "marks"),
    [
        ([], 0, None, None),
        (["R1,0,2", "R2,0,3"], 1, (0, 2, 0), None),
        (["R1,0,2", "R1,0,0"], 0, None, None),
        (["P0,0,1", "P0,0,2", "P0,0,3", "P0,0,2"], 0, None, ((1, 3), (), ())),
        (["R0,0,1", "M", "R2,0,3"], 0, (1, 0, 3), ((), (1, 2, 3), ())),
        (["P0,0,1", ("SOLVE", "S123231312")], 0, (1, 2, 3), None),
        (["R0,0,1", ("RESTART", DIALECTS["keen"][2:-1]), "R1,0,2"], 0, (0, 2, 0), None),
    ],
)
def test_keens_moves_are_played_up_to_the_current_one(moves, undone, entries, marks):
    puzzle = parse(keen_save(*moves, undone=undone))
    assert (puzzle, puzzle.warnings) == (PUZZLE, ())
    assert (puzzle.grid and puzzle.grid[0], puzzle.marks and puzzle.marks[0]) == (entries, marks)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (keen_save(game="Solo"), "found a saved game of 'Solo'"),
        (keen_save("R3,0,1"), "line 9: found 'MOVE :6:R3,0,1'; expected a move of Keen"),
        (keen_save("R0,0,1").replace("R0,0,1", "R0,0"), "4 characters in MOVE"),
        (keen_save("R0,0,1", undone=-1), "at most NSTATES"),
        (keen_save().replace("DESC", "DESK"), "expected DESC"),
    ],
)
def test_a_broken_keen_save_costs_only_itself(text, words):
    error, following = read(text + keen_save())
    assert words in error
    assert following == PUZZLE


def test_a_keen_save_cut_short_is_refused():
    assert "expected move 2" in message(keen_save("M", "M").removesuffix("MOVE    :1:M\n"))


def test_gauguins_solution_entries_and_marks():
    untouched = parse(gauguin_save({"userValue": 2**31 - 1}))
    assert (untouched, untouched.solution) == (PUZZLE, SOLUTION)
    assert untouched.grid is untouched.marks is None
    assert parse(gauguin_save({"possibles": [3, 1]})).marks[0] == ((1, 3), (), ())
    zero = parse(gauguin_save({"userValue": 0}, digitSetting="FIRST_DIGIT_MINUS_TWO"))
    assert (zero.digits, zero.grid[0]) == ((-2, -1, 0), (0, None, None))


def test_operators_that_gauguin_hides_stay_hidden():
    hidden = [Cage("?", cage.target, cage.cells) for cage in PUZZLE.cages]
    assert parse(gauguin_save(showOperators=False)) == replace(PUZZLE, cages=hidden)


def test_what_is_wrong_with_json_of_another_program():
    assert 'found "ROMAN" as "digitSetting"' in message(gauguin_save(digitSetting="ROMAN"))
    assert "found the digits 1..3" in message(gauguin_save(), digits="0..2")
    error = message('{"version": 7, "board": []}')
    assert "JSON of another shape" in error
    assert error.endswith('expected an object with "size" and "cages"')


@needs_shared
def test_real_saves():
    saves = SHARED / "saves"
    keen = load(saves / "keen.sav")
    assert (keen.grid[0][1], keen.grid[2][0], keen.grid[5][5]) == (2, 5, 0)
    assert keen.marks[0][3] == (1, 4)
    first, second, third = (load(saves / f"gauguin-version-{n}.yml") for n in (1, 2, 3))
    assert all(puzzle.solution and not puzzle.warnings for puzzle in (first, second, third))
    assert second == third != first
    assert "rectangles are not supported" in message((saves / "gauguin-rectangle.yml").read_bytes())
