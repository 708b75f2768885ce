"""Which format the next puzzle is in, and where to go on after one that cannot be read.

Each reader is tried in turn, first at the next line and then below what may be titles. If none
reads a puzzle, the error is that of the reader which the lines resemble most.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kenken_cp.core.digits import are_usual, digits_in_words
from kenken_cp.core.errors import KenKenError, PuzzleError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.rules import with_rules
from kenken_cp.formats.catalogue import READABLE, Found, Reader, ReadOptions, module_of, parsed
from kenken_cp.formats.clues import has_word, header_size, is_clue
from kenken_cp.formats.decoding import Text
from kenken_cp.formats.lines import (
    LONG_RUN,
    AmbiguousError,
    Line,
    Lines,
    TooLongError,
    located,
    unexpected,
)
from kenken_cp.formats.patience import Patience
from kenken_cp.formats.stated_rules import digits_stated_by, doubt_about_title

MOST_TITLES = 4
_LONGEST_TITLE = 1000
# Where a line is a whole puzzle, a stray line is more likely a broken puzzle than a title.
_ONE_PER_LINE = ("json", "keen")
# In these, a lone number above the puzzle is its size, and never a title.
_SIZE_ALONE = ("cages", "labels")


class _Failure(NamedTuple):
    format: str
    reader: Reader
    start: int
    reach: int
    error: KenKenError


class _Heading:
    """What the rule lines above the next puzzle have said."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.digits_line: Line | None = None
        # The puzzle's error has been given already, so the puzzle is passed over.
        self.is_refused = False

    def add(self, line: Line) -> None:
        if (digits := digits_stated_by(line.text)) is None:
            return
        if self.digits_line:
            raise PuzzleError(f"found the digits again, after line {self.digits_line.number}")
        self.options = replace(self.options, digits=self.options.digits_given(digits))
        self.digits_line = line


class Detector:
    def __init__(self, text: Text, options: ReadOptions, defers: bool) -> None:
        self._text = text
        self._options = options
        self._defers = defers
        self._formats = (options.input_format,) if options.input_format else READABLE
        self._lines = Lines(text, stops_at_json="json" in self._formats)
        self._patience = Patience(text)
        self._heading = _Heading(options)
        self._heading_above = self._heading
        self._json_titles: list[Line] = []
        self._last_readers: dict[str, Reader] = {}
        self._has_titles: bool | None = None
        # After an error and until the next puzzle, what looks like nothing is part of that error.
        self._is_lost = False
        self._broken: _Failure | None = None

    def __iter__(self) -> Iterator[Found]:
        lines = self._lines
        while True:
            try:
                if first := lines.peek():
                    yield from ((item, None) for item in self._read_from(first))
                elif lines.rule_line:
                    yield from ((error, None) for error in self._take_rule_line(lines.rule_line))
                elif lines.at_json:
                    yield from self._read_json()
                else:
                    break
            except TooLongError as error:
                yield error, None
                self._is_lost = True
                self._patience.spend(lines.number)
        if (line := self._heading.digits_line) and not (self._heading.is_refused or self._is_lost):
            yield unexpected(line, "it above its puzzle, but none follows"), None

    def _take_rule_line(self, line: Line) -> Iterator[KenKenError]:
        self._lines.rule_line, self._lines.index = None, 0
        self._is_lost, self._broken = False, None
        try:
            self._heading.add(line)
        except KenKenError as error:
            if not self._heading.is_refused:
                yield located(error, f"line {line.number}")
            self._heading.is_refused = True
        if line is not self._heading.digits_line:
            self._patience.spend(line.number)

    def _read_json(self) -> Iterator[Found]:
        from kenken_cp.formats.json_stream import JsonReader

        titles, self._json_titles = self._json_titles, []
        yield from ((error, None) for error in self._refuse_stray(titles, "json"))
        heading = self._found_puzzle(has_title=bool(titles))
        for item, id in JsonReader(self._text, heading.options, self._defers, self._patience):
            if not heading.is_refused:
                item = parsed(item) if titles else item
                yield _under_titles(item, titles) if isinstance(item, Puzzle) else item, id

    def _read_from(self, first: Line) -> Iterator[Puzzle | KenKenError]:
        lines = self._lines
        failures: list[_Failure] = []
        for start in range(MOST_TITLES + 1):
            for name, reader in self._readers(start):
                lines.index = start
                try:
                    puzzle = reader.read(lines, self._heading.options)
                    puzzle = with_rules(puzzle, self._options.rule_names)
                except TooLongError:
                    raise
                except KenKenError as error:
                    failures.append(_Failure(name, reader, start, lines.index, error))
                    if isinstance(error, AmbiguousError):
                        yield from self._give_up(first, failures[-1:])
                        return
                else:
                    yield from self._accept(puzzle, name, reader, start)
                    return
            lines.index = start
            if not could_be_title(lines.take("a title")):
                break
            if lines.peek() is None:
                if lines.rule_line:
                    yield from self._take_rule_line(lines.rule_line)
                    return
                if lines.at_json:
                    self._json_titles = lines.passed()
                    lines.release(lines.index)
                    return
                break
        yield from self._give_up(first, failures)

    def _readers(self, start: int) -> Iterator[tuple[str, Reader]]:
        self._lines.index = max(start - 1, 0)
        is_below_size = start > 0 and header_size(self._lines.take("a title"))
        broken = self._broken
        for name in self._formats:
            if name == "json" or (is_below_size and name in _SIZE_ALONE):
                continue
            for reader in module_of(name).READERS:
                # The legend of a broken puzzle must not be paired with the next puzzle's grid.
                if not (broken and broken.format == name and broken.reader is not reader):
                    yield name, reader

    def _accept(
        self, puzzle: Puzzle, name: str, reader: Reader, title_count: int
    ) -> Iterator[Puzzle | KenKenError]:
        titles = self._lines.passed()[:title_count]
        self._lines.release(self._lines.index)
        self._patience.renew()
        yield from self._refuse_stray(titles, name)
        notes = [*self._changes_from_above(puzzle, name, reader)]
        if not self._found_puzzle(has_title=bool(titles)).is_refused:
            yield _under_titles(_noting(puzzle, notes), titles)

    def _refuse_stray(self, titles: list[Line], name: str) -> Iterator[KenKenError]:
        if titles and name in _ONE_PER_LINE and self._has_titles is False:
            yield _stray(titles[0], name)

    def _changes_from_above(self, puzzle: Puzzle, name: str, reader: Reader) -> Iterator[str]:
        # If a puzzle has lost its first part, its second is read with the next puzzle's first.
        if self._last_readers.setdefault(name, reader) is not reader:
            self._last_readers[name] = reader
            yield "its parts are in another order than those of the puzzle above; is one missing?"
        above = self._heading_above
        if above.digits_line and not (self._heading.options.digits or puzzle.solution):
            digits = above.options.digits_given()
            if digits and len(digits) == puzzle.size and not are_usual(digits):
                yield (
                    f"the digits on line {above.digits_line.number} are for one puzzle only, "
                    f"so this one takes {digits_in_words(puzzle.digits)}"
                )

    def _found_puzzle(self, has_title: bool) -> _Heading:
        """Start afresh below a puzzle, and give its heading."""
        if self._has_titles is None:
            self._has_titles = has_title
        self._is_lost, self._broken = False, None
        return self._end_heading()

    def _end_heading(self) -> _Heading:
        self._heading_above, self._heading = self._heading, _Heading(self._options)
        return self._heading_above

    def _give_up(self, first: Line, failures: list[_Failure]) -> Iterator[KenKenError]:
        lines = self._lines
        best, best_rank, typical, end = None, -1, 0, 1
        for failure in failures:
            lines.index = failure.start
            with lines.near_only():
                count = failure.reader.skip(lines)
            # Length counts too, or a long run of doubtful lines would be scanned again and again.
            if failure.reach > LONG_RUN:
                lines.index = max(lines.index, failure.reach - 1)
            rank = 3 * count + lines.index - failure.start
            if rank > best_rank:
                best, best_rank, typical, end = failure, rank, count, max(lines.index, 1)
        if best and typical:
            lines.index = max(failure.start for failure in failures)
            best = _furthest_like(best, failures, lines.passed())
        lines.release(end)
        # A stray line may be one title too many, and then the heading is still to be used.
        heading = self._end_heading() if typical else self._heading
        if (typical > 1 or not self._is_lost) and not heading.is_refused:
            named = self._options.input_format
            is_known = typical or named or len(failures) == 1
            yield best.error if best and is_known else _stray(first, named)
            self._broken = best if typical else None
        self._is_lost = True
        self._patience.spend(lines.number)


