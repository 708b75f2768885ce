"""A paperback's cover in one piece, as KDP takes it: back, spine and front, with bleed."""

import io
from colorsys import hls_to_rgb, rgb_to_hls
from pathlib import Path
from typing import NamedTuple

from kenken_cp.core.advice import Advice
from kenken_cp.core.errors import OptionError
from kenken_cp.core.geometry import Cell, neighbours
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.drawing.fonts import lacking, width_of
from kenken_cp.drawing.glyphs import inked_heights
from kenken_cp.drawing.grid import clues_fit, grid_figure
from kenken_cp.drawing.grid_notes import NoteWording
from kenken_cp.drawing.outline import only_in
from kenken_cp.drawing.paper import INCH, Area
from kenken_cp.drawing.pdf import PdfPage, pdf_bytes
from kenken_cp.drawing.shapes import WHITE, Box, Colour, Dot, Figure, Group, Ink, Photo, Shape
from kenken_cp.drawing.text_style import TextStyle
from kenken_cp.publishing import printers
from kenken_cp.publishing.book import Book
from kenken_cp.publishing.book_options import BookOptions, as_colour
from kenken_cp.publishing.contents import count_text
from kenken_cp.publishing.pages.column import Column
from kenken_cp.publishing.printers import SMALLEST_TYPE

_BLEED = 0.125 * INCH
_BARCODE, _BARCODE_INSET = Area(2 * INCH, 1.2 * INCH), 0.25 * INCH
_FOLD_CLEARANCE = 0.0625 * INCH
_FEWEST_PAGES_FOR_SPINE_TEXT = 80
_PICTURE_DPI = 300
# The band at the foot of the cover, as a share of its height.
_BAND = 0.13
_TILT = -5.0
_GOLD, _NIGHT = (1.0, 0.8, 0.2), (0.08, 0.1, 0.16)
_TINTS = ((1.0, 0.93, 0.68), (0.8, 0.92, 1.0), WHITE, (1.0, 0.84, 0.8), (0.82, 0.95, 0.82))


class _Palette(NamedTuple):
    """`text` can be read on `ground`, gold on `deep`, and `on_badge` on `badge`."""

    ground: Colour
    deep: Colour
    text: Ink
    badge: Colour
    on_badge: Colour

    @classmethod
    def around(cls, colour: Colour) -> "_Palette":
        luminance = sum(w * part**2.2 for w, part in zip((0.21, 0.72, 0.07), colour, strict=True))
        if luminance > 0.25:
            return cls(colour, _NIGHT, _NIGHT, _NIGHT, _GOLD)
        hue, lightness, saturation = rgb_to_hls(*colour)
        return cls(colour, hls_to_rgb(hue, 0.6 * lightness, saturation), WHITE, _GOLD, _NIGHT)


def require_cover(options: BookOptions) -> None:
    """What can be refused before any puzzle is made."""
    if options.printer == "ingramspark":
        raise OptionError(
            "the cover is made to KDP's measurements; "
            "IngramSpark needs one on the template that it makes for each book"
        )
    if not options.is_bound:
        raise OptionError("a cover is for a bound book", advice=(Advice("bind it", "bound", True),))
    if options.cover_picture is not None:
        _cropped(options.cover_picture, Area(1, 1))


def cover_pdf(book: Book) -> bytes:
    figure, options = _Cover(book).figure(), book.options
    try:
        printers.require_kdp_trim(options.design.paper)
        printers.require_kdp_length(book.page_count, options.design.paper, options.stock)
    except OptionError as error:
        book.warnings.append(error.reason)
    title, language = options.printed_title, options.design.language.code
    return pdf_bytes([PdfPage(figure)], title, language, options.author or "")


