"""The techniques short of trial. A new one is a module here and an entry in `TECHNIQUES`."""

from kenken_cp.logic.techniques.cages import CAGE_CANDIDATES, CAGE_CLAIM, CAGE_DIGITS
from kenken_cp.logic.techniques.chains import FORCING_CHAIN
from kenken_cp.logic.techniques.clashes import CAGE_CLASH
from kenken_cp.logic.techniques.singles import GIVEN, HIDDEN_SINGLE, NAKED_SINGLE
from kenken_cp.logic.techniques.subsets import FISH, HIDDEN_SUBSET, NAKED_SUBSET
from kenken_cp.logic.techniques.totals import (
    LINE_PARITY,
    LINE_PRODUCT,
    LINE_SUM,
    MULTI_LINE_PRODUCT,
    MULTI_LINE_SUM,
)

PLACING = (GIVEN, NAKED_SINGLE, HIDDEN_SINGLE)
NARROWING = (CAGE_DIGITS, CAGE_CANDIDATES, CAGE_CLAIM)
# Together these reach exactly what the propagation does.
PROPAGATED = PLACING + NARROWING

BEYOND_PROPAGATION = (
    LINE_SUM,
    LINE_PRODUCT,
    NAKED_SUBSET,
    HIDDEN_SUBSET,
    CAGE_CLASH,
    LINE_PARITY,
    MULTI_LINE_SUM,
    MULTI_LINE_PRODUCT,
    FISH,
    FORCING_CHAIN,
)

# Lightest first.
TECHNIQUES = PROPAGATED + BEYOND_PROPAGATION
