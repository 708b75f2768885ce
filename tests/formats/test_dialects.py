import re

import pytest

from kenken_cp import Cage, Op, Puzzle, parse
from kenken_cp.core.advice import Advice
from kenken_cp.formats.decoding import CHUNK
from tests.formats.samples import DIALECTS, PUZZLE, SOLUTION, message, read
from tests.support import drawn

every_dialect = pytest.mark.parametrize("text", DIALECTS.values(), ids=DIALECTS)

SAVED = {
    "clean": lambda text: text,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.translate(str.maketrans("*/- ", "×÷–\xa0")).encode("cp1252"),
    "mixed encodings": lambda text: "# é\n".encode() + text.replace("*", "×").encode("cp1252"),
    "DOS": lambda text: text.replace("/", "÷").encode("cp1252") + b"\x1a",
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "indented": lambda text: re.sub("(?m)^", "  ", text),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "comments": lambda text: text.replace("\n", " # note\n# 2 more\n"),
    "colon": lambda text: text.replace("/", ":"),
    "full width": lambda text: "".join(chr(ord(c) + 0xFEE0) if c > " " else c for c in text),
    "minus": lambda text: text.replace("-", "−"),
    **{sign: lambda text, sign=sign: text.replace("*", sign) for sign in "xX×·"},
}
TITLES = ["Fun", "Easy", "Puzzle 1", "3x3", "3 x 3", "2026-02-27", "No. 7", "Level: 3", "[hard]"]
TITLES += ["Year five", "2026", "1/10", "29/12/2026 10:30", "4x4 (1-4)", "Year five\nClass two"]
TITLES += ["sep=;", "Teacher=Mr Smith", "Lesson=3", "50%", "4^2", "Digits: 1 to N"]
TITLES += ["Puzzle 1 | Easy", "rules: easy", "Digits: 3", "Box=3"]
TITLES += ["2024", "12/05/2026", "KenKen#12"]
TITLES += ["Variant: Tuesday", "A note,\nwhich goes on and on,\n" * 4 + "and ends here."]


@every_dialect
@pytest.mark.slow
def test_as_people_save_and_type(text):
    for name, save in SAVED.items():
        assert read(save(text)) == [PUZZLE], name


@pytest.mark.slow
@every_dialect
def test_several_puzzles_in_a_file(text):
    for between in "", "\n", "-----\n":
        assert read(between.join([text] * 3)) == [PUZZLE] * 3
    for title in TITLES:
        assert read(f"{title}\n{text}" * 2) == [PUZZLE] * 2, title


@pytest.mark.parametrize("title", ["Puzzle 1", "Year five", "No 7"])
def test_a_title_and_a_header_are_no_grid_of_labels(title):
    assert read(f"{title}\n{DIALECTS['text']}") == [PUZZLE]
    assert "line 7: found '3 &'" in message(f"{title}\n{DIALECTS['text']}".replace("*", "&"))


@pytest.mark.parametrize("title", ["x2", "I 1", "8+", "Q: 7"])
@pytest.mark.parametrize("dialect", ["text", "keen", "labels with colons", "cages by name"])
def test_a_title_that_looks_like_a_clue_gets_a_warning(title, dialect):
    first, second = read(f"{title}\n{DIALECTS[dialect]}\n" * 2)
    assert first == second == PUZZLE
    assert first.warnings == (f"line 1: '{title}' is taken as a title",)


@pytest.mark.parametrize("note", ["END", "-- end --", "Enjoy", "Source: The Times", "12/05/2026"])
@every_dialect
def test_a_note_may_close_the_file(text, note):
    is_one_line = text == DIALECTS["keen"] and "end" not in note.lower()
    assert [item == PUZZLE for item in read(text + note)] == [True] + [False] * is_one_line


@pytest.mark.parametrize(
    "line", ["antiknight=on", "Killer: yes", "aabb", "size=4", "3 &", "less 1 (0,0) (0,1)"]
)
def test_a_rule_or_the_start_of_a_puzzle_is_no_closing_note(line):
    assert "line 12" in read(DIALECTS["text"] + line)[1]


@pytest.mark.parametrize("dialect", ["text", "keen", "cages by pair", "labels, numbered"])
def test_a_date_may_be_typed_with_spaces(dialect):
    assert read(f"2024 05 12\n{DIALECTS[dialect]}\n" * 2) == [PUZZLE] * 2


def test_a_year_is_no_row_of_a_numbered_grid():
    text = "0011\n2234\n2234\n5555\n0 3+\n1 7+\n2 10+\n3 3+\n4 7+\n5 10+\n"
    assert parse(f"2024\n{text}") == parse(text)


