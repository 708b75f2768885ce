"""The legend of the `labels` format: entries such as `a: 36*` and `A*16`, or clues alone."""

import re
from typing import NamedTuple

from kenken_cp.core.geometry import Cell
from kenken_cp.core.limits import MAX_SIZE
from kenken_cp.formats.parsing.clues import (
    CLUE,
    CLUE_EXAMPLE,
    SIGN,
    ParsedCage,
    has_word,
    is_clue,
    is_dimensions,
    parse_clue,
)
from kenken_cp.formats.parsing.grids import is_number_row
from kenken_cp.formats.parsing.lines import (
    DefiniteError,
    Line,
    Lines,
    once_per_line,
    quoted,
    unexpected,
)

_ENTRY = re.compile(rf"(\w{{1,16}})(?: ?([=:]) ?|[,;] ?| |(?={SIGN}))({CLUE})(?:$|[ ,;]+(?=\w))")
ENTRY_EXAMPLE = f"a label and its clue ({CLUE_EXAMPLE})"


class LegendEntry(NamedTuple):
    """`sign` is the `=` or `:` between label and clue, if there is one."""

    label: str
    sign: str | None
    clue: str
    line: Line

    @property
    def has_operator(self) -> bool:
        return not self.clue.isdecimal()


Legend = dict[str, LegendEntry]
CellsByLabel = dict[str, list[Cell]]


def entries_on(line: Line) -> list[LegendEntry]:
    """The entries of a line; none unless all of it is entries."""
    entries, rest = _entries_and_rest(line)
    return [] if rest else entries


@once_per_line
def _entries_and_rest(line: Line) -> tuple[list[LegendEntry], str]:
    """The entries that start a line, and what follows them.

    They are cut short once they repeat labels so much that the puzzle is sure to be refused.
    """
    entries, labels, position = [], set(), 0
    while match := _ENTRY.match(line.text, position):
        entries.append(LegendEntry(match[1], match[2], match[3], line))
        labels.add(match[1])
        position = match.end()
        if len(entries) - len(labels) > MAX_SIZE or len(labels) > MAX_SIZE**2:
            return entries, ""
    return entries, line.text[position:]


@once_per_line
def resembles(line: Line) -> bool:
    """Whether the line starts with a legend entry, and is not a title such as `NY Times 2`."""
    if len(re.findall(r"\b\w{1,2} ?[=:] ?\d", line.text[:1000])) > 2:
        return True
    match = _ENTRY.match(line.text)
    if match is None or is_dimensions(line):
        return False
    label, sign, clue = match.groups()
    is_alone, has_operator = match.end() == len(line.text), not clue.isdecimal()
    if label.isdecimal():
        return has_operator and (is_alone or bool(sign))
    if len(label) == 1:
        return is_alone or has_operator or bool(sign)
    return len(label) == 2 and (sign == "=" or (has_operator and not has_word(clue)))


def add_entries(legend: Legend, line: Line) -> None:
    entries, rest = _entries_and_rest(line)
    if rest:
        raise unexpected(line, ENTRY_EXAMPLE, quoted(rest))
    for entry in entries:
        if (earlier := legend.setdefault(entry.label, entry)) is not entry:
            place = f"after that on line {earlier.line.number}"
            found = f"a second clue for {quoted(entry.label)}, {place}"
            raise unexpected(line, "one for each label", found)


def cages_of(legend: Legend, cells: CellsByLabel) -> list[ParsedCage]:
    """A cage for each entry.

    In `D : 3` the colon either divides or only follows the label, and the other entries tell which:
    it is an operator in a legend that writes `A * 6`, and a separator in one that writes `A: 6*`.
    """
    written = [entry for entry in legend.values() if entry.has_operator]
    separators = {entry.sign for entry in written}
    operator_is_first = any(e.sign is None and e.clue[-1].isdecimal() for e in written)
    cages = []
    for label, entry in legend.items():
        if label not in cells:
            expected = "one of the grid's labels (they are case-sensitive)"
            found = f"a clue for {quoted(label)}, which is not in the grid"
            raise unexpected(entry.line, expected, found)
        text = entry.clue
        if entry.sign and not entry.has_operator and len(cells[label]) > 1:
            is_separator = entry.sign in separators or not written
            if operator_is_first and not is_separator:
                text = entry.sign + text
            elif entry.sign == ":" and operator_is_first == is_separator:
                raise DefiniteError(
                    f"line {entry.line.number}: {quoted(f'{label}:{text}')} can be a "
                    f"division or have a hidden operator; write {text}/ or {text}?"
                )
        clue = parse_clue(text, entry.line)
        assert clue is not None, "an entry holds a clue"
        cages.append(ParsedCage(clue, cells[label], entry.line))
    return cages


@once_per_line
def clues_on(line: Line) -> list[str]:
    """The clues of a line that has nothing else: `12 *`, or `3+ 6* 2`."""
    if is_clue(whole := " ".join(line.words)):
        return [whole]
    are_clues = len(line.words) <= MAX_SIZE**2 and all(map(is_clue, line.words))
    return line.words if are_clues else []


def starts_clue_list(line: Line | None, cells: CellsByLabel) -> bool:
    if line is None or not clues_on(line) or is_number_row(line):
        return False
    return not any(entry.label in cells for entry in entries_on(line)[:1])


def take_clue_list(lines: Lines, in_grid: list[str], notes: list[str]) -> Legend:
    """A legend of clues alone, one for each label in turn. `in_grid` is in reading order."""
    # As people count: 9 before 10, Z before AA, and the case of the first label first.
    starts_small = in_grid[0].islower()
    labels = sorted(in_grid, key=lambda label: (len(label), label.islower() != starts_small, label))
    clues: list[tuple[str, Line]] = []
    while len(clues) < len(labels):
        expected = f"the clue of {quoted(labels[len(clues)])} ({CLUE_EXAMPLE})"
        line = lines.take(expected)
        # A number that is set apart is the next puzzle's size.
        is_size = len(clues) > 1 and line.gap > clues[-1][1].gap and line.text.isdecimal()
        if is_size or not clues_on(line):
            raise unexpected(line, expected)
        clues += [(clue, line) for clue in clues_on(line)]
    below = lines.peek_without_waiting()
    if below and not below.gap and not _could_start_puzzle(below):
        clues += [(clue, below) for clue in clues_on(below)]
    if len(clues) > len(labels):
        raise unexpected(clues[-1][1], f"only {len(labels)} clues, one for each label")
    if labels != in_grid:
        notes.append(
            f"line {clues[0][1].number}: the clues are given to the labels in the order "
            f"{', '.join(labels[:3])} and so on, which is not their order in the grid"
        )
    return {
        label: LegendEntry(label, None, *clue) for label, clue in zip(labels, clues, strict=True)
    }


def _could_start_puzzle(line: Line) -> bool:
    is_title = has_word(line.text) or is_dimensions(line) or line.text.endswith("%")
    return is_title or "".join(line.words).isdecimal()
