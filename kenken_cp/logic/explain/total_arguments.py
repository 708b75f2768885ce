"""The sum, the product or the parity of some houses, worked down to what is left for one cage.

A large product is argued as people do it, by counting the factors of one prime at a time.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from kenken_cp.logic.cage_parts import PARITY, PRODUCT, SUM, Measure
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.explain.arguments import Argument, after, leaving, ruling_out
from kenken_cp.logic.explain.cage_arguments import cage_arguments
from kenken_cp.logic.explain.cage_ways import MOST_LISTED, ways_in
from kenken_cp.logic.explain.notes import Notes
from kenken_cp.logic.explain.open_part import OpenPart
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.marks import Candidates, alike, common, in_cells, mask_of, union
from kenken_cp.logic.techniques.rule_of_45 import HiddenCage
from kenken_cp.logic.techniques.totals import Total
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
    """What some houses hold: `known` cells, whole `cages`, other `parts`, and the `target`."""

    def __init__(self, total: Total, notes: Notes) -> None:
        self.notes, self.houses, self.cages = notes, total.fact.houses, total.clued
        self.measure = measure = PRODUCT if total.target.measure is PRODUCT else SUM
        self.total = measure.of_houses(notes.digits, len(self.houses))
        cells = [cell for part in (*total.others, total.target) for cell in part.cells]
        self.known = sorted([cell for cell in cells if not is_open(notes.marks[cell])])
        self.target = OpenPart(total.target, measure, notes)
        parts = [OpenPart(part, measure, notes) for part in total.others]
        self.parts = [part for part in parts if part.cells]
        # What the known cells and the whole cages leave.
        taken = _digits_in(self.known, notes) + [cage.target for cage in self.cages]
        self.rest = reduce(measure.take_out, taken, self.total)

    def _start(self, terms: list[Fact]) -> list[Fact]:
        """The total, and that these terms go from it after the known cells and the whole cages."""
        kinds = ("sum is", "take away") if self.measure is SUM else ("product is", "divide by")
        start = Fact(kinds[0], houses=self.houses, values=[self.total], measure=self.measure)
        terms = _known_terms(self.known, self.cages, self.measure, self.notes) + terms
        return [start, Fact(kinds[1], terms=terms)] if terms else [start]

    def by_value(self, goal: Candidates) -> Argument:
        target, take_out, is_product = self.target, self.measure.take_out, self.measure is PRODUCT
        other = next((part for part in self.parts if len(part.values) > 1), None)
        settled = [part for part in self.parts if len(part.values) == 1]
        rest = reduce(take_out, [part.values[0] for part in settled], self.rest)
        cells = sorted(target.cells + (other.cells if other else []))
        needs, leaves = [rest], Fact("leaves", cells, values=[rest], measure=self.measure)
        facts = [*self._start([p.fact("term of cells", p.values) for p in settled]), leaves]
        if is_product and not rest:  # only in a trial that has gone wrong
            needs, facts[-1] = [], leaves._replace(kind="leaves no whole number", values=())
        elif is_product and len(facts) > 2 and abs(self.total) > LARGEST_NUMBER:
            facts[0] = facts[0]._replace(kind="primes are")
            facts[1] = facts[1]._replace(kind="take away primes", values=[self.total // rest])
            facts[2] = leaves._replace(kind="leaves primes")
        cards = [*_reasons(self.parts), facts]
        if other and needs:
            cards.append([leaves._replace(kind="recall", is_recap=True)])
            values = [value for value in other.values if not is_product or not rest % value]
            needs = [take_out(rest, value) for value in values]
            if misfits := [value for value in other.values if value not in values]:
                cards[-1].append(other.fact("no multiple", misfits)._replace(other_values=[rest]))
            if needs:
                shared = other.fact("shared", values)
                cards[-1].append(shared._replace(other_cells=target.cells, other_values=needs))
        return after(cards, self._ending(needs.__contains__, target.fact("recall", needs), goal))

    def by_parity(self, goal: Candidates) -> Argument:
        terms = [p.fact("odd term" if p.values[0] % 2 else "even term", ()) for p in self.parts]
        odd = (self.rest - sum([part.values[0] for part in self.parts])) % 2
        leaves = Fact("leaves odd" if odd else "leaves even", self.target.cells)
        recap = self.target.fact("recall odd" if odd else "recall even", ())
        ending = self._ending(lambda value: value % 2 == odd, recap, goal)
        return after([*_reasons(self.parts), [*self._start(terms), leaves]], ending)

    def by_prime(self, prime: int, goal: Candidates) -> tuple[Candidates, Argument] | None:
        """What counting one prime removes of the goal, and the argument."""
        notes, target, digits = self.notes, self.target, self.notes.digits.values

        def count(value: int) -> int:
            return prime_factors(value, digits).get(prime, 0)

        multiples = mask_of(index for index, digit in enumerate(digits) if not digit % prime)
        counts = {p: sorted({*map(count, p.values)}) for p in self.parts if p.digits & multiples}
        other = next((part for part in counts if len(counts[part]) > 1), None)
        known = [cell for cell in self.known if notes.marks[cell] & multiples]
        cages = [cage for cage in self.cages if count(cage.target)]
        in_known = sum(map(count, _digits_in(known, notes)))
        terms = [
            Fact("term of cells", known, values=[in_known], measure=PRODUCT),
            Fact("term of cages", cages=cages, values=[count(cage.target) for cage in cages]),
            *[part.fact("term of cells", counts[part]) for part in counts if part is not other],
        ]
        terms = [term for term in terms if any(term.values)]
        rest = count(self.total) - sum([value for term in terms for value in term.values])
        cases = [case for case in (counts[other] if other else [0]) if case <= rest]
        needs = [rest - case for case in cases]
        kept = target.kept(lambda value: count(value) in needs)
        if not needs or not (goal := common(goal, target.cage.under(notes.marks).unused_by(kept))):
            return None

        is_one_digit = notes.digits.in_mask(multiples) == [prime]
        # That the other cells have no such factor rests on all that is known of them.
        premises = in_cells(self.known + [c for p in self.parts for c in p.cells], notes.every)
        start = Fact("count the digit" if is_one_digit else "count factors", premises=premises)
        start = start._replace(digits=multiples, houses=self.houses, other_values=[prime])
        facts = [start._replace(values=[count(self.total)])]
        facts += [Fact("take away those", terms=terms)] if terms else []
        cells = sorted(target.cells + (other.cells if other else []))
        facts.append(Fact("leaves factors" if rest else "leaves no factors", cells, values=[rest]))
        cards = [*_reasons(counts), facts]
        recap = target.fact("recall count" if is_one_digit else "recall factors", needs)
        recap = recap._replace(other_values=[prime], is_recap=True)
        if other:
            shared = other.fact("factors shared", cases)
            shared = shared._replace(other_cells=target.cells, other_values=needs)
            cards.append([recap._replace(cells=cells, values=[rest]), shared])
        return goal, after(cards, self._ending(lambda value: count(value) in needs, recap, goal))

    def _ending(self, is_allowed: Callable[[int], bool], recap: Fact, goal: Candidates) -> Argument:
        """If the target is one cell, what follows for the cage's other cells is left untold."""
        target, notes = self.target, self.notes
        cage, start = target.cage, [recap._replace(is_recap=True)]
        if len(target.cells) == 1:
            allowed = mask_of(i for i, digit in enumerate(notes.digits.values) if is_allowed(digit))
            if kept := target.digits & allowed:
                return leaving([start], target.cells, kept, notes.every)
            return ruling_out([[]], in_cells(target.cells, target.digits))
        if not (kept := target.kept(is_allowed)):
            if recap.kind == "recall" and not recap.values:
                start = []
            return ruling_out([[*start, target.worked("part is", target.live)]], goal)
        cards = []
        for mask, cells in alike(goal).items():
            fillings = target.live & cage.using_any(in_cells(cells, mask))
            failure = target.worked("would give", fillings)
            cards.append([*start, failure._replace(other_cells=cells, digits=mask)])
        if len(cards) > 1:
            cards.append([])  # for the conclusion of them all
        choices = [ruling_out(cards, goal), *self._by_what_is_left(start, kept, goal)]
        return min(choices, key=lambda argument: argument.effort)

    def _by_what_is_left(self, start: list[Fact], kept: int, goal: Candidates) -> list[Argument]:
        """If the goal is all in the target, or all in the one cell that the clue ties to it."""
        target, cage = self.target, self.target.cage
        cells, facts = target.cells, [*start, target.worked("part can be", kept)]
        if goal.keys() - cells and (rest := target.by_the_clue(facts[-1].values)):
            cells = [cell for cell in rest.other_cells if is_open(self.notes.marks[cell])]
            facts.append(rest)
        used = union(map(mask_of, ways_in(cage, cells, kept)))
        is_reached = goal.keys() <= {*cells} and not union(goal.values()) & used
        is_short = len(ways_in(cage, cage.cells, kept)) <= MOST_LISTED
        return [leaving([facts], cells, used, self.notes.every)] if is_reached and is_short else []


