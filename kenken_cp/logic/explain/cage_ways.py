"""The ways to make a cage's clue, and for each way that fails, the obstacle that a player sees."""

import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb

from kenken_cp.core.operators import Op, holds
from kenken_cp.logic.cage_parts import Measure, tally_of
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.explain.notes import Notes
from kenken_cp.logic.facts import Fact, Way, effort_of
from kenken_cp.logic.marks import Candidates, Marks, in_cells, mask_of, union
from kenken_cp.model.masks import DigitSet, indices_in

# A longer list of alternatives is harder to read than to work out.
MOST_LISTED = 6
_MOST_TRIED = 5000
_MOST_OBSTACLES = 4
# To split a card costs a recap, so one may run somewhat past the length to which cards are joined.
_MOST_EFFORT_UNSPLIT = 45

# What an obstacle becomes when it is the only one, and what those that are plain statements about
# the grid become when they must name the ways that they stop.
_ALONE = {
    "houses have": "but houses have",
    "cells are not": "but not",
    "cells are": "but are",
    "not as too few cells": "but too few cells",
    "not as it repeats": "but it repeats",
}
_NAMING_WAYS = {
    "houses have": "not as houses have",
    "cells are not": "not as cells are not",
    "cells are": "not as cell is",
}


# How often each digit occurs, a byte for each.
_COUNTS = Measure(0, lambda digits: [1 << 8 * i for i in range(digits.size)], operator.add)


def ways_in(cage: CageView, cells: Sequence[int], fillings: int) -> list[Way]:
    """What these fillings of a small cage put in some of its cells."""
    size = cage.digits.size
    return sorted(
        tuple([i for i, count in enumerate(counts.to_bytes(size, "little")) for _ in range(count)])
        for counts, rows in tally_of(cage, tuple(map(cage.cells.index, cells)), _COUNTS)
        if rows & fillings
    )


@lru_cache(maxsize=1024)
def _completions(
    op: Op, target: int, filled: Way, count: int, repeats: bool, digits: DigitSet
) -> list[Way] | None:
    """The ways for `count` empty cells to meet the clue, if no house stood in the way."""
    values, indices = digits.values, [i for i in range(digits.size) if repeats or i not in filled]
    if comb(len(indices) + (count - 1) * repeats, count) > _MOST_TRIED:
        return None
    choices = (combinations_with_replacement if repeats else combinations)(indices, count)
    return [way for way in choices if holds(op, target, [values[i] for i in way + filled])]


