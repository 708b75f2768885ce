"""Many plain puzzles of one size as flat arrays, for one call of the batch kernel."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from kenken_cp.core.digits import usual_digits
from kenken_cp.core.errors import KenKenError, WrongAnswerError
from kenken_cp.core.geometry import geometry
from kenken_cp.core.puzzle import Cage
from kenken_cp.engine.compiled import arrays
from kenken_cp.engine.compiled.arrays import Integers, Work
from kenken_cp.engine.compiled.batch_search import Batch
from kenken_cp.engine.compiled.engine import CompiledEngine, problem_of
from kenken_cp.engine.compiled.tables import Tables
from kenken_cp.engine.interface import Engine, PlainPuzzle, Settled
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import digit_set
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

# A clue is looked up by one number: its target, then a byte each for operator and cell count.
_TARGET_SHIFT, _OP_SHIFT, _BYTE = 16, 8, 255
_ROOM_FOR_FILLINGS = 8192


class Compiled:
    """What the kernels can do, once they are loaded. Calling it makes an engine."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def __call__(self, model: Model, deadline: Deadline) -> Engine:
        return CompiledEngine(model, deadline, self._tables)

    def settle(
        self, size: int, puzzles: Sequence[PlainPuzzle], must_be_unique: bool
    ) -> list[Settled | None]:
        """A verified solution of each. None if it is faulty or hard, or has a second one."""
        batch, tables = self._flattened(size, puzzles)
        cell_count, kernels = size * size, self._tables.kernels
        starts, cells = np.zeros(cell_count + 1, np.uint32), np.zeros(cell_count, np.uint32)
        room = problem_of(geometry(size), tables, _zeros(0), starts, cells)
        work = Work(
            _zeros(cell_count),
            _zeros(arrays.FAILURES + 1, cell_count),
            _zeros(arrays.IS_SPREAD + 1, max(cell_count, 2 * size + 1)),
            _zeros(arrays.MUST_GO_BACK + 1),
        )
        pending = np.empty((cell_count, cell_count + 1), np.int64)
        room = room._replace(allowed=np.empty(_ROOM_FOR_FILLINGS, np.int64))
        kernels.search_batch(batch, room, work, pending, must_be_unique)
        if kernels.count_wrong(batch):
            raise WrongAnswerError("the batch kernel gave a grid that breaks a rule")
        grids = batch.digits.reshape(-1, size, size).tolist()
        return [
            Settled(tuple(map(tuple, grid)), decisions, conflicts) if is_settled else None
            for grid, (is_settled, decisions, conflicts) in zip(
                grids, batch.outcomes.tolist(), strict=True
            )
        ]

    def _flattened(self, size: int, puzzles: Sequence[PlainPuzzle]) -> tuple[Batch, Integers]:
        """The batch, and the tables that its clues are in."""
        counts = _from_bytes(b"".join([each.counts for each in puzzles]))
        places = _from_bytes(b"".join([each.places for each in puzzles]))
        rows, columns = places[0::2], places[1::2]
        ops = _from_bytes("".join([each.ops for each in puzzles]).encode())
        targets = np.fromiter(chain(*[each.targets for each in puzzles]), np.int64, len(ops))
        keys = targets << _TARGET_SHIFT | ops << _OP_SHIFT | counts
        distinct, index_of_key = np.unique(keys, return_inverse=True)
        models = [_listed_cage(key, size) for key in distinct.tolist()]
        tables, found = self._tables.locate([each for each in models if each], NO_DEADLINE)
        clues = np.full(len(models), -1, np.int64)
        clues[[each is not None for each in models]] = found
        batch = Batch(
            size,
            np.cumsum([0, *[len(each.ops) for each in puzzles]], dtype=np.int64),
            np.concatenate([_zeros(1), counts.cumsum()]),
            np.where((rows < size) & (columns < size), rows * size + columns, -1),
            ops,
            targets,
            clues[index_of_key],
            _zeros(len(puzzles), size * size),
            _zeros(len(puzzles), 3),
        )
        return batch, tables


@lru_cache(maxsize=8192)
def _listed_cage(key: int, size: int) -> CageModel | None:
    """Some cage with this clue. None if there can be none, or its fillings are not listed."""
    op, count = chr(key >> _OP_SHIFT & _BYTE), key & _BYTE
    try:
        cage = Cage(op, key >> _TARGET_SHIFT, [divmod(cell, size) for cell in range(count)])
    except KenKenError:
        return None
    model = CageModel(cage, digit_set(usual_digits(size)))
    return None if count > size * size or model.is_large else model


def _from_bytes(data: bytes) -> Integers:
    return np.frombuffer(data, np.uint8).astype(np.int64)


def _zeros(*shape: int) -> Integers:
    return np.zeros(shape, np.int64)