def test_a_numbered_cage_that_lost_its_clue_is_no_given_in_silence():
    text = "112\n344\n355\n1: 3+\n3: 5+\n4: 4+\n5: 3+\n2: 3\n"
    assert parse(text).warnings == ()
    assert "is its clue missing?" in parse(text.removesuffix("2: 3\n")).warnings[0]


@pytest.mark.parametrize("heading", ["3 5", "3/10"])
def test_the_next_heading_is_no_clue_for_a_given(heading):
    assert read(f"{heading}\n{DIALECTS['labels with colons']}" * 2) == [PUZZLE] * 2


def test_a_numbered_2x2_is_no_list_of_cages():
    assert parse("1 1\n2 1\n\n1 2*\n2 2\n") == drawn("aa ba", a="2*", b="2")


def test_a_setting_that_is_not_known_gets_a_warning():
    (warning,) = parse("Teacher=Mr Smith\n" + DIALECTS["text"]).warnings
    assert warning == "line 1: the setting Teacher is not known here, and is passed over"


@pytest.mark.parametrize("value", ["kiler", "see page 2"])
def test_a_rule_that_is_not_known_gets_a_warning_and_opens_as_in_the_first_release(value):
    (warning,) = parse(f"rules={value}\n" + DIALECTS["text"]).warnings
    assert warning.startswith(f"line 1: '{value}' is passed over; the rules are killer, boxes")


@pytest.mark.parametrize("row", ["cdd", "cddee"])
def test_a_second_row_of_the_wrong_length_is_blamed(row):
    text = f"aabb\n{row}\ncfge\ncfgg\na=1- b=4/ c=8x d=3/ e=2/ f=1- g=9+"
    assert f"line 2: found '{row}'; expected a row of 4 labels" in message(text)


@pytest.mark.parametrize("row", ["aab", "aabbb"])
def test_a_first_row_of_the_wrong_length_is_suspected(row):
    text = f"{row}\ncdde\ncfge\ncfgg\na=1- b=4/ c=8x d=3/ e=2/ f=1- g=9+"
    assert "is line 1 its first row" in message(text)


