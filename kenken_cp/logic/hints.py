"""Help from a player's position: the steps to the next digit, or just the next step."""

from collections.abc import Sequence
from typing import NamedTuple

from kenken_cp.core.geometry import Cell, cell_name
from kenken_cp.logic.deduction import Move
from kenken_cp.logic.levels import EASY
from kenken_cp.logic.marks import Candidates, lines_through, union
from kenken_cp.logic.narration import Narrator, Told
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.position import Position
from kenken_cp.logic.routes import Route, routes_from
from kenken_cp.logic.steps import Step, first_whole, triples
from kenken_cp.logic.wording import (
    all_ruled_out,
    capital,
    each,
    line_name,
    listed,
    the_cage,
    word_count,
)
from kenken_cp.model.masks import indices_in, lines_of

# Not on the ladder, where what a placed digit rules out is understood.
PLACED_DIGIT = "placed digit"

_MOST_CAGES_NAMED = 3
# So many of the cheapest routes are put into words, and the one that takes fewest is chosen.
_ROUTES_TOLD = 4


class Hint(NamedTuple):
    """The other fields point to the hardest of the `steps`, and give no digit away."""

    cells: tuple[Cell, ...]
    technique: str
    nudge: str
    steps: tuple[Step, ...]


class _ToldRoute(NamedTuple):
    moves: Route
    told: list[Told]
    steps: list[Step]


def next_digit(empty: Position, notes: Notes) -> Hint:
    """The notes must be right, and leave a cell empty."""
    moves, told, steps = _shortest_route(_position_of(notes, empty), notes)
    key = max(range(len(moves)), key=lambda number: (moves[number].technique.weight, number))
    key_steps = steps[told[key].steps.start : told[key].steps.stop]
    row, column, _ = steps[-1].placed[0]
    nudge = _groundwork(steps[: told[key].steps.start], key_steps, empty) + told[key].nudge
    if key < len(moves) - 1:
        nudge += f" That leads to a digit in {cell_name((row, column))}."
    cells = {(row, column), *(cell for step in key_steps for cell in step.cells)}
    return Hint(tuple(sorted(cells)), moves[key].technique.name, nudge, tuple(steps))


def next_step(empty: Position, notes: Notes) -> Hint:
    """The first step to the next digit, or the rubbing out of marks that would obscure it."""
    start, stale = _position_of(notes, empty), notes.stale
    move = _shortest_route(start, notes).moves[0]
    if move.technique.level != EASY and (in_the_way := _in_the_way(stale, move)):
        return _rubbing_out(in_the_way, stale, notes)
    narrator = Narrator(start, notes)
    nudge = narrator.tell(move).nudge
    step = first_whole(narrator.steps)
    return Hint(step.cells, step.technique, nudge, (step,))


def _position_of(notes: Notes, empty: Position) -> Position:
    position = empty.copy()
    for cell, index in notes.placed.items():
        position.place(cell, index)
    position.set_marks(notes.marks.copy())
    return position


def _shortest_route(start: Position, notes: Notes) -> _ToldRoute:
    routes = []
    for moves in routes_from(start)[:_ROUTES_TOLD]:
        narrator = Narrator(start, notes)
        routes.append(_ToldRoute(moves, [narrator.tell(move) for move in moves], narrator.steps))
    return min(routes, key=lambda route: sum([word_count(step.text) for step in route.steps]))


def _groundwork(steps: Sequence[Step], key_steps: Sequence[Step], start: Position) -> str:
    """What to do before the nudge for the key steps makes sense."""
    cages = {cage for step in steps for cage in step.cages}
    cages -= {cage for step in key_steps for cage in step.cages}
    if len(cages) > _MOST_CAGES_NAMED or any(step.level != EASY for step in steps):
        first = listed(dict.fromkeys(step.technique for step in steps))
        return f"First pencil in the candidates, using {first}. "
    if not cages:
        return ""
    return f"First see what {listed(the_cage(start.cages[i]) for i in sorted(cages))} can hold. "


def _in_the_way(stale: Candidates, move: Move) -> Candidates:
    """The stale marks that would make the move look wrong."""
    premises = move.deduction.premises()
    return {cell: both for cell, mask in stale.items() if (both := mask & premises.get(cell, 0))}


def _rubbing_out(in_the_way: Candidates, stale: Candidates, notes: Notes) -> Hint:
    """The digits of one line, for all the marks in it that they rule out."""
    size, digits = notes.size, notes.digits
    cell = min(in_the_way)
    held = {line: notes.holders_in(line) for line in lines_through(cell, size)}
    line = next(line for line in held if any(in_the_way[cell] >> i & 1 for i in held[line]))
    mask = union(1 << index for index in held[line])
    removed = {c: stale[c] & mask for c in lines_of(size)[line] if stale.get(c, 0) & mask}
    name, used = line_name(line, size), union(removed.values())
    text = f"{capital(name)} already has {each(used, digits)}, so {all_ruled_out(removed, digits)}."
    marked = {*removed, *(held[line][index] for index in indices_in(used))}
    cells = tuple([divmod(cell, size) for cell in sorted(marked)])
    step = Step(PLACED_DIGIT, EASY, text, cells, (), triples(removed, digits), ())
    return Hint(cells, PLACED_DIGIT, f"Check your marks in {name} against its digits.", (step,))
