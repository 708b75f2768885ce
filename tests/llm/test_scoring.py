import json
import random
from dataclasses import replace
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenken_cp import generate, prompt, score_answer
from kenken_cp.llm import final_grid
from tests.brute_force import all_solutions
from tests.strategies import random_square
from tests.support import drawn

PUZZLES = {
    "3x3": generate(3, seed=1),
    "4x4": generate(4, seed=1),
    "9x9": generate(9, seed=1),
    "12x12": generate(12, seed=1),
    "from zero": generate(5, seed=1, digits="0..4", ops="+%^|"),
    "negative": generate(5, seed=1, digits="-2..2"),
}
PUZZLE = PUZZLES["4x4"]
ORDINALS = ["first", "second", "third", *[f"{n}th" for n in range(4, 13)]]


def rows(grid, row="{row}", cell="{}", between=" ", end="\n"):
    return end.join(
        row.format(row=between.join(map(cell.format, each)), n=n, nth=ORDINALS[n - 1])
        for n, each in enumerate(grid, 1)
    )


def table(grid, heading, label=""):
    head = " | ".join(heading.format(n) for n in range(1, len(grid) + 1))
    body = rows(grid, "| " + label + "{row} |", between=" | ")
    return f"| {'| ' if label else ''}{head} |\n|{':--:|' * len(grid)}\n{body}"


def by_cell(grid, cell, between):
    return "\n".join(
        between.join(cell.format(r, c, digit) for c, digit in enumerate(row, 1))
        for r, row in enumerate(grid, 1)
    )


LAYOUTS = {
    "plain": rows,
    "commas": lambda g: rows(g, between=", ", end="\r\n"),
    "one line": lambda g: rows(g, end=" "),
    "slashes": lambda g: rows(g, end=" / "),
    "paragraphs": lambda g: rows(g, end="\n\n"),
    "fence": lambda g: f"```text\n{rows(g)}\n```",
    "tags": lambda g: f"<answer>{rows(g)}</answer>",
    "escaped": lambda g: json.dumps({"answer": rows(g)}),
    "json": lambda g: json.dumps({"size": len(g), "grid": g, "tries": 2}),
    "indented json": lambda g: json.dumps({"grid": g}, indent=2),
    "json of text": lambda g: json.dumps([list(map(str, row)) for row in g]),
    "json by row": lambda g: json.dumps({f"row_{n}": row for n, row in enumerate(g)}, indent=1),
    "json by number": lambda g: json.dumps(dict(enumerate(g, 1))),
    "tuples": str,
    "table": lambda g: table(g, "C{}"),
    "table with numbers": lambda g: table(g, "{}", "{n} | "),
    "table with labels": lambda g: table(g, "Col {}", "**Row {n}** | "),
    "table with a heading": lambda g: table(g, "{}"),
    "ruled": lambda g: rows(g, "+---+---+\n| {row} |", between=" | ") + "\n+---+---+",
    "boxed": lambda g: rows(g, "├───┼───┤\n│ {row} │", between=" │ "),
    "latex": lambda g: (
        r"$$\boxed{\begin{array}{|c|c|c|} \hline "
        + rows(g, cell=r"\mathbf{{{}}}", between=" & ", end=" \\\\[2pt]\n\\cline{1-4}\n")
        + r" \\ \hline \end{array}}$$."
    ),
    "matrix": lambda g: r"\begin{pmatrix}" + rows(g, between="&", end=r"\\") + r"\end{pmatrix}",
    "html": lambda g: rows(g, "<tr>\n{row}\n</tr>", '<td width="20">{}</td>', "\n  "),
    "labels": lambda g: rows(g, "- **Row {n}:** {row} (sum 10) ✓"),
    "labels above": lambda g: rows(g, "Row {n}:\n{row}"),
    "short labels": lambda g: rows(g, "R{n} = [{row}]", between=","),
    "lettered": lambda g: "\n".join(f"Row {chr(65 + r)}: {rows([x])}" for r, x in enumerate(g)),
    "cell by cell": lambda g: by_cell(g, "r{}c{}={}", ", "),
    "a list of cells": lambda g: by_cell(g, "- **R{}C{}**: {}", "\n"),
    "numbered": lambda g: rows(g, "{n}. {row}"),
    "remarks": lambda g: rows(g, "[{row}],  # row {n}", between=", "),
    "bold": lambda g: rows(g, cell="**{}**") + ".",
    "marked": lambda g: rows(g, cell="[{}]"),
    "true minus": lambda g: rows(g).replace("-", "−"),
    "prose": lambda g: rows(g, "the {nth} row is {row}", between=", ", end=", and ") + ".",
}
AFTERWORDS = [
    "",
    "\nEach row has 1, 2, 3, 4 once, and cage 12* is 3*4 = 12. I am 100% sure.",
    "\n\nCheck:\nRow 1: 1+2+3+4 = 10\nRow 2: 2+1+4+3 = 10\nRow 3: 3+4+1+2 = 10\nRow 4: 10",
    "\n" + "".join(f"Column {n}: 1 2 3 4\n" for n in range(1, 5)),
    "\n\n" + "- (1,1), (1,2): 3 + 4 = 7\n" * 5,
]


