"""What goes into the reading of a picture, and what comes out. It needs none of the extra."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from kenken_cp.core.advice import Advice
from kenken_cp.core.errors import KenKenError, ReadError
from kenken_cp.core.geometry import Cell
from kenken_cp.core.puzzle import Puzzle

#: So many bytes tell a picture from text.
HEAD_BYTES = 32
MAX_PIXELS = 50_000_000
MAX_PAGES = 500
SIZES = range(3, 21)

# By Pillow's names. Text must be told from these without importing it. EPS is left out, since
# Pillow would run it as a program, and so are the formats of scientific data.
_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "PDF": rb"%PDF",
    "WebP": rb"RIFF....WEBP",
    "AVIF": rb"\0\0..ftyp(?:avi[fs]|m[is]f1.{4,16}avif)",
    "HEIC": rb"\0\0..ftyp(?:hei[cxms]|hev[cxms]|m[is]f1)",
    "GIF": rb"GIF8",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "BMP": rb"BM....\0\0\0\0",
    "DIB": rb"[(l|]\0\0\0..\0\0",
    "JPEG2000": rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51",
    "PPM": rb"P[1-6]\r?\n[#\d]|P[4-6] \d+ \d+\s",
    "PSD": rb"8BPS",
    "QOI": rb"qoif",
    "ICO": rb"\0\0\x01\0",
    "ICNS": rb"icns\0",
    "PCX": rb"\x0a[\0\x02\x03\x05]\x01",
    "SGI": rb"\x01\xda",
    "SUN": rb"\x59\xa6\x6a\x95",
    "DDS": rb"DDS \|",
    "XPM": rb"/\* XPM \*/",
    "XBM": rb"#define \w*width",
    "TGA": rb".[\0\x01][\x01\x02\x03\x09\x0a\x0b]\0\0",
}
_LONG_SIGNATURES = re.compile(rb"RIFF|BM|P[1-6]\s|icns|DDS |/\* X|#def|.?.?.?\0", re.S)


def picture_kind(head: bytes) -> str | None:
    """The name of the format that starts with these bytes, if it is one of the pictures'."""
    return next((kind for kind, sign in _SIGNATURES.items() if re.match(sign, head, re.S)), None)


def is_picture(head: bytes) -> bool:
    """Whether a file is a picture or a PDF, from its first `HEAD_BYTES` bytes or more."""
    return picture_kind(head) is not None


def is_undecided(head: bytes) -> bool:
    """Whether more bytes must arrive before `is_picture` can tell. Most text needs only four."""
    return len(head) < (HEAD_BYTES if _LONG_SIGNATURES.match(head) else 4)


@dataclass
class Progress:
    """How far the reading of a file has come."""

    page_count: int | None = None
    #: The page to go on from, or None at the end of the file.
    next_page: int | None = None
    gridless_pages: list[int] = field(default_factory=list)
    #: Whether only some of its pages were asked for, and whether `first_pages` cut those short.
    is_part: bool = False
    is_limited: bool = False


@dataclass(frozen=True)
class PictureOptions:
    max_bytes: int = 25 * 1024 * 1024
    #: The pages of a PDF past this many are left unread, with a warning.
    first_pages: int = MAX_PAGES
    #: Whether each `Place` gets its `preview`.
    previews: bool = False
    #: Seconds for the whole file, or 0 for no limit. Past it, the last item is an OutOfTimeError.
    timeout: float = 0
    #: Kept up to date, if it is given.
    progress: Progress | None = None


class Place(NamedTuple):
    """Where a grid was found."""

    #: From 1. None unless the file is a PDF, or a TIFF of several pages.
    page: int | None
    #: The grid cut out, flat and upright, as a JPEG.
    preview: bytes | None = None


class Reading(NamedTuple):
    """A puzzle or the error in its place. Only a grid in a picture has the other fields."""

    item: Puzzle | KenKenError
    #: The first cell of each cage whose clue or shape is in doubt, or whose clue was changed.
    doubtful_cells: tuple[Cell, ...] = ()
    place: Place | None = None


class NoGridError(ReadError):
    """None of the pages that were read shows a puzzle."""


class UnreadGridError(ReadError):
    """A grid was found, but could not be read with confidence.

    `draft` is the best reading, and its warnings say what is in doubt. A clue that could not be
    read at all has the target 0. The message names the `doubtful_cells`.
    """

    def __init__(
        self,
        reason: str,
        draft: Puzzle,
        doubtful_cells: tuple[Cell, ...],
        advice: tuple[Advice, ...] = (),
    ) -> None:
        super().__init__(reason, advice=advice)
        self.draft = draft
        self.doubtful_cells = doubtful_cells

    def within(self, where: str) -> Self:
        return type(self)(f"{where}: {self.reason}", self.draft, self.doubtful_cells, self.advice)

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.reason, self.draft, self.doubtful_cells, self.advice)


class MissingExtraError(ReadError):
    """The libraries that read pictures are not installed."""
