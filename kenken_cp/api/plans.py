"""What is to go in a book: from its options, or from a plan, whose mistakes are named by key."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from kenken_cp.api.generating import Keywords, excluded_puzzles, with_layout_read
from kenken_cp.api.job_files import NO_OUTPUTS, Outputs
from kenken_cp.api.loading import raising, read_source
from kenken_cp.api.printed_puzzles import asks_to_generate
from kenken_cp.core.declared_options import keywords_for
from kenken_cp.core.errors import KenKenError, OptionError
from kenken_cp.core.limits import require_solving_size, require_whole
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.generation.fingerprints import fingerprint
from kenken_cp.generation.recipe import Recipe
from kenken_cp.publishing.book import require_room
from kenken_cp.publishing.book_options import BookOptions, require_per_page
from kenken_cp.publishing.contents import Chapter
from kenken_cp.publishing.sections import (
    ANY_LEVEL,
    GENERATOR_OPTIONS,
    MAX_BOOK_PUZZLES,
    Section,
    book_section,
    implied_size,
    parse_sections,
    require_few_enough,
)
from kenken_cp.publishing.user_files import as_path, read_toml, require_known, with_paths

Built = TypeVar("Built")

_BOOK_KEYS = tuple(each.name for each in fields(BookOptions))
_CHAPTER_KEYS = ("heading", "text", "per_page")
_GENERATING_KEYS = ("size", "level", "count", *GENERATOR_OPTIONS)
_FILE_KEYS = ("file", "count", "digits", "rules")


class PlannedSection(NamedTuple):
    """A chapter that is still empty, and a section to generate or a file's puzzles to fill it."""

    place: str
    chapter: Chapter
    source: Section | list[Puzzle]

    @property
    def total(self) -> int:
        return self.source.puzzles if isinstance(self.source, Section) else len(self.source)


class Plan(NamedTuple):
    options: BookOptions
    sections: list[PlannedSection]
    exclude: list[Puzzle]
    # Whether there is a chapter for each level, and not one for each section.
    is_by_level: bool = False

    @property
    def total(self) -> int:
        return sum(section.total for section in self.sections)

    @property
    def recipes(self) -> list[Recipe]:
        return [each.source.recipe for each in self.sections if isinstance(each.source, Section)]

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(text for recipe in self.recipes for text in recipe.warnings))


def plan_from_options(
    keywords: Keywords, outputs: Outputs = NO_OUTPUTS, has_others: bool = False
) -> Plan:
    """Without a `section` it is the standard booklet, unless the book `has_others` to print."""
    outputs.protect_paths((printing := keywords_for(BookOptions, keywords)).values())
    options, texts = BookOptions(**printing), keywords.get("section")
    generator = with_layout_read(_among(keywords, GENERATOR_OPTIONS), outputs)
    if has_others and not texts:
        if asks_to_generate(keywords):
            raise OptionError("the generator's options do not apply to --from; add a --section")
        return Plan(options, [], [], is_by_level=True)
    sections = parse_sections(texts or (), **generator)
    for section in sections:
        require_room(section.recipe.size, options)
    exclude = list(excluded_puzzles(keywords.get("exclude"), outputs))
    planned = [PlannedSection("", Chapter(()), section) for section in sections]
    return Plan(options, planned, exclude, is_by_level=True)


def read_plan(path: Path, overrides: Keywords, outputs: Outputs) -> Plan:
    """`overrides` replace keys at the top of the plan, where the generator's apply throughout."""
    outputs.protect(path)
    table = read_toml(path)
    # Digits and rules that were given are also those of the puzzles in the plan's files.
    reading = ReadOptions(**keywords_for(ReadOptions, overrides))
    with naming(str(path)):
        top = _with_underscores(table)
        require_known(top, [*_BOOK_KEYS, *GENERATOR_OPTIONS, "exclude", "section"])
        tables = top.pop("section", None)
        if not (tables and isinstance(tables, list) and all(type(t) is dict for t in tables)):
            raise OptionError("section: expected at least one table headed [[section]]")
        top = {"bound": True} | with_paths(top, path.parent) | dict(overrides)
        outputs.protect_paths(_among(top, _BOOK_KEYS).values())
        options = _built(BookOptions, _among(top, _BOOK_KEYS))
        with naming("exclude"):
            folder = Path() if "exclude" in overrides else path.parent
            exclude = list(excluded_puzzles(top.get("exclude"), outputs, folder))
        generator = _among(top, GENERATOR_OPTIONS)
        if "layout" in overrides:
            generator = with_layout_read(generator, outputs)
        reader = _SectionReader(path.parent, options, generator, reading, outputs)
        sections = []
        for number, each in enumerate(tables, 1):
            with naming(f"section {number}"):
                sections.append(PlannedSection(f"{path}: section {number}", *reader.read(each)))
                require_few_enough(sum(section.total for section in sections))
    return Plan(options, sections, exclude)


