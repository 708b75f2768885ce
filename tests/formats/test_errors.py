import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenken_cp import (
    LimitError,
    OptionError,
    Puzzle,
    ReadError,
    dumps,
    load,
    load_all,
    parse,
)
from kenken_cp.formats.catalogue import READABLE
from kenken_cp.formats.parsing.lines import Lines
from kenken_cp.formats.reading import ReadOptions
from tests.formats.samples import DIALECTS, PUZZLE, message, read

# The dialect, the slip, the line to blame, and what the message must say.
SLIPS = [
    ("text", "3 5", "3 6", 9, "found '1 1 2'; expected clue 6 of the 6"),
    ("text", "3 5", "3 4", 7, "found '3 +'; expected the cage grid"),
    ("text", "3 5", "3 10", 1, "1 to 9 cages"),
    ("labels with colons", "c: 1-", "c 1l", 6, "found 'c 1l'"),
    ("cages from 1", "1- 4,7", "1-", 3, "found '1-'"),
    ("cages from 1", "6,9", "6,9\n3+ 6,9", 6, "already named on line 5"),
    ("cages by name", "r1c1 r1c2", "A1 A2", 1, "as in the other cages (r1c1)"),
    ("text", "3 *", "3 &", 6, "found '3 &'"),
    ("text", "3 *", "-3 *", 6, "negative"),
    ("text", "3 *", "3 =", 6, "must be one cell"),
    ("text", "1 1 2", "1 1", 9, "row 1 of the cage grid, with 3 numbers"),
    ("text", "1 1 2", "1 1 6", 9, "cage number 6 at r1c3, which has no clue"),
    ("text", "1 1 2", "1 1 1", 4, "cage 2, which has no cell"),
    ("text", "1 1 2", "1 1 2\n1 1 2", 12, "end after 3 rows"),
    ("text with solution", "2 3 1", "2 3", 4, "row 2 of the solution"),
    ("clue-grid", "3*", "3&", 3, "found '3&'"),
    ("clue-grid", "3*", ".", 6, "cage number 4 at r2c2, which has no clue"),
    ("clue-grid", ". . .", ". 5 .", 4, "clues at r2c2 and r3c2"),
    ("keen", "m3", "", 1, "found 4 clues; expected 5"),
    ("keen", "a_5a3", " a_5a3 ", 1, "expected a Keen game ID"),
    ("keen", "m3", "q3", 1, "the clue 'q3'"),
    ("keen", "_5", "_999999999", 1, "too many edges"),
    ("keen", "_5", "_4", 1, "12 edges"),
    ("keen", ":a_5a3,d2a3s1m3a3", "dn#1234", 1, "only Keen itself can expand"),
    ("labels with colons", "cde\n\n", "cd\n\n", 3, "with 3 labels as on line 1"),
    ("labels with colons", "c: 1-\n", "", 2, "label 'c' at r2c1, which has no clue"),
    ("labels with colons", "c: 1-", "C: 1-", 6, "case-sensitive"),
    ("labels with colons", "c: 1-", "c: 1&", 6, "found 'c: 1&'"),
    ("labels with colons", "c: 1-", "a: 1-", 6, "second clue for 'a'"),
    ("labels with colons", "e: 3+", "e: 3+\nf: 2", 9, "'f', which is not in the grid"),
    ("labels, legend first", "c=1-", "c=1&", 1, "found 'c=1& x"),
    ("labels, operator first", "D * 3", "D = 3", 8, "must be one cell"),
    ("labels that are digits", "1: 2/\n", "", 1, "label '1' at r1c1, which has no clue"),
    ("cages from 1", "6,9", "6,9,10", 5, "names cell 10, outside a 3x3 grid"),
    ("cages from 1", "5,8", "5,7", 4, "r3c1 (cell 7), already named on line 3"),
    ("cages from 1", "3*", "3&", 4, "found '3& 5,8'"),
    ("cages from 0", "*3", "&3", 1, "found '4,7|&3'"),
    ("cages by letter", "B1 C1", "B1", 6, "r3c1 (C1) is in no cage"),
    ("cages by letter", "B1 C1", "r2c1 r3c1", 4, "as in the other cages"),
    ("cages by pair", "3,3", "3,3\n+ 4 1,1 1,2", 7, "no more cages"),
    ("cells first", "sub", "less", 4, "found '[(1,0),(2,0)] less 1'"),
    ("labels, clues in order", "1-", "1&", 7, "expected the clue of 'C'"),
    ("labels, clues in order", "3+\n", "3+\n4+\n", 10, "only 5 clues"),
    ("labels, numbered", "1 = 3\n", "", 2, "label '1' at r1c3, which has no clue"),
    ("labels, numbered", "3 5", "3 6", 1, "the number of cages, which is 5"),
]


@pytest.mark.parametrize(("dialect", "right", "wrong", "line", "words"), SLIPS)
@pytest.mark.slow
def test_a_slip_is_located_and_the_batch_goes_on(dialect, right, wrong, line, words):
    good = DIALECTS[dialect]
    bad = good.replace(right, wrong, 1)
    assert message(bad).startswith(f"in.txt: line {line}")
    assert words in message(bad)
    batch = read("\n".join([good, bad, bad, good]))
    assert [item == PUZZLE for item in batch] == [True, False, False, True]
    assert words.split(" line")[0] in batch[2]


