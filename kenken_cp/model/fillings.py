"""The fillings of small cages, as the bits of one integer.

Number a cage's fillings 0, 1, 2, ... A set of them is then an integer, and so is "those with a 3 in
the first cell". These sets are built by shifting and joining those of shorter cages, so no filling
is ever visited singly.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from kenken_cp.core.limits import MOST_LISTED_CELLS, MOST_LISTED_FILLINGS
from kenken_cp.core.operators import LinearForm, Op, Quantity
from kenken_cp.model.digit_choices import Choice, Node, choices_meeting, count_by_trying, diagram_of
from kenken_cp.model.forms import forms_of, may_reach, without
from kenken_cp.model.masks import DigitSet, indices_in
from kenken_cp.runtime.caches import BoundedCache


class Rows(NamedTuple):
    """`length` rows of digits; `holding[position][index]` are the rows with that digit there."""

    length: int
    holding: list[list[int]]


class Fillings:
    """The fillings of one clue in which the cells of each `differing` pair of positions differ.

    `every` is the set of them all. `holding[position][index]` may have further bits, so combine it
    with `every` or a subset. A filling that meets its clue in two ways has two bits.
    """

    def __init__(self, rows: Rows, differing: Iterable[tuple[int, int]] = ()) -> None:
        self.holding = rows.holding
        clashing = 0
        for i, j in differing:
            for here, there in zip(rows.holding[i], rows.holding[j], strict=True):
                clashing |= here & there
        self.every: int = ((1 << rows.length) - 1) ^ clashing

    @cached_property
    def all_listed(self) -> list[tuple[int, ...]]:
        """The distinct fillings, as indices, in ascending order."""
        partial: list[tuple[tuple[int, ...], int]] = [((), self.every)]
        for holding in self.holding:
            present = [(index, rows) for index, rows in enumerate(holding) if rows & self.every]
            partial = [
                ((*start, index), both)
                for start, left in partial
                for index, rows in present
                if (both := left & rows)
            ]
        _FILLINGS.charge(len(partial) * (50 + 8 * len(self.holding)))
        return [filling for filling, _ in partial]

    @cached_property
    def domains(self) -> list[int]:
        """For each cell, the digits that it holds in any filling."""
        return self.masks(self.every)

    @cached_property
    def partners(self) -> dict[int, list[int]]:
        """For two cells: the indices that either may hold, by that of the other."""
        partners: dict[int, list[int]] = {}
        for index, other in self.all_listed:
            partners.setdefault(index, []).append(other)
        return partners

    def live(self, candidates: Sequence[int]) -> int:
        """The fillings that use only each cell's candidates."""
        live = self.every
        for holding, mask in zip(self.holding, candidates, strict=True):
            allowed = 0
            for index in indices_in(mask):
                allowed |= holding[index]
            live &= allowed
        return live

    def masks(self, live: int) -> list[int]:
        """For each cell, the digits that it holds in some filling of `live`."""
        return [
            sum([1 << index for index, rows in enumerate(holding) if rows & live])
            for holding in self.holding
        ]


_ROWS: BoundedCache[tuple[object, ...], Rows] = BoundedCache(megabytes=24)
_FILLINGS: BoundedCache[tuple[object, ...], Fillings] = BoundedCache(megabytes=4)
_NO_CELLS = Rows(1, [])


