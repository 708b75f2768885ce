"""A book's rules and worked example, which teach only what its puzzles need."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kenken_cp.core.digits import Digits, are_usual
from kenken_cp.core.operators import ARITHMETIC, OPERATORS, Op, sign_of, visible_operators
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.drawing.clues import with_clear_division
from kenken_cp.drawing.grid import grid_figure
from kenken_cp.drawing.notes import printed
from kenken_cp.drawing.outline import further_pieces, grid_clue
from kenken_cp.drawing.shapes import SHADED, Box, Figure, Group, Shape
from kenken_cp.publishing.column import Column
from kenken_cp.publishing.design import Design
from kenken_cp.publishing.example import Example, sample_of, worked_example
from kenken_cp.publishing.language import Language

_PADDING = 5.0
_GAP = 12.0


class _OperatorRow(NamedTuple):
    """A sample clue, the operator's rule, and an equation that meets the clue."""

    clue: str
    rule: str
    equation: str = ""


def operators_in(cages: Iterable[Cage]) -> list[Op]:
    """The signs that the cages show, in the table's order, and then ? if any is hidden."""
    present = {cage.op for cage in cages}
    return [op for op in (*visible_operators(), Op.HIDDEN) if op in present]


def hidden_signs() -> str:
    return "\u00a0".join(map(sign_of, ARITHMETIC))


def operator_rule(op: Op, language: Language, cages: Iterable[Cage]) -> str:
    """An operator that the languages do not know is explained by the table, in English."""
    operator = OPERATORS[op]
    sentences = [language.phrases.get(f"operators.{operator.name}", operator.rule)]
    if any(len(cage.cells) > 2 and _may_mean(cage, op) for cage in cages):
        sentences.append(language.phrases.get(f"large_cages.{operator.name}", ""))
    return " ".join(sentences).strip()


def _may_mean(cage: Cage, op: Op) -> bool:
    return cage.op is op or (cage.op is Op.HIDDEN and op in ARITHMETIC)


def write_rules(column: Column, puzzles: Sequence[Puzzle], design: Design) -> None:
    language, body, bold = design.language, design.style(), design.style(bold=True)
    rules = [_digits_rule({puzzle.digits for puzzle in puzzles}, language)]
    rules += [language.say(f"rules.{key}") for key in ("lines", "cages", "repeats")]
    for rule in rules:
        bullet = bold.at(0, bold.size, "•")
        column.text(rule, body, indent=1.3 * body.size, beside=[bullet])
        column.space(0.4 * body.size)
    column.space(0.4 * body.size)
    operators = operators_in(cage for puzzle in puzzles for cage in puzzle.cages)
    on_signs = [language.say("rules.signs")] if set(operators) - {Op.HIDDEN} else []
    if Op.HIDDEN in operators:
        on_signs.append(language.say("rules.hidden", signs=hidden_signs()))
    if rows := list(_operator_rows(puzzles, language)):
        column.text(on_signs[0], body, stays_with_next=True)
        column.space(0.4 * body.size)
        _write_table(column, rows, design)
        column.space(0.8 * body.size)
    column.prose("\n\n".join([*on_signs[1:], *_further_rules(puzzles, language)]), body)


def write_example(column: Column, puzzles: Sequence[Puzzle], design: Design) -> None:
    large_enough = [puzzle.digits for puzzle in puzzles if puzzle.size >= 3]
    operators = operators_in(cage for puzzle in puzzles for cage in puzzle.cages)
    example = worked_example(min(large_enough, key=len), operators) if large_enough else None
    if example is None:
        return
    heading = design.style(14, bold=True)
    column.space(0.8 * heading.size)
    column.text(design.language.say("example.heading"), heading, stays_with_next=True)
    across = 2 if column.width > 42 * design.style().size else 1
    pitch = (column.width + 2 * _GAP) / across
    panels = [_step(example, k, pitch - 2 * _GAP, design) for k in range(len(example.steps))]
    for start in range(0, len(panels), across):
        row = panels[start : start + across]
        shapes = [Group(k * pitch, 0, panel.shapes) for k, panel in enumerate(row)]
        column.space(_GAP)
        figure = Figure(column.width, max(panel.height for panel in row), shapes)
        column.add(figure, stays_with_next=start + across < len(panels))


def _digits_rule(sets: set[Digits], language: Language) -> str:
    listed = language.notes.listed
    if len(sets) == 1:
        return language.say("rules.one_set", digits=listed(*sets))
    usual = sorted(filter(are_usual, sets))
    if not usual:
        return language.say("rules.listed")
    if len(usual) == 1:
        rule = language.say("rules.one_set", digits=listed(usual[0]))
    else:
        small, large = usual[0], usual[-1]
        rule = language.say(
            "rules.by_size_and_so_on" if len(usual) > 2 else "rules.by_size",
            small=listed(small),
            small_rows=len(small),
            large=listed(large),
            large_rows=len(large),
        )
    return rule if len(usual) == len(sets) else f"{rule} {language.say('rules.others_listed')}"


def _operator_rows(puzzles: Sequence[Puzzle], language: Language) -> Iterator[_OperatorRow]:
    for op in visible_operators():
        having = [each for each in puzzles if any(_may_mean(cage, op) for cage in each.cages)]
        if not having:
            continue
        cages = (cage for puzzle in having for cage in puzzle.cages)
        rule = operator_rule(op, language, cages)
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


def _further_rules(puzzles: Sequence[Puzzle], language: Language) -> Iterator[str]:
    if any(further_pieces(puzzle) for puzzle in puzzles):
        yield language.say("rules.split")
    yield f"{language.say('rules.given')} {language.say('rules.unique')}"


def _step(example: Example, index: int, width: float, design: Design) -> Figure:
    puzzle, (cells, cage) = example.puzzle, example.steps[index]
    known = {cell for step in example.steps[: index + 1] for cell in step.cells}
    entries = tuple(
        tuple(digit if (r, c) in known else None for c, digit in enumerate(row))
        for r, row in enumerate(puzzle.solution or ())
    )
    side = 132 if design.large_print else min(102, 0.45 * width)
    grid = grid_figure(puzzle, side / puzzle.size, entries, cells, design.grid_style)
    words = Column(width - side - _GAP)
    words.text(design.language.say("example.step", number=index + 1), design.style(bold=True))
    text = design.language.say(
        f"example.step_{index + 1}",
        digits=design.language.notes.listed(puzzle.digits),
        clue=cage and grid_clue(cage),
        first=printed(example.first),
        second=printed(example.second),
        middle=printed(example.middle),
    )
    words.text(text, design.style(9.5))
    beside = words.figure()
    shapes = [*grid.shapes, Group(side + _GAP, -2, beside.shapes)]
    return Figure(width, max(grid.height, beside.height), shapes)
