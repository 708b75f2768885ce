"""Moves as *cards*: a few facts each, short enough to follow, that can be checked on the grid."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from kenken_cp.logic.explain.arguments import Argument, Cards, ruling_out
from kenken_cp.logic.explain.cage_arguments import cage_arguments, claim_argument
from kenken_cp.logic.explain.chain_arguments import chain_argument, victims_of
from kenken_cp.logic.explain.clash_arguments import clash_arguments
from kenken_cp.logic.explain.notes import Notes
from kenken_cp.logic.explain.single_arguments import hidden_single, last_candidate, naked_single
from kenken_cp.logic.explain.total_arguments import hidden_cage_arguments, total_arguments
from kenken_cp.logic.facts import Fact, effort_of
from kenken_cp.logic.ladder import CONTRADICTION, Trial
from kenken_cp.logic.marks import NONE, Candidates, common, covers, present, union
from kenken_cp.logic.techniques import CAGE_CANDIDATES, HIDDEN_SINGLE, NAKED_SINGLE
from kenken_cp.logic.techniques.cages import CageCandidates, CageClaim
from kenken_cp.logic.techniques.chains import Chain
from kenken_cp.logic.techniques.clashes import Clash
from kenken_cp.logic.techniques.deduction import Deduction, FlexibleDeduction, Move, Technique
from kenken_cp.logic.techniques.rule_of_45 import HiddenCage
from kenken_cp.logic.techniques.totals import Total
from kenken_cp.model.masks import indices_in
from kenken_cp.runtime.deadline import Deadline

# Cards are joined as long as their effort stays within this.
_MOST_EFFORT = 38


class Card(NamedTuple):
    """`uses` has the indices of the earlier cards that it rests on. A trial has a `chain`."""

    technique: Technique
    facts: Sequence[Fact]
    uses: Sequence[int] = ()
    removed: Candidates = NONE
    placed: tuple[int, int] | None = None
    chain: Sequence["Card"] = ()

    @property
    def effort(self) -> int:
        return effort_of(self.facts) + sum([card.effort for card in self.chain])


class Narrator:
    """Tells trimmed moves in order, from the reader's notes. `cards` grows as it does."""

    def __init__(self, notes: Notes, deadline: Deadline) -> None:
        self.notes, self._deadline = notes.copy(), deadline
        self.cards: list[Card] = []
        # Within a trial, cards are numbered on from those outside, which it may borrow.
        self._first = 0
        self._borrowed: set[int] = set()
        self._placed_by: dict[int, int] = {}
        self._removed_by: dict[tuple[int, int], int] = {}

    def tell(self, move: Move) -> range:
        """Returns the indices of the move's cards: none, if an earlier chain did its work."""
        self._deadline.check()
        first, placed = len(self.cards), move.deduction.placed
        if placed or move.technique is CONTRADICTION:
            self._append(Card(move.technique, _facts_of(move, self.notes), placed=placed))
        else:
            self._tell_removal(move)
        return range(first, len(self.cards))

    def _tell_removal(self, move: Move) -> None:
        found, notes, placed = move.deduction, self.notes, move.then_placed
        is_partial = isinstance(found, FlexibleDeduction | Chain)
        goal = move.goal if is_partial else found.removed
        # The cell that gets its digit comes last.
        goal = dict(sorted(goal.items(), key=lambda item: bool(placed and item[0] == placed[0])))
        chain, borrowed = self._told_trial(found.moves) if isinstance(found, Trial) else ([], set())

        def add_all(technique: Technique, arguments: Sequence[Argument]) -> None:
            for argument in arguments:
                if present(argument.removed, notes.marks):
                    is_last = covers(argument.removed, present(goal, notes.marks))
                    self._add(technique, argument, placed if is_last else None, chain, borrowed)

        # A cage's own clue may be enough after a chain that was told for several cells. And it
        # carries what a total says of one cell on to the others.
        add_all(CAGE_CANDIDATES, _by_the_clue(found, goal, notes))
        if left := present(goal, notes.marks):
            add_all(move.technique, _arguments_for(found, left, notes))
        add_all(CAGE_CANDIDATES, _by_the_clue(found, goal, notes))
        if placed and placed[0] not in notes.placed:
            self._append(Card(NAKED_SINGLE, naked_single(placed[0], notes), placed=placed))

    def _told_trial(self, moves: Sequence[Move]) -> tuple[list[Card], set[int]]:
        inner = copy(self)
        inner.notes, inner.cards = self.notes.copy(), []
        inner._first, inner._borrowed = self._next, set()
        inner._placed_by, inner._removed_by = self._placed_by.copy(), self._removed_by.copy()
        for move in moves:
            inner.tell(move)
        return inner.cards, inner._borrowed

    @property
    def _next(self) -> int:
        return self._first + len(self.cards)

    def _add(
        self,
        technique: Technique,
        argument: Argument,
        placed: tuple[int, int] | None = None,
        chain: Sequence[Card] = (),
        borrowed: set[int] | None = None,
    ) -> None:
        """With `placed`, it goes on to place that digit, if there is room on the last card."""
        *leading, last = _joined(argument.cards)
        uses = set(borrowed or ())
        for facts in leading:
            self._append(Card(technique, facts, tuple(uses)))
            uses = {self._next - 1}
        uses |= self._sources(last)
        lost = self.notes.remove(argument.removed, argument.left)
        if placed and argument.left.get(placed[0]) != 1 << placed[1]:
            single = last_candidate(placed[0], self.notes, argument.left.get(placed[0], 0))
            if chain or effort_of([*last, *single]) <= _MOST_EFFORT:
                last = [*last, *single]
            else:
                placed = None
        self._append(Card(technique, last, tuple(uses), lost, placed, chain))

    def _sources(self, facts: Sequence[Fact]) -> set[int]:
        """The cards that removed the candidates whose absence the facts cite."""
        sources = set()
        for fact in facts:
            sources |= self._sources(fact.terms)
            for cell, mask in fact.premises.items():
                for index in indices_in(mask & ~self.notes.marks[cell]):
                    source = self._placed_by.get(cell, self._removed_by.get((cell, index)))
                    sources |= set() if source is None else {source}
        return sources

    def _append(self, card: Card) -> None:
        uses = self._sources(card.facts).union(card.uses)
        lost = [card.removed]
        if card.placed:
            self._placed_by[card.placed[0]] = self._next
            lost.append(self.notes.place(*card.placed))
        for cell, mask in [item for each in lost for item in each.items()]:
            self._removed_by |= {(cell, index): self._next for index in indices_in(mask)}
        self._borrowed.update(use for use in uses if use < self._first)
        own = sorted([use - self._first for use in uses if use >= self._first])
        self.cards.append(card._replace(uses=own))


