from math import prod

import pytest

from kenken_cp import Cage, Puzzle, ReadError, dumps, parse

SIZE = 22
SQUARE = [[(r + c) % SIZE + 1 for c in range(SIZE)] for r in range(SIZE)]
# 22! is 61 times 2**64 and a rest. Each other row is a sum.
PRODUCT, SUM = prod(SQUARE[0]), sum(SQUARE[0])
SIGNED, UNSIGNED = (PRODUCT + 2**63) % 2**64 - 2**63, PRODUCT % 2**64

either_way = pytest.mark.parametrize("solution", [SQUARE, None], ids=["solution", "clues only"])


def text_with(clue, solution):
    rows = [Cage("+", SUM, [(r, c) for c in range(SIZE)]) for r in range(SIZE)]
    return dumps(Puzzle(SIZE, rows, solution=solution)).replace(f"{SUM} +", clue, 1)


@either_way
@pytest.mark.parametrize(
    ("target", "meant"), [(SIGNED, f"{PRODUCT} *"), (UNSIGNED, f"{PRODUCT} *"), (SUM, f"{SUM} +")]
)
def test_both_faults_are_repaired_unless_strict(target, meant, solution):
    assert SIGNED < 0
    text = text_with(f"{target} *", solution)
    puzzle = parse(text)
    assert puzzle == parse(text_with(meant, solution), strict=True)
    assert (puzzle.solution is None) == (solution is None)
    with pytest.raises(ReadError, match="strict reading forbids") as refusal:
        parse(text, strict=True)
    for words in *puzzle.warnings, str(refusal.value):
        assert f"cage 1 ({target} * at r1c1)" in words
        assert meant in words


@either_way
@pytest.mark.parametrize("clue", [f"{PRODUCT + 1} *", "7 *", f"{SUM + 1} +", f"{2**62} *"])
def test_no_other_clue_is_changed(clue, solution):
    assert parse(text_with(clue, solution)).cages[0].clue == clue.replace(" ", "")


def test_a_sum_that_the_solution_contradicts_is_left():
    puzzle = parse(text_with(f"{SUM + 1} *", SQUARE))
    assert puzzle.cages[0].clue == f"{SUM + 1}*"
    assert puzzle.solution is None


@either_way
def test_a_wrap_with_no_reading_is_not_guessed(solution):
    puzzle = parse(text_with(f"{UNSIGNED + 1} *", solution))
    assert puzzle.cages[0].target == UNSIGNED + 1
    assert "may have overflowed" in puzzle.warnings[0]
    with pytest.raises(ReadError, match="may have overflowed"):
        parse(text_with(f"{SIGNED + 1} *", solution))


def test_a_wrap_with_several_readings_is_not_guessed():
    cells = [divmod(i, 32) for i in range(32 * 32)]
    block = {(r, c) for r in range(4) for c in range(4)}
    puzzle = parse(dumps(Puzzle(32, [Cage("*", 0, block), Cage("+", 1, set(cells) - block)])))
    assert puzzle.cages[0].target == 0
    assert " or " in puzzle.warnings[0]


def one_large_cage(size, count, target):
    cells = [divmod(i, size) for i in range(size * size)]
    block = {divmod(i, 7) for i in range(count)}
    return parse(dumps(Puzzle(size, [Cage("*", target, block), Cage("+", 1, set(cells) - block)])))


@pytest.mark.parametrize(
    ("size", "count", "product"),
    [
        (36, 39, 59833932336222850415602265436979200000000),
        (33, 31, 3558463531333997789266493571072000000),
        (40, 76, 2**64 * 15**50),
    ],
)
def test_a_product_out_of_reach_is_not_replaced_by_a_chance_match(size, count, product):
    puzzle = one_large_cage(size, count, product % 2**64)
    assert puzzle.cages[0].target == product % 2**64
    assert "left as it is" in puzzle.warnings[0]


def test_a_useless_solution_does_not_prevent_the_repair():
    puzzle = parse(text_with(f"{SIGNED} *", SQUARE).replace("1 2 3", "99 2 3", 1))
    assert (puzzle.cages[0].target, puzzle.solution) == (PRODUCT, None)
    assert "has 99 at r1c1" in puzzle.warnings[1]


def test_a_small_cage_cannot_overflow():
    puzzle = parse("2 1\n1 2\n2 1\n6 *\n1 1\n1 1")
    assert (puzzle.cages[0].clue, puzzle.solution) == ("6*", None)