class _Cover:
    """Each panel is drawn from its own top left corner, as it will be once it is trimmed."""

    def __init__(self, book: Book) -> None:
        self._book, self._options = book, book.options
        self._design = book.options.design._replace(large_print=False)
        self._width, self._height = self._design.paper
        self._palette = _Palette.around(as_colour(book.options.colour))
        self._margin = max(0.09 * self._width, 0.375 * INCH)
        # Type grows with the page, as a picture would.
        self._em = min(self._width, 0.7 * self._height) / 36

    def figure(self) -> Figure:
        spine = printers.spine_width(self._book.page_count, self._options.stock)
        width, height = 2 * (self._width + _BLEED) + spine, self._height + 2 * _BLEED
        band = _BAND * self._height + _BLEED
        shapes: list[Shape] = [
            Box(0, 0, width, height, self._palette.ground),
            Box(0, height - band, width, band, self._palette.deep),
            Group(_BLEED, _BLEED, self._back()),
            Group(_BLEED + self._width + spine / 2, _BLEED, self._spine(spine), turn=90),
            Group(_BLEED + self._width + spine, _BLEED, self._front()),
        ]
        return Figure(width, height, shapes)

    def _style(self, ems: float, ink: Ink | None = None, bold: bool = False) -> TextStyle:
        style = self._design.style(max(ems * self._em, SMALLEST_TYPE), bold)
        return style._replace(ink=self._palette.text if ink is None else ink)

    def _titled(self, ems: float, share: float, after: float) -> Column:
        """The title is no larger than `ems`, and keeps to this share of the height."""
        column = Column(self._design, self._width - 2 * self._margin, self._palette.ground)
        title, ink = self._options.printed_title, self._palette.text
        column.title(title, ems * self._em, share * self._height, after, ink)
        return column

    def _front(self) -> list[Shape]:
        em = self._em
        column = self._titled(5, 0.22, after=0.8 * em)
        column.text(self._book.subtitle, self._style(1.25), centred=True)
        words, foot = column.figure(), (1 - _BAND) * self._height
        top = self._margin + words.height + 1.5 * em
        shapes: list[Shape] = [words.at(self._margin, self._margin)]
        if (file := self._options.cover_picture) is not None:
            shapes.append(self._photo(file, top, foot))
            shapes.append(self._badge(self._width - self._margin - 3 * em, foot - 5 * em))
        else:
            side = min(0.68 * self._width, 0.87 * (foot - top - em))
            x, y = self._width / 2, (top + foot - em) / 2
            shapes.append(self._card(x, y, side))
            shapes.append(self._badge(x + 0.44 * side, y + 0.55 * side - 3.6 * em))
        if self._options.author:
            shapes.append(self._author(self._options.author, foot))
        return shapes

    def _author(self, name: str, top: float) -> Group:
        room = _BAND * self._height - 2 * _BLEED
        for ems in 1.8, 1.4, 1.0, 0:
            column = Column(self._design, self._width - 2 * self._margin, self._palette.deep)
            column.text(name, self._style(ems, _GOLD, bold=True), centred=True)
            if (figure := column.figure()).height <= room:
                break
        return figure.at(self._margin, top + (room + _BLEED - figure.height) / 2)

    def _card(self, x: float, y: float, side: float) -> Group:
        """One of the book's puzzles, just begun, on a tilted card whose middle is at (x, y)."""
        # It has no notes, which would hang off the card.
        style = self._design.grid_style._replace(wording=NoteWording("", "", "", "", ""))
        border = 0.035 * side
        inner = side - 2 * border

        def dullness(puzzle: Puzzle) -> tuple[bool, int, int]:
            is_legible = clues_fit(puzzle, inner / puzzle.size, style)
            return not is_legible, abs(puzzle.size - 5), -len({cage.op for cage in puzzle.cages})

        puzzle, solution, *_ = min(self._book.items[:200], key=lambda item: dullness(item.puzzle))
        begun = {cell for cage in puzzle.cages[: puzzle.size + 1 : 2] for cell in cage.cells}
        entries = only_in(begun, solution)
        grid = grid_figure(puzzle, inner / puzzle.size, entries, _tinted(puzzle), style)
        shadow = Box(0.7 * border, 0.7 * border, side, side, self._palette.deep)
        shapes: list[Shape] = [shadow, Box(0, 0, side, side, WHITE), grid.at(border, border)]
        return Group(x, y, [Group(-side / 2, -side / 2, shapes)], turn=_TILT)

    def _badge(self, x: float, y: float) -> Group:
        """How many puzzles there are, unless there is only one."""
        em, ink, count = self._em, self._palette.on_badge, str(len(self._book.items))
        radius, counted = 3.7 * em, self._design.language.say("cover.badge")
        number = self._style(min(2.9, 7.4 / len(count)), ink, bold=True).at(0, 0.4 * em, count)
        word = self._style(1.05, ink, bold=True).at(0, 1.9 * em, counted)
        word = word._replace(squeeze=min(1, 1.5 * radius / word.width))
        disc = Dot(0, 0, radius, self._palette.badge)
        shapes: list[Shape] = [disc, number.centred(), word.centred()]
        return Group(x, y, [] if count == "1" else shapes, turn=-2 * _TILT)

    def _photo(self, file: Path, top: float, bottom: float) -> Photo:
        area = Area(self._width + _BLEED, bottom - top)
        jpeg, dpi = _cropped(file, area)
        if dpi < _PICTURE_DPI:
            self._book.warnings.append(
                f"{file} has {dpi:.0f} pixels to the inch on the cover, and may look blurred; "
                f"KDP asks for {_PICTURE_DPI}"
            )
        return Photo(0, top, *area, jpeg)

    def _spine(self, thickness: float) -> list[Shape]:
        """Read downwards. A thin spine has capitals, which have no tails and so can be larger."""
        if self._book.page_count < _FEWEST_PAGES_FOR_SPINE_TEXT:
            return []
        title, name = self._options.printed_title, self._options.author or ""
        font, clear = self._design.bold, thickness - 2 * _FOLD_CLEARANCE
        lowest, highest = inked_heights(title + name, font)
        if clear < SMALLEST_TYPE * (highest - lowest) and not lacking((title + name).upper(), font):
            title, name = title.upper(), name.upper()
            lowest, highest = inked_heights(title + name, font)
        if (largest := clear / (highest - lowest)) < SMALLEST_TYPE:
            self._book.warnings.append(
                f"the spine is so thin that its type is {largest:.1f} pt, and may be hard to read"
            )
        end = (1 - _BAND) * self._height - self._em
        room = end - self._margin
        fitting = room / (width_of(title + name, 1, font) + 2)
        size = min(largest, 1.6 * self._em, max(fitting, SMALLEST_TYPE))
        plain, bold = (self._style(1, bold=each)._replace(size=size) for each in (False, True))
        name = plain.shortened(name, max(0.4 * room, room - bold.width(title) - size))
        author = plain.at(end, size * (highest + lowest) / 2, name)
        title = bold.shortened(title, room - author.width - size)
        return [bold.at(self._margin, author.y, title), author.right_aligned()]

    def _back(self) -> list[Shape]:
        """The list of sections is left out, and then the type shrinks, to fit a long blurb."""
        left = self._width - _BARCODE_INSET - _BARCODE.width
        barcode = Box(left, self._height - _BARCODE_INSET - _BARCODE.height, *_BARCODE, WHITE)
        room = min(barcode.y, (1 - _BAND) * self._height) - self._margin - self._em
        for ems, has_sections in (1.05, True), (0.9, True), (1.05, False), (0.9, False), (0, False):
            if (words := self._back_words(ems, has_sections)).height <= room:
                top = self._margin + 0.3 * (room - words.height)
                return [words.at(self._margin, top), barcode]
        raise OptionError(
            "the blurb is too long for the back cover", advice=(Advice("shorten it", "blurb"),)
        )

    def _back_words(self, ems: float, has_sections: bool) -> Figure:
        say, body = self._design.language.say, self._style(ems)
        column = self._titled(2.2, 0.12, after=1.5 * body.size)
        column.prose(self._options.blurb or say("cover.blurb"), body)
        if has_sections:
            column.space(body.size)
            column.add(self._sections(column.width, ems), after=1.5 * body.size)
            column.text(say("book.guarantee"), self._style(0.85 * ems), centred=True)
        return column.figure()

    def _sections(self, width: float, ems: float) -> Figure:
        padding = 1.3 * self._em
        column = Column(self._design, width - 2 * padding, self._palette.deep)
        for chapter in self._book.chapters:
            detail = count_text(chapter.puzzles, self._design.language)
            column.text(chapter.heading, self._style(ems, _GOLD, bold=True), centred=True)
            column.text(detail, self._style(0.85 * ems, WHITE), 0.5 * self._em, centred=True)
        words = column.figure()
        height = words.height + 1.8 * padding
        panel = Box(0, 0, width, height, self._palette.deep)
        return Figure(width, height, [panel, words.at(padding, padding)])