def test_a_size_line_is_never_taken_for_a_title():
    assert "is in no cage" in message("size=4\n" + DIALECTS["cages by name"])


@pytest.mark.parametrize("dialect", ["labels with colons", "cages by name"])
def test_a_number_above_the_puzzle_is_named_as_size_or_title(dialect):
    assert "the size on line 1 (if that line is a title" in message("17\n" + DIALECTS[dialect])


@pytest.mark.parametrize("header", ["", "3\n", "3 5 5\n"])
def test_a_missing_or_mistyped_header_is_an_error_of_its_format(header):
    text, clue_grid = (header + DIALECTS[name].partition("\n")[2] for name in ("text", "clue-grid"))
    assert "expected the size and the number of cages" in message(text)
    assert "expected the size twice" in message(clue_grid)


@pytest.mark.parametrize("line", ["5 +", ". 3+ .", "5"])
def test_clues_with_no_header_or_grid_are_not_scanned_again_and_again(line, monkeypatch):
    peeks, peek = [], Lines.peek
    monkeypatch.setattr(Lines, "peek", lambda *given: peeks.append(None) or peek(*given))
    assert "line 1" in message(f"{line}\n" * 1000)
    assert len(peeks) < 100 * 1000


@pytest.mark.slow
@pytest.mark.parametrize(
    "unit", ["a=1+ ", "a=1+\n", "\n", "# 1\n", "1 ", "1\n", "1+ r1c1;", "1+ 1,2\n", "a\n", "{}\n"]
)
def test_rubbish_is_not_read_to_its_end(unit, monkeypatch):
    peeks, peek = [], Lines.peek
    monkeypatch.setattr(Lines, "peek", lambda *given: peeks.append(None) or peek(*given))
    errors = read("ab\nba\n" + unit * (4_000_000 // len(unit)))
    assert {type(error) for error in errors} == {str}
    assert len(errors) < 600
    assert len(peeks) < 500_000


@pytest.mark.parametrize("line", ["3+ r{0}c1 r{0}c2", "3+ 9{0:05},8{0:05},7"])
def test_cages_that_all_differ_but_fit_no_grid_are_soon_given_up(line):
    last = read("".join(line.format(number) + "\n" for number in range(1, 50_000)))[-1]
    assert int(re.search(r"line (\d+): reading stops", last)[1]) < 15_000


@pytest.mark.slow
def test_one_fault_in_very_many_lines_stops_the_reading():
    fault, last = read("".join(f"a{number} 3+\n" for number in range(200_000)))
    assert "past the limit" in fault
    assert "reading stops" in last


def test_reading_says_where_it_stops():
    assert "line 500: reading stops here" in read("{}\n" * 600 + DIALECTS["keen"])[-1]
    assert read(("{}\n" * 400 + dumps(PUZZLE, "json")) * 3).count(PUZZLE) == 3


def test_a_first_row_with_a_given_is_not_dropped_for_a_row_too_many():
    assert "4 rows of 3 labels" in message("a3b\nacb\nacb\nacb\na 6+\nb 6+\nc 3+\n")


def test_a_broken_listing_does_not_swallow_the_next():
    good = DIALECTS["cages by name"]
    error, *rest = read(good.replace("1- r2c1 r3c1\n", "") + good + good)
    assert "r2c1 is in no cage" in error
    assert rest == [PUZZLE, PUZZLE]


def test_a_long_run_of_doubtful_lines_is_one_error():
    assert "line" in message("".join(f"a{i} 3+\n" for i in range(2000)))


def test_a_legend_is_not_paired_with_the_next_grid():
    good = DIALECTS["labels with colons"]
    other = good.replace("3*", "4+")
    assert read(good.replace("cde\n", "cd\n", 1) + other)[1:] == [parse(other)]


@pytest.mark.parametrize("dialect", ["labels with colons", "labels, numbered"])
def test_a_grid_that_lacks_a_row_costs_only_itself(dialect):
    good = "3 5\n" + DIALECTS[dialect].removeprefix("3 5\n")
    lines = good.splitlines(keepends=True)
    assert read("".join(lines[:2] + lines[3:]) + good + good)[1:] == [PUZZLE] * 2


def test_the_last_rows_of_a_broken_puzzle_are_not_the_first_of_the_next():
    good = "r1.2/,r1,r2.3\nr3.1-,r4.3*,r5.3+\nr3,r4,r5\n"
    assert read(good.replace(",r1,", ",") + good * 2)[1:] == [PUZZLE] * 2
    assert read(good.replace("r4.3*,", "") + good * 2)[1:] == [PUZZLE] * 2


def test_a_change_of_order_within_labels_is_noted():
    first, second = read(DIALECTS["labels, legend first"] + "\n" + DIALECTS["labels with colons"])
    assert first.warnings == ()
    assert "another order" in second.warnings[0]


@pytest.mark.parametrize("format", ["json", "keen"])
def test_a_stray_line_among_one_line_puzzles_is_an_error(format):
    good = dumps(PUZZLE, format)
    first, stray, last = read(f"{good}not a puzzle\n{good}")
    assert first == last == PUZZLE
    assert stray.startswith("in.txt: line 2: found 'not a puzzle'")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n# only this\n", "empty"),
        (b"[]", "empty"),
        (bytes(range(256)), "binary"),
        (bytes(100), "binary"),
        (b"PK\x03\x04", "a zip archive"),
        (b"Dear reader,\nthis is a letter.\n" * 20, "found 'Dear reader'; expected a puzzle"),
        (b'<?xml version="1.0"?>\n<svg>\n' + b"<path/>\n" * 99, "found SVG"),
        (b"c KenKen 3x3\np cnf 27 99\n" + b"1 2 3 0\n" * 99, "found a DIMACS formula"),
        (rb"{\rtf1 3 5}", "rich text"),
        (b"3 5\n2 /\n", "the end of the file"),
    ],
)
def test_what_is_no_puzzle_gets_one_message(data, words):
    assert words in message(data)


