"""Clues as linear constraints on how often each digit occurs in a cage."""

from collections.abc import Iterable

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from kenken_cp.model.fillings import possible_readings
from kenken_cp.model.forms import equations, most_repeats
from kenken_cp.puzzle import Cage, Puzzle
from kenken_cp.runtime.deadline import Deadline

# Pairs of a digit and a variable that counts occurrences of it: in one cell, or in a whole cage.
Counts = list[tuple[int, IntVar]]


def add_clue(model: CpModel, cage: Cage, counts: Counts, size: int) -> None:
    """A sum is linear in the counts, and so is each prime's exponent in a product.

    `-` and `/` have a reading for each possible largest digit, and a literal selects one.
    """
    readings = possible_readings(cage, size)
    selectors: list[list[IntVar]] = [[]]
    if len(readings) != 1:
        selectors = [[model.new_bool_var("")] for _ in readings]
        model.add_bool_or([selector for (selector,) in selectors])
    for reading, selected in zip(readings, selectors, strict=True):
        if reading.largest:
            largest = [count for digit, count in counts if digit == reading.largest]
            model.add(LinearExpr.sum(largest) >= 1).only_enforce_if(selected)
        for weights, total in equations(reading, size):
            terms = [(count, weights[digit]) for digit, count in counts if weights[digit]]
            if terms:
                weighted = LinearExpr.weighted_sum(*zip(*terms, strict=True))
                model.add(weighted == total).only_enforce_if(selected)
            elif total:
                model.add_bool_or([]).only_enforce_if(selected)


def new_counts(model: CpModel, cage: Cage, digits: Iterable[int]) -> Counts:
    repeats = most_repeats(cage.cells)
    counts = [(digit, model.new_int_var(0, repeats, "")) for digit in digits]
    model.add(LinearExpr.sum([count for _, count in counts]) == len(cage.cells))
    return counts


def add_digit_totals(model: CpModel, in_all_cages: Counts, size: int) -> None:
    """Each digit occurs `size` times. The lines imply it, but this ties the cages to each other."""
    for counters in by_digit(in_all_cages).values():
        model.add(LinearExpr.sum(counters) == size)


def by_digit(counts: Counts) -> dict[int, list[IntVar]]:
    grouped: dict[int, list[IntVar]] = {}
    for digit, count in counts:
        grouped.setdefault(digit, []).append(count)
    return grouped


def relaxation(puzzle: Puzzle, deadline: Deadline) -> CpModel:
    """Can the digits be shared out among the cages at all? If not, there is no solution."""
    model = CpModel()
    in_all_cages: Counts = []
    for cage in puzzle.cages:
        deadline.check()
        counts = new_counts(model, cage, range(1, puzzle.size + 1))
        add_clue(model, cage, counts, puzzle.size)
        in_all_cages += counts
    add_digit_totals(model, in_all_cages, puzzle.size)
    return model
