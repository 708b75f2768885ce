"""A book's rules and worked example, which teach only what its puzzles need."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from kenken_cp.core.geometry import Cell
from kenken_cp.core.operators import Op, sign_of, visible_operators
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.clues import with_clear_division
from kenken_cp.drawing.grid import grid_figure
from kenken_cp.drawing.notes import printed
from kenken_cp.drawing.outline import grid_clue
from kenken_cp.drawing.shapes import SHADED, Box, Figure, Group, Shape
from kenken_cp.publishing import rule_texts
from kenken_cp.publishing.design import Design
from kenken_cp.publishing.pages.column import Column
from kenken_cp.publishing.pages.worked_example import (
    KILLER,
    KILLER_FIRST_CELL,
    sample_of,
    worked_example,
)
from kenken_cp.publishing.phrases import Phrasebook
from kenken_cp.publishing.rule_texts import by_kind, kind_of, may_mean, operators_in, signed_cages

_PADDING = 5.0
_GAP = 12.0


class _OperatorRow(NamedTuple):
    """A sample clue, the operator's rule, and an equation that meets the clue."""

    clue: str
    rule: str
    equation: str = ""


class _Step(NamedTuple):
    """The example's `puzzle` with the `known` cells filled in."""

    puzzle: Puzzle
    known: Collection[Cell]
    shaded: Collection[Cell]
    text: str


def write_rules(column: Column, puzzles: Sequence[Puzzle], design: Design) -> None:
    """What all the puzzles share, and then each kind, under a heading if there are several."""
    words = design.language
    shared = [rule_texts.digits_rule({puzzle.digits for puzzle in puzzles}, words)]
    _write_list(column, [*shared, words.say("rules.lines")], design)
    kinds = by_kind(puzzles)
    signed = [*kinds.get("cages", ()), *kinds.get("boxed", ())]
    for kind, alike in kinds.items():
        if len(kinds) > 1:
            write_subheading(column, words.say(f"kinds.{kind}"), design)
        rules = [*rule_texts.house_rules(alike, words), *rule_texts.cage_rules(alike, words)]
        _write_list(column, rules, design)
        column.space(0.4 * design.style().size)
        if signed and kind == kind_of(signed[0]):
            _write_signs(column, signed, design)
    last = [words.say("rules.given")] * bool(signed) + [words.say("rules.unique")]
    further = [*rule_texts.clue_rules(puzzles, words), " ".join(last)]
    column.prose("\n\n".join(filter(None, further)), design.style())


def write_examples(column: Column, puzzles: Sequence[Puzzle], design: Design) -> None:
    words, kinds = design.language, by_kind(puzzles)
    heading = words.say("example.heading")
    if steps := list(_cage_steps(kinds.get("cages", ()), words)):
        _write_steps(column, heading, steps, design)
    if "killer" in kinds:
        first, every = [KILLER_FIRST_CELL], [cell for cage in KILLER.cages for cell in cage.cells]
        killer_steps = [
            _Step(KILLER, first, first, words.say("sudoku.step_1")),
            _Step(KILLER, every, (), words.say("sudoku.step_2")),
        ]
        _write_steps(column, f"{heading} · {words.say('kinds.killer')}", killer_steps, design)


def write_subheading(column: Column, text: str, design: Design) -> None:
    style = design.style(design.body_size + 3, bold=True)
    column.space(0.6 * style.size)
    column.text(text, style, stays_with_next=True)
    column.space(0.4 * style.size)


def _write_list(column: Column, rules: Iterable[str], design: Design) -> None:
    body, bold = design.style(), design.style(bold=True)
    for rule in rules:
        column.text(rule, body, indent=1.3 * body.size, beside=[bold.at(0, bold.size, "•")])
        column.space(0.4 * body.size)


def _write_signs(column: Column, puzzles: Sequence[Puzzle], design: Design) -> None:
    words, body = design.language, design.style()
    operators = operators_in(signed_cages(puzzles))
    on_signs = [words.say("rules.signs")] if set(operators) - {Op.HIDDEN} else []
    if Op.HIDDEN in operators:
        on_signs.append(words.say("rules.hidden", signs=rule_texts.hidden_signs()))
    if rows := list(_operator_rows(puzzles, words)):
        column.text(on_signs[0], body, stays_with_next=True)
        column.space(0.4 * body.size)
        _write_table(column, rows, design)
        column.space(0.8 * body.size)
    for paragraph in on_signs[1:]:
        column.prose(paragraph, body)


