"""Making a set of worksheets, and their key."""

import os
from collections.abc import Iterable
from dataclasses import replace
from math import ceil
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
from kenken_cp.api.printed_puzzles import (
    Brought,
    Save,
    as_brought,
    asks_to_generate,
    distinct,
    output_paths,
    saved_lines,
    without_repeats,
    written_together,
)
from kenken_cp.core.advice import Advice
from kenken_cp.core.declared_options import Option, declared, drop_none, keywords_for
from kenken_cp.core.digits import as_digits
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_timeout
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.generation.fixed_cages import GivenLayout
from kenken_cp.generation.recipe import USUAL_OPS
from kenken_cp.logic.levels import LEVELS
from kenken_cp.publishing.sections import ANY_LEVEL, GENERATOR_OPTIONS, Section, section_puzzles
from kenken_cp.publishing.user_files import with_paths
from kenken_cp.publishing.worksheet import (
    WorksheetOptions,
    key_pdf,
    set_code,
    worksheet_pdf,
    worksheet_size,
)

ON_A_SHEET = "on a worksheet"


def write_worksheet(
    path: FilePath,
    size: Annotated[
        int | None, Option("The number of rows. Digits or a layout imply it.", "N", least=1)
    ] = None,
    *,
    puzzles: Iterable[Puzzle] | None = None,
    sheets: int | None = None,
    per_page: int | None = None,
    answers: Annotated[
        FilePath | None, Option("Write the answer key to this file.", "KEY.pdf", names_file=True)
    ] = None,
    save: Save = None,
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
    keep_clues: bool = False,
    rules: Iterable[str] | str | None = None,
    max_target: int | None = None,
    technique: str | None = None,
    hide_operators: bool = False,
    exclude: Exclude = None,
    backend: str = "auto",
    timeout: float = DEFAULT_TIMEOUT,
) -> None:
    """Write `sheets` one-page sheets of new puzzles, all different, and their key to `answers`.

    The keywords from `seed` on are those of `generate`. By default the puzzles are easy, and have
    givens to start from. `size` may be left out if `digits` or `layout` sets it.

    Given `puzzles`, it prints those instead, once each is proved unique.
    """
    keywords = drop_none(locals())
    if puzzles is not None and keywords.keys() & {"digits", "rules"}:
        raise OptionError("puzzles that are given have their own digits and rules")
    given = None if puzzles is None else as_brought(distinct(puzzles), None, timeout, ON_A_SHEET)
    save_worksheets(path, keywords, given)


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

    def made(self, timeout: float, observer: Observer) -> tuple[WorksheetOptions, list[Puzzle]]:
        made = section_puzzles([self.section], self.options.seed or 0, timeout, self.exclude)
        puzzles = list(observer.watched(made, "Generating", self.section.puzzles))
        options = self.options.fitted_to(puzzles)
        return options, puzzles[: options.sheets * options.puzzles_per_sheet]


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


def save_worksheets(
    path: FilePath,
    keywords: Keywords,
    brought: Iterable[Brought] | None = None,
    observer: Observer = QUIET,
) -> None:
    """New puzzles, or else those that are `brought`."""
    paths = output_paths(path, keywords, "answers", "save")
    outputs, keywords = Outputs(*paths.values()), with_paths(keywords)
    require_timeout(timeout := keywords.get("timeout", DEFAULT_TIMEOUT))
    with written_together(paths) as write:
        if brought is None:
            sheets = worksheets_for(keywords, outputs, observer)
            for warning in sheets.section.recipe.warnings:
                observer.warn(warning)
            options, puzzles = sheets.made(timeout, observer)
        else:
            options, puzzles = _from_brought(brought, keywords, outputs, observer)
        write("path", worksheet_pdf(puzzles, options))
        if "answers" in paths:
            write("answers", key_pdf(puzzles, options))
        if "save" in paths:
            code, per_sheet = set_code(puzzles, options), options.puzzles_per_sheet
            places = ({"set": code, "sheet": k // per_sheet + 1} for k in range(len(puzzles)))
            write("save", saved_lines(zip(puzzles, places, strict=True), options.seed))
    for warning in options.design.language.warnings():
        observer.warn(warning)


def _from_brought(
    brought: Iterable[Brought], keywords: Keywords, outputs: Outputs, observer: Observer
) -> tuple[WorksheetOptions, list[Puzzle]]:
    """In their own order, on as many sheets as they fill unless `sheets` asks for fewer."""
    if asks_to_generate(keywords):
        raise OptionError("the generator's options do not apply to puzzles that are given")
    outputs.protect_paths((printing := keywords_for(WorksheetOptions, keywords)).values())
    graded = without_repeats(brought, observer)
    if not graded:
        raise OptionError("a worksheet needs at least one puzzle")
    puzzles = [replace(each.puzzle, solution=each.solution) for each in graded]
    sizes = {puzzle.size for puzzle in puzzles}
    if "size" in keywords and sizes != {keywords["size"]}:
        raise OptionError("not all of the puzzles have the size that is given; leave it out")
    options = WorksheetOptions(size=max(sizes), **printing).fitted_to(puzzles)
    filled = ceil(len(puzzles) / options.puzzles_per_sheet)
    if options.sheets > filled:
        raise OptionError(
            f"there are only enough puzzles for {filled} of the {options.sheets} sheets",
            advice=(Advice("put fewer on each", "per_page"),),
        )
    options = replace(options, sheets=keywords.get("sheets", filled))
    return options, puzzles[: options.sheets * options.puzzles_per_sheet]
