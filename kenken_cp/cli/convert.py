"""`kenken-cp convert`"""

import sys
from collections.abc import Callable, Iterable
from typing import Annotated

import typer

from kenken_cp.cli import options
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, complain, warn
from kenken_cp.errors import KenKenError, WriteError
from kenken_cp.formats.writing import WRITABLE, dumps, losses, require_writable, separator
from kenken_cp.runtime.files import atomic_write

EXAMPLES = (
    "convert typed.txt --to json",
    "convert monday.txt tuesday.txt --to keen -o ids.txt",
    "convert puzzle.txt --to dimacs -o puzzle.cnf",
)


def command(
    files: options.Files,
    to: Annotated[str, typer.Option(metavar="FORMAT", help=f"One of {', '.join(WRITABLE)}.")],
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="OUT", help="Write this file, if nothing fails."),
    ] = None,
    *,
    reading: options.Reading,
) -> Exit:
    """Write the puzzles in another format."""
    require_writable(to)
    puzzles = input_items(files, reading)
    if output in (None, "-"):
        return Exit.DONE if _convert(puzzles, to, _print) else Exit.BAD_INPUT
    with atomic_write(output) as stream:
        if not _convert(puzzles, to, lambda text: stream.write(text.encode())):
            raise WriteError(f"{output} is not written, because of the errors above")
    return Exit.DONE


def _print(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


def _convert(puzzles: Iterable[InputItem], format: str, write: Callable[[str], object]) -> bool:
    """Write each puzzle that can be, and tell whether that was all of them."""
    is_complete, is_first = True, True
    for item in puzzles:
        if isinstance(item.puzzle, KenKenError):
            complain(item.puzzle)
            is_complete = False
            continue
        try:
            text = ("" if is_first else separator(format)) + dumps(item.puzzle, format)
        except KenKenError as error:
            complain(error, item.place)
            is_complete = False
            continue
        for warning in (*item.puzzle.warnings, *losses(item.puzzle, format)):
            warn(warning, item.place)
        write(text)
        is_first = False
    return is_complete
