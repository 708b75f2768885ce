"""The outlines of a text's letters."""

from functools import cache, lru_cache

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from kenken_cp.drawing.fonts import Font, runs

_opened = cache(TTFont)


@lru_cache(maxsize=1024)
def svg_path(text: str, font: Font) -> str:
    """In type of size 1, from the left end of the baseline, with y running up."""
    steps, x = [], 0.0
    for path, piece in runs(text, font):
        file = _opened(path)
        glyphs, names, unit = file.getGlyphSet(), file.getBestCmap(), 1 / file["head"].unitsPerEm
        pen = SVGPathPen(glyphs, ntos=lambda value: f"{value:.3f}")
        for character in piece:
            glyph = glyphs[names[ord(character)]]
            glyph.draw(TransformPen(pen, (unit, 0, 0, unit, x, 0)))
            x += unit * glyph.width
        steps.append(pen.getCommands())
    return "".join(steps)
