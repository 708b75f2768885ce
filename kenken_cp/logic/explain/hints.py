"""Help from a player's position: the cards to the next digit, or just the next step."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from kenken_cp.logic.explain.chain_arguments import with_chains_merged
from kenken_cp.logic.explain.narration import Card, Narrator, first_argument_alone
from kenken_cp.logic.explain.notes import Notes
from kenken_cp.logic.explain.routes import Route, routes_from
from kenken_cp.logic.explain.single_arguments import cage_has, naked_single
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.levels import EASY
from kenken_cp.logic.marks import Candidates, in_cells, present, union
from kenken_cp.logic.position import Position
from kenken_cp.logic.techniques.deduction import Deduction, Technique

# Not on the ladder, where what a placed digit rules out is understood.
PLACED_DIGIT = Technique("placed digit", EASY, 0, lambda _: ())

_MOST_CAGES_NAMED = 3
# So many of the cheapest routes are told, and the one of least effort is chosen.
_ROUTES_TOLD = 6
# Past this, a heavier technique of the same level may well be easier to follow.
_MOST_EFFORT_OF_A_MOVE = 120


class Hint(NamedTuple):
    """`key` has the indices of the hardest move's cards. The `nudge` is for that move too."""

    cards: Sequence[Card]
    key: range
    technique: Technique
    nudge: Sequence[Fact]


class _ToldRoute(NamedTuple):
    moves: Route
    spans: list[range]
    cards: list[Card]

    @property
    def efforts(self) -> list[int]:
        return [sum([self.cards[index].effort for index in span]) for span in self.spans]

    @property
    def effort(self) -> float:
        """One long argument is harder to follow than two of half its length."""
        return sum([effort**1.5 for effort in self.efforts])


def next_digit(printed: Position, notes: Notes) -> Hint:
    """The notes must be right, and leave a cell empty."""
    moves, spans, cards = _easiest_route(_position_of(notes, printed), notes)
    key = max(range(len(moves)), key=lambda n: (bool(spans[n]), moves[n].technique.weight, n))
    before, span = cards[: spans[key].start], spans[key]
    nudge = _groundwork(before, cards[span.start : span.stop])
    nudge.append(_nudge(moves[key].deduction, notes))
    if key < len(moves) - 1 and cards[-1].placed:
        nudge.append(Fact("leads to", [cards[-1].placed[0]]))
    return Hint(cards, span, moves[key].technique, nudge)


def next_step(printed: Position, notes: Notes) -> Hint:
    """The first step to the next digit, or the rubbing out of marks that would obscure it."""
    move = _easiest_route(_position_of(notes, printed), notes).moves[0]
    found = move.deduction
    if move.technique.level != EASY and (in_the_way := present(found.premises(), notes.stale)):
        return _rubbing_out(in_the_way, notes)
    cards = first_argument_alone(move, notes, printed.deadline)
    return Hint(cards, range(len(cards)), move.technique, [_nudge(found, notes)])


def _position_of(notes: Notes, printed: Position) -> Position:
    position = printed.copy()
    for cell, index in notes.placed.items():
        position.place(cell, index)
    position.set_marks(notes.marks.copy())
    return position


def _easiest_route(start: Position, notes: Notes) -> _ToldRoute:
    def told(route: Route) -> _ToldRoute:
        narrator, moves = Narrator(notes, start.deadline), with_chains_merged(route)
        return _ToldRoute(moves, [narrator.tell(move) for move in moves], narrator.cards)

    easiest = min(map(told, routes_from(start)[:_ROUTES_TOLD]), key=attrgetter("effort"))
    if max(easiest.efforts) <= _MOST_EFFORT_OF_A_MOVE:
        return easiest
    others = map(told, routes_from(start, whole_level=True)[: 2 * _ROUTES_TOLD])
    return min([easiest, *others], key=attrgetter("effort"))


def _nudge(found: Deduction, notes: Notes) -> Fact:
    """What to try in order to find it. Its sentence gives no digit away."""
    fact = found.fact
    if fact.kind == "one digit":
        first = naked_single(fact.cells[0], notes)[0]
        fact = first if first.kind in ("house lacks", "last cell") else fact
    return fact._replace(kind=f"nudge {fact.kind}")


def _groundwork(cards: Sequence[Card], key_cards: Sequence[Card]) -> list[Fact]:
    """What to do before the nudge for the key cards makes sense."""
    named = {cage for card in key_cards for fact in card.facts for cage in fact.cages}
    cages = {cage for card in cards for fact in card.facts for cage in fact.cages} - named
    if len(cages) > _MOST_CAGES_NAMED or any(card.technique.level != EASY for card in cards):
        return [Fact("first pencil in")]
    return [Fact("first see", cages=sorted(cages, key=lambda cage: cage.cells))] if cages else []


def _rubbing_out(in_the_way: Candidates, notes: Notes) -> Hint:
    """The digits of one house or cage, for all the marks in it that they rule out."""
    layout, cell = notes.layout, min(in_the_way)
    groups = [(layout.houses[house], [house]) for house in layout.houses_of[cell]]
    groups.append((layout.cage_of(cell).cells, []))
    cells, houses = next(g for g in groups if notes.digits_among(g[0]) & in_the_way[cell])
    removed = present(in_cells(cells, notes.digits_among(cells)), notes.stale)
    used = union(removed.values())
    fact = notes.houses_have(houses, used) if houses else cage_has(cell, used, notes)
    facts = [fact._replace(other_cells=[*fact.premises]), Fact("so not", sorted(removed), used)]
    nudge = Fact("nudge stale marks", [cell])
    return Hint([Card(PLACED_DIGIT, facts, (), removed)], range(1), PLACED_DIGIT, [nudge])
