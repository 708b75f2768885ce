"""A book's puzzles, which are proved unique, and the chapters that they are printed in."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.logic.levels import LEVELS
from kenken_cp.publishing.phrases import Phrasebook
from kenken_cp.publishing.rule_texts import KINDS, kind_of


class Graded(NamedTuple):
    """A puzzle that is known to have `solution` and no other."""

    puzzle: Puzzle
    solution: Grid
    level: str
    score: int = 0
    # Those that its grade found it to need, if it was graded.
    techniques: tuple[str, ...] = ()


class Chapter(NamedTuple):
    """A section as it is printed. Without a `heading`, it is named after its level."""

    puzzles: Sequence[Graded]
    heading: str = ""
    text: str = ""
    per_page: int | None = None


def easiest_first(puzzles: Iterable[Graded]) -> list[Graded]:
    return sorted(puzzles, key=lambda it: (LEVELS.index(it.level), it.puzzle.size, it.score))


def chapters_by_level(puzzles: Iterable[Graded]) -> list[Chapter]:
    """Each kind of puzzle has chapters of its own."""
    ordered = sorted(easiest_first(puzzles), key=lambda item: KINDS.index(kind_of(item.puzzle)))
    groups = groupby(ordered, lambda item: (kind_of(item.puzzle), item.level))
    return [Chapter(list(group)) for _, group in groups]


def level_of(chapter: Chapter) -> str | None:
    levels = {item.level for item in chapter.puzzles}
    return levels.pop() if len(levels) == 1 else None


def _sizes_text(items: Sequence[Graded], words: Phrasebook) -> str:
    """`4×4`, or `4×4 to 6×6`."""
    sizes = [item.puzzle.size for item in items]
    first, last = (f"{size}×{size}" for size in (min(sizes), max(sizes)))
    return first if first == last else words.say("grid.run", first=first, last=last)


def count_text(items: Sequence[Graded], words: Phrasebook) -> str:
    """`12 puzzles, 4×4 to 6×6`"""
    key = "book.puzzles" if len(items) > 1 else "book.one_puzzle"
    return words.say(key, count=len(items), sizes=_sizes_text(items, words))


def with_headings(chapters: Sequence[Chapter], words: Phrasebook) -> list[Chapter]:
    """The author's, or else levels. Those that would repeat get their sizes, and then a number."""
    kinds = [{kind_of(item.puzzle) for item in chapter.puzzles} for chapter in chapters]
    names = []
    for chapter, kind in zip(chapters, kinds, strict=True):
        level = level_of(chapter)
        name = words.say(f"levels.{level}" if level else "book.mixed_levels")
        if len(kind) == 1 and kind != {"cages"} and any(other != kind for other in kinds):
            name = f"{words.say(f'kinds.{min(kind)}')} · {name}"
        names.append(chapter.heading or name)
    for index in _repeated(names, chapters):
        names[index] += f" · {_sizes_text(chapters[index].puzzles, words)}"
    seen = Counter[str]()
    for index in _repeated(names, chapters):
        seen[names[index]] += 1
        names[index] += f" ({seen[names[index]]})"
    return [chapter._replace(heading=name) for chapter, name in zip(chapters, names, strict=True)]


def _repeated(names: Sequence[str], chapters: Sequence[Chapter]) -> list[int]:
    counts = Counter(names)
    return [k for k, name in enumerate(names) if counts[name] > 1 and not chapters[k].heading]
