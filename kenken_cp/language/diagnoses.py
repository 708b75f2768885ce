"""What `check` says of a puzzle that is not unique, and what a job says when it gives up."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from kenken_cp.core.advice import MORE_TIME, Advice, TranslatedAim
from kenken_cp.core.errors import GaveUpError, OutOfTimeError
from kenken_cp.core.geometry import Cell, cell_name, cell_names
from kenken_cp.core.puzzle import Cage, Puzzle, given_digits, has_sudoku_rules
from kenken_cp.language.catalogue import ENGLISH, Language, later
from kenken_cp.language.names import sentence

_MOST_CLUES_NAMED = 30
_MOST_CELLS_NAMED = 12
_MOST_CHANGES_TOLD = 4
_LONGEST_CLUE = 50

ONE_AT_A_TIME = Advice("take one step at a time from your pencil marks", "marks")
_ADVICE = {
    MORE_TIME: later("To allow more time, use {option}."),
    ONE_AT_A_TIME: later("To take one step at a time from your pencil marks, use {option}."),
}


def advice_in(advice: Iterable[Advice], words: Language) -> tuple[Advice, ...]:
    return tuple(
        replace(each, aim=TranslatedAim(each.aim, words.say(_ADVICE[each], option="{option}")))
        if words is not ENGLISH and each in _ADVICE
        else each
        for each in advice
    )


def reason_of(error: GaveUpError, words: Language) -> str:
    """A backend's own reasons are for programmers, and stay in English."""
    if words is ENGLISH or not isinstance(error, OutOfTimeError):
        return error.reason
    # Translators: fills {reason}, after a colon.
    return words.say("the time ran out")


def clue_name(puzzle: Puzzle, index: int, cage: Cage, words: Language) -> str:
    """Of the puzzle's cage at `index` or, past those, of a given."""
    clue, cell = cage.clue, cell_name(cage.cells[0])
    if index >= len(puzzle.cages):
        # Translators: this and the next fill {name} and {names}. Include any article.
        return words.say("the given {digit} at {cell}", digit=clue, cell=cell)
    if len(clue) > _LONGEST_CLUE:
        clue = f"{clue[:12]}...{clue[-12:]}"
    return words.say("cage {number} ({clue} at {cell})", number=index + 1, clue=clue, cell=cell)


def _listed(names: Sequence[str], words: Language) -> str:
    listed = ", ".join(names[:_MOST_CLUES_NAMED])
    if (more := len(names) - _MOST_CLUES_NAMED) > 0:
        return words.say("{names} and {count} more", names=listed, count=more)
    return listed


def stopped(reason: str, words: Language) -> str:
    return words.say("No verdict: {reason}.", reason=reason)


def no_verdict(reason: str, has_solution: bool, words: Language) -> str:
    if has_solution:
        return words.say(
            "No verdict: {reason}; one solution is known, and there may be others.", reason=reason
        )
    return words.say("No verdict: {reason}; no solution found yet.", reason=reason)


def no_solution(words: Language) -> str:
    return words.say("No solution.")


def in_pieces(names: Sequence[str], words: Language) -> str:
    said = words.say_plural(
        "{names} is in pieces, which is likely a slip in the cage grid.",
        "{names} are each in pieces, which is likely a slip in the cage grid.",
        len(names),
        names=_listed(names, words),
    )
    return sentence(said)


def misplaced(cell: Cell, name: str, words: Language) -> str:
    return words.say(
        "Cell {cell} probably belongs to {name}: there the puzzle has exactly one solution.",
        cell=cell_name(cell),
        name=name,
    )


def mistyped(name: str, clue: str, is_probable: bool, is_unique: bool, words: Language) -> str:
    if is_probable:
        text = later(
            "{name} is probably mistyped: with {clue} the puzzle has exactly one solution."
        )
    elif is_unique:
        text = later("{name} may be mistyped: with {clue} the puzzle has exactly one solution.")
    else:
        text = later("{name} may be mistyped: with {clue} the puzzle has several solutions.")
    return sentence(words.say(text, name=name, clue=clue))


def hopeless(names: Sequence[str], words: Language) -> str:
    return words.say("No digits can meet {names}.", names=_listed(names, words))


def conflict(puzzle: Puzzle, names: Sequence[str], words: Language) -> list[str]:
    """One sentence, or none for a conflict too large to help."""
    if not names:
        return [words.say("No grid fits these houses, whatever the clues.")]
    if len(names) == 1 and has_sudoku_rules(puzzle):
        return [words.say("No grid with these rules meets {name}.", name=names[0])]
    if len(names) == 1:
        return [words.say("No Latin square meets {name}.", name=names[0])]
    if len(names) <= _MOST_CLUES_NAMED:
        return [words.say("These clues cannot all hold: {names}.", names=", ".join(names))]
    return []


def several_solutions(differing: Sequence[Cell], words: Language) -> str:
    more = ", ..." if len(differing) > _MOST_CELLS_NAMED else ""
    return words.say(
        "Several solutions. Two of them differ in {count} cells: {cells}.",
        count=len(differing),
        cells=cell_names(differing[:_MOST_CELLS_NAMED]) + more,
    )


def way_out(puzzle: Puzzle, unique: Puzzle, words: Language) -> str:
    """How `unique` differs from the puzzle. Its cages begin with the puzzle's, or their rests."""
    split_off = {cage.cells[0]: cage.target for cage in unique.cages[len(puzzle.cages) :]}
    printed = dict(sorted(given_digits(unique).items() - given_digits(puzzle).items()))
    changed = [index for index, cage in enumerate(puzzle.cages) if unique.cages[index] != cage]
    if max(len(changed), len(split_off)) + len(printed) > _MOST_CHANGES_TOLD:
        if printed:
            count = len(changed) + len(printed)
            return words.say("{count} changes leave exactly one solution.", count=count)
        return words.say_plural(
            "Changes to one cage leave exactly one solution.",
            "Changes to {count} cages leave exactly one solution.",
            len(changed),
        )
    told = [_change(puzzle, index, unique.cages[index], split_off, words) for index in changed]
    told += [_as_givens(printed, words)] if printed else []
    changes = told[0]
    for change in told[1:]:
        # Translators: joins two changes in "With {changes}, the puzzle has exactly one solution."
        changes = words.say("{changes}; and with {change}", changes=changes, change=change)
    return words.say("With {changes}, the puzzle has exactly one solution.", changes=changes)


def _change(
    puzzle: Puzzle, index: int, new: Cage, split_off: dict[Cell, int], words: Language
) -> str:
    old = puzzle.cages[index]
    name = clue_name(puzzle, index, old, words)
    if own := {cell: digit for cell, digit in split_off.items() if cell in old.cells}:
        givens = _as_givens(own, words)
        return words.say(
            "{givens}, and {clue} for the rest of {name}", givens=givens, clue=new.clue, name=name
        )
    return words.say("{clue} as the clue of {name}", clue=new.clue, name=name)


def _as_givens(digits: dict[Cell, int], words: Language) -> str:
    return ", ".join(
        words.say("{cell} given as {digit}", cell=cell_name(cell), digit=digit)
        for cell, digit in digits.items()
    )


def no_way_out_in_time(words: Language) -> str:
    return words.say("Time ran out before a way to make it unique was found.")


def no_way_out_for_size(seconds: float, largest_size: int, words: Language) -> str:
    return words.say(
        "No way to make it unique is given: it needs more changes than were found in "
        "{seconds} s, the limit for a grid larger than {size}x{size}.",
        seconds=format(seconds, "g"),
        size=largest_size,
    )
