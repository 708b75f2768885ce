"""Why a puzzle has no solution."""

from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.language import diagnoses
from kenken_cp.language.catalogue import Language
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.diagnosis.conflict import find_conflict
from kenken_cp.solving.diagnosis.misplaced import find_misplaced, split_cages
from kenken_cp.solving.diagnosis.suspects import Ranked, find_suspects
from kenken_cp.solving.verdicts import CheckResult, SolveResult, Suspect, SuspectGiven

Verdict = TypeVar("Verdict", SolveResult, CheckResult)

# The verdict is known by now, and should not be kept waiting for the whole of a long timeout.
_SECONDS_FOR_CONFLICT = 5.0
_SECONDS_FOR_SUSPECTS = 15.0


def with_diagnosis(
    result: Verdict, puzzle: Puzzle, settings: Settings, diagnose: bool, words: Language
) -> Verdict:
    """As much as the time left allows. Only `check` looks for the typo behind the conflict.

    A clue that nothing meets is named even without `diagnose`.
    """
    model, deadline = Model.of(puzzle), settings.deadline
    hopeless = []
    with suppress(OutOfTimeError):
        hopeless = model.hopeless_cages(deadline)
    conflict = hopeless[:1] or None
    if conflict is None and diagnose:
        seconds = min(_SECONDS_FOR_CONFLICT, deadline.remaining() / 2)
        conflict = find_conflict(model, deadline.within(seconds))

    split = split_cages(puzzle)
    ranked: list[Ranked] = []
    misplaced = None
    if diagnose and isinstance(result, CheckResult):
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
        best, name = ranked[0], names([ranked[0].at])[0]
        sentences.append(
            diagnoses.mistyped(name, best.cage.clue, best.is_probable, best.unique, words)
        )
    if hopeless:
        sentences.append(diagnoses.hopeless(names(hopeless), words))
    elif conflict is not None:
        sentences += diagnoses.conflict(puzzle, names(conflict), words)

    # A result has cages by their indices, and givens by their cells.
    givens = {index: g.cage.cells[0] for index, g in enumerate(model.givens, len(model.cages))}
    result = replace(result, message=" ".join(sentences))
    if conflict is not None:
        cells = tuple(givens[index] for index in conflict if index in givens)
        cages = tuple(index for index in conflict if index not in givens)
        result = replace(result, conflict=cages, conflict_givens=cells or None)
    if isinstance(result, SolveResult):
        return result
    found = [Suspect(each.at, each.cage.op, each.cage.target, each.unique) for each in ranked]
    clues = [each for each in found if each.cage not in givens]
    digits = [SuspectGiven(givens[s.cage], s.target, s.unique) for s in found if s.cage in givens]
    return replace(
        result, suspects=tuple(clues), suspect_givens=tuple(digits) or None, misplaced=misplaced
    )
