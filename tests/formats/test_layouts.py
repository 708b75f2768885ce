import io
import json

import pytest

from kenken_cp import KenKenError, ReadError, dumps, generate, parse
from kenken_cp.formats.layouts import layout_of, read_layout
from tests.formats.samples import DIALECTS, PUZZLE, ROUND_TRIPS


def layout(text):
    return read_layout(io.BytesIO(text.encode()), "in.txt")


@pytest.mark.parametrize(
    "text",
    [
        "aab\ncde\ncde",
        "3\n1 1 2\n3 4 5\n3 4 5\n",
        "112\n345\n345\n",
        "My pattern\r\nA,A,B\r\nC,D,E\r\nC,D,E\r\n",
        "digits=0..2\naab\ncde\ncde\n\na: 2/\n",
        *(dumps(PUZZLE, format) for format in ROUND_TRIPS),
    ],
)
def test_a_grid_with_or_without_clues(text):
    assert layout(text).cages == layout_of(PUZZLE).cages
    assert layout(text).cages[:2] == (((0, 0), (0, 1)), ((0, 2),))


def test_dots_are_free_cells_and_some_cages_have_clues():
    found = layout("rules=no-repeats\naa3\nb..\nb..\n\na: 2/\n")
    assert found.cages == (((0, 0), (0, 1)), ((0, 2),), ((1, 0), (2, 0)))
    assert (found.clues, found.rules) == (PUZZLE.cages[:2], ("no-repeats",))


def test_the_clues_may_stand_above_the_grid():
    assert layout("a=2/\naa.\n...\n...").clues == PUZZLE.cages[:1]


def test_in_a_killer_a_bare_clue_is_a_sum():
    assert layout("rules=killer\naa..\n....\n....\n....\na 3").clues[0].clue == "3+"


def test_a_draft_may_lack_clues_and_cells():
    found = layout(
        '{"size": 3, "cages": [{"cells": [[1, 0], [2, 0]]},'
        ' {"op": "/", "target": 2, "cells": [[0, 0], [0, 1]]}]}'
    )
    assert found.cages == (((0, 0), (0, 1)), ((1, 0), (2, 0)))
    assert (found.clues, found.cage_repeats) == (PUZZLE.cages[:1], True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("aab\ncd\ncde", "line 2: found 'cd'; expected row 2"),
        ("aa..\n.bb\n....\n....\na 7+", "line 2: found '.bb'; expected row 2"),
        ("a..\n...\n...\na 7&", "line 4: found 'a 7&'"),
        ("aab\ncde", "rectangles"),
        ("xyz\naab\ncde\ncde", "rectangles"),
        ("boxes=2\naa\nbb", "expected digits=, rules="),
        (DIALECTS["keen"] * 2, "more than one"),
        (DIALECTS["text with solution"].replace("3 *", "3 &"), "found '3 &'"),
        ("", "empty"),
    ],
)
def test_what_is_no_layout(text, words):
    with pytest.raises(ReadError, match=rf"^in\.txt: .*{words}"):
        layout(text)


def test_kept_clues_are_read_under_the_rules_and_digits_that_are_asked_for():
    def first_clue(clue, **options):
        text = f"aa..\n....\n....\n....\na={clue}"
        return generate(layout=text, keep_clues=True, seed=1, **options).cages[0].clue

    assert first_clue("3", rules=iter(["killer"])) == "3+"
    assert first_clue("-3+", digits=iter(range(-2, 2))) == "-3+"
    with pytest.raises(KenKenError, match="a killer has only sums"):
        first_clue("2/", rules="killer")


@pytest.mark.parametrize("rules", ["killer", "boxes,diagonals"])
def test_a_records_layout_and_rules_give_its_puzzle_again(run, tmp_path, rules):
    (path := tmp_path / "in.txt").write_text("aa..\n....\n....\n....\na=3+")
    flags = "--keep-clues", "--rules", rules, "--seed", 1, "--format", "json"
    record = json.loads(run("generate", "--layout", path, *flags).out)
    assert generate(4, seed=1, **record["options"]) == parse(record)


def test_a_killers_layout_gives_text_unless_its_houses_have_no_name(run, tmp_path):
    for rules, start in ("killer", "rules=killer"), ("killer,jigsaw", "{"):
        (path := tmp_path / "in.json").write_text(dumps(generate(4, seed=1, rules=rules), "json"))
        assert run("generate", "--layout", path, "--keep-clues").out.startswith(start)