@dataclass
class _SectionReader:
    folder: Path
    options: BookOptions
    generator: dict[str, Any]
    reading: ReadOptions
    outputs: Outputs
    seen: set[int] = field(default_factory=set)

    def read(self, table: dict[str, Any]) -> tuple[Chapter, Section | list[Puzzle]]:
        keys = _with_underscores(table)
        require_known(keys, [*_CHAPTER_KEYS, *_GENERATING_KEYS, *_FILE_KEYS])
        chapter = _built(self._chapter, _among(keys, _CHAPTER_KEYS))
        if "file" not in keys:
            return chapter, self._section(_among(self.generator | keys, _GENERATING_KEYS))
        if extra := [key for key in keys if key not in (*_CHAPTER_KEYS, *_FILE_KEYS)]:
            raise OptionError(f"{extra[0]} is for puzzles that are generated, not for a file")
        return chapter, self._puzzles(**_among(keys, _FILE_KEYS))

    def _chapter(self, heading: Any = None, text: Any = None, per_page: Any = None) -> Chapter:
        design = self.options.design
        if per_page is not None:
            require_per_page(per_page)
        return Chapter(
            puzzles=(),
            heading=None if heading is None else design.checked_line(heading, "the heading"),
            text=None if text is None else design.checked_prose(text, "the text"),
            per_page=per_page,
        )

    def _section(self, keys: dict[str, Any]) -> Section:
        with naming("layout"):
            keys = with_layout_read(keys, self.outputs, self.folder)
        if "size" not in keys and (size := _built(lambda **some: implied_size(some), keys)):
            keys = {"size": size} | keys
        if missing := [key for key in ("size", "count") if key not in keys]:
            raise OptionError(f"{missing[0]} is missing; give a size and a count, or a file")

        def section(size: int, level: str = ANY_LEVEL, count: int = 1, **options: Any) -> Section:
            made = book_section(size, level, count, options)
            require_room(size, self.options)
            return made

        return _built(section, keys)

    def _puzzles(self, file: Any, count: Any = None, **reading_keys: Any) -> list[Puzzle]:
        if count is not None:
            require_whole("count", count, least=1)
            require_few_enough(count)
        reading = self.reading
        for name, value in reading_keys.items():
            with naming(name):
                reading = replace(reading, **{name: value})
        path, puzzles = self.folder / as_path(file, "file"), []
        with naming("file"):
            self.outputs.protect(path)
            items = islice(raising(read_source(path, reading)), count or MAX_BOOK_PUZZLES + 1)
            for number, puzzle in enumerate(items, 1):
                require_solving_size(puzzle.size)
                require_room(puzzle.size, self.options)
                if (key := fingerprint(puzzle)) in self.seen:
                    raise OptionError(f"puzzle {number} of {path} repeats an earlier puzzle")
                self.seen.add(key)
                puzzles.append(puzzle)
        if count is not None and len(puzzles) < count:
            raise OptionError(f"count is {count}, but {path} has only {len(puzzles)}")
        return puzzles


def _built(build: Callable[..., Built], keys: dict[str, Any]) -> Built:
    """An error is put down to the key with which it first appears, as they are added in turn."""
    try:
        return build(**keys)
    except KenKenError as error:
        tried: dict[str, Any] = {}
        for key, value in keys.items():
            tried[key] = value
            try:
                build(**tried)
            except KenKenError as earlier:
                if earlier.reason == error.reason:
                    break
        raise error if error.reason.startswith(f"{key} ") else error.within(key) from None


def _among(keys: Mapping[str, Any], wanted: tuple[str, ...]) -> dict[str, Any]:
    return {key: keys[key] for key in wanted if key in keys}


def _with_underscores(table: Mapping[str, Any]) -> dict[str, Any]:
    """A key may be spelt as its flag is, or in the American way."""
    keys: dict[str, Any] = {}
    for typed, value in table.items():
        if (key := typed.replace("-", "_").replace("color", "colour")) in keys:
            raise OptionError(f"{key} is given twice")
        keys[key] = value
    return keys


@contextmanager
def naming(place: str) -> Iterator[None]:
    try:
        yield
    except KenKenError as error:
        raise (error.within(place) if place else error) from None
