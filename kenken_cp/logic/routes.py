"""Short ways to one more digit.

The ladder takes the lightest move first, which often reaches a digit the long way round. So other
*routes* are tried too, with techniques of no higher level: each is moves that end in a placement.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from kenken_cp.logic.deduction import Deduction, Move, Technique
from kenken_cp.logic.ladder import moves_from
from kenken_cp.logic.levels import EXTREME, LEVELS
from kenken_cp.logic.marks import lines_through, remove_from
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques import BEYOND_PROPAGATION, NARROWING, PLACING
from kenken_cp.logic.trimming import trimmed
from kenken_cp.logic.walkthrough import weight_of
from kenken_cp.model.masks import is_open

_MOST_ROUTES = 80
_MOST_ROUTES_PER_BRANCH = 8
# Routes grow as moves are made, so the search ends this many heavy moves past its first find.
_MOST_LATER_ROUNDS = 3
# What any move costs a reader, beside the weight of its technique.
_COST_OF_READING = 15

Route = list[Move]


def routes_from(start: Position) -> list[Route]:
    """Trimmed routes, the cheapest first."""
    first = []
    for move in moves_from(start.copy()):
        first.append(move)
        if move.deduction.placed:
            break
    routes = [trimmed(first, start)]
    level = max((move.technique.level for move in routes[0]), key=LEVELS.index)
    if len(routes[0]) > 1 and level != EXTREME:
        others = islice(_Search(level).routes(start.copy()), _MOST_ROUTES)
        routes += [trimmed(route, start) for route in others]
    return sorted(routes, key=lambda route: weight_of(route) + _COST_OF_READING * len(route))


class _Search:
    """A move that would bring a digit ends a route and is not made, so that others may be found."""

    def __init__(self, level: str) -> None:
        allowed = LEVELS[: LEVELS.index(level) + 1]
        self._light = [technique for technique in NARROWING if technique.level in allowed]
        self._heavy = [technique for technique in BEYOND_PROPAGATION if technique.level in allowed]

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
    for line in {line for cell in lost for line in lines_through(cell, position.size)}:
        once = twice = 0
        for cell in position.lines[line]:
            if cell in position.unplaced:
                twice |= once & marks[cell]
                once |= marks[cell]
        if once != twice:
            return True
    return False


def _propagation_places(position: Position, deduction: Deduction) -> bool:
    marks = position.marks.copy()
    propagated = position.engine.propagate(marks, remove_from(marks, deduction.removed))
    assert propagated is not None, "the marks hold the solution"
    return not all(is_open(propagated[cell]) for cell in position.unplaced)
