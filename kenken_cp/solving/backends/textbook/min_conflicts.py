"""Min-conflicts: give every variable a value, then keep repairing one that is in conflict."""

from dataclasses import asdict
from random import Random

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError
from kenken_cp.model.masks import bit_positions
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Backend, Settings, Stats
from kenken_cp.solving.backends.textbook.csp import Assignment, Counts, Csp

MOST_STEPS = 100_000


class MinConflicts(Backend):
    """The plain algorithm, with no random walk, tabu list or weights."""

    name = "min-conflicts"

    def __init__(self, model: Model, settings: Settings) -> None:
        super().__init__(model, settings)
        self.csp = Csp(model, settings.deadline)
        self.counts, self._steps = Counts(), 0
        self.assignment: Assignment = []
        self._random = Random(settings.seed)
        # For each variable, the neighbours that it disagrees with.
        self._clashes: list[set[int]] = []

    def find(self) -> Grid:
        if not all(self.csp.domains):
            raise GaveUpError("min-conflicts cannot start, because a cage has no filling")
        last_step = self._steps + MOST_STEPS
        self.start(self.csp.to_assignment(self.settings.start))
        while any(self._clashes) or self.csp.to_grid(self.assignment) in self.blocked:
            if self._steps == last_step:
                raise GaveUpError(f"min-conflicts reached its limit of {MOST_STEPS:,} steps")
            self._steps += 1
            if any(self._clashes):
                self.repair()
            else:  # a blocked solution has no conflict to repair
                self.start(self.csp.to_assignment(None))
        return self.csp.to_grid(self.assignment)

    def stats(self) -> Stats:
        return {**asdict(self.counts), "steps": self._steps}

    def start(self, preferred: Assignment) -> None:
        """Assign each variable in turn: its preferred value if it has one, else greedily."""
        self.assignment = [0] * len(preferred)
        self._clashes = [set() for _ in preferred]
        for variable, value in enumerate(preferred):
            self._assign(variable, value or self._least_conflicting(variable))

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
        self.settings.deadline.check()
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
