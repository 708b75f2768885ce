"""Shapes as a grey PNG."""

import io
from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from kenken_cp.core.advice import Advice
from kenken_cp.core.errors import LimitError
from kenken_cp.drawing.fonts import runs, width_of
from kenken_cp.drawing.paper import INCH
from kenken_cp.drawing.shapes import (
    WHITE,
    Box,
    Dot,
    Figure,
    Group,
    Lettering,
    Shape,
    Strokes,
    grey_level,
)

_MOST_PIXELS = 80_000_000
# Pillow does not smooth edges, so a coarse picture is drawn at about this resolution and reduced.
_SMOOTH_DPI = 600


def png_bytes(figure: Figure, dpi: int, most_pixels: int = _MOST_PIXELS) -> bytes:
    """The file records its resolution, so a page layout program places it at its true size."""
    width, height = (ceil(round(side * dpi / INCH, 6)) for side in (figure.width, figure.height))
    if width * height > most_pixels:
        raise LimitError(
            f"a picture of {width:,} by {height:,} pixels is past the limit of "
            f"{most_pixels / 1e6:g} million",
            advice=(Advice("lower the resolution", "dpi"),),
        )
    finer = max(1, min(_SMOOTH_DPI // dpi, int((most_pixels / width / height) ** 0.5)))
    image = Image.new("L", (finer * width, finer * height), grey_level(WHITE))
    _paint(ImageDraw.Draw(image), figure.shapes, 0, 0, finer * dpi / INCH)
    stream = io.BytesIO()
    image.reduce(finer).save(stream, "PNG", dpi=(dpi, dpi))
    return stream.getvalue()


def _paint(
    draw: ImageDraw.ImageDraw, shapes: Iterable[Shape], left: float, top: float, scale: float
) -> None:
    """The shapes' origin is at the pixel (`left`, `top`), and a point is `scale` pixels."""

    def pixels(x: float, y: float, width: float, height: float) -> tuple[int, int, int, int]:
        # Rounding the size and not the far corner gives equal lines an equal thickness.
        x, y = round(left + scale * x), round(top + scale * y)
        return x, y, x + max(round(scale * width) - 1, 0), y + max(round(scale * height) - 1, 0)

    for shape in shapes:
        match shape:
            case Lettering():
                _write(draw, shape, left + scale * shape.x, top + scale * shape.y, scale)
            case Strokes():
                pen, level = shape.thickness, grey_level(shape.ink)
                for x1, y1, x2, y2 in shape.pieces():
                    if x1 == x2 or y1 == y2:
                        line = pixels(x1 - pen / 2, y1 - pen / 2, x2 - x1 + pen, y2 - y1 + pen)
                        draw.rectangle(line, level)
                    else:
                        ends = pixels(x1, y1, 0, 0)[:2], pixels(x2, y2, 0, 0)[:2]
                        draw.line(ends, level, round(scale * pen))
            case Box(x, y, width, height, ink):
                draw.rectangle(pixels(x, y, width, height), grey_level(ink))
            case Dot(x, y, radius, ink):
                draw.ellipse(
                    pixels(x - radius, y - radius, 2 * radius, 2 * radius), grey_level(ink)
                )
            case Group(x, y, members, own_scale):
                _paint(draw, members, left + scale * x, top + scale * y, scale * own_scale)


def _write(draw: ImageDraw.ImageDraw, text: Lettering, x: float, y: float, scale: float) -> None:
    size = scale * text.size
    for path, piece in runs(text.text, text.font):
        width = width_of(piece, size, (path,))
        mask = Image.new("L", (ceil(width) + 1, ceil(1.5 * size)))
        ImageDraw.Draw(mask).text((0, round(size)), piece, 255, _sized(path, size), "ls")
        mask = mask.resize((ceil(text.squeeze * mask.width), mask.height))
        draw.bitmap((round(x), round(y) - round(size)), mask, grey_level(text.ink))
        x += text.squeeze * width


@lru_cache(maxsize=64)
def _sized(path: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, max(size, 1), layout_engine=ImageFont.Layout.BASIC)