def _reasons(parts: Iterable[OpenPart]) -> list[list[Fact]]:
    return [card for part in parts for card in part.reasons() if card]


def _digits_in(known: Sequence[int], notes: Notes) -> list[int]:
    return [notes.digits.in_mask(notes.marks[cell])[0] for cell in known]


def _known_terms(
    known: Sequence[int], cages: Sequence[CageView], measure: Measure, notes: Notes
) -> list[Fact]:
    digits, premises = _digits_in(known, notes), in_cells(known, notes.every)
    total = [sum([cage.target for cage in cages])] if measure is SUM and len(cages) > 1 else []
    terms = [
        Fact("term of digits", known, values=digits, measure=measure, premises=premises),
        Fact("term of cages", cages=cages, values=total),
    ]
    return [term for term in terms if term.cells or term.cages]


def total_arguments(total: Total, goal: Candidates, notes: Notes) -> list[Argument]:
    ledger = _Ledger(total, notes)
    if total.target.measure is PRODUCT:
        return _product_arguments(ledger, goal)
    return [ledger.by_parity(goal) if total.target.measure is PARITY else ledger.by_value(goal)]


def _product_arguments(ledger: _Ledger, goal: Candidates) -> list[Argument]:
    """Counts of single primes if they do, and otherwise all the primes together."""
    arguments, left = [], dict(goal)
    digits, is_small = ledger.notes.digits.values, abs(ledger.total) <= LARGEST_NUMBER
    # To divide a small product is easier than to count a prime that several digits share.
    primes = [p for p in prime_factors(ledger.total, digits) if not is_small or 2 * p > digits[-1]]
    while counts := [found for prime in primes if (found := ledger.by_prime(prime, left))]:
        reached, argument = min(counts, key=lambda c: (c[0] != left, c[1].effort))
        arguments.append(argument)
        left = {c: rest for c, mask in left.items() if (rest := mask & ~reached.get(c, 0))}
    whole = ledger.by_value(goal)
    if left or (is_small and whole.effort < sum([each.effort for each in arguments])):
        return [whole]
    return arguments


def hidden_cage_arguments(found: HiddenCage, goal: Candidates, notes: Notes) -> list[Argument]:
    kind, houses, cages, hidden = found.fact.kind, found.fact.houses, found.fact.cages, found.hidden
    total = SUM.of_houses(notes.digits, len(houses))
    facts = [Fact("sum is", houses=houses, values=[total])]
    if kind == "outies":
        clues = [cage.target for cage in cages]
        facts.append(Fact("cover", cages=cages, values=[sum(clues)], other_values=clues))
        terms = [Fact("term of total", values=[total]), *_known_terms(found.known, [], SUM, notes)]
    else:
        terms = _known_terms(found.known, cages, SUM, notes)
    facts += [Fact("take away", terms=terms), Fact(kind, hidden.cells, values=[hidden.target])]
    if len(hidden.cells) > 1:
        first, *others = cage_arguments(hidden, goal, notes)
        return [after([facts], first), *others]
    kept = notes.marks[hidden.cells[0]] & ~goal[hidden.cells[0]]
    if notes.digits.in_mask(kept) == [hidden.target]:
        return [leaving([facts], hidden.cells, kept, notes.every)]
    return [ruling_out([facts], goal)]