def swapped(grid):
    return (grid[1], grid[0], *grid[2:])


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.slow
def test_only_the_final_grid_counts(layout):
    show = LAYOUTS[layout]
    for name, puzzle in PUZZLES.items():
        right, wrong = show(puzzle.solution), show(swapped(puzzle.solution))
        partial = score_answer(puzzle, rows(swapped(puzzle.solution)))
        assert 0 < partial < 0.5
        for before in "", "{}\nNo, attempt 2:\n", "With 1, 2, 3 and 4 I get\n{}\n\n":
            for after in AFTERWORDS:
                text = before.format(wrong) + right + after
                assert score_answer(puzzle, text) == 1, (name, text)
                text = before.format(right) + wrong + after
                assert score_answer(puzzle, text) == partial, (name, text)


@pytest.mark.parametrize("end", ["\n", " ", "/", ", ", ""])
def test_packed_digits(end):
    for puzzle in PUZZLES["3x3"], PUZZLES["9x9"], PUZZLES["from zero"]:
        assert score_answer(puzzle, f"So: {rows(puzzle.solution, between='', end=end)}.") == 1


@pytest.mark.parametrize("last", ["_", ".", "?", "", "0", "5", "-1", "1.5", "9" * 5000, "{} 1"])
def test_a_flawed_final_grid_is_not_saved_by_an_earlier_one(last):
    right = rows(PUZZLE.solution)
    assert 0 < score_answer(PUZZLE, f"{right}\nOr:\n{right[:-1]}{last.format(right[-1])}") < 0.5


@pytest.mark.parametrize("layout", ["plain", "tuples", "json"])
def test_a_check_of_the_columns_is_no_new_attempt(layout):
    def score(first, words, second):
        return score_answer(PUZZLE, f"{rows(first)}\n\n{words}\n{LAYOUTS[layout](second)}")

    right = PUZZLE.solution
    columns = tuple(zip(*right, strict=True))
    assert score(right, "Checking the columns:", columns) == 1
    assert score(right, "No, it is this:", columns) < 0.5
    assert score(right, "Fixing the columns:", swapped(right)) < 0.5
    assert score(swapped(right), "Fixing the columns:", right) == 1


def test_a_grid_of_another_shape_is_no_solution():
    grid = PUZZLE.solution
    ragged = [grid[0][:3], grid[0][3:] + grid[1], *grid[2:]]
    for other in grid[:3], (*grid, grid[0]), [(*row, 1) for row in grid], ragged:
        assert score_answer(PUZZLE, rows(other)) < 0.5
        assert score_answer(PUZZLE, json.dumps(other)) < 0.5


def test_any_solution_will_do_and_a_stored_one_is_not_believed():
    puzzle = drawn("aaa bbb ccc", a="6+", b="6+", c="6+")
    assert {score_answer(puzzle, rows(grid)) for grid in all_solutions(puzzle)} == {1}
    misled = replace(PUZZLE, solution=swapped(PUZZLE.solution))
    assert score_answer(misled, rows(misled.solution)) < 0.5
    assert score_answer(drawn("a", a="1"), "It is 1.") == 1


@pytest.mark.parametrize("size", [4, 6])
def test_an_arbitrary_latin_square_hardly_earns(size):
    rng = random.Random(size)
    puzzles = [generate(size, seed=seed) for seed in range(20)]
    scores = [score_answer(each, rows(random_square(size, rng))) for each in puzzles * 5]
    assert mean(score for score in scores if score < 1) < 0.05


@settings(max_examples=100)
@given(
    st.text()
    | st.lists(
        st.sampled_from(
            [*"1234 \n,|[]-._?*\0\u0663²\ud800", "Row ", "f\u0130rst row", "\\\\", "null"]
        )
    ).map("".join)
)
def test_no_text_raises(text):
    for puzzle in PUZZLE, PUZZLES["negative"], drawn("aa aa", a="7+"), drawn("a", a="2"):
        assert 0 <= score_answer(puzzle, text * 4) <= 1
    assert score_answer(PUZZLE, None) == 0


@pytest.mark.parametrize(
    "filler", [*"1 \n[<\\-|", "1 2 3 4 x ", "1,2\n", "row 1", "r1c1=1 ", "[1", "\\begin{a}{"]
)
@pytest.mark.slow
def test_a_grid_is_found_before_a_long_text(filler):
    text = f"{rows(PUZZLE.solution)}\nThat is all. x{filler * (200_000 // len(filler))}"
    assert score_answer(PUZZLE, text) == 1


def test_a_grid_is_read_whole_wherever_a_stretch_begins(monkeypatch):
    monkeypatch.setattr(final_grid, "_STRETCH", 1)
    monkeypatch.setattr(final_grid, "_CHARACTERS_PER_CELL", 1)
    text = f"{rows(swapped(PUZZLE.solution))}\nNo:\n{rows(PUZZLE.solution)}"
    assert {score_answer(PUZZLE, text + " " * length) for length in range(300)} == {1}


def test_the_prompt_has_the_rules_in_use_and_gives_nothing_away():
    puzzle = drawn("aab ccb ddd", digits="0..2", a="1%", b="2?", c="2^", d="3|")
    text = prompt(puzzle)
    for part in "0 to 2", "1%: r1c1 r1c2", "remainder", "power", "bitwise or", "one of + - * /":
        assert part in text
    assert "remainder" not in prompt(PUZZLE)
    assert prompt(PUZZLE) == prompt(replace(PUZZLE, solution=None, cages=PUZZLE.cages[::-1]))
    assert {score_answer(each, prompt(each)) for each in PUZZLES.values()} == {0}
