"""The errors that the project raises on purpose. Each message is written for the user."""

from typing import Self

from kenken_cp.core.advice import Advice, advised


class KenKenError(Exception):
    """The base of them all. Its text is `reason`, and then the `advice` in the library's terms."""

    def __init__(self, *args: object, advice: tuple[Advice, ...] = ()) -> None:
        super().__init__(*args)
        self.advice = advice

    @property
    def reason(self) -> str:
        return super().__str__()

    def __str__(self) -> str:
        return advised(self.reason, self.advice)

    def within(self, where: str) -> Self:
        """The same error, after the name of where it arose."""
        return type(self)(f"{where}: {self.reason}", advice=self.advice)


class PuzzleError(KenKenError, ValueError):
    """Cages or a grid that do not make a puzzle, or a puzzle unfit for what was asked."""


class ReadError(KenKenError, ValueError):
    """Input that cannot be read. The message starts with the file and line."""


class WriteError(KenKenError):
    """Output that cannot be written, to this file or in this format."""


class OptionError(KenKenError, ValueError):
    """An option that is invalid, or options that no puzzle can meet."""


class LimitError(KenKenError, ValueError):
    """Input past a documented limit."""


class GaveUpError(KenKenError):
    """The effort allowed was spent without an answer. This is never a verdict."""


class OutOfTimeError(GaveUpError):
    """The deadline passed."""


class WrongAnswerError(RuntimeError):
    """A solver's answer failed the checker. It is a bug here, so not a KenKenError."""
