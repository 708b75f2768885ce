"""Why a puzzle has no solution."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.core.geometry import Cell
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.language import diagnoses
from kenken_cp.language.catalogue import Language
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.diagnosis.conflict import find_conflict
from kenken_cp.solving.diagnosis.misplaced import find_misplaced, split_cages
from kenken_cp.solving.diagnosis.suspects import Ranked, find_suspects
from kenken_cp.solving.verdicts import Misplaced, Suspect, SuspectGiven

# The verdict is known by now, and should not be kept waiting for the whole of a long timeout.
_SECONDS_FOR_CONFLICT = 5.0
_SECONDS_FOR_SUSPECTS = 15.0


class Diagnosis(NamedTuple):
    message: str
    conflict: tuple[int, ...] | None
    conflict_givens: tuple[Cell, ...] | None
    suspects: tuple[Suspect, ...]
    suspect_givens: tuple[SuspectGiven, ...] | None
    misplaced: Misplaced | None


def diagnose_unsolvable(
    puzzle: Puzzle,
    model: Model,
    settings: Settings,
    look_for: Literal["nothing", "conflict", "suspects"],
    words: Language,
) -> Diagnosis:
    """As much as the time left allows. A clue that nothing meets is named in any case."""
    deadline = settings.deadline
    hopeless = []
    with suppress(OutOfTimeError):
        hopeless = model.hopeless_cages(deadline)
    conflict = hopeless[:1] or None
    if conflict is None and look_for != "nothing":
        seconds = min(_SECONDS_FOR_CONFLICT, deadline.remaining() / 2)
        conflict = find_conflict(model, deadline.within(seconds))

    split = split_cages(puzzle)
    ranked: list[Ranked] = []
    misplaced = None
    if look_for == "suspects":
        settings = replace(settings, deadline=deadline.within(_SECONDS_FOR_SUSPECTS))
        among = model.clue_indices if conflict is None else conflict
        if split:
            misplaced = find_misplaced(puzzle, split, settings)
        if len(hopeless) < 2:
            ranked = find_suspects(puzzle, model, among, settings)
        if misplaced is None and not (ranked and ranked[0].is_probable):
            misplaced = find_misplaced(puzzle, among, settings)

    def names(indices: list[int]) -> list[str]:
        return [diagnoses.clue_name(puzzle, i, model.all_cages[i].cage, words) for i in indices]

    sentences = [diagnoses.no_solution(words)]
    if split:
        sentences.append(diagnoses.in_pieces(names(split), words))
    if misplaced is not None:
        sentences.append(diagnoses.misplaced(misplaced.cell, names([misplaced.cage])[0], words))
    elif ranked:
        (suspect, *_), is_probable = ranked[0], ranked[0].is_probable
        clue = Cage(suspect.op, suspect.target, model.all_cages[suspect.cage].cage.cells).clue
        name = names([suspect.cage])[0]
        sentences.append(diagnoses.mistyped(name, clue, is_probable, suspect.unique, words))
    if hopeless:
        sentences.append(diagnoses.hopeless(names(hopeless), words))
    elif conflict is not None:
        sentences += diagnoses.conflict(puzzle, names(conflict), words)
    return _with_givens_apart(model, " ".join(sentences), conflict, ranked, misplaced)


def _with_givens_apart(
    model: Model,
    message: str,
    conflict: list[int] | None,
    ranked: list[Ranked],
    misplaced: Misplaced | None,
) -> Diagnosis:
    """A result has cages by their indices, and givens by their cells."""
    givens = {index: g.cage.cells[0] for index, g in enumerate(model.givens, len(model.cages))}
    suspects = [each.suspect for each in ranked]
    digits = [
        SuspectGiven(givens[s.cage], s.target, s.unique) for s in suspects if s.cage in givens
    ]
    return Diagnosis(
        message,
        None if conflict is None else tuple(index for index in conflict if index not in givens),
        tuple(givens[index] for index in conflict or () if index in givens) or None,
        tuple(suspect for suspect in suspects if suspect.cage not in givens),
        tuple(digits) or None,
        misplaced,
    )
