"""The typeface that ships with the package, and measuring text in it."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from kenken_cp.errors import OptionError

# How far DejaVu Sans's digits rise above the baseline, as a share of the font size.
DIGIT_HEIGHT = 0.74


@cache
def font(bold: bool = False) -> TTFont:
    name = "DejaVuSans-Bold" if bold else "DejaVuSans"
    loaded = TTFont(f"kenken-cp-{name}", Path(__file__).with_name("typeface") / f"{name}.ttf")
    registerFont(loaded)
    return loaded


@lru_cache(maxsize=4096)
def width_of(text: str, size: float = 1, bold: bool = False) -> float:
    return font(bold).stringWidth(text, size)


def wrapped(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    """`text` in lines no wider than `room`. A word is broken only if it is wider than a line."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and width_of(f"{lines[-1]} {word}", size, bold) <= room:
            lines[-1] += f" {word}"
        else:
            lines += _broken(word, size, room, bold)
    return lines


def _broken(word: str, size: float, room: float, bold: bool) -> Iterator[str]:
    start, used = 0, 0.0
    for index, character in enumerate(word):
        width = width_of(character, size, bold)
        if used + width > room and index > start:
            yield word[start:index]
            start, used = index, 0.0
        used += width
    yield word[start:]


def require_printable(text: str, what: str) -> None:
    """Refuse characters that would print as empty boxes, or in the wrong order."""
    characters = dict.fromkeys(text)
    if missing := [c for c in characters if not _has_glyph(c)]:
        raise OptionError(
            f"the font has no glyph for {_named(missing)} in {what}; "
            "it covers Latin, Greek and Cyrillic"
        )
    if backward := [c for c in characters if unicodedata.bidirectional(c) in ("R", "AL", "RLO")]:
        raise OptionError(f"cannot print right-to-left text: {_named(backward)} in {what}")


def _has_glyph(character: str) -> bool:
    return all(font(bold).face.charToGlyph.get(ord(character)) for bold in (False, True))


def _named(characters: list[str], most: int = 8) -> str:
    names = [f"{c!r} (U+{ord(c):04X} {unicodedata.name(c, 'unnamed')})" for c in characters[:most]]
    rest = f" and {len(characters) - most} more" if len(characters) > most else ""
    return ", ".join(names) + rest
