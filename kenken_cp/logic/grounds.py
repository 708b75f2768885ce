"""The few facts on the grid that rule some fillings of a cage out."""

from typing import NamedTuple

from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.deduction import Sentence, about
from kenken_cp.logic.marks import Candidates, in_cells, lines_through, union
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.wording import (
    MOST_WORDS,
    alike,
    capital,
    clauses,
    each,
    line_names,
    none_can_be,
    what_is_left,
    word_count,
)
from kenken_cp.model.masks import indices_in


class Grounds(NamedTuple):
    """`text` is such as `row 3 has 4, and r3c2 cannot be 1`, or empty if the clue suffices."""

    text: str
    premises: Candidates


def grounds_against(cage: CageView, unwanted: int, notes: Notes) -> Grounds:
    """Why the notes allow none of these fillings. No fact could be left out.

    Digits on the grid are preferred to pencil marks, as being easier to see.
    """
    fillings, every, size = cage.fillings, cage.digits.every, cage.size
    assert fillings is not None
    empty = notes.empty_among(cage.cells)
    holders = {
        line: {i: cell for i, cell in notes.holders_in(line).items() if cell not in cage.cells}
        for line in sorted(cage.in_line)
    }
    # Each fact is a digit that is absent: from an empty cell, from a line, or from a filled cell.
    pencilled = {cell: notes.unmarked[cell] & ~notes.marks[cell] for cell in empty}
    in_lines = {line: union(1 << index for index in held) for line, held in holders.items()}
    filled = {cell: every ^ 1 << notes.placed[cell] for cell in cage.cells if cell not in empty}

    def are_enough() -> bool:
        masks = []
        for cell in cage.cells:
            row, column = lines_through(cell, size)
            absent = pencilled[cell] | in_lines[row] | in_lines[column] if cell in empty else 0
            masks.append(every & ~(absent | filled.get(cell, 0)))
        return not fillings.live(masks) & unwanted

    def drop_if_needless(facts: dict[int, int], key: int, mask: int) -> None:
        facts[key] ^= mask
        if not are_enough():
            facts[key] ^= mask

    for facts in pencilled, in_lines:
        # Whole cells and lines go first, so that the facts that stay are in few clauses.
        for key in facts:
            drop_if_needless(facts, key, facts[key])
        for key in facts:
            for index in indices_in(facts[key]):
                drop_if_needless(facts, key, 1 << index)
    for cell in filled:
        drop_if_needless(filled, cell, filled[cell])

    filled, in_lines, pencilled = (
        {key: mask for key, mask in facts.items() if mask}
        for facts in (filled, in_lines, pencilled)
    )
    phrases = [what_is_left({cell: notes.marks[cell]}, cage.digits) for cell in filled]
    phrases += _about_lines(in_lines, notes)
    phrases += _about_marks(pencilled, notes)
    cited = [holders[line][index] for line, mask in in_lines.items() for index in indices_in(mask)]
    return Grounds(clauses(phrases) if phrases else "", in_cells(cited, every) | filled | pencilled)


def since(grounds: Grounds, claim: str, cage: CageView) -> list[Sentence]:
    """One sentence if that is short, and otherwise the grounds in a sentence of their own."""
    if not grounds.text:
        return [about(cage, capital(claim))]
    if word_count(together := f"Since {grounds.text}, {claim}") <= MOST_WORDS:
        return [about(cage, together)]
    if word_count(grounds.text) < MOST_WORDS:
        return [about(cage, f"{capital(grounds.text)}."), about(cage, f"Therefore {claim}")]
    return [about(cage, f"With the digits that its cells can still hold, {claim}")]


def _about_lines(held: dict[int, int], notes: Notes) -> list[str]:
    """`columns 5 and 6 have 4`"""
    size, phrases = notes.size, []
    rows = {line: mask for line, mask in held.items() if line < size}
    for parallel in rows, {line: mask for line, mask in held.items() if line not in rows}:
        for mask, lines in alike(parallel).items():
            verb = "has" if len(lines) == 1 else "have"
            phrases.append(f"{line_names(lines, size)} {verb} {each(mask, notes.digits)}")
    return phrases


def _about_marks(absent: Candidates, notes: Notes) -> list[str]:
    """What each cell cannot be or, if that is no longer, what it can."""
    left = {
        c: notes.marks[c] for c in absent if notes.marks[c].bit_count() <= absent[c].bit_count()
    }
    lacking = {cell: mask for cell, mask in absent.items() if cell not in left}
    return [
        *(what_is_left(in_cells(cells, mask), notes.digits) for mask, cells in alike(left).items()),
        *(none_can_be(cells, mask, notes.digits) for mask, cells in alike(lacking).items()),
    ]
