"""From the texts that a clue may say to the clues that its cage may have."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenken_cp.digits import Digits
from kenken_cp.operators import ARITHMETIC, OPERATORS, Op
from kenken_cp.pictures.recogniser import Texts
from kenken_cp.puzzle import Cage, Cell

_CLUE = re.compile(r"(?P<before>[-+*/]?)(?P<number>0|[1-9]\d*)(?P<after>[-+*/%^|?]?|m0?d?)")
_SLIGHTEST = 1e-6
# What a sign may be lost to or taken for, and how likely that makes it.
_UNSEEN_SIGNS = {Op.SUB: 0.05, Op.HIDDEN: 0.02, Op.ADD: 0.01, Op.MUL: 0.01, Op.DIV: 0.01}
_SIGNS_LIKE_DIGITS = {"1": {Op.OR: 0.1, Op.DIV: 0.1}, "7": {Op.DIV: 0.02}, "4": {Op.ADD: 0.02}}


class Choice(NamedTuple):
    """A way to read a cage's clue. `cost` is minus the logarithm of its probability."""

    cage: Cage
    cost: float


def choices_of(
    cages: Sequence[tuple[Cell, ...]], texts: Sequence[Texts], digits: Digits
) -> list[list[Choice]]:
    """For each cage its choices, the likeliest first, and none if nothing could be read."""
    signed = [_signed_share(each) for cells, each in zip(cages, texts, strict=True) if cells[1:]]
    # Whether operators are shown is one decision for the whole grid.
    share = sum(signed) / max(1, len(signed))
    return [_choices(cells, each, digits, share) for cells, each in zip(cages, texts, strict=True)]


def _signed_share(texts: Texts) -> float:
    return sum(p for text, p in texts.items() if not text[-1:].isdigit() or text[0] in "+*/")


def _choices(cells: tuple[Cell, ...], texts: Texts, digits: Digits, signed: float) -> list[Choice]:
    weights: dict[tuple[Op, int], float] = defaultdict(float)
    for text, probability in texts.items():
        for op, target, fit in _meanings(text, len(cells), digits[0] < 0, signed):
            operator = OPERATORS.get(op)
            if not operator or (
                len(cells) <= operator.most_cells
                and (operator.takes_negative_digits or digits[0] >= 0)
            ):
                weights[op, target] += probability * fit
    return [
        Choice(Cage(op, target, cells), -math.log(weight))
        for (op, target), weight in sorted(weights.items(), key=lambda item: -item[1])
        if weight > _SLIGHTEST
    ]


def _meanings(
    text: str, cell_count: int, takes_negatives: bool, signed: float
) -> Iterator[tuple[Op, int, float]]:
    """Each operator and target that the text could stand for, and how well it fits them."""
    match = _CLUE.fullmatch(text)
    if not match:
        return
    before, number, after = match.groups()
    target, sign, fit = int(number), "%" if after.startswith("m") else after, 1.0
    if before == "-" and takes_negatives:
        target = -target
    elif before and not after:
        sign = before
    elif before:
        fit = 0.05  # a scrap of wall, most likely
    if cell_count == 1:
        yield Op.GIVEN, target, fit * (0.3 if sign else 1)
    elif signed < 0.2:
        yield Op.HIDDEN, target, fit * (0.1 if sign else 1)
    elif sign:
        yield Op(sign), target, fit
    else:
        unseen = (
            _UNSEEN_SIGNS if signed > 0.7 else {**dict.fromkeys(ARITHMETIC, 0.01), Op.HIDDEN: 0.4}
        )
        yield from ((op, target, weight) for op, weight in unseen.items())
        for op, weight in _SIGNS_LIKE_DIGITS.get(number[-1], {}).items() if number[1:] else ():
            yield op, int(str(target)[:-1]), weight
