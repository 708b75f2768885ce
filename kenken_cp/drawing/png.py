"""Shapes as a grey PNG, which PDFium paints from their PDF."""

import io
from contextlib import closing
from math import ceil, isqrt

from pypdfium2 import PdfDocument

from kenken_cp.core.advice import Advice
from kenken_cp.core.errors import LimitError
from kenken_cp.drawing.paper import INCH
from kenken_cp.drawing.pdf import PdfPage, pdf_bytes
from kenken_cp.drawing.shapes import Figure, Group
from kenken_cp.runtime.threads import PDFIUM_LOCK

_MOST_PIXELS = 80_000_000
# PDFium paints nothing further from the corner than this.
_LONGEST_SIDE = 32_000
# PDFium paints no line thinner than a pixel, so a coarse picture is painted finer and reduced.
_SMOOTH_DPI = 600


def png_bytes(figure: Figure, dpi: int) -> bytes:
    """The file records its resolution, so a page layout program places it at its true size."""
    width, height = (ceil(round(side * dpi / INCH, 6)) for side in (figure.width, figure.height))
    finest = min(isqrt(_MOST_PIXELS // (width * height)), _LONGEST_SIDE // max(width, height))
    if not finest:
        raise LimitError(
            f"a picture of {width:,} by {height:,} pixels is past the limit of "
            f"{_MOST_PIXELS / 1e6:g} million, or {_LONGEST_SIDE:,} on a side",
            advice=(Advice("lower the resolution", "dpi"),),
        )
    finer = min(max(_SMOOTH_DPI // dpi, 1), finest)
    in_pixels = Figure(width, height, [Group(0, 0, figure.shapes, scale=dpi / INCH)])
    pdf = pdf_bytes([PdfPage(in_pixels)], title="")
    with PDFIUM_LOCK, closing(PdfDocument(pdf)) as document:
        image = document[0].render(finer, grayscale=True).to_pil().reduce(finer)
    image.save(png := io.BytesIO(), "PNG", dpi=(dpi, dpi))
    return png.getvalue()
