"""What is to go in a book: from its options, or from a plan, whose mistakes are named by key."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from kenken_cp.api.generating import Keywords, excluded_puzzles, seed_for, with_layout_read
from kenken_cp.api.job_files import NO_OUTPUTS, Outputs
from kenken_cp.api.loading import raising, read_source
from kenken_cp.api.observer import Observer
from kenken_cp.api.printed_puzzles import asks_to_generate, graded
from kenken_cp.core.declared_options import drop_none, keywords_for
from kenken_cp.core.errors import KenKenError, OptionError
from kenken_cp.core.limits import require_solving_size, require_whole
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.generation.fingerprints import fingerprint
from kenken_cp.publishing.book import require_room
from kenken_cp.publishing.book_options import BookOptions, require_per_page
from kenken_cp.publishing.contents import Chapter, Graded, chapters_by_level, easiest_first
from kenken_cp.publishing.sections import (
    ANY_LEVEL,
    GENERATOR_OPTIONS,
    MAX_BOOK_PUZZLES,
    Section,
    book_section,
    implied_size,
    parse_sections,
    require_few_enough,
    section_puzzles,
)
from kenken_cp.publishing.user_files import as_path, read_toml, require_known, with_paths

Built = TypeVar("Built")

_BOOK_KEYS = tuple(each.name for each in fields(BookOptions))
_CHAPTER_KEYS = ("heading", "text", "per_page")
_GENERATING_KEYS = ("size", "level", "count", *GENERATOR_OPTIONS)
_FILE_KEYS = ("file", "count", "digits", "rules")


class PlannedChapter(NamedTuple):
    """It is still empty. Without puzzles from a file, the plan's next section is to fill it."""

    place: str
    chapter: Chapter
    filed: list[Puzzle]


class Plan(NamedTuple):
    """`sections` are to be generated. Without `chapters`, there is one for each level."""

    options: BookOptions
    sections: list[Section]
    exclude: list[Puzzle]
    chapters: list[PlannedChapter]

    @property
    def total(self) -> int:
        filed = sum(len(each.filed) for each in self.chapters)
        return filed + sum(section.puzzles for section in self.sections)


def chapters_of(
    plan: Plan, timeout: float, observer: Observer, others: Sequence[Graded] = ()
) -> tuple[list[Chapter], BookOptions]:
    """In a plan's own chapters, a file's puzzles keep their order and generated ones rise."""
    options, chapters = plan.options, []
    exclude = [*plan.exclude, *(item.puzzle for item in others)]
    # Files come first, so that an unfit puzzle shows before the long work of generating.
    for place, chapter, filed in plan.chapters:
        with naming(place):
            items = list(observer.watched(graded(filed, timeout), "Grading", len(filed)))
        chapters.append(chapter._replace(puzzles=items))
        exclude += filed
    if plan.sections:
        options = replace(options, seed=seed_for(vars(options), observer))
    for warning in dict.fromkeys(text for each in plan.sections for text in each.recipe.warnings):
        observer.warn(warning)
    made = graded(section_puzzles(plan.sections, options.seed or 0, timeout, exclude), timeout)
    total = sum(section.puzzles for section in plan.sections)
    new = iter(list(observer.watched(made, "Generating", total)))
    if not chapters:
        return chapters_by_level([*others, *new]), options
    sections = (easiest_first(islice(new, section.puzzles)) for section in plan.sections)
    return [each._replace(puzzles=each.puzzles or next(sections)) for each in chapters], options


def plan_from_options(
    keywords: Keywords, outputs: Outputs = NO_OUTPUTS, has_others: bool = False
) -> Plan:
    """Without a `section` it is the standard booklet, unless the book `has_others` to print."""
    outputs.protect_paths((printing := _among(keywords, _BOOK_KEYS)).values())
    options, texts = BookOptions(**printing), keywords.get("section")
    if has_others and not texts:
        if asks_to_generate(keywords):
            raise OptionError("the generator's options do not apply to --from; add a --section")
        return Plan(options, [], [], [])
    generator = with_layout_read(_among(keywords, GENERATOR_OPTIONS), outputs)
    sections = parse_sections(texts or (), **generator)
    for section in sections:
        require_room(section.recipe.size, options)
    return Plan(options, sections, list(excluded_puzzles(keywords.get("exclude"), outputs)), [])


