"""Forcing chains: whichever of its two candidates a cell holds, some other candidate goes.

A *choice* is one candidate of a cell that has two, numbered cell * size + index. A choice
rules out candidates in its lines and through its cage. Where that leaves another such cell with one
candidate, it forces that choice, and so on. Each link rests on the one before alone, which is what
sets a chain apart from a trial.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from kenken_cp.logic.deduction import Account, Candidates, Deduction, Marks, Technique
from kenken_cp.logic.levels import EXPERT
from kenken_cp.logic.position import Position
from kenken_cp.logic.wording import line_name, name_of
from kenken_cp.model.masks import (
    bit_positions,
    indices_in,
    lines_of,
)


@lru_cache(maxsize=4)
def _line_ones(size: int) -> list[int]:
    """Multiplying a mask by one of these gives those candidates in every cell of that line."""
    return [sum([1 << cell * size for cell in line]) for line in lines_of(size)]


class _Links:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.size = size = position.size
        self.values = position.digits.values
        self.marks = position.marks.copy()
        self._line_ones = _line_ones(size)
        board = sum([digits << cell * size for cell, digits in enumerate(self.marks)])
        self.other: dict[int, int] = {}
        for cell, digits in enumerate(position.marks):
            if digits.bit_count() == 2:
                low, high = (cell * size + digit for digit in indices_in(digits))
                self.other[low], self.other[high] = high, low
        self.rules_out = {choice: self._ruled_out(choice, board) for choice in self.other}
        choices = sum([1 << choice for choice in self.other])
        self.forces = {
            choice: [self.other[lost] for lost in bit_positions(ruled_out & choices)]
            for choice, ruled_out in self.rules_out.items()
        }

    def _ruled_out(self, choice: int, board: int) -> int:
        self.position.deadline.check()
        cell, digit = self.split(choice)
        cage, rejected = self.position.cage_of[cell], 1 << self.other[choice]
        size, line_ones = self.size, self._line_ones
        if cage.fillings is None:
            # Bounds do not work backwards as fillings do, so such a link would not be monotone.
            lines = line_ones[cell // size] ^ line_ones[size + cell % size]
            return board & lines << digit | rejected
        marks = self.marks
        both, marks[cell] = marks[cell], 1 << digit
        narrowed = cage.narrow(marks)
        marks[cell] = both
        if narrowed is None:
            return board
        ruled_out = kept = 0
        for line, digits in narrowed[1]:
            ruled_out |= digits * line_ones[line]
        for own, digits in zip(cage.cells, narrowed[0], strict=True):
            ruled_out |= self.position.every << own * size
            kept |= digits << own * size
        return board & (ruled_out ^ kept)

    def split(self, candidate: int) -> tuple[int, int]:
        return divmod(candidate, self.size)

    def path(self, start: int, victim: int) -> list[int]:
        """A shortest run of forced choices from `start` to one that rules out `victim`."""
        paths, seen = [[start]], {start}
        for path in paths:
            if self.rules_out[path[-1]] >> victim & 1:
                return path
            fresh = [choice for choice in self.forces[path[-1]] if choice not in seen]
            seen.update(fresh)
            paths += [[*path, choice] for choice in fresh]
        raise AssertionError("the chain was found along these links")

    def shared_line(self, choice: int, lost: int) -> int | None:
        """The line through which a choice rules out a candidate, or None if through its cage."""
        (cell, digit), (other_cell, other_digit) = self.split(choice), self.split(lost)
        size = self.size
        if digit == other_digit and cell // size == other_cell // size:
            return cell // size
        if digit == other_digit and cell % size == other_cell % size:
            return size + cell % size
        return None


class _Chain:
    """Both choices of one cell, each followed until it rules out the victim."""

    def __init__(self, links: _Links, start: int, victim: int) -> None:
        self.links, self.start, self.victim = links, start, victim

    @cached_property
    def paths(self) -> list[list[int]]:
        starts = self.start, self.links.other[self.start]
        # Choosing the victim's other candidate rules it out with nothing to tell.
        return [
            self.links.path(start, self.victim)
            for start in starts
            if self.links.other[start] != self.victim
        ]

    def _losses(self, path: list[int]) -> list[tuple[int, int]]:
        """Each choice, with the candidate that it must rule out for the chain to go on."""
        onward = [(choice, self.links.other[forced]) for choice, forced in pairwise(path)]
        return [*onward, (path[-1], self.victim)]

    def _cages(self) -> list[int]:
        links = self.links
        return [
            links.position.cage_of[links.split(choice)[0]].index
            for path in self.paths
            for choice, lost in self._losses(path)
            if links.shared_line(choice, lost) is None
        ]

    def premises(self) -> Candidates:
        links, position = self.links, self.links.position
        cells = [links.split(choice)[0] for path in self.paths for choice in path]
        cells += [cell for index in self._cages() for cell in position.cages[index].cells]
        return dict.fromkeys(cells, position.every)

    def tell(self, marks: Marks) -> Account:
        links, size = self.links, self.links.size
        cell, low = links.split(self.start)
        name, high = name_of(cell, size), links.split(links.other[self.start])[1]
        cases = " ".join(self._tell_path(path) for path in self.paths)
        ending = "Either way," if len(self.paths) == 2 else "That contradicts itself, so"
        reason = f"Cell {name} is {links.values[low]} or {links.values[high]}. {cases} {ending}"
        nudge = f"Cell {name} has two candidates. Follow what each forces in other such cells."
        cells = [links.split(choice)[0] for path in self.paths for choice in path]
        return Account(reason, nudge, cells, self._cages())

    def _tell_path(self, path: list[int]) -> str:
        links, size = self.links, self.links.size
        effects = []
        for (choice, lost), forced in zip(self._losses(path), [*path[1:], None], strict=True):
            cell, digit = links.split(lost if forced is None else forced)
            verb = "is not" if forced is None else "is"
            effects.append(
                f"{name_of(cell, size)} {verb} {links.values[digit]} ({self._cause(choice, lost)})"
            )
        return f"If it is {links.values[links.split(path[0])[1]]}, then {', so '.join(effects)}."

    def _cause(self, choice: int, lost: int) -> str:
        links, size = self.links, self.links.size
        cage = links.position.cage_of[links.split(choice)[0]]
        cell, digit = links.split(lost)
        if (line := links.shared_line(choice, lost)) is not None:
            return f"{line_name(line, size)} has its {links.values[digit]}"
        if cell in cage.cells:
            return f"to make {cage.name}"
        marks = links.marks.copy()
        chosen, own = links.split(choice)
        marks[chosen] = 1 << own
        row, column = cell // size, size + cell % size
        line = row if cage.claimed(row, marks) >> digit & 1 else column
        return f"{cage.name} takes the {links.values[digit]} of {line_name(line, size)}"


def _forcing_chains(position: Position) -> Iterator[Deduction]:
    """The shortest chains: all the choices are followed one link further until two agree."""
    links = _Links(position)
    reach, told = links.rules_out, 0
    while True:
        for choice, other in links.other.items():
            if choice < other:
                for victim in bit_positions(reach[choice] & reach[other] & ~told):
                    told |= 1 << victim
                    chain = _Chain(links, choice, victim)
                    cell, digit = links.split(victim)
                    effort = position.marks[cell].bit_count()
                    yield Deduction({cell: 1 << digit}, effort, chain.premises, chain.tell)
        if told:
            return
        further = reach.copy()
        for choice, forced in links.forces.items():
            position.deadline.check()
            for other in forced:
                further[choice] |= reach[other]
        if further == reach:
            return
        reach = further


FORCING_CHAIN = Technique("forcing chain", EXPERT, 80, _forcing_chains)
