"""A book's sections, written SIZE:LEVEL:COUNT, and making their puzzles."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from kenken_cp.errors import GaveUpError, KenKenError, LimitError, OptionError
from kenken_cp.generation.generator import make_puzzle
from kenken_cp.generation.recipe import Recipe
from kenken_cp.limits import DEFAULT_TIMEOUT
from kenken_cp.logic.levels import LEVELS
from kenken_cp.puzzle import Puzzle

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
    if (total := sum(section.puzzles for section in sections)) > MAX_BOOK_PUZZLES:
        raise LimitError(f"{total:,} puzzles is past a book's limit of {MAX_BOOK_PUZZLES:,}")
    return sections


def _parse(text: str, options: dict[str, Any]) -> Section:
    match = _SECTION.fullmatch(text.strip().lower())
    if match is None:
        raise OptionError(f"a section is SIZE:LEVEL:COUNT, such as 6:hard:10, not {text!r:.40}")
    size, level, count = int(match[1]), match[2], int(match[3])
    if level not in (*LEVELS, ANY_LEVEL):
        raise OptionError(
            f"unknown level in section {text!r:.40}; expected {', '.join(LEVELS)} or {ANY_LEVEL}"
        )
    if count < 1:
        raise OptionError(f"section {text} must have at least one puzzle")
    try:
        return Section(
            Recipe(size, difficulty=None if level == ANY_LEVEL else level, **options), count
        )
    except KenKenError as error:
        raise type(error)(f"section {text}: {error}") from None


def are_usual(options: dict[str, Any]) -> bool:
    """Whether these options of a Recipe are all at their defaults."""
    # A dataclass keeps each field's default as a class attribute.
    return all(value == getattr(Recipe, name) for name, value in options.items())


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
                raise GaveUpError(f"section {section}: {error}") from None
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
