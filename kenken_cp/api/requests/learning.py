"""The guide to the techniques, and a drill for each: a fresh position at which it is needed."""

from dataclasses import dataclass
from typing import Annotated

from kenken_cp.api.checking import LanguageCode
from kenken_cp.api.generating import generate
from kenken_cp.api.grading import first_use
from kenken_cp.api.requests.records import Puzzle, puzzle_record
from kenken_cp.core.declared_options import Option, Timeout
from kenken_cp.core.errors import GaveUpError, KenKenError, OptionError
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.core.puzzle import clues_only
from kenken_cp.core.quoting import short_repr
from kenken_cp.generation.generator import draw_seed
from kenken_cp.generation.recipe import Recipe
from kenken_cp.language.catalogue import ENGLISH, language_of
from kenken_cp.language.steps import Step
from kenken_cp.language.techniques import example_of, technique_guide
from kenken_cp.logic.levels import LEVELS

_DRILL_SIZE = 6
# A technique that only places a digit cannot be asked for, but most easy puzzles use it.
_MOST_TRIES = 50


@dataclass(frozen=True)
class Position:
    """A blank puzzle, and a step whose `grid` and `marks` are the position that needs it."""

    puzzle: Puzzle
    step: Step


@dataclass(frozen=True)
class Technique:
    """`name` is as in a step's `technique`. The `title` and the `summary` are translated."""

    name: str
    level: str
    title: str
    summary: str
    example: Position


@dataclass(frozen=True)
class Guide:
    """The lightest technique comes first."""

    techniques: tuple[Technique, ...]


def levels_by_size(largest: int) -> dict[str, tuple[str, ...]]:
    """The levels that can be generated."""

    def exists(size: int, level: str) -> bool:
        try:
            Recipe(size, difficulty=level)
        except KenKenError:
            return False
        return True

    sizes = range(1, largest + 1)
    return {str(n): tuple(level for level in LEVELS if exists(n, level)) for n in sizes}


def techniques(*, language: LanguageCode = "en") -> Guide:
    words, described = language_of(language), []
    for entry in technique_guide(words):
        puzzle, step = example_of(entry.name, words)
        example = Position(puzzle_record(clues_only(puzzle)), step)
        described.append(Technique(entry.name, entry.level, entry.title, entry.summary, example))
    return Guide(tuple(described))


def drill(
    technique: Annotated[str, Option("A technique's name, as the guide has it.")],
    *,
    seed: Annotated[int | None, Option("The same seed gives the same drill.")] = None,
    language: LanguageCode = "en",
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> Position:
    """It is a killer only for a technique that KenKen never needs."""
    entries = {entry.name: entry for entry in technique_guide(ENGLISH)}
    if (entry := entries.get(technique)) is None:
        known = ", ".join(entries)
        raise OptionError(f"unknown technique {short_repr(technique)}; expected one of {known}")
    seed = draw_seed() if seed is None else seed
    for index in range(_MOST_TRIES):
        puzzle = generate(
            _DRILL_SIZE,
            seed=seed,
            index=index,
            rules=None if entry.is_for_kenken else "killer",
            technique=technique if entry.can_be_hardest else None,
            difficulty=None if entry.can_be_hardest else entry.level,
            timeout=timeout,
        )
        if step := first_use(puzzle, technique, language=language, timeout=timeout):
            return Position(puzzle_record(clues_only(puzzle)), step)
    raise GaveUpError(f"none of {_MOST_TRIES} puzzles needed the technique {technique}")
