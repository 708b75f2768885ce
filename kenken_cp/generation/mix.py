"""The rules for a puzzle's mix of cages, as a count of faults that repairs must not raise."""

from kenken_cp.generation.recipe import Recipe
from kenken_cp.operators import Op

# How many cages have each operator. None counts the cages that no allowed operator fits.
Tally = dict[Op | None, int]

_LEAST_MEAN_CAGE = 2.2
# Above this size sums and differences say so little that products must carry more of the puzzle.
_LARGEST_EVEN_MIX = 40


class Mix:
    def __init__(self, recipe: Recipe) -> None:
        size, operators = recipe.size, recipe.operators
        self._most_singles = recipe.most_singles
        self._operators = operators
        is_free_form = recipe.regions is None and recipe.largest_cage > 1
        self._wanted = operators if is_free_form and size >= 3 else ()
        self._most_cages = size * size
        if is_free_form and recipe.largest_cage > 2 and size >= 4 and recipe.singles is None:
            self._most_cages = int(size * size / _LEAST_MEAN_CAGE)
        self.largest_share = 1.0
        if is_free_form and len(operators) == 4 and size >= 3:
            self.largest_share = 0.5 if size <= _LARGEST_EVEN_MIX else 0.59
        elif is_free_form and len(recipe.ops.replace("/", "")) > 1 and size >= 4:
            self.largest_share = 0.7

    def faults(self, tally: Tally) -> int:
        cages = sum(tally.values())
        most_alike = int(cages * self.largest_share)
        faults = tally[None]
        faults += max(tally[Op.GIVEN] - self._most_singles, 0) + max(cages - self._most_cages, 0)
        for op in self._operators:
            if tally[op] > most_alike:
                faults += tally[op] - most_alike
            elif not tally[op] and op in self._wanted:
                faults += 1
        return faults
