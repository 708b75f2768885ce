"""Changes to one clue that make a puzzle solvable, likeliest first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import GaveUpError, LimitError, PuzzleError
from kenken_cp.core.operators import ARITHMETIC, OPERATORS, Op
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.engine.choice import engine_for
from kenken_cp.engine.interface import Engine
from kenken_cp.model.model import Model
from kenken_cp.solving.backends.contract import Settings, verified
from kenken_cp.solving.diagnosis import changes

MOST_SUSPECTS = 10
_GROUP = 6
_MOST_LISTED = 100
_SEARCH_CONFLICTS = 400
_CHANCE_OF_NO_SLIP = 1e-3
_CHANCE_OF_UNUSUAL = 0.02
# Nobody types a longer target by hand, and listing its slips would take minutes.
_LONGEST_TYPED = 60


class Ranked(NamedTuple):
    """`at` is an index in the model's `all_cages`, perhaps a given's. `cage` has the new clue."""

    at: int
    cage: Cage
    unique: bool
    is_slip: bool
    chance: float

    @property
    def is_probable(self) -> bool:
        return self.is_slip and self.unique


def find_suspects(
    puzzle: Puzzle, model: Model, among: Sequence[int], settings: Settings
) -> list[Ranked]:
    """What is found before the deadline. A lone faulty clue is in every conflict: pass one."""
    found: list[Ranked] = []
    with suppress(GaveUpError):
        engine = engine_for(model, settings.deadline)
        for start in range(0, len(among), _GROUP):
            group = among[start : start + _GROUP]
            # If the contradiction stays with a whole group of clues left out, none is at fault.
            if changes.engine_without(engine, group).propagate() is None:
                continue
            for index in group:
                for ranked in _suspects_at(puzzle, engine, index, settings):
                    found.append(ranked)
    found.sort(key=lambda ranked: (not ranked.unique, -ranked.chance))
    # Each cage's best comes before any cage's second, since finding the cage is what matters.
    turns: Counter[int] = Counter()

    def place(ranked: Ranked) -> tuple[bool, int]:
        turns[ranked.at] += 1
        return not ranked.is_probable, turns[ranked.at]

    return sorted(found, key=place)[:MOST_SUSPECTS]


def _suspects_at(
    puzzle: Puzzle, engine: Engine, index: int, settings: Settings
) -> Iterator[Ranked]:
    cage = engine.model.all_cages[index].cage
    without = changes.engine_without(engine, [index])
    grids, is_complete = changes.short_search(without, _MOST_LISTED, _SEARCH_CONFLICTS)
    grids = [grid for grid in grids if puzzle.cage_repeats or _all_differ(cage, grid)]
    if is_complete and not grids:
        return
    slips = likely_originals(cage, puzzle)
    # The solutions that each new clue leaves. If some were missed, every slip is tried too.
    meeting: dict[changes.Clue, dict[Grid, None]] = {clue: {} for clue in slips if not is_complete}
    for grid in grids:
        for op, target in changes.clues_met(cage.cells, grid, puzzle, cage.target):
            shown = Op.HIDDEN if cage.op is Op.HIDDEN and op in ARITHMETIC else op
            meeting.setdefault((shown, target), {})[grid] = None
    for (op, target), known in meeting.items():
        try:
            mended = Cage(op, target, cage.cells)
            proposal = _proposal(puzzle, index, mended)
        except (LimitError, PuzzleError):  # a slip may lead from no clue at all
            continue
        solutions = list(known)
        if not is_complete and len(solutions) < 2:
            solutions = changes.brief_solutions(proposal, settings)
        if solutions:
            verified(proposal, solutions[0], "the diagnosis")
            chance = slips.get((op, target), _CHANCE_OF_NO_SLIP * (2 if op is cage.op else 1))
            chance *= _CHANCE_OF_UNUSUAL if changes.is_unusual(op, cage, puzzle) else 1
            yield Ranked(index, mended, len(solutions) == 1, (op, target) in slips, chance)


def _all_differ(cage: Cage, grid: Grid) -> bool:
    return len({grid[row][column] for row, column in cage.cells}) == len(cage.cells)


def _proposal(puzzle: Puzzle, index: int, clue: Cage) -> Puzzle:
    if index < len(puzzle.cages):
        return changes.changed(puzzle, {index: clue})
    if clue.target not in puzzle.digits:
        raise PuzzleError("a given must be one of the digits")
    return changes.with_given(puzzle, clue.cells[0], clue.target)


def likely_originals(cage: Cage, puzzle: Puzzle) -> dict[changes.Clue, float]:
    """The clues that one slip turns into this cage's, each with the chance that a slip does so.

    The kinds of slip count as equally common, so one with few outcomes makes each more likely.
    """
    chances: dict[changes.Clue, float] = defaultdict(float)
    ops = changes.operators_of(puzzle)
    ops = [op for op in ops if len(cage.cells) <= OPERATORS[op].most_cells]
    if cage.op in ops and len(ops) > 1:
        for op in ops:
            chances[op, cage.target] += 1 / (len(ops) - 1)
    sign = -1 if cage.target < 0 else 1
    for text, chance in _mistyped_from(str(abs(cage.target))):
        if text.isdigit() and text == str(int(text)):
            chances[cage.op, sign * int(text)] += chance
    if puzzle.digits[0] < 0:
        chances[cage.op, -cage.target] += 1
    chances.pop((cage.op, cage.target), None)
    return chances


def _mistyped_from(typed: str) -> Iterator[tuple[str, float]]:
    length = len(typed)
    if length > _LONGEST_TYPED:
        return
    for step in -1, 1:
        yield str(int(typed) + step), 1 / 2
    for place in range(length + 1):
        before, after = typed[:place], typed[place:]
        for digit in "0123456789":
            yield before + digit + after, 1 / (length + 1)  # a digit was dropped
            if after:
                yield before + digit + after[1:], 1 / (9 * length)  # one was changed
        if after:
            yield before + after[1:], 1 / (10 * length)  # one was added
        if len(after) > 1:
            yield before + after[1] + after[0] + after[2:], 1 / (length - 1)  # two were swapped
