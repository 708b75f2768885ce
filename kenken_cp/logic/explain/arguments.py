"""The arguments for each kind of deduction, and the nudge that points a player towards it."""

from collections.abc import Iterable

from kenken_cp.logic.explain.cage_arguments import (
    cage_arguments,
    claim_argument,
    last_cell_argument,
)
from kenken_cp.logic.explain.chain_arguments import chain_argument
from kenken_cp.logic.explain.clash_arguments import clash_arguments
from kenken_cp.logic.explain.facts import Argument, Fact, ruling_out
from kenken_cp.logic.explain.notes import Notes
from kenken_cp.logic.explain.total_arguments import hidden_cage_arguments, total_arguments
from kenken_cp.logic.ladder import Supposition, Trial
from kenken_cp.logic.marks import Candidates, in_cells, present, union
from kenken_cp.logic.techniques.cage_parts import PARITY, PRODUCT, SUM
from kenken_cp.logic.techniques.cages import CageCandidates, CageClaim, CageDigits
from kenken_cp.logic.techniques.chains import Chain
from kenken_cp.logic.techniques.clashes import Clash
from kenken_cp.logic.techniques.dead_ends import NoDigit, NoFilling, NoPlace
from kenken_cp.logic.techniques.deduction import Deduction
from kenken_cp.logic.techniques.intersections import Intersection
from kenken_cp.logic.techniques.rule_of_45 import HiddenCage
from kenken_cp.logic.techniques.singles import HiddenSingle, NakedSingle, OneCellCage
from kenken_cp.logic.techniques.subsets import Fish, HiddenSubset, NakedSubset
from kenken_cp.logic.techniques.totals import Total

# A cell that was down to this many candidates is remembered so, though its houses tell as much.
_MOST_RECALLED = 3
_TOTAL_NUDGES = {SUM: "nudge sum", PRODUCT: "nudge product", PARITY: "nudge parity"}


def arguments_for(found: Deduction, goal: Candidates, notes: Notes) -> Iterable[Argument]:
    """Why the `goal` goes. The notes must take in each argument before the next is asked for."""
    match found:
        case CageDigits():
            return cage_arguments(found.cage, goal, notes, as_a_whole=True)
        case CageCandidates():
            return cage_arguments(found.cage, goal, notes)
        case CageClaim():
            return [claim_argument(found, goal, notes)]
        case HiddenCage():
            return hidden_cage_arguments(found, goal, notes)
        case Total():
            return total_arguments(found, goal, notes)
        case Clash():
            return clash_arguments(found, goal, notes)
        case Chain():
            return [chain_argument(found, goal, notes)]
        case Trial():
            return [ruling_out([], goal)]
    pattern = _pattern(found, notes)._replace(premises=found.premises(notes.layout))
    # All these cells lose all these digits, so one sentence will do.
    return [Argument([[pattern, Fact("so not", sorted(goal), union(goal.values()))]], goal)]


def _pattern(found: Deduction, notes: Notes) -> Fact:
    match found:
        case NakedSubset():
            return Fact("naked subset", found.cells, found.digits, [found.house])
        case HiddenSubset():
            return Fact("hidden subset", found.cells, found.digits, [found.house])
        case Fish():
            cells = [cell for line in found.lines for cell in notes.layout.houses[line]]
            places = [*present(in_cells(cells, found.digit), notes.marks)]
            return Fact("fish", places, found.digit, found.lines, other_houses=found.crossing)
        case Intersection():
            places = [*present(in_cells(found.cells, found.digit), notes.marks)]
            fact = Fact("locked in house", places, found.digit, [found.house])
            if found.other is None:
                return fact._replace(kind="locked in cage", cages=[notes.layout.cage_of(places[0])])
            return fact._replace(other_houses=[found.other])
    raise NotImplementedError(type(found))


def facts_of_placing(found: Deduction, notes: Notes) -> list[Fact]:
    assert found.placed
    cell, digit = found.placed[0], 1 << found.placed[1]
    match found:
        case OneCellCage():
            return [Fact("one cell", [cell], digit, cages=[notes.layout.cage_of(cell)])]
        case HiddenSingle():
            return _only_place(found.house, *found.placed, notes)
        case Supposition():
            return [Fact("suppose", [cell], digit)]
    return naked_single(cell, notes)


def facts_of_dead_end(found: Deduction, notes: Notes) -> list[Fact]:
    premises = found.premises(notes.layout)
    match found:
        case NoDigit():
            return [Fact("no digit", [found.cell], premises=premises)]
        case NoPlace():
            return [Fact("no place", [*premises], found.digit, [found.house], premises=premises)]
    assert isinstance(found, NoFilling)
    cells = [cell for cell in found.cage.cells if notes.marks[cell]]
    return [*notes.candidates_of(cells, notes.marks), Fact("no filling", cages=[found.cage])]


