"""The legend of the `labels` format: entries such as `a: 36*` and `A*16`, or clues alone."""

import re
from collections.abc import Collection
from typing import NamedTuple

from kenken_cp.core.geometry import Cell
from kenken_cp.core.limits import MAX_SIZE
from kenken_cp.formats.parsing.clues import (
    CLUE,
    CLUE_EXAMPLE,
    SIGN,
    Clue,
    has_word,
    is_clue,
    is_dimensions,
    parse_clue,
)
from kenken_cp.formats.parsing.grids import are_numbers
from kenken_cp.formats.parsing.lines import (
    DefiniteError,
    Line,
    Lines,
    once_per_line,
    quoted,
    unexpected,
)

_ENTRY = re.compile(rf"(\w{{1,16}})(?: ?([=:]) ?|[,;] ?| |(?={SIGN}))({CLUE})(?:$|[ ,;]+(?=\w))")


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


def entries_on(line: Line) -> list[LegendEntry]:
    """The entries of a line; none unless all of it is entries."""
    entries, rest = entries_and_rest(line)
    return [] if rest else entries


@once_per_line
def entries_and_rest(line: Line) -> tuple[list[LegendEntry], str]:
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


def clues_of(entries: Collection[LegendEntry], shared_labels: Collection[str]) -> list[Clue]:
    """The entries' clues. `shared_labels` are those on several cells.

    In `D : 3` the colon either divides or only follows the label, and the other entries tell which:
    it is an operator in a legend that writes `A * 6`, and a separator in one that writes `A: 6*`.
    """
    written = [entry for entry in entries if entry.has_operator]
    separators = {entry.sign for entry in written}
    operator_is_first = any(e.sign is None and e.clue[-1].isdecimal() for e in written)
    clues = []
    for entry in entries:
        text = entry.clue
        if entry.sign and not entry.has_operator and entry.label in shared_labels:
            is_separator = entry.sign in separators or not written
            if operator_is_first and not is_separator:
                text = entry.sign + text
            elif entry.sign == ":" and operator_is_first == is_separator:
                raise DefiniteError(
                    f"line {entry.line.number}: {quoted(f'{entry.label}:{text}')} can be a "
                    f"division or have a hidden operator; write {text}/ or {text}?"
                )
        clue = parse_clue(text, entry.line)
        assert clue is not None, "an entry holds a clue"
        clues.append(clue)
    return clues


@once_per_line
def clues_on(line: Line) -> list[str]:
    """The clues of a line that has nothing else: `12 *`, or `3+ 6* 2`."""
    if is_clue(whole := " ".join(line.words)):
        return [whole]
    are_clues = len(line.words) <= MAX_SIZE**2 and all(map(is_clue, line.words))
    return line.words if are_clues else []


def starts_clue_list(line: Line | None, cells: dict[str, list[Cell]]) -> bool:
    if line is None or not clues_on(line):
        return False
    entries = entries_on(line)
    is_row = len(line.words) > 1 and are_numbers(line.words, len(line.words))
    return not is_row and not (entries and entries[0].label in cells)


def take_clue_list(lines: Lines, in_grid: list[str], notes: list[str]) -> Legend:
    """A legend of clues alone, one for each label in turn. `in_grid` is in reading order."""
    labels = _in_order(in_grid)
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
    if len(clues) > len(labels) or not clues:
        line = clues[-1][1] if clues else lines.take("a clue")
        raise unexpected(line, f"only {len(labels)} clues, one for each label")
    if labels != in_grid:
        notes.append(
            f"line {clues[0][1].number}: the clues are given to the labels in the order "
            f"{', '.join(labels[:3])} and so on, which is not their order in the grid"
        )
    return {
        label: LegendEntry(label, None, *clue) for label, clue in zip(labels, clues, strict=True)
    }


def _in_order(labels: list[str]) -> list[str]:
    """As people count: 9 before 10, Z before AA, and the case of the first label first."""
    starts_small = bool(labels) and labels[0].islower()
    return sorted(labels, key=lambda label: (len(label), label.islower() != starts_small, label))


def _could_start_puzzle(line: Line) -> bool:
    is_title = has_word(line.text) or is_dimensions(line) or line.text.endswith("%")
    return is_title or "".join(line.words).isdecimal()
