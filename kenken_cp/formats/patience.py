"""When to stop looking for the next puzzle in what is evidently no file of puzzles."""

from kenken_cp.errors import ReadError
from kenken_cp.formats.decoding import Text

MOST_FAULTS = 1000
# A fault in long lines costs more, so fewer are borne: a broken puzzle or two of any size.
_FEW_FAULTS = 3
_MOST_CHARACTERS = 256 * 1024


class Patience:
    """Counts the faults since the last puzzle."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self.renew()

    def renew(self) -> None:
        self._faults, self._start = 0, self._text.consumed

    def spend(self, line: int) -> None:
        """Count a fault. After too many, raise to say that reading stops at `line`."""
        self._faults += 1
        is_long = self._text.consumed - self._start > _MOST_CHARACTERS
        if self._faults >= (_FEW_FAULTS if is_long else MOST_FAULTS):
            raise ReadError(f"line {line}: reading stops here, after so much that is no puzzle")
