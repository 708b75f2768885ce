"""Clues as linear constraints on how often each digit occurs in a cage."""

from collections.abc import Iterable, Iterator

from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

from kenken_cp.core.operators import LinearForm
from kenken_cp.model.cages import CageModel
from kenken_cp.model.forms import equations
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline

# Pairs of a digit's index and a variable that counts its occurrences: in a cell, or in a cage.
Counts = list[tuple[int, IntVar]]
# An expression, and the values that it must be among.
_Condition = tuple[LinearExpr, Domain]


def add_clue(
    cp_model: CpModel, cage: CageModel, counts: Counts, for_enumerating: bool = False
) -> None:
    """A sum is linear in the counts, and so is each prime's exponent in a product.

    `-` and `/` have a form for each digit that may come first, and a literal selects one. Digits
    may meet two forms, so `for_enumerating` selects every form that is met, and leaves no choice.
    """
    assert cage.forms is not None, "the caller encodes other operators by their diagrams"
    forms = [list(_conditions(form, cage, counts)) for form in cage.forms]
    selectors: list[list[IntVar]] = [[]]
    if len(forms) != 1:
        selectors = [[cp_model.new_bool_var("")] for _ in forms]
        cp_model.add_bool_or([selector for (selector,) in selectors])
    for conditions, selected in zip(forms, selectors, strict=True):
        for condition in conditions:
            cp_model.add_linear_expression_in_domain(*condition).only_enforce_if(selected)
        if for_enumerating and selected:
            broken = [~_is_met(cp_model, *condition) for condition in conditions]
            cp_model.add_bool_or([*selected, *broken])


def _conditions(form: LinearForm, cage: CageModel, counts: Counts) -> Iterator[_Condition]:
    if form.held is not None:
        held = [count for index, count in counts if cage.digits.values[index] == form.held]
        yield LinearExpr.sum(held), Domain(1, len(cage.cells))
    for weights, totals in equations(form, len(cage.cells), cage.digits):
        terms = [(count, weights[index]) for index, count in counts if weights[index]]
        if terms or 0 not in totals:
            weighted = LinearExpr.weighted_sum([c for c, _ in terms], [w for _, w in terms])
            yield weighted, Domain.from_values(totals)


def _is_met(cp_model: CpModel, expression: LinearExpr, values: Domain) -> IntVar:
    met = cp_model.new_bool_var("")
    cp_model.add_linear_expression_in_domain(expression, values).only_enforce_if(met)
    cp_model.add_linear_expression_in_domain(expression, values.complement()).only_enforce_if(~met)
    return met


def new_counts(cp_model: CpModel, cage: CageModel, indices: Iterable[int]) -> Counts:
    repeats = cage.most_repeats
    counts = [(index, cp_model.new_int_var(0, repeats, "")) for index in indices]
    cp_model.add(LinearExpr.sum([count for _, count in counts]) == len(cage.cells))
    return counts


def add_digit_totals(cp_model: CpModel, in_all_cages: Counts, size: int) -> None:
    """Each digit occurs `size` times. The rows imply it, but this ties the cages to each other."""
    for counters in by_digit(in_all_cages).values():
        cp_model.add(LinearExpr.sum(counters) == size)


def by_digit(counts: Counts) -> dict[int, list[IntVar]]:
    grouped: dict[int, list[IntVar]] = {}
    for index, count in counts:
        grouped.setdefault(index, []).append(count)
    return grouped


def relaxation(model: Model, deadline: Deadline) -> CpModel:
    """Can the digits be shared out among the cages at all? If not, there is no solution."""
    cp_model = CpModel()
    in_all_cages: Counts = []
    for cage in model.cages:
        deadline.check()
        counts = new_counts(cp_model, cage, range(model.digits.size))
        if cage.forms is not None:
            add_clue(cp_model, cage, counts)
        in_all_cages += counts
    add_digit_totals(cp_model, in_all_cages, model.size)
    return cp_model
