"""A way out for a puzzle with several solutions: one change if that is enough, else a few.

For a few, each round finds some rivals of the solution that is kept, and makes the changes that
rule out the most of them. A cage changes its operator at most once, and otherwise loses a cell to a
given, so the rounds always end. Then any cage that can go back to what it was does so.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from kenken_cp.core.advice import MORE_TIME
from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, OutOfTimeError
from kenken_cp.core.puzzle import Puzzle, clues_only, given_digits
from kenken_cp.engine.choice import engine_for
from kenken_cp.language import diagnoses
from kenken_cp.language.catalogue import Language
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.diagnosis.changes import short_search, with_given
from kenken_cp.solving.diagnosis.fixes import (
    cages_after,
    find_fix,
    meets,
    new_givens,
    other_clues,
    places_of,
    with_fix,
)
from kenken_cp.solving.nearby import exchanged_solutions
from kenken_cp.solving.verdicts import CheckResult, Fix

_SECONDS_FOR_FIX = 3.0
# Up to here a unique puzzle is always within reach. Beyond, the verdict is not kept waiting long.
_LARGEST_SURE_SIZE = 9
_SECONDS_FOR_LARGE = 5.0
_MOST_RIVALS = 24
_SEARCH_CONFLICTS = 300
# A large cage makes each step of a search slow, and a long one futile.
_LOOSE_SEARCH_CONFLICTS = 25
_SECONDS_FOR_FEWER = 2.0
_SOLUTIONS_TRIED = 6


def with_way_out(
    result: CheckResult, puzzle: Puzzle, settings: Settings, words: Language
) -> CheckResult:
    """It keeps the first solution if it can, and prefers another operator to a given."""
    deadline, known = settings.deadline, list(result.solutions)
    seconds = min(_SECONDS_FOR_FIX, deadline.remaining() / 2)
    fix = None
    with suppress(GaveUpError):
        fix = find_fix(puzzle, known, replace(settings, deadline=deadline.within(seconds)))
    if puzzle.size > _LARGEST_SURE_SIZE:
        deadline = deadline.within(_SECONDS_FOR_LARGE)
    try:
        unique = with_fix(puzzle, fix) if fix else _tightened(puzzle, known, deadline)
        result = replace(result, fix=fix, made_unique=unique)
        sentence = diagnoses.way_out(puzzle, unique, words)
    except OutOfTimeError:
        if settings.deadline.remaining():
            sentence = diagnoses.no_way_out_for_size(_SECONDS_FOR_LARGE, _LARGEST_SURE_SIZE, words)
        else:
            result = replace(result, advice=diagnoses.advice_in([MORE_TIME], words))
            sentence = diagnoses.no_way_out_in_time(words)
    return replace(result, message=f"{result.message} {sentence}")


def _tightened(puzzle: Puzzle, known: Sequence[Grid], deadline: Deadline) -> Puzzle:
    """A puzzle whose only solution is one of `known`. Raises OutOfTimeError."""
    best = _tighten(clues_only(puzzle), known[0], deadline)
    sooner = deadline.within(_SECONDS_FOR_FEWER)
    with suppress(OutOfTimeError):
        for kept in known[:_SOLUTIONS_TRIED]:
            # One change would have been found as a fix, so two cannot be bettered.
            if _change_count(puzzle, best) <= 2:
                break
            tight = best if kept is known[0] else _tighten(clues_only(puzzle), kept, sooner)
            for looser in _loosened(puzzle, tight, kept, sooner):
                best = min(best, looser, key=lambda each: _change_count(puzzle, each))
    return best


def _change_count(puzzle: Puzzle, tight: Puzzle) -> int:
    """The new givens, and the cages that have another clue on the same cells."""
    pairs = zip(puzzle.cages, tight.cages, strict=False)
    new_clues = sum(old.cells == new.cells and old != new for old, new in pairs)
    printed = len(given_digits(tight)) - len(given_digits(puzzle))
    return len(tight.cages) - len(puzzle.cages) + printed + new_clues


def _tighten(puzzle: Puzzle, kept: Grid, deadline: Deadline) -> Puzzle:
    touched: set[int | None] = set()
    while (rivals := _rivals(puzzle, kept, deadline)) != []:
        aimed = _against(puzzle, kept, rivals, touched, deadline) if rivals else []
        for fix in aimed or _where_open(puzzle, kept, deadline):
            puzzle = with_fix(puzzle, fix)
            touched.add(fix.cage)
    return puzzle


def _rivals(puzzle: Puzzle, kept: Grid, deadline: Deadline) -> list[Grid] | None:
    """Some other solutions: empty if there is proved to be none, None if a search cannot tell."""
    model = Model.of(puzzle, deadline)
    rivals = dict.fromkeys(islice(exchanged_solutions(model, kept, deadline), _MOST_RIVALS))
    if rivals and model.large_cages:
        return list(rivals)
    conflicts = _LOOSE_SEARCH_CONFLICTS if model.large_cages else _SEARCH_CONFLICTS
    engine = engine_for(model.for_long_search(), deadline)
    grids, is_complete = short_search(engine, _MOST_RIVALS, conflicts)
    rivals |= dict.fromkeys(grid for grid in grids if grid != kept)
    return list(rivals) if rivals or is_complete else None


def _against(
    puzzle: Puzzle, kept: Grid, rivals: list[Grid], touched: set[int | None], deadline: Deadline
) -> list[Fix]:
    """Changes to different cages, each ruling out the most of the rivals that are left."""
    ruled_out: dict[Fix, set[int]] = {}
    for place in places_of(puzzle):
        index, cells = place
        differing = [
            number
            for number, rival in enumerate(rivals)
            if any(rival[row][column] != kept[row][column] for row, column in cells)
        ]
        if differing:
            clues = [] if index in touched else other_clues(puzzle, place, kept)
            for fix in (*clues, *new_givens(puzzle, place, kept)):
                deadline.check()
                cages = cages_after(puzzle, fix)
                ruled_out[fix] = {n for n in differing if not meets(cages, rivals[n])}
    chosen = []
    while any(ruled_out.values()):
        chosen.append(best := max(ruled_out, key=lambda fix: len(ruled_out[fix])))
        gone = ruled_out[best]
        ruled_out = {fix: own - gone for fix, own in ruled_out.items() if fix.cage != best.cage}
    return chosen


def _where_open(puzzle: Puzzle, kept: Grid, deadline: Deadline) -> list[Fix]:
    """With no rival to aim at: givens in the cages that propagation leaves most open."""
    model = Model.of(puzzle, deadline)
    masks = engine_for(model, deadline).propagate()
    assert masks is not None, "the kept solution is one"
    spare = [sum(masks[cell].bit_count() - 1 for cell in cage.cells) for cage in model.cages]
    loosest = sorted(range(len(spare)), key=lambda index: -spare[index])

    def candidates(fix: Fix) -> int:
        row, column = fix.cells[0]
        return masks[row * model.size + column].bit_count()

    # A large grid has many faults at once, and a round for each would take too long.
    count = 1 + sum(map(bool, spare)) // 40
    places = places_of(puzzle)
    return [max(new_givens(puzzle, places[i], kept), key=candidates) for i in loosest[:count]]


def _loosened(puzzle: Puzzle, tight: Puzzle, kept: Grid, deadline: Deadline) -> Iterator[Puzzle]:
    """`tight`, and then with one change after another undone, for as long as it stays unique."""
    yield tight
    for index, cage in enumerate(puzzle.cages):
        if tight.cages[index] != cage:
            cages = [*tight.cages[: len(puzzle.cages)]]
            cages[index] = cage
            cages += [each for each in tight.cages[len(cages) :] if each.cells[0] not in cage.cells]
            restored = replace(tight, cages=tuple(cages))
            if _rivals(restored, kept, deadline) == []:
                yield (tight := restored)
    for row, column in sorted(given_digits(tight).keys() - given_digits(puzzle)):
        if _rivals(restored := with_given(tight, (row, column), None), kept, deadline) == []:
            yield (tight := restored)
