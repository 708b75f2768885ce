"""The clues that this process has met, written once into the array that the kernels read."""

from collections.abc import Sequence
from threading import Lock

import numpy as np

from kenken_cp.core.operators import LinearForm
from kenken_cp.engine.compiled.arrays import (
    BY_SETS,
    CLUE_BODY,
    LARGE,
    REPEATS,
    WORD_COUNT,
    Integers,
)
from kenken_cp.engine.compiled.kernels import Kernels
from kenken_cp.model.cage_filter import Clue, sets_in_use
from kenken_cp.model.cages import CageModel
from kenken_cp.model.diagrams import choices_meeting
from kenken_cp.model.forms import bounds, forms_of
from kenken_cp.model.masks import DigitSet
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
        most = cage.rough_filling_count
        if op is None:
            choices = np.arange(digits.size, dtype=np.int64).reshape(-1, 1)
        elif (forms := forms_of(op, target, cell_count, digits)) is None:
            met = choices_meeting(op, target, cell_count, digits)
            choices = np.array(met, np.int64).reshape(-1, cell_count)
        else:
            as_large, most_equations = _as_large_clue(
                forms if most != 0 else [], cell_count, digits, repeats
            )
            if most is None:
                return as_large
            choices = np.empty((most + 1, cell_count), np.int64)
            room = np.empty((2, most_equations, digits.size), np.int64)
            choices = choices[: self.kernels.list_choices(as_large, digits.size, choices, room)]
        if not repeats:
            choices = choices[np.diff(choices).all(axis=1)]
        block = cell_count * digits.size
        clue = np.zeros(CLUE_BODY + _words(most or 0) * block, np.int64)
        clue[REPEATS] = repeats
        clue[WORD_COUNT] = _words(self.kernels.tabulate(choices, digits.size, clue[CLUE_BODY:]))
        return clue[: CLUE_BODY + clue[WORD_COUNT] * block]


def _words(bit_count: int) -> int:
    return (bit_count + 63) // 64


def _as_large_clue(
    forms: list[LinearForm], cell_count: int, digits: DigitSet, repeats: bool
) -> tuple[Integers, int]:
    """The clue as its forms, and the most equations that one of them has."""
    numbers, most_equations = [LARGE, len(forms), repeats], 0
    for form in forms:
        equations = bounds(form, cell_count, digits)
        most_equations = max(most_equations, len(equations))
        numbers += [-1 if form.held is None else digits.index_of[form.held], len(equations)]
        for (weights, totals), prunes in equations:
            numbers += [totals[0], totals[-1], totals.step, prunes, *weights]
    return np.array(numbers, np.int64), most_equations
