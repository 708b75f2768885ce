"""The fillings of small cages, as the bits of one integer.

Number a cage's fillings 0, 1, 2, ... A set of them is then an integer, and "those with a 3 in the
first cell" is a mask. The masks are built by shifting and joining those of shorter cages, so no
filling is ever visited singly. A set of digits is an integer too, with bit d for digit d.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from math import prod
from typing import NamedTuple

from kenken_cp.model.forms import Reading, extreme_digits, readings
from kenken_cp.operators import Op
from kenken_cp.puzzle import Cage, Cell, Puzzle
from kenken_cp.runtime.caches import BoundedCache
from kenken_cp.runtime.deadline import Deadline

# Past either of these a cage is "large": it is not listed.
MOST_CELLS = 8
MOST_FILLINGS = 60_000
FEWEST_WIDE_CELLS = 7


@lru_cache(maxsize=4096)
def digits_in(mask: int) -> tuple[int, ...]:
    return tuple(bit_positions(mask))


def bit_positions(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def all_digits(size: int) -> int:
    return (2 << size) - 2


class _Rows(NamedTuple):
    """`length` rows of digits; `holding[position][digit]` are the rows with that digit there."""

    length: int
    holding: list[list[int]]


class Fillings:
    """The fillings of one clue on one shape, with no digit twice in a line.

    `every` is the set of them all. `holding[position][digit]` may have further bits, so combine it
    with `every` or a subset. A filling that meets its clue in two ways has two bits.
    """

    def __init__(self, rows: _Rows, cells: Sequence[Cell]) -> None:
        self.holding = rows.holding
        clashing = 0
        for i, j in combinations(range(len(cells)), 2):
            if cells[i][0] == cells[j][0] or cells[i][1] == cells[j][1]:
                for here, there in zip(rows.holding[i], rows.holding[j], strict=True):
                    clashing |= here & there
        self.every: int = ((1 << rows.length) - 1) ^ clashing

    @cached_property
    def all_listed(self) -> list[tuple[int, ...]]:
        listed = self.listed(self.every)
        _FILLINGS.charge(len(listed) * (50 + 8 * len(self.holding)))
        return listed

    @cached_property
    def domains(self) -> list[int]:
        """For each cell, the digits that it holds in any filling."""
        return self.digits(self.every)

    @cached_property
    def partners(self) -> dict[int, list[int]]:
        """For two cells: what either may hold, by the digit of the other."""
        partners: dict[int, list[int]] = {}
        for digit, other in self.all_listed:
            partners.setdefault(digit, []).append(other)
        return partners

    def live(self, candidates: Sequence[int]) -> int:
        """The fillings that use only each cell's candidates."""
        live = self.every
        for holding, mask in zip(self.holding, candidates, strict=True):
            allowed = 0
            for digit in digits_in(mask):
                allowed |= holding[digit]
            live &= allowed
        return live

    def digits(self, live: int) -> list[int]:
        """For each cell, the digits that it holds in some filling of `live`."""
        return [
            sum([1 << digit for digit, rows in enumerate(holding) if rows & live])
            for holding in self.holding
        ]

    def listed(self, live: int) -> list[tuple[int, ...]]:
        """The distinct fillings in `live`, in ascending order."""
        partial: list[tuple[tuple[int, ...], int]] = [((), live)]
        for holding in self.holding:
            present = [(digit, rows) for digit, rows in enumerate(holding) if rows & live]
            partial = [
                ((*start, digit), both)
                for start, left in partial
                for digit, rows in present
                if (both := left & rows)
            ]
        return [filling for filling, _ in partial]


