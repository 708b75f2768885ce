"""One cage of a model: its fillings, sets or linear forms, worked out when first asked for."""

from collections.abc import Sequence
from functools import cached_property, lru_cache, reduce
from operator import or_

from kenken_cp.core.geometry import Cells, Geometry, geometry, most_repeats
from kenken_cp.core.operators import LinearForm
from kenken_cp.core.puzzle import Cage
from kenken_cp.model.cage_filter import CageFilter, Clue, Groups, filter_of, sets_in_use
from kenken_cp.model.digit_choices import Node, choices_meeting, diagram_of, sets_meeting
from kenken_cp.model.fillings import Fillings, rough_filling_count
from kenken_cp.model.forms import fits_cells, forms_of, usable_digits
from kenken_cp.model.masks import DigitSet

# A claim is (house, digits): the cage puts those digits in that house, so no other cell can.
Claim = tuple[int, int]
Narrowed = tuple[list[int], list[Claim]]


class Placing:
    """How some cells lie in the houses. A *position* is a cell's place among them."""

    def __init__(self, cells: Cells, geometry: Geometry) -> None:
        self.geometry = geometry
        self.cells = tuple([row * geometry.size + column for row, column in cells])

    @cached_property
    def in_house(self) -> dict[int, tuple[int, ...]]:
        """The positions in each house that has any."""
        found: dict[int, tuple[int, ...]] = {}
        for position, cell in enumerate(self.cells):
            for house in self.geometry.houses_of[cell]:
                found[house] = (*found.get(house, ()), position)
        return found

    @cached_property
    def groups(self) -> Groups:
        return tuple(sorted(set(self.in_house.values())))

    @cached_property
    def house_groups(self) -> list[tuple[int, int]]:
        """Each house, and where its positions are among `groups`."""
        places = {group: place for place, group in enumerate(self.groups)}
        return [(house, places[positions]) for house, positions in self.in_house.items()]

    @cached_property
    def shape(self) -> tuple[tuple[int, ...], Groups]:
        """The same wherever cells lie alike: their numbers counted from the first, and `groups`."""
        return tuple([cell - self.cells[0] for cell in self.cells]), self.groups


_placing = lru_cache(maxsize=4096)(Placing)


class CageModel:
    """A cage in a grid with these `houses`, or with only its lines. `cells` are numbers.

    A cage is *large* if neither its fillings nor its sets can be listed. It is then known by its
    `forms`. A cell that is in no cage of the puzzle has a cage here whose `op` is None.
    """

    __slots__ = ("_filter", "cage", "cells", "clue", "digits", "op", "placing", "repeats")

    def __init__(
        self,
        cage: Cage,
        digits: DigitSet,
        houses: Geometry | None = None,
        repeats: bool = True,
        has_clue: bool = True,
    ) -> None:
        """Only a cage of one cell may be without its clue."""
        self.cage, self.digits, self.repeats = cage, digits, repeats
        self.op = op = cage.op if has_clue else None
        self.placing = _placing(cage.cells, houses or geometry(digits.size, ()))
        self.cells = cells = self.placing.cells
        self.clue: Clue = op, cage.target, len(cells), digits, repeats
        self._filter: CageFilter | None = None

    def __reduce__(self) -> tuple[object, ...]:
        rules = self.placing.geometry, self.repeats
        return CageModel, (self.cage, self.digits, *rules, self.op is not None)

    @property
    def in_house(self) -> dict[int, tuple[int, ...]]:
        return self.placing.in_house

    @property
    def filter(self) -> CageFilter:
        if self._filter is None:
            self._filter = filter_of(self.clue, self.placing.groups)
        return self._filter

    @property
    def fillings(self) -> Fillings | None:
        return self.filter.fillings

    @property
    def sets(self) -> tuple[int, ...] | None:
        """The sets of digits that meet the clue. None if digits repeat, or sets are too many."""
        if self.repeats or self.op is None:
            return None
        return sets_meeting(self.op, self.cage.target, len(self.cells), self.digits)

    @property
    def rough_filling_count(self) -> int | None:
        """At least as many as the fillings, or the sets in their place. None for a large cage."""
        if self.op is None:
            return self.digits.size
        if not self.repeats and (sets := sets_in_use(self.clue)) is not None:
            return len(sets)
        return rough_filling_count(self.op, self.cage.target, len(self.cells), self.digits)

    @property
    def is_large(self) -> bool:
        return len(self.cells) > 2 and self.rough_filling_count is None

    @property
    def most_repeats(self) -> int:
        """No digit occurs in the cage more often than this."""
        return most_repeats(self.cage.cells) if self.repeats else 1

    @property
    def forms(self) -> list[LinearForm] | None:
        """The clue's forms that these cells may meet. None for an operator that has no forms."""
        if self.op is None:
            return None
        count, digits = len(self.cells), self.digits
        forms = forms_of(self.op, self.cage.target, count, digits)
        return forms and [f for f in forms if fits_cells(f, count, self.most_repeats, digits)]

    @property
    def diagram(self) -> Node:
        """For an operator that has no forms."""
        choices = choices_meeting(self.cage.op, self.cage.target, len(self.cells), self.digits)
        return diagram_of(choices)

    @property
    def domains(self) -> list[int]:
        """For each cell, the digits that the clue alone allows it."""
        if self.fillings is not None:
            return self.fillings.domains
        usable = self.sets
        if usable is None:
            usable = tuple([usable_digits(form, self.digits) for form in self.forms or ()])
        return [reduce(or_, usable, 0)] * len(self.cells)

    @property
    def partners(self) -> dict[int, list[int]]:
        """For two cells: the indices that either may hold, by that of the other."""
        assert self.fillings is not None, "two cells are never too many to list"
        return self.fillings.partners

    @property
    def is_hopeless(self) -> bool:
        """Whether nothing meets the clue. For a large cage, only True is sure."""
        if (sets := self.sets) is not None:
            return not sets
        return not (self.forms if self.fillings is None else self.fillings.every)

    def narrow(self, candidates: Sequence[int]) -> Narrowed | None:
        """From its cells' candidates to those that remain and its claims; None at a dead end."""
        narrowed = self.filter.narrow(candidates)
        if narrowed is None:
            return None
        masks, claimed = narrowed
        return masks, [(house, claimed[g]) for house, g in self.placing.house_groups if claimed[g]]

    def rules_out_any(self, masks: Sequence[int]) -> bool:
        """Whether it removes any of a whole grid's candidates, in its cells or by a claim."""
        own = [masks[cell] for cell in self.cells]
        narrowed = self.narrow(own)
        if narrowed is None or narrowed[0] != own:
            return True
        houses = self.placing.geometry.members
        return any(
            masks[cell] & claimed and cell not in self.cells
            for house, claimed in narrowed[1]
            for cell in houses[house]
        )
