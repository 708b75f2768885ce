"""From a recipe and a seed to puzzles."""

from collections.abc import Iterable, Iterator
from itertools import count
from random import Random, SystemRandom

from kenken_cp.core.advice import MORE_TIME
from kenken_cp.core.errors import GaveUpError, OptionError, OutOfTimeError, WrongAnswerError
from kenken_cp.core.limits import DEFAULT_TIMEOUT
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.generation.arguments import as_seed, as_whole
from kenken_cp.generation.drafts.draft import Draft
from kenken_cp.generation.drafts.first_draft import first_draft
from kenken_cp.generation.drafts.hardest_4x4 import dealt_draft
from kenken_cp.generation.drafts.level_walk import steer
from kenken_cp.generation.drafts.repair import repair
from kenken_cp.generation.drafts.trial_solver import MOST_CONFLICTS, EasyTrialSolver, TrialSolver
from kenken_cp.generation.duplicates import DuplicateFilter
from kenken_cp.generation.fingerprints import fingerprint
from kenken_cp.generation.recipe import Recipe
from kenken_cp.logic.levels import EASY
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.backends.contract import Settings, verified
from kenken_cp.solving.solutions import Solutions

PROVING_BACKENDS = ("auto", "cpsat", "sat")
_PLAIN_OPTIONS = {"unique", "difficulty", "technique", "rules"}


def draw_seed() -> int:
    """Short enough to type, and exact in any JSON reader."""
    return SystemRandom().randrange(10**12)


def require_proving_backend(backend: object) -> None:
    if not isinstance(backend, str) or backend not in PROVING_BACKENDS:
        raise OptionError(
            f"the backend that proves a puzzle unique must be one of "
            f"{', '.join(PROVING_BACKENDS)}, not {short_repr(backend)}"
        )


def make_puzzle(
    recipe: Recipe,
    seed: int,
    index: int = 0,
    timeout: float = DEFAULT_TIMEOUT,
    backend: str = "auto",
) -> Puzzle:
    """Puzzle number `index` of a seed's stream. It depends on no other puzzle."""
    require_proving_backend(backend)
    rng = _random_numbers(recipe, as_seed(seed), as_whole("index", index, least=0))
    deadline = Deadline(timeout)
    cut_any = False
    try:
        if draft := dealt_draft(recipe, rng, deadline):
            return _finished(draft, backend, deadline)
        for _ in range(_attempts(recipe)):
            draft = first_draft(recipe, rng, deadline)
            cut_any |= draft is not None
            if draft is not None and (not recipe.unique or _make_unique(draft, deadline)):
                return _finished(draft, backend, deadline)
    except OutOfTimeError as error:
        reason = f"no {_wanted(recipe)} was found: {error.reason}"
        raise OutOfTimeError(reason, advice=(MORE_TIME,)) from None
    raise GaveUpError(f"no {_wanted(recipe)} was found, {_why_none(recipe, cut_any)}")


def admitted_puzzles(
    recipe: Recipe,
    seed: int,
    duplicates: DuplicateFilter,
    indices: Iterable[int] | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    backend: str = "auto",
) -> Iterator[Puzzle]:
    """The stream's puzzles that the filter admits. Raises GaveUpError if they seem to run out."""
    duplicates.count_afresh()
    for index in count() if indices is None else indices:
        puzzle = make_puzzle(recipe, seed, index, timeout, backend)
        if duplicates.admits(fingerprint(puzzle)):
            yield puzzle


def _random_numbers(recipe: Recipe, seed: int, index: int) -> Random:
    # Text is hashed to make the state, so neighbouring seeds and indices share nothing.
    stream = f"/{recipe.size}/{recipe.stream_name}" if recipe.stream_name else ""
    return Random(f"{seed}/{index}{stream}")


def _attempts(recipe: Recipe) -> int:
    """How many Latin squares to try."""
    size = recipe.size
    if size <= 3:
        return 50 if recipe.stream_name else 24  # there are only twelve squares
    if not recipe.free_cells:
        # One attempt already changes the digits. Large cages are slow to solve, and seldom unique.
        return 2 + 10_000 // (size * sum([len(cage) ** 2 for cage in recipe.fixed_regions]))
    attempts = max(3, (3000 if recipe.difficulty is None else 600) // size**2)
    # With the default cages every level exists, so giving up would be bad luck and nothing else.
    is_plain = recipe.options.keys() - ({"ops"} if recipe.is_killer else set()) <= _PLAIN_OPTIONS
    return attempts * 20 if is_plain else attempts


def _make_unique(draft: Draft, deadline: Deadline) -> bool:
    cells, level = draft.recipe.size**2, draft.recipe.difficulty
    if level == EASY:
        easy = EasyTrialSolver(draft, deadline)
        return repair(draft, easy, 100 + 2 * cells) and not easy.excess()
    if level is not None:
        return steer(draft, level, deadline)
    solver = TrialSolver(draft, deadline)
    if repair(draft, solver, 20 + cells // 2):
        return True
    solver.most_conflicts = MOST_CONFLICTS
    return repair(draft, solver, 20 + cells)


def _wanted(recipe: Recipe) -> str:
    kind = recipe.difficulty or ("unique" if recipe.unique else "")
    what = "this layout" if recipe.layout else "these options"
    if recipe.technique:
        what += f" whose hardest technique is {recipe.technique}"
    return f"{kind} {recipe.size}x{recipe.size} puzzle with {what}".lstrip()


def _why_none(recipe: Recipe, cut_any: bool) -> str:
    if recipe.max_target and not cut_any:
        advice = "a larger one, or smaller cages"
        return f"since some cage never got a clue of at most {recipe.max_target}; try {advice}"
    if not (recipe.free_cells or cut_any):
        return "since some cage never got digits that make a clue; try more operators"
    if recipe.layout and cut_any and recipe.difficulty is None:
        return "since its clues always left too much open; try smaller cages or more operators"
    if not recipe.free_cells:
        return "and there may be none; try another level, or other operators"
    advice = "a larger size or other options" if cut_any else "more operators or single cells"
    return f"and there may be none; try {advice}"


def _finished(draft: Draft, backend: str, deadline: Deadline) -> Puzzle:
    recipe, solution = draft.recipe, draft.solution
    cages = sorted([each.cage for each in draft.model.cages], key=lambda cage: cage.cells[0])
    puzzle = Puzzle(
        recipe.size,
        cages,
        digits=recipe.digits,
        houses=draft.geometry.listed,
        cage_repeats=recipe.cage_repeats,
        givens=recipe.fixed.givens,
        solution=solution,
    )
    if not recipe.unique:
        verified(puzzle, solution, "the generator")
        return puzzle
    # Block the solution, and solve from the clues again. `auto` runs the engine that the repair
    # ran, so a fault there could pass both; `cpsat` and `sat` share only the cages' fillings.
    if len(Solutions(puzzle, backend, Settings(deadline), known=solution).search(2)) > 1:
        raise WrongAnswerError("the generator's puzzle has a second solution")
    return puzzle
