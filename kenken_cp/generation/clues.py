"""Giving a part of the square its clue."""

from collections.abc import Sequence
from functools import lru_cache
from math import log, log10
from random import Random

from kenken_cp.digits import usual_digits
from kenken_cp.generation.recipe import Recipe
from kenken_cp.limits import MAX_TARGET_DIGITS
from kenken_cp.model.cages import CageModel
from kenken_cp.model.fillings import rough_filling_count
from kenken_cp.model.masks import DigitSet, digit_set
from kenken_cp.operators import OPERATORS, Op, results
from kenken_cp.puzzle import Cage


class Clued:
    """A cage of a draft. `op` is the true operator, even if hidden; None if none allowed fits."""

    __slots__ = ("_model", "cells", "op", "recipe", "target")

    def __init__(self, cells: Sequence[int], op: Op | None, target: int, recipe: Recipe) -> None:
        self.cells, self.op, self.target, self.recipe = cells, op, target, recipe
        self._model: CageModel | None = None

    @property
    def shown_op(self) -> Op:
        assert self.op is not None
        return Op.HIDDEN if self.recipe.hide_operators and len(self.cells) > 1 else self.op

    @property
    def model(self) -> CageModel:
        if self._model is None:
            cells = [divmod(cell, self.recipe.size) for cell in self.cells]
            digits = digit_set(usual_digits(self.recipe.size))
            self._model = CageModel(Cage(self.shown_op, self.target, cells), digits)
        return self._model

    @property
    def looseness(self) -> int:
        """How much the clue leaves open: the logarithm of its fillings, in thousandths.

        Sums of floats differ between Python versions, and a seed's puzzle must not.
        """
        return _looseness(
            self.shown_op, self.target, len(self.cells), digit_set(usual_digits(self.recipe.size))
        )


@lru_cache(maxsize=20_000)
def _looseness(op: Op, target: int, cell_count: int, digits: DigitSet) -> int:
    count = rough_filling_count(op, target, cell_count, digits)
    return round(1000 * (log(count) if count else (cell_count - 1) * log(digits.size)))


def true_clues(digits: Sequence[int], recipe: Recipe) -> list[tuple[Op, int]]:
    """The clues that these digits meet and that the recipe allows."""
    if len(digits) == 1:
        return [(Op.GIVEN, digits[0])]
    clues = []
    for op in recipe.operators:
        if op in (Op.SUB, Op.DIV) and len(digits) > 2 and recipe.regions is None:
            continue
        if op in (Op.MUL, Op.DIV) and _product_is_too_long(digits):
            continue
        clues += [(op, target) for target in results(op, digits) if target >= 0]
    return clues


def _product_is_too_long(digits: Sequence[int]) -> bool:
    return len(digits) > 1000 and sum(map(log10, digits)) > MAX_TARGET_DIGITS - 1


def with_random_clue(cells: Sequence[int], square: list[int], recipe: Recipe, rng: Random) -> Clued:
    clues = true_clues([square[cell] for cell in cells], recipe)
    if not clues:
        return Clued(cells, None, 0, recipe)
    if len(clues) > 1:
        clues = rng.choices(clues, [OPERATORS[op].weight for op, _ in clues])
    return Clued(cells, *clues[0], recipe)
