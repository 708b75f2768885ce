"""What the steps say: each gives its reason, briefly, and names the steps that it needs."""

import ast
import math
import re

import pytest
from hypothesis import given, settings

from kenken_cp import Cage, Puzzle, check, explain, generate, hint, parse
from kenken_cp.core.operators import OPERATORS, Operator
from kenken_cp.drawing.outline import grid_clue, is_killer
from kenken_cp.language import placeholders
from kenken_cp.language.catalogue import ENGLISH, LANGUAGES, language_of
from kenken_cp.language.sentences import PLURALS, SENTENCES
from kenken_cp.language.steps import whole_step
from kenken_cp.language.techniques import example_of, technique_guide
from kenken_cp.logic.explain import routes
from kenken_cp.logic.levels import LEVELS
from tests.hint_following import hinted_steps, share_short, words_in
from tests.logic.replay import Reader, cells_in
from tests.logic.samples import HARD, unique_puzzles
from tests.support import ROOT

pytestmark = pytest.mark.slow

NOT_FOR_PLAYERS = {"Card", "Content", "effort", "little", "nudge ", "placed digit"}
NOT_FOR_PLAYERS |= {"the chain was found along these links"}


def texts(puzzle):
    return [step.text for step in explain(puzzle).steps]


@pytest.mark.parametrize("level", LEVELS)
def test_steps_are_short(level):
    puzzles = [generate(6, difficulty=level, seed=seed) for seed in range(5)]
    assert share_short(words_in(step for p in puzzles for step in explain(p).steps)) >= 0.99


@pytest.mark.parametrize(
    "fact",
    [
        "24 ÷ 6 = 4, so r3c5 is 4",
        "would be 1+3+4",
        "Take away the 4 in r4c6 and the 9+ cage. That leaves 8",
        "Row 5 lacks only 5",
    ],
)
def test_a_step_gives_the_fact_that_it_rests_on(fact):
    assert any(fact in text for text in texts(HARD))


@settings(max_examples=25)
@given(unique_puzzles(max_size=5, variants=True))
def test_a_cages_step_follows_from_the_steps_that_it_uses(puzzle):
    steps = explain(puzzle).steps
    needed = []
    for index, step in enumerate(steps):
        needed.append(set(step.uses).union(*(needed[earlier] for earlier in step.uses)))
        if step.technique in ("cage digits", "cage candidates") and step.eliminated:
            reader = Reader(puzzle)
            for earlier in sorted(needed[index]):
                reader.take_on_trust(steps[earlier])
            reader.check_cage(step)


def test_a_hint_takes_a_shorter_way_than_the_lightest_steps_do(monkeypatch):
    puzzle = parse("6:_b_4aa_6a_4c_bab_a_aa__ac_baa,s3a16a11d2d2a10m30s4d2s3a13s5a15")
    short = hint(puzzle).steps
    monkeypatch.setattr(routes, "_MOST_ROUTES", 0)
    assert 2 * len(short) < len(hint(puzzle).steps)


def test_a_long_hint_from_marks_comes_in_short_parts():
    steps = list(hinted_steps(HARD))
    assert share_short(words_in(steps)) == 1
    long = [step for step in steps if step.parts]
    assert long
    for step in long:
        *leading, last = step.parts
        assert step.text == " ".join(part.text for part in step.parts)
        assert (last.placed, last.eliminated) == (step.placed, step.eliminated)
        assert not any(part.placed or part.eliminated for part in leading)


def test_a_large_product_is_argued_by_counting_one_prime():
    told = " ".join(step.text for step in hinted_steps(generate(6, difficulty="hard", seed=81)))
    assert "Count the 5s: columns 3, 4 and 5 hold 3 of them." in told


def test_each_way_that_is_tried_is_tied_to_what_rules_it_out():
    solves = [explain(generate(6, difficulty="hard", seed=seed)).steps for seed in range(4)]
    told = [whole_step(s, n).text for s in solves for n in range(len(s)) if s[n].eliminated]
    tried = [text for text in told if re.search("cage at r.c. would be .*It cannot be", text)]
    assert tried
    for text in tried:
        ways, reasons = re.search(r"cage at r.c. would be ([^.]*)\.(.*)", text).groups()
        assert all(way in reasons for way in re.split(", | or ", ways))


@pytest.mark.parametrize(
    ("seed", "cited"),
    [
        (1, "Cell r1c4 is 2, 3, 5 or 6. That leaves only 3−2 or 6−5"),
        (3, "Cell r5c4 cannot be 3 or 6. So in row 6, the 30× cage at r5c4 needs 3 or 6"),
    ],
)
def test_a_step_cites_the_marks_that_decide_which_cell_takes_a_digit(seed, cited):
    assert cited in " ".join(texts(generate(6, difficulty="hard", seed=seed)))


def test_a_claim_that_rests_on_the_cages_shape_says_so():
    told = " ".join(step.text for step in hint(generate(6, difficulty="hard", seed=3)).steps)
    assert "Without its 5 in column 3, the 20× cage at r3c3 would be 1×1×4×5 or 1×2×2×5." in told
    assert "It cannot be 1×2×2×5: the 2 would repeat in column 3." in told


