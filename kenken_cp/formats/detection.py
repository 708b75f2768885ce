"""Which format the next puzzle is in, and where to go on after one that cannot be read.

Lines that no format knows as a part of its own may be titles. The formats are tried in the order
of the catalogue, each at those lines and at the first line below them, and the first to read a
whole puzzle wins. If none does, the error is that of the format with the most typical lines there.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from kenken_cp.core.advice import AdvisedWarning, advice_of
from kenken_cp.core.errors import KenKenError, LimitError, PuzzleError
from kenken_cp.core.limits import MAX_SOLVING_SIZE
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.catalogue import FORMATS, READABLE, Found, ReadOptions, module_of, parsed
from kenken_cp.formats.decoding import DecodedStream
from kenken_cp.formats.parsing.clues import header_size
from kenken_cp.formats.parsing.lines import (
    LONG_RUN,
    DefiniteError,
    ErrorBudget,
    Line,
    Lines,
    Reader,
    TooLongError,
    located,
    once_per_line,
    quoted,
    unexpected,
)
from kenken_cp.formats.parsing.stated_rules import doubts_about_title, obeying

# Prose does not count towards the first limit, since it cannot be the rows of a lost puzzle.
MOST_TITLES, _MOST_PROSE = 4, 20
_LONGEST_TITLE, _LONGEST_ODD_TITLE = 1000, 16
# These may start with a line that looks like prose, and a lone number above them is their size.
_UNMARKED = ("cages", "labels")
_NEVER_READ = {
    r"<(\?xml|svg|!(?i:doctype)|html)": "SVG, HTML or XML, which is not read (PNG and PDF are)",
    r"\{\\rtf": "rich text (RTF), which is not read; save it as plain text",
    r"c KenKen \d|p cnf \d": "a DIMACS formula, which is written but never read",
    r"% KenKen \d|include \S+\.mzn": "a MiniZinc model, which is written but never read",
    r"[\u2500-\u257f]{5}|\+---+\+": "a grid drawn in characters, which is not read",
    r"https?://\S*sudokupad\S*$": "a SudokuPad link that has no f-puzzles data in it",
}


class _Failure(NamedTuple):
    format: str
    reader: Reader
    start: int
    reach: int
    error: KenKenError


@dataclass
class _Heading:
    """What stands above a puzzle. `settings` has the line that gave `digits` or `rules`."""

    options: ReadOptions
    titles: list[Line] = field(default_factory=list)
    settings: dict[str, Line] = field(default_factory=dict)
    # A title that could also be a part of a puzzle.
    odd_title: Line | None = None
    # The puzzle's error has been given already, so the puzzle is passed over.
    is_refused: bool = False

    def add(self, titles: list[Line], odd: Line | None) -> None:
        self.titles += titles
        self.odd_title = odd or self.odd_title

    def obey(self, line: Line) -> None:
        name = "digits" if line.text.lower().startswith("digits") else "rules"
        if (earlier := self.settings.setdefault(name, line)) is not line:
            raise PuzzleError(f"found the {name} again, after line {earlier.number}")
        self.options = obeying(line.text, self.options)

    def over(self, puzzle: Puzzle, notes: Iterable[str] = ()) -> Puzzle | KenKenError:
        """The puzzle, unless one of its titles says that it has other rules."""
        notes = [*notes]
        if odd := self.odd_title:
            notes.append(f"line {odd.number}: {quoted(odd.text)} is taken as a title")
        for title in self.titles:
            try:
                for doubt in doubts_about_title(title.text, puzzle):
                    notes.append(AdvisedWarning(f"line {title.number}: {doubt}", *advice_of(doubt)))
            except PuzzleError as error:
                return located(error, f"line {title.number}")
        return replace(puzzle, warnings=(*puzzle.warnings, *notes)) if notes else puzzle


class Detector:
    def __init__(self, text: DecodedStream, options: ReadOptions, defers: bool) -> None:
        self._text = text
        self._options = options
        self._defers = defers
        self._formats = (options.input_format,) if options.input_format else READABLE
        self._lines = Lines(text, stops_at_json="json" in self._formats)
        self._budget = ErrorBudget(text)
        self._heading = _Heading(options)
        # The heading and the reader of the puzzle above, if there is one.
        self._above: tuple[_Heading, Reader | None] | None = None
        # After an error and until the next puzzle, what looks like nothing is part of that error.
        self._lost_in: _Failure | None = None

    def __iter__(self) -> Iterator[Found]:
        lines = self._lines
        while True:
            try:
                if lines.peek():
                    yield from ((item, None) for item in self._read_lines())
                elif lines.rule_line:
                    yield from ((error, None) for error in self._take_rule_line(lines.rule_line))
                elif lines.at_json:
                    yield from self._read_json()
                else:
                    break
            except TooLongError as error:
                yield error, None
                self._budget.spend(lines.number)
        if not (self._heading.is_refused or self._lost_in):
            for line in self._heading.settings.values():
                yield unexpected(line, "it above its puzzle, but none follows"), None

    def _take_rule_line(self, line: Line) -> Iterator[KenKenError]:
        self._lines.rule_line, self._lost_in = None, None
        try:
            self._heading.obey(line)
        except KenKenError as error:
            if not self._heading.is_refused:
                yield located(error, f"line {line.number}")
            self._heading.is_refused = True
            self._budget.spend(line.number)

    def _read_json(self) -> Iterator[Found]:
        from kenken_cp.formats.json_stream import JsonReader

        yield from ((error, None) for error in self._stray_title("json"))
        heading = self._end_heading(None)
        for item, id in JsonReader(self._text, heading.options, self._defers, self._budget):
            if not heading.is_refused:
                item = parsed(item) if heading.titles else item
                yield heading.over(item) if isinstance(item, Puzzle) else item, id

    def _read_lines(self) -> Iterator[Puzzle | KenKenError]:
        failures: list[_Failure] = []
        titles = _titles_ahead(self._lines)
        found = self._read_below(titles, failures)
        if found is None and (odd := self._odd_title(titles)):
            self._lines.index = len(titles) + 1
            found = self._read_below([*titles, odd, *_titles_ahead(self._lines)], [], odd)
        return self._give_up(failures, titles) if found is None else found

    def _read_below(
        self, titles: list[Line], failures: list[_Failure], odd: Line | None = None
    ) -> Iterator[Puzzle | KenKenError] | None:
        """None if no format reads on from there, and then `failures` has their errors."""
        lines, heading = self._lines, self._heading
        for name, reader, start in self._attempts(titles):
            # Only `text` has a header that shows for sure where its own parts begin.
            if odd and (odd not in titles[:start] or (name != "text" and reader.is_part(odd))):
                continue
            lines.index = start
            try:
                puzzle = reader.read(lines, heading.options)
            except TooLongError:
                raise
            except DefiniteError as error:
                return self._give_up([_Failure(name, reader, start, lines.index, error)], [])
            except KenKenError as error:
                is_prose = start < len(titles) and _is_prose(titles[start])
                if not is_prose or lines.index > start + 1 or isinstance(error, LimitError):
                    failures.append(_Failure(name, reader, start, lines.index, error))
            else:
                heading.add(titles[:start], odd)
                lines.release(lines.index)
                return self._accept(puzzle, name, reader)
        lines.index = 0
        if lines.peek(len(titles)) or not (lines.rule_line or lines.at_json):
            return None
        heading.add(titles, odd)
        lines.release(len(titles))
        return iter(())

    def _odd_title(self, titles: list[Line]) -> Line | None:
        """One such as `8+` or `Q 7`. Below an untitled puzzle it is rather a clue too many."""
        line = self._lines.peek(len(titles))
        if line is None or self._lost_in or (self._above and not self._above[0].odd_title):
            return None
        is_header = _is_size(line) or "".join(line.words).isdecimal()
        return None if is_header or len(line.text) > _LONGEST_ODD_TITLE else line

    def _attempts(self, titles: list[Line]) -> Iterator[tuple[str, Reader, int]]:
        lost = self._lost_in
        for name in self._formats:
            # The others start with a mark, so only the last title can be theirs.
            first = 0 if name in _UNMARKED else max(len(titles) - 1, 0)
            for start in range(first, len(titles) + 1) if name != "json" else ():
                if start and name in _UNMARKED and _is_size(titles[start - 1]):
                    continue
                for reader in module_of(name).READERS:
                    # The legend of a broken puzzle must not be paired with the next puzzle's grid.
                    if not (lost and lost.format == name and lost.reader is not reader):
                        yield name, reader, start

    def _accept(self, puzzle: Puzzle, name: str, reader: Reader) -> Iterator[Puzzle | KenKenError]:
        self._budget.renew()
        yield from self._stray_title(name)
        notes = [*self._changes_from_above(puzzle, name, reader)]
        if not (heading := self._end_heading(reader)).is_refused:
            yield heading.over(puzzle, notes)

    def _stray_title(self, name: str) -> Iterator[KenKenError]:
        """Where each line is a puzzle, a lone title is more likely a broken one."""
        titles, is_one_line = self._heading.titles, FORMATS[name].separator == ""
        if titles and is_one_line and self._above and not self._above[0].titles:
            yield _stray(titles[0], name)
            titles.clear()

    def _changes_from_above(self, puzzle: Puzzle, name: str, reader: Reader) -> Iterator[str]:
        if not self._above:
            return
        above, its_reader = self._above
        # If a puzzle has lost its first part, its second is read with the next puzzle's first.
        if its_reader is not reader and its_reader in module_of(name).READERS:
            yield "its parts are in another order than those of the puzzle above; is one missing?"
        for setting, line in above.settings.items():
            fits = setting == "rules" or len(above.options.digits_given() or ()) == puzzle.size
            if fits and not (getattr(self._heading.options, setting) or puzzle.solution):
                yield f"the {setting} on line {line.number} are for one puzzle only, not this one"

    def _end_heading(self, reader: Reader | None) -> _Heading:
        """Start afresh below a puzzle, and give its heading."""
        heading, self._heading = self._heading, _Heading(self._options)
        self._above, self._lost_in = (heading, reader), None
        return heading

    def _give_up(self, failures: list[_Failure], titles: list[Line]) -> Iterator[KenKenError]:
        lines, was_lost = self._lines, self._lost_in
        judged = [(*_extent(failure, lines), failure) for failure in failures]
        likeliest = max(judged, key=lambda each: each[0])[-1].reader if judged else None
        # A wrong guess at where the titles end fails early, and at a line that is not to blame.
        alike = [each for each in judged if each[-1].reader is likeliest]
        typical, _, end, failure = max(alike, key=lambda each: each[:2], default=(0, 0, 1, None))
        lines.index = 0
        first = lines.take("a puzzle")
        for line in first, *titles:
            if foreign := _never_read(line):
                raise unexpected(line, "the file of a puzzle", foreign)
        if not typical:
            prose = [place for place, title in enumerate(titles, 1) if _is_prose(title)]
            end = max([1, *prose])
        if typical < 2:
            end = max([end, *[its_end for _, _, its_end, _ in judged if its_end > LONG_RUN]])
        lines.release(end)
        # A stray line may be one title too many, and then the heading is still to be used.
        heading = self._end_heading(None) if typical else self._heading
        heading.titles += titles[: failure.start] if failure and typical else ()
        named = self._options.input_format
        error = failure.error if failure and (typical or named or len(failures) == 1) else None
        self._lost_in = was_lost
        if (typical > 1 or not was_lost) and not heading.is_refused:
            yield error or _stray(first, named)
        if failure and (typical > 1 or not was_lost):
            self._lost_in = failure if typical else failure._replace(format="")
        self._budget.spend(lines.number)


def _extent(failure: _Failure, lines: Lines) -> tuple[int, int, int]:
    """A broken puzzle's typical lines, the lines that its reader took, and where it ends."""
    lines.index = failure.start
    with lines.near_only():
        first = lines.peek()
        typical = failure.reader.skip(lines) if first else 0
    typical += bool(first and typical and failure.format in _UNMARKED and _is_size(first))
    # A long run of doubtful lines is left whole, or it would be scanned again and again.
    end = max(lines.index, failure.reach - 1 if failure.reach > LONG_RUN else 1)
    return typical, failure.reach - failure.start, end


