"""Kept only until the service calls publishing.rendering."""

from typing import cast

from kenken_cp.publishing.rendering import entries_to_show
from kenken_cp.puzzle import Grid, Puzzle


def solution_of(puzzle: Puzzle, timeout: float) -> Grid:
    return cast(Grid, entries_to_show(puzzle, True, timeout))