def _tinted(puzzle: Puzzle) -> dict[Cell, Ink]:
    """Each cage takes the next tint that none of its neighbours has."""
    tints: dict[Cell, Ink] = {}
    for index, cage in enumerate(puzzle.cages):
        taken = {tints.get(near) for cell in cage.cells for near in neighbours(cell)}
        turn = index % len(_TINTS)
        free = (tint for tint in _TINTS[turn:] + _TINTS[:turn] if tint not in taken)
        tints |= dict.fromkeys(cage.cells, next(free, WHITE))
    return tints


def _cropped(file: Path, area: Area) -> tuple[bytes, float]:
    """The picture's middle as a JPEG that fills `area`, and its own pixels to the inch there."""
    from PIL import Image, ImageOps

    try:
        with Image.open(file) as opened:
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        why = getattr(error, "strerror", None) or "expected a JPEG or PNG picture"
        raise OptionError(f"cannot read the cover's picture {file!s:.200}: {why}") from None
    dpi = INCH * min(image.width / area.width, image.height / area.height)
    width, height = (max(round(side * min(dpi, 2 * _PICTURE_DPI) / INCH), 1) for side in area)
    fitted = ImageOps.fit(image, (width, height), Image.Resampling.LANCZOS)
    flat = Image.alpha_composite(Image.new("RGBA", fitted.size, "white"), fitted).convert("RGB")
    flat.save(jpeg := io.BytesIO(), "JPEG", quality=92)
    return jpeg.getvalue(), dpi
