"""Each route's query parameters, named as the command's flags.

Only types are checked here. Values are left to the library, so that its messages are the CLI's;
the choices and bounds below are for the OpenAPI document.
"""

from collections.abc import Collection
from typing import Annotated, Any
from urllib.parse import unquote, unquote_plus

from pydantic import BaseModel, Field, ValidationError

from kenken_cp.api.hinting import DEPTHS
from kenken_cp.api.rendering import DEFAULT_DPI
from kenken_cp.core.errors import OptionError
from kenken_cp.core.operators import visible_operators
from kenken_cp.drawing.paper import PAPERS
from kenken_cp.formats.catalogue import READABLE, WRITABLE
from kenken_cp.generation.generator import PROVING_BACKENDS
from kenken_cp.generation.recipe import USUAL_OPS
from kenken_cp.generation.symmetry import SYMMETRIES
from kenken_cp.logic.levels import LEVELS
from kenken_cp.publishing.language import LANGUAGES
from kenken_cp.publishing.sections import ANY_LEVEL
from kenken_cp.service.tasks import PICTURES
from kenken_cp.solving.backends.contract import DEFAULT_ENGINE
from kenken_cp.solving.backends.registry import BACKENDS, ENGINES

_REPEATABLE = "section"
# By the first word of pydantic's type of error, such as int_parsing.
_EXPECTED = {"bool": "true or false", "int": "a whole number", "float": "a number"}


def _about(description: str, choices: Collection[object] = (), **schema: Any) -> Any:
    if choices:
        schema["enum"] = list(choices)
    return Field(description=description, json_schema_extra=schema)


Digits = Annotated[
    str | None, _about("The digits, if not 1 to N: such as `0..5`, `-2..2` or `2,3,5,7`.")
]
Paper = Annotated[
    str,
    _about(f"A PDF's paper: {', '.join(PAPERS)}, or a size such as `5.5x8.5in` or `170x240mm`."),
]
Language = Annotated[str, _about("The language of the printed words.", LANGUAGES)]


class Query(BaseModel):
    timeout: Annotated[
        float, _about("Seconds of work. 0, or more than the service allows, is cut.", minimum=0)
    ] = 0
    plain: Annotated[
        bool, _about("Keep parameters out of the messages, for a person who cannot give any.")
    ] = False


class Reading(Query):
    strict: Annotated[bool, _about("Refuse an overflowed clue instead of repairing it.")] = False
    input_format: Annotated[str | None, _about("The body's format, if known.", READABLE)] = None
    letter_is: Annotated[
        str | None, _about("What the letter in a cell such as A1 stands for.", ["row", "column"])
    ] = None
    digits: Digits = None


class Check(Reading):
    backend: Annotated[str, _about("Who does the solving.", BACKENDS)] = "auto"
    engine: Annotated[str, _about("The SAT solver.", ENGINES)] = DEFAULT_ENGINE
    seed: Annotated[int, _about("Seeds the searches that use chance.")] = 0
    diagnose: Annotated[bool, _about("Look for what is wrong with a faulty puzzle.")] = True


class Solve(Check):
    warm_start: Annotated[bool, _about("Start from the solution stored in the body.")] = False
    limit: Annotated[int | None, _about("List up to this many solutions.", minimum=1)] = None


class Count(Reading):
    limit: Annotated[int | None, _about("Stop counting at this many solutions.", minimum=1)] = None


class Hint(Reading):
    depth: Annotated[str, _about("How much to tell.", DEPTHS)] = "digit"
    grid: Annotated[
        str | None, _about("The player's digits: / between rows, and . or _ for an empty cell.")
    ] = None
    marks: Annotated[
        str | None,
        _about("Pencil marks, such as `12 . 34/...` or `none`. With any, a hint is one step."),
    ] = None


class Explain(Reading):
    key_steps: Annotated[
        bool, _about("Give only the steps that crack the puzzle, each with its grid.")
    ] = False


class Convert(Reading):
    to: Annotated[str, _about("The format to write.", WRITABLE, examples=["json"])]


class Render(Reading):
    format: Annotated[str, _about("The kind of picture.", PICTURES)] = "svg"
    solution: Annotated[bool, _about("Write the solution in the grid.")] = False
    answer_sheet: Annotated[
        bool, _about("Follow the puzzle with its solution, which in a PDF gets its own page.")
    ] = False
    paper: Paper = "a4"
    dpi: Annotated[int, _about("A PNG's pixels to the inch.", minimum=1)] = DEFAULT_DPI
    language: Language = "en"