class CageWays:
    """A *completion* is a way to fill the `empty` cells. `completions` is None if too many.

    `bare` is the empty cells' candidates if nothing outside the cage counted, and `masks` is the
    real ones.
    """

    def __init__(self, cage: CageView, marks: Marks, notes: Notes) -> None:
        assert cage.op is not None
        self.cage, self.marks, self.notes = cage, marks, notes
        self.empty = notes.empty_among(cage.cells)
        self.filled = tuple(sorted([notes.placed[c] for c in cage.cells if c in notes.placed]))
        self.given = notes.holding(cage.cells, notes.every)
        self.peers = {c: {*notes.layout.peers_of(c)} & {*cage.cells} - {c} for c in self.empty}
        self.bare = {c: notes.every ^ notes.digits_among(self.peers[c]) for c in self.empty}
        self.masks = {cell: marks[cell] for cell in self.empty}
        self.completions = _completions(
            cage.op, cage.target, self.filled, len(self.empty), cage.model.repeats, cage.digits
        )
        self.possible = self.fitting(self.completions or (), self.bare)
        self.live = self.fitting(self.possible, self.masks)

    def fitting(self, completions: Sequence[Way], masks: Candidates) -> list[Way]:
        def fits(left: Way, chosen: dict[int, int]) -> bool:
            if not left:
                return True
            cell = cells[len(chosen)]
            free = masks[cell] & ~mask_of(chosen[c] for c in self.peers[cell] if c in chosen)
            return any(
                fits(left[:place] + left[place + 1 :], chosen | {cell: index})
                for place, index in enumerate(left)
                if free >> index & 1 and index not in left[:place]
            )

        cells = sorted(self.empty, key=lambda cell: masks[cell].bit_count())
        anywhere = union(masks.values())
        return [way for way in completions if not mask_of(way) & ~anywhere and fits(way, {})]

    def fact(self, kind: str, completions: Sequence[Way] = ()) -> Fact:
        """About the cage, with the filled cells' digits in its ways."""
        ways = [tuple(sorted(way + self.filled)) for way in completions]
        return Fact(kind, cages=[self.cage], ways=ways, premises=self.given)

    def can_only_be(self) -> list[Fact]:
        """The live ways, and why there are no others. Nothing, if they are too many to list."""
        if not 0 < len(self.live) <= MOST_LISTED:
            return []
        obstacles = self._obstacles([(w, {}) for w in self.possible if w not in self.live])
        plain = [
            fact._replace(cages=(), ways=()) for fact in obstacles if fact.kind in _NAMING_WAYS
        ]
        others = [fact for fact in obstacles if fact.kind not in _NAMING_WAYS]
        if len(obstacles) > _MOST_OBSTACLES or len(others) > 1:
            plain, others = self.notes.candidates_of(self.empty, self.marks), []
        kind = "leaves only" if plain else "completed only" if self.filled else "can only be"
        return [*plain, self.fact(kind, self.live), *others]

    def recap(self) -> Fact:
        return self.fact("recall ways", self.live)._replace(is_recap=True)

    def then(self, listed: Sequence[Fact], rest: Sequence[Fact]) -> list[Sequence[Fact]]:
        """The cards for the facts that list the live ways, and for what follows from those."""
        if effort_of([*listed, *rest]) <= _MOST_EFFORT_UNSPLIT or len(listed) == 1:
            return [[*listed, *rest]]
        return [listed, [self.recap(), *rest]]

    def refuted(self, cases: Sequence[tuple[Way, Candidates]]) -> list[Fact]:
        """Why each completion fails, given the only candidates that its case allows some cells."""
        obstacles = self._obstacles(cases)
        if len(obstacles) == 1:
            return [obstacles[0]._replace(kind=_ALONE[obstacles[0].kind], cages=(), ways=())]
        return [fact._replace(kind=_NAMING_WAYS.get(fact.kind, fact.kind)) for fact in obstacles]

    def _obstacles(self, cases: Sequence[tuple[Way, Candidates]]) -> list[Fact]:
        """As few as stop all the cases. Each has the ways that it is there to stop."""
        found: dict[object, tuple[Fact, set[int]]] = {}
        for number, (way, supposed) in enumerate(cases):
            for fact in self._obstacles_to(way, supposed):
                key = fact.kind, tuple(fact.cells), tuple(fact.houses), fact.digits
                found.setdefault(key, (fact, set()))[1].add(number)
        left, chosen = set(range(len(cases))), dict[object, Fact]()
        while left:
            fact, stopped = max(found.values(), key=lambda f: (len(f[1] & left), -f[0].effort))
            ways = self.fact(fact.kind, [cases[number][0] for number in stopped & left]).ways
            left -= stopped
            # "Row 3 has 4" and "row 3 has 6" become one fact.
            alike = fact.kind in ("houses have", "cells are not")
            key = fact.kind, tuple(fact.cells), tuple(fact.houses), 0 if alike else fact.digits
            same = chosen.get(key, fact)
            premises = {c: mask | same.premises.get(c, 0) for c, mask in fact.premises.items()}
            chosen[key] = fact._replace(
                digits=fact.digits | same.digits,
                cages=[self.cage],
                ways=sorted({*ways, *same.ways}),
                premises=same.premises | premises,
            )
        return sorted(chosen.values(), key=lambda fact: fact.ways[0])

    def _obstacles_to(self, way: Way, supposed: Candidates) -> list[Fact]:
        """Those of the plainest kind that applies."""
        allowed = {cell: supposed.get(cell, self.notes.every) for cell in self.empty}
        masks = {cell: self.masks[cell] & allowed[cell] for cell in self.empty}
        obstacles, wanted = [], mask_of(way)
        for index in set(way):
            if not any(mask >> index & 1 for mask in masks.values()):
                cells = [cell for cell in self.empty if allowed[cell] >> index & 1]
                obstacles.append(self.kept_from(cells, index))
        for cell, mask in self.masks.items():
            if not mask & wanted:
                obstacles += self.notes.candidates_of([cell], self.marks)
                obstacles.append(Fact("cells are not", [cell], wanted, premises={cell: wanted}))
        return obstacles or [
            next(self._crowding(way, masks), None) or self._repeat(way, masks, allowed)
        ]

    def kept_from(self, cells: Sequence[int], index: int) -> Fact:
        """Why none of the cells takes a digit. Digits on the grid are easier to see than marks."""
        houses, others = self.notes.houses_against(cells, index)
        if others:
            return Fact("cells are not", cells, 1 << index, premises=in_cells(cells, 1 << index))
        return self.notes.houses_have(houses, 1 << index)

    def _crowding(self, way: Way, masks: Candidates) -> Iterator[Fact]:
        """Some of its digits have too few cells between them."""
        counts = Counter(way)
        for count in range(1, len(counts) + 1):
            for indices in combinations(counts, count):
                mask = mask_of(indices)
                cells = [cell for cell in self.empty if masks[cell] & mask]
                if len(cells) < sum([counts[index] for index in indices]):
                    premises = in_cells(set(self.empty).difference(cells), mask)
                    yield Fact("not as too few cells", cells, mask, premises=premises)

    def _repeat(self, way: Way, masks: Candidates, allowed: Candidates) -> Fact:
        repeated = mask_of(index for index in way if way.count(index) > 1)
        for index in indices_in(mask_of(way) & ~repeated):
            if len(cells := [cell for cell in allowed if allowed[cell] >> index & 1]) == 1:
                masks = masks | {cells[0]: 0}  # the case itself puts another digit there
        houses = [
            house
            for house, positions in sorted(self.cage.in_house.items())
            if sum([bool(masks.get(self.cage.cells[p], 0) & repeated) for p in positions]) > 1
        ]
        premises = in_cells(self.empty, mask_of(way))
        return Fact("not as it repeats", (), repeated, houses, premises=premises)
