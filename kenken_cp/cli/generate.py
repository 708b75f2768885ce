"""`kenken-cp generate`"""

import sys
from collections.abc import Generator, Iterable
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from kenken_cp.cli import options
from kenken_cp.cli.output import tell, warn
from kenken_cp.cli.progress import Progress, with_progress
from kenken_cp.errors import GaveUpError, OptionError
from kenken_cp.formats.catalogue import FORMATS
from kenken_cp.formats.writing import WRITABLE, separator
from kenken_cp.generation.dataset import DatasetFile
from kenken_cp.generation.generator import draw_seed
from kenken_cp.generation.recipe import Recipe
from kenken_cp.generation.records import Made, Series
from kenken_cp.generation.repeats import Repeats
from kenken_cp.generation.resuming import stored_records, stored_seed
from kenken_cp.limits import DEFAULT_TIMEOUT, require_whole
from kenken_cp.logic.levels import LEVELS
from kenken_cp.runtime.executors.choice import open_executor
from kenken_cp.runtime.executors.contract import Executor, Lost
from kenken_cp.runtime.files import atomic_write

EXAMPLES = (
    "generate 9 > puzzle.txt",
    "generate 6 --difficulty hard --ops '+*' --seed 7 -s",
    "generate 20 -s large.txt --no-unique --regions 39",
    "generate 6 set.jsonl -s --count 100000 --seed 1 --jobs 0 --resume",
)

_JSON_ENDINGS = (".json", ".jsonl", ".ndjson")


def command(
    size: Annotated[int, typer.Argument(metavar="SIZE", help="The number of rows.")],
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The file to write; - is standard output.")
    ] = "-",
    solution: Annotated[
        bool, typer.Option("--solution", "-s", help="Include the solution.")
    ] = False,
    unique: Annotated[bool, typer.Option(help="Prove that there is exactly one solution.")] = True,
    seed: options.GeneratorSeed = None,
    count: Annotated[int, typer.Option(metavar="K", help="How many puzzles.")] = 1,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="F",
            help=f"One of {', '.join(WRITABLE)}. By default text, or json if FILE is named so.",
        ),
    ] = None,
    ops: options.Ops = "+-*/",
    max_cage: options.MaxCage = None,
    singles: options.Singles = None,
    regions: options.Regions = None,
    hide_operators: options.HideOperators = False,
    difficulty: Annotated[
        str | None, typer.Option(metavar="LEVEL", help=f"One of {', '.join(LEVELS)}.")
    ] = None,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Continue a JSON FILE until it has K puzzles.")
    ] = False,
) -> None:
    """Make new puzzles, each proved to have exactly one solution."""
    recipe = Recipe(size, unique, ops, max_cage, singles, regions, hide_operators, difficulty)
    if format is None:
        format = "json" if file.lower().endswith(_JSON_ENDINGS) else "text"
    series = Series(recipe, draw_seed() if seed is None else seed, format, solution, timeout)
    _check_output(series, file, count, resume)
    with (
        open_executor(jobs, scheduler, warn) as executor,
        _opened(file, format) as output,
        closing(Repeats()) as repeats,
    ):
        done = 0
        if resume and isinstance(output, DatasetFile):
            if seed is None and (stored := stored_seed(file)) is not None:
                series = replace(series, seed=stored)
            done = _resume(output, series, count, repeats)
        if seed is None:
            tell(f"seed: {series.seed}")
        with closing(_made(executor, series, range(done, count))) as puzzles:
            _write(puzzles, output, repeats, Progress("Generating", count, done))
    if count > 1:
        tell(_summary(count, repeats.count))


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


def _resume(output: DatasetFile, series: Series, count: int, repeats: Repeats) -> int:
    """How many puzzles the file has. It is changed only once all of it has proved to fit."""
    done = byte_count = 0
    with closing(with_progress(stored_records(output.path, series), "Reading")) as records:
        for length, digest in records:
            done, byte_count = done + 1, byte_count + length
            repeats.add(digest)
    if done > count:
        raise OptionError(f"{output.path} already has {done} puzzles, more than --count {count}")
    output.keep(byte_count)
    if done:
        tell(f"{output.path} has {done} of {count} puzzles")
    return done


def _made(executor: Executor, series: Series, indices: range) -> Generator[Made, None, None]:
    due = indices.start
    try:
        with closing(executor.map(series.make, indices)) as results:
            for _, made in results:
                if isinstance(made, Lost):
                    raise GaveUpError(made.reason)
                yield made
                due += 1
    except GaveUpError as reason:
        if indices.stop == 1:
            raise
        raise GaveUpError(f"stopped after {due} of {indices.stop} puzzles: {reason}") from None


def _write(
    puzzles: Iterable[Made], output: DatasetFile | BinaryIO, repeats: Repeats, progress: Progress
) -> None:
    with progress:
        for made in puzzles:
            if isinstance(output, DatasetFile):
                output.write(made.data)
            else:
                with progress.hidden() if output.isatty() else nullcontext():
                    output.write(made.data)
                    output.flush()
            repeats.add(made.digest)
            progress.done += 1


def _summary(count: int, repeats: int | None) -> str:
    if repeats is None:
        return f"{count} puzzles; repeats not counted, for lack of room in the temporary folder"
    return f"{count} puzzles, {repeats} repeat{'' if repeats == 1 else 's'}"
