"""The page has its own table of operators, so that it can mark a clash at once."""

import itertools

from kenken_cp import Op
from kenken_cp.core.digits import as_digits
from kenken_cp.core.operators import OPERATORS, holds, results


def test_the_page_and_the_library_agree_on_what_a_clue_means(script):
    cases = [("*", 29**15 + off, (29,) * 15) for off in (0, 1)]
    cases += [("^", 9**81 + off, (9, 9, 2)) for off in (0, 1)] + [("^", 9, (999,) * 4)]
    for op in Op:
        operator = OPERATORS.get(op, OPERATORS["+"])
        digits = (0, 1, 2, 3, 6, *((-1, -2) if operator.takes_negative_digits else ()))
        for count in range(1 if op is Op.GIVEN else 2, min(operator.most_cells, 4) + 1):
            for filling in itertools.combinations_with_replacement(digits, count):
                targets = {0, 1, 2, 3, 6} | {t for t in results(op, filling) if t < 10**100}
                cases += [(op, target, filling) for target in targets]
    found = script(
        "puzzle/operators",
        'return clues.map((clue) => Number(holds(...clue))).join("")',
        clues=[[op, str(target), digits] for op, target, digits in cases],
    )
    answers = zip(cases, found, strict=True)
    assert [case for case, met in answers if holds(Op(case[0]), *case[1:]) != int(met)] == []


def test_the_page_knows_every_operator_and_reads_digits_as_the_library_does(script):
    texts = ["0..5", "-2..2", "−3..−1", "0-5", "6 to 9", "7, 2,3 5", "-1,0", "4"]
    table, digits = script(
        "puzzle/operators puzzle/digits",
        "return [JSON.parse(JSON.stringify(OPERATORS)), texts.map(parseDigits)]",
        texts=[*texts, "5..1", "1,1", "1000", "x"],
    )
    assert digits == [list(as_digits(text)) for text in texts] + [None] * 4
    assert set(table) == set(Op)
    for op, operator in OPERATORS.items():
        assert table[op]["sign"] == operator.sign
        assert table[op].get("refusesNegatives", False) != operator.takes_negative_digits
        if 1 < operator.most_cells < 100:
            assert table[op]["mostCells"] == operator.most_cells
