"""The hooks by which Jupyter shows a puzzle or a result.

Python asks the object itself how it looks, so here and in `Puzzle.__str__` the core has to call
drawing/. The import contract lists both.
"""


class Displayed:
    __slots__ = ()

    def _repr_html_(self) -> str:
        from kenken_cp.drawing.notebook import as_html

        return as_html(self)

    def _repr_svg_(self) -> str | None:
        from kenken_cp.drawing.notebook import as_svg

        return as_svg(self)
