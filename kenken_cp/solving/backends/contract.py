"""The one contract that every backend meets, and the checker that stands behind it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from kenken_cp.core.advice import MORE_TIME, Advice
from kenken_cp.core.checker import broken_rule
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, OutOfTimeError, WrongAnswerError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

Stats = dict[str, int | str]
DEFAULT_SAT_SOLVER = "auto"


@dataclass(frozen=True)
class Settings:
    """`start` is a verified solution for the search to begin from."""

    deadline: Deadline = NO_DEADLINE
    seed: int = 0
    sat_solver: str = DEFAULT_SAT_SOLVER
    start: Grid | None = None


class Backend(ABC):
    """Finds solutions one after another.

    Any method, and the constructor, may raise GaveUpError, and must do so soon after the deadline.
    A backend that has given up is in no state to be asked again.
    """

    #: Who answered last. A backend that hands work to others changes it.
    name: str

    def __init__(self, model: Model, settings: Settings) -> None:
        self.model = model
        self.settings = settings
        self.blocked: dict[Grid, None] = {}

    @abstractmethod
    def find(self) -> Grid | None:
        """A solution that is not blocked, or None if it is proved that there is none."""

    def block(self, grid: Grid) -> None:
        """Rule out these cell digits, however the cages read them."""
        self.blocked[grid] = None

    @abstractmethod
    def stats(self) -> Stats:
        """Counts of the work done so far."""

    def close(self) -> None:  # noqa: B027 - most backends hold nothing
        """Release any solver or process."""


def advice_after(reason: GaveUpError) -> tuple[Advice, ...]:
    return (MORE_TIME,) if isinstance(reason, OutOfTimeError) else reason.advice


def verified(puzzle: Puzzle, grid: Grid, finder: str) -> Grid:
    if (rule := broken_rule(puzzle, grid)) is not None:
        raise WrongAnswerError(f"{finder} gave a grid that breaks a rule: {rule}")
    return grid
