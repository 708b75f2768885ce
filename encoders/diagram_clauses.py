"""A cage's decision diagram as clauses, for an operator that has no linear forms."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from kenken_cp.model.digit_choices import Node

Literal = TypeVar("Literal")


def implications(
    root: Node, cells: Sequence[Mapping[int, Literal]], new_literal: Callable[[], Literal]
) -> Iterator[tuple[Literal | None, list[Literal]]]:
    """Pairs of a literal, or None for always, and others of which one must then be true.

    `cells` has each cell's literals by index. The true nodes and edges make a path from the root.
    """
    layer = {root: new_literal()}
    yield None, [layer[root]]
    for literals in cells:
        below: dict[Node, Literal] = {}
        entering: dict[Node, list[Literal]] = defaultdict(list)
        with_digit: dict[int, list[Literal]] = defaultdict(list)
        for node, is_reached in layer.items():
            leaving: list[Literal] = []
            for index, child in node.edges.items():
                if index in literals:
                    if child not in below:
                        below[child] = new_literal()
                    edge = new_literal()
                    for needed in is_reached, literals[index], below[child]:
                        yield edge, [needed]
                    for edges in leaving, entering[child], with_digit[index]:
                        edges.append(edge)
            yield is_reached, leaving
        yield from ((literal, entering[child]) for child, literal in below.items())
        yield from ((literal, with_digit[index]) for index, literal in literals.items())
        layer = below
