"""Random puzzles, on which `auto` must agree with `sat` and with the tests' brute-force judge."""

import os
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, product

from benchmarks.report import table
from kenken_cp import Cage, Puzzle, check, dumps
from kenken_cp.core.puzzle import is_classic
from kenken_cp.engine.loader import compile_kernels
from tests.brute_force import solutions
from tests.strategies import caged, operators_for, random_digits, random_square

COUNT = 200_000
_CHUNK = 2000
_SIZES = (3, 3, 3, 4, 4, 4, 5, 5, 6)
_JUDGED_EVERY = 100
_STATUSES = ("none", "unique", "multiple")


def _squares(seed: int) -> list[tuple[list[list[int]], bool]]:
    """Latin squares, and whether each is for variants. Small ones are commoner, to save time."""
    rng, squares = random.Random(f"squares {seed}"), []
    for size, is_variant in product(_SIZES, (False, True)):
        digits = random_digits(size, rng) if is_variant else range(1, size + 1)
        square = [[digits[digit - 1] for digit in row] for row in random_square(size, rng)]
        squares.append((square, is_variant))
    return squares


def _puzzle(rng: random.Random, square: list[list[int]], is_variant: bool) -> Puzzle:
    """Cages on a shuffle of the square. One puzzle in three has a clue changed."""
    columns = list(zip(*rng.sample(square, len(square)), strict=True))
    made = caged(rng.sample(columns, len(columns)), rng, rng.randint(2, 4), True, is_variant)
    cages = list(made.cages)
    if rng.random() < 1 / 3:
        index = rng.randrange(len(cages))
        cells, target = cages[index].cells, cages[index].target + rng.randint(-2, 2)
        op = rng.choice(operators_for(len(cells), made.digits))
        cages[index] = Cage(op, target if made.digits[0] < 0 else abs(target), cells)
    return Puzzle(made.size, cages, digits=made.digits)


def _verdict(status: str, grids: tuple) -> tuple:
    return status, grids if status == "unique" else ()


def _compare(seeds: range) -> Counter[str]:
    counts: Counter[str] = Counter()
    rng, squares = random.Random(seeds.start), _squares(seeds.start)
    for seed in seeds:
        puzzle = _puzzle(rng, *rng.choice(squares))
        results = [check(puzzle, backend=name, diagnose=False) for name in ("auto", "sat")]
        verdicts = {_verdict(result.status, result.solutions) for result in results}
        if seed % _JUDGED_EVERY == 0:
            grids = tuple(islice(solutions(puzzle), 2))
            verdicts.add(_verdict(_STATUSES[len(grids)], grids))
            counts["judged"] += 1
        counts[results[0].status] += 1
        counts["variants"] += not is_classic(puzzle)
        if len(verdicts) > 1 or results[0].status == "unknown":
            counts["disagreements"] += 1
            print(dumps(puzzle, "json"), end="", flush=True)
    return counts


def measure(count: int = COUNT) -> str:
    compile_kernels()
    chunks = [range(start, min(start + _CHUNK, count)) for start in range(0, count, _CHUNK)]
    counts: Counter[str] = Counter()
    with ProcessPoolExecutor(os.cpu_count()) as workers:
        for chunk, found in zip(chunks, workers.map(_compare, chunks), strict=True):
            counts += found
            print(f"{chunk.stop:,}: {dict(counts)}", end="\r", file=sys.stderr)
    columns = {
        "Variants": "variants",
        "No solution": "none",
        "Unique": "unique",
        "Several": "multiple",
        "Also judged by brute force": "judged",
        "Disagreements": "disagreements",
    }
    row = [f"{number:,}" for number in [count, *(counts[key] for key in columns.values())]]
    return table(["Puzzles", *columns], [row])
