"""One fact as a sentence: what each placeholder of `sentences.py` takes from the fact."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from kenken_cp.core.geometry import House, cell_name
from kenken_cp.core.operators import Op, meanings, sign_of
from kenken_cp.core.puzzle import printed_clue
from kenken_cp.language.catalogue import Language
from kenken_cp.language.names import cage_name, house_name, house_names, number
from kenken_cp.language.sentences import PLURALS, SENTENCES
from kenken_cp.logic.cage_parts import PRODUCT
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.explain.total_arguments import LARGEST_NUMBER, prime_factors
from kenken_cp.logic.facts import Fact, Way
from kenken_cp.logic.layout import Layout

# Players use these names in every language.
_FISH = {2: "X-wing", 3: "swordfish", 4: "jellyfish"}


def text_of_fact(fact: Fact, layout: Layout, words: Language) -> str:
    parts = _Parts(fact, layout, words)
    if fact.kind in SENTENCES:
        return words.say(SENTENCES[fact.kind], **parts.named_in(SENTENCES[fact.kind]))
    counted = next(name for name, kinds in PLURALS.items() if fact.kind in kinds)
    one, many = PLURALS[counted][fact.kind]
    return words.say_plural(one, many, len(getattr(fact, counted)), **parts.named_in(one + many))


def _joined(values: Sequence[int], sign: str) -> str:
    """`2×(−3)`, or `4 gcd 6` for a sign that is a word."""
    terms = [f"({number(v)})" if v < 0 and len(values) > 1 else number(v) for v in values]
    return (f" {sign} " if sign.isalpha() else sign).join(terms)


class _Parts:
    def __init__(self, fact: Fact, layout: Layout, words: Language) -> None:
        self.fact, self.layout, self.words = fact, layout, words
        self.sign = sign_of(Op.MUL if fact.measure is PRODUCT else Op.ADD)

    def named_in(self, message: str) -> dict[str, object]:
        return {
            name: _PLACEHOLDERS[name](self, self.fact) for name in re.findall(r"{(\w+)}", message)
        }

    def cells(self, cells: Iterable[int]) -> list[str]:
        return [cell_name(divmod(cell, self.layout.size)) for cell in sorted(cells)]

    def digits(self, mask: int) -> list[str]:
        return list(map(number, self.layout.digits.in_mask(mask)))

    def houses(self, houses: Iterable[int]) -> list[House]:
        return [self.layout.geometry.houses[house] for house in houses]

    def clue(self, cage: CageView) -> str:
        is_bare = self.layout.has_bare_clue(cage)
        return number(cage.target) if is_bare else printed_clue(cage.model.cage)

    def cage(self, cage: CageView) -> str:
        if self.layout.is_printed(cage):
            return cage_name(cage.model.cage, self.layout.has_bare_clue(cage), self.words)
        clue, cells = self.clue(cage), ", ".join(self.cells(cage.cells))
        # Translators: fills {cage}, like the name of a printed cage. It is innies or outies.
        return self.words.say("hidden {clue} cage ({cells})", clue=clue, cells=cells)

    def value(self, value: int) -> str:
        """A large product is written as its factors, unless it is printed on the grid."""
        is_clue = any(cage.target == value for cage in self.fact.cages)
        if self.fact.measure is not PRODUCT or abs(value) <= LARGEST_NUMBER or is_clue:
            return number(value)
        factors = prime_factors(value, self.layout.digits.values).items()
        return "−" * (value < 0) + "×".join(f"{p}^{n}" if n > 1 else str(p) for p, n in factors)

    def values(self, values: Iterable[int]) -> str:
        return self.words.any_of(map(self.value, values))

    def _factors(self, value: int) -> list[int]:
        factors = prime_factors(value, self.layout.digits.values)
        return [-1] * (value < 0) + [prime for prime, n in factors.items() for _ in range(n)]

    def factored(self, digit: int) -> str:
        """`4 (2×2)`, or just a prime."""
        factors = self._factors(digit)
        return number(digit) + f" ({_joined(factors, '×')})" * (len(factors) > 1)

    def product(self, value: int) -> str:
        """`2×3×7 = 42`"""
        factors = self._factors(value)
        if len(factors) < 2 or abs(value) > LARGEST_NUMBER:
            return self.value(value)
        return f"{_joined(factors, '×')} = {number(value)}"

    def primes(self, value: int) -> str:
        """`2 (4 times), 3 and 5`"""
        counts = Counter(self._factors(value) or [1]).items()
        return self.words.all_of(
            self.words.say_plural("{prime}", "{prime} ({count} times)", n, prime=number(prime))
            for prime, n in counts
        )

    def way(self, way: Way) -> str:
        """`6÷2`: digits that meet the clue, in the order and with the operator that show it."""
        cage = self.fact.cages[0].model.cage
        values = [self.layout.digits.values[index] for index in way]
        return next(
            _joined(order, operator.sign)
            for operator in meanings(cage.op)
            for order in operator.orders(values)
            if operator.value(order) == cage.target
        )

    def ways(self, ways: Sequence[Way]) -> str:
        return self.words.any_of(map(self.way, ways))

    def worked(self) -> str:
        """`2+4 = 6 or 3+6 = 9`, or just the values."""
        fact, digits = self.fact, self.layout.digits
        sums = [
            f"{_joined([digits.values[i] for i in way], self.sign)} = "
            + self.value(fact.measure.of(digits, way))
            for way in fact.ways
        ]
        return self.words.any_of(sums) if sums else self.values(fact.values)

    def working(self) -> str:
        """`24 ÷ 6 = 4`, or for a clue that cannot be undone, `5−3 = 2`."""
        fact, cage = self.fact, self.fact.cages[0]
        if cage.op is Op.ADD or (cage.op is Op.MUL and cage.target):
            sign = sign_of(Op.SUB if cage.op is Op.ADD else Op.DIV)
            undone = _joined([cage.target, *fact.values], f" {sign} ")
            return f"{undone} = {self.digits(fact.digits)[0]}"
        return f"{self.way(fact.ways[0])} = {number(cage.target)}"

    def aside(self) -> str:
        """In brackets: a cage's ways, or what some cages come to."""
        fact = self.fact
        if fact.kind == "term of cages":
            return f" ({_joined(fact.values, self.sign)})" if fact.values else ""
        return f" ({self.ways(fact.ways)})" if fact.ways else ""


