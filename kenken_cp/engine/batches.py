"""Plain puzzles of one size as flat arrays, for one call of the batch kernel."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain, repeat

import numpy as np

from kenken_cp.core.digits import usual_digits
from kenken_cp.core.errors import KenKenError, WrongAnswerError
from kenken_cp.core.geometry import geometry
from kenken_cp.core.puzzle import Cage
from kenken_cp.engine.compiled.arrays import Integers, Problem, Work
from kenken_cp.engine.compiled.batch_search import Batch
from kenken_cp.engine.compiled.engine import CompiledEngine, problem_of, room_for_branches, work_for
from kenken_cp.engine.compiled.kernels import Kernels
from kenken_cp.engine.compiled.tables import Tables
from kenken_cp.engine.interface import MOST_BATCH_SIZE, Engine, PlainPuzzle, Settled
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import digit_set
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

# A clue is looked up by one number: its target, then a byte each for operator and cell count.
_TARGET_SHIFT, _OP_SHIFT, _BYTE = 16, 8, 255
_ROOM_FOR_FILLINGS = 8192

_Room = tuple[Problem, Work, Integers]


class Compiled:
    """What the kernels can do, once they are loaded. Calling it makes an engine."""

    def __init__(self, may_compile: bool) -> None:
        self._tables = Tables(Kernels(may_compile))
        # By size. A call takes its room out of here, so no two threads share one.
        self._rooms: dict[int, _Room] = {}
        self._places: dict[int, tuple[Integers, dict[int, int]]] = {}

    def __call__(self, model: Model, deadline: Deadline) -> Engine:
        return CompiledEngine(model, deadline, self._tables)

    def settle(
        self, size: int, puzzles: Sequence[PlainPuzzle], must_be_unique: bool
    ) -> list[Settled | None]:
        """A verified solution of each. None if it is faulty or hard, or has a second one."""
        batch, tables = self._flattened(size, puzzles)
        kept = self._rooms.pop(size, None)
        problem, work, pending = kept or _room(size, tables)
        if problem.tables is not tables:
            problem = problem._replace(tables=tables)
        self._tables.kernels.search_batch(batch, problem, work, pending, must_be_unique)
        self._rooms[size] = problem, work, pending
        if self._tables.kernels.count_wrong(batch):
            raise WrongAnswerError("the batch kernel gave a grid that breaks a rule")
        grids = [tuple(map(tuple, rows)) for rows in batch.digits.reshape(-1, size, size).tolist()]
        return [
            Settled(grid, *counts) if is_settled and puzzle.solution in (None, grid) else None
            for puzzle, grid, (is_settled, *counts) in zip(
                puzzles, grids, batch.outcomes.tolist(), strict=True
            )
        ]

    def _flattened(self, size: int, puzzles: Sequence[PlainPuzzle]) -> tuple[Batch, Integers]:
        """The batch, and the tables that its clues are in."""
        counts = _from_bytes(b"".join([each.counts for each in puzzles]))
        places = np.frombuffer(b"".join([each.places for each in puzzles]), ">u2")
        ops = _from_bytes("".join([each.ops for each in puzzles]).encode())
        targets = np.fromiter(chain(*[each.targets for each in puzzles]), np.int64, len(ops))
        keys = (targets << _TARGET_SHIFT | ops << _OP_SHIFT | counts).tolist()
        tables, clue_of = self._located(size, set(keys))
        first_cells = _zeros(len(counts) + 1)
        np.add.accumulate(counts, out=first_cells[1:])
        batch = Batch(
            size,
            np.fromiter(accumulate([len(each.ops) for each in puzzles], initial=0), np.int64),
            first_cells,
            _cell_numbers(size).take(places),
            ops,
            targets,
            np.fromiter(map(clue_of.get, keys, repeat(-1)), np.int64, len(keys)),
            _zeros(len(puzzles), size * size),
            _zeros(len(puzzles), 3),
        )
        return batch, tables

    def _located(self, size: int, keys: set[int]) -> tuple[Integers, dict[int, int]]:
        """The tables, and the places there of at least those of these clues that are listed."""
        before, places = self._places.get(size) or (None, {})
        if before is not None and keys <= places.keys():
            return before, places
        listed = {key: cage for key in keys if (cage := _listed_cage(key, size))}
        tables, found = self._tables.locate(list(listed.values()), NO_DEADLINE)
        places = places if tables is before else {}
        places.update(zip(listed, found, strict=True))
        self._places[size] = tables, places
        return tables, places


def _room(size: int, tables: Integers) -> _Room:
    """Enough for the most cages that there can be."""
    problem = problem_of(geometry(size), [[cell] for cell in range(size * size)], tables, [])
    work = work_for(problem, None)
    return problem._replace(allowed=_zeros(_ROOM_FOR_FILLINGS)), work, room_for_branches(work)


@cache
def _cell_numbers(size: int) -> Integers:
    """By a row and a column of one byte each. -1 is off the grid."""
    numbers = np.full((MOST_BATCH_SIZE, _BYTE + 1), -1, np.int64)
    numbers[:size, :size] = np.arange(size * size).reshape(size, size)
    return numbers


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
