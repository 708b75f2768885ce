"""Writing a series of new puzzles, and going on with a data set that was left unfinished."""

import itertools
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, NamedTuple

from kenken_cp.api.generating import Keywords, filter_for, series_for
from kenken_cp.api.job_files import Outputs
from kenken_cp.api.observer import Observer
from kenken_cp.core.errors import GaveUpError, OptionError
from kenken_cp.core.limits import require_whole
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.rules import rules_of
from kenken_cp.formats.catalogue import FORMATS
from kenken_cp.formats.writing import separator
from kenken_cp.generation.datasets.file import DatasetFile
from kenken_cp.generation.datasets.resuming import stored_records, stored_seed
from kenken_cp.generation.datasets.series import GeneratedRecord, Series
from kenken_cp.generation.duplicates import DuplicateFilter, Repeats
from kenken_cp.generation.recipe import Recipe
from kenken_cp.runtime.executors.executor import Executor, Parallelism
from kenken_cp.runtime.files import atomic_write

_JSON_ENDINGS = (".json", ".jsonl", ".ndjson")


class Writing(NamedTuple):
    """The file had `done` puzzles. Each of the `rest` is made, and written to it, when taken."""

    seed: int
    done: int
    rest: Iterator[bytes]
    repeats: Repeats


@contextmanager
def writing_puzzles(
    keywords: Keywords,
    file: str | None,
    observer: Observer,
    *,
    count: int,
    format: str | None,
    resume: bool,
    parallel: Parallelism,
) -> Iterator[Writing]:
    """`keywords` are those of `series_for`. With no `file`, the caller does the writing."""
    series = series_for(keywords, outputs=(outputs := Outputs(file)))
    series = replace(series, format=format or _usual_format(file or "", series.recipe))
    for warning in series.recipe.warnings:
        observer.warn(warning)
    _check_output(series, file, count, resume)
    if series.solution and not FORMATS[series.format].holds_solution:
        observer.warn(f"the solution is left out, because {series.format} cannot hold one")
    with (
        filter_for(keywords, outputs, observer)
        if series.is_filtered
        else nullcontext() as duplicates,
        closing(Executor(parallel, observer.warn)) as executor,
        _opened(file, series.format) as output,
        closing(Repeats()) as repeats,
    ):
        done = next_index = byte_count = 0
        if resume and isinstance(output, DatasetFile):
            if "seed" not in keywords and (seed := stored_seed(output.path)) is not None:
                series = replace(series, seed=seed)
            for stored in observer.watched(
                stored_records(output.path, series, duplicates), "Reading"
            ):
                done, next_index = done + 1, stored.stream_index + 1
                byte_count += stored.length
                repeats.add(stored.key)
            if done > count:
                raise OptionError(f"{file} already has {done} puzzles, more than --count {count}")
            output.keep(byte_count)
        with closing(_made(executor, series, duplicates, range(done, count), next_index)) as made:
            yield Writing(series.seed, done, _written(made, series, output, repeats), repeats)


def _usual_format(file: str, recipe: Recipe) -> str:
    houses = recipe.fixed.houses
    is_unnamed = houses and rules_of(Puzzle(recipe.size, (), houses=houses)) is None
    is_beyond_text = recipe.cuts_jigsaw or is_unnamed or recipe.givens
    return "json" if is_beyond_text or file.lower().endswith(_JSON_ENDINGS) else "text"


def _check_output(series: Series, file: str | None, count: int, resume: bool) -> None:
    require_whole("count", count, least=1)
    if file == "":
        raise OptionError("the name of the file is empty")
    if count > 1:
        separator(series.format)
    if resume and not (file and _is_dataset(file, series.format)):
        raise OptionError("--resume needs --format json, and a FILE that is an ordinary file")


def _is_dataset(file: str, format: str) -> bool:
    return format == "json" and (Path(file).is_file() or not Path(file).exists())


def _opened(file: str | None, format: str) -> AbstractContextManager[DatasetFile | BinaryIO | None]:
    if file is None:
        return nullcontext()
    return DatasetFile(file) if _is_dataset(file, format) else atomic_write(file)


def _made(
    executor: Executor,
    series: Series,
    duplicates: DuplicateFilter | None,
    places: range,
    first_index: int,
) -> Generator[GeneratedRecord, None, None]:
    """A puzzle for each of these places in the output. Only the parent filters, in index order."""
    if not places:
        return
    done = places.start
    indices = places if duplicates is None else itertools.count(first_index)
    try:
        with closing(executor.map(series.make, indices)) as results:
            for _, made in results:
                if isinstance(made, GaveUpError):
                    raise made
                if duplicates is None or duplicates.admits(made.key):
                    yield made
                    if (done := done + 1) == places.stop:
                        return
    except GaveUpError as error:
        if places.stop == 1:
            raise
        raise error.within(f"stopped after {done} of {places.stop} puzzles") from None


def _written(
    puzzles: Iterator[GeneratedRecord],
    series: Series,
    output: DatasetFile | BinaryIO | None,
    repeats: Repeats,
) -> Iterator[bytes]:
    for place, made in enumerate(puzzles):
        data = separator(series.format).encode() + made.data if place else made.data
        if output is not None:
            output.write(data)
            if not isinstance(output, DatasetFile):
                output.flush()  # it may be a pipe
        repeats.add(made.key)
        yield data
