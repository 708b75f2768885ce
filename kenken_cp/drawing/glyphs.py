"""The outlines of a text's letters."""

from functools import cache, lru_cache
from typing import Any

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from kenken_cp.drawing.fonts import Font, runs


@lru_cache(maxsize=1024)
def svg_path(text: str, font: Font) -> str:
    _trace(text, font, pen := SVGPathPen(None, ntos=lambda value: f"{value:.3f}"))
    return str(pen.getCommands())


def inked_heights(text: str, font: Font) -> tuple[float, float]:
    """The lowest and the highest point, counting the baseline."""
    _trace(text, font, pen := BoundsPen(None))
    _, lowest, _, highest = pen.bounds or (0, 0, 0, 1)
    return min(lowest, 0), max(highest, 0)


def _trace(text: str, font: Font, pen: Any) -> None:
    """In type of size 1, from the left end of the baseline, with y running up."""
    x = 0.0
    for path, piece in runs(text, font):
        file = _opened(path)
        glyphs, names, unit = file.getGlyphSet(), file.getBestCmap(), 1 / file["head"].unitsPerEm
        for character in piece:
            glyph, outline = glyphs[names[ord(character)]], DecomposingRecordingPen(glyphs)
            glyph.draw(outline)
            outline.replay(TransformPen(pen, (unit, 0, 0, unit, x, 0)))
            x += unit * glyph.width


@cache
def _opened(path: str) -> TTFont:
    return TTFont(path, fontNumber=0)
