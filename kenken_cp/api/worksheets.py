"""Making a set of worksheets, and their key."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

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
    graded,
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
from kenken_cp.publishing.sections import (
    ANY_LEVEL,
    GENERATOR_OPTIONS,
    class_section,
    implied_size,
    section_puzzles,
)
from kenken_cp.publishing.user_files import with_paths
from kenken_cp.publishing.worksheet import WorksheetOptions, Worksheets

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
    given = None if puzzles is None else as_brought(graded(distinct(puzzles), timeout, ON_A_SHEET))
    save_worksheets(path, keywords, given)


WORKSHEET_OPTIONS = {
    **declared(write_worksheet, WorksheetOptions),
    **SECTION_OPTIONS,
    **declared(write_worksheet),
}


def save_worksheets(
    path: FilePath,
    keywords: Keywords,
    brought: Iterable[Brought] | None = None,
    observer: Observer = QUIET,
) -> None:
    """The set that WORKSHEET_OPTIONS ask for: of new puzzles, or else those that are `brought`."""
    paths = output_paths(path, keywords, "answers", "save")
    outputs, keywords = Outputs(*paths.values()), with_paths(keywords)
    outputs.protect_paths(keywords_for(WorksheetOptions, keywords).values())
    require_timeout(timeout := keywords.get("timeout", DEFAULT_TIMEOUT))
    with written_together(paths) as write:
        if brought is None:
            sheets = new_worksheets(keywords, timeout, observer, outputs)
        else:
            sheets = _from_brought(brought, keywords, observer)
        write("path", sheets.pdf())
        if "answers" in paths:
            write("answers", sheets.key_pdf())
        if "save" in paths:
            placed = [
                (puzzle, {"set": sheets.code, "sheet": index // sheets.per_sheet + 1})
                for index, puzzle in enumerate(sheets.puzzles)
            ]
            write("save", saved_lines(placed, sheets.options.seed))
    for warning in sheets.options.design.language.warnings():
        observer.warn(warning)


def new_worksheets(
    keywords: Keywords, timeout: float, observer: Observer, outputs: Outputs = NO_OUTPUTS
) -> Worksheets:
    keywords = with_layout_read(keywords, outputs)
    if "digits" in keywords:
        keywords["digits"] = as_digits(keywords["digits"])  # an iterator can be read only once
    if (size := keywords.get("size", implied_size(keywords))) is None:
        raise OptionError("the size is missing", advice=(Advice("set the number of rows", "size"),))
    options = WorksheetOptions(size=size, **keywords_for(WorksheetOptions, keywords))
    generator = {name: keywords.get(name) for name in (*GENERATOR_OPTIONS, "difficulty")}
    section = class_section(size, options.sheets * options.per_sheet, generator)
    exclude = list(excluded_puzzles(keywords.get("exclude"), outputs))
    seed = seed_for(keywords, observer)
    for warning in section.recipe.warnings:
        observer.warn(warning)
    made = section_puzzles([section], seed, timeout, exclude)
    puzzles = list(observer.watched(made, "Generating", section.puzzles))
    return Worksheets(puzzles, replace(options, seed=seed))


def _from_brought(brought: Iterable[Brought], keywords: Keywords, observer: Observer) -> Worksheets:
    """In their own order, on as many sheets as they fill unless `sheets` asks for fewer."""
    if asks_to_generate(keywords):
        raise OptionError("the generator's options do not apply to puzzles that are given")
    items = without_repeats(brought, observer)
    puzzles = [replace(item.puzzle, solution=item.solution) for item in items]
    if not (sizes := {puzzle.size for puzzle in puzzles}):
        raise OptionError("a worksheet needs at least one puzzle")
    if "size" in keywords and sizes != {keywords["size"]}:
        raise OptionError("not all of the puzzles have the size that is given; leave it out")
    options = WorksheetOptions(size=max(sizes), **keywords_for(WorksheetOptions, keywords))
    return Worksheets(puzzles, options, prints_all="sheets" not in keywords)
