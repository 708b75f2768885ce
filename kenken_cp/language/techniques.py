"""The guide to the techniques: what each is called, how it works, and an example."""

import tomllib
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.core.rules import as_rules, with_rules
from kenken_cp.engine.choice import engine_for
from kenken_cp.language.catalogue import Language, later
from kenken_cp.language.steps import Step, first_use_in
from kenken_cp.logic.ladder import TRIAL
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques import PLACING, TECHNIQUES, techniques_for
from kenken_cp.model.model import Model

# Translators: the names of techniques, as within a sentence. Use those that your players know.
_SUMMARIES = {
    later("given"): later("A cage of one cell holds its clue."),
    later("naked single"): later("When only one digit is left for a cell, write it in."),
    later("hidden single"): later(
        "When a row, column or box has only one place left for a digit, write it there."
    ),
    later("cage digits"): later(
        "List the ways to make a cage's clue. A digit that is in none of them cannot go in the "
        "cage."
    ),
    later("cage combinations"): later(
        "List the sets of different digits that make a cage's clue. A digit that is in none of "
        "them cannot go in the cage."
    ),
    later("rule of 45"): later(
        "Every row, column and box has the same sum: 45, for the digits 1 to 9. When its cages "
        "leave just one cell over, or just one cell sticks out, the difference is that cell's "
        "digit."
    ),
    later("cage candidates"): later(
        "Match the ways to make a cage against the pencil marks of its cells. A cell keeps only "
        "the digits that some way puts there."
    ),
    later("cage claim"): later(
        "When every way to fill a cage puts a digit in the same row, column or box, that digit "
        "goes nowhere else in it."
    ),
    later("box and line"): later(
        "When all of a box's places for a digit lie in one line, the rest of that line loses the "
        "digit. The same holds from a line to a box, and from either to a cage without repeats."
    ),
    later("innies and outies"): later(
        "Use the rule of 45 on up to three rows, columns or boxes. The one or two cells left over "
        "inside (innies) or sticking out (outies) have a known sum."
    ),
    later("line sum"): later(
        "A row, column or box holds each digit once, so its sum is known. Take away what the "
        "other cages give, and see what is left for one cage."
    ),
    later("line product"): later(
        "A row, column or box holds each digit once, so its product is known. See which factors "
        "the other cages take, and which are left for one cage."
    ),
    later("naked subset"): later(
        "When two to four cells of a row, column or box have just as many candidates between "
        "them, its other cells lose those digits."
    ),
    later("hidden subset"): later(
        "When two to four digits have just as many places in a row, column or box, those cells "
        "lose their other candidates."
    ),
    later("hidden cage"): later(
        "Three innies or outies of up to three rows, columns or boxes have a known sum. Treat "
        "them as one more cage, and work out its combinations."
    ),
    later("cage clash"): later(
        "A way to fill one cage is out if it takes the digits that another cage needs in the same "
        "row, column or box."
    ),
    later("parity"): later(
        "The sum of a few lines is known to be odd or even. When you know which it is for all "
        "their cages but one, you know it for that one too."
    ),
    later("multi-line sum"): later(
        "Add up two or three neighbouring rows or columns. Take away what the other cages give, "
        "and see what is left for one cage."
    ),
    later("multi-line product"): later(
        "Count one prime factor, such as the 5s, in two or three neighbouring rows or columns. "
        "Take away those of the other cages, and see what is left for one cage."
    ),
    later("large hidden cage"): later(
        "Up to five innies or outies of a still larger area have a known sum. Treat them as one "
        "more cage, and work out its combinations."
    ),
    later("fish"): later(
        "When two to four rows can put a digit only in just as many columns, the rest of those "
        "columns lose it. The same holds with rows and columns exchanged."
    ),
    later("forcing chain"): later(
        "Take a cell with two candidates, and follow what each forces in other such cells. "
        "Whatever both rule out is out."
    ),
    later("trial"): later(
        "Suppose a candidate, and go on solving. If that ends in a contradiction, the candidate "
        "is out."
    ),
}
later("placed digit")  # not on the ladder, so it has a title and no entry


class GuideEntry(NamedTuple):
    """`name` is as in a step's `technique`. The `title` and the `summary` are translated.

    The generator can be asked for one that `can_be_hardest`.
    """

    name: str
    level: str
    title: str
    summary: str
    can_be_hardest: bool
    is_for_kenken: bool
    is_for_killer: bool


def technique_guide(words: Language) -> list[GuideEntry]:
    """The lightest first."""
    kenken = techniques_for(has_houses=False, repeats=True, has_only_sums=False)
    killer = techniques_for(has_houses=True, repeats=False, has_only_sums=True)
    return [
        GuideEntry(
            technique.name,
            technique.level,
            technique_title(technique.name, words),
            words.say(_SUMMARIES[technique.name]),
            technique not in PLACING,
            technique in (*kenken, TRIAL),
            technique in (*killer, TRIAL),
        )
        for technique in (*TECHNIQUES, TRIAL)
    ]


def technique_title(name: str, words: Language) -> str:
    """A technique's name is its title in English."""
    return words.say(name)


def example_of(name: str, words: Language, killer: bool = False) -> tuple[Puzzle, Step]:
    """A small puzzle and its step with the technique: of the kind asked for, if there is one."""
    examples = tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))
    is_killer = name in examples["killer"] and (killer or name not in examples["kenken"])
    rows, clues = map(str.split, examples["killer" if is_killer else "kenken"][name].split(":"))
    cages = []
    for letter, clue in zip(ascii_lowercase, clues, strict=False):
        cells = [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == letter]
        op, target = ("=", clue) if clue.isdigit() else (clue[-1], clue[:-1])
        cages.append(Cage(op, int(target), cells))
    puzzle = with_rules(Puzzle(len(rows), cages), as_rules("killer" if is_killer else None))
    engine = engine_for(Model.of(puzzle))
    solution = [mask.bit_length() - 1 for mask in next(engine.solutions())]
    step = first_use_in(Position(engine, solution), name, words)
    assert step, "each example needs its technique"
    return puzzle, step
