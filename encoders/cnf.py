"""A model as CNF. The first size**3 variables say "this cell holds this digit"."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.operators import LinearForm
from kenken_cp.encoders.adders import add_up
from kenken_cp.encoders.diagram_clauses import implications
from kenken_cp.encoders.formula import Formula, Sink
from kenken_cp.model.cages import CageModel
from kenken_cp.model.fillings import Fillings
from kenken_cp.model.forms import equations
from kenken_cp.model.masks import DigitSet, indices_in
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

# A cage with more fillings than this is encoded by arithmetic, or by its diagram.
_MOST_SELECTORS = 1500
# On up to this many digits, sets do without selectors, which makes each conflict cheaper.
_MOST_DIRECT_DIGITS = 9


class Cnf(Formula):
    def __init__(
        self, digits: DigitSet, deadline: Deadline, most_clauses: int | None, sink: Sink | None
    ) -> None:
        super().__init__(digits.size**3, deadline, most_clauses, sink)
        self.digits, self.size = digits, digits.size
        self.is_countable = False

    def first_variable(self, cell: int) -> int:
        """A cell's variable for a digit is this plus the digit's index."""
        return cell * self.size + 1

    def variable(self, row: int, column: int, digit: int) -> int:
        return self.first_variable(row * self.size + column) + self.digits.index_of[digit]

    def literals(self, grid: Grid) -> list[int]:
        indices = self.digits.indices_of(grid)
        return [self.first_variable(cell) + index for cell, index in enumerate(indices)]

    def decode(self, assignment: Sequence[int]) -> Grid:
        """`assignment` has a literal for each variable, in order."""
        size, values = self.size, self.digits.values
        true = [literal for literal in assignment[: size**3] if literal > 0]
        return self.digits.in_rows([values[(literal - 1) % size] for literal in true])


def encode(
    model: Model,
    deadline: Deadline = NO_DEADLINE,
    *,
    countable: bool = False,
    most_clauses: int | None = None,
    sink: Sink | None = None,
) -> Cnf:
    """Raises LimitError as soon as the formula has more than `most_clauses`.

    A `countable` formula has one model for each solution, at the cost of a few more clauses.
    """
    cnf = Cnf(model.digits, deadline, most_clauses, sink)
    cnf.is_countable = countable
    candidates = model.open_masks()
    for cage in model.all_cages:
        cnf.check_limits()
        domains = cage.domains
        _add_cage(cnf, cage, domains)
        for cell, domain in zip(cage.cells, domains, strict=True):
            candidates[cell] &= domain
    is_light = model.size <= 9 and cnf.variable_count < 2 * model.size**3
    _add_houses(cnf, model, candidates, is_light and not model.has_sudoku_rules)
    return cnf


def encode_optional(model: Model, deadline: Deadline, most_clauses: int) -> tuple[Cnf, list[int]]:
    """Also a guard for each of `all_cages`, which may overlap: its clue holds if that is true."""
    cnf = Cnf(model.digits, deadline, most_clauses, None)
    guards = list(cnf.new_variables(len(model.all_cages)))
    for cage, guard in zip(model.all_cages, guards, strict=True):
        cnf.check_limits()
        first = len(cnf.stored)
        _add_cage(cnf, cage, cage.domains)
        cnf.stored[first:] = [[*clause, -guard] for clause in cnf.stored[first:]]
    _add_houses(cnf, model, model.open_masks(), is_light=False)
    return cnf, guards


def _add_houses(cnf: Cnf, model: Model, candidates: list[int], is_light: bool) -> None:
    """A digit in each cell, and one cell for each digit in each house, or at most one.

    It follows that no cell has two digits. Saying so helps the search, but where the search is
    light the clauses cost more than they save.
    """
    size = cnf.size
    places: list[list[list[int]]] = [[[] for _ in range(size)] for _ in model.houses]
    for cell, (mask, houses) in enumerate(zip(candidates, model.geometry.houses_of, strict=True)):
        first, indices = cnf.first_variable(cell), indices_in(mask)
        for house in houses:
            in_house = places[house]
            for index in indices:
                in_house[index].append(first + index)
        literals = [first + index for index in indices]
        cnf.at_least_one(literals)
        if not is_light:
            cnf.at_most_one(literals)
        if not cell % size:
            cnf.check_limits()
    for cells, in_house in zip(model.houses, places, strict=True):
        cnf.check_limits()
        for literals in in_house:
            if len(cells) == size:
                cnf.at_least_one(literals)
            cnf.at_most_one(literals)


def _add_cage(cnf: Cnf, cage: CageModel, domains: list[int]) -> None:
    firsts = [cnf.first_variable(cell) for cell in cage.cells]
    for first, domain in zip(firsts, domains, strict=True):
        cnf.stored += [(-first - index,) for index in indices_in(cnf.digits.every ^ domain)]
    if len(firsts) == 1 or not all(domains):
        return
    if len(firsts) == 2:
        _add_pair(cnf, cage, *firsts)
        return
    for index in () if cage.repeats else range(cnf.size):
        cnf.at_most_one([first + index for first in firsts])
    if (sets := cage.sets) is not None:
        _add_sets(cnf, sets, firsts, reduce(or_, domains))
    elif cage.fillings is not None and cage.fillings.every.bit_count() <= _MOST_SELECTORS:
        _add_selectors(cnf, cage.fillings, firsts)
    else:
        cells = [
            {index: first + index for index in indices_in(domain)}
            for first, domain in zip(firsts, domains, strict=True)
        ]
        if (forms := cage.forms) is None:
            _add_diagram(cnf, cage, cells)
        else:
            _add_arithmetic(cnf, forms, firsts, cells)


def _add_pair(cnf: Cnf, cage: CageModel, first: int, second: int) -> None:
    """A digit in one cell needs one of its partners in the other."""
    for index, others in cage.partners.items():
        cnf.stored.append([-first - index, *[second + other for other in others]])
        cnf.stored.append([-second - index, *[first + other for other in others]])


def _add_sets(cnf: Cnf, sets: tuple[int, ...], firsts: list[int], usable: int) -> None:
    """A variable for "the cage holds this digit", and clauses that leave those only the sets."""
    held = {i: cnf.any_of([first + i for first in firsts]) for i in indices_in(usable)}
    if len(held) <= _MOST_DIRECT_DIGITS:
        for chosen, holding in _ruled_out(sets, usable):
            cnf.stored.append(
                [-held[i] if holding >> i & 1 else held[i] for i in indices_in(chosen)]
            )
        return
    selectors = cnf.new_variables(len(sets))
    cnf.at_least_one(selectors)
    for index, is_held in held.items():
        having = [s for s, digits in zip(selectors, sets, strict=True) if digits >> index & 1]
        lacking = sorted(set(selectors).difference(having))
        for literal, agreeing in (is_held, having), (-is_held, lacking):
            cnf.stored += [(-selector, literal) for selector in agreeing]
            cnf.stored.append([-literal, *agreeing])


@lru_cache(maxsize=512)
def _ruled_out(sets: tuple[int, ...], usable: int) -> list[tuple[int, int]]:
    """The shortest patterns that no set has: some digits, and those of them that are held."""
    patterns, found, chosen = {0: {0}}, [], 0
    while chosen := (chosen - usable) & usable:  # each subset, in ascending order
        bits = [1 << index for index in indices_in(chosen)]
        possible = patterns[chosen] = {digits & chosen for digits in sets}
        tried = {each | bit for each in patterns[chosen ^ bits[0]] for bit in (0, bits[0])}
        for holding in sorted(tried - possible):
            if all(holding & ~bit in patterns[chosen ^ bit] for bit in bits[1:]):
                found.append((chosen, holding))
    return found


def _add_selectors(cnf: Cnf, fillings: Fillings, firsts: list[int]) -> None:
    """A selector per filling sets its digits, and a digit needs a filling that has it."""
    listed = fillings.all_listed
    selectors = cnf.new_variables(len(listed))
    for first, indices in zip(firsts, zip(*listed, strict=True), strict=True):
        support: dict[int, list[int]] = {index: [-first - index] for index in indices}
        for selector, index in zip(selectors, indices, strict=True):
            cnf.stored.append((-selector, first + index))
            support[index].append(selector)
        cnf.stored += support.values()


def _add_diagram(cnf: Cnf, cage: CageModel, cells: list[dict[int, int]]) -> None:
    for cause, needed in implications(cage.diagram, cells, cnf.new_variable):
        cnf.stored.append(needed if cause is None else [-cause, *needed])


def _add_arithmetic(
    cnf: Cnf, forms: list[LinearForm], firsts: list[int], cells: list[dict[int, int]]
) -> None:
    """Some form of the clue holds. Equations with the same weights share one adder."""
    selectors = cnf.new_variables(len(forms))
    cnf.at_least_one(selectors)
    wanted: dict[tuple[int, ...], list[tuple[int, int]]] = {}
    # What each selector needs: one literal from each of some groups.
    needs: dict[int, list[Sequence[int]]] = defaultdict(list)

    def need(selector: int, group: Sequence[int]) -> None:
        cnf.stored.append([-selector, *group])
        needs[selector].append(group)

    for selector, form in zip(selectors, forms, strict=True):
        if form.held is not None:
            need(selector, [first + cnf.digits.index_of[form.held] for first in firsts])
        for weights, totals in equations(form, len(cells), cnf.digits):
            choices: Sequence[int] = [selector]
            if len(totals) != 1:
                need(selector, choices := cnf.new_variables(len(totals)))
            wanted.setdefault(weights, []).extend(zip(choices, totals, strict=True))
    for weights, cases in wanted.items():
        terms = [[(literal, weights[index]) for index, literal in cell.items()] for cell in cells]
        added = add_up(cnf, terms, max(total for _, total in cases))
        for selector, total in cases:
            literals = added.equal_to(total)
            for group in [[]] if literals is None else [[literal] for literal in literals]:
                need(selector, group)
    if cnf.is_countable:
        for selector in {*selectors, *(choice for cases in wanted.values() for choice, _ in cases)}:
            cnf.stored.append([selector, *[-cnf.any_of(group) for group in needs[selector]]])
