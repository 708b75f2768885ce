"""How puzzles and results show in a notebook.

A result is drawn from its documented fields, whichever job it came from.
"""

from collections.abc import Collection, Iterator
from html import escape
from typing import Any, NamedTuple

from kenken_cp.core.advice import advice_of, advised
from kenken_cp.core.digit_grids import Entries
from kenken_cp.core.displayed import Displayed
from kenken_cp.core.geometry import Cell
from kenken_cp.core.puzzle import Puzzle, entries_in
from kenken_cp.drawing.grid import grid_figure
from kenken_cp.drawing.svg import svg_text

_CELL_POINTS, _MARGIN_POINTS = 36.0, 4.0
_MOST_GRIDS = 6

_Fields = dict[str, Any]


class _Board(NamedTuple):
    puzzle: Puzzle
    digits: Entries | None
    shaded: Collection[Cell] = ()
    caption: str = ""


def as_svg(shown: Displayed) -> str | None:
    """The first grid alone, for a front end that takes no HTML."""
    return next(map(_svg, _boards(shown)), None)


def as_html(shown: Any) -> str:
    fields = {} if isinstance(shown, Puzzle) else vars(shown)
    parts = [f"<p><b>{escape(_headline(fields))}</b></p>"] if fields else []
    parts += [f"<p>{escape(text)}</p>" for text in _sentences(fields)]
    parts += [f"<p>Warning: {escape(advised(w, advice_of(w)))}</p>" for w in shown.warnings]
    parts += [
        '<figure style="display:inline-block;vertical-align:top;margin:0 1em 0 0">'
        f"{_svg(board)}<figcaption>{board.caption}</figcaption></figure>"
        for board in _boards(shown)
    ]
    if steps := fields.get("steps"):
        parts += ["<ol>", *[f"<li>{escape(step.text)}</li>" for step in steps], "</ol>"]
    return "\n".join(["<div>", *parts, "</div>"])


def _headline(result: _Fields) -> str:
    if "count" in result:
        return f"Solutions: {'' if result['complete'] else 'at least '}{result['count']:,}"
    if result.get("level"):
        return f"{result['level']}, score {result['score']}"
    return str(result["status"])


def _sentences(result: _Fields) -> Iterator[str]:
    if result.get("message"):
        yield advised(result["message"], result["advice"])
    if result.get("text"):
        yield result["text"]
    if (found := len(result.get("solutions") or ())) > _MOST_GRIDS:
        yield f"The first {_MOST_GRIDS} of the {found:,} found:"


def _boards(shown: Displayed) -> Iterator[_Board]:
    if isinstance(shown, Puzzle):
        yield _Board(shown, entries_in(shown))
    elif puzzle := (result := vars(shown))["puzzle"]:
        grids = result.get("solutions") or [result.get("solution") or entries_in(puzzle)]
        for digits in grids[:_MOST_GRIDS]:
            yield _Board(puzzle, digits, _cells_to_notice(result, puzzle))
        if result.get("made_unique") is not None:
            yield _Board(result["made_unique"], None, caption="Made unique")


def _cells_to_notice(result: _Fields, puzzle: Puzzle) -> Collection[Cell]:
    in_conflict = [c for index in result.get("conflict") or () for c in puzzle.cages[index].cells]
    named = result.get("wrong_cells") or result.get("cells") or result.get("differing_cells")
    return in_conflict or named or ()


def _svg(board: _Board) -> str:
    grid = grid_figure(board.puzzle, _CELL_POINTS, board.digits, board.shaded)
    return svg_text(grid.padded(_MARGIN_POINTS), f"{board.puzzle.size}×{board.puzzle.size} puzzle")
