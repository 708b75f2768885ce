"""The techniques short of trial. A new one is a module here and an entry in `TECHNIQUES`."""

from functools import cache

from kenken_cp.core.operators import Op
from kenken_cp.logic.techniques.cages import (
    CAGE_CANDIDATES,
    CAGE_CLAIM,
    CAGE_COMBINATIONS,
    CAGE_DIGITS,
)
from kenken_cp.logic.techniques.chains import FORCING_CHAIN
from kenken_cp.logic.techniques.clashes import CAGE_CLASH
from kenken_cp.logic.techniques.deduction import Technique
from kenken_cp.logic.techniques.intersections import BOX_AND_LINE
from kenken_cp.logic.techniques.rule_of_45 import (
    HIDDEN_CAGE,
    INNIES_AND_OUTIES,
    LARGE_HIDDEN_CAGE,
    RULE_OF_45,
)
from kenken_cp.logic.techniques.singles import GIVEN, HIDDEN_SINGLE, NAKED_SINGLE
from kenken_cp.logic.techniques.subsets import FISH, HIDDEN_SUBSET, NAKED_SUBSET
from kenken_cp.logic.techniques.totals import (
    LINE_PARITY,
    LINE_PRODUCT,
    LINE_SUM,
    MULTI_LINE_PRODUCT,
    MULTI_LINE_SUM,
)
from kenken_cp.model.model import Model

# Lightest first.
TECHNIQUES = (
    GIVEN,
    NAKED_SINGLE,
    HIDDEN_SINGLE,
    CAGE_DIGITS,
    CAGE_COMBINATIONS,
    RULE_OF_45,
    CAGE_CANDIDATES,
    CAGE_CLAIM,
    BOX_AND_LINE,
    INNIES_AND_OUTIES,
    LINE_SUM,
    LINE_PRODUCT,
    NAKED_SUBSET,
    HIDDEN_SUBSET,
    HIDDEN_CAGE,
    CAGE_CLASH,
    LINE_PARITY,
    MULTI_LINE_SUM,
    MULTI_LINE_PRODUCT,
    LARGE_HIDDEN_CAGE,
    FISH,
    FORCING_CHAIN,
)

PLACING = (GIVEN, NAKED_SINGLE, HIDDEN_SINGLE)
# Together these reach exactly what the propagation does.
PROPAGATED = (*PLACING, CAGE_DIGITS, CAGE_COMBINATIONS, CAGE_CANDIDATES, CAGE_CLAIM)


@cache
def techniques_for(has_houses: bool, repeats: bool, has_only_sums: bool) -> tuple[Technique, ...]:
    """Those of a kind of puzzle. `has_houses` is about houses beside the rows and columns."""
    unused = [CAGE_COMBINATIONS if repeats else CAGE_DIGITS]
    if repeats and not has_houses:
        unused += [RULE_OF_45, BOX_AND_LINE, INNIES_AND_OUTIES, HIDDEN_CAGE, LARGE_HIDDEN_CAGE]
    elif has_only_sums:
        unused += [LINE_PRODUCT, MULTI_LINE_PRODUCT]
    return tuple([technique for technique in TECHNIQUES if technique not in unused])


def techniques_of(model: Model) -> tuple[Technique, ...]:
    has_only_sums = all(cage.op in (Op.ADD, Op.GIVEN, None) for cage in model.cages)
    return techniques_for(bool(model.geometry.listed), model.cage_repeats, has_only_sums)
