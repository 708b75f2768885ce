"""The digits that each cell's own clue allows. Both encoders make variables for these alone."""

from kenken_cp.model.fillings import fillings_of, possible_readings
from kenken_cp.puzzle import Cage


def cage_domains(cage: Cage, size: int) -> list[int]:
    """A set of digits for each cell of the cage."""
    fillings = fillings_of(cage, size)
    if fillings is not None:
        return fillings.domains
    domain = 0
    for reading in possible_readings(cage, size):
        for digit in range(1, (reading.largest or size) + 1):
            if not (reading.multiplies and reading.total % digit):
                domain |= 1 << digit
    return [domain] * len(cage.cells)


def pair_partners(cage: Cage, size: int) -> dict[int, list[int]]:
    """For each digit that a cell of a two-cell cage may hold, what the other may then hold."""
    fillings = fillings_of(cage, size)
    assert fillings is not None, "two cells are never too many to list"
    return fillings.partners
