"""Puzzles on their own, as SVG, PNG or PDF. This finds the digits, and drawing/ draws them.

The libraries for PDF and PNG are imported late, because the terminal needs neither.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from kenken_cp.api.checking import solve
from kenken_cp.core.advice import MORE_TIME
from kenken_cp.core.checker import broken_rule
from kenken_cp.core.declared_options import Option
from kenken_cp.core.digit_grids import Entries
from kenken_cp.core.errors import GaveUpError, OptionError, PuzzleError
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_timeout, require_whole
from kenken_cp.core.puzzle import Puzzle, entries_in, require_puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.core.results import Result
from kenken_cp.drawing.paper import grid_width, paper_size
from kenken_cp.language.catalogue import LANGUAGES
from kenken_cp.publishing.phrases import load_phrasebook

PICTURE_FORMATS = ("svg", "png", "pdf")
DEFAULT_DPI = 300
_LOWEST_DPI, _HIGHEST_DPI = 20, 2400


@dataclass(frozen=True, kw_only=True)
class EntriesResult(Result):
    """The digits to write in a grid. `status` is ready, or else none or unknown as for `solve`."""

    entries: Entries | None


@dataclass(frozen=True, kw_only=True)
class RenderOptions:
    """`format` is one of PICTURE_FORMATS. Only a PDF has `paper`, and only a PNG `dpi`."""

    format: str = "svg"
    paper: Annotated[
        str, Option("A PDF's paper: a4, letter, a5, 6x9, or a size such as 170x240mm.", "SIZE")
    ] = "a4"
    dpi: Annotated[int, Option("A PNG's pixels to the inch.", "D", least=1)] = DEFAULT_DPI
    language: Annotated[str, Option("The language of the captions.", "CODE", LANGUAGES)] = "en"
    width: Annotated[
        str | None, Option("Draw the grid alone, cropped to this width, such as 55mm.", "LENGTH")
    ] = None

    def __post_init__(self) -> None:
        paper_size(self.paper)
        load_phrasebook(self.language)
        if self.width is not None:
            grid_width(self.width)
        require_whole("dpi", self.dpi)
        if not _LOWEST_DPI <= self.dpi <= _HIGHEST_DPI:
            raise OptionError(f"dpi must be from {_LOWEST_DPI} to {_HIGHEST_DPI}")


def render_svg(
    puzzle: Puzzle,
    *,
    solution: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    language: str = "en",
    width: str | None = None,
) -> str:
    """The puzzle as an SVG document, with a player's entries if it holds any.

    With `solution`, the stored solution is drawn if it is right, and otherwise one is searched for.
    That raises PuzzleError if there is none, and GaveUpError if `timeout` seconds pass first.

    A `width` such as `55mm` crops it to the grid, and turns its text to outlines.
    """
    options = RenderOptions(language=language, width=width)
    return picture([(puzzle, entries_to_show(puzzle, solution, timeout))], options).decode()


def render_png(
    puzzle: Puzzle,
    *,
    solution: bool = False,
    dpi: int = DEFAULT_DPI,
    timeout: float = DEFAULT_TIMEOUT,
    language: str = "en",
    width: str | None = None,
) -> bytes:
    """What `render_svg` draws, as a PNG file with `dpi` pixels to the inch."""
    options = RenderOptions(format="png", dpi=dpi, language=language, width=width)
    return picture([(puzzle, entries_to_show(puzzle, solution, timeout))], options)


def render_pdf(
    puzzle: Puzzle,
    *,
    solution: bool = False,
    paper: str = "a4",
    timeout: float = DEFAULT_TIMEOUT,
    language: str = "en",
    width: str | None = None,
) -> bytes:
    """What `render_svg` draws, as a PDF: on `paper` with any unusual rules, or cropped."""
    options = RenderOptions(format="pdf", paper=paper, language=language, width=width)
    return picture([(puzzle, entries_to_show(puzzle, solution, timeout))], options)


def picture(
    grids: Sequence[tuple[Puzzle, Entries | None]],
    options: RenderOptions,
    answer: Entries | None = None,
) -> bytes:
    """Several grids are numbered. The `answer` of a single one follows it, on a PDF's next page."""
    from kenken_cp.drawing.grid import GridStyle
    from kenken_cp.drawing.standalone import Filled, cropped_figure, page_figure, sheet_figure
    from kenken_cp.drawing.svg import svg_text
    from kenken_cp.publishing.rule_texts import page_rules

    words = load_phrasebook(options.language)
    style, first = GridStyle(wording=words.notes), grids[0][0]
    title = f"{first.size}×{first.size} puzzle" if len(grids) == 1 else f"{len(grids)} puzzles"
    filled = [
        Filled(
            puzzle,
            entries,
            caption=words.say("grid.puzzle", number=number) if len(grids) > 1 else "",
            rules=page_rules(puzzle, words) if options.format == "pdf" else (),
        )
        for number, (puzzle, entries) in enumerate(grids, 1)
    ]
    if answer is not None:
        filled.append(Filled(first, answer, words.say("grid.solution")))
    if options.width is not None:
        figures = [cropped_figure(grid, grid_width(options.width), style) for grid in filled]
    elif options.format == "pdf":
        figures = [page_figure(grid, paper_size(options.paper), style) for grid in filled]
    else:
        figures = [sheet_figure(filled, style)]
    if options.format == "pdf":
        from kenken_cp.drawing.pdf import PdfPage, pdf_bytes

        return pdf_bytes(map(PdfPage, figures), title, language=words.code)
    if len(figures) > 1:
        raise OptionError(
            f"with a width, {options.format.upper()} holds one grid, and there are "
            f"{len(figures)}; a PDF gives each a page"
        )
    if options.format == "png":
        from kenken_cp.drawing.png import png_bytes

        return png_bytes(figures[0], options.dpi)
    return svg_text(figures[0], title, outlined=options.width is not None).encode()


def find_entries(puzzle: Puzzle, solution: bool, timeout: float) -> EntriesResult:
    """A player's entries, or else a solution: the stored one if it is right."""
    require_puzzle(puzzle)
    require_timeout(timeout)
    if not isinstance(solution, bool):
        raise OptionError(f"solution must be True or False, not {short_repr(solution)}")
    ready = partial(EntriesResult, id=puzzle.id or "1", status="ready", warnings=puzzle.warnings)
    if not solution:
        return ready(entries=entries_in(puzzle))
    if puzzle.solution is not None and broken_rule(puzzle, puzzle.solution) is None:
        return ready(entries=puzzle.solution)
    found = solve(puzzle, timeout=timeout)
    result = ready(entries=found.solution, warnings=found.warnings)
    if found.solution is not None:
        return result
    # No other option of `solve` can be given when drawing.
    advice = tuple(each for each in found.advice if each == MORE_TIME)
    return replace(result, status=found.status, message=found.message, advice=advice)


def entries_to_show(puzzle: Puzzle, solution: bool, timeout: float) -> Entries | None:
    """What `find_entries` gives, with an error where there is no solution to give."""
    result = find_entries(puzzle, solution, timeout)
    if result.status != "ready":
        error = GaveUpError if result.status == "unknown" else PuzzleError
        raise error(result.message, advice=result.advice)
    return result.entries
