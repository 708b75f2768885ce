"""What `hint` and `explain` say around their steps."""

from collections.abc import Sequence
from itertools import groupby

from kenken_cp.core.geometry import Cell, cell_name, cell_names
from kenken_cp.language.catalogue import Language, later
from kenken_cp.language.names import level_name, number
from kenken_cp.language.steps import Step

SEVERAL_SOLUTIONS = later("The puzzle has several solutions, so no reasoning leads to just one.")
NO_LEVEL = later("The puzzle has exactly one solution, but no level: {reason}.")
NO_HINT = later("No hint: {reason}.")
COMPLETE = later("The grid is complete and right.")
RIGHT_SO_FAR = later("Right so far.")
STILL_EMPTY = later("The grid is still empty.")


def mistakes(wrong: Sequence[Cell], lacking: Sequence[Cell], words: Language) -> str:
    """Of the cells with a wrong entry, and those whose marks lack the right digit."""
    entries = words.say_plural(
        "One entry is wrong: {cells}.",
        "{count} entries are wrong: {cells}.",
        len(wrong),
        cells=cell_names(wrong),
    )
    marks = words.say(
        "The pencil marks leave out the right digit in {cells}.", cells=cell_names(lacking)
    )
    return " ".join([text for text, cells in ((entries, wrong), (marks, lacking)) if cells])


def look_at(cells: Sequence[Cell], words: Language) -> str:
    return words.say("Look at {cells}.", cells=cell_names(cells))


def what_to_do(step: Step, words: Language) -> str:
    if step.placed:
        row, column, digit = step.placed[0]
        return words.say(
            "Write {digit} in {cell}.", digit=number(digit), cell=cell_name((row, column))
        )
    cells_of: dict[str, list[Cell]] = {}
    for cell, candidates in groupby(step.eliminated, key=lambda candidate: candidate[:2]):
        cells_of.setdefault(words.all_of(number(d) for *_, d in candidates), []).append(cell)
    return " ".join(
        words.say("Rule out {digits} in {cells}.", digits=digits, cells=cell_names(cells))
        for digits, cells in cells_of.items()
    )


def offer_of_marks(option: str, words: Language) -> str:
    return words.say("That is a long way. To go one step at a time, use {option}", option=option)


def heading(level: str, score: int | None, words: Language) -> str:
    return words.say("{level}, score {score}", level=level_name(level, words), score=score)


def section_headings(words: Language) -> tuple[str, str]:
    return words.say("The steps that crack it:"), words.say("From the start:")
