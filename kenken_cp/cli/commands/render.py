"""`kenken-cp render`"""

from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from kenken_cp.api.job_files import Outputs
from kenken_cp.api.rendering import (
    PICTURE_FORMATS,
    EntriesResult,
    RenderOptions,
    find_entries,
    picture,
)
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.flags import File, Flags, Given, flag, sources
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import Exit, printable, tell
from kenken_cp.cli.terminal import drawn_for_stdout
from kenken_cp.core.declared_options import declared
from kenken_cp.core.digit_grids import Entries
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.runtime.files import atomic_write


def render_command(
    file: File,
    solution: Annotated[
        bool, flag("Write the solution in the grid.", None, "-s", "--solution")
    ] = False,
    output: Annotated[
        str | None,
        flag("Draw to a .svg, .png or .pdf file, not the terminal.", "OUT", "-o", "--output"),
    ] = None,
    *,
    look: Annotated[Given, Flags(declared(RenderOptions))],
    timeout: Annotated[
        float, flag("Seconds to find a solution; 0 for no limit.", "S", advanced=True)
    ] = DEFAULT_TIMEOUT,
    reading: ReadOptions,
) -> Exit:
    """Draw each puzzle in the terminal, or as SVG, PNG or PDF.

    Examples:
      render puzzle.txt
      render -s puzzle.txt -o answer.svg
      render puzzle.txt -o grid.png --dpi 600
      render puzzle.txt -o column.pdf --width 55mm
      render puzzles.jsonl -o sheets.pdf --paper letter
    """
    format = "svg" if output is None else Path(output).suffix.lower().removeprefix(".")
    if format not in PICTURE_FORMATS:
        raise OptionError(f"the output's name must end in .svg, .png or .pdf, not {output!r}")
    if output is None and "width" in look:
        raise OptionError("a width is for a file; add -o with a name ending in .pdf, .svg or .png")
    picture_options = RenderOptions(format=format, **look)
    Outputs(output).protect(*sources([file]))
    puzzles = input_items([file], reading)
    first_two = list(islice(puzzles, 2))
    grids: list[tuple[Puzzle, Entries | None]] = []

    def show(item: InputItem, result: EntriesResult) -> None:
        if result.status != "ready":
            tell(result, item.place)
        elif output is not None:
            grids.append((item.require_puzzle(), result.entries))
        else:
            if len(first_two) > 1:
                print("\n" * (item.position > 1) + printable(f"Puzzle {item.id}"))
            print(drawn_for_stdout(item.require_puzzle(), result.entries))

    work = partial(find_entries, solution=solution, timeout=timeout)
    code = run_batch(chain(first_two, puzzles), work, show, as_json=False)
    if output is not None and code is Exit.DONE:
        with atomic_write(output) as stream:
            stream.write(picture(grids, picture_options))
    elif output is not None:
        tell(f"{output} is not written")
    return code