_PLACEHOLDERS: dict[str, Callable[[_Parts, Fact], object]] = {
    "cell": lambda p, f: p.cells(f.cells)[0],
    "cells": lambda p, f: p.words.all_of(p.cells(f.cells)),
    "any_cell": lambda p, f: p.words.any_of(p.cells(f.cells)),
    "expression": lambda p, f: p.sign.join(p.cells(f.cells)),
    "other_cells": lambda p, f: p.words.all_of(p.cells(f.other_cells)),
    "any_other_cell": lambda p, f: p.words.any_of(p.cells(f.other_cells)),
    "other_expression": lambda p, f: p.sign.join(p.cells(f.other_cells)),
    "digit": lambda p, f: p.digits(f.digits)[0],
    "digits": lambda p, f: p.words.all_of(p.digits(f.digits)),
    "any_digit": lambda p, f: p.words.any_of(p.digits(f.digits)),
    "no_digit": lambda p, f: p.words.none_of(p.digits(f.digits)),
    "factored": lambda p, f: p.words.all_of(map(p.factored, p.layout.digits.in_mask(f.digits))),
    "other_digit": lambda p, f: p.words.any_of(p.digits(f.other_digits)),
    "house": lambda p, f: house_names(p.houses(f.houses), p.words),
    "houses": lambda p, f: house_names(p.houses(f.houses), p.words),
    "any_house": lambda p, f: p.words.any_of(house_name(h, p.words) for h in p.houses(f.houses)),
    "other_houses": lambda p, f: house_names(p.houses(f.other_houses), p.words),
    "pattern": lambda p, f: _FISH[len(f.houses)],
    "cage": lambda p, f: p.cage(f.cages[0]),
    "cages": lambda p, f: p.words.all_of(
        f"{p.clue(cage)} ({p.cells(cage.cells)[0]})" for cage in f.cages
    ),
    "clues": lambda p, f: p.words.all_of(map(p.clue, f.cages)),
    "ways": lambda p, f: p.ways(f.ways),
    "worked": lambda p, f: p.worked(),
    "working": lambda p, f: p.working(),
    "aside": lambda p, f: p.aside(),
    "value": lambda p, f: p.values(f.values),
    "values": lambda p, f: p.words.all_of(map(number, f.values)),
    "amount": lambda p, f: _joined(f.values, p.sign),
    "other_value": lambda p, f: p.values(f.other_values),
    "other_sum": lambda p, f: _joined(f.other_values, p.sign),
    "primes": lambda p, f: p.primes(f.values[0]),
    "product": lambda p, f: p.product(f.values[0]),
    "terms": lambda p, f: p.words.all_of(text_of_fact(t, p.layout, p.words) for t in f.terms),
}
