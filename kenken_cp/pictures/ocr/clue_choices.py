"""From the texts that a clue may say to the clues that its cage may have."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kenken_cp.core.digits import Digits
from kenken_cp.core.geometry import Cell
from kenken_cp.core.operators import ARITHMETIC, CLASSIC, OPERATORS, Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.pictures.ocr.recogniser import Texts

_CLUE = re.compile(r"(?P<before>[-+*/.]?)(?P<number>0|[1-9]\d*)(?P<after>[-+*/%^|?.]?|m0?d?)")
_THOUSANDS = re.compile(r"(?<=\d)\.(?=\d{3})")
_SLIGHTEST = 1e-6
# What a sign may be lost to or taken for, and how likely that makes each operator.
_UNSEEN = {Op.SUB: 0.05, Op.ADD: 0.02, Op.MUL: 0.02, Op.DIV: 0.02, Op.HIDDEN: 0.01}
_LIKE_A_DIGIT = {"1": {Op.OR: 0.8, Op.DIV: 0.1}, "7": {Op.DIV: 0.02}, "4": {Op.ADD: 0.02}}
_LIKE_A_SIGN = {".": dict.fromkeys(ARITHMETIC, 0.25), "|": {Op.OR: 1, Op.DIV: 0.2}}
_LIKE_WHEN_BLURRED = {
    "+": {Op.DIV: 1, Op.MUL: 0.01},
    "-": {Op.DIV: 0.015, Op.ADD: 0.01},
    "*": {Op.ADD: 0.05, Op.DIV: 0.3},
    "/": {Op.ADD: 0.05, Op.SUB: 0.01},
}


class Choice(NamedTuple):
    """A way to read a cage's clue. `cost` is minus the logarithm of its probability."""

    cage: Cage
    cost: float


class _ClueStyle(NamedTuple):
    """What the clues of one grid have in common."""

    digits: Digits
    #: The share of them that show a sign: whether operators are hidden is one decision.
    signed: float
    has_variant_signs: bool
    #: The chance that the dots of a ÷ have run together, which the network never suspects.
    blur: float
    is_killer: bool


def choices_of(
    cages: Sequence[tuple[Cell, ...]],
    texts: Sequence[Texts],
    digits: Digits,
    sharpness: float,
    is_killer: bool = False,
) -> list[list[Choice]]:
    """For each cage its choices, the likeliest first, and none if nothing could be read."""
    shared = [each for cells, each in zip(cages, texts, strict=True) if cells[1:] and each]

    def count(pattern: str) -> float:
        return sum(p for each in shared for text, p in each.items() if re.search(pattern, text))

    style = _ClueStyle(
        digits,
        signed=count(r"\D$|^[+*/]|m") / max(count(r"\d"), _SLIGHTEST),
        has_variant_signs=count(r"\d[%^m]|\d\|$") > 0.3,
        blur=float(np.interp(sharpness, [8.5, 10, 14, 19], [0.7, 0.1, 0.01, 0])),
        is_killer=is_killer,
    )
    return [_choices(cells, each, style) for cells, each in zip(cages, texts, strict=True)]


def _choices(cells: tuple[Cell, ...], texts: Texts, style: _ClueStyle) -> list[Choice]:
    weights: dict[tuple[Op, int], float] = defaultdict(float)
    for text, probability in texts.items():
        for op, target, fit in _meanings(text, len(cells), style):
            if op in CLASSIC:
                weights[op, target] += probability * fit
            elif len(cells) <= OPERATORS[op].most_cells and style.digits[0] >= 0:
                weights[op, target] += probability * fit * (1 if style.has_variant_signs else 0.005)
    return [
        Choice(Cage(op, target, cells), -math.log(weight))
        for (op, target), weight in sorted(weights.items(), key=lambda item: -item[1])
        if weight > _SLIGHTEST
    ]


def _meanings(text: str, cell_count: int, style: _ClueStyle) -> Iterator[tuple[Op, int, float]]:
    """Each operator and target that the text could stand for, and how well it fits them."""
    match = _CLUE.fullmatch(_THOUSANDS.sub("", text))
    if not match:
        return
    before, number, after = match.groups()
    target, sign, fit = int(number), "%" if after.startswith("m") else after, 1.0
    if before == "-" and style.digits[0] < 0:
        target = -target
    elif before in ARITHMETIC and not after:
        sign = before
    elif before:
        fit = 0.3  # a scrap of wall, most likely
    if cell_count == 1:
        yield Op.GIVEN, target, fit * (0.3 if sign else 1)
    elif style.is_killer:
        yield Op.ADD, target, fit * (1 if sign in "+-." else 0.1)  # a dash of the cage, if not a +
    elif style.signed < 0.2:
        yield Op.HIDDEN, target, fit * (0.1 if sign else 1)
    elif sign:
        ops = _LIKE_A_SIGN.get(sign) or {Op(sign): 1}
        yield from ((op, target, fit * weight) for op, weight in ops.items())
        for op, weight in _LIKE_WHEN_BLURRED.get(sign, {}).items():
            yield op, target, fit * weight * style.blur
    else:
        yield from ((op, target, fit * weight) for op, weight in _UNSEEN.items())
        if style.signed < 0.8 and not style.blur:
            yield Op.HIDDEN, target, fit * 0.4
        for op, weight in _LIKE_A_DIGIT.get(number[-1], {}).items() if number[1:] else ():
            yield op, int(str(target)[:-1]), fit * weight
        for op in (Op.ADD, Op.DIV) if number[1:].endswith("4") else ():
            yield op, int(str(target)[:-1]), fit * style.blur / 2
