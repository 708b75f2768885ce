"""The sum, the product or the parity of some houses, worked down to what is left for one cage.

A large product is argued as people do it, by counting the factors of one prime at a time.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce

from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.explain.cage_arguments import cage_arguments
from kenken_cp.logic.explain.cage_ways import MOST_LISTED, ways_in
from kenken_cp.logic.explain.facts import (
    Argument,
    Fact,
    after,
    leaving,
    ruling_out,
    ruling_out_after,
)
from kenken_cp.logic.explain.notes import Notes
from kenken_cp.logic.explain.open_part import OpenPart
from kenken_cp.logic.marks import (
    Candidates,
    alike,
    common,
    covers,
    in_cells,
    mask_of,
    present,
    union,
)
from kenken_cp.logic.techniques.cage_parts import (
    PARITY,
    PRODUCT,
    SUM,
    CluePart,
    Measure,
)
from kenken_cp.logic.techniques.cages import CAGE_CANDIDATES
from kenken_cp.logic.techniques.rule_of_45 import HiddenCage
from kenken_cp.logic.techniques.totals import TAKE_OUT, Total
from kenken_cp.model.masks import is_open

# No larger number is shown, unless it is a clue.
LARGEST_NUMBER = 1000


def prime_factors(value: int, digits: Sequence[int]) -> dict[int, int]:
    """Of a product of these digits: how often each prime divides it."""
    factors: dict[int, int] = {}
    for prime in range(2, max(map(abs, digits)) + 1):
        while value and not value % prime:
            factors[prime] = factors.get(prime, 0) + 1
            value //= prime
    return factors


class _Ledger:
    """What some houses hold: known digits, whole cages, other parts, and the target."""

    def __init__(self, total: Total, notes: Notes) -> None:
        self.notes, self.houses = notes, list(total.houses)
        self.measure = measure = PRODUCT if total.target.measure is PRODUCT else SUM
        self.total = measure.of_houses(notes.digits, len(self.houses))
        self.cages = [part.cage for part in total.others if isinstance(part, CluePart)]
        unclued = [part for part in total.others if not isinstance(part, CluePart)]
        cells = [cell for part in (*unclued, total.target) for cell in part.cells]
        self.known = sorted([cell for cell in cells if not is_open(notes.marks[cell])])
        self.target = OpenPart(total.target, measure, notes)
        parts = [OpenPart(part, measure, notes) for part in unclued]
        self.parts = [part for part in parts if part.cells]
        self.settled = [part for part in self.parts if len(part.values) == 1]
        self.doubtful = next((part for part in self.parts if len(part.values) > 1), None)

    def _known_values(self) -> list[int]:
        digits = [self.notes.digits.in_mask(self.notes.marks[cell])[0] for cell in self.known]
        return digits + [cage.target for cage in self.cages]

    def _terms(self) -> list[Fact]:
        return _known_terms(self.known, self.cages, self.measure, self.notes)

    def _cards(self, parts: Sequence[OpenPart], ledger: Sequence[Fact]) -> list[Sequence[Fact]]:
        return [*[card for part in parts for card in part.reasons() if card], ledger]

    def _start(self, terms: Sequence[Fact]) -> list[Fact]:
        is_sum = self.measure is SUM
        start = Fact(
            "sum is" if is_sum else "product is",
            houses=self.houses,
            values=[self.total],
            measure=self.measure,
        )
        taking = Fact("take away" if is_sum else "divide by", terms=terms)
        return [start, taking] if terms else [start]

    def by_value(self, goal: Candidates) -> Argument:
        target, other, take_out = self.target, self.doubtful, TAKE_OUT[self.measure]
        terms = self._terms() + [part.fact("term of cells", part.values) for part in self.settled]
        settled = [part.values[0] for part in self.settled]
        rest = reduce(take_out, self._known_values() + settled, self.total)
        is_product = self.measure is PRODUCT
        cells = sorted(target.cells + (other.cells if other else []))
        # Only in a trial that has gone wrong is there no whole number.
        needs = [rest] if rest or not is_product else []
        leaves = Fact("leaves", cells, values=needs, measure=self.measure)
        facts = [
            *self._start(terms),
            leaves if needs else leaves._replace(kind="leaves no whole number"),
        ]
        if is_product and needs and terms and abs(self.total) > LARGEST_NUMBER:
            taken = Fact("take away primes", values=[self.total // rest], terms=terms)
            facts = [
                facts[0]._replace(kind="primes are"),
                taken,
                leaves._replace(kind="leaves primes"),
            ]
        cards = self._cards(self.parts, facts)
        if other and needs:
            facts = [leaves._replace(kind="recall", is_recap=True)]
            cards.append(facts)
            values = [value for value in other.values if not is_product or not rest % value]
            needs = [take_out(rest, value) for value in values]
            if misfits := [value for value in other.values if value not in values]:
                misfit = other.fact("no multiple", misfits)
                facts.append(misfit._replace(other_values=[rest]))
            if needs:
                shared = other.fact("shared", values)
                facts.append(shared._replace(other_cells=target.cells, other_values=needs))
        recap = target.fact("recall", needs)
        return after(cards, self._ending(needs.__contains__, recap, goal))

    def by_parity(self, goal: Candidates) -> Argument:
        terms = self._terms() + [
            part.fact("odd term" if part.values[0] % 2 else "even term", ()) for part in self.parts
        ]
        rest = self.total - sum(self._known_values()) - sum([p.values[0] for p in self.parts])
        facts = [
            *self._start(terms),
            Fact("leaves odd" if rest % 2 else "leaves even", self.target.cells),
        ]
        recap = self.target.fact("recall odd" if rest % 2 else "recall even", ())
        ending = self._ending(lambda value: not (value - rest) % 2, recap, goal)
        return after(self._cards(self.parts, facts), ending)

    def by_prime(self, prime: int, goal: Candidates) -> tuple[Candidates, Argument] | None:
        """What counting one prime removes of the goal, and the argument."""
        notes, target = self.notes, self.target
        digits = notes.digits.values

        def count(value: int) -> int:
            return prime_factors(value, digits).get(prime, 0)

        multiples = mask_of(index for index, digit in enumerate(digits) if not digit % prime)
        parts = [part for part in self.parts if part.digits & multiples]
        counts = {part: sorted(set(map(count, part.values))) for part in parts}
        other = next((part for part in parts if len(counts[part]) > 1), None)
        rest = count(self.total) - sum(map(count, self._known_values()))
        rest -= sum([counts[part][0] for part in parts if part is not other])
        cases = [case for case in (counts[other] if other else [0]) if case <= rest]
        needs = [rest - case for case in cases]
        goal = common(goal, target.removes(lambda value: count(value) in needs))
        if not goal or not needs:
            return None
        known = [cell for cell in self.known if notes.marks[cell] & multiples]
        cages = [cage for cage in self.cages if count(cage.target)]
        terms = [
            term._replace(kind="term of cells", values=[sum(map(count, term.values))])
            for term in _known_terms(known, [], PRODUCT, notes)
        ]
        if cages:
            terms.append(
                Fact("term of cages", cages=cages, values=[count(c.target) for c in cages])
            )
        terms += [
            p.fact("term of cells", counts[p]) for p in parts if p is not other and counts[p][0]
        ]
        is_one_digit = notes.digits.in_mask(multiples) == [prime]
        kind = "count the digit" if is_one_digit else "count factors"
        # That the other cells have no such factor rests on all that is known of them.
        premises = in_cells(self.known + [c for p in self.parts for c in p.cells], notes.every)
        facts = [
            Fact(
                kind,
                (),
                multiples,
                self.houses,
                values=[count(self.total)],
                other_values=[prime],
                premises=premises,
            )
        ]
        facts += [Fact("take away those", terms=terms)] if terms else []
        cells = sorted(target.cells + (other.cells if other else []))
        facts.append(Fact("leaves factors" if rest else "leaves no factors", cells, values=[rest]))
        cards = self._cards(parts, facts)

        def recap(cells: Sequence[int], counts: Sequence[int]) -> Fact:
            fact = target.fact("recall count" if is_one_digit else "recall factors", counts)
            return fact._replace(cells=cells, other_values=[prime], is_recap=True)

        if other:
            shared = other.fact("factors shared", cases)
            shared = shared._replace(other_cells=target.cells, other_values=needs)
            cards.append([recap(cells, [rest]), shared])
        ending = self._ending(lambda value: count(value) in needs, recap(target.cells, needs), goal)
        return goal, after(cards, ending)

    def _ending(self, is_allowed: Callable[[int], bool], recap: Fact, goal: Candidates) -> Argument:
        """If the target is one cell, what follows for the cage's other cells is left untold."""
        target, notes = self.target, self.notes
        cage, start = target.cage, [recap._replace(is_recap=True)]
        if len(target.cells) == 1:
            if kept := target.digits & ~target.wrong_digits(is_allowed):
                return leaving(start, target.cells, kept, notes.every)
            return ruling_out([], in_cells(target.cells, target.digits))
        if not (kept := target.kept(is_allowed)):
            if recap.kind == "recall" and not recap.values:
                start = []
            return ruling_out([*start, target.worked("part is", target.live)], goal)
        failures: list[Fact] = []
        for mask, cells in alike(goal).items():
            fillings = target.live & cage.using_any(in_cells(cells, mask))
            failure = target.worked("would give", fillings)
            failures.append(failure._replace(other_cells=cells, digits=mask))
        by_failures = ruling_out_after([[*start, failure] for failure in failures], goal)
        choices = [by_failures, *self._by_what_is_left(start, kept, goal)]
        return min(choices, key=lambda argument: argument.effort)

    def _by_what_is_left(self, start: list[Fact], kept: int, goal: Candidates) -> list[Argument]:
        """If the fillings that are kept use none of the goal's digits in its side of the cage."""
        target, cage, every = self.target, self.target.cage, self.notes.every
        outside = [c for c in cage.cells if c not in target.cells and is_open(self.notes.marks[c])]
        facts, ways = [*start, target.worked("part can be", kept)], ways_in(cage, cage.cells, kept)
        sides = [cells for cells in (target.cells, outside) if goal.keys() & cells]
        used = [union(map(mask_of, ways_in(cage, cells, kept))) for cells in sides]
        left = {cell: mask for cells, mask in zip(sides, used, strict=True) for cell in cells}
        if common(goal, left) or len(ways) > MOST_LISTED:
            return []
        if outside in sides:
            by_the_clue = target.by_the_clue(facts[-1].values) if len(sides) == 1 else None
            facts[-1:] = (
                [facts[-1], by_the_clue]
                if by_the_clue
                else [Fact("leaves only", cages=[cage], ways=ways, premises=facts[-1].premises)]
            )
        facts += [Fact("so", cells, mask) for cells, mask in zip(sides, used, strict=True)]
        return [Argument([facts], {cell: every ^ mask for cell, mask in left.items()}, left)]


