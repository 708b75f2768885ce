"""The lines under a grid: its digits, rules that no line shows, and clues too long for a cage."""

from collections.abc import Iterator
from itertools import count, product
from string import ascii_lowercase
from typing import NamedTuple

from kenken_cp.core.digits import Digits, are_usual, is_a_run
from kenken_cp.core.geometry import Cell, cell_name


class NoteWording(NamedTuple):
    digits: str = "Digits: {digits}"
    run: str = "{first} to {last}"
    long_clue: str = "{mark} at {cell}: {clue}"
    no_repeats: str = "No digit repeats in a cage."
    letters: str = "No digit repeats among the cells that share a letter."

    def listed(self, digits: Digits) -> str:
        """`0 to 5` or `2, 3, 5, 7`."""
        if is_a_run(digits) and len(digits) > 2:
            return self.run.format(first=printed(digits[0]), last=printed(digits[-1]))
        return ", ".join(map(printed, digits))

    def digits_notes(self, digits: Digits) -> list[str]:
        """No note for the digits 1 to N."""
        return [] if are_usual(digits) else [self.digits.format(digits=self.listed(digits))]

    def clue_note(self, mark: str, cell: Cell, clue: str) -> str:
        return self.long_clue.format(mark=mark, cell=cell_name(cell), clue=clue)


ENGLISH_NOTES = NoteWording()


def printed(number: int) -> str:
    return str(number).replace("-", "−")


def letter_names() -> Iterator[str]:
    """a to z, then aa."""
    for length in count(1):
        yield from map("".join, product(ascii_lowercase, repeat=length))


def note_marks() -> Iterator[str]:
    """What stands in for each clue that has to be printed under the grid."""
    return (f"({name})" for name in letter_names())
