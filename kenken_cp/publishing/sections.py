"""A book's sections, written SIZE:LEVEL:COUNT, and making their puzzles."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from kenken_cp.errors import GaveUpError, KenKenError, LimitError, OptionError
from kenken_cp.generation.generator import make_puzzle
from kenken_cp.generation.recipe import Recipe
from kenken_cp.limits import DEFAULT_TIMEOUT, require_whole
from kenken_cp.logic.levels import EASY, LEVELS
from kenken_cp.publishing.user_files import require_known
from kenken_cp.puzzle import Puzzle
from kenken_cp.quoting import brief

# A section has its own size and level, and its puzzles are always unique.
GENERATOR_OPTIONS = tuple(
    field.name for field in fields(Recipe) if field.name not in ("size", "difficulty", "unique")
)
ANY_LEVEL = "any"
MAX_BOOK_PUZZLES = 10_000

_BOOKLET = (
    "4:easy:4",
    "5:easy:4",
    "5:medium:4",
    "6:medium:4",
    "6:hard:4",
    "7:hard:2",
    "7:expert:2",
)
# With the generator's options changed, some levels may not exist.
_BOOKLET_OF_ANY_LEVEL = ("4:any:8", "5:any:8", "6:any:8")
_MOST_REPEATS_IN_A_ROW = 300
_SECTION = re.compile(r"([0-9]{1,9}):(\w+):([0-9]{1,9})")


class Section(NamedTuple):
    recipe: Recipe
    puzzles: int

    def __str__(self) -> str:
        return f"{self.recipe.size}:{self.recipe.difficulty or ANY_LEVEL}:{self.puzzles}"


def parse_sections(texts: Sequence[str], **options: Any) -> list[Section]:
    """The sections that `texts` name, or else the standard booklet's. `options` are Recipe's."""
    if not texts:
        return _booklet(options)
    sections = [_parse(text, options) for text in texts]
    require_few_enough(sum(section.puzzles for section in sections))
    return sections


def require_few_enough(total: int) -> None:
    if total > MAX_BOOK_PUZZLES:
        raise LimitError(f"there are more puzzles than the limit of {MAX_BOOK_PUZZLES:,}")


def _parse(text: str, options: dict[str, Any]) -> Section:
    match = _SECTION.fullmatch(text.strip().lower())
    if match is None:
        raise OptionError(f"a section is SIZE:LEVEL:COUNT, such as 6:hard:10, not {brief(text)}")
    try:
        return book_section(int(match[1]), match[2], int(match[3]), options)
    except KenKenError as error:
        raise error.within(f"section {text:.40}") from None


def book_section(size: int, level: str, count: int, options: Mapping[str, Any]) -> Section:
    return _section(size, level, count, asked_for(options))


def class_section(size: int, count: int, options: Mapping[str, Any]) -> Section:
    """Every pupil gets the same level: easy, unless prescribed cages may forbid it."""
    options = asked_for(options)
    usual_level = ANY_LEVEL if options.keys() & {"regions", "layout"} else EASY
    return _section(size, options.pop("difficulty", usual_level), count, options)


def _section(size: int, level: str, count: int, options: Mapping[str, Any]) -> Section:
    require_known(options, GENERATOR_OPTIONS, "option")
    if level not in (*LEVELS, ANY_LEVEL):
        raise OptionError(
            f"unknown level {brief(level)}; expected {', '.join(LEVELS)} or {ANY_LEVEL}"
        )
    if not isinstance(options.get("hide_operators", False), bool):
        raise OptionError("hide_operators must be true or false")
    require_whole("count", count, least=1)
    require_few_enough(count)
    return Section(Recipe(size, difficulty=None if level == ANY_LEVEL else level, **options), count)


def asked_for(options: Mapping[str, Any]) -> dict[str, Any]:
    """None stands for an option that was not given."""
    return {name: value for name, value in options.items() if value is not None}


def are_usual(options: dict[str, Any]) -> bool:
    """Whether these options of a Recipe are all at their defaults."""
    # A dataclass keeps each field's default as a class attribute.
    return all(value == getattr(Recipe, name) for name, value in asked_for(options).items())


def _booklet(options: dict[str, Any]) -> list[Section]:
    if are_usual(options):
        return [_parse(text, options) for text in _BOOKLET]
    sections, errors = [], []
    for text in _BOOKLET_OF_ANY_LEVEL:
        try:
            sections.append(_parse(text, options))
        except OptionError as error:  # a number of regions suits only some sizes
            errors.append(error)
    if not sections:
        raise errors[-1]
    return sections


def section_puzzles(
    sections: Iterable[Section],
    seed: int,
    timeout: float = DEFAULT_TIMEOUT,
    taken: Iterable[Puzzle] = (),
) -> Iterator[Puzzle]:
    """Each section's puzzles in turn: unique, all different, and none of them among `taken`."""
    seen = set(taken)
    # No index is used twice, or two sections of one size could have the same answers.
    indices = itertools.count()
    for section in sections:
        candidates = (make_puzzle(section.recipe, seed, index, timeout) for index in indices)
        for made in range(section.puzzles):
            try:
                puzzle = _first_new(candidates, seen, made)
            except GaveUpError as error:
                raise error.within(f"section {section}") from None
            seen.add(puzzle)
            yield puzzle


def _first_new(candidates: Iterator[Puzzle], seen: set[Puzzle], made: int) -> Puzzle:
    for puzzle in itertools.islice(candidates, _MOST_REPEATS_IN_A_ROW):
        if puzzle not in seen:
            return puzzle
    raise GaveUpError(
        f"after puzzle {made}, the next {_MOST_REPEATS_IN_A_ROW} were all repeats; "
        "ask for fewer, or for a larger size"
    )
