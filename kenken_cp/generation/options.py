"""The generator's options, and the limits on cages that follow from them."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from hashlib import blake2b
from typing import Annotated, Any, cast

from kenken_cp.core.declared_options import Option
from kenken_cp.core.digits import Digits, are_usual, as_digits, usual_digits
from kenken_cp.core.errors import OptionError, PuzzleError
from kenken_cp.core.limits import MAX_SOLVING_SIZE, MOST_LISTED_CELLS, require_size
from kenken_cp.core.operators import CLASSIC, OPERATORS, Op, has_linear_forms, visible_operators
from kenken_cp.core.results import json_value
from kenken_cp.generation.arguments import as_operators, as_switch, as_whole, require_among
from kenken_cp.generation.fixed_cages import (
    CageNumbers,
    GivenLayout,
    as_cage_numbers,
    regions_of,
)
from kenken_cp.generation.parts.clue_rules import ClueRules, clue_rules
from kenken_cp.generation.parts.cutting import Region
from kenken_cp.generation.parts.symmetry import SYMMETRIES, Symmetry, symmetry_of
from kenken_cp.logic.levels import LEVELS
from kenken_cp.model.diagrams import can_be_tried
from kenken_cp.model.forms import primes_up_to

USUAL_OPS = "+-*/"
_NEWSPAPER_MAX_CAGE = 4
# Options that 0.1.0 had. Without any other, a seed's puzzles are still the ones that it made.
_FIRST_OPTIONS = frozenset(["unique", "ops", "max_cage", "singles", "regions", "hide_operators"])


@dataclass(frozen=True)
class Options:
    """Each is held in one form, so that equal requests are equal. A Recipe also checks them."""

    size: int
    unique: Annotated[bool, Option("Prove that there is exactly one solution.", advanced=True)] = (
        True
    )
    ops: Annotated[
        str,
        Option(f"The operators that clues may have, from {' '.join(visible_operators())}.", "OPS"),
    ] = USUAL_OPS
    max_cage: Annotated[
        int | None, Option("The most cells in a cage. By default 4.", "K", least=1)
    ] = None
    singles: Annotated[
        int | None,
        Option("The most one-cell cages. By default half the size.", "K", least=0, advanced=True),
    ] = None
    regions: Annotated[
        int | None, Option("The exact number of cages.", "K", least=1, advanced=True)
    ] = None
    hide_operators: Annotated[bool, Option("Show targets without their operators.")] = False
    difficulty: Annotated[str | None, Option("The level.", "LEVEL", LEVELS)] = None
    digits: Annotated[
        Iterable[int] | str | None, Option("The digits, if they are not 1 to N.", "0..5|2,3,5,7")
    ] = None
    symmetry: Annotated[
        str | None, Option("Make the cages symmetric.", "KIND", tuple(SYMMETRIES), advanced=True)
    ] = None
    layout: Annotated[
        GivenLayout | None,
        Option(
            "Keep the cages of this grid of labels, or puzzle.",
            "FILE",
            advanced=True,
            names_file=True,
        ),
    ] = None
    min_singles: Annotated[
        int | None, Option("The fewest one-cell cages.", "K", least=0, advanced=True)
    ] = None

    def __post_init__(self) -> None:
        for name, value in self._normal_forms().items():
            object.__setattr__(self, name, value)
        require_among("difficulty", self.difficulty, LEVELS)
        require_among("symmetry", self.symmetry, SYMMETRIES)

    def _normal_forms(self) -> dict[str, Any]:
        size, unique = as_whole("size", self.size), as_switch("unique", self.unique)
        require_size(size)
        if unique:
            require_size(size, MAX_SOLVING_SIZE, "a puzzle that is proved unique")
        counts = {
            name: as_whole(name.replace("_", "-"), value, least)
            for name, least in [("max_cage", 1), ("singles", 0), ("regions", 1), ("min_singles", 0)]
            if (value := getattr(self, name)) is not None
        }
        try:
            digits = usual_digits(size) if self.digits is None else as_digits(self.digits, size)
        except PuzzleError as error:
            raise OptionError(error.reason) from None
        return counts | {
            "size": size,
            "unique": unique,
            "ops": as_operators(self.ops),
            "hide_operators": as_switch("hide-operators", self.hide_operators),
            "digits": None if are_usual(digits) else digits,
            "layout": None if self.layout is None else as_cage_numbers(self.layout),
            "min_singles": counts.get("min_singles") or None,
        }

    def __getstate__(self) -> dict[str, Any]:
        """A worker works the rest out again."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def options(self) -> dict[str, Any]:
        """As JSON, and only those that differ from the default: a new option changes no record."""
        return {
            field.name: json_value(value)
            for field in fields(self)
            if field.name != "size" and (value := getattr(self, field.name)) != field.default
        }

    @cached_property
    def stream_name(self) -> str:
        """What sets these puzzles apart from a seed's others, in their ids and random numbers.

        Or one day's easy puzzle would have the solution of that day's hard one.
        """
        if _FIRST_OPTIONS.issuperset(self.options) and CLASSIC.issuperset(self.operators):
            return ""
        others = {name: value for name, value in self.options.items() if name != "difficulty"}
        digest = blake2b(repr(others).encode(), digest_size=4).hexdigest() if others else None
        return "-".join(filter(None, [self.difficulty, digest]))

    @cached_property
    def operators(self) -> tuple[Op, ...]:
        return tuple(map(Op, self.ops))

    @cached_property
    def grid_digits(self) -> Digits:
        return cast("Digits | None", self.digits) or usual_digits(self.size)

    @cached_property
    def clue_rules(self) -> ClueRules:
        on_any_cage = self.regions is not None and self.layout is None
        return clue_rules(self.grid_digits, self.operators, self.hide_operators, on_any_cage)

    @cached_property
    def cage_symmetry(self) -> Symmetry | None:
        return None if self.symmetry is None else symmetry_of(self.symmetry, self.size)

    @cached_property
    def fixed_regions(self) -> list[Region]:
        """The layout's cages; empty if there is no layout."""
        return regions_of(cast("CageNumbers", self.layout or ()))

    @cached_property
    def largest_cage(self) -> int:
        cells = self.size**2
        if self.fixed_regions:
            return max(map(len, self.fixed_regions))
        usable = self.clue_rules.usable_operators or self.operators
        if self.regions is not None:
            most = max(self.most_cells_for(op, cells) for op in usable)
            return min(self.max_cage or cells, most, max(cells - self.regions + 1, 1))
        most = max(self.most_cells_for(op, OPERATORS[op].usual_cells) for op in usable)
        return min(self.max_cage or _NEWSPAPER_MAX_CAGE, most, cells)

    def most_cells_for(self, op: Op, wanted: int) -> int:
        """The largest cage of up to `wanted` cells that the operator can be solved on."""
        if has_linear_forms(op):
            return wanted
        counts = range(2, min(wanted, OPERATORS[op].most_cells, MOST_LISTED_CELLS) + 1)
        return max([n for n in counts if can_be_tried(op, n, self.clue_rules.digits)], default=1)

    @cached_property
    def most_singles(self) -> int:
        if self.fixed_regions:
            return self.fewest_singles
        if self.singles is not None:
            return self.singles
        usual = (self.size + 1) // 2
        if self.clue_rules.usable_operators == (Op.DIV,) and (self.size > 4 or self.digits):
            usual = self.size**2  # so few pairs divide that most cells are left over
        elif self.size == 2 and self.symmetry:
            usual = 4
        elif self.size == 2 and self.largest_cage == 2:
            usual = 2  # pairs cannot leave just one, and with none there are two solutions
        spare = 0
        if symmetry := self.cage_symmetry:
            # Singles come several at a time, and those on an axis may leave others unpaired.
            spare = symmetry.order + symmetry.forced_singles(self.largest_cage)
        return max(usual, self.fewest_singles + spare)

    @cached_property
    def fewest_singles(self) -> int:
        size, cells = self.size, self.size**2
        if self.fixed_regions:
            return sum(len(region) == 1 for region in self.fixed_regions)
        if self.largest_cage == 1:
            return cells
        fewest = max(2 * (self.regions or 0) - cells, self.min_singles or 0)
        if self.cage_symmetry:
            fewest = max(fewest, self.cage_symmetry.forced_singles(self.largest_cage))
        if fewest == cells - 1 > 0:
            return cells  # the last cell has no partner
        if self.largest_cage == 2:
            fewest += (cells - fewest) % 2
        if self.ops == "/" and self.largest_cage == 2 and self.digits is None:
            # A prime above size / 2 divides evenly with 1 alone, and the ones go round only once.
            lonely = sum(2 * prime > size for prime in primes_up_to(size))
            fewest = max(fewest, (lonely - 1) * size)
        return fewest
