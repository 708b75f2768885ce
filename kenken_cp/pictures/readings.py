"""What goes into the reading of a picture, and what comes out. It needs none of the extra."""

import re
from dataclasses import dataclass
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

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    "HEIC": rb"\0\0..ftyp(?:hei[cxms]|hev[cxms]|m[is]f1)",
    "PDF": rb"%PDF",
}

Point = tuple[float, float]


def picture_kind(head: bytes) -> str | None:
    """The name of the format that starts with these bytes, if it is one of the pictures'."""
    return next((kind for kind, sign in _SIGNATURES.items() if re.match(sign, head, re.S)), None)


def is_picture(head: bytes) -> bool:
    """Whether a file is a picture or a PDF, from its first `HEAD_BYTES` bytes or more."""
    return picture_kind(head) is not None


def is_undecided(head: bytes) -> bool:
    """Whether more bytes must arrive before `is_picture` can tell. Text never waits past four."""
    return len(head) < (HEAD_BYTES if head.startswith((b"RIFF", b"\0\0")) else 4)


@dataclass(frozen=True)
class PictureOptions:
    max_bytes: int = 25 * 1024 * 1024
    #: The pages of a PDF past this many are left unread, with a warning.
    first_pages: int = MAX_PAGES
    #: Whether each `Place` gets its `preview`.
    previews: bool = False
    #: Seconds for the whole file, or 0 for no limit. Past it, the last item is an OutOfTimeError.
    timeout: float = 0


class Place(NamedTuple):
    """Where a grid was found."""

    #: From 1. None unless the file is a PDF.
    page: int | None
    page_count: int
    #: From r1c1 clockwise, as fractions of the page's width and height, after EXIF rotation.
    corners: tuple[Point, ...]
    #: The grid cut out, flat and upright, as a JPEG.
    preview: bytes | None = None


class Reading(NamedTuple):
    """A puzzle or the error in its place. Only a grid in a picture has the other fields."""

    item: Puzzle | KenKenError
    #: The first cell of each cage whose clue or shape is in doubt, or whose clue was changed.
    doubtful_cells: tuple[Cell, ...] = ()
    place: Place | None = None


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

    @classmethod
    def of(cls, library: str) -> Self:
        return cls(
            f"reading a picture or a PDF needs the extra 'pictures' ({library} is missing); "
            "install it in a clone of kenken-cp with: pip install '.[pictures]'"
        )
