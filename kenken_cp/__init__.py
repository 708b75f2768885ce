"""Solve, check, grade, generate and print KenKen puzzles.

Each name is imported on first use, so that a program pays only for what it calls.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kenken_cp.version import VERSION

if TYPE_CHECKING:
    from kenken_cp import gym as gym
    from kenken_cp.api.batches.shortcut import check_all as check_all
    from kenken_cp.api.books import write_book as write_book
    from kenken_cp.api.checking import check as check
    from kenken_cp.api.checking import solve as solve
    from kenken_cp.api.counting import CountResult as CountResult
    from kenken_cp.api.counting import count as count
    from kenken_cp.api.generating import generate as generate
    from kenken_cp.api.grading import ExplainResult as ExplainResult
    from kenken_cp.api.grading import GradeResult as GradeResult
    from kenken_cp.api.grading import explain as explain
    from kenken_cp.api.grading import grade as grade
    from kenken_cp.api.hinting import HintResult as HintResult
    from kenken_cp.api.hinting import hint as hint
    from kenken_cp.api.loading import load as load
    from kenken_cp.api.loading import load_all as load_all
    from kenken_cp.api.loading import parse as parse
    from kenken_cp.api.rendering import render_pdf as render_pdf
    from kenken_cp.api.rendering import render_png as render_png
    from kenken_cp.api.rendering import render_svg as render_svg
    from kenken_cp.api.sites import write_site as write_site
    from kenken_cp.api.verifying import VerifyResult as VerifyResult
    from kenken_cp.api.verifying import verify as verify
    from kenken_cp.api.worksheets import write_worksheet as write_worksheet
    from kenken_cp.core.checker import broken_rule as broken_rule
    from kenken_cp.core.errors import GaveUpError as GaveUpError
    from kenken_cp.core.errors import KenKenError as KenKenError
    from kenken_cp.core.errors import LimitError as LimitError
    from kenken_cp.core.errors import OptionError as OptionError
    from kenken_cp.core.errors import PuzzleError as PuzzleError
    from kenken_cp.core.errors import ReadError as ReadError
    from kenken_cp.core.errors import WriteError as WriteError
    from kenken_cp.core.operators import Op as Op
    from kenken_cp.core.puzzle import Cage as Cage
    from kenken_cp.core.puzzle import Puzzle as Puzzle
    from kenken_cp.encoders.public import cnf as cnf
    from kenken_cp.encoders.public import cpsat_model as cpsat_model
    from kenken_cp.formats.writing import dumps as dumps
    from kenken_cp.language.steps import Step as Step
    from kenken_cp.llm.prompting import prompt as prompt
    from kenken_cp.llm.scoring import score_answer as score_answer
    from kenken_cp.pictures.readings import UnreadGridError as UnreadGridError
    from kenken_cp.solving.verdicts import CheckResult as CheckResult
    from kenken_cp.solving.verdicts import SolveResult as SolveResult

__version__ = VERSION

_MODULE_OF = {
    "Cage": "core.puzzle",
    "CheckResult": "solving.verdicts",
    "CountResult": "api.counting",
    "ExplainResult": "api.grading",
    "GaveUpError": "core.errors",
    "GradeResult": "api.grading",
    "HintResult": "api.hinting",
    "KenKenError": "core.errors",
    "LimitError": "core.errors",
    "Op": "core.operators",
    "OptionError": "core.errors",
    "Puzzle": "core.puzzle",
    "PuzzleError": "core.errors",
    "ReadError": "core.errors",
    "SolveResult": "solving.verdicts",
    "Step": "language.steps",
    "UnreadGridError": "pictures.readings",
    "VerifyResult": "api.verifying",
    "WriteError": "core.errors",
    "broken_rule": "core.checker",
    "check": "api.checking",
    "check_all": "api.batches.shortcut",
    "cnf": "encoders.public",
    "count": "api.counting",
    "cpsat_model": "encoders.public",
    "dumps": "formats.writing",
    "explain": "api.grading",
    "generate": "api.generating",
    "grade": "api.grading",
    "hint": "api.hinting",
    "load": "api.loading",
    "load_all": "api.loading",
    "parse": "api.loading",
    "prompt": "llm.prompting",
    "render_pdf": "api.rendering",
    "render_png": "api.rendering",
    "render_svg": "api.rendering",
    "score_answer": "llm.scoring",
    "solve": "api.checking",
    "verify": "api.verifying",
    "write_book": "api.books",
    "write_site": "api.sites",
    "write_worksheet": "api.worksheets",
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
