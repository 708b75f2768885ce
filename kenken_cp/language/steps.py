"""Cards of facts put into words, as the steps of an explanation or of a hint."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from kenken_cp.core.digit_grids import Entries, PencilMarks
from kenken_cp.core.geometry import Cell
from kenken_cp.core.results import OPTIONAL
from kenken_cp.language.catalogue import Language
from kenken_cp.language.names import sentence
from kenken_cp.language.placeholders import text_of_fact
from kenken_cp.logic.explain.narration import Card
from kenken_cp.logic.explain.notes import Notes
from kenken_cp.logic.explain.walkthrough import Excerpt, Walkthrough
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.layout import Layout
from kenken_cp.logic.marks import Candidates
from kenken_cp.logic.position import Position

Candidate = tuple[int, int, int]


@dataclass(frozen=True)
class Step:
    """One deduction, or a part of one that is too long for a step.

    It rests on the `cells` and `cages` (indices from 0), and on the earlier steps whose indices are
    in `uses`. `placed` and `eliminated` hold (row, column, digit); both are empty in a step that
    only leads up to the next. What a placed digit rules out in its own cell and its houses is
    understood, and not listed. A trial has the `chain` of steps that fails. A step that is shown
    without those before it has the `grid` and the `marks` that it starts from. A long deduction
    that has to be one step has `parts`: the same words as short steps.
    """

    technique: str
    level: str
    text: str
    cells: tuple[Cell, ...]
    placed: tuple[Candidate, ...]
    eliminated: tuple[Candidate, ...]
    cages: tuple[int, ...]
    chain: tuple["Step", ...] | None = field(default=None, metadata=OPTIONAL)
    uses: tuple[int, ...] = ()
    grid: Entries | None = field(default=None, metadata=OPTIONAL)
    marks: PencilMarks | None = field(default=None, metadata=OPTIONAL)
    parts: tuple["Step", ...] | None = field(default=None, metadata=OPTIONAL)


def text_of(facts: Iterable[Fact], layout: Layout, words: Language) -> str:
    return " ".join([sentence(text_of_fact(fact, layout, words)) for fact in facts])


def steps_of(cards: Iterable[Card], layout: Layout, words: Language) -> tuple[Step, ...]:
    return tuple([_step_of(card, layout, words) for card in cards])


def _step_of(card: Card, layout: Layout, words: Language) -> Step:
    chain = steps_of(card.chain, layout, words)
    facts = [each for fact in card.facts for each in (fact, *fact.terms)]
    cages = {cage for fact in facts for cage in fact.cages}
    placed = {card.placed[0]: 1 << card.placed[1]} if card.placed else {}
    cells = {cell for fact in facts for cell in (*fact.cells, *fact.other_cells)}
    cells.update(card.removed, placed, *[cage.cells for cage in cages])
    printed = [cage.cells[0] for cage in cages if layout.is_printed(cage)]
    return Step(
        card.technique.name,
        card.technique.level,
        " ".join([*(step.text for step in chain), text_of(card.facts, layout, words)]),
        tuple([divmod(cell, layout.size) for cell in sorted(cells)]),
        _triples(placed, layout),
        _triples(card.removed, layout),
        tuple(sorted([layout.cage_numbers[cell] for cell in printed])),
        chain or None,
        tuple(card.uses),
    )


def _triples(candidates: Candidates, layout: Layout) -> tuple[Candidate, ...]:
    return tuple(
        (*divmod(cell, layout.size), digit)
        for cell in sorted(candidates)
        for digit in layout.digits.in_mask(candidates[cell])
    )


def whole_step(steps: Sequence[Step], last: int) -> Step:
    """The step at this index, joined with those that only lead up to it."""
    first = last
    while first and not (steps[first - 1].placed or steps[first - 1].eliminated):
        first -= 1
    if first == last:
        return steps[last]
    parts = [
        replace(part, uses=(n - 1,) if n else ()) for n, part in enumerate(steps[first : last + 1])
    ]
    return replace(
        parts[-1],
        text=" ".join([part.text for part in parts]),
        cells=tuple(sorted({cell for part in parts for cell in part.cells})),
        cages=tuple(sorted({cage for part in parts for cage in part.cages})),
        uses=(),
        parts=tuple(parts),
    )


def _shown_alone(step: Step, notes: Notes) -> Step:
    return replace(step, grid=notes.grid(), marks=notes.pencil_marks(notes.marks))


def key_steps_of(steps: Sequence[Step], key: Sequence[Excerpt]) -> tuple[Step, ...]:
    """Each `uses` those among them that it rests on, perhaps through others."""
    places = {excerpt.span[-1]: place for place, excerpt in enumerate(key)}
    reached: list[set[int]] = []
    for step in steps:
        reached.append({p for i in step.uses for p in ([places[i]] if i in places else reached[i])})
    return tuple(
        replace(
            _shown_alone(whole_step(steps, span[-1]), notes), uses=tuple(sorted(reached[span[-1]]))
        )
        for span, notes in key
    )


def first_use_in(start: Position, technique: str, words: Language) -> Step | None:
    """The step at which the solve first needs a technique, with its grid and marks."""
    if (found := Walkthrough(start).first_use(technique)) is None:
        return None
    cards, notes = found
    step = whole_step(steps_of(cards, start.layout, words), len(cards) - 1)
    if step.parts:  # printed as one paragraph, it needs no recaps
        facts = [fact for card in cards for fact in card.facts if not fact.is_recap]
        step = replace(step, text=text_of(facts, start.layout, words))
    return _shown_alone(step, notes)
