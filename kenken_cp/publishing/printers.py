"""What print-on-demand services ask of a book. docs/printing.md gives the sources."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from kenken_cp.core.advice import Advice, AdvisedWarning
from kenken_cp.core.errors import OptionError
from kenken_cp.drawing.paper import INCH, Area
from kenken_cp.drawing.shapes import Group, Lettering, Shape, Strokes

PRINTERS = ("kdp", "ingramspark")
# In points. KDP refuses less, and no press prints much less well.
SMALLEST_TYPE, THINNEST_LINE = 7.0, 0.75
INGRAMSPARK_MARGIN = 0.5 * INCH


class Stock(NamedTuple):
    """KDP's paper. `most_pages` is by the trim's width in inches, from the widest down."""

    inches_per_page: float
    most_pages: dict[float, int]


STOCKS = {
    "white": Stock(0.002252, {8.3: 590, 8.26: 780, 8.2: 800, 0: 828}),
    "cream": Stock(0.0025, {8.3: 550, 8.26: 730, 8.2: 750, 0: 776}),
}
_FEWEST_PAGES = 24


def spine_width(pages: int, stock: str) -> float:
    return pages * STOCKS[stock].inches_per_page * INCH


def require_kdp_trim(paper: Area) -> None:
    width, height = (round(side / INCH, 2) for side in paper)
    if not (4 <= width <= 8.5 and 6 <= height <= 11.69):
        raise OptionError(
            f"KDP prints from 4x6 to 8.5x11.69 inches, and this paper is {width:g}x{height:g}",
            advice=(Advice("choose another size, such as 6x9", "paper"),),
        )


def require_kdp_length(pages: int, paper: Area, stock: str) -> None:
    limits = STOCKS[stock].most_pages
    most = next(most for width, most in limits.items() if paper.width >= width * INCH)
    if pages < _FEWEST_PAGES:
        raise OptionError(
            f"KDP needs at least {_FEWEST_PAGES} pages, and this book has {pages}: add puzzles",
            advice=(Advice("spread them over more pages", "per_page"),),
        )
    if pages > most:
        raise OptionError(
            f"KDP binds at most {most} pages of this size on {stock} paper, "
            f"and this book has {pages}: leave out puzzles",
            advice=(Advice("put more on a page", "per_page"),),
        )


def least_sizes(shapes: Iterable[Shape]) -> tuple[float, float]:
    """The smallest type and the thinnest line, in points."""
    type_size = line = inf
    for shape in shapes:
        if isinstance(shape, Lettering):
            type_size = min(type_size, shape.size)
        elif isinstance(shape, Strokes):
            line = min(line, shape.thickness)
        elif isinstance(shape, Group):
            inner_type, inner_line = least_sizes(shape.shapes)
            type_size = min(type_size, shape.scale * inner_type)
            line = min(line, shape.scale * inner_line)
    return type_size, line


def too_fine(pages: Sequence[tuple[float, float]]) -> Iterator[str]:
    """What a press cannot print, given the `least_sizes` of each page."""
    for index, (what, least) in enumerate([("type", SMALLEST_TYPE), ("a line", THINNEST_LINE)]):
        sizes = [round(page[index], 2) for page in pages]
        if numbers := [number for number, size in enumerate(sizes, 1) if size < least]:
            others = f" and {len(numbers) - 1} more" if numbers[1:] else ""
            text = (
                f"{what} goes down to {min(sizes):g} pt on page {numbers[0]}{others}, "
                f"and a press needs {least:g} pt"
            )
            yield AdvisedWarning(text, Advice("give it more room", "paper"))