def read_plan(path: Path, overrides: Keywords, outputs: Outputs) -> Plan:
    """`overrides` replace keys at the top of the plan, where the generator's apply throughout."""
    outputs.protect(path)
    table = read_toml(path)
    # Digits and rules that were given are also those of the puzzles in the plan's files.
    reading = ReadOptions(**keywords_for(ReadOptions, overrides))
    with naming(str(path)):
        top = _known_keys(table, [*_BOOK_KEYS, *GENERATOR_OPTIONS, "exclude", "section"])
        tables = top.pop("section", None)
        if not (tables and isinstance(tables, list) and all(type(t) is dict for t in tables)):
            raise OptionError("section: expected at least one table headed [[section]]")
        top = {"bound": True} | with_paths(top, path.parent) | dict(overrides)
        outputs.protect_paths((printing := _among(top, _BOOK_KEYS)).values())
        options = _built(BookOptions, printing)
        with naming("exclude"):
            folder = Path() if "exclude" in overrides else path.parent
            exclude = list(excluded_puzzles(top.get("exclude"), outputs, folder))
        generator = _among(top, GENERATOR_OPTIONS)
        if "layout" in overrides:
            generator = with_layout_read(generator, outputs)
    plan = Plan(options, [], exclude, [])
    reader = _SectionReader(path.parent, options, reading, outputs)
    for number, each in enumerate(tables, 1):
        with naming(place := f"{path}: section {number}"):
            keys = _known_keys(each, [*_CHAPTER_KEYS, *_GENERATING_KEYS, *_FILE_KEYS])
            chapter = _built(reader.chapter, _among(keys, _CHAPTER_KEYS))
            filed = reader.puzzles(keys) if "file" in keys else []
            if "file" not in keys:
                plan.sections.append(reader.section(generator | keys)._replace(place=place))
            plan.chapters.append(PlannedChapter(place, chapter, filed))
            require_few_enough(plan.total)
    return plan


@dataclass
class _SectionReader:
    folder: Path
    options: BookOptions
    reading: ReadOptions
    outputs: Outputs
    seen: set[int] = field(default_factory=set)

    def chapter(self, heading: Any = None, text: Any = None, per_page: Any = None) -> Chapter:
        design = self.options.design
        require_per_page(per_page)
        heading = "" if heading is None else design.checked_line(heading, "the heading")
        text = "" if text is None else design.checked_prose(text, "the text")
        return Chapter((), heading, text, per_page)

    def section(self, keys: dict[str, Any]) -> Section:
        with naming("layout"):
            keys = with_layout_read(keys, self.outputs, self.folder)
        with naming("digits"):
            keys = drop_none({"size": implied_size(keys)}) | keys
        if missing := [key for key in ("size", "count") if key not in keys]:
            raise OptionError(f"{missing[0]} is missing; give a size and a count, or a file")

        def build(size: int, level: str = ANY_LEVEL, count: int = 1, **options: Any) -> Section:
            section = book_section(size, level, count, options)
            require_room(size, self.options)
            return section

        return _built(build, _among(keys, _GENERATING_KEYS))

    def puzzles(self, keys: dict[str, Any]) -> list[Puzzle]:
        if extra := [key for key in keys if key not in (*_CHAPTER_KEYS, *_FILE_KEYS)]:
            raise OptionError(f"{extra[0]} is for puzzles that are generated, not for a file")
        if (count := keys.get("count")) is not None:
            require_whole("count", count, least=1)
            require_few_enough(count)
        reading = _built(partial(replace, self.reading), keywords_for(ReadOptions, keys))
        path = self.folder / as_path(keys["file"], "file")
        with naming("file"):
            self.outputs.protect(path)
            found = raising(read_source(path, reading))
            puzzles = list(islice(found, count or MAX_BOOK_PUZZLES + 1))
            for number, puzzle in enumerate(puzzles, 1):
                require_solving_size(puzzle.size)
                require_room(puzzle.size, self.options)
                if (key := fingerprint(puzzle)) in self.seen:
                    raise OptionError(f"puzzle {number} of {path} repeats an earlier puzzle")
                self.seen.add(key)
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


def _known_keys(table: Mapping[str, Any], known: Sequence[str]) -> dict[str, Any]:
    """A key may be spelt as its flag is, or in the American way."""
    keys: dict[str, Any] = {}
    for typed, value in table.items():
        if (key := typed.replace("-", "_").replace("color", "colour")) in keys:
            raise OptionError(f"{key} is given twice")
        keys[key] = value
    require_known(keys, known)
    return keys


@contextmanager
def naming(place: str) -> Iterator[None]:
    try:
        yield
    except KenKenError as error:
        raise error.within(place) from None
