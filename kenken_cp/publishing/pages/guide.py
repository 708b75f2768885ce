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
from kenken_cp.drawing.grid_notes import printed
from kenken_cp.drawing.shapes import MUTED, PRINTABLE_LINE, WHITE, Dot, Lettering, Shape, Strokes
from kenken_cp.language.catalogue import Language, language_of
from kenken_cp.language.names import level_name, sentence
from kenken_cp.language.steps import Step, first_use_in
from kenken_cp.language.techniques import example_of, technique_guide
from kenken_cp.logic.ladder import TRIAL
from kenken_cp.logic.levels import LEVELS
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques import PRODUCTS, techniques_for
from kenken_cp.publishing.contents import Graded
from kenken_cp.publishing.pages.column import Column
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
_usual_example = cache(example_of)


class Lesson(NamedTuple):
    """`step` uses the technique on `puzzle`, and has the grid and the marks that it starts from."""

    title: str
    summary: str
    level: str
    puzzle: Puzzle
    step: Step


def lessons_for(items: Sequence[Graded], code: str) -> Iterator[Lesson]:
    """Each technique that puzzles of these kinds and levels may need, the lightest first."""
    on_killer: dict[str, bool] = {}
    for puzzle, _, level, *_ in items:
        # Products are no help where no clue multiplies or divides.
        only_adds = all(cage.op in (Op.ADD, Op.SUB, Op.GIVEN) for cage in puzzle.cages)
        for each in (*techniques_for(bool(puzzle.houses), puzzle.cage_repeats, only_adds), TRIAL):
            is_idle = only_adds and each.name in PRODUCTS
            if LEVELS.index(each.level) <= LEVELS.index(level) and not is_idle:
                on_killer[each.name] = on_killer.get(each.name, True) and not signed_cages([puzzle])
    language, has_cages = language_of(code), any(item.puzzle.cages for item in items)
    for entry in technique_guide(language):
        if entry.name not in on_killer:
            continue
        usual = _usual_example(entry.name, language, on_killer[entry.name])
        is_suitable = _is_like(usual[0], items)
        example = usual if is_suitable else _own_example(entry.name, language, items, usual)
        if example and (has_cages or not example[1].cages):
            yield Lesson(sentence(entry.title), entry.summary, entry.level, *example)


def _is_like(example: Puzzle, items: Sequence[Graded]) -> bool:
    """Whether the book has its signs, and any grid on the digits from 1."""
    signs = {cage.op for item in items for cage in item.puzzle.cages} | {Op.GIVEN}
    has_signs = Op.HIDDEN in signs or signs >= {cage.op for cage in example.cages}
    return has_signs and any(are_usual(item.puzzle.digits) for item in items)


def _own_example(
    technique: str, language: Language, items: Sequence[Graded], usual: Example
) -> Example | None:
    """From the book's smallest puzzle that needs the technique. None if no puzzle does."""
    needing = [item for item in items if technique in item.techniques]
    if not needing:
        return None if all(item.techniques for item in items) else usual
    puzzle, solution, *_ = min(needing, key=lambda item: (item.puzzle.size, item.score))
    if puzzle.size > _LARGEST_EXAMPLE:
        return usual
    step = first_use_in(Position.of(puzzle, solution, Deadline(0)), technique, language)
    return usual if step is None else (puzzle, step)


def write_guide(column: Column, items: Sequence[Graded]) -> None:
    design, words = column.design, column.design.language
    body, small = design.body, design.style(design.body_size - 1)
    mark_size = max(_MARK_SIZE, design.smallest_type)
    column.prose(f"{words.say('techniques.introduction')} {words.say('techniques.cells')}")
    for title, summary, level, puzzle, step in lessons_for(items, words.code):
        cell = min(_CELL_IN_MARKS * mark_size, column.width / puzzle.size)
        grid = grid_figure(puzzle, cell, step.grid, step.cells, design.grid_style)
        grid = grid._replace(shapes=[*grid.shapes, *_marks(puzzle, step, cell, mark_size)])
        column.space(0.5 * body.size)
        column.subheading(f"{title} ({level_name(level, language_of(words.code))})")
        beside = Column(design, column.width - grid.width - _GAP)
        if beside.width < _SHORTEST_LINE * body.size or len(step.text) > _LONGEST_TEXT_BESIDE:
            column.text(summary, body, after=0.7 * body.size, stays_with_next=True)
            column.add(grid, after=0.7 * body.size, stays_with_next=True)
            column.text(step.text, small)
        else:
            beside.prose(summary)
            beside.text(step.text, small)
            column.add(beside.right_of(grid, _GAP))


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
                yield Dot(x, y, 0.62 * size)
                yield Dot(x, y, 0.62 * size - PRINTABLE_LINE, WHITE)
            if (row, column, digit) in step.eliminated:
                reach = 0.45 * size
                yield Strokes([(x - reach, y + reach, x + reach, y - reach)], PRINTABLE_LINE, MUTED)
            mark = Lettering(x, y + size * DIGIT_HEIGHT / 2, printed(digit), size)
            yield mark._replace(squeeze=min(1, 0.22 * cell / mark.width)).centred()
