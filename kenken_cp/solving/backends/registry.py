"""The backends by name. Each is imported only when it is used."""

from functools import cache
from importlib import import_module

from kenken_cp.core.errors import OptionError
from kenken_cp.core.quoting import short_repr
from kenken_cp.solving.backends.contract import Backend

# name: "module.Class", in this package
BACKENDS = {
    "auto": "auto.AutoBackend",
    "cpsat": "cpsat.CpSatBackend",
    "sat": "sat.SatBackend",
    "local": "local.backend.LocalBackend",
    "bt": "textbook.backends.BtBackend",
    "bt-mrv": "textbook.backends.BtMrvBackend",
    "fc": "textbook.backends.FcBackend",
    "fc-mrv": "textbook.backends.FcMrvBackend",
    "mac": "textbook.backends.MacBackend",
    "min-conflicts": "textbook.backends.MinConflictsBackend",
}
PYSAT_NAMES = {"cadical": "cadical195", "glucose": "glucose4", "minisat": "minisat22"}
SAT_SOLVERS = ("auto", *PYSAT_NAMES)


def require_backend(name: str) -> None:
    if name not in tuple(BACKENDS):
        raise OptionError(
            f"unknown backend {short_repr(name)}; expected one of {', '.join(BACKENDS)}"
        )


def require_sat_solver(name: str) -> None:
    if name not in SAT_SOLVERS:
        raise OptionError(
            f"unknown engine {short_repr(name)}; expected one of {', '.join(SAT_SOLVERS)}"
        )


@cache
def backend_class(name: str) -> type[Backend]:
    module, _, class_name = BACKENDS[name].rpartition(".")
    found: type[Backend] = getattr(import_module(f"{__package__}.{module}"), class_name)
    return found
