"""The typeface that ships with the package or a user's own, and measuring text in it."""

import io
import re
import unicodedata
import zlib
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from kenken_cp.core.advice import Advice
from kenken_cp.core.errors import OptionError

# The paths of TrueType files. A character is taken from the first that has it.
Font = tuple[str, ...]

REGULAR: Font = (str(Path(__file__).with_name("typeface") / "DejaVuSans.ttf"),)
BOLD: Font = (str(Path(__file__).with_name("typeface") / "DejaVuSans-Bold.ttf"),)

# How far DejaVu Sans's digits rise above the baseline, as a share of the font size.
DIGIT_HEIGHT = 0.74

# The scripts of India, Tibet, Myanmar and Cambodia, whose letters join and change places.
_JOINING = re.compile("[\u0900-\u0dff\u0f00-\u109f\u1780-\u17ff]")


class Face(TTFont):
    """A font's file, as reportlab measures and embeds it."""

    def __init__(self, path: str) -> None:
        # Given a name, reportlab would also look in other folders and on the web.
        content = Path(path).read_bytes()
        super().__init__(f"face-{zlib.crc32(content):08x}", io.BytesIO(content))
        registerFont(self)

    def addObjects(self, doc: Any) -> None:
        """Mend the map from glyphs to text, where reportlab writes U+1F600 as <1F600>."""
        super().addObjects(doc)
        for name, stream in doc.idToObject.items():
            if name.startswith("toUnicodeCMap:"):
                stream.content = re.sub("<([0-9A-F]{5,6})>", _as_utf16, stream.content)


def _as_utf16(code_point: re.Match[str]) -> str:
    return f"<{chr(int(code_point[1], 16)).encode('utf-16-be').hex().upper()}>"


face = cache(Face)


def font_from(file: Path) -> Font:
    """A user's font, with ours behind it for the signs and letters that it lacks."""
    try:
        face(str(file.absolute()))
    except OSError as error:
        raise OptionError(f"cannot read the font {file!s:.200}: {error.strerror}") from None
    except Exception as error:  # reportlab trusts the file, so a damaged one can raise anything
        raise OptionError(
            f"cannot use {file!s:.200} as a font; expected a .ttf or .ttc file with TrueType "
            f"outlines that may be embedded ({str(error).rpartition(': ')[2]:.80})"
        ) from None
    return (str(file.absolute()), *REGULAR)


def runs(text: str, font: Font) -> list[tuple[str, str]]:
    """`text` in pieces, each after the path of the file that draws it."""
    if len(font) == 1:
        return [(font[0], text)]
    pieces = groupby(text, lambda character: _file_with(character, font) or font[-1])
    return [(path, "".join(piece)) for path, piece in pieces]


def _file_with(character: str, font: Font) -> str | None:
    if character == "÷":  # which is painted over, in the room that ours takes
        return font[-1]
    return next((path for path in font if face(path).face.charToGlyph.get(ord(character))), None)


@lru_cache(maxsize=4096)
def width_of(text: str, size: float = 1, font: Font = REGULAR) -> float:
    return sum(face(path).stringWidth(piece, size) for path, piece in runs(text, font))


def lacking(text: str, font: Font) -> list[str]:
    """The characters that the font cannot draw."""
    return [character for character in dict.fromkeys(text) if _file_with(character, font) is None]


def require_printable(text: str, what: str, font: Font) -> None:
    """Refuse characters that would print as empty boxes, or in the wrong order."""
    characters = dict.fromkeys(text)
    if backward := [c for c in characters if unicodedata.bidirectional(c) in ("R", "AL", "RLO")]:
        raise OptionError(f"cannot print right-to-left text: {_named(backward)} in {what}")
    if joining := [c for c in characters if _JOINING.match(c)]:
        raise OptionError(f"cannot print a script whose letters join: {_named(joining)} in {what}")
    if missing := lacking(text, font):
        raise OptionError(
            f"the font has no glyph for {_named(missing)} in {what}",
            advice=(Advice("print in another font", "font"),),
        )


def _named(characters: list[str], most: int = 4) -> str:
    names = [f"{c!r} (U+{ord(c):04X} {unicodedata.name(c, 'unnamed')})" for c in characters[:most]]
    rest = f" and {len(characters) - most} more" if len(characters) > most else ""
    return ", ".join(names) + rest
