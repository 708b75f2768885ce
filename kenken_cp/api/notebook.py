"""How puzzles and results show in a notebook, and how a puzzle prints. It never solves."""

import sys
from collections.abc import Collection, Iterator
from html import escape
from typing import NamedTuple

from kenken_cp.api.counting import CountResult, in_words
from kenken_cp.api.grading import ExplainResult, GradeResult
from kenken_cp.api.hinting import HintResult
from kenken_cp.api.verifying import VerifyResult
from kenken_cp.core.advice import advice_of, advised
from kenken_cp.core.digit_grids import Entries
from kenken_cp.core.geometry import Cell
from kenken_cp.core.puzzle import Puzzle, entries_in
from kenken_cp.core.results import Result
from kenken_cp.drawing.grid import grid_figure
from kenken_cp.drawing.shapes import Figure, Group
from kenken_cp.drawing.svg import svg_text
from kenken_cp.drawing.terminal import draw_grid
from kenken_cp.solving.verdicts import CheckResult, SolveResult

_CELL_POINTS, _MARGIN_POINTS = 36.0, 4.0
_MOST_GRIDS = 6


class _Board(NamedTuple):
    puzzle: Puzzle
    digits: Entries | None
    shaded: Collection[Cell] = ()
    caption: str = ""


def as_text(puzzle: Puzzle) -> str:
    """In ASCII if standard output could not print the walls."""
    entries = entries_in(puzzle)
    drawn = draw_grid(puzzle, entries)
    try:
        drawn.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return draw_grid(puzzle, entries, ascii_only=True)
    return drawn


def as_svg(shown: Puzzle | Result) -> str | None:
    """The first grid alone, for a front end that takes no HTML."""
    return next(map(_svg, _boards(shown)), None)


def as_html(shown: Puzzle | Result) -> str:
    parts = []
    if isinstance(shown, Result):
        parts.append(f"<p><b>{escape(_headline(shown))}</b></p>")
        parts += [f"<p>{escape(text)}</p>" for text in _sentences(shown)]
    parts += [f"<p>Warning: {escape(advised(w, advice_of(w)))}</p>" for w in shown.warnings]
    parts += [
        '<figure style="display:inline-block;vertical-align:top;margin:0 1em 0 0">'
        f"{_svg(board)}<figcaption>{board.caption}</figcaption></figure>"
        for board in _boards(shown)
    ]
    if isinstance(shown, ExplainResult | HintResult) and shown.steps:
        parts += ["<ol>", *[f"<li>{escape(step.text)}</li>" for step in shown.steps], "</ol>"]
    return "\n".join(["<div>", *parts, "</div>"])


def _headline(result: Result) -> str:
    if isinstance(result, CountResult):
        return in_words(result)
    if isinstance(result, GradeResult | ExplainResult) and result.level:
        return f"{result.level}, score {result.score}"
    return result.status


def _sentences(result: Result) -> Iterator[str]:
    if result.message:
        yield advised(result.message, result.advice)
    if isinstance(result, HintResult) and result.text:
        yield result.text
    if isinstance(result, SolveResult) and len(result.solutions or ()) > _MOST_GRIDS:
        yield f"The first {_MOST_GRIDS} of the {len(result.solutions or ()):,} found:"


def _boards(shown: Puzzle | Result) -> Iterator[_Board]:
    if isinstance(shown, Puzzle):
        yield _Board(shown, entries_in(shown))
    elif puzzle := vars(shown)["puzzle"]:
        shaded = _cells_to_notice(shown, puzzle)
        for digits in _solutions(shown)[:_MOST_GRIDS] or [entries_in(puzzle)]:
            yield _Board(puzzle, digits, shaded)
        if isinstance(shown, CheckResult) and shown.made_unique is not None:
            yield _Board(shown.made_unique, None, caption="Made unique")


def _solutions(result: Result) -> tuple[Entries, ...]:
    if isinstance(result, SolveResult) and result.solution:
        return result.solutions or (result.solution,)
    return result.solutions if isinstance(result, CheckResult | VerifyResult) else ()


def _cells_to_notice(result: Result, puzzle: Puzzle) -> Collection[Cell]:
    if isinstance(result, HintResult):
        return result.wrong_cells or result.cells or ()
    if isinstance(result, SolveResult | CheckResult) and result.conflict:
        return [cell for index in result.conflict for cell in puzzle.cages[index].cells]
    return result.differing_cells if isinstance(result, CheckResult) else ()


def _svg(board: _Board) -> str:
    grid = grid_figure(board.puzzle, _CELL_POINTS, board.digits, board.shaded)
    width, height = grid.width + 2 * _MARGIN_POINTS, grid.height + 2 * _MARGIN_POINTS
    framed = Figure(width, height, [Group(_MARGIN_POINTS, _MARGIN_POINTS, grid.shapes)])
    return svg_text(framed, f"{board.puzzle.size}×{board.puzzle.size} puzzle")
