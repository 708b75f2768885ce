"""`kenken-cp convert`"""

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated

from kenken_cp.api.job_files import Outputs, opened
from kenken_cp.api.loading import peek
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.flags import Files, flag, sources
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, complain
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_timeout
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.results import Result
from kenken_cp.formats.catalogue import READABLE, ReadOptions
from kenken_cp.formats.writing import WRITABLE, dumps, losses, require_writable, separator
from kenken_cp.pictures.readings import is_picture
from kenken_cp.runtime.files import AbandonedWrite, atomic_write


@dataclass(frozen=True, kw_only=True)
class _Converted(Result):
    text: str


def convert_command(
    files: Files,
    to: Annotated[str, flag(f"One of {', '.join(WRITABLE)}.", "FORMAT")],
    output: Annotated[
        str | None, flag("Write this file, if nothing fails.", "OUT", "--output", "-o")
    ] = None,
    timeout: Annotated[
        float, flag("Seconds to write a solver's model; 0 for no limit.", "S", advanced=True)
    ] = DEFAULT_TIMEOUT,
    *,
    reading: ReadOptions,
) -> Exit:
    """Write the puzzles in another format.

    Examples:
      convert typed.txt --to json
      convert monday.txt tuesday.txt --to keen -o ids.txt
      convert puzzle.txt --to dimacs -o puzzle.cnf
    """
    require_writable(to)
    require_timeout(timeout)
    puzzles = input_items(files, reading)
    if output in (None, "-"):
        return _convert(puzzles, to, timeout, sys.stdout.write)
    if not (to in READABLE and _is_text_file(output)):
        # Text may be converted in place. A picture, or a puzzle made a model, would be lost.
        Outputs(output).protect(*sources(files))
    with atomic_write(output) as stream:
        code = _convert(puzzles, to, timeout, lambda text: stream.write(text.encode()))
        if code is not Exit.DONE:
            complain(f"{output} is not written, because of the errors above")
            raise AbandonedWrite
    return code


def _is_text_file(name: str) -> bool:
    if not os.path.isfile(name):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
        return False
    with opened(name) as stream:
        return not is_picture(peek(stream)[0])


def _convert(
    items: Iterable[InputItem], format: str, timeout: float, write: Callable[[str], object]
) -> Exit:
    """Write each puzzle that can be."""
    is_first = True

    def work(puzzle: Puzzle) -> _Converted:
        nonlocal is_first
        text = ("" if is_first else separator(format)) + dumps(puzzle, format, timeout=timeout)
        is_first = False
        warnings = (*puzzle.warnings, *losses(puzzle, format))
        return _Converted(id="", status="converted", warnings=warnings, text=text)

    return run_batch(items, work, lambda _, result: write(result.text), as_json=False)