def _operator_rows(puzzles: Sequence[Puzzle], words: Phrasebook) -> Iterator[_OperatorRow]:
    for op in visible_operators():
        having = [each for each in puzzles if any(may_mean(cage, op) for cage in each.cages)]
        if not having:
            continue
        rule = rule_texts.operator_rule(op, having, words)
        sample = sample_of(op, max((puzzle.digits for puzzle in having), key=len))
        if sample is None:
            yield _OperatorRow(sign_of(op), rule)
        else:
            left, right, target = map(printed, sample)
            right = f"({right})" if sample.right < 0 else right
            equation = f"{left} {sign_of(op)} {right} = {target}"
            yield _OperatorRow(target + sign_of(op), rule, equation)


def _write_table(column: Column, rows: Sequence[_OperatorRow], design: Design) -> None:
    """The equations have a column of their own if there is room, and else follow the rules."""
    body, bold = design.style(), design.style(design.body_size + 1, bold=True)
    clue_end = 2 * _PADDING + max(bold.width(row.clue) for row in rows)
    equation_start = column.width - 2 * _PADDING - max(body.width(row.equation) for row in rows)
    is_wide = equation_start - clue_end > 20 * body.size
    for row in rows:
        words = Column(equation_start - _GAP if is_wide else column.width - _PADDING, SHADED)
        texts = [bold.at(clue_end, body.size, row.clue).right_aligned()]
        texts += [body.at(equation_start, body.size, row.equation)] if is_wide else []
        beside = [shape for text in texts for shape in with_clear_division(text, SHADED)]
        words.text(row.rule, body, indent=clue_end + _GAP, beside=beside)
        if not is_wide:
            words.text(row.equation, body, indent=clue_end + _GAP)
        figure = words.figure()
        height = figure.height + 1.4 * _PADDING
        shapes: list[Shape] = [Box(0, 0, column.width, height, SHADED)]
        column.add(Figure(column.width, height, [*shapes, Group(0, 0.8 * _PADDING, figure.shapes)]))
        column.space(2)


def _cage_steps(puzzles: Sequence[Puzzle], words: Phrasebook) -> Iterator[_Step]:
    large_enough = [puzzle.digits for puzzle in puzzles if puzzle.size >= 3]
    operators = operators_in(signed_cages(puzzles))
    example = worked_example(min(large_enough, key=len), operators) if large_enough else None
    if example is None:
        return
    known: tuple[Cell, ...] = ()
    for number, (cells, cage) in enumerate(example.steps, 1):
        text = words.say(
            f"example.step_{number}",
            digits=words.notes.listed(example.puzzle.digits),
            clue=cage and grid_clue(cage),
            first=printed(example.first),
            second=printed(example.second),
            middle=printed(example.middle),
        )
        yield _Step(example.puzzle, known := known + cells, cells, text)


def _write_steps(column: Column, heading: str, steps: Sequence[_Step], design: Design) -> None:
    write_subheading(column, heading, design)
    across = 2 if column.width > 42 * design.style().size else 1
    pitch = (column.width + 2 * _GAP) / across
    panels = [_panel(step, k, pitch - 2 * _GAP, design) for k, step in enumerate(steps, 1)]
    for start in range(0, len(panels), across):
        row = panels[start : start + across]
        shapes = [Group(k * pitch, 0, panel.shapes) for k, panel in enumerate(row)]
        figure = Figure(column.width, max(panel.height for panel in row), shapes)
        column.add(figure, stays_with_next=start + across < len(panels))
        column.space(_GAP)


def _panel(step: _Step, number: int, width: float, design: Design) -> Figure:
    puzzle = step.puzzle
    entries = tuple(
        tuple(digit if (r, c) in step.known else None for c, digit in enumerate(row))
        for r, row in enumerate(puzzle.solution or ())
    )
    side = puzzle.size * (44 if design.large_print else min(max(0.5 * width / puzzle.size, 18), 34))
    grid = grid_figure(puzzle, side / puzzle.size, entries, step.shaded, design.grid_style)
    words = Column(width - side - _GAP)
    words.text(design.language.say("example.step", number=number), design.style(bold=True))
    words.text(step.text, design.style(9.5))
    beside = words.figure()
    shapes = [*grid.shapes, Group(side + _GAP, -2, beside.shapes)]
    return Figure(width, max(grid.height, beside.height), shapes)
