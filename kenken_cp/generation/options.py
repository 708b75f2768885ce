"""The generator's options, and the limits on cages that follow from them."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from hashlib import blake2b
from typing import Annotated, Any, cast

from kenken_cp.core.declared_options import Option
from kenken_cp.core.digit_grids import placed_digits
from kenken_cp.core.digits import Digits, are_usual, as_digits, usual_digits
from kenken_cp.core.errors import OptionError, PuzzleError
from kenken_cp.core.geometry import Cell, Cells, geometry, pieces
from kenken_cp.core.limits import MAX_SOLVING_SIZE, MOST_LISTED_CELLS, require_among, require_size
from kenken_cp.core.operators import CLASSIC, OPERATORS, Op, has_linear_forms, visible_operators
from kenken_cp.core.results import json_value
from kenken_cp.core.rules import RULE_NAMES, Rules, as_rules, houses_for, rules_text
from kenken_cp.formats.layouts import Layout
from kenken_cp.generation.arguments import as_operators, as_switch, as_technique, as_whole
from kenken_cp.generation.fixed_cages import GivenLayout, as_layout, is_killer_layout, layout_record
from kenken_cp.generation.parts.clue_rules import ClueRules, clue_rules
from kenken_cp.generation.parts.cutting import Region
from kenken_cp.generation.parts.symmetry import SYMMETRIES, Symmetry, symmetry_of
from kenken_cp.logic.levels import LEVELS
from kenken_cp.logic.techniques import GIVEN, NAKED_SINGLE
from kenken_cp.model.digit_choices import can_be_tried
from kenken_cp.model.forms import primes_up_to
from kenken_cp.model.masks import digit_set

USUAL_OPS = "+-*/"
_NEWSPAPER_MAX_CAGE = 4
_KILLER_MAX_CAGE = 5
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
        int | None,
        Option("The most cells in a cage. By default 4, or 5 in a killer.", "K", least=1),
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
            "Keep the cages of this puzzle, or grid of labels. A cell labelled . is left free.",
            "FILE",
            advanced=True,
            names_file=True,
        ),
    ] = None
    min_singles: Annotated[
        int | None, Option("The fewest one-cell cages.", "K", least=0, advanced=True)
    ] = None

    rules: Annotated[
        Iterable[str] | str | None,
        Option(f"Further rules: a comma list of {', '.join(RULE_NAMES)}.", "RULES"),
    ] = None
    keep_clues: Annotated[bool, Option("Keep the layout's clues too.", advanced=True)] = False
    max_target: Annotated[
        int | None, Option("The largest number in a clue.", "K", least=1, advanced=True)
    ] = None
    technique: Annotated[
        str | None,
        Option("The hardest technique that is needed, as `grade` names it.", "NAME", advanced=True),
    ] = None

    def __post_init__(self) -> None:
        for name, value in self._normal_forms().items():
            object.__setattr__(self, name, value)
        for name, known in ("difficulty", LEVELS), ("symmetry", SYMMETRIES):
            if (value := getattr(self, name)) is not None:
                require_among(name, value, known)

    def _normal_forms(self) -> dict[str, Any]:
        size, unique = as_whole("size", self.size), as_switch("unique", self.unique)
        require_size(size)
        if unique:
            require_size(size, MAX_SOLVING_SIZE, "a puzzle that is proved unique")
        leasts = {"max_cage": 1, "singles": 0, "regions": 1, "min_singles": 0, "max_target": 1}
        counts = {
            name: as_whole(name.replace("_", "-"), value, least)
            for name, least in leasts.items()
            if (value := getattr(self, name)) is not None
        }
        layout = None if self.layout is None else as_layout(self.layout)
        keep_clues = as_switch("keep-clues", self.keep_clues)
        rules = as_rules([*as_rules(self.rules), *(layout.rules if layout else ())])
        given = layout.digits if self.digits is None and layout and keep_clues else self.digits
        try:
            digits = usual_digits(size) if given is None else as_digits(given, size)
            houses_for(size, rules)
        except PuzzleError as error:
            raise OptionError(error.reason) from None
        ops = as_operators(self.ops)
        technique = None if self.technique is None else as_technique(self.technique)
        if technique in (GIVEN, NAKED_SINGLE) and not (layout or counts.keys() - {"max_target"}):
            counts["min_singles"] = size * size * 3 // 4  # with fewer, some cage must be worked out
        is_killer = "killer" in rules or (layout is not None and is_killer_layout(layout))
        return counts | {
            "size": size,
            "unique": unique,
            "ops": "+" if is_killer and ops == USUAL_OPS else ops,
            "hide_operators": as_switch("hide-operators", self.hide_operators),
            "digits": None if are_usual(digits) else digits,
            "layout": layout,
            "keep_clues": keep_clues,
            "technique": technique and technique.name,
            "difficulty": self.difficulty or (technique and technique.level),
            "rules": rules_text(rules) or None,
            "min_singles": counts.get("min_singles") or None,
        }

    def __getstate__(self) -> dict[str, Any]:
        """A worker works the rest out again."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def options(self) -> dict[str, Any]:
        """As JSON, and only those that differ from the default: a new option changes no record."""
        return {
            field.name: layout_record(value, self.grid_digits, self.keep_clues)
            if field.name == "layout"
            else json_value(value)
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
    def named_rules(self) -> Rules:
        return as_rules(self.rules)

    @cached_property
    def fixed(self) -> Layout:
        """What the setter has decided. Without a layout, that is nothing."""
        layout = cast("Layout | None", self.layout) or Layout(self.size, ())
        return layout if self.keep_clues else layout._replace(clues=(), givens=None)

    @cached_property
    def houses(self) -> tuple[Cells, ...]:
        """All but the regions of a jigsaw that is still to be cut."""
        return tuple(dict.fromkeys(self.fixed.houses + houses_for(self.size, self.named_rules)))

    @cached_property
    def cuts_jigsaw(self) -> bool:
        return "jigsaw" in self.named_rules and not geometry(self.size, self.houses).regions

    @cached_property
    def cage_repeats(self) -> bool:
        return self.fixed.cage_repeats and "no-repeats" not in self.named_rules

    @cached_property
    def givens(self) -> dict[Cell, int]:
        return placed_digits(self.fixed.givens)

    @cached_property
    def has_sudoku_rules(self) -> bool:
        return bool(self.rules or self.houses or self.givens or not self.cage_repeats)

    @cached_property
    def is_killer(self) -> bool:
        return self.ops == "+" and not self.cage_repeats and bool(self.houses or self.cuts_jigsaw)

    @cached_property
    def clue_rules(self) -> ClueRules:
        # A whole layout must go on getting the clues that its seeds always gave.
        is_setters = self.layout and (self.free_cells or self.keep_clues or self.has_sudoku_rules)
        return clue_rules(
            digit_set(self.grid_digits),
            self.operators,
            self.hide_operators,
            on_any_cage=self.regions is not None and self.layout is None,
            cage_repeats=self.cage_repeats,
            max_target=self.max_target,
            plain_targets=bool(is_setters),
        )

    @cached_property
    def cage_symmetry(self) -> Symmetry | None:
        return None if self.symmetry is None else symmetry_of(self.symmetry, self.size)

    @cached_property
    def fixed_regions(self) -> list[Region]:
        """The layout's cages, as cell numbers."""
        return [[r * self.size + c for r, c in cells] for cells in self.fixed.cages]

    @cached_property
    def free_cells(self) -> list[int]:
        """Those that the generator cuts into cages."""
        return sorted(set(range(self.size**2)).difference(*self.fixed_regions))

    @cached_property
    def free_patches(self) -> list[list[Cell]]:
        return [*pieces(divmod(cell, self.size) for cell in self.free_cells)]

    @cached_property
    def largest_cage(self) -> int:
        """Of those that the generator cuts, if it cuts any."""
        if not (cells := len(self.free_cells)):
            return max(map(len, self.fixed_regions))
        usable = self.clue_rules.usable_operators or self.operators
        widest = cells if self.cage_repeats else min(cells, self.size)
        if self.regions is not None:
            most = max(self.most_cells_for(op, widest) for op in usable)
            others = self.regions - len(self.fixed_regions) - 1
            return min(self.max_cage or cells, most, widest, max(cells - others, 1))
        most = max(self.most_cells_for(op, OPERATORS[op].usual_cells) for op in usable)
        usual = _KILLER_MAX_CAGE if self.is_killer else _NEWSPAPER_MAX_CAGE
        return min(self.max_cage or usual, most, widest)

    def most_cells_for(self, op: Op, wanted: int) -> int:
        """The largest cage of up to `wanted` cells that the operator can be solved on."""
        if has_linear_forms(op):
            return wanted
        counts = range(2, min(wanted, OPERATORS[op].most_cells, MOST_LISTED_CELLS) + 1)
        return max([n for n in counts if can_be_tried(op, n, self.clue_rules.digits)], default=1)

    @cached_property
    def most_singles(self) -> int:
        if not self.free_cells:
            return self.fewest_singles
        if self.singles is not None:
            return self.singles
        usual = 2 if self.is_killer else (self.size + 1) // 2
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
            drawn = sum(len(region) == 1 for region in self.fixed_regions)
            if not self.free_cells:
                return drawn
            if self.largest_cage == 1:
                return drawn + len(self.free_cells)
            lone = [patch for patch in self.free_patches if len(patch) == 1]
            return max(drawn + len(lone), self.min_singles or 0)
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
