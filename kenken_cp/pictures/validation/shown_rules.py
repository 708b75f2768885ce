"""The rules of a grid: those that its picture shows, and those that were asked for."""

from collections.abc import Sequence

from kenken_cp.core.advice import Advice, AdvisedWarning
from kenken_cp.core.digits import Digits
from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.geometry import boxes_of
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Cage
from kenken_cp.core.rules import Rules, houses_for
from kenken_cp.pictures.ocr.captions import Caption
from kenken_cp.pictures.validation.attempts import Attempt, Attempts
from kenken_cp.pictures.validation.trials import GridRules


def rules_of_grid(
    attempts: Attempts, digits: Digits, caption: Caption, asked: Rules
) -> tuple[GridRules, list[str]]:
    """Also any remarks on how sure they are."""
    layout, remarks = attempts.layout, list[str]()
    regions = layout.regions()
    if "jigsaw" in asked and not regions:
        raise PuzzleError("found no regions in heavy lines; expected those of a jigsaw")
    # Boxes that are seen stand, even if they are higher than wide.
    named = tuple(name for name in asked if not (regions and name == "boxes"))
    houses = (*regions, *layout.diagonals(), *houses_for(len(digits), named))
    repeats = caption.cage_repeats and "no-repeats" not in asked
    rules = GridRules(digits, tuple(dict.fromkeys(houses)), repeats, "killer" in asked)
    plain = attempts.as_drawn(rules)
    # A dash of a cage may pass for a minus, but not for these.
    if sum(cage.op in (Op.ADD, Op.MUL) for cage in plain.likeliest) <= len(plain.choices) / 3:
        rules, remarks = _without_signs(attempts, plain, has_regions=bool(regions))
    givens = attempts.large_digits(plain).printed if rules.houses else ()
    return rules._replace(givens=givens), remarks


def _without_signs(
    attempts: Attempts, plain: Attempt, has_regions: bool
) -> tuple[GridRules, list[str]]:
    """Bare numbers are a killer's sums if they have a solution so, or nearly add up."""
    rules, cages = plain.trials.rules, plain.likeliest
    killer = rules._replace(cage_repeats=False, is_killer=True)
    adds_up = _add_up(cages, rules.digits)
    if has_regions:
        fits = attempts.as_drawn(killer).solution_count(2) != 0
        if fits or (adds_up and plain.solution_count(2) != 1):
            return killer, []
        if all(cage.op in (Op.HIDDEN, Op.GIVEN) for cage in cages):
            return rules, ["its clues do not add up as a killer's do, so any operator may apply"]
    boxes = () if rules.houses else boxes_of(len(rules.digits))
    if adds_up and boxes and (attempts.layout.writing.inset or plain.solution_count(2) != 1):
        killer = killer._replace(houses=boxes)
        if attempts.as_drawn(killer).solution_count():
            return killer, ["it was read as a killer sudoku, though no boxes are seen"]
        advice = Advice("read it so", "rules", "killer")
        return rules, [AdvisedWarning("it may be a killer sudoku", advice)]
    return rules, []


def _add_up(cages: Sequence[Cage], digits: Digits) -> bool:
    """Roughly, since a few may be misread."""
    rows = sum(len(cage.cells) for cage in cages) / len(digits)
    largest = sum(map(abs, digits))
    total = sum(min(cage.target, largest) for cage in cages)
    return abs(total - rows * sum(digits)) <= rows * largest / 5
