"""`generate`, as the library offers it."""

import os
from collections.abc import Iterable, Iterator

from kenken_cp.core.errors import KenKenError, OptionError
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.formats.reading import ReadOptions, read_text
from kenken_cp.generation.arguments import as_switch, as_whole, opened
from kenken_cp.generation.generator import draw_seed, make_puzzle, sieved_puzzles
from kenken_cp.generation.layouts import (
    CageNumbers,
    GivenLayout,
    as_cage_numbers,
    load_cage_numbers,
    size_for,
)
from kenken_cp.generation.recipe import USUAL_OPS, Recipe
from kenken_cp.generation.repeats import Sieve


def generate(
    size: int | None = None,
    *,
    seed: int | None = None,
    index: int = 0,
    unique: bool = True,
    digits: Iterable[int] | str | None = None,
    ops: str = USUAL_OPS,
    max_cage: int | None = None,
    singles: int | None = None,
    min_singles: int | None = None,
    regions: int | None = None,
    symmetry: str | None = None,
    layout: GivenLayout | os.PathLike[str] | None = None,
    hide_operators: bool = False,
    difficulty: str | None = None,
    distinct: bool = False,
    exclude: Iterable[Puzzle] | str | os.PathLike[str] | None = None,
    backend: str = "auto",
    timeout: float = DEFAULT_TIMEOUT,
) -> Puzzle:
    """A new puzzle, with its solution stored; proved to be the only one unless `unique` is False.

    The same seed, index and options give the same puzzle. `layout` is a grid of labels, as text,
    rows or a file, or a puzzle whose cages to keep; `size` may then be left out. With `distinct` or
    `exclude`, `index` counts only the puzzles that are kept, so all earlier ones are made too.

    Raises OptionError for options that are known to be impossible, and GaveUpError if a bounded
    effort finds no puzzle.
    """
    cages = None if layout is None else _cage_numbers(layout)
    recipe = Recipe(
        size_for(size, cages),
        unique=unique,
        ops=ops,
        max_cage=max_cage,
        singles=singles,
        regions=regions,
        hide_operators=hide_operators,
        difficulty=difficulty,
        digits=digits,
        symmetry=symmetry,
        layout=cages,
        min_singles=min_singles,
    )
    seed = draw_seed() if seed is None else seed
    if not as_switch("distinct", distinct) and exclude is None:
        return make_puzzle(recipe, seed, index, timeout, backend)
    index = as_whole("index", index, least=0)
    with Sieve(distinct, () if exclude is None else _puzzles_in(exclude)) as sieve:
        puzzles = sieved_puzzles(recipe, seed, sieve, None, timeout, backend)
        return next(puzzle for puzzle in puzzles if sieve.kept > index)


def _cage_numbers(layout: GivenLayout | os.PathLike[str]) -> CageNumbers:
    if isinstance(layout, os.PathLike) or (isinstance(layout, str) and "\n" not in layout):
        return load_cage_numbers(layout)
    return as_cage_numbers(layout)


def _puzzles_in(exclude: object) -> Iterator[Puzzle]:
    if isinstance(exclude, str | os.PathLike):
        with opened(exclude) as stream:
            for item in read_text(stream, str(exclude), ReadOptions()):
                if isinstance(item, KenKenError):
                    raise item
                yield item
    elif isinstance(exclude, Iterable):
        yield from exclude
    else:
        raise OptionError(f"exclude must be a list of puzzles or a file, not {short_repr(exclude)}")
