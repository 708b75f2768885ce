"""The generator's options, checked once, with the defaults worked out."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from hashlib import blake2b
from typing import Any, cast

from kenken_cp.digits import Digits, are_usual, as_digits, digits_in_words, usual_digits
from kenken_cp.errors import GaveUpError, OptionError, PuzzleError
from kenken_cp.generation.arguments import as_operators, as_switch, as_whole, require_among
from kenken_cp.generation.clues import ClueRules, clue_rules
from kenken_cp.generation.cutting import Region
from kenken_cp.generation.layouts import (
    CageNumbers,
    GivenLayout,
    as_cage_numbers,
    exchangeable_lines,
    regions_of,
)
from kenken_cp.generation.symmetry import SYMMETRIES, Symmetry, symmetry_of
from kenken_cp.limits import MAX_SOLVING_SIZE, MOST_LISTED_CELLS, require_size
from kenken_cp.logic.levels import EASY, LEVELS, MEDIUM
from kenken_cp.model.diagrams import can_be_tried
from kenken_cp.model.forms import primes_up_to
from kenken_cp.operators import CLASSIC, OPERATORS, Op, has_linear_forms
from kenken_cp.puzzle import cell_name
from kenken_cp.results import json_value

USUAL_OPS = "+-*/"
_NEWSPAPER_MAX_CAGE = 4
# Options that 0.1.0 had. Without any other, a seed's puzzles are still the ones that it made.
_FIRST_OPTIONS = frozenset(["unique", "ops", "max_cage", "singles", "regions", "hide_operators"])


class NoSuchLevelError(OptionError, GaveUpError):
    """No puzzle of this size has the level. Programs that expect to see it given up on still do."""


@dataclass(frozen=True)
class Recipe:
    """Raises OptionError for options that are known to be impossible.

    Each option is held in one form, so that equal requests make equal recipes.
    """

    size: int
    unique: bool = True
    ops: str = USUAL_OPS
    max_cage: int | None = None
    singles: int | None = None
    regions: int | None = None
    hide_operators: bool = False
    difficulty: str | None = None
    digits: Iterable[int] | str | None = None
    symmetry: str | None = None
    layout: GivenLayout | None = None
    min_singles: int | None = None

    def __post_init__(self) -> None:
        for name, value in self._normal_forms().items():
            object.__setattr__(self, name, value)
        require_among("difficulty", self.difficulty, LEVELS)
        require_among("symmetry", self.symmetry, SYMMETRIES)
        for why in self._why_no_clues, self._why_not_this_layout, self._why_no_cages:
            self._refuse(why())
        self._refuse(self._why_not_unique() if self.unique else None)
        self._require_level()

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
            most = max(self._most_cells(op, cells) for op in usable)
            return min(self.max_cage or cells, most, max(cells - self.regions + 1, 1))
        most = max(self._most_cells(op, OPERATORS[op].usual_cells) for op in usable)
        return min(self.max_cage or _NEWSPAPER_MAX_CAGE, most, cells)

    def _most_cells(self, op: Op, wanted: int) -> int:
        """The largest cage of up to `wanted` cells that the operator can be solved on."""
        if has_linear_forms(op):
            return wanted
        counts = range(2, min(wanted, OPERATORS[op].most_cells, MOST_LISTED_CELLS) + 1)
        return max([n for n in counts if can_be_tried(op, n, self.clue_rules.digits)], default=1)

    @cached_property
    def most_singles(self) -> int:
        if self.fixed_regions:
            return self._fewest_singles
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
        return max(usual, self._fewest_singles + spare)

    @cached_property
    def _fewest_singles(self) -> int:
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

    def _refuse(self, reason: str | None) -> None:
        if reason is not None:
            raise OptionError(f"no {self.size}x{self.size} puzzle meets these options: {reason}")

    def _why_no_clues(self) -> str | None:
        for op in self.operators:
            name = f"a {OPERATORS[op].name} ({op})"
            if self.grid_digits[0] < 0 and not OPERATORS[op].takes_negative_digits:
                return f"{name} needs digits that are not negative"
            if self.hide_operators and op not in CLASSIC:
                return f"{name} cannot be hidden, since ? stands for + - * / only"
        if self.size > 1 and not self.clue_rules.usable_operators:
            digits = digits_in_words(self.grid_digits)
            return f"no two of the digits {digits:.60} make a clue with {' '.join(self.ops)}"
        return None

    def _why_not_this_layout(self) -> str | None:
        regions, singles = self.fixed_regions, self._fewest_singles
        if not regions:
            return None
        if (side := len(cast("CageNumbers", self.layout))) != self.size:
            return f"the layout is {side}x{side}"
        largest = max(regions, key=len)
        named = f"the layout's cage at {cell_name(divmod(largest[0], side))}"
        if all(self._most_cells(op, len(largest)) < len(largest) for op in self.operators):
            return f"{named} has {len(largest)} cells, too many for {' '.join(self.ops)}"
        if self.max_cage is not None and len(largest) > self.max_cage:
            return f"{named} has {len(largest)} cells, and max-cage allows {self.max_cage}"
        if self.regions not in (None, len(regions)):
            return f"the layout has {len(regions)} cages, not {self.regions}"
        if singles < (self.min_singles or 0) or (
            self.singles is not None and singles > self.singles
        ):
            return f"the layout's number of single cells is {singles}"
        if self.cage_symmetry and not self.cage_symmetry.keeps(regions):
            return f"the layout does not have {self.symmetry} symmetry"
        return None

    def _why_no_cages(self) -> str | None:
        cells, least = self.size**2, self.min_singles or 0
        if least > min(cells, self.regions or cells):
            return f"{min(cells, self.regions or cells)} cages cannot include {least} single cells"
        if self.regions is not None and self.regions > cells:
            return f"{cells} cells cannot make {self.regions} regions"
        if self.regions is not None and least + (self.regions - least) * self.largest_cage < cells:
            return (
                f"{self.regions} regions of at most {self.largest_cage} cells"
                f"{f', {least} of them single,' if least else ''} cannot cover {cells} cells"
            )
        if self._fewest_singles > self.most_singles:
            return (
                f"such cages leave at least {self._fewest_singles} single cells, "
                f"and singles allows {self.most_singles}"
            )
        return None

    def _why_not_unique(self) -> str | None:
        if self.size > 1 and self.regions == 1:
            return "with one region, every Latin square is a solution"
        if lines := self.layout and exchangeable_lines(cast("CageNumbers", self.layout)):
            return f"whatever the layout's clues, exchanging {lines} gives a second solution"
        # On an even grid, pairs leave an even number of cells.
        has_no_single = self.most_singles < (2 if self.largest_cage == 2 else 1)
        has_no_single &= self.size % 2 == 0
        digits = self.grid_digits
        ends = digits[0] + digits[-1]
        if self.size == 2 and has_no_single:
            return (
                f"without a single cell, exchanging {digits[0]} and {digits[1]} "
                "gives a second solution"
            )
        is_reversible = all(ends - digit in digits for digit in digits)
        if self.ops == "-" and self.largest_cage == 2 and has_no_single and is_reversible:
            return (
                "with differences alone and no single cell, replacing each digit d by "
                f"{ends} - d gives a second solution"
            )
        return None

    def _require_level(self) -> None:
        if self.difficulty is not None and not self.unique:
            self._refuse("a difficulty needs a unique solution")
        if self.difficulty in (None, EASY):
            return
        if self.size < 3 or self.largest_cage == 1:
            self._refuse(f"every such puzzle is {EASY}")
        # Found by grading every unique 3x3, with its operators shown and with them hidden.
        is_classic = self.digits is None and CLASSIC.issuperset(self.operators)
        if self.size == 3 and is_classic and self.difficulty != MEDIUM:
            raise NoSuchLevelError(
                f"no {self.difficulty} 3x3 puzzle exists: every one is {EASY} or {MEDIUM}"
            )
