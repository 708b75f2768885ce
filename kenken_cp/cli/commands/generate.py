"""`kenken-cp generate`"""

import itertools
import sys
from collections.abc import Generator, Iterable
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from kenken_cp.api.generating import generate, series_for, sieve_for
from kenken_cp.api.job_files import Outputs
from kenken_cp.cli.flags import Flags, Given, Jobs, Scheduler, flag
from kenken_cp.cli.output import tell, warn
from kenken_cp.cli.progress import Progress, Terminal, with_progress
from kenken_cp.core.declared_options import declared
from kenken_cp.core.errors import GaveUpError, OptionError
from kenken_cp.core.limits import require_whole
from kenken_cp.core.quoting import short_repr
from kenken_cp.formats.catalogue import FORMATS
from kenken_cp.formats.writing import WRITABLE, separator
from kenken_cp.generation.datasets.file import DatasetFile
from kenken_cp.generation.datasets.resuming import stored_records, stored_seed
from kenken_cp.generation.datasets.series import Made, Series
from kenken_cp.generation.recipe import Recipe
from kenken_cp.generation.repeats import Repeats, Sieve
from kenken_cp.runtime.executors.executor import Executor, Lost
from kenken_cp.runtime.executors.opening import open_executor
from kenken_cp.runtime.files import atomic_write

EXAMPLES = (
    "generate 9 > puzzle.txt",
    "generate 6 --difficulty hard --ops '+*' --seed 7 -s",
    "generate 6 --digits 0..5 --ops '+-*/%^|' --symmetry half-turn",
    "generate 9 --rules killer --difficulty medium",
    "generate --layout heart.txt --keep-clues --max-target 100",
    "generate 20 -s large.txt --no-unique --regions 39",
    "generate 6 set.jsonl -s --count 100000 --seed 1 --jobs 0 --resume",
    "generate 4 test.jsonl --count 200 --seed 2 --distinct --exclude train.jsonl",
)

_JSON_ENDINGS = (".json", ".jsonl", ".ndjson")


def command(
    size: Annotated[
        str | None,
        typer.Argument(metavar="SIZE", help="The number of rows. A layout has its own."),
    ] = None,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The file to write; - is standard output.")
    ] = "-",
    *,
    solution: Annotated[bool, flag("Include the solution.", None, "--solution", "-s")] = False,
    count: Annotated[int, flag("How many puzzles.", "K")] = 1,
    format: Annotated[
        str | None,
        flag(
            f"One of {', '.join(WRITABLE)}. By default text, or json if FILE or the rules need it.",
            "F",
        ),
    ] = None,
    given: Annotated[Given, Flags(declared(Recipe, generate, without=("size", "index")))],
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    resume: Annotated[
        bool, flag("Continue a JSON FILE until it has K puzzles.", None, "--resume", advanced=True)
    ] = False,
) -> None:
    """Make new puzzles, each proved to have exactly one solution."""
    rows, file = _size_and_file(size, file, "layout" in given)
    outputs = Outputs(None if file == "-" else file)
    series = series_for(given | {"size": rows, "solution": solution}, "json", outputs)
    series = replace(series, format=(format := format or _usual_format(file, series.recipe)))
    for warning in series.recipe.warnings:
        warn(warning)
    _check_output(series, file, count, resume)
    with (
        sieve_for(given, outputs, Terminal()) if series.is_sieved else nullcontext() as sieve,
        open_executor(jobs, scheduler, warn) as executor,
        _opened(file, format) as output,
        closing(Repeats()) as repeats,
    ):
        done = next_index = 0
        if resume and isinstance(output, DatasetFile):
            if "seed" not in given and (stored := stored_seed(file)) is not None:
                series = replace(series, seed=stored)
            done, next_index = _resume(output, series, count, sieve, repeats)
        if "seed" not in given:
            tell(f"seed: {series.seed}")
        with closing(_made(executor, series, sieve, range(done, count), next_index)) as puzzles:
            _write(puzzles, format, output, repeats, Progress("Generating", count, done))
    if count > 1:
        tell(_summary(count, repeats.count))


