"""What one request may cost. Each of the Limits is an option of `serve`."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from kenken_cp.core.declared_options import Option, declared
from kenken_cp.core.errors import LimitError, OptionError
from kenken_cp.core.limits import require_size, require_whole
from kenken_cp.pictures.readings import PictureOptions
from kenken_cp.runtime.deadline import Deadline

_advanced = partial(Option, advanced=True)


@dataclass(frozen=True, kw_only=True)
class Limits:
    max_size: Annotated[int, Option("The largest grid.", "N")] = 30
    max_body: Annotated[int, _advanced("The largest body of text.", "BYTES")] = 1 << 20
    max_picture: Annotated[int, _advanced("The largest picture or PDF.", "BYTES")] = (
        PictureOptions.max_bytes
    )
    max_answer: Annotated[int, _advanced("The largest answer.", "BYTES")] = 64 << 20
    max_queue: Annotated[int, _advanced("The most requests that wait for a worker.", "K")] = 64
    max_solutions: Annotated[int, _advanced("The most solutions to list.", "K")] = 1000
    max_book: Annotated[int, _advanced("The most puzzles in a book, or worksheets.", "K")] = 100
    max_memory: Annotated[int, _advanced("The most memory for each worker.", "MIB")] = 2048
    timeout: Annotated[float, Option("Seconds for each request, waiting included.", "S")] = 30.0
    client_timeout: Annotated[
        float, _advanced("Seconds for a client to send a request, or to read an answer.", "S")
    ] = 30.0
    shutdown_timeout: Annotated[
        float, _advanced("Seconds for requests to finish after SIGTERM or Ctrl-C.", "S")
    ] = 5.0

    def __post_init__(self) -> None:
        for key, limit in declared(Limits).items():
            name, value = key.replace("_", "-"), getattr(self, key)
            if limit.kind is int:
                require_whole(name, value, least=0 if name == "max-queue" else 1)
            elif not 0 < value < math.inf:
                raise OptionError(f"{name} must be a number of seconds above 0, not {value}")
        require_size(self.max_size)

    def require_size(self, size: int) -> None:
        require_size(size, self.max_size, "this service")


def seconds_left(deadline: Deadline) -> float:
    """Time is spent in tenths, so that a message about the deadline shows a round number."""
    return deadline.timeout - int(deadline.elapsed() * 10) / 10


def require_at_most(most: int, count: int, what: str) -> None:
    if count > most:
        raise LimitError(f"this service's limit is {most:,} {what}")
