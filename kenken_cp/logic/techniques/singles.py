"""The three ways to place a digit."""

from collections.abc import Iterator
from functools import partial

from kenken_cp.logic.cage_arguments import last_cell_argument
from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.deduction import Argument, Deduction, Sentence, Technique
from kenken_cp.logic.levels import EASY
from kenken_cp.logic.marks import Candidates, in_cells, lines_through, union
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.position import Position, in_each_cage, in_each_line
from kenken_cp.logic.wording import (
    capital,
    clauses,
    digit_at,
    each,
    either,
    first_that_fits,
    line_name,
    line_names,
    name_of,
    none_can_be,
    the_cage,
)
from kenken_cp.model.masks import indices_in, is_open, lines_of

# A cell that was down to this many candidates is remembered so, though its lines tell as much.
_MOST_RECALLED = 3


def _givens(position: Position, number: int) -> Iterator[Deduction]:
    cage = position.cages[number]
    if len(cage.cells) == 1 and cage.cells[0] in position.unplaced:
        index = cage.digits.index_of[cage.cage.target]
        yield Deduction({}, 0, dict, partial(_tell_given, cage, index), placed=(*cage.cells, index))


def _tell_given(cage: CageView, index: int, *_: object) -> list[Argument]:
    name, digit = name_of(cage.cells[0], cage.size), digit_at(index, cage.digits)
    start = f"The cage at {name} has one cell"
    sentence = Sentence(f"{start} and the clue {digit}, so {name} is {digit}.", cage.cells, [cage])
    return [Argument([sentence], f"{start}, so copy its clue.")]


def _naked_singles(position: Position, number: int) -> Iterator[Deduction]:
    cage = position.cages[number]
    for cell in cage.cells:
        only = position.marks[cell]
        if cell in position.unplaced and not is_open(only):
            yield Deduction(
                {},
                (position.unmarked[cell] ^ only).bit_count(),
                partial(in_cells, [cell], position.every ^ only),
                partial(_tell_naked, cage, cell),
                placed=(cell, indices_in(only)[0]),
            )


def _tell_naked(cage: CageView, cell: int, notes: Notes, _: Candidates) -> list[Argument]:
    for line in lines_through(cell, notes.size):
        cells, name = lines_of(notes.size)[line], line_name(line, notes.size)
        if notes.empty_among(cells) == [cell]:
            digit = either(notes.marks[cell], notes.digits)
            text = f"{capital(name)} lacks only {digit}, so {name_of(cell, notes.size)} is {digit}."
            premises = in_cells(set(cells) - {cell}, notes.digits.every)
            nudge = f"{capital(name)} has just one empty cell."
            return [Argument([Sentence(text, [cell])], nudge, premises=premises)]
    argument = last_cell_argument(cage, cell, notes)
    # In a trial that has gone wrong, the cage may want another digit.
    if argument and argument.left[cell] == notes.marks[cell]:
        return [argument._replace(nudge=f"{capital(the_cage(cage))} has just one empty cell.")]
    return [last_candidate(cell, notes)]


def last_candidate(cell: int, notes: Notes, told: int | None = None) -> Argument:
    """Why a cell has just one candidate: from what it was down to, and the digits in its lines.

    If it follows a sentence about the cell, `told` is what that said the cell can hold, or 0.
    """
    digits, size = notes.digits, notes.size
    name, only, follows_on = name_of(cell, size), notes.marks[cell], told is not None
    written = digits.every if notes.unmarked[cell] == only else notes.written[cell]
    if follows_on or notes.written[cell].bit_count() <= min(_MOST_RECALLED, size - 1):
        written = notes.written[cell]
    facts, cited, unexplained = [], [], written ^ only
    holders = {line: notes.holders_in(line) for line in lines_through(cell, size)}
    held = {line: union(1 << index for index in holders[line]) for line in holders}
    for line in sorted(held, key=lambda line: -(held[line] & unexplained).bit_count()):
        if mask := held[line] & unexplained:
            unexplained ^= mask
            facts.append(f"{line_name(line, size)} has {each(mask, digits)}")
            cited += [holders[line][index] for index in indices_in(mask)]
    lines = " and ".join(line_name(line, size) for line in holders)
    conclusion = f"{name} is {either(only, digits)}."
    if not facts:
        text = f"The only candidate left for {name} is {either(only, digits)}."
        if follows_on:
            text = f"That leaves only {either(only, digits)} for {name}."
    elif written in (digits.every, told):
        text = first_that_fits(
            f"{capital(clauses(facts))}, so {conclusion}",
            f"Between them, {lines} have every other digit, so {conclusion}",
        )
    else:
        text = first_that_fits(
            f"Cell {name} was down to {either(written, digits)}. {capital(clauses(facts))}, "
            f"so {conclusion}",
            f"Between them, {lines} have the cell's other candidates, so {conclusion}",
        )
    nudge = f"Only one digit is left for {name}: see what {lines} rule out."
    premises = in_cells(cited, digits.every) | {cell: digits.every ^ written}
    return Argument([Sentence(text, [cell])], nudge, premises=premises)


def _hidden_singles(position: Position, line: int) -> Iterator[Deduction]:
    marks, all_cells = position.marks, position.lines[line]
    cells = [cell for cell in all_cells if cell in position.unplaced]
    once = twice = 0
    for cell in cells:
        twice |= once & marks[cell]
        once |= marks[cell]
    if once == twice:
        return
    for cell in cells:
        for index in indices_in(marks[cell] & ~twice):
            premises = {other: 1 << index for other in all_cells if other != cell}
            unseen = sum([position.unmarked[other] >> index & 1 for other in premises])
            tell = partial(_tell_hidden, line, cell, index)
            yield Deduction({}, unseen, premises.copy, tell, placed=(cell, index))


def _tell_hidden(line: int, cell: int, index: int, notes: Notes, _: Candidates) -> list[Argument]:
    size, digit = notes.size, digit_at(index, notes.digits)
    name, empty = line_name(line, size), notes.empty_among(lines_of(size)[line])
    crossing, pencilled, premises = [], [], {}
    for other in empty:
        across = lines_through(other, size)[line < size]
        if index in (holders := notes.holders_in(across)):
            crossing.append(across)
            premises[holders[index]] = notes.digits.every
        elif other != cell:
            pencilled.append(other)
    facts = [none_can_be(pencilled, 1 << index, notes.digits)] if pencilled else []
    if crossing:
        verb = "already has one" if len(crossing) == 1 else "already have one"
        facts.insert(0, f"{line_names(crossing, size)} {verb}")
    conclusion = f"{name_of(cell, size)} is {digit}."
    text = first_that_fits(
        f"{capital(name)} needs its {digit}, but {clauses(facts)}. So {conclusion}"
        if facts
        else "",
        f"{capital(name)} has only one place left for its {digit}, so {conclusion}",
    )
    premises |= in_cells(set(lines_of(size)[line]) - set(empty), notes.digits.every)
    premises |= in_cells(pencilled, 1 << index)
    nudge = f"Look for a digit that has only one place left in {name}."
    return [Argument([Sentence(text, empty)], nudge, premises=premises)]


GIVEN = Technique("given", EASY, 1, in_each_cage(_givens))
NAKED_SINGLE = Technique("naked single", EASY, 1, in_each_cage(_naked_singles))
HIDDEN_SINGLE = Technique("hidden single", EASY, 2, in_each_line(_hidden_singles))
