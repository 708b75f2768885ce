"""What one request may cost. Each of the Limits is an option of `serve`."""

import math
from dataclasses import dataclass, fields
from time import monotonic

from kenken_cp.core.errors import LimitError, OptionError
from kenken_cp.core.limits import require_size, require_whole
from kenken_cp.pictures.readings import PictureOptions

# How much of a body with many puzzles is read.
FIRST_PAGES = 10
MOST_PUZZLES_READ = 100


@dataclass(frozen=True, kw_only=True)
class Limits:
    """A body, a picture and an answer are measured in bytes, memory in MiB, time in seconds."""

    max_size: int = 30
    max_body: int = 1 << 20
    max_picture: int = PictureOptions.max_bytes
    max_answer: int = 64 << 20
    max_queue: int = 64
    max_solutions: int = 1000
    max_book: int = 100
    max_memory: int = 2048
    timeout: float = 30.0
    client_timeout: float = 30.0
    shutdown_timeout: float = 5.0

    def __post_init__(self) -> None:
        for field in fields(self):
            name, value = field.name.replace("_", "-"), getattr(self, field.name)
            if field.type is int:
                require_whole(name, value, least=0 if name == "max-queue" else 1)
            elif not 0 < value < math.inf:
                raise OptionError(f"{name} must be a number of seconds above 0, not {value}")
        require_size(self.max_size)

    def require_size(self, size: int) -> None:
        require_size(size, self.max_size, "this service")


def seconds_left(timeout: float, since: float) -> float:
    """Time is spent in tenths, so that a message about the deadline shows a round number."""
    return timeout - int((monotonic() - since) * 10) / 10


def require_at_most(most: int, count: int, what: str) -> None:
    if count > most:
        raise LimitError(f"this service's limit is {most:,} {what}")
