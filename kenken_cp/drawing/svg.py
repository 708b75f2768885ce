"""Shapes as SVG."""

from collections.abc import Iterable, Iterator
from html import escape

from kenken_cp.drawing.fonts import BOLD
from kenken_cp.drawing.shapes import BLACK, Box, Dot, Figure, Group, Ink, Lettering, Shape, Strokes

_FONTS = "'DejaVu Sans', Verdana, Arial, sans-serif"


def svg_text(figure: Figure, description: str, outlined: bool = False) -> str:
    """`outlined` text is drawn as shapes, and so looks the same without our font."""
    width, height = f"{figure.width:.2f}", f"{figure.height:.2f}"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONTS}">',
            f"<title>{escape(description)}</title>",
            f'<rect width="{width}" height="{height}" fill="#ffffff"/>',
            *_elements(figure.shapes, outlined),
            "</svg>\n",
        ]
    )


def _elements(shapes: Iterable[Shape], outlined: bool) -> Iterator[str]:
    for shape in shapes:
        match shape:
            case Lettering():
                yield _outlines(shape) if outlined else _text(shape)
            case Strokes():
                yield _path(shape)
            case Box(x, y, width, height, ink):
                yield (
                    f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" '
                    f'fill="{_colour(ink)}"/>'
                )
            case Dot(x, y, radius, ink):
                yield f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}" fill="{_colour(ink)}"/>'
            case Group(x, y, members, scale):
                yield f'<g transform="translate({x:.2f} {y:.2f}) scale({scale:g})">'
                yield from _elements(members, outlined)
                yield "</g>"


def _text(text: Lettering) -> str:
    style = ' font-weight="bold"' if text.font == BOLD else ""
    style += f' fill="{_colour(text.ink)}"' if text.ink != BLACK else ""
    # textLength holds the text to its measured width, whichever font the viewer puts in.
    return (
        f'<text x="{text.x:.2f}" y="{text.y:.2f}" font-size="{text.size:.2f}"{style} '
        f'textLength="{text.width:.2f}" lengthAdjust="spacingAndGlyphs">{escape(text.text)}</text>'
    )


def _outlines(text: Lettering) -> str:
    from kenken_cp.drawing.glyphs import svg_path

    width = text.squeeze * text.size
    placing = f"translate({text.x:.2f} {text.y:.2f}) scale({width:.3f} {-text.size:.3f})"
    return (
        f'<path aria-label="{escape(text.text)}" transform="{placing}" '
        f'd="{svg_path(text.text, text.font)}" fill="{_colour(text.ink)}"/>'
    )


def _path(lines: Strokes) -> str:
    steps = "".join(
        "M{:.2f} {:.2f}L{:.2f} {:.2f}".format(*(lines.unit * value for value in segment))
        for segment in lines.segments
    )
    inked, gap = (lines.unit * length for length in lines.dash_pattern)
    dashes = f'stroke-dasharray="{inked:.3f} {gap:.3f}" stroke-dashoffset="{inked / 2:.3f}" '
    return (
        f'<path d="{steps}" fill="none" stroke="{_colour(lines.ink)}" {dashes * bool(lines.dash)}'
        f'stroke-width="{lines.thickness:.2f}" stroke-linecap="square"/>'
    )


def _colour(ink: Ink) -> str:
    assert not isinstance(ink, tuple), "only PDF paints colours"
    return "#" + f"{round(255 * ink):02x}" * 3
