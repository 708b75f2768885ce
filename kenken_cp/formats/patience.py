"""When to stop looking for the next puzzle in what is evidently no file of puzzles."""

from kenken_cp.core.errors import ReadError
from kenken_cp.formats.decoding import Text

_MOST_FAULTS = 500
# Faults in much text cost more, so fewer are allowed: a broken puzzle or two of any usual size.
_FEW_FAULTS = 3
_MOST_CHARACTERS = 256 * 1024
_MOST_LINES = 10_000
# One fault is enough if it took this many lines, as to try again would take seconds.
_LINES_OF_LAST_FAULT = 20_000


class Patience:
    """Counts the faults since the last puzzle."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self.renew()

    def renew(self) -> None:
        self._faults, self._start, self._first_line = 0, self._text.consumed, self._text.line

    def spend(self, line: int) -> None:
        """Count a fault. After too many, raise to say that reading stops at `line`."""
        self._faults += 1
        characters, lines = self._text.consumed - self._start, self._text.line - self._first_line
        is_long = characters > _MOST_CHARACTERS or lines > _MOST_LINES
        most_faults = _FEW_FAULTS if is_long else _MOST_FAULTS
        if self._faults >= most_faults or lines > _LINES_OF_LAST_FAULT:
            raise ReadError(f"line {line}: reading stops here, after so much that is no puzzle")
