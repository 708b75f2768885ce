"""A book's sections, written SIZE:LEVEL:COUNT, and making their puzzles."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, NamedTuple

from kenken_cp.core.declared_options import drop_none
from kenken_cp.core.digits import as_digits
from kenken_cp.core.errors import GaveUpError, KenKenError, LimitError, OptionError
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_among, require_whole
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.core.rules import as_rules
from kenken_cp.generation.duplicates import DuplicateFilter
from kenken_cp.generation.fingerprints import fingerprint
from kenken_cp.generation.fixed_cages import as_layout
from kenken_cp.generation.generator import make_puzzle, require_proving_backend
from kenken_cp.generation.recipe import USUAL_OPS, Recipe
from kenken_cp.logic.levels import EASY, LEVELS, MEDIUM

# A section has its own size and level, and its puzzles are always unique.
GENERATOR_OPTIONS = (
    *(field.name for field in fields(Recipe) if field.name not in ("size", "difficulty", "unique")),
    "backend",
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
_BOOKLET_WITH_BOXES = ("4:any:4", "6:any:8", "9:any:12")
_BOOKLET_PUZZLES = 24
_LARGEST_FOR_BEGINNERS = 6
_LARGE_DIGIT = 7
# Every product of the digits 1 to 9 up to this is in the times tables, and 75 is not.
_LARGEST_IN_THE_TABLES = 72
_SECTION = re.compile(r"([0-9]{1,9}):(\w+):([0-9]{1,9})")


class Section(NamedTuple):
    """A puzzle of `recipe` that goes past the times tables is made again from `within_tables`."""

    recipe: Recipe
    puzzles: int
    backend: str = "auto"
    within_tables: Recipe | None = None
    # Where a plan lists it, for messages.
    place: str = ""

    def puzzle(self, seed: int, index: int, timeout: float) -> Puzzle:
        puzzle = make_puzzle(self.recipe, seed, index, timeout, self.backend)
        if self.within_tables is None or _keeps_to_the_tables(puzzle):
            return puzzle
        return make_puzzle(self.within_tables, seed, index, timeout, self.backend)

    @property
    def task(self) -> str:
        size, level = self.recipe.size, self.recipe.difficulty
        kind = f"{level} {size}x{size}" if level else f"{size}x{size}"
        task = f"making {self.puzzles} {kind} puzzle{'s' * (self.puzzles > 1)}"
        return f"{self.place}: {task}" if self.place else task


def parse_sections(texts: Sequence[str], **options: Any) -> list[Section]:
    """The sections that `texts` name, or else the standard booklet's. See GENERATOR_OPTIONS."""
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
        raise OptionError(
            f"a section is SIZE:LEVEL:COUNT, such as 6:hard:10, not {short_repr(text)}"
        )
    try:
        return book_section(int(match[1]), match[2], int(match[3]), options)
    except KenKenError as error:
        raise error.within(f"section {text:.40}") from None


def book_section(size: int, level: str, count: int, options: Mapping[str, Any]) -> Section:
    section = _section(size, level, count, options)
    is_for_beginners = level == EASY and size <= _LARGEST_FOR_BEGINNERS
    return _with_givens(section, options) if is_for_beginners else section


def class_section(size: int, count: int, options: Mapping[str, Any]) -> Section:
    """Every pupil gets the same level: easy, unless cages or a technique may forbid it."""
    options = drop_none(options)
    may_be_easy = options.keys().isdisjoint({"regions", "layout", "technique"})
    level = options.pop("difficulty", EASY if may_be_easy else ANY_LEVEL)
    section = _section(size, level, count, options)
    if level == EASY and _is_times_drill(section.recipe, options):
        return _times_drill(section, options)
    return _with_givens(section, options) if level in (EASY, MEDIUM, ANY_LEVEL) else section


def _section(size: int, level: str, count: int, options: Mapping[str, Any]) -> Section:
    require_among("level", level, (*LEVELS, ANY_LEVEL))
    require_whole("count", count, least=1)
    require_few_enough(count)
    keywords = drop_none(options)
    require_proving_backend(backend := keywords.pop("backend", "auto"))
    recipe = Recipe(size, difficulty=None if level == ANY_LEVEL else level, **keywords)
    return Section(recipe, count, backend)