class Generating(Query):
    seed: Annotated[int | None, _about("The same seed and options give the same puzzles.")] = None
    digits: Digits = None
    ops: Annotated[
        str, _about(f"The operators that clues may have, from `{''.join(visible_operators())}`.")
    ] = USUAL_OPS
    max_cage: Annotated[int | None, _about("The most cells in a cage.", minimum=1)] = None
    singles: Annotated[int | None, _about("The most one-cell cages.", minimum=0)] = None
    min_singles: Annotated[int | None, _about("The fewest one-cell cages.", minimum=0)] = None
    regions: Annotated[int | None, _about("The exact number of cages.", minimum=1)] = None
    symmetry: Annotated[str | None, _about("Make the cages symmetric.", SYMMETRIES)] = None
    layout: Annotated[
        str | None, _about("Cages to keep: labels with / between rows, such as `aab/cdb/cdd`.")
    ] = None
    hide_operators: Annotated[bool, _about("Show targets without their operators.")] = False
    backend: Annotated[str, _about("Who proves a puzzle unique.", PROVING_BACKENDS)] = "auto"


class Generate(Generating):
    size: Annotated[
        int | None, _about("The number of rows, unless `layout` tells.", minimum=1, examples=[4])
    ] = None
    difficulty: Annotated[str | None, _about("The level to aim for.", LEVELS)] = None
    unique: Annotated[bool, _about("Prove that there is exactly one solution.")] = True
    solution: Annotated[bool, _about("Include the solution.")] = False
    index: Annotated[int, _about("Which of the seed's puzzles, from 0.", minimum=0)] = 0
    distinct: Annotated[
        bool, _about("Have `index` skip each repeat, rotation or reflection of an earlier puzzle.")
    ] = False


class Printing(Generating):
    title: Annotated[str | None, _about("The title, if not the language's usual one.")] = None
    paper: Paper = "a4"
    language: Language = "en"
    large_print: Annotated[bool, _about("Print clues at 16 points or more.")] = False


class Book(Printing):
    section: Annotated[
        tuple[str, ...],
        _about("SIZE:LEVEL:COUNT; may be repeated. LEVEL may be `any`.", examples=[["4:easy:2"]]),
    ] = ()
    per_page: Annotated[int | None, _about("Puzzles to a page.", [1, 2, 4, 6])] = None
    subtitle: Annotated[str | None, _about("By default, how many puzzles there are.")] = None
    author: Annotated[str | None, _about("For the title page and the metadata.")] = None
    isbn: Annotated[str | None, _about("For the copyright page.")] = None
    copyright: Annotated[str | None, _about("By default, made from the author.")] = None
    introduction: Annotated[str | None, _about("Blank lines divide paragraphs.")] = None
    bound: Annotated[
        bool | None,
        _about(
            "Add a copyright page and section openers, and start each part on the right. "
            "By default, for a book with an author, or paper other than a4 and letter."
        ),
    ] = None


class Worksheet(Printing):
    size: Annotated[int, _about("The number of rows.", minimum=1, examples=[4])]
    difficulty: Annotated[
        str | None, _about("The puzzles' level; by default easy.", [*LEVELS, ANY_LEVEL])
    ] = None
    sheets: Annotated[int, _about("How many different sheets.", minimum=1)] = 1
    per_page: Annotated[
        int | None, _about("Puzzles on a sheet; by default 4, or fewer if large.", minimum=1)
    ] = None
    answers: Annotated[bool, _about("Give only the key to the sheets of this `seed`.")] = False
    with_key: Annotated[bool, _about("Follow the sheets with their key.")] = False


def options_of(model: type[Query], query: str) -> dict[str, Any]:
    """Every parameter of `model`, from the query string or else its default."""
    try:
        return vars(model.model_validate(_given(model, query)))
    except ValidationError as error:
        first = error.errors()[0]
        name = first["loc"][0]
        if first["type"] == "missing":
            raise OptionError(f"the parameter {name} is required") from None
        expected = _EXPECTED.get(first["type"].partition("_")[0], "text")
        raise OptionError(f"{name} must be {expected}, not {first['input']!r:.40}") from None


def _given(model: type[Query], query: str) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for pair in filter(None, query.split("&")):
        key, equals, raw = pair.partition("=")
        name = unquote_plus(key).replace("-", "_")
        if name not in model.model_fields:
            known = ", ".join(sorted(model.model_fields))
            raise OptionError(f"unknown parameter {name!r:.40}; expected one of {known}")
        # As a space, the first operator of ops=+-*/ would be lost without a word.
        value = unquote(raw) if name == "ops" else unquote_plus(raw)
        if not equals and model.model_fields[name].annotation is bool:
            value = "true"  # a switch alone is on, as its flag is
        if name == _REPEATABLE:
            given.setdefault(name, []).append(value)
        elif name in given:
            raise OptionError(f"the parameter {name} is given twice")
        else:
            given[name] = value
    return given
