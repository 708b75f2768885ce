"""Why a puzzle has no solution, in words."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.core.geometry import cell_name
from kenken_cp.core.puzzle import Cage, Puzzle, cage_name
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.diagnosis.conflict import find_conflict
from kenken_cp.solving.diagnosis.misplaced import find_misplaced, split_cages
from kenken_cp.solving.diagnosis.suspects import Ranked, find_suspects
from kenken_cp.solving.verdicts import Misplaced, Suspect

# The verdict is known by now, and should not be kept waiting for the whole of a long timeout.
_SECONDS_FOR_CONFLICT = 5.0
_SECONDS_FOR_SUSPECTS = 15.0
_LARGEST_USEFUL_CONFLICT = 30


class Diagnosis(NamedTuple):
    message: str
    conflict: tuple[int, ...] | None = None
    suspects: tuple[Suspect, ...] = ()
    misplaced: Misplaced | None = None


def diagnose_unsolvable(
    puzzle: Puzzle, settings: Settings, look_for: Literal["nothing", "conflict", "suspects"]
) -> Diagnosis:
    """As much as the time left allows. A clue that nothing meets is named in any case."""
    deadline = settings.deadline
    hopeless = []
    with suppress(OutOfTimeError):
        hopeless = Model.of(puzzle, deadline).hopeless_cages(deadline)
    conflict = tuple(hopeless[:1]) or None
    if conflict is None and look_for != "nothing":
        seconds = min(_SECONDS_FOR_CONFLICT, deadline.remaining() / 2)
        conflict = find_conflict(puzzle, replace(settings, deadline=deadline.within(seconds)))

    split = split_cages(puzzle)
    ranked: list[Ranked] = []
    misplaced = None
    if look_for == "suspects":
        settings = replace(settings, deadline=deadline.within(_SECONDS_FOR_SUSPECTS))
        among = conflict or range(len(puzzle.cages))
        if split:
            misplaced = find_misplaced(puzzle, split, settings)
        if len(hopeless) < 2:
            ranked = find_suspects(puzzle, among, settings)
        if misplaced is None and not (ranked and ranked[0].is_probable):
            misplaced = find_misplaced(puzzle, among, settings)

    sentences = ["No solution.", *_cage_grid_sentences(puzzle, split, misplaced)]
    if ranked and misplaced is None:
        sentences.append(_suspect_sentence(puzzle, ranked[0]))
    if hopeless:
        sentences.append(f"No digits can meet {_listed(puzzle, hopeless)}.")
    elif conflict and len(conflict) == 1:
        sentences.append(f"No Latin square meets {_listed(puzzle, conflict)}.")
    elif conflict and len(conflict) <= _LARGEST_USEFUL_CONFLICT:
        sentences.append(f"These clues cannot all hold: {_listed(puzzle, conflict)}.")
    return Diagnosis(" ".join(sentences), conflict, tuple(r.suspect for r in ranked), misplaced)


def _cage_grid_sentences(
    puzzle: Puzzle, split: list[int], misplaced: Misplaced | None
) -> list[str]:
    sentences = []
    if split:
        verb = "is" if len(split) == 1 else "are each"
        named = _capital(_listed(puzzle, split))
        sentences.append(f"{named} {verb} in pieces, which is likely a slip in the cage grid.")
    if misplaced is not None:
        sentences.append(
            f"Cell {cell_name(misplaced.cell)} probably belongs to "
            f"{_listed(puzzle, [misplaced.cage])}: there the puzzle has exactly one solution."
        )
    return sentences


def _suspect_sentence(puzzle: Puzzle, ranked: Ranked) -> str:
    suspect = ranked.suspect
    clue = Cage(suspect.op, suspect.target, puzzle.cages[suspect.cage].cells).clue
    return (
        f"{_capital(_listed(puzzle, [suspect.cage]))} "
        f"{'is probably' if ranked.is_probable else 'may be'} mistyped: with {clue} the puzzle has "
        f"{'exactly one solution' if suspect.unique else 'several solutions'}."
    )


def _listed(puzzle: Puzzle, indices: Sequence[int]) -> str:
    names = [cage_name(i, puzzle.cages[i]) for i in indices[:_LARGEST_USEFUL_CONFLICT]]
    more = len(indices) - len(names)
    return ", ".join(names) + (f" and {more} more" if more else "")


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
