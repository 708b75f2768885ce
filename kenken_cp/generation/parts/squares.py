"""Random Latin squares."""

from random import Random

from kenken_cp.core.digits import Digits
from kenken_cp.core.geometry import Geometry
from kenken_cp.model.masks import bit_positions
from kenken_cp.runtime.deadline import Deadline


def random_square(digits: Digits, rng: Random, deadline: Deadline) -> list[int]:
    """The digits by cell number. Any Latin square can come out, though not all equally often.

    Each row is a random matching of columns to the symbols that they still lack. By Hall's theorem
    one always exists, so nothing is ever undone.
    """
    size = len(digits)
    lacking = [(1 << size) - 1] * size
    rows = []
    for _ in range(size):
        deadline.check()
        row = _random_row(lacking, rng)
        lacking = [symbols ^ 1 << symbol for symbols, symbol in zip(lacking, row, strict=True)]
        rows.append(row)
    rng.shuffle(rows)
    digit_of = rng.sample(digits, size)
    return [digit_of[symbol] for row in rows for symbol in row]


def random_exchange(
    square: list[int], geometry: Geometry, cell: int, rng: Random
) -> dict[int, int]:
    """New digits for `cell` and a few others, after which no house has a repeat.

    Two lines exchange digits along one cycle. The shortest is a rectangle that holds a b / b a.
    """
    if geometry.listed:
        return _two_digits_exchanged(square, geometry, cell, rng)
    size = geometry.size
    row, column = divmod(cell, size)
    own, place = rng.choice([(row, column), (size + column, row)])
    other = own - own % size + (own + rng.randrange(1, size)) % size
    here, there = geometry.members[own], geometry.members[other]
    place_of = {square[each]: index for index, each in enumerate(here)}
    exchanged: dict[int, int] = {}
    while here[place] not in exchanged:
        exchanged[here[place]] = square[there[place]]
        exchanged[there[place]] = square[here[place]]
        place = place_of[square[there[place]]]
    return exchanged


def _two_digits_exchanged(
    square: list[int], geometry: Geometry, cell: int, rng: Random
) -> dict[int, int]:
    """Lines cannot trade across other houses, but two digits can, wherever they meet."""
    digit = square[cell]
    other = rng.choice(sorted(set(square) - {digit}))
    exchanged = {cell: other}
    for reached in (queue := [cell]):
        for house in geometry.houses_of[reached]:
            for peer in geometry.members[house]:
                if square[peer] == exchanged[reached] and peer not in exchanged:
                    exchanged[peer] = square[reached]
                    queue.append(peer)
    return exchanged


def _random_row(lacking: list[int], rng: Random) -> list[int]:
    size = len(lacking)
    row, column_of = [-1] * size, [-1] * size
    unused = (1 << size) - 1
    for start in rng.sample(range(size), size):
        # Breadth-first, for a chain of columns that can each hand their symbol to the one before.
        queue, wanted_by, seen = [start], {}, 0
        for column in queue:
            if lacking[column] & unused:
                break
            for symbol in bit_positions(lacking[column] & ~seen):
                wanted_by[symbol] = column
                queue.append(column_of[symbol])
            seen |= lacking[column]
        symbol = _random_bit(lacking[column] & unused, rng)
        unused ^= 1 << symbol
        while symbol >= 0:
            column_of[symbol] = column
            row[column], symbol = symbol, row[column]
            column = wanted_by.get(symbol, start)
    return row


def _random_bit(bits: int, rng: Random) -> int:
    for _ in range(int(rng.random() * bits.bit_count())):
        bits &= bits - 1
    return (bits & -bits).bit_length() - 1
