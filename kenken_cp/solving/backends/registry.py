"""The backends by name. Each is imported only when it is used."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from kenken_cp.solving.backends.contract import Backend

# Where in this package each is. It takes a model and settings.
BACKENDS = {
    "auto": "auto.AutoBackend",
    "cpsat": "cpsat.CpSatBackend",
    "sat": "sat.SatBackend",
    "local": "local.backend.LocalBackend",
    "bt": "textbook.backtracking.BT",
    "bt-mrv": "textbook.backtracking.BT_MRV",
    "fc": "textbook.backtracking.FC",
    "fc-mrv": "textbook.backtracking.FC_MRV",
    "mac": "textbook.backtracking.MAC",
    "min-conflicts": "textbook.min_conflicts.MinConflicts",
}
PYSAT_NAMES = {"cadical": "cadical195", "glucose": "glucose4", "minisat": "minisat22"}
SAT_SOLVERS = ("auto", *PYSAT_NAMES)


@cache
def backend_class(name: str) -> Callable[..., Backend]:
    module, _, class_name = BACKENDS[name].rpartition(".")
    found: Callable[..., Backend] = getattr(import_module(f"{__package__}.{module}"), class_name)
    return found
