"""Under load, the usual `check` and `solve` requests go to a worker many at a time.

They take the batches' short way, whose work is bounded, so none of them can hold up the others.
"""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from kenken_cp.api.batches.json_lines import JsonLines, json_line
from kenken_cp.api.batches.shortcut import Shortcut
from kenken_cp.api.checking import check, solve
from kenken_cp.api.requests.replies import TEXT_NAME, Reply
from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.engine.interface import PlainPuzzle
from kenken_cp.formats.reading import ReadOptions, id_of

_JOBS: dict[str, Callable[..., Any]] = {"check": check, "solve": solve}
_LONGEST_BODY = 16_000
_READER = JsonLines(TEXT_NAME, ReadOptions())


@dataclass(frozen=True)
class BulkVerdicts:
    job: str
    limits: Limits

    def takes(self, query: str, body: bytes) -> bool:
        """One short line of JSON, and no parameters."""
        is_one_line = len(body) < _LONGEST_BODY and body.find(b"\n", 0, -1) < 0
        return self.job in _JOBS and not query and body.startswith(b"{") and is_one_line

    def __call__(self, bodies: Sequence[bytes], timeout: float) -> list[Reply | None]:
        """What the job would reply to each. None where only the job itself can tell."""
        shortcut, pattern = _shortcut_of(self.job)
        ids, records = zip(*map(self._id_and_puzzle, bodies), strict=True)
        return [
            self._reply(pattern | {"id": id or "1"} | fields) if fields else None
            for id, fields in zip(ids, shortcut.fields(records), strict=True)
        ]

    def _id_and_puzzle(self, body: bytes) -> tuple[str | None, PlainPuzzle | None]:
        content, plain, _ = next(_READER.read(io.BytesIO(body.removesuffix(b"\n") + b"\n")))
        return id_of(content), plain if plain and plain.size <= self.limits.max_size else None

    def _reply(self, result: dict[str, Any]) -> Reply | None:
        answer = json_line(result) + b"\n"
        return Reply(answer) if len(answer) <= self.limits.max_answer else None


@cache
def _shortcut_of(job: str) -> tuple[Shortcut[Any], dict[str, Any]]:
    shortcut = Shortcut(_JOBS[job], {})
    return shortcut, shortcut.pattern.to_json()