def naked_single(cell: int, notes: Notes) -> list[Fact]:
    layout, only = notes.layout, notes.marks[cell]
    for house in layout.houses_of[cell]:
        if layout.is_full(house) and notes.empty_among(layout.houses[house]) == [cell]:
            premises = notes.holding(layout.houses[house], notes.every)
            return [Fact("house lacks", [cell], only, [house], premises=premises)]
    argument = last_cell_argument(layout.cage_of(cell), notes)
    # In a trial that has gone wrong, the cage may want another digit.
    if argument and argument.left[cell] == only:
        return list(argument.cards[0])
    return last_candidate(cell, notes)


def last_candidate(cell: int, notes: Notes, told: int | None = None) -> list[Fact]:
    """Why a cell has just one candidate: from what it was down to, and the digits that it sees.

    If this follows a fact about the cell, `told` is what that said the cell can hold, or 0.
    """
    layout, only, written = notes.layout, notes.marks[cell], notes.written[cell]
    is_recalled = written.bit_count() <= min(_MOST_RECALLED, layout.size - 1)
    if told is None and not is_recalled and notes.unmarked[cell] == only:
        written = notes.every
    premises = {cell: notes.every ^ written}
    if not (unexplained := written ^ only):
        return [Fact("only candidate", [cell], only, premises=premises)]
    facts = [] if written in (notes.every, told) else [Fact("was down to", [cell], written)]
    if facts and not is_recalled:
        # A long list of marks is harder to read than the few digits that only the marks rule out.
        pencilled = notes.unmarked[cell] ^ only
        unexplained, premises = notes.every ^ notes.unmarked[cell], {cell: pencilled}
        facts = [Fact("cells are not", [cell], pencilled)] if pencilled else []
    held = {house: notes.digits_among(layout.houses[house]) for house in layout.houses_of[cell]}
    for house in sorted(held, key=lambda house: -(held[house] & unexplained).bit_count()):
        if mask := held[house] & unexplained:
            unexplained ^= mask
            facts.append(notes.houses_have([house], mask))
    if unexplained:
        facts.append(cage_has(cell, unexplained, notes))
    return [*facts, Fact("so", [cell], only, premises=premises)]


def cage_has(cell: int, mask: int, notes: Notes) -> Fact:
    cage = notes.layout.cage_of(cell)
    return Fact("cage has", (), mask, cages=[cage], premises=notes.holding(cage.cells, mask))


def _only_place(house: int, cell: int, index: int, notes: Notes) -> list[Fact]:
    cells, digit = notes.layout.houses[house], 1 << index
    empty = notes.empty_among(cells)
    houses, pencilled = notes.houses_against([other for other in empty if other != cell], index)
    facts = [Fact("house needs", (), digit, [house], premises=notes.holding(cells, notes.every))]
    if houses:
        facts.append(notes.houses_have(houses, digit))
    if pencilled:
        facts.append(Fact("cells are not", pencilled, digit, premises=in_cells(pencilled, digit)))
    return [*facts, Fact("so", [cell], digit, other_cells=empty)]


def nudge_for(found: Deduction, notes: Notes) -> Fact:
    """What to try in order to find it. It gives no digit away."""
    match found:
        case OneCellCage(placed=(cell, _)):
            return Fact("nudge one cell", [cell])
        case NakedSingle(placed=(cell, _)):
            first = naked_single(cell, notes)[0]
            kinds = {"house lacks": "nudge last in house", "last cell": "nudge last in cage"}
            return first._replace(kind=kinds.get(first.kind, "nudge one digit"), cells=[cell])
        case HiddenSingle():
            return Fact("nudge one place", houses=[found.house])
        case CageDigits():
            return Fact("nudge cage digits", cages=[found.cage])
        case CageCandidates():
            return Fact("nudge cage candidates", cages=[found.cage])
        case CageClaim():
            return Fact("nudge claim", houses=[found.house], cages=[found.cage])
        case Intersection():
            return Fact("nudge locked", houses=[found.house])
        case HiddenCage():
            kind = "nudge outies" if found.leftover.are_outies else "nudge innies"
            return Fact(kind, houses=found.leftover.houses)
        case Total():
            kind = _TOTAL_NUDGES[found.target.measure]
            return Fact(kind, houses=found.houses, cages=[found.target.cage])
        case NakedSubset():
            return Fact("nudge naked subset", houses=[found.house])
        case HiddenSubset():
            return Fact("nudge hidden subset", houses=[found.house])
        case Clash():
            return Fact("nudge clash", houses=[found.house], cages=[found.target.cage])
        case Fish():
            return Fact("nudge fish", houses=found.lines, other_houses=found.crossing)
        case Chain():
            return Fact("nudge chain", [found.links.split(found.start)[0]])
    return Fact("nudge trial", [*found.removed])
