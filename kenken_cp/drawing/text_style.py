"""Measuring text in one size and font, and breaking it into lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kenken_cp.drawing.fonts import Font, width_of
from kenken_cp.drawing.shapes import BLACK, Ink, Lettering

# Chinese and Japanese have no spaces: a line may end after any character but before punctuation.
_IDEOGRAPH = "\u3041-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[^ {_IDEOGRAPH}]*[{_IDEOGRAPH}][、。，！？：；）」』ー]* *|[^ ]+ *")  # noqa: RUF001
_LEADING, _HEADING_LEADING = 1.42, 1.22
_SMALLEST_HEADING = 17


class TextStyle(NamedTuple):
    size: float
    font: Font
    ink: Ink = BLACK

    @property
    def line_height(self) -> float:
        return self.size * (_LEADING if self.size < _SMALLEST_HEADING else _HEADING_LEADING)

    def at(self, x: float, y: float, text: str) -> Lettering:
        return Lettering(x, y, text, self.size, self.font, self.ink)

    def width(self, text: str) -> float:
        """Without any spaces at its end."""
        return width_of(text.rstrip(" "), self.size, self.font)

    def widest_word(self, text: str) -> float:
        return max(map(self.width, _WORD.findall(text)), default=0)

    def lines(self, text: str, room: float) -> list[str]:
        """None is wider than `room`. A word is broken only if it is wider than a line."""
        lines: list[str] = []
        for word in _WORD.findall(text):
            if lines and self.width(lines[-1] + word) <= room:
                lines[-1] += word
            else:
                lines += self._broken(word, room)
        return [line.rstrip(" ") for line in lines]

    def even_lines(self, text: str, room: float) -> list[str]:
        """As many as `lines` gives, but of about equal length."""
        lines = self.lines(text, room)
        while len(lines) > 1 and (room := 0.95 * room) > self.widest_word(text):
            if len(narrower := self.lines(text, room)) > len(lines):
                break
            lines = narrower
        return lines

    def shortened(self, text: str, room: float) -> str:
        if self.width(text) <= room:
            return text
        return self.lines(text, room - self.width("…"))[0].rstrip(",:;") + "…"

    def _broken(self, word: str, room: float) -> Iterator[str]:
        start, used = 0, 0.0
        for index, width in enumerate(map(self.width, word.rstrip(" "))):
            if used + width > room and index > start:
                yield word[start:index]
                start, used = index, 0.0
            used += width
        yield word[start:]
