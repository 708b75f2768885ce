"""What one cage tells: about its own cells, and about the lines that it touches."""

from collections.abc import Iterator
from functools import partial

from kenken_cp.logic.cage_arguments import arguments_against, can_only_be
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.deduction import Argument, Deduction, Sentence, Technique, about
from kenken_cp.logic.grounds import grounds_against, since
from kenken_cp.logic.levels import EASY, MEDIUM
from kenken_cp.logic.marks import Candidates, Marks, in_cells, present, union
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.position import Position, in_each_cage, in_each_line
from kenken_cp.logic.ways import using_any, ways_among
from kenken_cp.logic.wording import (
    all_ruled_out,
    each,
    line_name,
    names_of,
    the_cage,
)
from kenken_cp.model.masks import indices_in, lines_of


def _cage_digits(position: Position, number: int) -> Iterator[Deduction]:
    """Digits that no filling puts in an empty cell, going by the placed digits alone."""
    cage = position.cages[number]
    empty = [cell for cell in cage.cells if cell in position.unplaced]
    if position.depth or not empty:
        return
    supported = zip(cage.cells, cage.under(position.unmarked).supported, strict=True)
    used = union(mask for cell, mask in supported if cell in empty)
    removed = in_cells(empty, position.every ^ used)
    if present(removed, position.marks):
        tell = partial(_tell_digits, cage, removed)
        yield Deduction(removed, used.bit_count() * len(empty), dict, tell)


def _tell_digits(
    cage: CageView, removed: Candidates, notes: Notes, _: Candidates
) -> Iterator[Argument]:
    nudge = f"Work out which digits can make {the_cage(cage)}."
    goal = present(removed, notes.marks)
    for argument in arguments_against(cage, goal, notes.unmarked, notes, as_a_whole=True):
        if argument.premises is None:
            holders = [cell for line in cage.in_line for cell in notes.holders_in(line).values()]
            argument = argument._replace(premises=in_cells(holders, cage.digits.every))
        yield argument._replace(nudge=nudge)


def _cage_candidates(position: Position, number: int) -> Iterator[Deduction]:
    """Candidates that no filling puts in that very cell, going by every cell's candidates."""
    cage = position.cages[number]
    if removed := _unsupported(cage, position.marks):
        yield Deduction(
            removed,
            _effort(cage, position.marks),
            partial(in_cells, cage.cells, position.every),
            partial(tell_candidates, cage),
            partial(_unsupported, cage),
        )


def _unsupported(cage: CageView, marks: Marks) -> Candidates:
    supported = zip(cage.cells, cage.under(marks).supported, strict=True)
    return {cell: marks[cell] ^ mask for cell, mask in supported if marks[cell] != mask}


def _effort(cage: CageView, marks: Marks) -> int:
    return sum(map(int.bit_count, cage.under(marks).supported))


def tell_candidates(cage: CageView, notes: Notes, goal: Candidates) -> Iterator[Argument]:
    nudge = f"Try the ways to make {the_cage(cage)} against what each of its cells can still hold."
    for argument in arguments_against(cage, goal, notes.marks, notes, as_a_whole=False):
        yield argument._replace(nudge=nudge)


def _cage_claims(position: Position, line: int) -> Iterator[Deduction]:
    """Digits that every filling puts in this line, and so are nowhere else in it."""
    for cage in position.cages_in[line]:
        if len(cage.in_line[line]) == 1:
            continue
        if removed := _claimed_elsewhere(cage, line, position.marks):
            yield Deduction(
                removed,
                _effort(cage, position.marks),
                partial(in_cells, cage.cells, position.every),
                partial(_tell_claim, cage, line),
                partial(_claimed_elsewhere, cage, line),
            )


def _claimed_elsewhere(cage: CageView, line: int, marks: Marks) -> Candidates:
    claimed, cells = cage.under(marks).claimed(line), lines_of(cage.size)[line]
    return {c: both for c in cells if (both := marks[c] & claimed) and c not in cage.cells}


def _tell_claim(cage: CageView, line: int, notes: Notes, goal: Candidates) -> list[Argument]:
    marks, name = notes.marks, line_name(line, cage.size)
    claimed = union(goal.values())
    removed = present(in_cells(_claimed_elsewhere(cage, line, marks), claimed), marks)
    digits, conclusion = each(claimed, cage.digits), all_ruled_out(removed, cage.digits)
    inside = [cage.cells[position] for position in cage.in_line[line]]
    places = [cell for cell in inside if marks[cell] & claimed]
    place = names_of(places, cage.size, "and" if len(places) == claimed.bit_count() else "or")
    ending = f"That uses up the {digits} of {name}, so {conclusion}."
    always = f"every way to make {the_cage(cage)} has {digits} in {place}."
    if ways := ways_among(cage.fillings, cage.under(marks).live):
        sentences, given = can_only_be(cage, ways, ".", notes)
        if notes.empty_among(set(cage.cells) - set(inside)):
            grounds = grounds_against(cage, _lacking(cage, claimed, inside) & ways.fillings, notes)
            fact = f"{'the cage' if grounds.text else 'any order'} puts {digits} in {place}."
            if grounds.text and grounds.text == given.text:
                sentences.append(about(cage, f"For the same reason, {fact}"))
            else:
                sentences += since(grounds, fact, cage)
    elif cage.fillings is None:
        sentences = [about(cage, f"With the digits that its cells can still hold, {always}")]
    else:
        grounds = grounds_against(cage, _lacking(cage, claimed, inside), notes)
        sentences = since(grounds, always, cage)
    sentences.append(Sentence(ending, [*inside, *removed], [cage]))
    nudge = f"See what {the_cage(cage)} must put in {name}, however it is filled."
    return [Argument(sentences, nudge, removed)]


def _lacking(cage: CageView, claimed: int, cells: list[int]) -> int:
    """The fillings that do not put all the claimed digits in these cells."""
    assert cage.fillings is not None
    return union(
        cage.fillings.every ^ using_any(cage, in_cells(cells, 1 << index))
        for index in indices_in(claimed)
    )


CAGE_DIGITS = Technique("cage digits", EASY, 2, in_each_cage(_cage_digits))
CAGE_CANDIDATES = Technique("cage candidates", MEDIUM, 5, in_each_cage(_cage_candidates))
CAGE_CLAIM = Technique("cage claim", MEDIUM, 8, in_each_line(_cage_claims))
