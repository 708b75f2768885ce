"""Repairs of the two wrong clues that a generator with 64-bit arithmetic leaves.

Either the product has wrapped modulo 2**64, or `*` stands beside the cage's sum. Both need a cage
whose product can overflow, and no other clue is ever changed.
"""

from collections.abc import Iterator, Sequence
from math import factorial, gcd, log, prod, sqrt

from kenken_cp.core.errors import ReadError
from kenken_cp.core.geometry import cell_name
from kenken_cp.core.limits import MAX_SOLVING_SIZE, TARGET_BOUND
from kenken_cp.core.operators import Op, holds
from kenken_cp.formats.parsing.clues import Clue, ParsedCage
from kenken_cp.model.forms import extremes, has_only_factors, primes_up_to

_WRAP = 2**64
_OVERFLOW = 2**63
_MOST_WRAPS = 200_000
# Wrapped products spread evenly over 64 bits, so a smaller target is hardly one of them.
_LOOKS_WRAPPED = 2**48
# A product that chance would offer this often must also be of a likely size for its cage.
_MOST_CHANCE = 1e-5
_MOST_DEVIATIONS = 4

Solution = Sequence[Sequence[int]]


def repaired(
    size: int, parsed: list[ParsedCage], solution: Solution | None, strict: bool
) -> tuple[list[ParsedCage], list[str]]:
    """The parsed with their overflowed clues mended, and a note on each."""
    suspects = [index for index, cage in enumerate(parsed) if _may_have_overflowed(cage, size)]
    if not suspects:
        return parsed, []
    if solution and not all(1 <= digit <= size for row in solution for digit in row):
        solution = None
    is_sound = solution is not None and _meets_all_but(set(suspects), parsed, solution)
    mended, notes = list(parsed), []
    for index in suspects:
        clue, cells, line = cage = parsed[index]
        found = _shown_by(solution, cage) if solution else []
        if not found and not is_sound:
            found = _inferred(cage, size)
        if found == [clue]:
            continue
        name = f"line {line.number}: cage {index + 1} ({clue.target} * at {cell_name(cells[0])})"
        if len(found) == 1:
            meant = f"{found[0].target} {found[0].op}"
            fault = "wrapped at 64 bits" if found[0].op is Op.MUL else "is a sum, after an overflow"
            if strict:
                raise ReadError(
                    f"{name} {fault}; expected {meant}, and strict reading forbids the repair"
                )
            mended[index] = cage._replace(clue=found[0])
            notes.append(f"{name} {fault}; it is repaired to {meant}")
        elif found or not 0 < clue.target < _LOOKS_WRAPPED:
            doubt = f"{name} may have overflowed, but {_doubt(found)}"
            if clue.target < 0:
                raise ReadError(f"{doubt}; expected a target of 0 or more")
            notes.append(f"{doubt}; it is left as it is")
    return mended, notes


def _doubt(found: list[Clue]) -> str:
    if not found:
        return "nothing shows what it was"
    return "it could be " + " or ".join(f"{clue.target} {clue.op}" for clue in found[:2])


def _may_have_overflowed(cage: ParsedCage, size: int) -> bool:
    op, target, _ = cage.clue
    return op is Op.MUL and size ** len(cage.cells) >= _OVERFLOW and -_OVERFLOW <= target < _WRAP


def _meets_all_but(suspects: set[int], parsed: list[ParsedCage], solution: Solution) -> bool:
    lines = [*solution, *zip(*solution, strict=True)]
    return all(len(set(line)) == len(line) for line in lines) and all(
        holds(clue.op or Op.HIDDEN, clue.target, [solution[r][c] for r, c in cells])
        for index, (clue, cells, _) in enumerate(parsed)
        if index not in suspects
    )


def _shown_by(solution: Solution, cage: ParsedCage) -> list[Clue]:
    """The clue that the stored solution shows was meant, if it shows one."""
    digits = [solution[r][c] for r, c in cage.cells]
    product, target = prod(digits), cage.clue.target
    if (product - target) % _WRAP == 0 and product < TARGET_BOUND:
        return [Clue(Op.MUL, product)]
    if product >= _OVERFLOW and sum(digits) == target:
        return [Clue(Op.ADD, target)]
    return []


def _inferred(cage: ParsedCage, size: int) -> list[Clue]:
    """The clues that may have been meant, judging by the cage alone."""
    target = cage.clue.target
    lowest, highest = extremes(cage.cells, range(1, size + 1))
    if prod(highest) < _OVERFLOW:
        return [cage.clue]
    if target < prod(lowest) and sum(lowest) <= target <= sum(highest):
        return [Clue(Op.ADD, target)]
    if target > 0 and has_only_factors(target, primes_up_to(size)):
        return [cage.clue] if target >= prod(lowest) else []
    # With more digits than this, a product of them turns up by chance, and proves nothing.
    if size > MAX_SOLVING_SIZE:
        return []
    products = list(_unwrapped(target, lowest, highest))
    if len(products) == 1 and _is_coincidence(products[0], len(cage.cells), size):
        return []
    return [Clue(Op.MUL, product) for product in products]


def _is_coincidence(product: int, cell_count: int, size: int) -> bool:
    """Whether the true product more likely lies beyond the wraps that were tried.

    A wrap keeps the factors of 2. A large cage has so many that few bits are left to match.
    """
    from statistics import fmean, pstdev  # late, as it would add a twentieth to a short command

    logs = [log(digit) for digit in range(1, size + 1)]
    shortfall = cell_count * fmean(logs) - log(product)
    if shortfall < _MOST_DEVIATIONS * pstdev(logs) * sqrt(cell_count):
        return False
    twos = product & -product
    primes = [log(prime) for prime in primes_up_to(size) if prime > 2]
    # About how many odd products of digits are this small: the volume that their exponents fill.
    reach = log(product // twos) + sum(primes) / 2
    rivals = prod(reach / (prime * rank) for rank, prime in enumerate(primes, 1))
    return rivals * twos / _OVERFLOW > _MOST_CHANCE


def _unwrapped(target: int, lowest: list[int], highest: list[int]) -> Iterator[int]:
    """The products that wrap to `target`, for a cage with these extreme digits."""
    first = target + _WRAP * max(1, -((target - prod(lowest)) // _WRAP))
    last = min(prod(highest), target + _WRAP * _MOST_WRAPS)
    size, repeats = highest[0], lowest.count(1)
    # Any product of the cage up to `last` divides both, which makes the test one short division.
    multiple = gcd(
        factorial(size) ** repeats,
        prod(prime ** (int(log(last, prime)) + 1) for prime in primes_up_to(size)),
    )
    return (product for product in range(first, last + 1, _WRAP) if not multiple % product)
