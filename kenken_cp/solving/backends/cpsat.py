"""The `cpsat` backend."""

import math

from ortools.sat.python import cp_model

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, OutOfTimeError
from kenken_cp.encoders.cpsat import CpSatEncoding
from kenken_cp.encoders.cpsat_counts import relaxation
from kenken_cp.model.model import Model
from kenken_cp.runtime.threads import off_main_thread
from kenken_cp.solving.backends.contract import Backend, Settings, Stats

_RELAXATION_CONFLICTS = 100
_RELAXATION_EFFORT = 1.5


class CpSatBackend(Backend):
    """A search gives up after `most_effort`, in CP-SAT's deterministic seconds."""

    name = "cpsat"

    def __init__(self, model: Model, settings: Settings, most_effort: float = math.inf) -> None:
        super().__init__(model, settings)
        self._most_effort = most_effort
        self._encoded = CpSatEncoding(model, settings.deadline)
        self._start = settings.start
        self._may_be_miscounted = self._encoded.has_wide_cages and settings.start is None
        self._decisions = self._conflicts = 0
        proto = self._encoded.cp_model.proto
        self._size = {"variables": len(proto.variables), "constraints": len(proto.constraints)}

    def find(self) -> Grid | None:
        deadline, model = self.settings.deadline, self._encoded.cp_model
        deadline.check()
        if self._may_be_miscounted and self._digits_cannot_be_shared_out():
            return None
        solver = self._new_solver()
        solver.parameters.max_deterministic_time = self._most_effort
        if self._start is not None:
            for literal in self._encoded.literals(self._start):
                model.add_hint(literal, True)
            solver.parameters.fix_variables_to_their_hinted_value = True
            self._start = None
        status = self._run(solver, model)
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT refused the model: {model.validate()}")
        model.clear_hints()  # type: ignore[no-untyped-call]
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return self._encoded.decode(solver.boolean_value)
        if status == cp_model.INFEASIBLE:
            return None
        # CP-SAT stops a little early when it sees its time limit coming.
        if deadline.timeout and solver.deterministic_time < self._most_effort:
            raise OutOfTimeError(f"out of time after {deadline.timeout:g} s")
        raise GaveUpError("CP-SAT stopped without an answer")

    def _digits_cannot_be_shared_out(self) -> bool:
        """Totals that are a little off defeat the search, yet are plain to a small LP."""
        solver = self._new_solver()
        solver.parameters.linearization_level = 2
        solver.parameters.add_lp_constraints_lazily = False
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.max_number_of_conflicts = _RELAXATION_CONFLICTS
        solver.parameters.max_deterministic_time = _RELAXATION_EFFORT
        status = self._run(solver, relaxation(self.model, self.settings.deadline))
        self._may_be_miscounted = status == cp_model.INFEASIBLE
        return self._may_be_miscounted

    def _run(self, solver: cp_model.CpSolver, model: cp_model.CpModel) -> cp_model.CpSolverStatus:
        status = off_main_thread(lambda: solver.solve(model), stop=solver.stop_search)
        self._decisions += solver.num_branches
        self._conflicts += solver.num_conflicts
        return status

    def _new_solver(self) -> cp_model.CpSolver:
        solver = cp_model.CpSolver()
        parameters = solver.parameters
        parameters.random_seed = self.settings.seed % 2**31
        parameters.catch_sigint_signal = False
        if (remaining := self.settings.deadline.remaining()) < math.inf:
            parameters.max_time_in_seconds = remaining
        # One worker gives the same answer every time, and the LP only slows these models down.
        parameters.num_workers = 1
        parameters.linearization_level = 0
        if not self._encoded.has_wide_cages:
            # The search is then so short that preparing for it never pays.
            parameters.cp_model_presolve = False
            parameters.cp_model_probing_level = 0
            parameters.symmetry_level = 0
            parameters.use_sat_inprocessing = False
        return solver

    def block(self, grid: Grid) -> None:
        self._encoded.block(grid)

    def stats(self) -> Stats:
        return {"decisions": self._decisions, "conflicts": self._conflicts, **self._size}
