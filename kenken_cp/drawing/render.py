"""Kept only until the service calls publishing.rendering."""

from collections.abc import Sequence

from kenken_cp.publishing.rendering import PictureOptions, picture
from kenken_cp.publishing.rendering import render_svg as render_svg
from kenken_cp.puzzle import Entries, Puzzle


def sheet_svg(grids: Sequence[tuple[Puzzle, Entries | None]]) -> str:
    return picture(grids, PictureOptions()).decode()


def sheets_pdf(grids: Sequence[tuple[Puzzle, Entries | None]], paper: str = "a4") -> bytes:
    return picture(grids, PictureOptions(format="pdf", paper=paper))
