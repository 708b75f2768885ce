"""Counting or leaving out the puzzles that equal an earlier one, in memory that does not grow."""

import sqlite3
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Self

from kenken_cp.core.errors import GaveUpError, WriteError
from kenken_cp.core.puzzle import Puzzle, require_puzzle
from kenken_cp.generation.fingerprints import fingerprint

# The empty name gives a database on disk that disappears with the process, however that ends.
_TEMPORARY = ""
_SET_UP = """
    PRAGMA journal_mode = OFF;
    PRAGMA cache_size = -1024;
    CREATE TABLE seen (digest INTEGER PRIMARY KEY);
"""
# The last of n puzzles comes up about once in n draws, so the wait for it grows with n.
_MOST_REPEATS_IN_A_ROW = 500
_MORE_REPEATS_PER_PUZZLE = 10


class _Digests:
    """A set of 64-bit numbers in a temporary file. Raises WriteError if there is no room."""

    def __init__(self) -> None:
        self._database = sqlite3.connect(_TEMPORARY)
        self._database.executescript(_SET_UP)

    def add(self, digest: int) -> bool:
        """Whether it is new."""
        return bool(self._run("INSERT OR IGNORE INTO seen VALUES (?)", digest).rowcount)

    def __contains__(self, digest: int) -> bool:
        return bool(self._run("SELECT 1 FROM seen WHERE digest = ?", digest).fetchone())

    def _run(self, statement: str, digest: int) -> sqlite3.Cursor:
        try:
            return self._database.execute(statement, [digest])
        except sqlite3.OperationalError as error:
            raise WriteError(f"cannot keep track of repeats in a temporary file: {error}") from None

    def close(self) -> None:
        self._database.close()


class Repeats:
    """`count` becomes None if the temporary folder fills up: that is no reason to stop a run."""

    def __init__(self) -> None:
        self.count: int | None = 0
        self._seen = _Digests()

    def add(self, digest: int) -> None:
        if self.count is None:
            return
        try:
            self.count += not self._seen.add(digest)
        except WriteError:
            self.count = None
            self.close()

    def close(self) -> None:
        self._seen.close()


class DuplicateFilter:
    """Lets a puzzle through unless it is excluded or, if `distinct`, has been let through before.

    A rotated or reflected puzzle is the same one.
    """

    def __init__(self, distinct: bool = True, exclude: Iterable[Puzzle] = ()) -> None:
        self.kept = 0
        self._distinct = distinct
        self._repeats_in_a_row = 0
        self._barred = _Digests()
        self._excludes = False
        with ExitStack() as on_failure:
            on_failure.callback(self._barred.close)
            for puzzle in exclude:
                require_puzzle(puzzle)
                self._barred.add(fingerprint(puzzle))
                self._excludes = True
            on_failure.pop_all()

    def count_afresh(self) -> None:
        """For another recipe's puzzles. Those let through so far stay barred."""
        self.kept = self._repeats_in_a_row = 0

    def admits(self, fingerprint: int) -> bool:
        """Raises GaveUpError after so many repeats that there seem to be no other puzzles."""
        if self._barred.add(fingerprint) if self._distinct else fingerprint not in self._barred:
            self.kept += 1
            self._repeats_in_a_row = 0
            return True
        self._repeats_in_a_row += 1
        if self._repeats_in_a_row >= _MOST_REPEATS_IN_A_ROW + _MORE_REPEATS_PER_PUZZLE * self.kept:
            raise GaveUpError(self._why_too_few())
        return False

    def _why_too_few(self) -> str:
        found = "1 puzzle was" if self.kept == 1 else f"{self.kept} puzzles were"
        kinds = ["repeats"] * self._distinct + ["excluded"] * self._excludes
        return (
            f"only {found} found, and the next {self._repeats_in_a_row} were all "
            f"{' or '.join(kinds)}; ask for fewer, or for a larger size or wider options"
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._barred.close()
