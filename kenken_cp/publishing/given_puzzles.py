"""Layouts and puzzles to exclude, which a plan or a caller may give as the names of files."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from kenken_cp.api.loading import load_all
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.generation.layouts import as_cage_numbers, load_cage_numbers
from kenken_cp.publishing.user_files import as_path


def with_layout_read(options: Mapping[str, Any], folder: Path = Path()) -> dict[str, Any]:
    """As for `generate`, text on one line is a file's name."""
    layout = options.get("layout")
    if isinstance(layout, os.PathLike) or (isinstance(layout, str) and "\n" not in layout):
        return {**options, "layout": load_cage_numbers(folder / as_path(layout, "layout"))}
    return {**options, "layout": None if layout is None else as_cage_numbers(layout)}


def excluded_puzzles(exclude: object, folder: Path = Path()) -> Iterator[Puzzle]:
    """From a file, or from a list of files and puzzles."""
    if isinstance(exclude, str | bytes) or not isinstance(exclude, Iterable):
        exclude = [] if exclude is None else [exclude]
    for each in exclude:
        if isinstance(each, Puzzle):
            yield each
        else:
            yield from load_all(folder / as_path(each, "exclude"))
