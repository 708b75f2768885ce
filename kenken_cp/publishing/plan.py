"""Reading a book's plan. Every mistake is found here, and named by its key."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from kenken_cp.api.loading import read_path
from kenken_cp.core.errors import KenKenError, OptionError
from kenken_cp.core.limits import require_solving_size, require_whole
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.generation.fingerprints import fingerprint
from kenken_cp.publishing.book import require_room
from kenken_cp.publishing.book_options import BookOptions, require_per_page
from kenken_cp.publishing.contents import Chapter
from kenken_cp.publishing.given_puzzles import excluded_puzzles, with_layout_read
from kenken_cp.publishing.sections import (
    ANY_LEVEL,
    GENERATOR_OPTIONS,
    MAX_BOOK_PUZZLES,
    Section,
    book_section,
    implied_size,
    require_few_enough,
)
from kenken_cp.publishing.user_files import as_path, read_toml, require_known, with_paths

Built = TypeVar("Built")

_BOOK_KEYS = tuple(field.name for field in fields(BookOptions))
_CHAPTER_KEYS = ("heading", "text", "per_page")
_GENERATING_KEYS = ("size", "level", "count", *GENERATOR_OPTIONS)
_FILE_KEYS = ("file", "count", "digits")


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

    def seeded(self, draw_seed: Callable[[], int]) -> "Plan":
        """With a new seed, if it has none and there is anything to generate."""
        generates = any(isinstance(section.source, Section) for section in self.sections)
        if not generates or self.options.seed is not None:
            return self
        return self._replace(options=replace(self.options, seed=draw_seed()))


def read_plan(path: Path, overrides: Mapping[str, Any], reading: ReadOptions) -> Plan:
    """`overrides` replace keys at the top of the plan, where the generator's apply throughout."""
    table = read_toml(path)
    with _within(str(path)):
        top = _with_underscores(table)
        require_known(top, [*_BOOK_KEYS, *GENERATOR_OPTIONS, "exclude", "section"])
        tables = top.pop("section", None)
        if not (tables and isinstance(tables, list) and all(type(t) is dict for t in tables)):
            raise OptionError("section: expected at least one table headed [[section]]")
        top = {"bound": True} | with_paths(top, path.parent) | dict(overrides)
        options = _built(BookOptions, _among(top, _BOOK_KEYS))
        with _within("exclude"):
            exclude = list(excluded_puzzles(top.get("exclude", []), path.parent))
        reader = _SectionReader(path.parent, options, _among(top, GENERATOR_OPTIONS), reading)
        sections = []
        for number, each in enumerate(tables, 1):
            with _within(f"section {number}"):
                sections.append(PlannedSection(f"{path}: section {number}", *reader.read(each)))
                require_few_enough(sum(section.total for section in sections))
    return Plan(options, sections, exclude)


class _SectionReader:
    def __init__(
        self, folder: Path, options: BookOptions, generator: dict[str, Any], reading: ReadOptions
    ) -> None:
        self._folder, self._options = folder, options
        self._generator, self._reading = generator, reading
        self._seen: set[int] = set()

    def read(self, table: dict[str, Any]) -> tuple[Chapter, Section | list[Puzzle]]:
        keys = _with_underscores(table)
        require_known(keys, [*_CHAPTER_KEYS, *_GENERATING_KEYS, "file"])
        chapter = _built(self._chapter, _among(keys, _CHAPTER_KEYS))
        if "file" not in keys:
            return chapter, self._section(_among(self._generator | keys, _GENERATING_KEYS))
        if extra := [key for key in keys if key not in (*_CHAPTER_KEYS, *_FILE_KEYS)]:
            raise OptionError(f"{extra[0]} is for puzzles that are generated, not for a file")
        return chapter, self._puzzles(**_among(keys, _FILE_KEYS))

    def _chapter(self, heading: Any = None, text: Any = None, per_page: Any = None) -> Chapter:
        design = self._options.design
        if per_page is not None:
            require_per_page(per_page)
        return Chapter(
            puzzles=(),
            heading=None if heading is None else design.checked_line(heading, "the heading"),
            text=None if text is None else design.checked_prose(text, "the text"),
            per_page=per_page,
        )

    def _section(self, keys: dict[str, Any]) -> Section:
        with _within("layout"):
            keys = with_layout_read(keys, self._folder)
        if "size" not in keys and (size := _built(lambda **some: implied_size(some), keys)):
            keys = {"size": size} | keys
        if missing := [key for key in ("size", "count") if key not in keys]:
            raise OptionError(f"{missing[0]} is missing; give a size and a count, or a file")

        def section(size: int, level: str = ANY_LEVEL, count: int = 1, **options: Any) -> Section:
            made = book_section(size, level, count, options)
            require_room(size, self._options)
            return made

        return _built(section, keys)

    def _puzzles(self, file: Any, count: Any = None, digits: Any = None) -> list[Puzzle]:
        if count is not None:
            require_whole("count", count, least=1)
            require_few_enough(count)
        with _within("digits"):
            reading = self._reading if digits is None else replace(self._reading, digits=digits)
        path, puzzles = self._folder / as_path(file, "file"), []
        with _within("file"):
            items = islice(read_path(path, reading), count or MAX_BOOK_PUZZLES + 1)
            for number, puzzle in enumerate(items, 1):
                if isinstance(puzzle, KenKenError):
                    raise puzzle
                require_solving_size(puzzle.size)
                require_room(puzzle.size, self._options)
                if (key := fingerprint(puzzle)) in self._seen:
                    raise OptionError(f"puzzle {number} of {path} repeats an earlier puzzle")
                self._seen.add(key)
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
    """A key may be spelt as its flag is."""
    keys: dict[str, Any] = {}
    for typed, value in table.items():
        if (key := typed.replace("-", "_")) in keys:
            raise OptionError(f"{key} is given twice")
        keys[key] = value
    return keys


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except KenKenError as error:
        raise error.within(place) from None
