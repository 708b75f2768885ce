"""`kenken-cp generate`"""

import sys
from typing import Annotated

import typer

from kenken_cp.api.datasets import writing_puzzles
from kenken_cp.api.generating import generate
from kenken_cp.cli.flags import Flags, Given, flag
from kenken_cp.cli.output import tell
from kenken_cp.cli.progress import Terminal, with_progress
from kenken_cp.core.declared_options import declared
from kenken_cp.core.errors import OptionError
from kenken_cp.core.quoting import short_repr
from kenken_cp.formats.writing import WRITABLE
from kenken_cp.generation.recipe import Recipe
from kenken_cp.runtime.executors.executor import Parallelism


def generate_command(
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
    parallel: Parallelism,
    resume: Annotated[
        bool, flag("Continue a JSON FILE until it has K puzzles.", None, "--resume", advanced=True)
    ] = False,
) -> None:
    """Make new puzzles, each proved to have exactly one solution.

    Examples:
      generate 9 > puzzle.txt
      generate 6 --difficulty hard --ops '+*' --seed 7 -s
      generate 6 --digits 0..5 --ops '+-*/%^|' --symmetry half-turn
      generate 9 --rules killer --difficulty medium
      generate --layout heart.txt --keep-clues --max-target 100
      generate 20 -s large.txt --no-unique --regions 39
      generate 6 set.jsonl -s --count 100000 --seed 1 --jobs 0 --resume
      generate 4 test.jsonl --count 200 --seed 2 --distinct --exclude train.jsonl
    """
    rows, file = _size_and_file(size, file, "layout" in given)
    with writing_puzzles(
        given | {"size": rows, "solution": solution},
        None if file == "-" else file,
        Terminal(),
        count=count,
        format=format,
        resume=resume,
        parallel=parallel,
    ) as writing:
        if writing.done:
            tell(f"{file} has {writing.done} of {count} puzzles")
        if "seed" not in given:
            tell(f"seed: {writing.seed}")
        shares_screen = file == "-" and sys.stdout.isatty()
        for data in with_progress(writing.rest, "Generating", count, writing.done, shares_screen):
            if file == "-":
                sys.stdout.buffer.write(data)
                sys.stdout.buffer.flush()
    if count > 1:
        tell(_summary(count, writing.repeats.count))


def _size_and_file(size: str | None, file: str, has_layout: bool) -> tuple[int | None, str]:
    """With a layout SIZE may be left out, and a FILE then comes first."""
    try:
        return None if size is None else int(size), file
    except ValueError:
        if size is None or not has_layout or file != "-":
            raise OptionError(f"SIZE must be a whole number, not {short_repr(size)}") from None
        return None, size


def _summary(count: int, repeats: int | None) -> str:
    if repeats is None:
        return f"{count} puzzles; repeats not counted, for lack of room in the temporary folder"
    return f"{count} puzzles, {repeats} repeat{'' if repeats == 1 else 's'}"
