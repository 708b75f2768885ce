"""The techniques short of trial. A new one is a function in a module here, and a row below."""

from functools import cache, partial

from kenken_cp.core.operators import Op
from kenken_cp.logic.cage_parts import PARITY, PRODUCT, SUM
from kenken_cp.logic.levels import EASY, EXPERT, HARD, MEDIUM
from kenken_cp.logic.position import in_each_cage, in_each_house
from kenken_cp.logic.techniques import cages, chains, clashes, intersections, singles, subsets
from kenken_cp.logic.techniques.deduction import Technique
from kenken_cp.logic.techniques.rule_of_45 import hidden_cages
from kenken_cp.logic.techniques.totals import totals
from kenken_cp.model.model import Model

GIVEN, NAKED_SINGLE, HIDDEN_SINGLE = PLACING = (
    Technique("given", EASY, 1, in_each_cage(singles.one_cell_cages)),
    Technique("naked single", EASY, 1, in_each_cage(singles.naked_singles)),
    Technique("hidden single", EASY, 2, in_each_house(singles.hidden_singles)),
)
# Lightest first.
TECHNIQUES = (
    *PLACING,
    Technique("cage digits", EASY, 2, in_each_cage(cages.cage_digits)),
    Technique("cage combinations", EASY, 2, in_each_cage(cages.cage_digits)),  # its killer name
    Technique("rule of 45", EASY, 3, partial(hidden_cages, most_houses=1, most_cells=1)),
    CAGE_CANDIDATES := Technique("cage candidates", MEDIUM, 5, in_each_cage(cages.cage_candidates)),
    CAGE_CLAIM := Technique("cage claim", MEDIUM, 8, in_each_house(cages.cage_claims)),
    Technique("box and line", MEDIUM, 9, intersections.intersections),
    Technique("innies and outies", MEDIUM, 10, partial(hidden_cages, most_houses=3, most_cells=2)),
    Technique("line sum", MEDIUM, 12, partial(totals, measure=SUM, widths=(1,))),
    Technique("line product", MEDIUM, 15, partial(totals, measure=PRODUCT, widths=(1,))),
    Technique("naked subset", HARD, 20, in_each_house(subsets.naked_subsets)),
    Technique("hidden subset", HARD, 24, in_each_house(subsets.hidden_subsets)),
    Technique("hidden cage", HARD, 26, partial(hidden_cages, most_houses=3, most_cells=3)),
    Technique("cage clash", HARD, 28, in_each_house(clashes.clashes)),
    Technique("parity", HARD, 30, partial(totals, measure=PARITY, widths=(1, 2, 3))),
    Technique("multi-line sum", HARD, 35, partial(totals, measure=SUM, widths=(2, 3))),
    Technique("multi-line product", HARD, 40, partial(totals, measure=PRODUCT, widths=(2, 3))),
    Technique("large hidden cage", EXPERT, 50, partial(hidden_cages, most_houses=5, most_cells=5)),
    Technique("fish", EXPERT, 60, subsets.fish),
    Technique("forcing chain", EXPERT, 80, chains.forcing_chains),
)
# Together these reach exactly what the propagation does.
PROPAGATED = [t for t in TECHNIQUES if t.weight <= CAGE_CLAIM.weight and t.name != "rule of 45"]

PRODUCTS = ["line product", "multi-line product"]
_KILLERS = ["rule of 45", "box and line", "innies and outies", "hidden cage", "large hidden cage"]


@cache
def techniques_for(has_houses: bool, repeats: bool, has_only_sums: bool) -> tuple[Technique, ...]:
    """Those of a kind of puzzle. `has_houses` is about houses beside the rows and columns."""
    unused = ["cage combinations" if repeats else "cage digits"]
    if repeats and not has_houses:
        unused += _KILLERS
    elif has_only_sums:
        unused += PRODUCTS
    return tuple([technique for technique in TECHNIQUES if technique.name not in unused])


def techniques_of(model: Model) -> tuple[Technique, ...]:
    has_only_sums = all(cage.op in (Op.ADD, Op.GIVEN, None) for cage in model.cages)
    return techniques_for(bool(model.geometry.listed), model.cage_repeats, has_only_sums)
