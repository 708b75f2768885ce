"""Forcing chains: whichever of its two candidates a cell holds, some other candidate goes.

A candidate is numbered cell * size + index, and a *choice* is one of a cell that has two. A choice
rules out candidates in its houses and through its cage. Where that leaves another such cell with
one candidate, it forces that choice, and so on. Each link rests on the one before alone, which is
what sets a chain apart from a trial.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from kenken_cp.core.geometry import Geometry
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.layout import Layout
from kenken_cp.logic.marks import Candidates, Marks, in_cells
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.deduction import Deduction
from kenken_cp.model.masks import bit_positions, indices_in


def with_choice(marks: Marks, cell: int, index: int) -> Marks:
    chosen = marks.copy()
    chosen[cell] = 1 << index
    return chosen


@lru_cache(maxsize=4)
def _house_ones(geometry: Geometry) -> list[int]:
    """Multiplying a mask by one of these gives those candidates in every cell of that house."""
    return [sum([1 << cell * geometry.size for cell in house]) for house in geometry.members]


def _ruled_out_by(cell: int, index: int, marks: Marks, layout: Layout) -> int:
    """Among all the candidates of an empty grid."""
    size, cage, house_ones = layout.size, layout.cage_of(cell), _house_ones(layout.geometry)
    if cage.fillings is None:
        # Bounds do not work backwards as fillings do, so such a link would not be monotone.
        return sum([mask << c * size for c, mask in layout.ruled_out_by(cell, index).items()])
    narrowed = cage.under(with_choice(marks, cell, index)).narrowed
    if narrowed is None:
        return -1
    ruled_out = kept = 0
    for house, claimed in narrowed[1]:
        ruled_out |= claimed * house_ones[house]
    for own, mask in zip(cage.cells, narrowed[0], strict=True):
        ruled_out |= cage.digits.every << own * size
        kept |= mask << own * size
    return ruled_out ^ kept


class Links:
    """For each choice: the `other` one of its cell, what it `rules_out`, and what it `forces`."""

    def __init__(self, position: Position) -> None:
        self.layout = layout = position.layout
        self.marks = marks = position.marks.copy()
        size = layout.size
        candidates = sum([mask << cell * size for cell, mask in enumerate(marks)])
        self.other: dict[int, int] = {}
        self.rules_out: dict[int, int] = {}
        for cell, mask in enumerate(marks):
            if mask.bit_count() == 2:
                position.deadline.check()
                low, high = indices_in(mask)
                memo = position.states[layout.cage_of(cell)].memo
                for index, other in (low, high), (high, low):
                    choice = cell * size + index
                    if (key := (Links, choice)) not in memo:
                        memo[key] = _ruled_out_by(cell, index, marks, layout)
                    self.rules_out[choice] = candidates & memo[key]
                    self.other[choice] = cell * size + other
        choices = sum([1 << choice for choice in self.other])
        self.forces = {
            choice: [self.other[lost] for lost in bit_positions(ruled_out & choices)]
            for choice, ruled_out in self.rules_out.items()
        }

    def split(self, candidate: int) -> tuple[int, int]:
        return divmod(candidate, self.layout.size)

    def path(self, start: int, victim: int) -> list[int]:
        """A shortest run of forced choices from `start` to one that rules out `victim`."""
        paths, seen = [[start]], {start}
        for path in paths:
            if self.rules_out[path[-1]] >> victim & 1:
                return path
            fresh = [choice for choice in self.forces[path[-1]] if choice not in seen]
            seen.update(fresh)
            paths += [[*path, choice] for choice in fresh]
        raise AssertionError("the chain was found along these links")

    def shared_house(self, choice: int, lost: int) -> int | None:
        """The house through which a choice rules out a candidate, or None if through its cage."""
        (cell, index), (other_cell, other_index) = self.split(choice), self.split(lost)
        return self.layout.shared_house(cell, other_cell) if index == other_index else None


@dataclass(eq=False, slots=True)
class Chain(Deduction):
    """Both choices of one cell, each followed until it rules out the victim."""

    links: Links
    start: int
    victim: int

    def paths(self) -> list[list[int]]:
        links, starts = self.links, (self.start, self.links.other[self.start])
        # Choosing the victim's other candidate rules it out with nothing to tell.
        return [links.path(s, self.victim) for s in starts if links.other[s] != self.victim]

    def premises(self) -> Candidates:
        links, layout, cells = self.links, self.links.layout, []
        for path in self.paths():
            onward = [(choice, links.other[forced]) for choice, forced in pairwise(path)]
            for choice, lost in [*onward, (path[-1], self.victim)]:
                cells.append(cell := links.split(choice)[0])
                if links.shared_house(choice, lost) is None:
                    cells += layout.cage_of(cell).cells
        return in_cells(cells, layout.digits.every)


def forcing_chains(position: Position) -> Iterator[Deduction]:
    """The shortest chains: all the choices are followed one link further until two agree."""
    links = Links(position)
    pairs = [(choice, other) for choice, other in links.other.items() if choice < other]
    reach, found = links.rules_out, 0
    while True:
        for choice, other in pairs:
            if victims := reach[choice] & reach[other] & ~found:
                found |= victims
                fact = Fact("chain", [links.split(choice)[0]])
                for victim in bit_positions(victims):
                    cell, index = links.split(victim)
                    effort = position.marks[cell].bit_count()
                    yield Chain(fact, {cell: 1 << index}, effort, links, choice, victim)
        if found:
            return
        position.deadline.check()
        further = reach.copy()
        for choice, forced in links.forces.items():
            for other in forced:
                further[choice] |= reach[other]
        if further == reach:
            return
        reach = further