def test_a_named_format_is_the_only_one_tried():
    assert "expected a Keen game ID" in message(DIALECTS["text"], input_format="keen")
    assert "the format json" in message(DIALECTS["keen"], input_format="json")
    assert "number of cages" in message(dumps(PUZZLE, "json"), input_format="text")


PAST_A_LIMIT = {
    "text size": ("257 3\n", "1 to 256"),
    "size 0": ("0 0\n", "1 to 256"),
    "endless size": ("9" * 5000 + " 3\n", "4,000 digits"),
    "clue-grid size": ("999999 999999\n. .\n", "1 to 256"),
    "keen size": ("99999999999:_,a1\n", "1 to 256"),
    "cages size": ("size=300\n3+ A1 A2\n", "1 to 256"),
    "labels size": ("a" * 300 + "\n" + "a" * 300 + "\na 3+\n", "1 to 256"),
    "json size": ('{"size": 1000000000, "cages": []}', "1 to 256"),
    "target": (f"2 1\n{'9' * 4001} *\n1 1\n1 1\n", "4,000 digits"),
    "json number": (f'{{"size": {"9" * 5000}}}', "4,000 digits"),
    "one line": ("1" * 5_000_000, "4 MiB"),
    "many lines": ("2 1\n" + ("#" * 999 + "\n") * 5000 + "6 +\n1 1\n1 1\n", "4 MiB"),
    "json text": ('{"id": "' + "a" * 5_000_000 + '"}', "4 MiB"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_limits_are_named(name):
    text, limit = PAST_A_LIMIT[name]
    with pytest.raises(LimitError, match=f"line [12]: .*{limit}"):
        parse(text)


def test_the_batch_goes_on_after_a_line_past_the_limit():
    first, error, last = read(DIALECTS["text"] + "1" * 5_000_000 + "\n" + DIALECTS["text"])
    assert first == last == PUZZLE
    assert "line 12: one puzzle's text is past the limit" in error


def test_load_wants_one_readable_puzzle(tmp_path):
    path = tmp_path / "two.txt"
    with pytest.raises(ReadError, match=r"two\.txt: cannot read: No such file"):
        load(path)
    with pytest.raises(ReadError, match="cannot read: Is a directory"):
        load(tmp_path)
    path.write_text(DIALECTS["text"] * 2)
    assert list(load_all(path)) == [PUZZLE] * 2
    with pytest.raises(ReadError, match="more than one puzzle"):
        load(path)


@pytest.mark.parametrize("option", [{"input_format": "dimacs"}, {"letter_is": "x"}, {"strict": 2}])
def test_bad_options_are_refused(option):
    with pytest.raises(OptionError):
        parse(DIALECTS["text"], **option)


def test_options_can_go_to_a_worker():
    options = ReadOptions(True, "cages", "column")
    assert pickle.loads(pickle.dumps(options)) == options


_SCRAPS = st.sampled_from(
    [*'0123456789 \n\n,;:|#+-*/=?!.xAa_{}[]()"\\\0²٣é', "", "-1", "9" * 30, "r1c1", "null", "1e9"]
)


@st.composite
def mutated(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        length = draw(st.sampled_from([0, 1, 1, 2, 7, 30]))
        text = text[:start] + draw(_SCRAPS) + text[start + length :]
    return text


@pytest.mark.parametrize(
    "text", [*DIALECTS.values(), dumps(PUZZLE, "json")], ids=[*DIALECTS, "json"]
)
@settings(max_examples=12)
@given(data=st.data(), input_format=st.sampled_from([None] * 9 + list(READABLE)))
@pytest.mark.slow
def test_a_mutated_file_gives_puzzles_or_our_own_errors(text, data, input_format):
    items = read(data.draw(mutated(text * 2)), input_format=input_format)
    assert items
    assert all(isinstance(item, Puzzle) or item.startswith("in.txt: line ") for item in items)


@given(st.binary(max_size=60))
def test_any_bytes_give_a_puzzle_or_our_own_error(data):
    assert all(isinstance(item, Puzzle) or item.startswith("in.txt: line ") for item in read(data))
