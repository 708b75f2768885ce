"""Which format the next puzzle is in, and where to go on after one that cannot be read.

Each layout is tried in turn, first at the next line and then below what may be titles. If none
reads a puzzle, the error is that of the layout which the lines resemble most.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kenken_cp.errors import KenKenError
from kenken_cp.formats.catalogue import READABLE, Found, Layout, ReadOptions, module_of
from kenken_cp.formats.clues import header_size, is_clue
from kenken_cp.formats.decoding import Text
from kenken_cp.formats.lines import LONG_RUN, AmbiguousError, Line, Lines, TooLongError, unexpected
from kenken_cp.puzzle import Puzzle

_MOST_TITLES = 4
# Where a line is a whole puzzle, a stray line is more likely a broken puzzle than a title.
_ONE_PER_LINE = ("json", "keen")
# In these, a lone number above the puzzle is its size, and never a title.
_SIZE_ALONE = ("cages", "labels")


class _Failure(NamedTuple):
    format: str
    layout: Layout
    start: int
    reach: int
    error: KenKenError


class Detector:
    def __init__(self, text: Text, options: ReadOptions) -> None:
        self._text = text
        self._options = options
        self._formats = (options.input_format,) if options.input_format else READABLE
        self._lines = Lines(text, stops_at_json="json" in self._formats)
        self._last_layouts: dict[str, Layout] = {}
        self._has_titles: bool | None = None
        # After an error and until the next puzzle, what looks like nothing is part of that error.
        self._is_lost = False
        self._broken: _Failure | None = None

    def __iter__(self) -> Iterator[Found]:
        while True:
            try:
                if first := self._lines.peek():
                    yield from ((item, None) for item in self._read_from(first))
                elif self._lines.at_json:
                    from kenken_cp.formats.json_stream import read_json

                    self._found_puzzle(has_title=False)
                    yield from read_json(self._text, self._options)
                else:
                    return
            except TooLongError as error:
                yield error, None
                self._is_lost = True

    def _read_from(self, first: Line) -> Iterator[Puzzle | KenKenError]:
        lines = self._lines
        failures: list[_Failure] = []
        for start in range(_MOST_TITLES + 1):
            for name, layout in self._layouts(start):
                lines.index = start
                try:
                    puzzle = layout.read(lines, self._options)
                except TooLongError:
                    raise
                except KenKenError as error:
                    failures.append(_Failure(name, layout, start, lines.index, error))
                    if isinstance(error, AmbiguousError):
                        yield from self._give_up(first, failures[-1:])
                        return
                else:
                    yield from self._accept(name, first, start, lines.index)
                    yield self._noting_change(puzzle, name, layout)
                    return
            lines.index = start
            if not _could_be_title(lines.take("a title")):
                break
            if lines.peek() is None:
                if lines.at_json:
                    yield from self._accept("json", first, start + 1, start + 1)
                    return
                break
        yield from self._give_up(first, failures)

    def _layouts(self, start: int) -> Iterator[tuple[str, Layout]]:
        self._lines.index = max(start - 1, 0)
        is_below_size = start > 0 and header_size(self._lines.take("a title"))
        broken = self._broken
        for name in self._formats:
            if name == "json" or (is_below_size and name in _SIZE_ALONE):
                continue
            for layout in module_of(name).LAYOUTS:
                # The legend of a broken puzzle must not be paired with the next puzzle's grid.
                if not (broken and broken.format == name and broken.layout is not layout):
                    yield name, layout

    def _accept(self, name: str, first: Line, titles: int, end: int) -> Iterator[KenKenError]:
        if titles and name in _ONE_PER_LINE and self._has_titles is False:
            yield _stray(first, name)
        self._found_puzzle(has_title=titles > 0)
        self._lines.release(end)

    def _noting_change(self, puzzle: Puzzle, name: str, layout: Layout) -> Puzzle:
        """If a puzzle has lost its first part, its second is read with the next puzzle's first."""
        if self._last_layouts.setdefault(name, layout) is layout:
            return puzzle
        self._last_layouts[name] = layout
        note = "its parts are in another order than those of the puzzle above; is one missing?"
        return replace(puzzle, warnings=(*puzzle.warnings, note))

    def _found_puzzle(self, has_title: bool) -> None:
        if self._has_titles is None:
            self._has_titles = has_title
        self._is_lost, self._broken = False, None

    def _give_up(self, first: Line, failures: list[_Failure]) -> Iterator[KenKenError]:
        lines = self._lines
        best, best_rank, typical, end = None, -1, 0, 1
        for failure in failures:
            lines.index = failure.start
            count = failure.layout.skip(lines)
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
        if typical > 1 or not self._is_lost:
            named = self._options.input_format
            is_known = typical or named or len(failures) == 1
            yield best.error if best and is_known else _stray(first, named)
            self._broken = best if typical else None
        self._is_lost = True


def _furthest_like(best: _Failure, failures: list[_Failure], lines: list[Line]) -> _Failure:
    """A wrong guess at where the titles end fails early, and at a line that is not to blame."""
    alike = [
        failure
        for failure in failures
        if failure.layout is best.layout
        and failure.reach > failure.start + 1
        and all(line.text.isalpha() for line in lines[best.start : failure.start])
    ]
    return max([best, *alike], key=lambda failure: failure.reach - failure.start)


def _stray(line: Line, name: str | None) -> KenKenError:
    formats = f"the format {name}" if name else f"a known format ({', '.join(READABLE)})"
    return unexpected(line, f"a puzzle in {formats}, or a comment after #")


def _could_be_title(line: Line) -> bool:
    """Anything but a part of a puzzle, which must never be passed over in silence."""
    from kenken_cp.formats import cage_lines, keen, legends

    words = line.words
    if line.text.isdecimal():
        return True
    if "".join(words).isdecimal() or is_clue(" ".join(words)) or "}" in line.text:
        return False
    return not (cage_lines.resembles(line) or legends.resembles(line) or keen.resembles(line))
