"""Steps as a numbered list."""

import shutil
import sys
import textwrap
from collections.abc import Sequence

from kenken_cp.logic.steps import Step

_WIDEST = 100


def print_steps(steps: Sequence[Step]) -> None:
    width = len(str(len(steps)))
    for number, step in enumerate(steps, 1):
        _print_step(step, f"{number:>{width}}. ", f"[{step.technique}] ")


def _print_step(step: Step, margin: str, label: str = "") -> None:
    if not step.chain:
        print_wrapped(label + step.text, margin)
        return
    # A trial's text is its chain's, followed by the conclusion.
    indent = " " * len(margin)
    print_wrapped(label + step.chain[0].text, margin)
    for inner in step.chain[1:]:
        _print_step(inner, f"{indent}- ")
    print_wrapped(step.text.rpartition(step.chain[-1].text)[2].lstrip(), indent)


def print_wrapped(text: str, margin: str = "") -> None:
    """Only a terminal gets broken lines, so that piped output has one step a line."""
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