@lru_cache(maxsize=2048)
def shape_of(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """The cells, in reading order, moved to touch the top and left edges."""
    top, left = cells[0][0], min([column for _, column in cells])
    return tuple([(row - top, column - left) for row, column in cells])


_ROWS: BoundedCache[tuple[object, ...], _Rows] = BoundedCache(megabytes=24)
_FILLINGS: BoundedCache[tuple[object, ...], Fillings | None] = BoundedCache(megabytes=4)


def fillings_of(cage: Cage, size: int) -> Fillings | None:
    """The cage's fillings, or None for a large cage."""
    return fillings_on(cage.op, cage.target, shape_of(cage.cells), size)


def fillings_on(op: Op, target: int, shape: tuple[Cell, ...], size: int) -> Fillings | None:
    if len(shape) > MOST_CELLS:
        return None
    key = (op, target, shape, size)
    try:
        return _FILLINGS[key]
    except KeyError:
        rows = _clue_rows(op, target, len(shape), size)
        if rows is None:
            return _FILLINGS.store(key, None, 500)
        return _FILLINGS.store(key, Fillings(rows, shape), 600 + rows.length // 4)


def any_digit(size: int) -> Fillings:
    """The fillings of one cell that has no clue."""
    return Fillings(_Rows(size, [[1 << digit >> 1 for digit in range(size + 1)]]), [(0, 0)])


def _clue_rows(op: Op, target: int, cell_count: int, size: int) -> _Rows | None:
    key = (op, target, cell_count, size)
    if (rows := _ROWS.get(key)) is not None:
        return rows
    if rough_filling_count(op, target, cell_count, size) is None:
        return None
    holding = [[0] * (size + 1) for _ in range(cell_count)]
    length = 0
    for position, digit, multiplies, rest in _blocks(op, target, cell_count, size):
        others = _NO_CELLS
        if cell_count > 1:
            others = _clue_rows(Op.MUL if multiplies else Op.ADD, rest, cell_count - 1, size)
        assert others is not None, "a part of a list is shorter than the list"
        holding[position][digit] |= ((1 << others.length) - 1) << length
        for joined, part in zip(
            holding[:position] + holding[position + 1 :], others.holding, strict=True
        ):
            for other_digit, bits in enumerate(part):
                if bits:
                    joined[other_digit] |= bits << length
        length += others.length
    return _ROWS.store(key, _Rows(length, holding), 300 + cell_count * size * (30 + length // 8))


_NO_CELLS: _Rows | None = _Rows(1, [])


def _blocks(op: Op, target: int, cell_count: int, size: int) -> list[tuple[int, int, bool, int]]:
    """Each puts one digit in one position, and leaves the rest of a total to the other cells."""
    return [
        (position, digit, reading.multiplies, rest)
        for reading in readings(op, target, size, cell_count)
        for digit, rest in _first_digits(reading.multiplies, reading.total, cell_count, size)
        if reading.largest in (0, digit)
        for position in (range(cell_count) if reading.largest else [0])
    ]


def rough_filling_count(op: Op, target: int, cell_count: int, size: int) -> int | None:
    """The number of fillings if digits could repeat in a line; None for a large cage."""
    if cell_count > MOST_CELLS:
        return None
    count = 0
    for _, _, multiplies, rest in _blocks(op, target, cell_count, size):
        count += _count(multiplies, rest, cell_count - 1, size)
        if count > MOST_FILLINGS:
            return None
    return count


def _first_digits(
    multiplies: bool, total: int, cell_count: int, size: int
) -> list[tuple[int, int]]:
    """Each digit that one cell may hold, with the total that it leaves to the others."""
    others = cell_count - 1
    if multiplies:
        most = size**others
        return [(d, total // d) for d in range(1, size + 1) if not total % d and total // d <= most]
    return [(d, total - d) for d in range(1, size + 1) if others <= total - d <= others * size]


@lru_cache(maxsize=20_000)
def _count(multiplies: bool, total: int, cell_count: int, size: int) -> int:
    """How many rows of digits reach `total`; exact only up to MOST_FILLINGS."""
    if cell_count <= 1:
        return 1
    count = 0
    for _, rest in _first_digits(multiplies, total, cell_count, size):
        count += _count(multiplies, rest, cell_count - 1, size)
        if count > MOST_FILLINGS:
            break
    return count


def has_wide_cages(puzzle: Puzzle) -> bool:
    """Whether some cage is wide enough that its digits' counts tell more than its fillings do."""
    return any(len(cage.cells) >= FEWEST_WIDE_CELLS for cage in puzzle.cages)


def hopeless_cages(puzzle: Puzzle, deadline: Deadline) -> list[int]:
    """The indices of the cages whose clues nothing meets."""
    hopeless = []
    for index, cage in enumerate(puzzle.cages):
        if len(cage.cells) > 2:
            deadline.check()
        if has_no_filling(cage, puzzle.size):
            hopeless.append(index)
    return hopeless


def has_no_filling(cage: Cage, size: int) -> bool:
    """Whether nothing meets the clue. Exact for small cages; for large ones, True is certain."""
    fillings = fillings_of(cage, size)
    if fillings is not None:
        return not fillings.every
    return not possible_readings(cage, size)


def possible_readings(cage: Cage, size: int) -> list[Reading]:
    """The clue's readings, less those that the cage's shape puts out of reach."""
    lowest, highest = extreme_digits(cage.cells, size)
    return [
        reading
        for reading in readings(cage.op, cage.target, size, len(cage.cells))
        for combine in [prod if reading.multiplies else sum]
        if combine(lowest) <= reading.total <= combine(highest)
    ]
