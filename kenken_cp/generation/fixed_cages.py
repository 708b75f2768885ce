"""A setter's layout: cages that stay as they are drawn, and perhaps the clues on them."""

import json
from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from itertools import combinations, islice
from numbers import Integral
from typing import Any

from kenken_cp.core.digits import Digits
from kenken_cp.core.errors import OptionError
from kenken_cp.core.geometry import Geometry, cell_name, pieces
from kenken_cp.core.limits import MAX_SIZE
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.core.results import json_value
from kenken_cp.formats.layouts import Layout, layout_of, read_layout
from kenken_cp.formats.parsing.grids import cells_by_key

# The text of a grid of labels, its rows, a puzzle, or the `layout` of a data set's record.
GivenLayout = str | Iterable[Iterable[object]] | Puzzle | Mapping[str, Any]

_FREE_LABELS = ".", None


def as_layout(given: GivenLayout | Layout) -> Layout:
    if isinstance(given, Mapping):
        with suppress(TypeError, ValueError):
            given = json.dumps(given)
    if isinstance(given, str):
        layout = read_layout(given, "the layout")
    elif isinstance(given, Layout | Puzzle):
        layout = layout_of(given) if isinstance(given, Puzzle) else given
    else:
        rows = _rows_of(given)
        cages = [cells for label, cells in cells_by_key(rows).items() if label not in _FREE_LABELS]
        layout = Layout(len(rows), tuple(map(tuple, cages)))
    for cells in layout.cages:
        first, *others = pieces(cells)
        if others:
            raise OptionError(
                f"in the layout, {cell_name(first[0])} and {cell_name(others[0][0])} are in one "
                "cage that is not connected; give each piece a label of its own"
            )
    return layout._replace(cages=tuple(sorted(layout.cages)))


def _rows_of(layout: Any) -> list[list[Hashable]]:
    with suppress(TypeError):
        rows = [list(islice(row, MAX_SIZE + 1)) for row in islice(layout, MAX_SIZE + 1)]
        is_square = rows and all(len(row) == len(rows) for row in rows)
        if is_square and all(isinstance(x, str | Integral | None) for row in rows for x in row):
            return rows
    raise OptionError(f"a layout must be N rows of N labels, not {short_repr(layout)}")


def size_for(size: int | None, layout: Layout | None) -> int:
    """The size that was asked for, or else the layout's."""
    if size is not None:
        return size
    if layout is None:
        raise OptionError("the size is missing; only with a layout may it be left out")
    return layout.size


def is_killer_layout(layout: Layout) -> bool:
    """Whether it was a killer, so that new clues should be sums as well."""
    has_only_sums = all(cage.op in (Op.ADD, Op.GIVEN) for cage in layout.clues)
    return bool(layout.houses and layout.clues) and has_only_sums and not layout.cage_repeats


def layout_record(layout: Layout, digits: Digits, keep_clues: bool) -> Any:
    """As JSON that `as_layout` reads: rows of cage numbers, if they say all that is used."""
    if layout.cage_repeats and not (layout.houses or keep_clues):
        number = {cell: index for index, cells in enumerate(layout.cages) for cell in cells}
        return [[number.get((r, c)) for c in range(layout.size)] for r in range(layout.size)]
    clues = {c.cells: {"op": c.op, "target": c.target} for c in layout.clues if keep_clues}
    return json_value(
        {
            "size": layout.size,
            "digits": digits,
            "cages": [clues.get(cells, {}) | {"cells": cells} for cells in layout.cages],
            "houses": layout.houses,
            "cage_repeats": layout.cage_repeats,
        }
        | ({"givens": layout.givens} if keep_clues and layout.givens else {})
    )


def exchangeable_lines(layout: Layout, geometry: Geometry) -> str | None:
    """Names two lines whose digits can change places while every cage keeps its own."""
    number = {cell: index for index, cells in enumerate(layout.cages) for cell in cells}
    for kind in "row", "column":
        lines = [
            (house.number, [number[cell] for cell in house.cells])
            for house in geometry.houses
            if house.kind == kind and all(cell in number for cell in house.cells)
        ]
        for (first, a), (second, b) in combinations(lines, 2):
            if a == b or len(set(a)) == len(set(b)) == 1:
                return f"{kind}s {first} and {second}"
    return None
