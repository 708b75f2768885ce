"""A legend of the `labels` format that has only clues, in the order of the labels."""

from kenken_cp.core.geometry import Cell
from kenken_cp.core.limits import MAX_SIZE
from kenken_cp.formats.clues import CLUE_EXAMPLE, has_word, is_clue, is_dimensions
from kenken_cp.formats.grids import are_numbers
from kenken_cp.formats.legends import Legend, LegendEntry, entries_on
from kenken_cp.formats.lines import Line, Lines, once_per_line, quoted, unexpected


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
    return "".join(line.words).isdecimal() or has_word(line.text) or is_dimensions(line)
