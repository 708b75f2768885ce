"""Runs the compiled search in short slices, between which the clock and Ctrl-C are seen."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cache
from itertools import chain
from random import Random

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.digits import are_usual, digits_in_words
from kenken_cp.core.errors import GaveUpError, LimitError
from kenken_cp.core.operators import OPERATORS, LinearForm, Quantity, has_linear_forms
from kenken_cp.core.puzzle import Cage, Puzzle, cage_name
from kenken_cp.model.model import Model
from kenken_cp.runtime.kernel_loading import KernelLoading
from kenken_cp.solving.backends.contract import Backend, Settings, Stats
from kenken_cp.solving.backends.local.starts import random_digits
from kenken_cp.solving.backends.local.state import STEPS, Problem, State, problem_of, state_of
from kenken_cp.solving.nearby import exchanged_solutions

Kernel = Callable[[Problem, State, int, int], bool]

_SLICE_STEPS = 6000


@cache
def _kernel() -> "Future[Kernel]":
    return KernelLoading(_load_kernel).outcome


def _load_kernel(may_compile: bool) -> Kernel:
    from kenken_cp.runtime.compiling import kernel
    from kenken_cp.solving.backends.local.kernel import search

    trivial = problem_of(Model.of(Puzzle(1, [Cage("=", 1, [(0, 0)])])), [[]])
    return kernel(search, trivial, state_of(trivial, [1]), 0, 0, may_compile=may_compile)


def why_local_declines(model: Model) -> str | None:
    """The variant that the local search cannot take, if the model has one."""
    if not are_usual(model.digits.values):
        return f"the digits {digits_in_words(model.digits.values):.60}"
    ops = [cage.cage.op for cage in model.cages if not has_linear_forms(cage.cage.op)]
    return f"a {OPERATORS[ops[0]].name} ({ops[0]})" if ops else None


class LocalBackend(Backend):
    name = "local"

    def __init__(self, model: Model, settings: Settings) -> None:
        super().__init__(model, settings)
        if variant := why_local_declines(model):
            raise LimitError(
                f"the local search cannot take {variant}; the backends auto, cpsat and sat can"
            )
        self._kernel = _kernel()
        self._rng = Random(settings.seed)
        # A given in no cage is a cage of its own. The kernel knows nothing of other givens, of
        # houses that are not full, or of repeats in a cage: a grid that breaks one is passed over.
        givens = {given.cells: given for given in model.givens}
        self._forms = [(c if c.op else givens.get(c.cells, c)).forms for c in model.cages]
        self._problem = problem_of(model, self._forms)
        self._state: State | None = None
        if settings.start is not None:
            self._state = state_of(self._problem, list(chain(*settings.start)))
        self._found: Grid | None = None
        self._unexplored: list[Grid] = []
        self._steps = self._starts = self._slices = 0
        # Two-cell moves cannot reach every filling of every cage, so a run is not endless. Each is
        # longer than the last, and the first is long enough for most puzzles of its size.
        self._run_length = 2.0 ** (model.size - 6)
        self._run_end = self._run_length

    def is_ready(self) -> bool:
        """Work for a few milliseconds, and tell whether `find` would return at once."""
        self._found = self._found or self.advance()
        return self._found is not None

    def find(self) -> Grid | None:
        while not self.is_ready():
            pass
        grid, self._found = self._found, None
        return grid

    def advance(self) -> Grid | None:
        """One slice of work. None means that no new solution has turned up yet."""
        deadline, size = self.settings.deadline, self.model.size
        deadline.check()
        while self._unexplored:
            for grid in exchanged_solutions(self.model, self._unexplored[-1], deadline):
                if grid not in self.blocked:
                    return grid
            self._unexplored.pop()
        if not wait([self._kernel], timeout=0.02).done:
            return None
        if error := self._kernel.exception():
            raise GaveUpError(f"numba cannot compile the local search: {error}")
        # A small grid is searched through many times over long before any sensible timeout.
        if self._slices > 3**size / 3:
            raise GaveUpError(
                f"the local search found nothing in {self._steps:,} steps, and cannot prove "
                "that there is nothing to find"
            )
        state = self._state or self._random_state()
        before = int(state.tally[STEPS])
        solved = self._kernel.result()(
            self._problem, state, self._rng.getrandbits(31), _SLICE_STEPS
        )
        self._steps += int(state.tally[STEPS]) - before
        self._slices += 1
        self._state = None if solved or self._slices > self._run_end else state
        if not solved:
            return None
        grid = tuple(map(tuple, state.digits.reshape(size, size).tolist()))
        if grid in self.blocked or not self.model.keeps_sudoku_rules(grid):
            return None
        self._slices = 0
        return grid

    def _random_state(self) -> State:
        size = self.model.size
        digits = [0] * size**2
        for index, cage in enumerate(self.model.cages):
            if (forms := self._forms[index]) is None:
                forms = [LinearForm(Quantity.SUM, self._rng.randint(1, size))]
            chosen = random_digits(forms, len(cage.cells), size, self._rng, self.settings.deadline)
            if chosen is None:
                raise GaveUpError(
                    f"the local search found no start for {cage_name(index, cage.cage)}"
                )
            for cell, digit in zip(cage.cells, chosen, strict=True):
                digits[cell] = digit
        self._starts += 1
        self._run_end = self._slices + self._run_length * self._starts**0.5
        return state_of(self._problem, digits)

    def block(self, grid: Grid) -> None:
        super().block(grid)
        self._unexplored.append(grid)

    def stats(self) -> Stats:
        return {"steps": self._steps, "starts": self._starts}