def fillings_on(
    op: Op,
    target: int,
    cell_count: int,
    digits: DigitSet,
    differing: Iterable[tuple[int, int]] = (),
) -> Fillings | None:
    """None if they are too many to list. Their numbers do not depend on `differing`."""
    if (rows := _clue_rows(op, target, cell_count, digits)) is None:
        return None
    key = (op, target, cell_count, digits, pairs := frozenset(differing))
    return _FILLINGS.get(key) or _FILLINGS.store(key, Fillings(rows, pairs), 900 + rows.length // 4)


def orders_of(choices: tuple[Choice, ...], cell_count: int, size: int) -> Rows:
    """Every order of each of them."""

    @cache
    def rows_of(node: Node, cells_left: int) -> Rows:
        blocks = [(0, index, rows_of(child, cells_left - 1)) for index, child in node.edges.items()]
        return _joined(blocks, cells_left, size) if cells_left else _NO_CELLS

    return rows_of(diagram_of(choices), cell_count)


def any_digit(digits: DigitSet) -> Fillings:
    """The fillings of one cell that has no clue."""
    return Fillings(Rows(digits.size, [[1 << index for index in range(digits.size)]]))


@lru_cache(maxsize=20_000)
def rough_filling_count(op: Op, target: int, cell_count: int, digits: DigitSet) -> int | None:
    """The number of fillings if digits could repeat; None for a large cage."""
    if cell_count > MOST_LISTED_CELLS:
        return None
    forms = forms_of(op, target, cell_count, digits)
    if forms is None:
        return count_by_trying(op, target, cell_count, digits)
    count = 0
    for _, _, quantity, rest in _blocks(forms, cell_count, digits):
        count += _count(quantity, rest, cell_count - 1, digits)
        if count > MOST_LISTED_FILLINGS:
            return None
    return count


def _clue_rows(op: Op, target: int, cell_count: int, digits: DigitSet) -> Rows | None:
    key = (op, target, cell_count, digits)
    if (rows := _ROWS.get(key)) is not None:
        return rows
    if rough_filling_count(op, target, cell_count, digits) is None:
        return None
    forms = forms_of(op, target, cell_count, digits)
    if forms is not None:
        return _stored(key, _form_rows(forms, cell_count, digits))
    return _stored(key, orders_of(choices_meeting(*key), cell_count, digits.size))


def _stored(key: tuple[object, ...], rows: Rows) -> Rows:
    return _ROWS.store(key, rows, 300 + sum(map(len, rows.holding)) * (30 + rows.length // 8))


def _form_rows(forms: Iterable[LinearForm], cell_count: int, digits: DigitSet) -> Rows:
    blocks = [
        (position, index, _total_rows(quantity, rest, cell_count - 1, digits))
        for position, index, quantity, rest in _blocks(forms, cell_count, digits)
    ]
    return _joined(blocks, cell_count, digits.size)


def _total_rows(quantity: Quantity, total: int, cell_count: int, digits: DigitSet) -> Rows:
    if not cell_count:
        return _NO_CELLS
    key = (quantity, total, cell_count, digits)
    return _ROWS.get(key) or _stored(
        key, _form_rows([LinearForm(quantity, total)], cell_count, digits)
    )


def _joined(blocks: Iterable[tuple[int, int, Rows]], cell_count: int, size: int) -> Rows:
    """Each block is a position, the digit there, and the rows of the other cells."""
    holding = [[0] * size for _ in range(cell_count)]
    length = 0
    for position, index, others in blocks:
        holding[position][index] |= ((1 << others.length) - 1) << length
        for joined, part in zip(
            holding[:position] + holding[position + 1 :], others.holding, strict=True
        ):
            for other_index, bits in enumerate(part):
                if bits:
                    joined[other_index] |= bits << length
        length += others.length
    return Rows(length, holding)


def choices_of(op: Op | None, target: int, cell_count: int, digits: DigitSet) -> set[Choice]:
    """The fillings whatever their order, for a clue that is not too large to list."""
    if op is None:
        return {(index,) for index in range(digits.size)}
    forms = forms_of(op, target, cell_count, digits)
    if forms is None:
        return set(choices_meeting(op, target, cell_count, digits))
    found = set()
    for quantity, total, held in forms:
        if held is None:
            found.update(_total_choices(quantity, total, cell_count, digits))
        else:
            rest = without(quantity, total, held)
            others = _total_choices(quantity, rest, cell_count - 1, digits)
            found.update([tuple(sorted((digits.index_of[held], *each))) for each in others])
    return found


@lru_cache(maxsize=2048)
def _total_choices(
    quantity: Quantity, total: int, cell_count: int, digits: DigitSet
) -> list[Choice]:
    if not cell_count:
        return [()]
    return [
        (index, *others)
        for _, index, _, rest in _blocks([LinearForm(quantity, total)], cell_count, digits)
        for others in _total_choices(quantity, rest, cell_count - 1, digits)
        if not others or index <= others[0]
    ]


def _blocks(
    forms: Iterable[LinearForm], cell_count: int, digits: DigitSet
) -> Iterator[tuple[int, int, Quantity, int]]:
    """Each puts one digit in one position, and leaves the rest of a total to the other cells."""
    for quantity, total, held in forms:
        for digit in _worth_trying(quantity, total, digits) if held is None else [held]:
            rest = without(quantity, total, digit)
            if rest is not None and _count(quantity, rest, cell_count - 1, digits):
                for position in range(1 if held is None else cell_count):
                    yield position, digits.index_of[digit], quantity, rest


def _worth_trying(quantity: Quantity, total: int, digits: DigitSet) -> Sequence[int]:
    """Few digits divide a product, and one pass finds them."""
    if quantity is Quantity.PRODUCT:
        return [digit for digit in digits.values if digit and not total % digit]
    return digits.values


@lru_cache(maxsize=100_000)
def _count(quantity: Quantity, total: int, cell_count: int, digits: DigitSet) -> int:
    """How many rows of digits come to `total`; exact only up to the most that are listed."""
    if not may_reach(quantity, total, cell_count, digits):
        return 0
    if not cell_count:
        return 1
    count = 0
    for digit in _worth_trying(quantity, total, digits):
        if (rest := without(quantity, total, digit)) is not None:
            count += _count(quantity, rest, cell_count - 1, digits)
            if count > MOST_LISTED_FILLINGS:
                break
    return count
