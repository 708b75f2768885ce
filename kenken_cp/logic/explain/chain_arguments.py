"""A forcing chain, link by link. Each link is a condition, and so holds by itself."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from kenken_cp.logic.explain.arguments import Argument, ruling_out
from kenken_cp.logic.explain.cage_ways import ways_in
from kenken_cp.logic.explain.notes import Notes
from kenken_cp.logic.facts import Fact
from kenken_cp.logic.ladder import Trial
from kenken_cp.logic.marks import Candidates, Marks, alike, common, covers, in_cells
from kenken_cp.logic.techniques.chains import Chain, Links, with_choice
from kenken_cp.logic.techniques.deduction import Move
from kenken_cp.model.masks import bit_positions, indices_in

_MOST_WAYS_SHOWN = 3
_FORCING = {
    "house removes": "house forces",
    "cage removes": "cage forces",
    "claim removes": "claim forces",
}


def victims_of(chain: Chain, marks: Marks) -> Candidates:
    """All that the ends of both its paths rule out, for a reader who has these marks."""

    def is_plain(choice: int, victim: int) -> bool:
        cells = links.layout.cage_of(links.split(choice)[0]).cells
        is_known = not any(marks[cell] & ~links.marks[cell] for cell in cells)
        return is_known or links.shared_house(choice, victim) is not None

    links, paths = chain.links, chain.paths()
    victims = dict(chain.removed)
    if len(paths) == 2:
        for victim in bit_positions(links.rules_out[paths[0][-1]] & links.rules_out[paths[1][-1]]):
            cell, index = links.split(victim)
            if all(is_plain(path[-1], victim) for path in paths):
                victims[cell] = victims.get(cell, 0) | 1 << index
    return victims


def with_chains_merged(moves: Sequence[Move]) -> list[Move]:
    """A chain also takes on what later ones remove, if its own links rule that out too."""
    merged = list(moves)
    for number, move in enumerate(moves):
        if isinstance(move.deduction, Chain):
            victims = victims_of(move.deduction, move.deduction.links.marks)
            goal = dict(move.deduction.removed)
            for later in moves[number + 1 :]:
                if isinstance(later.deduction, Trial):
                    break
                if isinstance(later.deduction, Chain) and covers(victims, later.deduction.removed):
                    goal |= {c: m | goal.get(c, 0) for c, m in later.deduction.removed.items()}
            merged[number] = move._replace(goal=goal)
    return merged


def chain_argument(chain: Chain, goal: Candidates, notes: Notes) -> Argument:
    links, paths = chain.links, chain.paths()
    goal = common(goal, victims_of(chain, notes.marks))
    cell, index = links.split(paths[0][0])
    if len(paths) == 2:
        mask = links.marks[cell]
        facts = [Fact("follow both", [cell], mask)]
        ending = Fact("either way", [cell], mask, premises={cell: notes.every ^ mask})
    else:
        facts, ending = [], Fact("rules itself out", [cell], 1 << index)
    cards = []
    for path in paths:
        facts += [_forcing(links, choice, forced) for choice, forced in pairwise(path)]
        facts += _links(links, path[-1], goal)
        cards += [facts[start : start + 2] for start in range(0, len(facts), 2)]
        facts = []
    return ruling_out([*cards, [ending]], goal)


def _forcing(links: Links, choice: int, forced: int) -> Fact:
    cell, index = links.split(forced)
    (fact,) = _links(links, choice, {cell: links.marks[cell] ^ 1 << index})
    return fact._replace(
        kind=_FORCING[fact.kind],
        values=[links.layout.digits.values[index]],
        premises=fact.premises | {cell: links.layout.digits.every},
    )


def _links(links: Links, choice: int, lost: Candidates) -> Iterator[Fact]:
    """How a choice rules these candidates out: those that go for one reason come together."""
    layout, (cell, index) = links.layout, links.split(choice)
    cage, every = layout.cage_of(cell), layout.digits.every
    state = cage.under(with_choice(links.marks, cell, index))
    reasons: dict[tuple[str, int | None], Candidates] = {}
    for other, mask in lost.items():
        for each in indices_in(mask):
            house = links.shared_house(choice, other * layout.size + each)
            kind = "house removes" if house is not None else "cage removes"
            if house is None and other not in cage.cells:
                kind = "claim removes"
                house = next(h for h in layout.houses_of[other] if state.claimed(h) >> each & 1)
            same = reasons.setdefault((kind, house), {})
            same[other] = same.get(other, 0) | 1 << each
    ways = ways_in(cage, cage.cells, state.live) if cage.fillings else []
    for (kind, house), candidates in reasons.items():
        for mask, others in alike(candidates).items():
            houses = () if house is None else (house,)
            fact = Fact(kind, [cell], 1 << index, houses, other_cells=others, other_digits=mask)
            if kind == "house removes":
                yield fact._replace(premises={cell: every})
            else:
                shown = ways if len(ways) <= _MOST_WAYS_SHOWN else ()
                yield fact._replace(cages=[cage], ways=shown, premises=in_cells(cage.cells, every))
