"""A game's moves, and the combinations of a cage, without the page."""

import itertools
import random

import pytest

from kenken_cp import Cage, Puzzle
from kenken_cp.core.geometry import boxes_of, geometry
from kenken_cp.core.operators import holds
from tests.page.samples import KILLER, PUZZLE, record_of


@pytest.fixture
def after(script):
    """The game after these moves, and after being saved and read back."""

    def play(moves, puzzle=PUZZLE):
        body = f"""
            let game = new Game(fromRecord(record));
            const reload = () => (game = Game.revive(JSON.parse(JSON.stringify(game))));
            {moves};
            return reload().toJSON();"""
        return script("play/game puzzle/puzzle", body, record=record_of(puzzle))

    return play


@pytest.mark.parametrize("fill", ["game.fillMarks(false)", "game.fillMarks(true)"])
def test_a_wrong_entry_that_is_put_right_leaves_no_trace(after, fill):
    right = after(f"{fill}; game.enter(0, 4)")["marks"]
    assert after(f"{fill}; game.enter(0, 1); reload(); game.enter(0, 4)")["marks"] == right
    erased = after(f"game.enter(5, 3); {fill}; game.erase([5]); game.enter(0, 4)")["marks"]
    assert erased[:5] + erased[6:] == right[:5] + right[6:]


def test_a_mark_returns_only_when_no_entry_rules_it_out_and_the_player_had_it(after):
    moves = "game.fillMarks(); game.toggleMark(2, 1); game.enter(0, 1); game.enter(5, 1);"
    marks = after(f"{moves} game.erase([0])")["marks"]
    assert marks[1:4] == [[2, 3, 4], [2, 3, 4], [1, 2, 3, 4]]


def test_the_pencil_never_erases_an_entry(after):
    game = after("game.enter(0, 4); game.toggleMark(0, 2)")
    assert (game["entries"][0], len(game["undo"])) == (4, 1)


def test_givens_are_fixed_and_marks_follow_every_house(after):
    game = after(
        "game.fillMarks(); game.enter(4, 2); game.erase([4, 15]); game.enter(9, 2)", KILLER
    )
    assert (game["entries"][4], game["entries"][15], len(game["undo"])) == (3, 1, 2)
    assert (game["marks"][1], game["marks"][12]) == ([1, 4], [4])
    assert after("game.enter(0, 1); game.restart()", KILLER)["entries"].count(None) == 14


def test_restart_resets_the_time_and_undo_brings_it_back(after):
    moves = "game.enter(0, 4); game.seconds = 90; game.restart(); reload(); game.seconds += 2"
    assert (after(moves)["seconds"], after(f"{moves}; game.undo()")["seconds"]) == (2, 92)


def test_a_game_keeps_its_number_in_a_list(after):
    assert (after("")["number"], after("game.number = 12")["number"]) == (None, 12)


def test_combinations_are_those_of_brute_force(script):
    chance, digits = random.Random(1), range(1, 7)
    houses = geometry(6, boxes_of(6)).houses
    for _ in range(40):
        cells = sorted(chance.sample([(r, c) for r in range(3) for c in range(4)], k=4))
        options = [sorted(chance.sample(digits, 4)) for _ in cells]
        op, repeats = chance.choice("+*-?"), chance.random() < 0.5
        cage = Cage(op, chance.choice({"+": [10, 14], "*": [24, 60]}.get(op, [0, 1, 12])), cells)
        groups = [house.cells for house in houses] + ([] if repeats else [cells])
        fillings = [
            filling
            for filling in itertools.product(*options)
            if holds(cage.op, cage.target, filling)
            and not any(
                a == b and any(p in group and q in group for group in groups)
                for (p, a), (q, b) in itertools.combinations(zip(cells, filling, strict=True), 2)
            )
        ]
        found = script(
            "puzzle/combinations puzzle/puzzle",
            "const it = fromRecord(record); return combinationsOf(it, it.cages[0], options)",
            record=record_of(Puzzle(6, [cage], houses=boxes_of(6), cage_repeats=repeats)),
            options=options,
        )
        assert found["combinations"] == [*map(list, sorted({tuple(sorted(f)) for f in fillings}))]
        assert found["allowed"] == [sorted({f[place] for f in fillings}) for place in range(4)]


def test_the_page_cuts_boxes_as_the_library_does(script):
    found = script("puzzle/houses", "return sizes.map(boxesOf)", sizes=[*range(1, 19)])
    for size, boxes in enumerate(found, 1):
        assert boxes == [[row * size + column for row, column in box] for box in boxes_of(size)]
