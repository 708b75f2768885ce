"""Forcing chains: whichever of its two candidates a cell holds, some other candidate goes.

A *choice* is one candidate of a cell that has two, known by its bit's place in the board. A choice
rules out candidates in its lines and through its cage. Where that leaves another such cell with one
candidate, it forces that choice, and so on. Each link rests on the one before alone, which is what
sets a chain apart from a trial.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from kenken_cp.logic.deduction import Account, Candidates, Deduction, Marks, Technique
from kenken_cp.logic.levels import EXPERT
from kenken_cp.logic.position import Position
from kenken_cp.logic.wording import line_name, name_of
from kenken_cp.model.fillings import bit_positions, digits_in


class _Links:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.layout = layout = position.propagator.layout
        self.marks = position.marks.copy()
        board = layout.pack(self.marks)
        self.other: dict[int, int] = {}
        for cell, digits in enumerate(position.marks):
            if digits.bit_count() == 2:
                low, high = (cell * layout.cell_width + digit for digit in digits_in(digits))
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
        if cage.fillings is not None:
            return board & ~cage.placed[board & cage.placed.mask ^ rejected]
        # Bounds do not work backwards as fillings do, so a link through them would not be monotone.
        row, column = divmod(cell, self.layout.size)
        lines = self.layout.line_ones[row] ^ self.layout.line_ones[self.layout.size + column]
        return board & lines << digit | rejected

    def split(self, candidate: int) -> tuple[int, int]:
        return divmod(candidate, self.layout.cell_width)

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
        size = self.layout.size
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
        return dict.fromkeys(cells, position.digits)

    def tell(self, marks: Marks) -> Account:
        links, size = self.links, self.links.layout.size
        cell, low = links.split(self.start)
        name, high = name_of(cell, size), links.split(links.other[self.start])[1]
        cases = " ".join(self._tell_path(path) for path in self.paths)
        ending = "Either way," if len(self.paths) == 2 else "That contradicts itself, so"
        reason = f"Cell {name} is {low} or {high}. {cases} {ending}"
        nudge = f"Cell {name} has two candidates. Follow what each forces in other such cells."
        cells = [links.split(choice)[0] for path in self.paths for choice in path]
        return Account(reason, nudge, cells, self._cages())

    def _tell_path(self, path: list[int]) -> str:
        links, size = self.links, self.links.layout.size
        effects = []
        for (choice, lost), forced in zip(self._losses(path), [*path[1:], None], strict=True):
            cell, digit = links.split(lost if forced is None else forced)
            verb = "is not" if forced is None else "is"
            effects.append(f"{name_of(cell, size)} {verb} {digit} ({self._cause(choice, lost)})")
        return f"If it is {links.split(path[0])[1]}, then {', so '.join(effects)}."

    def _cause(self, choice: int, lost: int) -> str:
        links, size = self.links, self.links.layout.size
        cage = links.position.cage_of[links.split(choice)[0]]
        cell, digit = links.split(lost)
        if (line := links.shared_line(choice, lost)) is not None:
            return f"{line_name(line, size)} has its {digit}"
        if cell in cage.cells:
            return f"to make {cage.name}"
        marks = links.marks.copy()
        chosen, own = links.split(choice)
        marks[chosen] = 1 << own
        row, column = cell // size, size + cell % size
        line = row if cage.claimed(row, marks) >> digit & 1 else column
        return f"{cage.name} takes the {digit} of {line_name(line, size)}"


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
