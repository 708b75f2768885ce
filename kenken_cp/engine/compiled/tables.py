"""The clues that this process has met, written once into the array that the kernels read."""

from collections.abc import Sequence
from itertools import chain
from threading import Lock

import numpy as np

from kenken_cp.engine.compiled.arrays import Integers
from kenken_cp.engine.compiled.kernels import Kernels
from kenken_cp.engine.compiled.narrowing import BY_SETS, CLUE_BODY, LARGE, REPEATS, WORD_COUNT
from kenken_cp.model.cage_filter import Clue, sets_in_use
from kenken_cp.model.cages import CageModel
from kenken_cp.model.fillings import choices_of
from kenken_cp.model.forms import bounds, forms_of
from kenken_cp.runtime.deadline import Deadline

_FIRST_LENGTH = 1 << 16
# Past this many numbers the next model starts a new array.
_MOST_KEPT = 30_000_000


class Tables:
    """The array only grows, or is replaced whole, so the engines that hold it are undisturbed."""

    def __init__(self, kernels: Kernels) -> None:
        self.kernels = kernels
        self._lock = Lock()
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._array = np.zeros(_FIRST_LENGTH, np.int64)
        self._used = 0
        self._places: dict[Clue, int] = {}

    def locate(self, cages: Sequence[CageModel], deadline: Deadline) -> tuple[Integers, list[int]]:
        """The array, and where each cage's clue is in it."""
        with self._lock:
            if self._used > _MOST_KEPT:
                self._start_afresh()
            known = self._places
            places = [known.get(cage.clue, -1) for cage in cages]
            if -1 in places:
                for cage in cages:
                    if cage.clue not in known:
                        deadline.check()
                        known[cage.clue] = self._append(self._written(cage))
                places = [known[cage.clue] for cage in cages]
            return self._array, places

    def _append(self, clue: Integers) -> int:
        place, end = self._used, self._used + len(clue)
        if end > len(self._array):
            longer = np.zeros(2 * end, np.int64)
            longer[:place] = self._array[:place]
            self._array = longer
        self._array[place:end] = clue
        self._used = end
        return place

    def _written(self, cage: CageModel) -> Integers:
        op, target, cell_count, digits, repeats = cage.clue
        if (sets := sets_in_use(cage.clue)) is not None:
            return np.array([BY_SETS % 2**64, len(sets), repeats, *sets], np.uint64).view(np.int64)
        if (most := cage.rough_filling_count) is None:
            return _as_large_clue(cage)
        choices = choices_of(op, target, cell_count, digits)
        if not repeats:
            choices = {choice for choice in choices if len(set(choice)) == cell_count}
        rows = np.fromiter(chain.from_iterable(choices), np.int64).reshape(-1, cell_count)
        block = cell_count * digits.size
        clue = np.zeros(CLUE_BODY + _words(most) * block, np.int64)
        clue[REPEATS] = repeats
        clue[WORD_COUNT] = _words(self.kernels.tabulate(rows, digits.size, clue[CLUE_BODY:]))
        return clue[: CLUE_BODY + clue[WORD_COUNT] * block]


def _words(bit_count: int) -> int:
    return (bit_count + 63) // 64


def _as_large_clue(cage: CageModel) -> Integers:
    _, target, cell_count, digits, repeats = cage.clue
    forms = forms_of(cage.cage.op, target, cell_count, digits)
    assert forms is not None, "a Model refuses a cage with neither fillings nor forms"
    numbers = [LARGE, len(forms), repeats]
    for form in forms:
        equations = bounds(form, cell_count, digits)
        numbers += [-1 if form.held is None else digits.index_of[form.held], len(equations)]
        for (weights, totals), prunes in equations:
            numbers += [totals[0], totals[-1], totals.step, prunes, *weights]
    return np.array(numbers, np.int64)
