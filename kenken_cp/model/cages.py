"""One cage of a model: its fillings or its linear forms, worked out when first asked for."""

from collections.abc import Sequence
from functools import lru_cache

from kenken_cp.core.geometry import Cell
from kenken_cp.core.operators import LinearForm, Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.model.cage_filter import CageFilter, Narrowed
from kenken_cp.model.diagrams import Node, diagram_of
from kenken_cp.model.fillings import Fillings, rough_filling_count
from kenken_cp.model.forms import fit_for_shape, forms_of, usable_digits
from kenken_cp.model.masks import DigitSet, lines_of
from kenken_cp.runtime.caches import BoundedCache

# Cages of any puzzles that agree in this behave alike: operator, target, shape and digits.
CageKind = tuple[Op | None, int, tuple[Cell, ...], DigitSet]

_FILTERS: BoundedCache[CageKind, CageFilter] = BoundedCache(megabytes=16)


@lru_cache(maxsize=4096)
def _placing(cells: tuple[Cell, ...], size: int) -> tuple[tuple[int, ...], Cell, tuple[Cell, ...]]:
    top, left = cells[0][0], min([column for _, column in cells])
    numbers = tuple([row * size + column for row, column in cells])
    return numbers, (top, left), tuple([(row - top, column - left) for row, column in cells])


class CageModel:
    """`cells` are numbers. `shape` is the cells moved up and left by `corner`, to touch the edges.

    A cage is *large* if its fillings are too many to list. It is then known by its `forms`.
    """

    __slots__ = ("_filter", "cage", "cells", "clue", "corner", "digits", "op", "shape")

    def __init__(self, cage: Cage, digits: DigitSet, has_clue: bool = True) -> None:
        """Only a cage of one cell may be without its clue."""
        self.cage, self.digits = cage, digits
        self.op = cage.op if has_clue else None
        self.cells, self.corner, self.shape = _placing(cage.cells, digits.size)
        # All that decides the fillings, but for the lines that the cells share.
        self.clue = self.op, cage.target, len(self.cells), digits
        self._filter: CageFilter | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return CageModel, (self.cage, self.digits, self.op is not None)

    @property
    def kind(self) -> CageKind:
        return self.op, self.cage.target, self.shape, self.digits

    @property
    def filter(self) -> CageFilter:
        if self._filter is None:
            kind = self.kind
            self._filter = _FILTERS.get(kind)
            if self._filter is None:
                self._filter = CageFilter(*kind)
                rows = self._filter.fillings.every.bit_length() if self._filter.fillings else 0
                held = rows * len(self.cells) * self.digits.size // 8
                _FILTERS.store(kind, self._filter, 1200 + held)
        return self._filter

    @property
    def fillings(self) -> Fillings | None:
        return self.filter.fillings

    @property
    def rough_filling_count(self) -> int | None:
        """At least the number of fillings, without listing them. None for a large cage."""
        if self.op is None:
            return self.digits.size
        return rough_filling_count(self.op, self.cage.target, len(self.cells), self.digits)

    @property
    def forms(self) -> list[LinearForm] | None:
        """The clue's forms that this shape may meet. None for an operator that has no forms."""
        forms = forms_of(self.cage.op, self.cage.target, len(self.cells), self.digits)
        return forms and [form for form in forms if fit_for_shape(form, self.shape, self.digits)]

    @property
    def diagram(self) -> Node:
        """For an operator that has no forms."""
        return diagram_of(self.cage.op, self.cage.target, len(self.cells), self.digits)

    @property
    def domains(self) -> list[int]:
        """For each cell, the digits that the clue alone allows it."""
        if self.fillings is not None:
            return self.fillings.domains
        domain = 0
        for form in self.forms or ():
            domain |= usable_digits(form, self.digits)
        return [domain] * len(self.cells)

    @property
    def partners(self) -> dict[int, list[int]]:
        """For two cells: the indices that either may hold, by that of the other."""
        assert self.fillings is not None, "two cells are never too many to list"
        return self.fillings.partners

    @property
    def is_hopeless(self) -> bool:
        """Whether nothing meets the clue. Exact for a small cage; for a large one, True is sure."""
        return not (self.forms if self.fillings is None else self.fillings.every)

    def narrow(self, candidates: Sequence[int]) -> Narrowed | None:
        """From its cells' candidates to those that remain and its claims; None at a dead end."""
        narrowed = self.filter.narrow(candidates)
        if narrowed is None:
            return None
        size, (top, left) = self.digits.size, self.corner
        masks, claims = narrowed
        return masks, [(line + (top if line < size else left), held) for line, held in claims]

    def rules_out_any(self, masks: Sequence[int]) -> bool:
        """Whether it removes any of a whole grid's candidates, in its cells or by a claim."""
        own = [masks[cell] for cell in self.cells]
        narrowed = self.narrow(own)
        if narrowed is None or narrowed[0] != own:
            return True
        lines = lines_of(self.digits.size)
        return any(
            masks[cell] & claimed and cell not in self.cells
            for line, claimed in narrowed[1]
            for cell in lines[line]
        )
