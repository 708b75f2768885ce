"""The rules for a puzzle's mix of cages, as a count of faults that repairs must not raise."""

from kenken_cp.core.operators import Op
from kenken_cp.generation.recipe import Recipe
from kenken_cp.logic.levels import EASY

# How many cages have each operator. None counts the cages that no allowed operator fits.
Tally = dict[Op | None, int]

_LEAST_MEAN_CAGE = 2.2
# Above this size sums and differences say so little that products must carry more of the puzzle.
_LARGEST_EVEN_MIX = 40
# With fewer cells than this for each operator, hardly any puzzle could show them all.
_CELLS_PER_OPERATOR = 2.25


class Mix:
    def __init__(self, recipe: Recipe) -> None:
        size, operators = recipe.size, recipe.clue_rules.usable_operators
        self._operators = operators
        self._fewest_singles = recipe.min_singles or 0
        self._most_singles = recipe.most_singles
        self._most_cages = size * size
        self._wanted: tuple[Op, ...] = ()
        self._largest_share = 1.0
        is_mostly_free = 2 * len(recipe.free_cells) > size * size
        is_free_form = recipe.regions is None and is_mostly_free and recipe.largest_cage > 1
        if not is_free_form or size < 3:
            return
        shared_cells = size * size - self._fewest_singles
        copies = recipe.cage_symmetry.order if recipe.cage_symmetry else 1
        # Next to no 3x3 shows every operator and is also symmetric, or more than easy. Symmetric
        # singles leave as little choice on the next two sizes.
        is_scarce = size == 3 and (copies > 1 or recipe.difficulty not in (None, EASY))
        is_scarce |= size <= 5 and copies > 1 and self._fewest_singles > 0
        has_room = len(operators) <= min(size + 1, shared_cells / _CELLS_PER_OPERATOR)
        if has_room and not is_scarce:
            self._wanted = operators
        # Under a cap that three typical digits pass, most cages have to be pairs.
        has_low_cap = recipe.max_target and recipe.max_target < 3 * sum(recipe.grid_digits) / size
        if recipe.largest_cage > 2 and size >= 4 and recipe.singles is None and not has_low_cap:
            most_shared = int(shared_cells / _LEAST_MEAN_CAGE)
            self._most_cages = most_shared + recipe.fewest_singles + copies - 1
        if len(operators) >= 4:
            self._largest_share = 0.5 if size <= _LARGEST_EVEN_MIX else 0.59
        elif sum(op is not Op.DIV for op in operators) > 1 and size >= 4:
            self._largest_share = 0.7

    def faults(self, tally: Tally) -> int:
        cages, singles = sum(tally.values()), tally[Op.GIVEN]
        most_alike = int(cages * self._largest_share)
        faults = tally[None] + max(cages - self._most_cages, 0)
        faults += max(singles - self._most_singles, self._fewest_singles - singles, 0)
        for op in self._operators:
            if tally[op] > most_alike:
                faults += tally[op] - most_alike
            elif not tally[op] and op in self._wanted:
                faults += 1
        return faults
