"""Why a cage's own clue rules candidates out. Of the arguments that hold, the easiest is given."""

from collections.abc import Iterator, Sequence
from math import prod

from kenken_cp.core.operators import Op
from kenken_cp.logic.cage_parts import PRODUCT
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.explain.arguments import Argument, leaving, ruling_out, spread
from kenken_cp.logic.explain.cage_ways import CageWays
from kenken_cp.logic.explain.notes import Notes
from kenken_cp.logic.facts import Fact, Way
from kenken_cp.logic.marks import Candidates, in_cells, mask_of, present, union
from kenken_cp.logic.techniques.cages import CageClaim
from kenken_cp.model.masks import indices_in

# Ways that are gone through one by one, each with its obstacle: at the most, and on one card.
_MOST_CASES = 8
_MOST_CASES_JOINED = 3

_Case = tuple[Way, Candidates]


def cage_arguments(
    cage: CageView, goal: Candidates, notes: Notes, as_a_whole: bool = False
) -> list[Argument]:
    """Why no filling uses the candidates in `goal`.

    With `as_a_whole`, no pencil marks are needed, and the same digits go from all the empty cells.
    """
    if argument := last_cell_argument(cage, notes):
        return [argument]
    ways = CageWays(cage, notes.unmarked if as_a_whole else notes.marks, notes)
    if as_a_whole:
        tried = [*_suppositions(ways, ways.empty, union(goal.values()))]
    else:
        tried = [each for cell in goal for each in _suppositions(ways, [cell], goal[cell])]
    choices = [*([each] for each in _from_few_ways(ways, goal)), tried]
    return min(choices, key=lambda arguments: sum([each.effort for each in arguments]))


def last_cell_argument(cage: CageView, notes: Notes) -> Argument | None:
    """If the cage's other cells are filled, and arithmetic leaves one digit."""
    if len(cage.cells) == 1 or len(notes.empty_among(cage.cells)) != 1:
        return None
    ways = CageWays(cage, notes.marks, notes)
    if not ways.completions or len(ways.completions) > 1:
        return None
    (cell,), only = ways.empty, mask_of(ways.completions[0])
    filled = [cage.digits.values[index] for index in ways.filled]
    fact = ways.fact("last cell", ways.completions)
    fact = fact._replace(cells=[cell], digits=only, values=filled)
    return Argument([[fact]], {cell: notes.every ^ only}, {cell: only})


def _from_few_ways(ways: CageWays, goal: Candidates) -> Iterator[Argument]:
    def ending(listed: list[Fact], cells: list[int], kept: int, *more: Fact) -> Argument:
        # Of a large cage the techniques know less than its ways tell, so keep to the goal.
        is_large = ways.cage.fillings is None
        argument = ruling_out([more], goal) if is_large else leaving([more], cells, kept, every)
        return argument._replace(cards=ways.then(listed, argument.cards[0]))

    if not (facts := ways.can_only_be()):
        return
    notes, every, used = ways.notes, ways.notes.every, union(map(mask_of, ways.live))
    if not union(goal.values()) & used:
        yield ending(facts, [cell for cell in ways.empty if notes.marks[cell] & ~used], used)
    if len(goal) > 1:
        return
    ((cell, unwanted),) = goal.items()
    others = [other for other in ways.empty if other != cell]
    # What the other cell allows this one, whose own marks are cited if they rule out more.
    unmarked = [every if other == cell else mask for other, mask in enumerate(ways.marks)]
    kept = every ^ ways.cage.unsupported(unmarked).get(cell, 0)
    if len(others) == 1 and not kept & unwanted:
        cited = ways.empty if kept & ~ways.masks[cell] else others
        listed = [*notes.candidates_of(cited, ways.marks), ways.fact("leaves only", ways.live)]
        yield ending(listed, [cell], kept & ways.masks[cell])
    elsewhere = union(ways.masks[other] for other in others) | unwanted
    for index in indices_in(used & ~elsewhere):
        if all(index in way for way in ways.live):
            need = Fact("only place", [cell], 1 << index, premises=in_cells(others, 1 << index))
            yield ending(facts, [cell], 1 << index, need)


def _suppositions(ways: CageWays, cells: Sequence[int], mask: int) -> Iterator[Argument]:
    """What goes wrong if one of these cells holds one of these digits. Like digits go together."""
    groups: dict[object, tuple[int, Fact | None, list[_Case]]] = {}
    for index in indices_in(mask):
        cases = _cases_with(ways, cells, index)
        fact = None if 0 < len(cases) < _MOST_CASES_JOINED else _in_short(ways, cells, index, cases)
        key: object = (fact.kind, *fact.values) if fact else index
        if not fact:
            is_roomy = {
                k: not f and len(c + cases) <= _MOST_CASES_JOINED for k, (_, f, c) in groups.items()
            }
            key = next(filter(is_roomy.get, is_roomy), index)
        digits, _, earlier = groups.get(key, (0, fact, []))
        groups[key] = digits | 1 << index, fact, earlier + cases
    notes, others = ways.notes, [cell for cell in ways.empty if [cell] != cells]
    for digits, fact, cases in groups.values():
        start = fact or ways.fact("would be", sorted({way for way, _ in cases}))
        start = start._replace(cells=cells, digits=digits)
        cards = [[start]]
        if start.kind == "beyond the candidates":
            cards = [[*notes.candidates_of(others, ways.marks), start]]
        elif start.kind == "would need":
            needed = _needed(ways, others, [_beside(way, case) for way, case in cases])
            lack = Fact("but not", others, needed, premises=in_cells(others, needed))
            cards = [[start._replace(other_digits=needed), lack]]
        elif not fact:
            cards = _case_by_case(ways, cases, start, "again with")
        yield ruling_out(cards, present(in_cells(cells, digits), notes.marks))


