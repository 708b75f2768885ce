"""`kenken-cp convert`"""

import sys
from collections.abc import Callable, Iterable
from typing import Annotated

import typer

from kenken_cp.cli import options
from kenken_cp.cli.failures import report_failure
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, complain, exit_of_error, warn, worst
from kenken_cp.core.errors import KenKenError
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_timeout
from kenken_cp.formats.writing import WRITABLE, dumps, losses, require_writable, separator
from kenken_cp.runtime.files import AbandonedWrite, atomic_write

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
    timeout: Annotated[
        float, typer.Option(metavar="S", help="Seconds to write a solver's model; 0 for no limit.")
    ] = DEFAULT_TIMEOUT,
    *,
    reading: options.Reading,
) -> Exit:
    """Write the puzzles in another format."""
    require_writable(to)
    require_timeout(timeout)
    puzzles = input_items(files, reading)
    if output in (None, "-"):
        return _convert(puzzles, to, timeout, _print)
    with atomic_write(output) as stream:
        code = _convert(puzzles, to, timeout, lambda text: stream.write(text.encode()))
        if code is not Exit.DONE:
            complain(f"{output} is not written, because of the errors above")
            raise AbandonedWrite
    return code


def _print(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


def _convert(
    puzzles: Iterable[InputItem], format: str, timeout: float, write: Callable[[str], object]
) -> Exit:
    """Write each puzzle that can be."""
    codes, is_first = set(), True
    for item in puzzles:
        if isinstance(item.puzzle, KenKenError):
            report_failure(item.puzzle)
            codes.add(Exit.BAD_INPUT)
            continue
        try:
            before = "" if is_first else separator(format)
            text = before + dumps(item.puzzle, format, timeout=timeout)
        except KenKenError as error:
            complain(error, item.place)
            codes.add(exit_of_error(error))
            continue
        for warning in (*item.puzzle.warnings, *losses(item.puzzle, format)):
            warn(warning, item.place)
        write(text)
        is_first = False
    return worst(codes)