@pytest.mark.parametrize(
    "options", [{"rules": "killer"}, {"rules": "boxes"}, {"hide_operators": True}]
)
def test_a_cage_goes_by_the_clue_that_the_grid_prints(options):
    puzzle = generate(6, seed=1, difficulty="medium", **options)
    printed = {cage.cells[0]: grid_clue(cage, is_killer(puzzle)) for cage in puzzle.cages}
    named = re.findall(r"(\d\S*) cage at (r.c.)", " ".join(texts(puzzle)))
    assert named and all(printed[cells_in(cell)[0]] == clue for clue, cell in named)


def test_spanish_has_u_before_eight_and_eleven_and_ni_after_a_negation():
    lists = [language_of("es").any_of(items) for items in ([7, 8], [9, "11+1"], [8, 9], [1, 110])]
    assert lists == ["7 u 8", "9 u 11+1", "8 o 9", "1 o 110"]
    told = " ".join(step.text for step in explain(HARD, language="es").steps)
    assert {*re.findall(r"no pueden? ser [\d, ]+ (\w+) \d", told)} == {"ni"}


def test_one_chain_is_told_once_for_all_the_cells_that_it_clears():
    told = " ".join(texts(generate(6, difficulty="extreme", seed=6)))
    assert "both lead to the same result. So r1c4, r5c4 and r6c4 cannot be 2." in told


def test_logic_holds_no_text_but_the_kinds_of_fact_and_each_has_a_sentence():
    texts_in_logic = set()
    for path in (ROOT / "kenken_cp" / "logic").glob("*/[!_]*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text())))
        comments = [node.value for node in nodes if isinstance(node, ast.Expr)]
        comments += [node.msg for node in nodes if isinstance(node, ast.Assert)]
        strings = [
            node for node in nodes if isinstance(node, ast.Constant) and node not in comments
        ]
        texts_in_logic |= {node.value for node in strings if isinstance(node.value, str)}
    kinds = set(SENTENCES).union(*PLURALS.values())
    texts_in_logic |= {"suppose", "trial"}  # of the ladder
    spoken = kinds | {kind.removeprefix("nudge ") for kind in kinds}
    assert texts_in_logic - spoken == NOT_FOR_PLAYERS
    assert all({kind, kind.removeprefix("nudge ")} & texts_in_logic for kind in kinds)
    named = set(re.findall(r"{(\w+)}", str([*SENTENCES.values(), *PLURALS.values()])))
    assert named == placeholders._PLACEHOLDERS.keys()


def without_words(record):
    if isinstance(record, dict):
        return {
            k: without_words(v)
            for k, v in record.items()
            if k not in ("text", "message", "seconds", "stats")
        }
    return list(map(without_words, record)) if isinstance(record, list) else record


@pytest.mark.parametrize("code", LANGUAGES[1:])
@pytest.mark.parametrize("job", [hint, explain])
def test_only_the_words_change_with_the_language(job, code):
    english, other = job(HARD), job(HARD, language=code)
    assert without_words(other.to_json()) == without_words(english.to_json())
    for ours, theirs in zip(english.steps, other.steps, strict=True):
        assert theirs.text != ours.text and re.fullmatch(r"[A-Z].*\.", theirs.text)
        assert set(cells_in(theirs.text)) == set(cells_in(ours.text))


@pytest.mark.parametrize("killer", [False, True])
def test_every_technique_has_an_example_that_can_be_followed(killer):
    for entry in technique_guide(ENGLISH):
        puzzle, step = example_of(entry.name, ENGLISH, killer)
        assert step.technique == entry.name and check(puzzle).status == "unique"
        Reader(puzzle, step.grid, step.marks).follow(step)


@pytest.mark.parametrize(
    ("op", "target", "digits", "way"),
    [
        ("^", 8, (2, 3, 1), "2^3"),
        ("%", 2, (2, 3, 1), "2%3"),
        ("|", 2, (0, 2, 1), "0|2"),
        ("*", -1, (-1, 1, 0), "(−1)×1"),
        ("?", 6, (2, 3, 1), "2×3"),
    ],
)
def test_every_operator_is_worded(op, target, digits, way):
    assert f"can only be {way}" in " ".join(texts(led_by(op, target, digits)))


def test_an_operator_is_worded_from_its_entry_alone(monkeypatch):
    entry = Operator(name="gcd", rule="", sign="gcd", value=lambda digits: math.gcd(*digits))
    monkeypatch.setitem(OPERATORS, "g", entry)
    assert "can only be 3 gcd 6" in " ".join(texts(led_by("g", 3, (3, 6, 2))))


def led_by(op, target, digits):
    """A 3x3 with these digits in its first row, which that clue on the first two must start."""
    a, b, c = digits
    cages = [
        Cage(op, target, [(0, 0), (0, 1)]),
        Cage("+", c + a, [(0, 2), (1, 2)]),
        Cage("+", b + c, [(1, 0), (2, 0)]),
        Cage("+", c + a + b, [(1, 1), (2, 1), (2, 2)]),
    ]
    return Puzzle(3, cages, digits=digits)
