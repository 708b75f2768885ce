"""Forcing chains: whichever of its two candidates a cell holds, some other candidate goes.

A candidate is numbered cell * size + index, and a *choice* is one of a cell that has two. A choice
rules out candidates in its lines and through its cage. Where that leaves another such cell with one
candidate, it forces that choice, and so on. Each link rests on the one before alone, which is what
sets a chain apart from a trial.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from kenken_cp.logic.cage_view import CageView
from kenken_cp.logic.deduction import Argument, Deduction, Sentence, Technique
from kenken_cp.logic.levels import EXPERT
from kenken_cp.logic.marks import Candidates, Marks, in_cells, lines_through
from kenken_cp.logic.notes import Notes
from kenken_cp.logic.position import Position
from kenken_cp.logic.ways import any_way, ways_among
from kenken_cp.logic.wording import digit_at, either, line_name, name_of, the_cage
from kenken_cp.model.masks import bit_positions, indices_in, lines_of


@lru_cache(maxsize=4)
def _line_ones(size: int) -> list[int]:
    """Multiplying a mask by one of these gives those candidates in every cell of that line."""
    return [sum([1 << cell * size for cell in line]) for line in lines_of(size)]


def _with_choice(marks: Marks, cell: int, index: int) -> Marks:
    chosen = marks.copy()
    chosen[cell] = 1 << index
    return chosen


def _ruled_out_by(cage: CageView, cell: int, index: int, marks: Marks) -> int:
    """Among all the candidates of an empty grid."""
    size, line_ones = cage.size, _line_ones(cage.size)
    if cage.fillings is None:
        # Bounds do not work backwards as fillings do, so such a link would not be monotone.
        row, column = lines_through(cell, size)
        return (line_ones[row] ^ line_ones[column]) << index | (
            cage.digits.every ^ 1 << index
        ) << cell * size
    narrowed = cage.under(_with_choice(marks, cell, index)).narrowed
    if narrowed is None:
        return -1
    ruled_out = kept = 0
    for line, claimed in narrowed[1]:
        ruled_out |= claimed * line_ones[line]
    for own, mask in zip(cage.cells, narrowed[0], strict=True):
        ruled_out |= cage.digits.every << own * size
        kept |= mask << own * size
    return ruled_out ^ kept


class _Links:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.size = size = position.size
        self.marks = marks = position.marks.copy()
        candidates = sum([mask << cell * size for cell, mask in enumerate(marks)])
        self.other: dict[int, int] = {}
        self.rules_out: dict[int, int] = {}
        for cell, mask in enumerate(marks):
            if mask.bit_count() == 2:
                position.deadline.check()
                low, high = indices_in(mask)
                cage = position.cage_of(cell)
                memo = position.states[cage].memo
                for index, other in (low, high), (high, low):
                    choice = cell * size + index
                    if (key := (_Links, choice)) not in memo:
                        memo[key] = _ruled_out_by(cage, cell, index, marks)
                    self.rules_out[choice] = candidates & memo[key]
                    self.other[choice] = cell * size + other
        choices = sum([1 << choice for choice in self.other])
        self.forces = {
            choice: [self.other[lost] for lost in bit_positions(ruled_out & choices)]
            for choice, ruled_out in self.rules_out.items()
        }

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
        (cell, index), (other_cell, other_index) = self.split(choice), self.split(lost)
        shared = set(lines_through(cell, self.size)) & set(lines_through(other_cell, self.size))
        return min(shared) if shared and index == other_index else None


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

    def premises(self) -> Candidates:
        links, cells = self.links, []
        for path in self.paths:
            for choice, lost in self._losses(path):
                cells.append(cell := links.split(choice)[0])
                if links.shared_line(choice, lost) is None:
                    cells += links.position.cage_of(cell).cells
        return in_cells(cells, links.position.every)

    def tell(self, notes: Notes, _: Candidates) -> list[Argument]:
        links, size, digits = self.links, notes.size, notes.digits
        cell = links.split(self.start)[0]
        name = name_of(cell, size)
        sentences = [Sentence(f"Cell {name} is {either(links.marks[cell], digits)}.", [cell])]
        for path in self.paths:
            for place, (choice, lost) in enumerate(self._losses(path)):
                word = "And if" if place else "If instead" if len(sentences) > 1 else "If"
                sentences.append(self._link(word, choice, lost, place == len(path) - 1))
        victim, index = links.split(self.victim)
        conclusion = f"{name_of(victim, size)} cannot be {digit_at(index, digits)}."
        ending = "Either way," if len(self.paths) == 2 else "That is a contradiction, so"
        sentences.append(Sentence(f"{ending} {conclusion}", [victim]))
        nudge = f"Cell {name} has two candidates. Follow what each forces in other such cells."
        return [Argument(sentences, nudge, {victim: 1 << index})]

    def _link(self, word: str, choice: int, lost: int, is_last: bool) -> Sentence:
        links, size, digits = self.links, self.links.size, self.links.position.digits
        (cell, index), (other, lost_index) = links.split(choice), links.split(lost)
        start = f"{word} {name_of(cell, size)} is {digit_at(index, digits)},"
        lost_digit = digit_at(lost_index, digits)
        effect = f"is not {lost_digit}"
        if not is_last:
            effect = f"is {either(links.marks[other] ^ 1 << lost_index, digits)}, not {lost_digit}"
        name = name_of(other, size)
        if (line := links.shared_line(choice, lost)) is not None:
            return Sentence(
                f"{start} then {name} in {line_name(line, size)} {effect}.", [cell, other]
            )
        cage = links.position.cage_of(cell)
        state = cage.under(_with_choice(links.marks, cell, index))
        ways = ways_among(cage.fillings, state.live, most=3)
        facts = [f"is {any_way(cage, ways)}"] if ways else []
        if other not in cage.cells:
            line = next(i for i in lines_through(other, size) if state.claimed(i) >> lost_index & 1)
            facts.append(f"takes the {lost_digit} of {line_name(line, size)}")
        fact = " and ".join(facts) or "has fewer ways"
        text = f"{start} {the_cage(cage)} {fact}, so {name} {effect}."
        return Sentence(text, [*cage.cells, other], [cage])


def _forcing_chains(position: Position) -> Iterator[Deduction]:
    """The shortest chains: all the choices are followed one link further until two agree."""
    links = _Links(position)
    pairs = [(choice, other) for choice, other in links.other.items() if choice < other]
    reach, told = links.rules_out, 0
    while True:
        for choice, other in pairs:
            if victims := reach[choice] & reach[other] & ~told:
                told |= victims
                for victim in bit_positions(victims):
                    chain = _Chain(links, choice, victim)
                    cell, index = links.split(victim)
                    effort = position.marks[cell].bit_count()
                    yield Deduction({cell: 1 << index}, effort, chain.premises, chain.tell)
        if told:
            return
        position.deadline.check()
        further = reach.copy()
        for choice, forced in links.forces.items():
            for other in forced:
                further[choice] |= reach[other]
        if further == reach:
            return
        reach = further


FORCING_CHAIN = Technique("forcing chain", EXPERT, 80, _forcing_chains)
