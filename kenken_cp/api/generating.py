"""`generate`, and what every job that makes new puzzles does with the generator's options."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Annotated, Any

from kenken_cp.api.job_files import NO_OUTPUTS, FilePath, OpenFile, Outputs, Source, name_of, opened
from kenken_cp.api.loading import raising, read_source
from kenken_cp.api.observer import QUIET, Observer
from kenken_cp.core.declared_options import Declared, Option, Timeout, declared, keywords_for
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.layouts import read_layout
from kenken_cp.formats.reading import ReadOptions
from kenken_cp.generation.arguments import as_switch, as_whole
from kenken_cp.generation.datasets.series import Series
from kenken_cp.generation.duplicates import DuplicateFilter
from kenken_cp.generation.fixed_cages import (
    GivenLayout,
    as_layout,
    size_for,
)
from kenken_cp.generation.generator import (
    PROVING_BACKENDS,
    admitted_puzzles,
    draw_seed,
    make_puzzle,
)
from kenken_cp.generation.recipe import USUAL_OPS, Recipe

# A job's options, by name. One that is left out has its default.
Keywords = Mapping[str, Any]

ProvingBackend = Annotated[
    str, Option("What proves uniqueness.", "NAME", PROVING_BACKENDS, advanced=True)
]
Exclude = Annotated[
    Iterable[Puzzle | FilePath] | FilePath | None,
    Option(
        "Make none of the puzzles in this file, even rotated or reflected.",
        "FILE",
        advanced=True,
        names_file=True,
        repeatable=True,
    ),
]


def generate(
    size: Annotated[
        int | None, Option("The number of rows. A layout has its own.", least=1)
    ] = None,
    *,
    seed: Annotated[
        int | None, Option("The same seed and options give the same puzzles.", "N")
    ] = None,
    index: Annotated[int, Option("Which of the seed's puzzles, from 0.", least=0)] = 0,
    unique: bool = True,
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
    difficulty: str | None = None,
    distinct: Annotated[
        bool, Option("Make no puzzle twice, even rotated or reflected.", advanced=True)
    ] = False,
    exclude: Exclude = None,
    backend: ProvingBackend = "auto",
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> Puzzle:
    """A new puzzle, with its solution stored; proved to be the only one unless `unique` is False.

    The same seed, index and options give the same puzzle. `layout` is a grid of labels, as text,
    rows or a file, or a puzzle whose cages to keep; `size` may then be left out. A cell
    labelled `.` is left to the generator, and `keep_clues` keeps the clues too. `exclude` is a
    file, or a list of files and puzzles. With it or `distinct`, `index` counts only the puzzles
    that are kept, so all earlier ones are made too.

    Raises OptionError for options that are known to be impossible, and GaveUpError if a bounded
    effort finds no puzzle.
    """
    keywords = locals()
    series = series_for(keywords)
    recipe, index = series.recipe, stream_index(series, keywords)
    puzzle = make_puzzle(recipe, series.seed, index, timeout, backend)
    return replace(puzzle, warnings=recipe.warnings) if recipe.warnings else puzzle


GENERATE_OPTIONS = declared(Recipe, generate)
# What a book or a worksheet takes of them. It has its own size, and only unique puzzles.
SECTION_OPTIONS = declared(Recipe, generate, without=("size", "index", "unique")) | {
    "distinct": Declared(bool, False, Option("Always so: no puzzle comes twice.", advanced=True))
}


def series_for(keywords: Keywords, format: str = "json", outputs: Outputs = NO_OUTPUTS) -> Series:
    """The puzzles that GENERATE_OPTIONS ask for, each with its answer if `solution` is set."""
    options = with_layout_read(keywords_for(Recipe, keywords), outputs)
    recipe = Recipe(size_for(keywords.get("size"), options["layout"]), **options)
    is_distinct = as_switch("distinct", keywords.get("distinct", False))
    return Series(
        recipe,
        seed_for(keywords),
        format,
        keywords.get("solution", False),
        keywords.get("timeout", DEFAULT_TIMEOUT),
        keywords.get("backend", "auto"),
        is_filtered=is_distinct or keywords.get("exclude") is not None,
    )


def seed_for(keywords: Keywords, observer: Observer = QUIET) -> int:
    seed: int | None = keywords.get("seed")
    if seed is None:
        observer.seed_drawn(seed := draw_seed())
    return seed


def stream_index(series: Series, keywords: Keywords, observer: Observer = QUIET) -> int:
    """Where puzzle number `index` is in the seed's stream, which has those left out as well."""
    index = as_whole("index", keywords.get("index", 0), least=0)
    if not series.is_filtered:
        return index
    indices = count()
    with filter_for(keywords) as duplicates:
        made = admitted_puzzles(
            series.recipe, series.seed, duplicates, indices, series.timeout, series.backend
        )
        for _ in observer.watched(made, "Generating"):
            if duplicates.kept > index:
                break
    return next(indices) - 1


def filter_for(
    keywords: Keywords, outputs: Outputs = NO_OUTPUTS, observer: Observer = QUIET
) -> DuplicateFilter:
    excluded = observer.watched(excluded_puzzles(keywords.get("exclude"), outputs), "Reading")
    return DuplicateFilter(keywords.get("distinct", False), excluded)


def with_layout_read(options: Keywords, outputs: Outputs, folder: Path = Path()) -> dict[str, Any]:
    """A layout that is text on one line is the name of a file in `folder`."""
    layout: Any = options.get("layout")
    # What a clue means depends on these: in a killer, a bare number is a sum.
    meaning = ("digits", "rules") if options.get("keep_clues") else ()
    reading = ReadOptions(**{name: options[name] for name in meaning if name in options})
    # Either may have been an iterator, which can be read only once.
    options = {**options, **{name: getattr(reading, name) for name in meaning if name in options}}
    is_name = isinstance(layout, os.PathLike) or (isinstance(layout, str) and "\n" not in layout)
    if is_name or isinstance(layout, OpenFile):
        outputs.protect(source := _within(folder, layout, "layout"))
        with opened(source) as stream:
            layout = read_layout(stream, name_of(source), reading)
    elif isinstance(layout, str):
        layout = read_layout(layout, "the layout", reading)
    return {**options, "layout": None if layout is None else as_layout(layout)}


def excluded_puzzles(exclude: Any, outputs: Outputs, folder: Path = Path()) -> Iterator[Puzzle]:
    """One that cannot be read is an error, or it might be made again unnoticed."""
    if isinstance(exclude, str | bytes) or not isinstance(exclude, Iterable):
        exclude = [] if exclude is None else [exclude]
    for each in exclude:
        if isinstance(each, Puzzle):
            yield each
        else:
            outputs.protect(source := _within(folder, each, "exclude"))
            yield from raising(read_source(source, ReadOptions()))


def _within(folder: Path, source: Source, what: str) -> Source:
    return source if isinstance(source, OpenFile) else folder / name_of(source, what)
