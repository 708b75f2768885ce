"""A CNF under construction, in DIMACS terms: a literal is a variable's number or its negation."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations
from math import comb, isqrt

from kenken_cp.core.errors import LimitError
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

Clause = Sequence[int]
# Takes clauses as they are made, so that a large formula need never be held whole.
Sink = Callable[[Sequence[Clause]], None]

# Above this, a clause per pair costs more than helper variables do.
_MOST_PAIRWISE = 10


class Formula:
    def __init__(
        self,
        variable_count: int = 0,
        deadline: Deadline = NO_DEADLINE,
        most_clauses: int | None = None,
        sink: Sink | None = None,
    ) -> None:
        self.variable_count = variable_count
        self._deadline, self._most_clauses = deadline, most_clauses
        self._sink, self._sunk_count = sink, 0
        self.stored: list[Clause] = []
        # At most one literal of each of these is true. Their clauses, one for each pair, are most
        # of an ordinary puzzle's formula. They are made only for a solver that needs them.
        self.exclusive: list[Sequence[int]] = []

    @property
    def clauses(self) -> Iterator[Clause]:
        """Those that have not gone to the sink."""
        pairs = [combinations([-x for x in literals], 2) for literals in self.exclusive]
        return chain(self.stored, *pairs)

    @property
    def clause_count(self) -> int:
        pair_count = sum([comb(len(literals), 2) for literals in self.exclusive])
        return self._sunk_count + len(self.stored) + pair_count

    def check_limits(self) -> None:
        """Whatever adds clauses in a long loop calls this. It also feeds the sink."""
        self._deadline.check()
        count = self._sunk_count + len(self.stored)
        if self._most_clauses is not None and count > self._most_clauses:
            raise LimitError(
                f"the puzzle's CNF is past the limit of {self._most_clauses:,} clauses"
            )
        if self._sink is not None:
            self._sink(self.stored)
            self._sunk_count = count
            self.stored.clear()

    def new_variables(self, count: int) -> range:
        self.variable_count += count
        return range(self.variable_count - count + 1, self.variable_count + 1)

    def new_variable(self) -> int:
        return self.new_variables(1)[0]

    def any_of(self, literals: Sequence[int]) -> int:
        """A literal that is true exactly when one of these is."""
        if len(literals) == 1:
            return literals[0]
        disjunction = self.new_variable()
        self.stored += [(disjunction, -literal) for literal in literals]
        self.stored.append([-disjunction, *literals])
        return disjunction

    def at_least_one(self, literals: Sequence[int]) -> None:
        if literals:
            self.stored.append(literals)
        else:  # not the empty clause, which some solvers and readers of DIMACS mishandle
            variable = self.new_variable()
            self.stored += [(variable,), (-variable,)]

    def at_most_one(self, literals: Sequence[int]) -> None:
        if len(literals) <= _MOST_PAIRWISE:
            self.exclusive.append(literals)
            return
        # The product encoding: lay the literals out in a square, and allow one row and one column.
        side = isqrt(len(literals) - 1) + 1
        rows, columns = self.new_variables(side), self.new_variables(side)
        for index, literal in enumerate(literals):
            self.stored += (-literal, rows[index // side]), (-literal, columns[index % side])
        self.at_most_one(rows)
        self.at_most_one(columns)