def _size_and_file(size: str | None, file: str, has_layout: bool) -> tuple[int | None, str]:
    """With a layout SIZE may be left out, and a FILE then comes first."""
    try:
        return None if size is None else int(size), file
    except ValueError:
        if size is None or not has_layout or file != "-":
            raise OptionError(f"SIZE must be a whole number, not {short_repr(size)}") from None
        return None, size


def _usual_format(file: str, recipe: Recipe) -> str:
    is_beyond_text = recipe.cuts_jigsaw or recipe.fixed.houses or recipe.givens
    return "json" if is_beyond_text or file.lower().endswith(_JSON_ENDINGS) else "text"


def _check_output(series: Series, file: str, count: int, resume: bool) -> None:
    require_whole("count", count, least=1)
    if not file:
        raise OptionError("the name of the file is empty")
    if count > 1:
        separator(series.format)
    if resume and not _is_dataset(file, series.format):
        raise OptionError("--resume needs --format json, and a FILE that is an ordinary file")
    if series.solution and not FORMATS[series.format].holds_solution:
        warn(f"the solution is left out, because {series.format} cannot hold one")


def _is_dataset(file: str, format: str) -> bool:
    return format == "json" and file != "-" and (Path(file).is_file() or not Path(file).exists())


def _opened(file: str, format: str) -> AbstractContextManager[DatasetFile | BinaryIO]:
    if file == "-":
        return nullcontext(sys.stdout.buffer)
    return DatasetFile(file) if _is_dataset(file, format) else atomic_write(file)


def _resume(
    output: DatasetFile, series: Series, count: int, sieve: Sieve | None, repeats: Repeats
) -> tuple[int, int]:
    """How many puzzles the file has, and the next index. It is changed only if all of it fits."""
    done = next_index = byte_count = 0
    with closing(with_progress(stored_records(output.path, series, sieve), "Reading")) as records:
        for stored in records:
            done, next_index = done + 1, stored.stream_index + 1
            byte_count += stored.length
            repeats.add(stored.key)
    if done > count:
        raise OptionError(f"{output.path} already has {done} puzzles, more than --count {count}")
    output.keep(byte_count)
    if done:
        tell(f"{output.path} has {done} of {count} puzzles")
    return done, next_index


def _made(
    executor: Executor, series: Series, sieve: Sieve | None, places: range, first_index: int
) -> Generator[Made, None, None]:
    """A puzzle for each of these places in the output. Only the parent sieves, in index order."""
    if not places:
        return
    done = places.start
    indices = places if sieve is None else itertools.count(first_index)
    try:
        with closing(executor.map(series.make, indices)) as results:
            for _, made in results:
                if isinstance(made, Lost):
                    raise GaveUpError(made.reason)
                if sieve is None or sieve.admits(made.key):
                    yield made
                    if (done := done + 1) == places.stop:
                        return
    except GaveUpError as error:
        if places.stop == 1:
            raise
        raise error.within(f"stopped after {done} of {places.stop} puzzles") from None


def _write(
    puzzles: Iterable[Made],
    format: str,
    output: DatasetFile | BinaryIO,
    repeats: Repeats,
    progress: Progress,
) -> None:
    with progress:
        for made in puzzles:
            if isinstance(output, DatasetFile):
                output.write(made.data)
            else:
                with progress.hidden() if output.isatty() else nullcontext():
                    output.write(separator(format).encode() if progress.done else b"")
                    output.write(made.data)
                    output.flush()
            repeats.add(made.key)
            progress.done += 1


def _summary(count: int, repeats: int | None) -> str:
    if repeats is None:
        return f"{count} puzzles; repeats not counted, for lack of room in the temporary folder"
    return f"{count} puzzles, {repeats} repeat{'' if repeats == 1 else 's'}"