def _under_titles(puzzle: Puzzle, titles: list[Line]) -> Puzzle | KenKenError:
    """The puzzle, unless one of its titles says that it has other rules."""
    notes = []
    for title in titles:
        try:
            if doubt := doubt_about_title(title.text, puzzle.digits):
                notes.append(f"line {title.number}: {doubt}")
        except PuzzleError as error:
            return located(error, f"line {title.number}")
    return _noting(puzzle, notes)


def _noting(puzzle: Puzzle, notes: list[str]) -> Puzzle:
    return replace(puzzle, warnings=(*puzzle.warnings, *notes)) if notes else puzzle


def _furthest_like(best: _Failure, failures: list[_Failure], lines: list[Line]) -> _Failure:
    """A wrong guess at where the titles end fails early, and at a line that is not to blame."""
    alike = [
        failure
        for failure in failures
        if failure.reader is best.reader
        and failure.reach > failure.start + 1
        and all(line.text.isalpha() for line in lines[best.start : failure.start])
    ]
    return max([best, *alike], key=lambda failure: failure.reach - failure.start)


def _stray(line: Line, name: str | None) -> KenKenError:
    formats = f"the format {name}" if name else f"a known format ({', '.join(READABLE)})"
    return unexpected(line, f"a puzzle in {formats}, or a comment after #")


def could_be_title(line: Line) -> bool:
    """Anything but a part of a puzzle, which must never be passed over in silence."""
    from kenken_cp.formats import cage_lines, keen, legends

    words = line.words
    if line.text.isdecimal():
        return True
    if len(line.text) > _LONGEST_TITLE or "".join(words).isdecimal() or "}" in line.text:
        return False
    if is_clue(" ".join(words)):
        return has_word(line.text)  # `Times 12` is a newspaper more often than a product
    return not (cage_lines.resembles(line) or legends.resembles(line) or keen.resembles(line))
