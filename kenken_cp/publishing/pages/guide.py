"""A book's guide to solving: each technique, with a drawn example."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from kenken_cp.core.digits import are_usual
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.fonts import DIGIT_HEIGHT
from kenken_cp.drawing.grid import grid_figure
from kenken_cp.drawing.notes import printed
from kenken_cp.drawing.shapes import (
    BLACK,
    MUTED,
    PRINTABLE_LINE,
    WHITE,
    Dot,
    Figure,
    Group,
    Lettering,
    Shape,
    Strokes,
)
from kenken_cp.language.catalogue import language_of
from kenken_cp.language.names import level_name, sentence
from kenken_cp.language.steps import Step, first_use_in
from kenken_cp.language.techniques import example_of, technique_guide
from kenken_cp.logic.ladder import TRIAL
from kenken_cp.logic.levels import LEVELS
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques import PRODUCTS, techniques_for
from kenken_cp.publishing.contents import Graded
from kenken_cp.publishing.design import Design
from kenken_cp.publishing.pages.column import Column
from kenken_cp.publishing.pages.how_to_play import write_subheading
from kenken_cp.publishing.rule_texts import signed_cages
from kenken_cp.runtime.deadline import Deadline

_GAP = 14.0
_MARK_SIZE = 7.5
# A cell is this many times as wide as its pencil marks are high, if the page allows.
_CELL_IN_MARKS = 4.4
# In letters: a narrower or longer text goes under its example, and not beside it.
_SHORTEST_LINE = 14
_LONGEST_TEXT_BESIDE = 400
_LARGEST_EXAMPLE = 6

Example = tuple[Puzzle, Step]


class Lesson(NamedTuple):
    """`step` uses the technique on `puzzle`, and has the grid and the marks that it starts from."""

    title: str
    summary: str
    level: str
    puzzle: Puzzle
    step: Step


def lessons_for(items: Sequence[Graded], code: str) -> list[Lesson]:
    """Each technique that puzzles of these kinds and levels may need, the lightest first."""
    on_killer: dict[str, bool] = {}
    for puzzle, _, level, *_ in items:
        # Products are no help where no clue multiplies or divides.
        only_adds = all(cage.op in (Op.ADD, Op.SUB, Op.GIVEN) for cage in puzzle.cages)
        for each in (*techniques_for(bool(puzzle.houses), puzzle.cage_repeats, only_adds), TRIAL):
            is_idle = only_adds and each.name in PRODUCTS
            if LEVELS.index(each.level) <= LEVELS.index(level) and not is_idle:
                on_killer[each.name] = on_killer.get(each.name, True) and not signed_cages([puzzle])
    guide = [entry for entry in technique_guide(language_of(code)) if entry.name in on_killer]
    has_cages = any(item.puzzle.cages for item in items)
    lessons = []
    for entry in guide:
        usual = _usual_example(entry.name, code, on_killer[entry.name])
        example = (
            usual if _is_like(usual[0], items) else _own_example(entry.name, code, items, usual)
        )
        if example and (has_cages or not example[1].cages):
            lessons.append(Lesson(sentence(entry.title), entry.summary, entry.level, *example))
    return lessons


@cache
def _usual_example(technique: str, code: str, on_killer: bool) -> Example:
    return example_of(technique, language_of(code), on_killer)


def _is_like(example: Puzzle, items: Sequence[Graded]) -> bool:
    """Whether the book has its signs, and any grid on the digits from 1."""
    signs = {cage.op for item in items for cage in item.puzzle.cages} | {Op.GIVEN}
    has_signs = Op.HIDDEN in signs or signs >= {cage.op for cage in example.cages}
    return has_signs and any(are_usual(item.puzzle.digits) for item in items)


def _own_example(
    technique: str, code: str, items: Sequence[Graded], usual: Example
) -> Example | None:
    """From the book's smallest puzzle that needs the technique. None if no puzzle does."""
    needing = [item for item in items if technique in item.techniques]
    if not needing:
        return None if all(item.techniques for item in items) else usual
    puzzle, solution, *_ = min(needing, key=lambda item: (item.puzzle.size, item.score))
    if puzzle.size > _LARGEST_EXAMPLE:
        return usual
    step = first_use_in(Position.of(puzzle, solution, Deadline(0)), technique, language_of(code))
    return usual if step is None else (puzzle, step)


def write_guide(column: Column, lessons: Sequence[Lesson], design: Design) -> None:
    say, body, small = design.language.say, design.style(), design.style(design.body_size - 1)
    column.prose(f"{say('techniques.introduction')} {say('techniques.cells')}", body)
    for lesson in lessons:
        example = _example(lesson, column.width, design)
        room = column.width - example.width - _GAP
        level = level_name(lesson.level, language_of(design.language.code))
        column.space(0.5 * body.size)
        write_subheading(column, f"{lesson.title} ({level})", design)
        if room < _SHORTEST_LINE * body.size or len(lesson.step.text) > _LONGEST_TEXT_BESIDE:
            column.text(lesson.summary, body, stays_with_next=True)
            column.space(0.7 * body.size)
            column.add(example, centred=True)
            column.space(0.7 * body.size)
            column.text(lesson.step.text, small)
            continue
        words = Column(room)
        words.prose(lesson.summary, body)
        words.text(lesson.step.text, small)
        beside = words.figure()
        shapes = [*example.shapes, Group(example.width + _GAP, -2, beside.shapes)]
        column.add(Figure(column.width, max(example.height, beside.height), shapes))


def _example(lesson: Lesson, width: float, design: Design) -> Figure:
    puzzle, step = lesson.puzzle, lesson.step
    size = max(_MARK_SIZE, design.smallest_type)
    cell = min(_CELL_IN_MARKS * size, width / puzzle.size)
    grid = grid_figure(puzzle, cell, step.grid, step.cells, design.grid_style)
    return grid._replace(shapes=[*grid.shapes, *_marks(puzzle, step, cell, size)])


def _marks(puzzle: Puzzle, step: Step, cell: float, size: float) -> Iterator[Shape]:
    """Only where the step looks. What it places is ringed, and what it removes is struck out."""
    steps = (step, *(step.chain or ()))
    shown = {place for each in steps for place in each.cells}
    shown.update((row, column) for row, column, _ in (*step.placed, *step.eliminated))
    across = ceil(puzzle.size / 2)
    for row, column in sorted(shown):
        for digit in (step.marks or ())[row][column]:
            line, place = divmod(puzzle.digits.index(digit), across)
            x = (column + 0.5 + 0.24 * (place - (across - 1) / 2)) * cell
            y = (row + 0.5 + 0.26 * line) * cell
            if (row, column, digit) in step.placed:
                yield Dot(x, y, 0.62 * size, BLACK)
                yield Dot(x, y, 0.62 * size - PRINTABLE_LINE, WHITE)
            if (row, column, digit) in step.eliminated:
                reach = 0.45 * size
                yield Strokes([(x - reach, y + reach, x + reach, y - reach)], PRINTABLE_LINE, MUTED)
            mark = Lettering(x, y + size * DIGIT_HEIGHT / 2, printed(digit), size)
            yield mark._replace(squeeze=min(1, 0.22 * cell / mark.width)).centred()
