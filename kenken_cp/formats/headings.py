"""What stands around a puzzle: titles and lines of digits or rules above it, and notes below."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from kenken_cp.core.advice import AdvisedWarning, advice_of
from kenken_cp.core.errors import KenKenError, PuzzleError
from kenken_cp.core.limits import MAX_SOLVING_SIZE
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import READABLE, ReadOptions, module_of
from kenken_cp.formats.parsing.clues import header_size, is_date
from kenken_cp.formats.parsing.grids import is_number_row
from kenken_cp.formats.parsing.lines import Line, Lines, Reader, located, once_per_line, quoted
from kenken_cp.formats.parsing.stated_rules import doubts_about_title, may_be_rule, obeying

# Prose does not count towards the first limit, since it cannot be the rows of a lost puzzle.
MOST_TITLES, _MOST_PROSE = 4, 20
_LONGEST_TITLE, _LONGEST_ODD = 1000, 16
END_MARK = re.compile(r"(?i)\W*(end|eof)\W*$")


@dataclass
class Heading:
    """What stands above a puzzle. `settings` has the line that gave `digits` or `rules`."""

    options: ReadOptions
    titles: list[Line] = field(default_factory=list)
    settings: dict[str, Line] = field(default_factory=dict)
    # The puzzle's error has been given already, so the puzzle is passed over.
    is_refused: bool = False

    @property
    def has_odd_title(self) -> bool:
        return not all(map(could_be_title, self.titles))

    def add(self, titles: list[Line]) -> None:
        self.titles += [title for title in titles if not END_MARK.match(title.text)]

    def obey(self, line: Line) -> None:
        name = "digits" if line.text.lower().startswith("digits") else "rules"
        if (earlier := self.settings.setdefault(name, line)) is not line:
            raise PuzzleError(f"found the {name} again, after line {earlier.number}")
        self.options = obeying(line.text, self.options)

    def over(self, puzzle: Puzzle, notes: Iterable[str] = ()) -> Puzzle | KenKenError:
        """The puzzle, unless one of its titles says that it has other rules."""
        notes = [*notes]
        for title in self.titles:
            if not could_be_title(title):
                notes.append(f"line {title.number}: {quoted(title.text)} is taken as a title")
            try:
                for doubt in doubts_about_title(title.text, puzzle):
                    notes.append(AdvisedWarning(f"line {title.number}: {doubt}", *advice_of(doubt)))
            except PuzzleError as error:
                return located(error, f"line {title.number}")
        return replace(puzzle, warnings=(*puzzle.warnings, *notes)) if notes else puzzle

    def settings_dropped_for(self, puzzle: Puzzle, its: ReadOptions) -> Iterator[str]:
        """Warnings for the next puzzle, which may have been meant to share the settings."""
        for name, line in self.settings.items():
            fits = name == "rules" or len(self.options.digits_given() or ()) == puzzle.size
            if fits and not (getattr(its, name) or puzzle.solution):
                yield f"the {name} on line {line.number} are for one puzzle only, not this one"


def readers_of(formats: Iterable[str]) -> Iterator[tuple[str, Reader]]:
    return ((name, each) for name in formats if name != "json" for each in module_of(name).READERS)


def possible_titles(lines: Lines, allows_odd: bool) -> Iterator[list[Line]]:
    """The titles ahead; and then with an odd one, such as `8+` or `Q 7`, which gets a warning."""
    yield (titles := titles_ahead(lines))
    odd = lines.peek(len(titles)) if allows_odd else None
    if odd and not (could_be_title(odd) or is_number_row(odd) or len(odd.text) > _LONGEST_ODD):
        yield [*titles, odd, *titles_ahead(lines, len(titles) + 1)]


def titles_ahead(lines: Lines, start: int = 0) -> list[Line]:
    titles: list[Line] = []
    others = 0
    while len(titles) < _MOST_PROSE and (line := lines.peek(start + len(titles))):
        others += not is_prose(line)
        if others > MOST_TITLES or not could_be_title(line):
            break
        titles.append(line)
    return titles


@once_per_line
def could_be_title(line: Line) -> bool:
    """Anything but a part of a puzzle, which must never be passed over in silence."""
    if len(line.text) > _LONGEST_TITLE or line.text.count("}") > line.text.count("{"):
        return False
    if is_date(line) or not any(map(str.isdecimal, line.text)):
        return True
    return not any(reader.is_part(line) for _, reader in readers_of(READABLE))


def is_note(line: Line) -> bool:
    """Whether a title with no puzzle below it is surely no rule, and no start of a lost puzzle."""
    has_words = is_prose(line) or (line.text.istitle() and len(line.text) > 2)
    may_be_cage = len(re.findall(r"\d+", line.text)) > 3
    return is_date(line) or (has_words and not may_be_cage and not may_be_rule(line.text))


@once_per_line
def is_prose(line: Line) -> bool:
    has_word = re.search(r"[^\W\d]{3}", line.text) is not None
    return has_word and not line.text.isalnum() and not header_size(line)


def is_size(line: Line) -> bool:
    """A larger number alone is rather a year, or the number of the puzzle."""
    size = header_size(line)
    return bool(size and (size != line.text or int(size[:9]) <= MAX_SOLVING_SIZE))
