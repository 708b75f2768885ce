"""Options that the generator may try to meet: those known to be impossible are refused."""

from functools import cached_property
from typing import cast

from kenken_cp.core.advice import Advice, AdvisedWarning
from kenken_cp.core.digits import digits_in_words
from kenken_cp.core.errors import GaveUpError, OptionError
from kenken_cp.core.geometry import cell_name, geometry
from kenken_cp.core.operators import CLASSIC, OPERATORS, Op
from kenken_cp.formats.layouts import Layout
from kenken_cp.generation.arguments import as_technique
from kenken_cp.generation.fixed_cages import exchangeable_lines
from kenken_cp.generation.options import USUAL_OPS as USUAL_OPS
from kenken_cp.generation.options import Options
from kenken_cp.logic.ladder import TRIAL
from kenken_cp.logic.levels import EASY, EXPERT, EXTREME, HARD, MEDIUM
from kenken_cp.logic.techniques import techniques_for

_LARGEST_SIZE_WITH_RULES = 16
_MOST_CELLS_OF_A_PLAIN_PRODUCT = 5


class NoSuchLevelError(OptionError, GaveUpError):
    """No puzzle of this size has the level. Programs that expect to see it given up on still do."""


class Recipe(Options):
    """Raises OptionError, with the reason, if no puzzle can meet the options."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for why in (
            self._why_not_these_rules,
            self._why_no_clues,
            self._why_not_this_layout,
            self._why_no_cages,
        ):
            self._refuse(why())
        self._refuse(self._why_not_unique() if self.unique else None)
        self._refuse(self._why_not_this_technique() if self.technique else None)
        self._require_level()

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        layout, warnings = cast("Layout | None", self.layout), []
        if layout and (layout.clues or layout.givens) and not self.keep_clues:
            advice = Advice("keep them", "keep_clues", True)
            warnings.append(AdvisedWarning("the layout's clues are ignored", advice))
        is_open_ended = not (self.clue_rules.plain_targets or self.max_target)
        has_large_cage = layout and self.largest_cage > _MOST_CELLS_OF_A_PLAIN_PRODUCT
        if has_large_cage and is_open_ended and Op.MUL in self.operators:
            text = f"a cage of {self.largest_cage} cells may get a product too long to use"
            warnings.append(AdvisedWarning(text, Advice("cap the clues", "max_target")))
        return tuple(warnings)

    def _refuse(self, reason: str | None) -> None:
        if reason is not None:
            raise OptionError(f"no {self.size}x{self.size} puzzle meets these options: {reason}")

    def _why_not_these_rules(self) -> str | None:
        if "killer" in self.named_rules and (self.ops != "+" or self.hide_operators):
            return "a killer has only sums; for other clues the rules are boxes,no-repeats"
        if self.has_sudoku_rules and self.size > _LARGEST_SIZE_WITH_RULES:
            return f"with further rules, sizes go up to {_LARGEST_SIZE_WITH_RULES}"
        if self.rules and self.size < 4 and (self.houses or self.cuts_jigsaw):
            return "diagonals and jigsaws need a grid of at least 4x4"
        return None

    def _why_no_clues(self) -> str | None:
        kept = [cage.op for cage in self.fixed.clues if cage.op not in (Op.GIVEN, Op.HIDDEN)]
        for op in [*self.operators, *kept]:
            name = f"a {OPERATORS[op].name} ({op})"
            if self.grid_digits[0] < 0 and not OPERATORS[op].takes_negative_digits:
                return f"{name} needs digits that are not negative"
            if self.hide_operators and op not in CLASSIC:
                return f"{name} cannot be hidden, since ? stands for + - * / only"
        if self.size > 1 and not self.clue_rules.usable_operators:
            digits = digits_in_words(self.grid_digits)
            cap = f" of at most {self.max_target}" if self.max_target else ""
            return f"no two of the digits {digits:.60} make a clue with {' '.join(self.ops)}{cap}"
        return None

    def _why_not_this_layout(self) -> str | None:
        if self.layout is None:
            return "keep-clues needs a layout" if self.keep_clues else None
        if (side := self.fixed.size) != self.size:
            return f"the layout is {side}x{side}"
        kept = {cage.cells for cage in self.fixed.clues}
        for cells in sorted(self.fixed.cages, key=len, reverse=True):
            named = f"the layout's cage at {cell_name(cells[0])} has {len(cells)} cells"
            most = max(self.most_cells_for(op, len(cells)) for op in self.operators)
            if most < len(cells) and cells not in kept:
                return f"{named}, too many for {' '.join(self.ops)}"
            if len(cells) > side and not self.cage_repeats:
                return f"{named}, so some digit must repeat in it"
            if len(cells) > (self.max_cage or len(cells)) and not self.free_cells:
                return f"{named}, and max-cage allows {self.max_cage}"
        regions, singles = self.fixed_regions, self.fewest_singles
        fewest, most = len(regions) + len(self.free_patches), len(regions) + len(self.free_cells)
        if self.regions is not None and not fewest <= self.regions <= most:
            cages = f"room for {fewest} to {most}" if self.free_cells else fewest
            return f"the layout has {cages} cages, not {self.regions}"
        if singles < (self.min_singles or 0) or (
            self.singles is not None and singles > self.singles
        ):
            return f"the layout's number of single cells is {singles}"
        if self.cage_symmetry and not self.cage_symmetry.keeps(regions):
            return f"the layout does not have {self.symmetry} symmetry"
        return None

    def _why_no_cages(self) -> str | None:
        cells, least = self.size**2, self.min_singles or 0
        if self.fixed_regions:
            return "too few cells are free" if least > len(self.free_cells) > 0 else None
        if least > min(cells, self.regions or cells):
            return f"{min(cells, self.regions or cells)} cages cannot include {least} single cells"
        if self.regions is not None and self.regions > cells:
            return f"{cells} cells cannot make {self.regions} regions"
        if self.regions is not None and least + (self.regions - least) * self.largest_cage < cells:
            return (
                f"{self.regions} regions of at most {self.largest_cage} cells"
                f"{f', {least} of them single,' if least else ''} cannot cover {cells} cells"
            )
        if self.fewest_singles > self.most_singles:
            return (
                f"such cages leave at least {self.fewest_singles} single cells, "
                f"and singles allows {self.most_singles}"
            )
        return None

    def _why_not_unique(self) -> str | None:
        if self.size > 1 and self.regions == 1:
            return "with one region, every Latin square is a solution"
        if self.has_sudoku_rules or self.fixed.clues:
            return None
        if lines := exchangeable_lines(self.fixed, geometry(self.size)):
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

    def _why_not_this_technique(self) -> str | None:
        technique, has_houses = as_technique(self.technique), bool(self.houses or self.cuts_jigsaw)
        if technique.level != self.difficulty:
            return f"{technique.name} makes a puzzle {technique.level}, not {self.difficulty}"
        if technique in (*techniques_for(has_houses, self.cage_repeats, self.ops == "+"), TRIAL):
            return None
        if self.has_sudoku_rules:
            return f"{technique.name} is not used under these rules"
        return f"{technique.name} belongs to killers, so it needs their rules"

    def _require_level(self) -> None:
        if self.difficulty is not None and not self.unique:
            self._refuse("a difficulty needs a unique solution")
        if self.difficulty in (None, EASY):
            return
        if self.size < 3 or max([self.largest_cage, *map(len, self.fixed_regions)]) == 1:
            self._refuse(f"every such puzzle is {EASY}")
        # Found by grading every unique 3x3, with its operators shown and with them hidden.
        is_classic = self.digits is None and CLASSIC.issuperset(self.operators)
        if self.size == 3 and is_classic and self.difficulty != MEDIUM:
            raise NoSuchLevelError(
                f"no {self.difficulty} 3x3 puzzle exists: every one is {EASY} or {MEDIUM}"
            )
        # Found likewise, among those with up to two single cells.
        is_usual_killer = self.rules == "killer" and is_classic and self.most_singles <= 2
        if self.size == 4 and is_usual_killer and self.difficulty in (HARD, EXTREME):
            raise NoSuchLevelError(
                f"no {self.difficulty} 4x4 killer exists: every one is {EASY}, {MEDIUM} or {EXPERT}"
            )
