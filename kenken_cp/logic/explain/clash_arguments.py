"""What other cages need in a house, and then the ways of one cage that would take it from them."""

from collections.abc import Iterator, Sequence

from kenken_cp.logic.cage_parts import Part
from kenken_cp.logic.explain.arguments import Argument, ruling_out, spread
from kenken_cp.logic.explain.cage_ways import MOST_LISTED, CageWays, ways_in
from kenken_cp.logic.explain.notes import Notes
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.marks import Candidates, Marks, alike, in_cells, mask_of, union
from kenken_cp.logic.techniques.clashes import Clash, blocked
from kenken_cp.model.masks import indices_in


def clash_arguments(clash: Clash, goal: Candidates, notes: Notes) -> list[Argument]:
    """One for each group of cells that lose the same digits."""
    cage, marks = clash.cage, notes.marks
    arguments, told = [], set()
    for mask, cells in alike(goal).items():
        doomed = cage.under(marks).live & cage.using_any(in_cells(cells, mask))
        cards, facts, trying = [], [], Fact("try", cells, mask)
        for rival, needed, fillings in _obstacles(clash, doomed, marks):
            need = _need(clash, rival, needed, notes)
            if (rival, needed) not in told:
                told.add((rival, needed))
                cards += need
            premises = in_cells(cage.cells + rival.cage.cells, notes.every)
            places, ways = need[-1][-1].cells, ways_in(cage, cage.cells, fillings)
            fact = Fact("cage takes", places, needed, [clash.house], [cage], premises=premises)
            is_listed = len(ways) <= MOST_LISTED
            facts.append(fact._replace(kind="ways take", ways=ways) if is_listed else fact)
        cards += spread(trying, facts, trying)
        arguments.append(ruling_out(cards, in_cells(cells, mask)))
    return arguments


def _obstacles(clash: Clash, doomed: int, marks: Marks) -> Iterator[tuple[Part, int, int]]:
    """A rival, digits of which it needs one, and the doomed fillings that take them all."""
    left = {choice: rows & doomed for choice, rows in clash.target.tally if rows & doomed}
    while left:
        obstacles = []
        for rival in clash.rivals:
            needs = rival.values(marks)
            for mask in blocked(left, needs):
                for index in indices_in(mask):
                    if mask != 1 << index and blocked([mask ^ 1 << index], needs):
                        mask ^= 1 << index
                obstacles.append((rival, mask))
        rival, mask = max(obstacles, key=lambda each: sum([c & each[1] == each[1] for c in left]))
        yield rival, mask, union([left.pop(c) for c in [*left] if c & mask == mask])


def _need(clash: Clash, rival: Part, needed: int, notes: Notes) -> list[Sequence[Fact]]:
    """The last fact has the cells of which one must take a needed digit."""
    cage = rival.cage
    if alone := [cell for cell in rival.cells if not notes.marks[cell] & ~needed]:
        return [notes.candidates_of(alone[:1], notes.marks)]
    ways = CageWays(cage, notes.marks, notes)
    places = [cell for cell in rival.cells if notes.marks[cell] & needed]
    need = Fact("cage needs", places, needed, [clash.house], [cage])
    if listed := ways.can_only_be():
        cited = [*_kept_out(rival, needed, ways)]
        return [listed, [*cited, need]] if cited else ways.then(listed, [need])
    return [[*notes.candidates_of(ways.empty, notes.marks), need]]


def _kept_out(rival: Part, needed: int, ways: CageWays) -> Iterator[Fact]:
    """The marks without which the ways could be arranged so as not to have that need."""
    marks, used = ways.marks.copy(), union(map(mask_of, ways.live))
    for cell, mask in ways.masks.items():
        marks[cell] |= (lacking := used & ~mask)
        if not all(digits & needed for digits in rival.values(marks)):
            marks[cell] = mask
            yield Fact("cells are not", [cell], lacking, premises={cell: lacking})