def _with_givens(section: Section, options: Mapping[str, Any]) -> Section:
    """Beginners need somewhere to start: a given or two, as far as their options allow."""
    recipe = section.recipe
    if drop_none(options).keys() & {"min_singles", "regions", "layout"}:
        return section
    counts = (2, 1) if recipe.difficulty == EASY and recipe.size > 3 else (1,)
    return _with_first_possible(section, ({"min_singles": count} for count in counts))


def _is_times_drill(recipe: Recipe, options: Mapping[str, Any]) -> bool:
    """A sheet with the usual digits and operators is none, nor is one with the teacher's limits."""
    is_chosen = "digits" in options or recipe.ops != USUAL_OPS
    is_limited = options.keys() & {"max_cage", "max_target", "regions", "layout"}
    return Op.MUL in recipe.operators and is_chosen and not is_limited


def _times_drill(section: Section, options: Mapping[str, Any]) -> Section:
    """A class that is set to multiply should meet 56×, and not 4032×.

    A limit changes every puzzle of a seed, so it is put only on those that need it.
    """
    recipe, pairs = section.recipe, {"max_cage": 2}
    largest = max(map(abs, recipe.grid_digits))
    if recipe.digits and largest >= _LARGE_DIGIT:
        section = _with_first_possible(section, [pairs])
    limits = [{"max_target": max(_LARGEST_IN_THE_TABLES, largest**2)}]
    # With cages of two cells, a 3x3 has too few puzzles for a class.
    if largest >= _LARGE_DIGIT or (Op.ADD not in recipe.operators and recipe.size > 3):
        limits.insert(0, pairs)
    limited = _with_givens(_with_first_possible(section, limits), options)
    return _with_givens(section, options)._replace(within_tables=limited.recipe)


def _keeps_to_the_tables(puzzle: Puzzle) -> bool:
    return all(
        len(cage.cells) <= 2 or abs(cage.target) <= _LARGEST_IN_THE_TABLES
        for cage in puzzle.cages
        if cage.op in (Op.MUL, Op.HIDDEN)
    )


def _with_first_possible(section: Section, changes: Iterable[Mapping[str, Any]]) -> Section:
    for change in changes:
        with suppress(OptionError):
            return section._replace(recipe=replace(section.recipe, **change))
    return section


def are_default(options: Mapping[str, Any]) -> bool:
    """Whether these options leave the kind of puzzle as it is by default."""
    defaults = {field.name: field.default for field in fields(Recipe)}
    return all(value == defaults.get(name, value) for name, value in drop_none(options).items())


def implied_size(options: Mapping[str, Any]) -> int | None:
    """The only size that suits the layout or the digits, if there are any."""
    if options.get("layout") is not None:
        return as_layout(options["layout"]).size
    return None if options.get("digits") is None else len(as_digits(options["digits"]))


def _booklet(options: dict[str, Any]) -> list[Section]:
    if are_default(options):
        return [_parse(text, options) for text in _BOOKLET]
    if (size := implied_size(options)) is not None:
        return [book_section(size, ANY_LEVEL, _BOOKLET_PUZZLES, options)]
    sections, errors = [], []
    has_boxes = "boxes" in as_rules(options.get("rules"))
    for text in _BOOKLET_WITH_BOXES if has_boxes else _BOOKLET_OF_ANY_LEVEL:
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
    exclude: Iterable[Puzzle] = (),
) -> Iterator[Puzzle]:
    """Each section's puzzles in turn: unique, all different, and none of them among `exclude`."""
    # No index is used twice, or two sections of one size could have the same answers.
    indices = itertools.count()
    with DuplicateFilter(exclude=exclude) as duplicates:
        for section in sections:
            duplicates.count_afresh()
            made = (section.puzzle(seed, index, timeout) for index in indices)
            puzzles = (puzzle for puzzle in made if duplicates.admits(fingerprint(puzzle)))
            try:
                yield from itertools.islice(puzzles, section.puzzles)
            except GaveUpError as error:
                raise error.within(section.task) from None
