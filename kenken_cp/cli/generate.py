"""`kenken-cp generate`"""

import sys
from contextlib import nullcontext
from typing import Annotated

import typer

from kenken_cp.cli import options
from kenken_cp.cli.output import tell
from kenken_cp.files import atomic_write
from kenken_cp.formats.writing import dumps, require_writable, separator
from kenken_cp.generation.generator import draw_seed, make_puzzle
from kenken_cp.generation.recipe import Recipe
from kenken_cp.limits import DEFAULT_TIMEOUT, require_whole
from kenken_cp.puzzle import Puzzle

EXAMPLES = ("generate 9 > puzzle.txt",)


def command(
    size: int,
    file: Annotated[str, typer.Argument()] = "-",
    solution: Annotated[bool, typer.Option("--solution", "-s")] = False,
    unique: bool = True,
    seed: options.GeneratorSeed = None,
    count: int = 1,
    format: str = "text",
    ops: options.Ops = "+-*/",
    max_cage: options.MaxCage = None,
    singles: options.Singles = None,
    regions: options.Regions = None,
    hide_operators: options.HideOperators = False,
    difficulty: str | None = None,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
) -> None:
    """Make new puzzles, each proved to have exactly one solution."""
    recipe = Recipe(size, unique, ops, max_cage, singles, regions, hide_operators, difficulty)
    require_writable(format)
    require_whole("count", count, 1)
    if seed is None:
        seed = draw_seed()
        tell(f"seed: {seed}")
    with nullcontext(sys.stdout.buffer) if file == "-" else atomic_write(file) as stream:
        for index in range(count):
            puzzle = make_puzzle(recipe, seed, index, timeout)
            text = dumps(puzzle if solution else Puzzle(size, puzzle.cages), format)
            stream.write(((separator(format) if index else "") + text).encode())
