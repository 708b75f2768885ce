"""The `sat` backend: the CNF, solved by one of python-sat's solvers."""

from collections.abc import Sequence
from time import monotonic

from pysat.solvers import Solver

from kenken_cp.core.digit_grids import Grid
from kenken_cp.encoders.cnf import encode
from kenken_cp.model.model import Model
from kenken_cp.runtime.threads import off_main_thread
from kenken_cp.solving.backends.contract import Backend, Settings, Stats
from kenken_cp.solving.backends.registry import PYSAT_NAMES

# Up to this many clauses loading takes longer than solving. MiniCard loads fastest: it is
# MiniSat with "at most one" built in.
_SMALL_FORMULA = 15_000
# CaDiCaL cannot be interrupted, so every solver runs on a budget of conflicts that is renewed.
_FIRST_BUDGET = 500
_SLICE_SECONDS = 0.3


class SatBackend(Backend):
    name = "sat"

    def __init__(self, model: Model, settings: Settings) -> None:
        super().__init__(model, settings)
        self._cnf = encode(model, settings.deadline)
        self._start = settings.start
        self._clause_count = self._cnf.clause_count
        self._name = settings.sat_solver
        if self._name == "auto":
            self._name = "minicard" if self._clause_count <= _SMALL_FORMULA else "cadical"
        self._solver = Solver(name=PYSAT_NAMES.get(self._name, self._name))
        add_clause = self._solver.solver.add_clause
        for clause in self._cnf.stored if self._name == "minicard" else self._cnf.clauses:
            add_clause(clause)
        for literals in self._cnf.exclusive if self._name == "minicard" else ():
            if len(literals) > 1:
                self._solver.add_atmost(literals, 1)

    def find(self) -> Grid | None:
        start, self._start = self._start, None
        if (start and self._is_satisfiable(self._cnf.literals(start))) or self._is_satisfiable():
            return self._cnf.decode(self._solver.get_model())
        return None

    def _is_satisfiable(self, assumptions: Sequence[int] = ()) -> bool:
        budget = _FIRST_BUDGET
        while True:
            began = monotonic()
            if (verdict := self._try_briefly(assumptions, budget)) is not None:
                return verdict
            pace = _SLICE_SECONDS / max(monotonic() - began, 1e-3)
            budget = max(int(budget * min(pace, 2)), _FIRST_BUDGET)

    def _try_briefly(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        """Whether the formula is satisfiable, or None if that many conflicts do not tell."""
        self.settings.deadline.check()
        self._solver.conf_budget(conflicts)
        verdict: bool | None
        if self._name == "cadical":
            verdict = off_main_thread(lambda: self._solver.solve_limited(assumptions))
        else:  # told to expect an interruption, the others leave Ctrl-C to Python with no thread
            verdict = self._solver.solve_limited(assumptions, expect_interrupt=True)
        return verdict

    def block(self, grid: Grid) -> None:
        """By cell digits alone, so that helper variables cannot make one grid count twice."""
        self._solver.add_clause([-literal for literal in self._cnf.literals(grid)])

    def stats(self) -> Stats:
        counts = self._solver.accum_stats()
        return {
            "engine": self._name,
            "decisions": counts["decisions"],
            "conflicts": counts["conflicts"],
            "variables": self._cnf.variable_count,
            "clauses": self._clause_count,
        }

    def close(self) -> None:
        self._solver.delete()
