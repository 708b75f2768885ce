"""Short ways to one more digit.

The ladder takes the lightest move first, which often reaches a digit the long way round. So other
*routes* are tried too, with techniques that are no heavier: each is moves that end in a placement.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from kenken_cp.logic.ladder import TRIAL, moves_from, weight_of
from kenken_cp.logic.marks import remove_from
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques import CAGE_CLAIM, PLACING, techniques_of
from kenken_cp.logic.techniques.deduction import Deduction, Move, Technique
from kenken_cp.logic.techniques.singles import digits_with_one_place
from kenken_cp.logic.trimming import trimmed
from kenken_cp.model.masks import is_open

_MOST_ROUTES = 80
_MOST_ROUTES_PER_BRANCH = 8
# Routes grow as moves are made, so the search ends this many heavy moves past its first find.
_MOST_LATER_ROUNDS = 3
# What any move costs a reader, beside the weight of its technique.
_COST_OF_READING = 15

Route = list[Move]


def routes_from(start: Position, whole_level: bool = False) -> list[Route]:
    """Trimmed routes, the cheapest first. With `whole_level`, heavier techniques of it count."""
    first = []
    for move in moves_from(start.copy()):
        first.append(move)
        if move.deduction.placed:
            break
    routes = [trimmed(first, start)]
    heaviest = max((move.technique for move in routes[0]), key=lambda each: each.weight)
    if heaviest is not TRIAL and not routes[0][0].deduction.placed:
        allowed = [
            each
            for each in techniques_of(start.engine.model)
            if each.weight <= heaviest.weight or (whole_level and each.level == heaviest.level)
        ]
        others = islice(_Search(allowed).routes(start.copy()), _MOST_ROUTES)
        routes += [trimmed(route, start) for route in others]
    return sorted(routes, key=lambda route: weight_of(route) + _COST_OF_READING * len(route))


class _Search:
    """A move that would bring a digit ends a route and is not made, so that others may be found."""

    def __init__(self, allowed: Sequence[Technique]) -> None:
        self._light = [t for t in allowed if t.weight <= CAGE_CLAIM.weight and t not in PLACING]
        self._heavy = [t for t in allowed if t.weight > CAGE_CLAIM.weight]

    def routes(self, position: Position) -> Iterator[Route]:
        made: Route = []
        later_rounds = 0
        while later_rounds <= _MOST_LATER_ROUNDS:
            if light := list(islice(self._light_routes(position, made), _MOST_ROUTES)):
                # The heavier techniques need propagated marks, which these now cannot be.
                yield from light
                return
            spare, is_fruitful = None, False
            for move in _moves_of(self._heavy, position):
                if not _propagation_places(position, move.deduction):
                    spare = spare or move
                    continue
                is_fruitful = True
                move.make(branch := position.copy())
                routes = self._light_routes(branch, [*made, move])
                yield from islice(routes, _MOST_ROUTES_PER_BRANCH)
            if spare is None:
                return
            later_rounds += is_fruitful or later_rounds > 0
            spare.make(position)
            made.append(spare)

    def _light_routes(self, position: Position, made: Route) -> Iterator[Route]:
        """Makes every light move that brings no digit, and adds it to `made`."""
        if placements := _moves_of(PLACING, position):
            yield from ([*made, placement] for placement in placements)
            return
        ended = []
        while True:
            count = len(made)
            for technique in self._light:
                for move in _moves_of([technique], position):
                    if not _brings_a_single(position, move.deduction):
                        move.make(position)
                        made.append(move)
                    elif move.deduction.removed not in ended:
                        ended.append(move.deduction.removed)
                        move.make(branch := position.copy())
                        yield from ([*made, move, last] for last in _moves_of(PLACING, branch))
                if len(made) > count:
                    break
            else:
                return


def _moves_of(techniques: Sequence[Technique], position: Position) -> list[Move]:
    """The lightest first."""
    return [
        Move(technique, deduction)
        for technique in techniques
        for deduction in sorted(technique.find(position), key=lambda each: each.effort)
    ]


def _brings_a_single(position: Position, deduction: Deduction) -> bool:
    marks = position.marks.copy()
    lost = remove_from(marks, deduction.removed)
    if not all(is_open(marks[cell]) for cell in lost):
        return True
    layout = position.layout
    return any(
        digits_with_one_place([marks[c] for c in layout.houses[house] if c in position.unplaced])
        for house in {house for cell in lost for house in layout.houses_of[cell]}
        if layout.is_full(house)
    )


def _propagation_places(position: Position, deduction: Deduction) -> bool:
    marks = position.marks.copy()
    propagated = position.engine.propagate(marks, remove_from(marks, deduction.removed))
    assert propagated is not None, "the marks hold the solution"
    return not all(is_open(propagated[cell]) for cell in position.unplaced)