def _titles_ahead(lines: Lines) -> list[Line]:
    titles: list[Line] = []
    others = 0
    while len(titles) < _MOST_PROSE and (line := lines.peek(len(titles))) and could_be_title(line):
        others += not _is_prose(line)
        if others > MOST_TITLES:
            break
        titles.append(line)
    return titles


@once_per_line
def could_be_title(line: Line) -> bool:
    """Anything but a part of a puzzle, which must never be passed over in silence."""
    if len(line.text) > _LONGEST_TITLE or line.text.count("}") > line.text.count("{"):
        return False
    if not any(map(str.isdecimal, line.text)):
        return True
    readers = (reader for name in READABLE if name != "json" for reader in module_of(name).READERS)
    return not any(reader.is_part(line) for reader in readers)


@once_per_line
def _is_prose(line: Line) -> bool:
    return re.search(r"[^\W\d]{3}", line.text) is not None and not line.text.isalnum()


def _is_size(line: Line) -> bool:
    """A larger number alone is rather a year, or the number of the puzzle."""
    size = header_size(line)
    return bool(size and (size != line.text or int(size[:9]) <= MAX_SOLVING_SIZE))


def _never_read(line: Line) -> str | None:
    found = (what for start, what in _NEVER_READ.items() if re.match(start, line.text))
    return next(found, None)


def _stray(line: Line, name: str | None) -> KenKenError:
    formats = f"the format {name}" if name else "a known format"
    return unexpected(line, f"a puzzle in {formats}, or a comment after #")
