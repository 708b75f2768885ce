"""Steps as a numbered list."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

from kenken_cp.cli.output import printable
from kenken_cp.cli.terminal import can_show, drawn_for_stdout
from kenken_cp.core.digit_grids import Entries, PencilMarks
from kenken_cp.core.geometry import Cell
from kenken_cp.core.operators import OPERATORS
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.language.catalogue import Language
from kenken_cp.language.steps import Step, whole_step
from kenken_cp.language.techniques import technique_title

_WIDEST = 100


def print_steps(
    steps: Sequence[Step], words: Language, chosen: Iterable[int] | None = None
) -> None:
    """All the steps, or the whole arguments that end at the `chosen` indices."""
    width = len(str(len(steps)))
    for index in range(len(steps)) if chosen is None else chosen:
        step = steps[index] if chosen is None else whole_step(steps, index)
        print_step(step, words, f"{index + 1:>{width}}. ")


def print_step(step: Step, words: Language, margin: str = "", has_label: bool = True) -> None:
    label = f"[{technique_title(step.technique, words)}] " if has_label else ""
    indent = " " * len(margin)
    if not step.chain:
        first, *rest = step.parts or [step]
        print_wrapped(label + first.text, margin)
        for part in rest:
            print_wrapped(part.text, indent)
        return
    # A trial's text is its chain's, followed by the conclusion.
    print_wrapped(label + step.chain[0].text, margin)
    for inner in step.chain[1:]:
        print_step(inner, words, f"{indent}- ", has_label=False)
    print_wrapped(step.text.rpartition(step.chain[-1].text)[2].lstrip(), indent)


def print_position(
    puzzle: Puzzle, entries: Entries, marks: PencilMarks | None, marked: Iterable[Cell]
) -> None:
    """The grid, with the candidates of the marked cells alone."""
    marked = list(marked)
    candidates = {(r, c): marks[r][c] for r, c in marked if marks and marks[r][c]}
    print(drawn_for_stdout(puzzle, entries, marked, candidates))


def print_wrapped(text: str, margin: str = "") -> None:
    """Only a terminal gets broken lines, so that piped output has one step a line."""
    text = printable(text)
    for symbol, operator in OPERATORS.items():
        if not operator.sign.isascii() and not can_show(operator.sign):
            text = text.replace(operator.sign, symbol)
    if not sys.stdout.isatty():
        print(margin + text)
        return
    width = max(min(shutil.get_terminal_size().columns, _WIDEST), len(margin) + 30)
    indent = " " * len(margin)
    print(
        textwrap.fill(
            text, width, initial_indent=margin, subsequent_indent=indent, break_on_hyphens=False
        )
    )
