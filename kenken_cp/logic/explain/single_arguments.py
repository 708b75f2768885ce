"""Why a digit is placed: it is the last one left for its cell, or this is its last place."""

from kenken_cp.logic.explain.cage_arguments import last_cell_argument
from kenken_cp.logic.explain.notes import Notes
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.marks import in_cells

# A cell that was down to this many candidates is remembered so, though its houses tell as much.
_MOST_RECALLED = 3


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
        return [Fact("one digit", [cell], only, premises=premises)]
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


def hidden_single(house: int, cell: int, index: int, notes: Notes) -> list[Fact]:
    cells, digit = notes.layout.houses[house], 1 << index
    empty = notes.empty_among(cells)
    houses, pencilled = notes.houses_against([other for other in empty if other != cell], index)
    facts = [Fact("house needs", (), digit, [house], premises=notes.holding(cells, notes.every))]
    if houses:
        facts.append(notes.houses_have(houses, digit))
    if pencilled:
        facts.append(Fact("cells are not", pencilled, digit, premises=in_cells(pencilled, digit)))
    return [*facts, Fact("so", [cell], digit, other_cells=empty)]