def test_full_width_digits_line():
    assert parse("digits\uff1d\uff10..2\n" + DIALECTS["text"]).digits == (0, 1, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("blank_lines", range(CHUNK - 14, CHUNK - 9))
def test_the_first_sign_outside_ascii_may_come_late(encoding, blank_lines):
    text = "\n" * blank_lines + DIALECTS["text"].replace("2 /\n3", "    2 ÷\n3")
    assert read(text.encode(encoding)) == [PUZZLE]


def test_dialects_can_be_mixed():
    assert read("\n".join(DIALECTS.values())) == [PUZZLE] * len(DIALECTS)


@pytest.mark.parametrize("comma", ",;")
def test_text_from_a_spreadsheet(comma):
    rows = [line.split() for line in DIALECTS["text with solution"].splitlines()]
    puzzle = parse("".join(comma.join([*row, "", "", "", ""][:4]) + "\n" for row in rows))
    assert (puzzle, puzzle.solution) == (PUZZLE, SOLUTION)


def test_text_with_cages_from_0_and_clues_any_way_round():
    assert parse("7\n3 5\n/ 2\n3\n1-\n*3\n3 +\n0 0 1\n2 3 4\n2 3 4\n") == PUZZLE


def test_cages_keep_the_order_of_the_file():
    for text in "2 2\n4+\n2*\n2 2\n1 1", "bb\naa\na 4+\nb 2*", "4+ 3,4\n2* 1,2":
        assert [cage.clue for cage in parse(text).cages] == ["4+", "2*"]


@pytest.mark.parametrize(
    "text", ["1 1\n1\n1", "1 1\n1\n1\n1", "a\na 1", "1\nA\nA=1", "1 A1", "0|1", "1\n1 1", "1:_,a1"]
)
def test_size_1(text):
    assert parse(text) == drawn("a", a="1")


@pytest.mark.parametrize("between", ["", "\n"])
def test_listings_with_no_header_end_where_the_next_is_whole(between):
    small = "6+ 1,2,3\n6+ 4,5,6\n6+ 7,8,9\n"
    backwards = "10+ 13,14,15,16\n10+ 9,10,11,12\n10+ 5,6,7,8\n10+ 1,2,3,4\n"
    # Its first cages fill a 3x3, and its others make a 4x4 with the first of the next puzzle.
    deceptive = "10+ 1,2,3,4\n12+ 5,6,7,8,9\n8+ 10,11,12\n10+ 13,14,15,16\n"
    texts = [small, backwards, deceptive, deceptive, small]
    assert read(between.join(texts)) == [parse(text) for text in texts]


@pytest.mark.parametrize("comment", ["# note", ",# note", ";#1"])
def test_a_comment_needs_no_space_before_it(comment):
    assert parse(DIALECTS["text"].replace("\n", f"{comment}\n")) == PUZZLE


@pytest.mark.parametrize("dialect", ["labels with colons", "cages from 1"])
def test_the_size_as_n(dialect):
    assert parse("N = 3\n" + DIALECTS[dialect]) == PUZZLE


def test_a_first_given_is_not_a_text_header():
    assert parse("2 1\n4+ 2,3,4") == drawn("ab bb", a="2", b="4+")
    assert parse("2 1\n1 2\n1 3\n2 4") == drawn("ab cd", a="2", b="1", c="1", d="2")
    assert parse("2 1\n1 2\n2 1\n6 +\n1 1\n1 1") == drawn("aa aa", a="6+")


def test_a_lone_pair_is_told_from_two_flat_cells():
    assert parse("3+ 1,2\n1- 3,4") == drawn("aa bb", a="3+", b="1-")
    assert parse("2 1,1\n1 1,2\n1 2,1\n2 2,2") == drawn("ab cd", a="2", b="1", c="1", d="2")


def test_the_letter_is_the_row_unless_told():
    text = "2\n3+ A1 A2\n1- B1 B2"
    assert parse(text) == parse(text, letter_is="row") == drawn("aa bb", a="3+", b="1-")
    assert parse(text, letter_is="column") == drawn("ab ab", a="3+", b="1-")
    assert parse(text).warnings[0].advice == (
        Advice("take it as the column", "letter_is", "column"),
    )
    assert parse(text, letter_is="row").warnings == ()


def test_letters_go_on_past_z():
    names = [*"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "AA"]
    lines = [f"378+ {' '.join(f'{name}{c}' for c in range(1, 28))}" for name in names]
    rows = [Cage("+", 378, [(r, c) for c in range(27)]) for r in range(27)]
    assert parse("\n".join(lines)) == Puzzle(27, rows)


def test_a_numbered_comment_is_not_the_size():
    puzzle = parse("# 1\n" + DIALECTS["cages from 1"])
    assert puzzle == PUZZLE
    assert "comment, not as the size" in puzzle.warnings[0]


def test_a_bare_number_on_several_cells_hides_the_operator():
    hidden = drawn("aa bb", a="3?", b="2?")
    by_convention = parse("2 2\n3 .\n2 .\n1 1\n2 2")
    assert (by_convention, by_convention.warnings) == (hidden, ())
    for text in "2 2\n3\n2\n1 1\n2 2", "aa\nbb\na: 3\nb: 2", "2\n3 r1c1 r1c2\n2 r2c1 r2c2":
        assert parse(text) == hidden
        assert "no operator" in parse(text).warnings[0]


def test_a_colon_means_what_the_rest_of_the_legend_shows():
    assert parse("aa\nbb\na:2\nb+3").cages[0].op is Op.DIV
    assert parse("aa\nbb\na:2\nb:3+").cages[0].op is Op.HIDDEN
    assert "write 2/ or 2?" in message("aa\nbb\na:2\nb=3+")


def test_two_readings_are_both_named():
    text = "2 2\n1 -\n1 -\n1 1\n2 2"
    assert re.search("text.*clue-grid.*input_format", message(text))
    assert parse(text, input_format="text") == drawn("aa bb", a="1-", b="1-")
    assert parse(text, input_format="clue-grid") == drawn("aa bb", a="1?", b="1?")


def test_a_row_too_many_is_not_taken_for_a_title():
    text = DIALECTS["labels with colons"].replace("aa3\n", "aa3\naa3\n")
    assert re.search("one row is too many, or line 1 is a title", message(text))


@pytest.mark.parametrize("mark", [":", "%3A"])
def test_keen_id_in_a_url(mark):
    assert parse(f"https://example.org/keen.html#3de{mark}a_5a3,d2a3s1m3a3") == PUZZLE


@pytest.mark.parametrize("comma", [", ", " , ", '","'])
def test_keen_id_with_blanks_or_quotes_at_its_comma(comma):
    assert parse(DIALECTS["keen"].replace(",", comma)) == PUZZLE


def test_keen_y_is_25_open_edges_and_no_wall():
    assert parse("4:x,a40").cages == (Cage("+", 40, [divmod(i, 4) for i in range(16)]),)
    assert parse("5:yo,a75").cages == (Cage("+", 75, [divmod(i, 5) for i in range(25)]),)
