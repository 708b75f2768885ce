"""Shapes as a vector PDF with its fonts embedded."""

import io
import threading
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from math import cos, radians, sin
from typing import NamedTuple

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from kenken_cp.drawing.fonts import REGULAR, Font, face, runs
from kenken_cp.drawing.shapes import Box, Dot, Figure, Group, Ink, Lettering, Photo, Shape, Strokes
from kenken_cp.version import VERSION

# A reportlab font cannot serve two documents at once.
_FONTS_IN_USE = threading.Lock()


class PdfPage(NamedTuple):
    """A `bookmark` lists the page in the viewer's table of contents."""

    figure: Figure
    bookmark: str | None = None


def pdf_bytes(
    pages: Iterable[PdfPage], title: str, language: str = "en", author: str = "", subject: str = ""
) -> bytes:
    """The same pages always give the same bytes: the file holds no clock time and no random id."""
    stream = io.BytesIO()
    with _FONTS_IN_USE:
        canvas = Canvas(
            stream,
            invariant=True,
            # Or every page would name Helvetica, unembedded. The stubs take this for a number.
            initialFontName=face(REGULAR[0]).fontName,  # type: ignore[arg-type]
            lang=language,
        )
        canvas.setTitle(title)
        canvas.setAuthor(author)
        canvas.setSubject(subject)
        canvas.setCreator(f"kenken-cp {VERSION}")
        painter = _Painter(canvas)
        for number, (figure, bookmark) in enumerate(pages):
            canvas.setPageSize((figure.width, figure.height))
            canvas.setTrimBox((0, 0, figure.width, figure.height))
            if bookmark:
                canvas.bookmarkPage(str(number))
                canvas.addOutlineEntry(bookmark, str(number))
            for code in painter.paint([Group(0, -figure.height, figure.shapes)]):
                canvas.addLiteral(code)
            canvas.showPage()
        canvas.save()
    return stream.getvalue()


class _Painter:
    """Writes PDF's drawing operators, in which y runs up.

    A book has tens of thousands of digits and walls, and a canvas call for each would take longer
    than generating the puzzles. So reportlab sets each distinct text once, and its code is reused.
    """

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._text = lru_cache(maxsize=8192)(self._placed_text)
        self._glyphs = lru_cache(maxsize=8192)(self._set_text)

    def paint(self, shapes: Iterable[Shape]) -> Iterator[str]:
        for shape in shapes:
            match shape:
                case Lettering():
                    yield self._text(shape)
                case Strokes(segments, thickness, ink, unit, dash):
                    yield f"q {unit:.4f} 0 0 {-unit:.4f} 0 0 cm {thickness / unit:.6f} w 2 J"
                    if dash:
                        inked, gap = shape.dash_pattern
                        yield f"[{inked:.4f} {gap:.4f}] {inked / 2:.4f} d"
                    path = " ".join(map(_segment, segments))
                    yield f"{_fill(ink).upper()} {path} S Q" if segments else "Q"
                case Box(x, y, width, height, ink):
                    yield f"{_fill(ink)} {x:.2f} {-y:.2f} {width:.2f} {-height:.2f} re f"
                case Dot(x, y, radius, ink):
                    yield f"q {radius:.3f} 0 0 {radius:.3f} {x:.2f} {-y:.2f} cm"
                    yield f"{_fill(ink)} {_unit_circle()} f Q"
                case Photo(x, y, width, height, jpeg):
                    self._canvas.drawImage(
                        ImageReader(io.BytesIO(jpeg)), x, -y - height, width, height
                    )
                case Group(x, y, members, scale, turn):
                    a, b = scale * cos(radians(turn)), scale * sin(radians(turn))
                    yield f"q {a:.6f} {-b:z.6f} {b:.6f} {a:.6f} {x:.2f} {-y:.2f} cm"
                    yield from self.paint(members)
                    yield "Q"

    def _placed_text(self, text: Lettering) -> str:
        glyphs = self._glyphs(text.text, text.size, text.font, text.squeeze)
        return f"q 1 0 0 1 {text.x:.2f} {-text.y:.2f} cm {_fill(text.ink)} {glyphs} Q"

    def _set_text(self, text: str, size: float, font: Font, squeeze: float) -> str:
        line = self._canvas.beginText()
        if squeeze != 1:
            line.setHorizScale(100 * squeeze)
        for path, piece in runs(text, font):
            line.setFont(face(path).fontName, size)
            line.textOut(piece)
        return line.getCode()


def _fill(ink: Ink) -> str:
    """In capitals, it sets the ink of lines."""
    return "{:.3f} {:.3f} {:.3f} rg".format(*ink) if isinstance(ink, tuple) else f"{ink} g"


@cache
def _unit_circle() -> str:
    path = PDFPathObject()
    path.circle(0, 0, 1)
    return path.getCode()


@lru_cache(maxsize=4096)
def _segment(segment: tuple[float, float, float, float]) -> str:
    return "{:g} {:g} m {:g} {:g} l".format(*segment)
