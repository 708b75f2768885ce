"""The generator's options for cages and clues, which several commands share."""

import sys
from typing import Annotated, Any

import typer

from kenken_cp.cli.groups import OptionGroup
from kenken_cp.core.operators import visible_operators
from kenken_cp.generation.layouts import CageNumbers, load_cage_numbers, read_cage_numbers
from kenken_cp.generation.symmetry import SYMMETRIES


def _recipe_keywords(
    ops: Annotated[
        str | None,
        typer.Option(
            metavar="'+-*/'",
            help=f"The operators that clues may have, from {' '.join(visible_operators())}. "
            "By default the first four.",
        ),
    ] = None,
    max_cage: Annotated[
        int | None, typer.Option(metavar="K", help="The most cells in a cage. By default 4.")
    ] = None,
    singles: Annotated[
        int | None,
        typer.Option(metavar="K", help="The most one-cell cages. By default half the size."),
    ] = None,
    min_singles: Annotated[
        int | None, typer.Option(metavar="K", help="The fewest one-cell cages.")
    ] = None,
    regions: Annotated[
        int | None, typer.Option(metavar="K", help="The exact number of cages.")
    ] = None,
    symmetry: Annotated[
        str | None,
        typer.Option(metavar="KIND", help=f"Symmetric cages: one of {', '.join(SYMMETRIES)}."),
    ] = None,
    layout: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Keep the cages of this grid of labels, or puzzle."),
    ] = None,
    hide_operators: Annotated[
        bool, typer.Option("--hide-operators", help="Show targets without their operators.")
    ] = False,
) -> dict[str, Any]:
    """Keywords of a Recipe: only those that were given, so that a plan can supply the others."""
    keywords = {
        "ops": ops,
        "max_cage": max_cage,
        "singles": singles,
        "min_singles": min_singles,
        "regions": regions,
        "symmetry": symmetry,
        "layout": None if layout is None else _layout_in(layout),
        "hide_operators": hide_operators or None,
    }
    return {name: value for name, value in keywords.items() if value is not None}


def _layout_in(file: str) -> CageNumbers:
    if file == "-" and sys.stdin is not None:
        return read_cage_numbers(sys.stdin.buffer, "<stdin>")
    return load_cage_numbers(file)


RecipeKeywords = Annotated[dict[str, Any], OptionGroup(_recipe_keywords)]

Exclude = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FILE",
        help="Make none of the puzzles in this file, even rotated or reflected. May be repeated.",
    ),
]
