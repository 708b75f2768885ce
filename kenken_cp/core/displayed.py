"""The hooks by which Jupyter shows a puzzle or a result.

Drawing imports puzzles and results, so their display is looked up when it is asked for.
"""

from importlib import import_module
from typing import Any


def display(name: str, shown: object) -> Any:
    """What the function of this name in `notebook` makes of it."""
    return getattr(import_module("kenken_cp.api.notebook"), name)(shown)


class Displayed:
    __slots__ = ()

    def _repr_html_(self) -> Any:
        return display("as_html", self)

    def _repr_svg_(self) -> Any:
        return display("as_svg", self)
