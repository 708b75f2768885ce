"""`generate`: from a recipe and a seed to a puzzle."""

from random import Random, SystemRandom

from kenken_cp.errors import GaveUpError, OutOfTimeError, WrongAnswerError
from kenken_cp.generation.draft import Draft
from kenken_cp.generation.first_draft import first_draft
from kenken_cp.generation.judging import Judge, LevelJudge
from kenken_cp.generation.recipe import Recipe
from kenken_cp.generation.repair import repair
from kenken_cp.limits import DEFAULT_TIMEOUT, require_whole
from kenken_cp.puzzle import Puzzle
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.contract import Settings, verified
from kenken_cp.solving.solutions import Solutions


def generate(
    size: int,
    *,
    seed: int | None = None,
    unique: bool = True,
    ops: str = "+-*/",
    max_cage: int | None = None,
    singles: int | None = None,
    regions: int | None = None,
    hide_operators: bool = False,
    difficulty: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Puzzle:
    """A new puzzle, with its solution stored; proved to be the only one unless `unique` is False.

    The same seed and options give the same puzzle. Raises OptionError for options that are known to
    be impossible, and GaveUpError if a bounded effort finds no puzzle.
    """
    recipe = Recipe(size, unique, ops, max_cage, singles, regions, hide_operators, difficulty)
    return make_puzzle(recipe, draw_seed() if seed is None else seed, timeout=timeout)


def draw_seed() -> int:
    """Short enough to type, and exact in any JSON reader."""
    return SystemRandom().randrange(10**12)


def make_puzzle(
    recipe: Recipe, seed: int, index: int = 0, timeout: float = DEFAULT_TIMEOUT
) -> Puzzle:
    """Puzzle number `index` of a seed's stream. It depends on no other puzzle."""
    require_whole("seed", seed)
    # Text is hashed to make the state, so neighbouring seeds and indices share nothing.
    rng = Random(f"{seed}/{index}")
    deadline = Deadline(timeout)
    cut_any = False
    try:
        for _ in range(_attempts(recipe)):
            draft = first_draft(recipe, rng, deadline)
            cut_any |= draft is not None
            if draft is not None and (not recipe.unique or _make_unique(draft, deadline)):
                return _finished(draft, deadline)
    except OutOfTimeError as reason:
        raise OutOfTimeError(f"no {_wanted(recipe)} was found: {reason}") from None
    advice = "a larger size or other options" if cut_any else "more operators or single cells"
    raise GaveUpError(f"no {_wanted(recipe)} was found, and there may be none; try {advice}")


def _attempts(recipe: Recipe) -> int:
    """How many Latin squares to try. The high levels are rare on small grids."""
    size = recipe.size
    if size <= 3:
        return 24  # there are only twelve squares
    attempts = max(3, 3000 // size**2)
    # With the default cages every level exists, so giving up would be bad luck and nothing else.
    is_default = recipe == Recipe(size, recipe.unique, difficulty=recipe.difficulty)
    return attempts * 10 if is_default else attempts


def _make_unique(draft: Draft, deadline: Deadline) -> bool:
    if draft.recipe.difficulty is not None:
        return repair(draft, LevelJudge(draft, deadline), 100 + 2 * draft.recipe.size**2)
    judge = Judge(draft, deadline)
    if repair(draft, judge, 20 + draft.recipe.size**2 // 2):
        return True
    judge.may_search = True
    return repair(draft, judge, 20 + draft.recipe.size**2)


def _wanted(recipe: Recipe) -> str:
    kind = recipe.difficulty or ("unique" if recipe.unique else "")
    return f"{kind} {recipe.size}x{recipe.size} puzzle with these options".lstrip()


def _finished(draft: Draft, deadline: Deadline) -> Puzzle:
    cages = sorted(draft.cages, key=lambda cage: cage.cells[0])
    puzzle = Puzzle(draft.recipe.size, cages, solution=draft.solution)
    if not draft.recipe.unique:
        verified(puzzle, draft.solution, "the generator")
        return puzzle
    # The proof owes nothing to the repair: block the solution, and solve from the clues again.
    with Solutions(puzzle, "auto", Settings(deadline)) as solutions:
        solutions.add(draft.solution, "the generator")
        second = solutions.search()
    if second.reason is not None:
        raise second.reason
    if second.grid is not None:
        raise WrongAnswerError("the generator's puzzle has a second solution")
    return puzzle
