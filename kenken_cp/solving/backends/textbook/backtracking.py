"""Backtracking search, with the variable order and the inference as parameters."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from functools import partial
from itertools import chain

from kenken_cp.core.digit_grids import Grid
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Backend, Settings, Stats
from kenken_cp.solving.backends.textbook.csp import Assignment, Counts, Csp, each_value

# Picks the next variable to assign.
Order = Callable[["Search"], int]
# Prunes domains after a variable is assigned, and returns False if it empties one.
Inference = Callable[["Search", int], bool]


class Search(Backend):
    """A variable's value in the settings' `start` is tried first, and the others ascending."""

    def __init__(
        self, name: str, order: Order, infer: Inference, model: Model, settings: Settings
    ) -> None:
        super().__init__(model, settings)
        self.name, self.order, self.infer, self.deadline = name, order, infer, settings.deadline
        self.csp = Csp(model, settings.deadline)
        self.preferred = self.csp.to_assignment(settings.start)
        self.counts = Counts()
        self.assignment: Assignment = [0] * len(self.preferred)
        self.domains = list(self.csp.domains)
        self._trail: list[tuple[int, int]] = []
        self._grids = map(self.csp.to_grid, self.solutions())

    def find(self) -> Grid | None:
        # A search that the deadline cut short has ended too, and must not pass for a proof.
        self.deadline.check()
        return next((grid for grid in self._grids if grid not in self.blocked), None)

    def stats(self) -> Stats:
        return asdict(self.counts)

    def solutions(self) -> Iterator[Assignment]:
        """Every solution, once. The stack is explicit because a grid can outgrow Python's."""
        if self.infer is maintain_arc_consistency and not ac3(self, range(len(self.domains))):
            self.counts.conflicts += 1
            return
        stack = [self._try_values(self.order(self))]
        while stack:
            if not next(stack[-1], False):
                stack.pop()
                self.counts.backtracks += bool(stack)
            elif len(stack) < len(self.assignment):
                stack.append(self._try_values(self.order(self)))
            else:
                yield self.assignment

    def _try_values(self, variable: int) -> Iterator[bool]:
        """Pause at each value that survives the inference; on resuming, take it back."""
        domain, legal = self.domains[variable], self.legal_values(variable)
        first = domain & self.preferred[variable]
        for value in chain(each_value(first), each_value(domain ^ first)):
            self.deadline.check()
            if not value & legal:
                self.counts.conflicts += 1
                continue
            self.counts.assignments += 1
            mark = len(self._trail)
            self.assignment[variable] = value
            self.narrow(variable, value)
            if self.infer(self, variable):
                yield True
            else:
                self.counts.conflicts += 1
            self.assignment[variable] = 0
            self._undo_to(mark)

    def legal_values(self, variable: int) -> int:
        """The values that agree with every assigned variable. Inference leaves no others."""
        if self.infer is no_inference:
            return self.csp.consistent(variable, self.domains[variable], self.assignment)
        return self.domains[variable]

    def revise_neighbours(self, variable: int) -> list[int] | None:
        """Remove the values that no value of `variable` supports.

        Returns the neighbours that lost a value, or None as soon as one has none left.
        """
        domains, revised = self.domains, []
        for neighbours, supported in self.csp.variables[variable].supports(domains[variable]):
            for neighbour in neighbours:
                left = domains[neighbour] & supported
                if not left:
                    return None
                if left != domains[neighbour]:
                    self.narrow(neighbour, left)
                    revised.append(neighbour)
        return revised

    def narrow(self, variable: int, values: int) -> None:
        self._trail.append((variable, self.domains[variable]))
        self.domains[variable] = values

    def _undo_to(self, mark: int) -> None:
        while len(self._trail) > mark:
            variable, values = self._trail.pop()
            self.domains[variable] = values


def first_unassigned(search: Search) -> int:
    return search.assignment.index(0)


def fewest_values(search: Search) -> int:
    """Minimum remaining values (MRV). Of equals, the first."""
    unassigned = [variable for variable, value in enumerate(search.assignment) if not value]
    return min(unassigned, key=lambda variable: search.legal_values(variable).bit_count())


def no_inference(search: Search, variable: int) -> bool:
    return True


def forward_check(search: Search, variable: int) -> bool:
    return search.revise_neighbours(variable) is not None


def maintain_arc_consistency(search: Search, variable: int) -> bool:
    return ac3(search, [variable])


def ac3(search: Search, changed: Iterable[int]) -> bool:
    """Revise until every value has support. A queued variable stands for all the arcs into it."""
    queue = deque(changed)
    queued = set(queue)
    while queue:
        search.deadline.check()
        variable = queue.popleft()
        queued.remove(variable)
        revised = search.revise_neighbours(variable)
        if revised is None:
            return False
        for neighbour in revised:
            if neighbour not in queued:
                queued.add(neighbour)
                queue.append(neighbour)
    return True


BT = partial(Search, "bt", first_unassigned, no_inference)
BT_MRV = partial(Search, "bt-mrv", fewest_values, no_inference)
FC = partial(Search, "fc", first_unassigned, forward_check)
FC_MRV = partial(Search, "fc-mrv", fewest_values, forward_check)
MAC = partial(Search, "mac", fewest_values, maintain_arc_consistency)
