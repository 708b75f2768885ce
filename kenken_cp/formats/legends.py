"""The legend of the `labels` format: entries such as `a=60x`, `a: 36*`, `B 15x` and `A*16`."""

import re
from collections.abc import Collection
from typing import NamedTuple

from kenken_cp.core.limits import MAX_SIZE
from kenken_cp.formats.clues import CLUE, SIGN, Clue, has_word, is_dimensions, parse_clue
from kenken_cp.formats.lines import AmbiguousError, Line, once_per_line, quoted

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
                raise AmbiguousError(
                    f"line {entry.line.number}: {quoted(f'{entry.label}:{text}')} can be a "
                    f"division or have a hidden operator; write {text}/ or {text}?"
                )
        clue = parse_clue(text, entry.line)
        assert clue is not None, "an entry holds a clue"
        clues.append(clue)
    return clues
