"""A whole book of 300 puzzles, against only generating and grading the same puzzles."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time

from benchmarks.report import Row, figure, table
from kenken_cp import grade, write_book
from kenken_cp.publishing.sections import parse_sections, section_puzzles

SEED = 1
ROUNDS = 3
MIXED = ("4:easy:100", "6:medium:100", "9:hard:60", "6:expert:30", "6:extreme:10")
SMALL = ("4:easy:150", "5:easy:100", "6:medium:50")
BOOKS = {
    "Five levels, 4×4 to 9×9": (MIXED, False),
    "Easy and medium, 4×4 to 6×6": (SMALL, False),
    "The same in large print": (SMALL, True),
}


def _cpu_seconds(work: Callable[[], None]) -> float:
    began = process_time()
    work()
    return process_time() - began


def _generate_and_grade(sections: tuple[str, ...]) -> None:
    for puzzle in section_puzzles(parse_sections(sections), SEED):
        assert grade(puzzle).status == "unique"


def _plan_text(sections: tuple[str, ...]) -> str:
    tables = [
        '[[section]]\nsize = {}\nlevel = "{}"\ncount = {}\n'.format(*section.split(":"))
        for section in sections
    ]
    return "".join([f'title = "Cages"\npaper = "6x9"\nseed = {SEED}\n', *tables])


def measure() -> str:
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as folder:
        plan, book = Path(folder, "book.toml"), Path(folder, "book.pdf")
        for name, (sections, large_print) in BOOKS.items():
            plan.write_text(_plan_text(sections), encoding="utf-8")
            whole = partial(write_book, book, plan=plan, large_print=large_print)
            alone = partial(_generate_and_grade, sections)
            whole()  # so that neither side pays for imports, or finds the caches colder
            pairs = [(_cpu_seconds(alone), _cpu_seconds(whole)) for _ in range(ROUNDS)]
            seconds = [figure(median(side)) for side in zip(*pairs, strict=True)]
            rows.append([name, *seconds, figure(median(b / a for a, b in pairs))])
    return table(
        ["300 puzzles at 6x9", "Generate and grade: s", "The whole book: s", "Ratio"], rows
    )
