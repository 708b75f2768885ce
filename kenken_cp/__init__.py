"""Solve, check, grade, generate and print KenKen puzzles.

Each name is imported on first use, so that a program pays only for what it calls.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kenken_cp.version import VERSION

if TYPE_CHECKING:
    from kenken_cp import gym as gym
    from kenken_cp.encoders.open_cnf import cnf as cnf
    from kenken_cp.encoders.open_cpsat import cpsat_model as cpsat_model
    from kenken_cp.errors import GaveUpError as GaveUpError
    from kenken_cp.errors import KenKenError as KenKenError
    from kenken_cp.errors import LimitError as LimitError
    from kenken_cp.errors import OptionError as OptionError
    from kenken_cp.errors import PuzzleError as PuzzleError
    from kenken_cp.errors import ReadError as ReadError
    from kenken_cp.errors import WriteError as WriteError
    from kenken_cp.formats.writing import dumps as dumps
    from kenken_cp.generation.library import generate as generate
    from kenken_cp.loading import load as load
    from kenken_cp.loading import load_all as load_all
    from kenken_cp.loading import parse as parse
    from kenken_cp.logic.steps import Step as Step
    from kenken_cp.operators import Op as Op
    from kenken_cp.pictures.contract import UnreadGridError as UnreadGridError
    from kenken_cp.publishing.rendering import render_png as render_png
    from kenken_cp.publishing.rendering import render_svg as render_svg
    from kenken_cp.publishing.writing import write_book as write_book
    from kenken_cp.publishing.writing import write_worksheet as write_worksheet
    from kenken_cp.puzzle import Cage as Cage
    from kenken_cp.puzzle import Puzzle as Puzzle
    from kenken_cp.reasoning.prompting import prompt as prompt
    from kenken_cp.reasoning.scoring import score_answer as score_answer
    from kenken_cp.rules import broken_rule as broken_rule
    from kenken_cp.solving.certificates.verifying import VerifyResult as VerifyResult
    from kenken_cp.solving.certificates.verifying import verify as verify
    from kenken_cp.solving.counting import CountResult as CountResult
    from kenken_cp.solving.counting import count as count
    from kenken_cp.solving.grading import ExplainResult as ExplainResult
    from kenken_cp.solving.grading import GradeResult as GradeResult
    from kenken_cp.solving.grading import explain as explain
    from kenken_cp.solving.grading import grade as grade
    from kenken_cp.solving.hinting import HintResult as HintResult
    from kenken_cp.solving.hinting import hint as hint
    from kenken_cp.solving.results import CheckResult as CheckResult
    from kenken_cp.solving.results import SolveResult as SolveResult
    from kenken_cp.solving.verdicts import check as check
    from kenken_cp.solving.verdicts import solve as solve

__version__ = VERSION

_MODULE_OF = {
    "Cage": "puzzle",
    "CheckResult": "solving.results",
    "CountResult": "solving.counting",
    "ExplainResult": "solving.grading",
    "GaveUpError": "errors",
    "GradeResult": "solving.grading",
    "HintResult": "solving.hinting",
    "KenKenError": "errors",
    "LimitError": "errors",
    "Op": "operators",
    "OptionError": "errors",
    "Puzzle": "puzzle",
    "PuzzleError": "errors",
    "ReadError": "errors",
    "SolveResult": "solving.results",
    "Step": "logic.steps",
    "UnreadGridError": "pictures.contract",
    "VerifyResult": "solving.certificates.verifying",
    "WriteError": "errors",
    "broken_rule": "rules",
    "check": "solving.verdicts",
    "cnf": "encoders.open_cnf",
    "count": "solving.counting",
    "cpsat_model": "encoders.open_cpsat",
    "dumps": "formats.writing",
    "explain": "solving.grading",
    "generate": "generation.library",
    "grade": "solving.grading",
    "hint": "solving.hinting",
    "load": "loading",
    "load_all": "loading",
    "parse": "loading",
    "prompt": "reasoning.prompting",
    "render_png": "publishing.rendering",
    "render_svg": "publishing.rendering",
    "score_answer": "reasoning.scoring",
    "solve": "solving.verdicts",
    "verify": "solving.certificates.verifying",
    "write_book": "publishing.writing",
    "write_worksheet": "publishing.writing",
}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> Any:
        if name == "gym":
            return import_module(f"{__name__}.gym")
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
