"""How many puzzles are read exactly from pictures, and what a whole `solve` of one costs."""

import io
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

import pypdfium2
from PIL import Image, ImageOps

from benchmarks import keen
from benchmarks.harness import SHARED
from benchmarks.processes import timed
from benchmarks.renderer.apps import in_progress, screenshot
from benchmarks.renderer.photos import on_a_page, photo
from benchmarks.renderer.styles import Style, random_style
from benchmarks.report import Row, figure, table
from kenken_cp import Cage, Puzzle, dumps, generate, write_book
from kenken_cp.api.job_files import OpenFile
from kenken_cp.api.loading import read_source
from kenken_cp.api.rendering import render_png
from kenken_cp.core.rules import as_rules, with_rules
from kenken_cp.formats.reading import ReadOptions

APPS = 21
PRINTS = 7
# The reader was tuned on seeds below this one.
FIRST_SEED = 10_000

_COLUMNS = ["Puzzles", "Exact", "Exact, with a warning", "Refused"]
_COLUMNS += ["Wrong, with a warning", "Wrong, with none", "Seconds a puzzle"]

# A file, and the puzzles in it.
Sample = tuple[bytes, list[Puzzle]]


def shared_pictures(prefix: str, folder: str = "pictures") -> Iterator[Sample]:
    """Those whose names start so. An illegible photo has no puzzle."""
    for line in (SHARED / folder / "expected.jsonl").read_text().splitlines():
        record = json.loads(line)
        if record["file"].startswith(prefix):
            puzzles = [_expected(record["puzzle"], record.get("rules"))] if record["puzzle"] else []
            yield (SHARED / folder / record["file"]).read_bytes(), puzzles


def _expected(record: dict[str, Any], rules: str | None) -> Puzzle:
    cages = [Cage(cage["op"], int(cage["target"]), cage["cells"]) for cage in record["cages"]]
    return with_rules(Puzzle(record["size"], cages), as_rules(rules))


def _puzzles(count: int) -> list[Puzzle]:
    return [
        generate(3 + k % 7, seed=FIRST_SEED + k, hide_operators=k % 10 == 3) for k in range(count)
    ]


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _apps() -> Iterator[Sample]:
    for seed, puzzle in enumerate(_puzzles(APPS), FIRST_SEED):
        rng = Random(seed)
        game = in_progress(puzzle, rng) if seed % 2 else puzzle
        yield _png(screenshot(game, random_style(rng), rng)), [puzzle]


def _book(puzzles: list[Puzzle], folder: Path) -> Sample:
    write_book(folder / "book.pdf", puzzles, per_page=4, guide=False)
    return (folder / "book.pdf").read_bytes(), puzzles


def _keen_print(puzzles: list[Puzzle], layout: str) -> Sample:
    ids = "".join(dumps(puzzle, "keen") for puzzle in puzzles).encode()
    script = subprocess.check_output([keen.PROGRAM, "--print", layout], input=ids)
    return subprocess.check_output(["ps2pdf", "-", "-"], input=script), puzzles


def _photos(prints: Iterable[Sample]) -> Iterator[Sample]:
    for seed, (data, puzzles) in enumerate(prints, FIRST_SEED):
        rng = Random(seed)
        if data.startswith(b"%PDF"):
            image = pypdfium2.PdfDocument(data)[0].render(5).to_pil().convert("RGB")
        else:
            image = Image.open(io.BytesIO(data)).convert("RGB")
        grid = ImageOps.expand(image.crop(ImageOps.invert(image).getbbox()), 6, "white")
        side = rng.randint(800, 1200)
        yield photo(on_a_page(ImageOps.contain(grid, (side, side)), rng), rng), puzzles


def _score(name: str, samples: Iterable[Sample]) -> Row:
    counts: Counter[str] = Counter()
    seconds = 0.0
    for data, puzzles in samples:
        began = perf_counter()
        items = list(read_source(OpenFile(io.BytesIO(data), name), ReadOptions()))
        seconds += perf_counter() - began
        # What a killer is expected to be does not list its givens.
        read = [replace(item, givens=None) for item in items if isinstance(item, Puzzle)]
        if read and not puzzles:  # an illegible photo should be refused
            counts["wrong" if all(each.warnings for each in read) else "silent"] += 1
        for puzzle in puzzles:
            # A book also shows a worked example, which is not among its puzzles.
            others = [p for p in read if p not in puzzles and (len(read) == 1 or p.grid is None)]
            if puzzle in read:
                counts["warned" if read[read.index(puzzle)].warnings else "exact"] += 1
            elif others:
                counts["wrong" if all(each.warnings for each in others) else "silent"] += 1
            else:
                counts["refused"] += 1
    total = counts.total()
    exact = f"{(counts['exact'] + counts['warned']) / total:.0%}"
    rest = [counts[outcome] for outcome in ("warned", "refused", "wrong", "silent")]
    return [name, total, exact, *rest, figure(seconds / total)]


def _process(*arguments: object) -> Row:
    runs = [timed([sys.executable, *arguments], watch_memory=True) for _ in range(5)]
    return [figure(median(run.seconds for run in runs)), figure(max(run.peak_mib for run in runs))]


def _whole_process(folder: Path) -> str:
    path, style = folder / "phone.png", Style(cell_pixels=120, window="phone")
    screenshot(generate(9, seed=FIRST_SEED), style, Random(0)).save(path)
    rows = [
        ["`solve` of a 9×9 phone screenshot", *_process("-m", "kenken_cp", "solve", path)],
        ["Only importing `cp_model`", *_process("-c", "from ortools.sat.python import cp_model")],
    ]
    return table(["Process", "Seconds", "Peak MiB"], rows)


def measure() -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ours = _puzzles(PRINTS)
        shown = [each for each in ours if all(cage.op != "?" for cage in each.cages)]
        printed = list(shared_pictures("printed"))
        drawn = [(render_png(each, dpi=200), [each]) for each in ours]
        real: dict[str, Iterable[Sample]] = {
            "Photos of a book": shared_pictures("photos/", "real"),
            "Screenshots and illustrations": shared_pictures("screens/", "real"),
            "Killer sudokus": shared_pictures("killer/", "real"),
            "Mathdoku screenshots": shared_pictures("mathdoku"),
            "Other programs, and a 19×19 PDF": shared_pictures("other"),
        }
        rendered: dict[str, Iterable[Sample]] = {
            "Printed boards": printed,
            "Handwritten boards": shared_pictures("handwritten"),
            "Our own book": [_book(ours, folder)],
            "Keen's `--print`": [_keen_print(shown, "2x3")],
            "Simulated apps": _apps(),
            "Simulated photos of those prints": _photos(
                [*printed[::3], *drawn, *(_keen_print([each], "1x1") for each in shown)]
            ),
        }
        tables = [
            table([title, *_COLUMNS], [_score(name, samples) for name, samples in sets.items()])
            for title, sets in {"Real pictures": real, "Rendered or simulated": rendered}.items()
        ]
        return "\n".join([*tables, _whole_process(folder)])
