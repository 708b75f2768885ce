"""Making a set of worksheets, and their key."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

from kenken_cp.api.generating import (
    SECTION_OPTIONS,
    Exclude,
    Keywords,
    excluded_puzzles,
    seed_for,
    with_layout_read,
)
from kenken_cp.api.job_files import NO_OUTPUTS, FilePath, Outputs
from kenken_cp.api.observer import QUIET, Observer
from kenken_cp.core.declared_options import Option, declared, drop_none, keywords_for
from kenken_cp.core.digits import as_digits
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_timeout
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.generation.fixed_cages import GivenLayout
from kenken_cp.generation.recipe import USUAL_OPS
from kenken_cp.logic.levels import LEVELS
from kenken_cp.publishing.sections import ANY_LEVEL, GENERATOR_OPTIONS, Section, section_puzzles
from kenken_cp.publishing.user_files import as_path, with_paths
from kenken_cp.publishing.worksheet import WorksheetOptions, key_pdf, worksheet_pdf, worksheet_size
from kenken_cp.runtime.files import atomic_write


def write_worksheet(
    path: FilePath,
    size: Annotated[
        int | None, Option("The number of rows. Digits or a layout imply it.", "N", least=1)
    ] = None,
    *,
    sheets: int = 1,
    per_page: int | None = None,
    answers: Annotated[
        FilePath | None, Option("Write the answer key to this file.", "KEY.pdf", names_file=True)
    ] = None,
    title: str | None = None,
    paper: str = "a4",
    large_print: bool = False,
    language: FilePath = "en",
    font: FilePath | None = None,
    seed: int | None = None,
    difficulty: Annotated[
        str | None, Option("The level; easy if it is not given.", "LEVEL", (*LEVELS, ANY_LEVEL))
    ] = None,
    digits: Iterable[int] | str | None = None,
    ops: str = USUAL_OPS,
    max_cage: int | None = None,
    singles: int | None = None,
    min_singles: int | None = None,
    regions: int | None = None,
    symmetry: str | None = None,
    layout: GivenLayout | os.PathLike[str] | None = None,
    hide_operators: bool = False,
    exclude: Exclude = None,
    backend: str = "auto",
    timeout: float = DEFAULT_TIMEOUT,
) -> None:
    """Write `sheets` one-page sheets of new puzzles, all different, and their key to `answers`.

    The keywords from `seed` on are those of `generate`. By default the puzzles are easy, and have
    givens to start from. `size` may be left out if `digits` or `layout` sets it.
    """
    save_worksheets(path, drop_none(locals()))


WORKSHEET_OPTIONS = {
    **declared(write_worksheet, WorksheetOptions),
    **SECTION_OPTIONS,
    **declared(write_worksheet),
}


class Worksheets(NamedTuple):
    """A set of sheets whose options have been checked, and whose puzzles are still to be made."""

    options: WorksheetOptions
    section: Section
    exclude: list[Puzzle]

    def puzzles(self, timeout: float, observer: Observer) -> list[Puzzle]:
        made = section_puzzles([self.section], self.options.seed or 0, timeout, self.exclude)
        return list(observer.watched(made, "Generating", self.section.puzzles))


def worksheets_for(
    keywords: Keywords, outputs: Outputs = NO_OUTPUTS, observer: Observer = QUIET
) -> Worksheets:
    """The set that WORKSHEET_OPTIONS ask for."""
    outputs.protect_paths((printing := keywords_for(WorksheetOptions, keywords)).values())
    names = (*GENERATOR_OPTIONS, "difficulty")
    generator = with_layout_read({name: keywords.get(name) for name in names}, outputs)
    if generator["digits"] is not None:
        generator["digits"] = as_digits(generator["digits"])  # an iterator can be read only once
    options = WorksheetOptions(size=worksheet_size(keywords.get("size"), generator), **printing)
    section = options.section(**generator)
    exclude = list(excluded_puzzles(keywords.get("exclude"), outputs))
    return Worksheets(replace(options, seed=seed_for(keywords, observer)), section, exclude)


def save_worksheets(path: FilePath, keywords: Keywords, observer: Observer = QUIET) -> None:
    """The files are opened first, so that a mistyped folder shows before puzzles are made."""
    makers: list[tuple[Path, Callable[[list[Puzzle], WorksheetOptions], bytes]]]
    makers = [(as_path(path, "the worksheet's path"), worksheet_pdf)]
    if "answers" in keywords:
        makers.append((as_path(keywords["answers"], "answers"), key_pdf))
    require_timeout(timeout := keywords.get("timeout", DEFAULT_TIMEOUT))
    outputs = Outputs(*(file for file, _ in makers))
    sheets = worksheets_for(with_paths(keywords), outputs, observer)
    with ExitStack() as files:
        streams = [(files.enter_context(atomic_write(file)), make) for file, make in makers]
        puzzles = sheets.puzzles(timeout, observer)
        for stream, make in streams:
            stream.write(make(puzzles, sheets.options))
            stream.flush()  # so that a full disk shows before either file is replaced
