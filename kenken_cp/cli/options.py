"""The arguments and options that several commands share."""

from typing import Annotated

import typer

from kenken_cp.cli.groups import OptionGroup
from kenken_cp.formats.catalogue import READABLE, ReadOptions
from kenken_cp.solving.backends.registry import BACKENDS, ENGINES

Files = Annotated[
    list[str],
    typer.Argument(metavar="FILE...", help="Puzzle files, pictures or PDFs; - is standard input."),
]
File = Annotated[
    str, typer.Argument(metavar="FILE", help="A puzzle file, picture or PDF; - is standard input.")
]
Strict = Annotated[
    bool,
    typer.Option("--strict", help="Repair no clue, be it overflowed or misread from a picture."),
]
InputFormat = Annotated[
    str | None,
    typer.Option(
        metavar="FORMAT",
        help=f"One of {', '.join(READABLE)}. Detected if not given.",
    ),
]
LetterIs = Annotated[
    str | None,
    typer.Option(metavar="row|column", help="What the letter in a cell such as A1 stands for."),
]
Digits = Annotated[
    str | None,
    typer.Option(
        metavar="0..5|2,3,5,7", help="The digits that each row and column takes. By default 1 to N."
    ),
]


def _read_options(
    digits: Digits = None,
    strict: Strict = False,
    input_format: InputFormat = None,
    letter_is: LetterIs = None,
) -> ReadOptions:
    return ReadOptions(strict, input_format, letter_is, digits)


Reading = Annotated[ReadOptions, OptionGroup(_read_options)]

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object per puzzle per line.")]
Timeout = Annotated[float, typer.Option(metavar="S", help="Seconds per puzzle; 0 for no limit.")]
Backend = Annotated[str, typer.Option(metavar="NAME", help=f"One of {', '.join(BACKENDS)}.")]
Engine = Annotated[str, typer.Option(metavar="NAME", help=f"The SAT solver: {', '.join(ENGINES)}.")]
SearchSeed = Annotated[int, typer.Option(metavar="N", help="Seeds the searches that use chance.")]
Diagnose = Annotated[
    bool,
    typer.Option(help="Look for what is wrong with a faulty puzzle, after the verdict."),
]
Paper = Annotated[
    str,
    typer.Option(
        metavar="SIZE", help="a4, letter, a5, 6x9, or any WxH in inches or mm, as in 170x240mm."
    ),
]
GeneratorSeed = Annotated[
    int | None, typer.Option(metavar="N", help="The same seed and options give the same puzzles.")
]
Jobs = Annotated[int, typer.Option(metavar="J", help="Work in J processes; 0 for one per core.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on the Dask cluster at this address.")
]
