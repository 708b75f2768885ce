"""What `book` and `worksheet` share."""

from typing import Annotated, Any

import typer

from kenken_cp.cli import options
from kenken_cp.cli.groups import OptionGroup
from kenken_cp.cli.inputs import input_items
from kenken_cp.cli.output import tell
from kenken_cp.cli.recipe_options import Exclude
from kenken_cp.core.errors import OptionError
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.generation.generator import PROVING_BACKENDS, draw_seed
from kenken_cp.publishing.language import LANGUAGES
from kenken_cp.publishing.sections import asked_for


def _print_keywords(
    title: Annotated[str | None, typer.Option(metavar="T", help="The title.")] = None,
    paper: Annotated[
        str | None,
        typer.Option(
            metavar="SIZE",
            help="a4 (the default), letter, a5, 6x9, or a size such as 5.5x8.5in or 170x240mm.",
        ),
    ] = None,
    large_print: Annotated[
        bool, typer.Option("--large-print", help="Clues, answers and text of 16 pt or more.")
    ] = False,
    language: Annotated[
        str | None,
        typer.Option(
            metavar="CODE",
            help=f"One of {', '.join(LANGUAGES)}, or a .toml file of your own. By default en.",
        ),
    ] = None,
    font: Annotated[
        str | None, typer.Option(metavar="FILE", help="A TrueType font for the words.")
    ] = None,
    seed: options.GeneratorSeed = None,
) -> dict[str, Any]:
    """Only those that were given, so that a plan can supply the others."""
    return asked_for(locals() | {"large_print": large_print or None})


Printing = Annotated[dict[str, Any], OptionGroup(_print_keywords)]


def _choosing_keywords(
    distinct: Annotated[
        bool, typer.Option("--distinct", help="Always so: no puzzle comes twice, even turned.")
    ] = False,
    exclude: Exclude = None,
    backend: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help=f"What proves uniqueness: {', '.join(PROVING_BACKENDS)}."
        ),
    ] = None,
) -> dict[str, Any]:
    excluded = [item.require_puzzle() for item in input_items(exclude or [], ReadOptions())]
    return asked_for({"exclude": excluded or None, "backend": backend})


# The options of `generate` that are not a Recipe's.
Choosing = Annotated[dict[str, Any], OptionGroup(_choosing_keywords)]


def require_pdf(name: str, whose: str) -> None:
    """Or a puzzle file, given in the wrong place, would be overwritten."""
    if not name.lower().endswith(".pdf"):
        raise OptionError(f"{whose} name must end in .pdf, not {name!r}")


def told_seed() -> int:
    seed = draw_seed()
    tell(f"seed: {seed}")
    return seed
