"""Counting the puzzles that equal an earlier one, in memory that does not grow."""

import sqlite3

# The empty name gives a database on disk that disappears with the process, however that ends.
_TEMPORARY = ""
_SET_UP = """
    PRAGMA journal_mode = OFF;
    PRAGMA cache_size = -1024;
    CREATE TABLE seen (digest INTEGER PRIMARY KEY);
"""


class Repeats:
    """`count` becomes None if the temporary folder fills up: that is no reason to stop a run."""

    def __init__(self) -> None:
        self.count: int | None = 0
        self._database = sqlite3.connect(_TEMPORARY)
        self._database.executescript(_SET_UP)

    def add(self, digest: int) -> None:
        if self.count is None:
            return
        try:
            added = self._database.execute("INSERT OR IGNORE INTO seen VALUES (?)", [digest])
            self.count += 1 - added.rowcount
        except sqlite3.OperationalError:
            self.count = None
            self.close()

    def close(self) -> None:
        self._database.close()
