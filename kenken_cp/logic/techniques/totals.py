"""Arithmetic across cages: full houses have a known sum, product and parity.

A *band* is one full house, or a few neighbouring rows or columns. An argument from its total needs
nearly all of its parts to be known, which is rare. So each cage counts its doubtful parts once for
all bands, a byte for each, and one sum of those integers tells which bands are worth working out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from kenken_cp.core.geometry import Geometry
from kenken_cp.logic.cage_parts import PARITY, PRODUCT, SUM, Measure, Part, all_candidates, cut
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.layout import runs_of_lines
from kenken_cp.logic.marks import Candidates, Marks, mask_of
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.deduction import Deduction, FlexibleDeduction
from kenken_cp.model.masks import DigitSet, indices_in

# The values that a part in doubt may have, if the argument is to go through each of them.
_MOST_CASES = 4
# The parts whose value may still be unknown. This keeps the sum one that a person would do, and
# their number only falls as candidates go, so the bound is monotone.
_MOST_IN_DOUBT = {SUM: 2, PRODUCT: 2, PARITY: 1}
_KINDS = {SUM: "sum", PRODUCT: "product", PARITY: "parity"}

# The numbers of houses that a band may have.
_Widths = tuple[int, ...]


@dataclass(eq=False, slots=True)
class Total(FlexibleDeduction):
    """The value of a band, less the `clued` cages and the `others`, is that of the `target`."""

    target: Part
    others: Sequence[Part]
    clued: Sequence[CageView]

    def removes(self, marks: Marks) -> Candidates:
        measure, values = self.target.measure, [part.values(marks) for part in self.others]
        cases = [len(choices) for choices in values if len(choices) > 1]
        if len(cases) >= _MOST_IN_DOUBT[measure] or max(cases, default=0) > _MOST_CASES:
            return {}
        allowed = {measure.of_houses(self.cage.digits, len(self.fact.houses))}
        for choices in [*([cage.target] for cage in self.clued), *values]:
            allowed = {measure.take_out(total, value) for total in allowed for value in choices}
        if allowed.issuperset(self.target.values(marks)):
            return {}
        return self.target.removed_unless(allowed, marks)


@lru_cache(maxsize=64)
def _bands(geometry: Geometry, widths: _Widths) -> list[tuple[tuple[int, ...], set[int]]]:
    """The houses and the cells of each."""
    size, members = geometry.size, geometry.members
    bands = [run for width in widths for run in runs_of_lines(size, width)]
    if 1 in widths:
        bands += [(h,) for h in range(2 * size, len(members)) if len(members[h]) == size]
    return [(band, {cell for house in band for cell in members[house]}) for band in bands]


def _positions_in(inside: set[int], cells: Sequence[int]) -> tuple[int, ...]:
    return tuple([position for position, cell in enumerate(cells) if cell in inside])


@lru_cache(maxsize=8192)
def _cuts(cells: tuple[int, ...], geometry: Geometry, widths: _Widths) -> dict[int, int]:
    """The positions in a band, as bits, with a 1 in the byte of each band that has just those."""
    cuts: dict[int, int] = {}
    for number, (_, inside) in enumerate(_bands(geometry, widths)):
        if not inside.isdisjoint(cells):
            positions = mask_of(_positions_in(inside, cells))
            cuts[positions] = cuts.get(positions, 0) | 1 << 8 * number
    return cuts


@lru_cache(maxsize=4096)
def _varies(measure: Measure, digits: DigitSet, mask: int) -> bool:
    weights = measure.weights(digits)
    return len({weights[index] for index in indices_in(mask)}) > 1


def _doubts(cage: CageView, position: Position, measure: Measure, widths: _Widths) -> int:
    """The cage's counts. Its varying cells mostly tell, but two may make up for each other."""
    marks, doubts, is_clued = position.marks, 0, cage.op is measure.op
    varying = sum([_varies(measure, cage.digits, marks[c]) << p for p, c in enumerate(cage.cells)])
    for positions, ones in _cuts(cage.cells, position.layout.geometry, widths).items():
        inside, outside = (varying & positions).bit_count(), (varying & ~positions).bit_count()
        if cage.fillings is None:
            is_stated = is_clued and positions.bit_count() == len(cage.cells)
            doubts += 0 if is_stated else ones * inside
        elif not inside or (is_clued and not outside):
            continue
        elif inside == 1 or (is_clued and outside == 1):
            doubts += ones
        else:
            doubts += ones * Part(cage, indices_in(positions), measure).is_in_doubt(marks)
    return doubts


def _counts(position: Position, measure: Measure, widths: _Widths) -> int:
    """The doubtful parts in each band. For propagated marks."""
    doubts, key = 0, (measure, widths)
    for cage, state in position.states.items():
        if (own := state.memo.get(key)) is None:
            position.deadline.check()
            own = state.memo[key] = _doubts(cage, position, measure, widths)
        doubts += own
    return doubts


def _in_band(
    houses: Sequence[int], parts_of: dict[CageView, list[Part]], position: Position
) -> Iterator[Deduction]:
    marks = position.marks
    parts = [part for own in parts_of.values() for part in own]
    clued = [cage for cage, own in parts_of.items() if not own]
    doubtful = [part for part in parts if part.is_in_doubt(marks)]
    effort = len(doubtful) * len(marks) + len(parts) + len(clued)
    for target in doubtful:
        kind, cage = _KINDS[target.measure], position.layout.cage_of(target.cells[0])
        fact = Fact(kind, houses=houses, cages=[cage], premises=all_candidates(parts))
        total = Total(fact, {}, effort, target, [p for p in parts if p is not target], clued)
        total.removed = total.removes(marks)
        if total.removed:
            yield total


def totals(position: Position, measure: Measure, widths: _Widths) -> Iterator[Deduction]:
    layout = position.layout
    if measure is PRODUCT and 0 in layout.digits.index_of:
        return  # every house multiplies to 0, which tells nothing
    bands = _bands(layout.geometry, widths)
    counts = _counts(position, measure, widths).to_bytes(len(bands), "little")
    for (houses, inside), count in zip(bands, counts, strict=True):
        if 0 < count <= _MOST_IN_DOUBT[measure]:
            position.deadline.check()
            states = {cage: position.states[cage] for h in houses for cage in layout.cages_in[h]}
            seen, found = position.memo.get((measure, houses), ({}, []))
            if seen != states:
                parts_of = {c: cut(c, _positions_in(inside, c.cells), measure) for c in states}
                found = list(_in_band(houses, parts_of, position))
                position.memo[measure, houses] = states, found
            yield from found
