"""The slips of a typist, and how likely each is."""

from collections import defaultdict
from collections.abc import Iterator

from kenken_cp.core.operators import OPERATORS
from kenken_cp.core.puzzle import Cage, Puzzle
from kenken_cp.solving.diagnosis.changes import Clue, operators_of

_DIGITS = "0123456789"
# Nobody types a longer target by hand, and listing its slips would take minutes.
_LONGEST_TYPED = 60


def likely_originals(cage: Cage, puzzle: Puzzle) -> dict[Clue, float]:
    """The clues that one slip turns into this cage's, each with the chance that a slip does so.

    The kinds of slip count as equally common, so one with few outcomes makes each more likely.
    """
    chances: dict[Clue, float] = defaultdict(float)
    ops = [op for op in operators_of(puzzle) if len(cage.cells) <= OPERATORS[op].most_cells]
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
        for digit in _DIGITS:
            yield before + digit + after, 1 / (length + 1)  # a digit was dropped
            if after:
                yield before + digit + after[1:], 1 / (9 * length)  # one was changed
        if after:
            yield before + after[1:], 1 / (10 * length)  # one was added
        if len(after) > 1:
            yield before + after[1] + after[0] + after[2:], 1 / (length - 1)  # two were swapped