def _facts_of(move: Move, notes: Notes) -> list[Fact]:
    """Of a move that only places a digit, or ends a trial."""
    found, placed = move.deduction, move.deduction.placed
    if placed and move.technique is NAKED_SINGLE:
        return naked_single(placed[0], notes)
    if placed and move.technique is HIDDEN_SINGLE:
        return hidden_single(found.house, *placed, notes)
    if found.fact.kind == "no filling":
        cells = [cell for cell in found.cage.cells if notes.marks[cell]]
        return [*notes.candidates_of(cells, notes.marks), found.fact]
    return [found.fact]


def _by_the_clue(found: Deduction, goal: Candidates, notes: Notes) -> list[Argument]:
    if not isinstance(found, Total | Clash):
        return []
    plain = common(goal, found.cage.unsupported(notes.marks))
    return cage_arguments(found.cage, plain, notes) if plain else []


def _arguments_for(found: Deduction, goal: Candidates, notes: Notes) -> list[Argument]:
    """Why the `goal` goes."""
    match found:
        case Deduction(fact=Fact(kind="cage digits")):
            return cage_arguments(found.cage, goal, notes, as_a_whole=True)
        case CageCandidates():
            return cage_arguments(found.cage, goal, notes)
        case CageClaim():
            return [claim_argument(found, goal, notes)]
        case HiddenCage():
            return hidden_cage_arguments(found, goal, notes)
        case Total():
            return total_arguments(found, goal, notes)
        case Clash():
            return clash_arguments(found, goal, notes)
        case Chain():
            return [chain_argument(found, goal, notes)]
        case Trial():
            return [ruling_out([[]], goal)]
    # Any other pattern is told by its own fact. All the cells lose all the digits.
    places = [cell for cell in found.fact.cells if notes.marks[cell] & found.fact.digits]
    ending = Fact("so not", sorted(goal), union(goal.values()))
    return [Argument([[found.fact._replace(cells=places), ending]], goal)]


def _joined(cards: Cards) -> list[Sequence[Fact]]:
    """As few cards as keep each short. A recap goes when it would follow what it repeats."""
    joined = [cards[-1]]
    for facts in reversed(cards[:-1]):
        fresh = [fact for fact in joined[0] if not fact.is_recap]
        # A card that would only repeat a total, to say "so" of it, is not worth having.
        is_bare = [fact.kind for fact in fresh] == ["so"] and not any(f.ways for f in joined[0])
        if is_bare or effort_of([*facts, *fresh]) <= max(_MOST_EFFORT, effort_of(joined[0])):
            joined[0] = [*facts, *fresh]
        else:
            joined.insert(0, facts)
    return joined


def first_argument(cards: Sequence[Card], start: int) -> range:
    """The indices of the cards from `start` up to one that removes or places something."""
    last = next(n for n in range(start, len(cards)) if cards[n].placed or cards[n].removed)
    return range(start, last + 1)


def first_argument_alone(move: Move, notes: Notes, deadline: Deadline) -> list[Card]:
    """For a move with none after it, so a chain or a claim removes all that it can."""
    if isinstance(move.deduction, Chain):
        move = move._replace(goal=victims_of(move.deduction, notes.marks))
    elif isinstance(move.deduction, CageClaim):
        move = move._replace(goal=move.deduction.removes(notes.marks))
    narrator = Narrator(notes, deadline)
    narrator.tell(move)
    return narrator.cards[: first_argument(narrator.cards, 0).stop]
