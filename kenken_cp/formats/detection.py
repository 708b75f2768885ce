"""Which format the next puzzle is in, and where to go on after one that cannot be read.

Lines that no format knows as a part of its own may be titles. The formats are tried in the order
of the catalogue, and the first to read a whole puzzle wins. If none does, the lines are passed over
as far as the start of the next puzzle, and the error is that of the format which most of them fit.
"""

import re
from collections.abc import Iterator

from kenken_cp.core.errors import KenKenError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.attempts import Attempt, attempts_below, best_fit, furthest, pass_broken
from kenken_cp.formats.catalogue import FORMATS, Found, ReadOptions, parsed, with_id
from kenken_cp.formats.decoding import DecodedStream
from kenken_cp.formats.headings import END_MARK, Heading, is_note, possible_titles, titles_ahead
from kenken_cp.formats.parsing.lines import (
    DefiniteError,
    ErrorBudget,
    Line,
    Lines,
    TooLongError,
    located,
    unexpected,
)

_ORDER_NOTE = "its parts are in another order than those of the puzzle above; is one missing?"
_NEVER_READ = {
    r"<(\?xml|svg|!(?i:doctype)|html)": "SVG, HTML or XML, which is not read (PNG and PDF are)",
    r"\{\\rtf": "rich text (RTF), which is not read; save it as plain text",
    r"c KenKen \d|p cnf \d": "a DIMACS formula, which is written but never read",
    r"% KenKen \d|include \S+\.mzn": "a MiniZinc model, which is written but never read",
    r"[\u2500-\u257f]{5}|\+---+\+": "a grid drawn in characters, which is not read",
    r"https?://\S*sudokupad\S*$": "a SudokuPad link that has no f-puzzles data in it",
}


class Detector:
    def __init__(self, text: DecodedStream, options: ReadOptions, defers: bool) -> None:
        self._text = text
        self._options = options
        self._defers = defers
        self._lines = Lines(text, stops_at_json="json" in options.formats)
        self._budget = ErrorBudget(text)
        self._heading = Heading(options)
        # The heading of the puzzle above, and how that was read unless it is JSON.
        self._above: Heading | None = None
        self._attempt_above: Attempt | None = None

    def __iter__(self) -> Iterator[Found]:
        lines = self._lines
        while True:
            try:
                if lines.peek():
                    yield from self._read_lines()
                elif lines.rule_line:
                    yield from self._take_rule_line(lines.rule_line)
                elif lines.at_json:
                    yield from self._read_json()
                else:
                    break
            except TooLongError as error:
                yield error
                self._budget.spend(lines.number)
        if not self._heading.is_refused:
            for line in self._heading.settings.values():
                yield unexpected(line, "it above its puzzle, but none follows")

    def _take_rule_line(self, line: Line) -> Iterator[Found]:
        self._lines.rule_line = None
        try:
            self._heading.obey(line)
        except KenKenError as error:
            if not self._heading.is_refused:
                yield located(error, f"line {line.number}")
            self._heading.is_refused = True
            self._budget.spend(line.number)

    def _read_json(self) -> Iterator[Found]:
        from kenken_cp.formats.json_stream import JsonReader

        yield from self._stray_title("json")
        heading = self._end_heading(None)
        for item in JsonReader(self._text, heading.options, self._defers, self._budget):
            if heading.titles and isinstance(puzzle := parsed(item), Puzzle):
                item = with_id(heading.over(puzzle), puzzle.id)
            if not heading.is_refused:
                yield item

    def _read_lines(self) -> Iterator[Found]:
        lines, heading, failures = self._lines, self._heading, list[Attempt]()
        # Below a puzzle that has no odd title, such a line is rather a clue too many.
        for titles in possible_titles(lines, not self._above or self._above.has_odd_title):
            attempts = []
            for attempt in attempts_below(titles, lines, heading.options):
                if isinstance(attempt.result, Puzzle):
                    heading.add(titles[: attempt.start])
                    lines.release(attempt.stop)
                    return self._accept(attempt.result, attempt)
                if isinstance(attempt.result, DefiniteError):
                    return self._give_up([attempt])
                attempts.append(attempt)
            goes_on = lines.rule_line or lines.at_json
            if not lines.peek(len(titles)) and (goes_on or all(map(self._may_close, titles))):
                heading.add(titles)
                lines.release(len(titles))
                return iter(())
            failures = failures or furthest(attempts, titles)
        return self._give_up(failures)

    def _may_close(self, line: Line) -> bool:
        """Whether the line may stand at the end of the file, below a puzzle."""
        takes_notes = self._attempt_above and FORMATS[self._attempt_above.format].separator
        return bool(self._above and (END_MARK.match(line.text) or (takes_notes and is_note(line))))

    def _accept(self, puzzle: Puzzle, attempt: Attempt) -> Iterator[Found]:
        self._budget.renew()
        yield from self._stray_title(attempt.format)
        notes = []
        # If a puzzle has lost its first part, its second is read with the next puzzle's first.
        if (above := self._attempt_above) and above.has_other_order(attempt.format, attempt.reader):
            notes.append(_ORDER_NOTE)
        if self._above:
            notes += self._above.settings_dropped_for(puzzle, self._heading.options)
        if not (heading := self._end_heading(attempt)).is_refused:
            yield heading.over(puzzle, notes)

    def _stray_title(self, name: str) -> Iterator[Found]:
        """Where each line is a puzzle, a lone title is more likely a broken one."""
        titles, is_one_line = self._heading.titles, not FORMATS[name].separator
        if titles and is_one_line and self._above and not self._above.titles:
            yield _stray(titles[0], name)
            titles.clear()

    def _end_heading(self, attempt: Attempt | None) -> Heading:
        """Start afresh below a puzzle, and give its heading."""
        self._above, self._heading = self._heading, Heading(self._options)
        self._attempt_above = attempt
        return self._above

    def _give_up(self, failures: list[Attempt]) -> Iterator[Found]:
        lines, heading, titles = self._lines, self._heading, titles_ahead(self._lines)
        first = lines.take("a puzzle")
        for line in first, *titles:
            for start, foreign in _NEVER_READ.items():
                if re.match(start, line.text):
                    raise unexpected(line, "the file of a puzzle", foreign)
        lines.index = 0
        faults = pass_broken(failures, lines, self._options)
        blamed = failures[0] if len(failures) == 1 else best_fit(failures)
        # A stray line may be one title too many, and then the heading is still to be used.
        if blamed:
            self._end_heading(blamed).add(titles[: blamed.start])
        if not heading.is_refused:
            yield blamed.result if blamed else _stray(first, self._options.input_format)
        self._budget.spend(lines.number, faults)


def _stray(line: Line, name: str | None) -> KenKenError:
    formats = f"the format {name}" if name else "a known format"
    return unexpected(line, f"a puzzle in {formats}, or a comment after #")
