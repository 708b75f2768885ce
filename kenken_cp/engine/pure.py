"""The engine in plain Python. It starts at once, and runs anywhere."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from time import monotonic
from typing import ClassVar

from kenken_cp.engine.board import layout_of
from kenken_cp.engine.interface import Engine, OutOfConflictsError
from kenken_cp.engine.placed import PlacedCage
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import Masks
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

# Up to this size a whole round is brief, so the clock is read once a round.
_QUICK_SIZE = 20


class PureEngine(Engine):
    #: By all of them in this process.
    seconds_used: ClassVar[float] = 0.0
    _cages: list[PlacedCage]

    def __init__(
        self, model: Model, deadline: Deadline = NO_DEADLINE, like: Engine | None = None
    ) -> None:
        super().__init__(model, deadline)
        self._layout = layout_of(model.geometry)
        known = {}
        if isinstance(like, PureEngine):
            known = dict(zip(like.model.all_cages, like._cages, strict=True))
        began = monotonic()
        self._cages = [known.get(cage) or self._placed(cage) for cage in model.all_cages]
        PureEngine.seconds_used += monotonic() - began
        self._last_failed: PlacedCage | None = None

    def _placed(self, cage: CageModel) -> PlacedCage:
        self.deadline.check()
        return PlacedCage(cage, self._layout)

    def propagate(
        self, masks: Sequence[int] | None = None, changed: Iterable[int] | None = None
    ) -> Masks | None:
        layout = self._layout
        fields = layout.full
        if changed is not None:
            fields = sum({layout.digits << cell * layout.cell_width for cell in changed})
        board = self._fixed_point(self._board_of(masks), fields)
        return layout.unpack(board) if board else None

    def _board_of(self, masks: Sequence[int] | None) -> int:
        if masks is None:
            return self._layout.full
        return self._layout.pack(masks) if all(masks) else 0

    def _fixed_point(self, board: int, changed: int) -> int:
        """The propagated board, or 0. `changed` has a bit in each cell to look at."""
        began = monotonic()
        board = self._apply_rules(board, changed)
        PureEngine.seconds_used += monotonic() - began
        return board

    def _apply_rules(self, board: int, changed: int) -> int:
        check_clock = self.deadline.check
        slow = self._layout.size > _QUICK_SIZE
        while changed and board:
            check_clock()
            before = board
            for cage in self._cages:
                if changed & cage.mask:
                    board &= cage.leaves_possible(board & cage.mask)
                    if not board:
                        self._last_failed = cage
                        return 0
                    if slow:
                        check_clock()
            board = self._layout.place_hidden_singles(board)
            self._last_failed = None
            changed = before ^ board
        return board

    def propagate_unmarked(self, masks: Sequence[int] | None = None) -> Masks | None:
        layout, board = self._layout, self._board_of(masks)
        # Asking a cage about its last answer, and not the wider board, finds more in its memory.
        supported = [cage.mask for cage in self._cages]
        placed = seen = 0
        while True:
            board, placed = layout.place_singles(board, placed)
            if board in (0, seen):
                return layout.unpack(board) if board else None
            changed, seen = board ^ seen, board
            unplaced = layout.full ^ layout.cells_of(placed)
            for index, cage in enumerate(self._cages):
                if changed & (mask := cage.mask):
                    self.deadline.check()
                    kept = supported[index] = cage.leaves_possible(board & supported[index]) & mask
                    if not kept:
                        return None
                    if empty := mask & unplaced:
                        used = layout.digits_among(kept & empty)
                        board &= ~empty | used * (empty & layout.ones)

    def solutions(
        self, masks: Sequence[int] | None = None, most_conflicts: float = math.inf
    ) -> Iterator[Masks]:
        return map(self._layout.unpack, filter(None, self._leaves(masks, most_conflicts)))

    def running_counts(self) -> Iterator[int]:
        return accumulate(map(bool, self._leaves(None, math.inf)), initial=0)

    def _leaves(self, masks: Sequence[int] | None, most_conflicts: float) -> Iterator[int]:
        """Each solved board, and 0 for each dead end.

        Depth first, branching in the cage that has failed most often for its candidates.
        """
        layout = self._layout
        most_conflicts += self.conflicts
        failures = dict.fromkeys(self._cages, 1)
        start = self._fixed_point(self._board_of(masks), layout.full)
        pending = [(start, 0)] if start else []
        while pending:
            board = self._fixed_point(*pending.pop())
            if not board:
                self.conflicts += 1
                if self._last_failed is not None:
                    failures[self._last_failed] += 1
                if self.conflicts > most_conflicts and pending:
                    raise OutOfConflictsError
                yield 0
            elif spare := layout.without_lowest(board):
                self.decisions += 1
                cell = self._choose_cell(spare, failures)
                others = spare & cell
                lowest = board & cell ^ others
                pending.append((board ^ lowest, cell))
                pending.append((board ^ others, cell))
            else:
                yield board

    def _choose_cell(self, spare: int, failures: dict[PlacedCage, int]) -> int:
        """The field of an open cell in the cage with the fewest candidates per failure."""
        best, best_score = 0, math.inf
        for cage, failed in failures.items():
            if (inside := spare & cage.mask) and (
                score := inside.bit_count() / failed
            ) < best_score:
                best, best_score = inside, score
        return self._layout.cells_of(best & -best)
