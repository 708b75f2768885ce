"""Min-conflicts: give every variable a value, then keep repairing one that is in conflict."""

from random import Random

from kenken_cp.model.masks import bit_positions
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.backends.textbook.csp import Assignment, Counts, Csp


class MinConflicts:
    """The plain algorithm, with no random walk, tabu list or weights. No domain may be empty."""

    def __init__(self, csp: Csp, seed: int, deadline: Deadline) -> None:
        self.csp = csp
        self.deadline = deadline
        self.counts = Counts()
        self.assignment: Assignment = []
        self._random = Random(seed)
        # For each variable, the neighbours that it disagrees with.
        self._clashes: list[set[int]] = []

    def start(self, preferred: Assignment) -> None:
        """Assign each variable in turn: its preferred value if it has one, else greedily."""
        self.assignment = [0] * len(preferred)
        self._clashes = [set() for _ in preferred]
        for variable, value in enumerate(preferred):
            self._assign(variable, value or self._least_conflicting(variable))

    def is_solved(self) -> bool:
        return not any(self._clashes)

    def repair(self) -> None:
        conflicted = [variable for variable, clashes in enumerate(self._clashes) if clashes]
        variable = self._random.choice(conflicted)
        self._assign(variable, self._least_conflicting(variable))

    def _least_conflicting(self, variable: int) -> int:
        """A value that disagrees with the fewest neighbours. Of equals, one at random."""
        # ranks[k] are the values that disagree with k of the neighbours seen so far.
        ranks = [self.csp.domains[variable]]
        for allowed in self.csp.variables[variable].allowances(self.assignment):
            demoted = 0
            for k, values in enumerate(ranks):
                ranks[k], demoted = (values & allowed) | demoted, values & ~allowed
            if demoted:
                ranks.append(demoted)
        best = next(values for values in ranks if values)
        return 1 << self._random.choice(list(bit_positions(best)))

    def _assign(self, variable: int, value: int) -> None:
        self.deadline.check()
        self.assignment[variable] = value
        for neighbour in self._clashes[variable]:
            self._clashes[neighbour].remove(variable)
        self._clashes[variable] = clashes = {
            neighbour
            for neighbours, supported in self.csp.variables[variable].supports(value)
            for neighbour in neighbours
            if self.assignment[neighbour] & ~supported
        }
        for neighbour in clashes:
            self._clashes[neighbour].add(variable)
        self.counts.assignments += 1
        self.counts.conflicts += len(clashes)