def _case_by_case(ways: CageWays, cases: list[_Case], start: Fact, again: str) -> list[list[Fact]]:
    return spread(start, ways.refuted(cases), start._replace(kind=again, ways=()))


def _needed(ways: CageWays, cells: Sequence[int], wanted: Sequence[int]) -> int:
    """Few digits that none of the cells can take, and of which each wanted mask has one; or 0."""
    needed = ways.notes.every & ~union(ways.masks[cell] for cell in cells)
    for index in indices_in(needed):
        if all(mask & needed & ~(1 << index) for mask in wanted):
            needed ^= 1 << index
    return needed if all(mask & needed for mask in wanted) else 0


def _beside(way: Way, supposed: Candidates) -> int:
    """The digits of a completion, less one that a cell is supposed to hold."""
    rest = list(way)
    for mask in supposed.values():
        rest.remove(mask.bit_length() - 1)
    return mask_of(rest)


def _in_short(ways: CageWays, cells: Sequence[int], index: int, cases: list[_Case]) -> Fact | None:
    """What is said instead of going through the cases, if that is shorter or they are too many."""
    if fact := _by_arithmetic(ways, cells, index):
        return fact
    if not cases:
        return ways.fact("beyond the candidates" if ways.completions is None else "no way")
    others = [cell for cell in ways.empty if [cell] != cells]
    if _needed(ways, others, [_beside(way, case) for way, case in cases]):
        return ways.fact("would need")
    return ways.fact("beyond the candidates") if len(cases) > _MOST_CASES else None


def _cases_with(ways: CageWays, cells: Sequence[int], index: int) -> list[_Case]:
    """The ways that use the digit there. If the cage's shape allows none, those that it forbids."""
    supposed = {cells[0]: 1 << index} if len(cells) == 1 else {}
    using = [way for way in ways.completions or () if index in way]
    return [(way, supposed) for way in ways.fitting(using, ways.bare | supposed) or using]


def _by_arithmetic(ways: CageWays, cells: Sequence[int], index: int) -> Fact | None:
    cage, values = ways.cage, ways.cage.digits.values
    digit, filled = values[index], [values[each] for each in ways.filled]
    if cage.op is Op.MUL and cage.target and 0 not in filled:
        rest = cage.target // prod(filled)
        if not digit or rest % digit:
            return ways.fact("no factor")._replace(values=[rest], measure=PRODUCT)
    for masks in (ways.bare, ways.masks) if cage.op is Op.ADD else ():
        bounds = [_sum_bounds(ways, masks, cell) for cell in cells]
        premises = ways.given if masks is ways.bare else in_cells(cage.cells, cage.digits.every)
        if digit + (least := sum(filled) + min(low for low, _ in bounds)) > cage.target:
            return ways.fact("too large")._replace(values=[least], premises=premises)
        if digit + (most := sum(filled) + max(high for _, high in bounds)) < cage.target:
            return ways.fact("too small")._replace(values=[most], premises=premises)
    return None


def _sum_bounds(ways: CageWays, masks: Candidates, beside: int) -> tuple[int, int]:
    """Of the other empty cells."""
    digits, others = ways.cage.digits, {cell for cell in ways.empty if cell != beside}
    options = [digits.in_mask(masks[cell] or digits.every) for cell in others]
    least, most = sum(map(min, options)), sum(map(max, options))
    if others and all(others - {cell} <= ways.peers[cell] for cell in others):
        every = sorted({digit for each in options for digit in each})
        return max(least, sum(every[: len(others)])), min(most, sum(every[-len(others) :]))
    return least, most


def claim_argument(claim: CageClaim, goal: Candidates, notes: Notes) -> Argument:
    cage, house = claim.cage, claim.house
    ways, claimed = CageWays(cage, notes.marks, notes), union(goal.values())
    inside = [cell for cell in ways.empty if cell in notes.layout.houses[house]]
    outside = [cell for cell in ways.empty if cell not in inside]
    listed, cards, facts, is_all_by_cases = ways.can_only_be(), [], [], True
    for index in indices_in(claimed):
        supposed = in_cells(inside, notes.every ^ 1 << index)
        bare = {cell: mask & supposed.get(cell, mask) for cell, mask in ways.bare.items()}
        cases = [(way, supposed) for way in ways.fitting(ways.possible, bare)]
        if listed and not cases:  # the cage's own shape is what rules them out
            cases = [(way, supposed) for way in ways.possible]
        if listed and not any(ways.masks[cell] >> index & 1 for cell in outside):
            facts += [ways.kept_from(outside, index)] if outside else []
        elif 0 < len(cases) <= _MOST_CASES:
            start = ways.fact("without", [way for way, _ in cases])
            start = start._replace(digits=1 << index, houses=[house])
            cards += _case_by_case(ways, cases, start, "again without")
            continue
        elif cases or ways.completions is None:
            listed = notes.candidates_of(ways.empty, notes.marks)
        is_all_by_cases = False
    puts = ways.fact("must put")._replace(digits=claimed, houses=[house])
    if listed and not is_all_by_cases:
        cards.append(listed)
        if any(fact.cages for fact in listed):
            facts.insert(0, ways.recap())
            puts = puts._replace(kind="so puts", cages=())
    removed = present(in_cells(claim.outside, claimed), notes.marks)
    return Argument([*cards, [*facts, puts, Fact("so not", sorted(removed), claimed)]], removed)
