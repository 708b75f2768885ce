"""How often `check` points at a clue that was mistyped."""

from dataclasses import replace
from random import Random
from time import perf_counter

from benchmarks import keen
from benchmarks.report import TIME_COLUMNS, Row, table, time_cells
from kenken_cp import Cage, Puzzle, check, generate

COUNT = 300


def mistype(cage: Cage, rng: Random) -> Cage:
    """One slip, each kind as often as the others. It may leave the clue as it was."""
    text, digit = str(cage.target), rng.choice("0123456789")
    at = rng.randrange(len(text))
    before, here, after = text[:at], text[at], text[at + 1 :]
    slips = [
        before + digit + after,
        before + after or text,
        before + rng.choice([digit + here, here + digit]) + after,
        before + after[:1] + here + after[1:],
        str(abs(cage.target + rng.choice([-1, 1]))),
    ]
    if rng.randrange(len(slips) + 1) == 0:
        return replace(cage, op=rng.choice("+-*/"))
    return replace(cage, target=int(rng.choice(slips)))


def _score(name: str, puzzles: list[Puzzle]) -> Row:
    rng = Random(name)
    first = among_three = restored = 0
    seconds = []
    for puzzle in puzzles:
        status = None
        while status != "none":
            cages = list(puzzle.cages)
            index = rng.randrange(len(cages))
            cages[index] = mistype(cages[index], rng)
            status = check(Puzzle(puzzle.size, cages), diagnose=False).status
        began = perf_counter()
        suspects = check(Puzzle(puzzle.size, cages)).suspects
        seconds.append(perf_counter() - began)
        original = puzzle.cages[index]
        proposals = [(suspect.cage, suspect.op, suspect.target) for suspect in suspects]
        first += index in [cage for cage, _, _ in proposals[:1]]
        among_three += index in [cage for cage, _, _ in proposals[:3]]
        restored += proposals[:1] == [(index, original.op, original.target)]
    shares = [f"{hits / len(puzzles):.1%}" for hits in (first, among_three, restored)]
    return [f"{name} ({len(puzzles)})", *shares, *time_cells(seconds)]


def measure() -> str:
    sets = {f"Ours {n}×{n}": [generate(n, seed=seed) for seed in range(COUNT)] for n in (6, 9)}
    rows = [_score(name, puzzles) for name, puzzles in {**sets, "Keen 9×9": keen.puzzles()}.items()]
    header = ["Set (puzzles)", "Right cage first", "Among three", "Original clue first"]
    return table([*header, *TIME_COLUMNS], rows)
