"""A book's page of rules, which teaches only what its puzzles need."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kenken_cp.core.operators import Op, sign_of, visible_operators
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.clue_fitting import with_clear_division
from kenken_cp.drawing.grid_notes import printed
from kenken_cp.drawing.shapes import SHADED, Box, Figure, Shape
from kenken_cp.publishing import rule_texts
from kenken_cp.publishing.pages.column import Column
from kenken_cp.publishing.pages.worked_example import sample_of, write_examples
from kenken_cp.publishing.phrases import Phrasebook
from kenken_cp.publishing.rule_texts import by_kind, kind_of, may_mean, operators_in

_PADDING = 5.0
_GAP = 12.0


class _OperatorRow(NamedTuple):
    """A sample clue, the operator's rule, and an equation that meets the clue."""

    clue: str
    rule: str
    equation: str = ""


def write_rules(column: Column, puzzles: Sequence[Puzzle]) -> None:
    """What all the puzzles share, and then each kind, under a heading if there are several."""
    words, kinds = column.design.language, by_kind(puzzles)
    digits_rule = rule_texts.digits_rule({puzzle.digits for puzzle in puzzles}, words)
    _write_list(column, [digits_rule, words.say("rules.lines")])
    signed = [*kinds.get("cages", ()), *kinds.get("boxed", ())]
    for kind, alike in kinds.items():
        if len(kinds) > 1:
            column.subheading(words.say(f"kinds.{kind}"))
        _write_list(column, rule_texts.house_rules(alike, words))
        _write_list(column, rule_texts.cage_rules(alike, words))
        column.space(0.4 * column.design.body.size)
        if signed and kind == kind_of(signed[0]):
            _write_signs(column, signed)
    for rule in filter(None, rule_texts.clue_rules(puzzles, words)):
        column.prose(rule)
    column.prose(" ".join([words.say("rules.given")] * bool(signed) + [words.say("rules.unique")]))
    write_examples(column, kinds)


def _write_list(column: Column, rules: Iterable[str]) -> None:
    body = column.design.body
    bullet = column.design.style(bold=True).at(0, body.size, "•")
    for rule in rules:
        column.text(rule, body, after=0.4 * body.size, indent=1.3 * body.size, beside=[bullet])


def _write_signs(column: Column, puzzles: Sequence[Puzzle]) -> None:
    words, body, operators = column.design.language, column.design.body, operators_in(puzzles)
    on_signs = [words.say("rules.signs")] if set(operators) - {Op.HIDDEN} else []
    if Op.HIDDEN in operators:
        on_signs.append(words.say("rules.hidden", signs=rule_texts.HIDDEN_SIGNS))
    if rows := list(_operator_rows(puzzles, words)):
        column.text(on_signs[0], body, after=0.4 * body.size, stays_with_next=True)
        _write_table(column, rows)
        column.space(0.8 * body.size)
    for paragraph in on_signs[1:]:
        column.prose(paragraph)


def _operator_rows(puzzles: Sequence[Puzzle], words: Phrasebook) -> Iterator[_OperatorRow]:
    for op in visible_operators():
        having = [each for each in puzzles if any(may_mean(cage, op) for cage in each.cages)]
        if not having:
            continue
        rule, sign = rule_texts.operator_rule(op, having, words), sign_of(op)
        if sample := sample_of(op, max((puzzle.digits for puzzle in having), key=len)):
            left, right, target = map(printed, sample)
            right = f"({right})" if sample.right < 0 else right
            yield _OperatorRow(target + sign, rule, f"{left} {sign} {right} = {target}")
        else:
            yield _OperatorRow(sign, rule)


def _write_table(column: Column, rows: Sequence[_OperatorRow]) -> None:
    """The equations have a column of their own if there is room, and else follow the rules."""
    design, width = column.design, column.width
    body, bold = design.body, design.style(design.body_size + 1, bold=True)
    clue_end = 2 * _PADDING + max(bold.width(row.clue) for row in rows)
    equation_start = width - 2 * _PADDING - max(body.width(row.equation) for row in rows)
    is_wide = equation_start - clue_end > 20 * body.size
    for row in rows:
        words = Column(design, equation_start - _GAP if is_wide else width - _PADDING, SHADED)
        texts = [bold.at(clue_end, body.size, row.clue).right_aligned()]
        texts += [body.at(equation_start, body.size, row.equation)] if is_wide else []
        beside = [shape for text in texts for shape in with_clear_division(text, SHADED)]
        words.text(row.rule, body, indent=clue_end + _GAP, beside=beside)
        if not is_wide:
            words.text(row.equation, body, indent=clue_end + _GAP)
        figure = words.figure()
        height = figure.height + 1.4 * _PADDING
        shapes: list[Shape] = [Box(0, 0, width, height, SHADED), figure.at(0, 0.8 * _PADDING)]
        column.add(Figure(width, height, shapes), after=2)