def _known_terms(
    known: Sequence[int], cages: Sequence[CageView], measure: Measure, notes: Notes
) -> list[Fact]:
    digits = [notes.digits.in_mask(notes.marks[cell])[0] for cell in known]
    premises = in_cells(known, notes.every)
    total = [sum([cage.target for cage in cages])] if measure is SUM and len(cages) > 1 else []
    terms = [
        Fact("term of digits", known, values=digits, measure=measure, premises=premises),
        Fact("term of cages", cages=cages, values=total),
    ]
    return [term for term in terms if term.cells or term.cages]


def total_arguments(total: Total, goal: Candidates, notes: Notes) -> Iterator[Argument]:
    """The notes must take in each argument before the next is asked for."""
    ledger = _Ledger(total, notes)
    if total.target.measure is PRODUCT:
        yield from _product_arguments(ledger, goal)
    else:
        yield ledger.by_parity(goal) if total.target.measure is PARITY else ledger.by_value(goal)
    # What a total says of one cell, the cage's clue may carry on to its other cells.
    if rest := present(goal, notes.marks):
        for argument in cage_arguments(total.target.cage, rest, notes):
            yield argument._replace(technique=CAGE_CANDIDATES)


def _product_arguments(ledger: _Ledger, goal: Candidates) -> list[Argument]:
    """Counts of single primes if they do, and otherwise all the primes together."""
    arguments, left = [], dict(goal)
    digits, is_small = ledger.notes.digits.values, abs(ledger.total) <= LARGEST_NUMBER
    # To divide a small product is easier than to count a prime that several digits share.
    primes = [p for p in prime_factors(ledger.total, digits) if not is_small or 2 * p > digits[-1]]
    while counts := [found for prime in primes if (found := ledger.by_prime(prime, left))]:
        reached, argument = min(counts, key=lambda c: (not covers(c[0], left), c[1].effort))
        arguments.append(argument)
        left = {c: rest for c, mask in left.items() if (rest := mask & ~reached.get(c, 0))}
    whole = ledger.by_value(goal)
    if left or (is_small and whole.effort < sum([each.effort for each in arguments])):
        return [whole]
    return arguments


def hidden_cage_arguments(hidden: HiddenCage, goal: Candidates, notes: Notes) -> list[Argument]:
    leftover, cage = hidden.leftover, hidden.cage
    total = SUM.of_houses(notes.digits, len(leftover.houses))
    facts = [Fact("sum is", houses=leftover.houses, values=[total])]
    if leftover.are_outies:
        clues = [each.target for each in leftover.cages]
        facts.append(Fact("cover", cages=leftover.cages, values=[sum(clues)], other_values=clues))
        terms = [Fact("term of total", values=[total]), *_known_terms(hidden.known, [], SUM, notes)]
    else:
        terms = _known_terms(hidden.known, leftover.cages, SUM, notes)
    facts.append(Fact("take away", terms=terms))
    kind = "outies" if leftover.are_outies else "innies"
    facts.append(Fact(kind, cage.cells, values=[cage.target]))
    if len(cage.cells) > 1:
        first, *others = cage_arguments(cage, goal, notes)
        return [after([facts], first), *others]
    kept = notes.marks[cage.cells[0]] & ~goal[cage.cells[0]]
    if notes.digits.in_mask(kept) == [cage.target]:
        return [leaving(facts, cage.cells, kept, notes.every)]
    return [ruling_out(facts, goal)]
