"""The rules that can be asked for by name, as in `rules=boxes,diagonals`.

A name is only a short way to give a puzzle's `houses` and `cage_repeats`.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from kenken_cp.core.errors import OptionError, PuzzleError
from kenken_cp.core.geometry import Cells, boxes_of, diagonals_of
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage, Puzzle, cage_name
from kenken_cp.core.quoting import short_repr

RULE_NAMES = ("killer", "boxes", "jigsaw", "diagonals", "no-repeats")

# Names in the order above. With `killer` come those that it stands for.
Rules = tuple[str, ...]


def as_rules(given: str | Iterable[str] | None) -> Rules:
    """From a comma list, or from names. `killer` has boxes unless `jigsaw` takes their place."""
    if isinstance(given, str):
        given = re.findall(r"no[ _-]?repeats|[^\s,;]+", given.lower())
    elif not isinstance(given, Iterable | None):
        raise OptionError(f"rules must be names such as 'killer', not {short_repr(given)}")
    names = set()
    for each in given or ():
        name = (
            re.sub(r"^no[ _]?repeats$", "no-repeats", each.lower()) if isinstance(each, str) else ""
        )
        if name not in RULE_NAMES:
            expected = ", ".join(RULE_NAMES)
            raise OptionError(f"unknown rule {short_repr(each)}; expected some of {expected}")
        names.add(name)
    if {"boxes", "jigsaw"} <= names:
        raise OptionError("a jigsaw's regions take the place of boxes, so ask for only one of them")
    if "killer" in names:
        names |= {"no-repeats"} if "jigsaw" in names else {"no-repeats", "boxes"}
    return tuple(name for name in RULE_NAMES if name in names)


def rules_text(rules: Rules) -> str:
    """The shortest comma list that means these rules."""
    implied = ("boxes", "no-repeats") if "killer" in rules else ()
    return ",".join(name for name in rules if name not in implied)


def houses_for(size: int, rules: Rules) -> tuple[Cells, ...]:
    """The houses that the names alone decide, which a jigsaw's regions are not."""
    if "boxes" in rules and not boxes_of(size):
        raise PuzzleError(f"a {size}x{size} grid cannot be cut into boxes; 4, 6, 8, 9 and 12 can")
    boxes = boxes_of(size) if "boxes" in rules else ()
    return boxes + (diagonals_of(size) if "diagonals" in rules else ())


def with_rules(puzzle: Puzzle, rules: Rules) -> Puzzle:
    """The puzzle with these rules beside its own. In a killer, a bare number is a sum."""
    if not rules:
        return puzzle
    cages = puzzle.cages
    if "killer" in rules:
        cages = tuple(_as_sum(index, cage) for index, cage in enumerate(cages))
    return replace(
        puzzle,
        cages=cages,
        houses=puzzle.houses + houses_for(puzzle.size, rules),
        cage_repeats=puzzle.cage_repeats and "no-repeats" not in rules,
    )


def _as_sum(index: int, cage: Cage) -> Cage:
    if cage.op not in (Op.ADD, Op.GIVEN, Op.HIDDEN):
        raise PuzzleError(
            f"{cage_name(index, cage)} is not a sum, and a killer has only sums; "
            "for other operators the rules are boxes,no-repeats"
        )
    return Cage(Op.ADD, cage.target, cage.cells)


def rules_of(puzzle: Puzzle) -> Rules | None:
    """The names that give exactly this puzzle's houses and cages, or None if no names do."""
    houses, size = set(puzzle.houses), puzzle.size
    names = set() if puzzle.cage_repeats else {"no-repeats"}
    for name, named in ("boxes", boxes_of(size)), ("diagonals", diagonals_of(size)):
        if named and houses.issuperset(named):
            houses.difference_update(named)
            names.add(name)
    if {"boxes", "no-repeats"} <= names and all(c.op in (Op.ADD, Op.GIVEN) for c in puzzle.cages):
        names.add("killer")
    return None if houses else as_rules(names)
