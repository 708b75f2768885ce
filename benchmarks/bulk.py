"""Whole commands on many puzzles, beside the earlier releases: rate, memory and a second job."""

import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks import keen
from benchmarks.harness import ROOT
from benchmarks.processes import MODULE, RELEASES, Run, running, timed, unpacked
from benchmarks.report import figure, table
from kenken_cp import dumps

FEW, MANY = 1000, 10_000
CHECKED, DIFFERENT = 100_000, 5000
SHORT_COUNTS = 30, 100, 300, 1000
TURNS = 9


def measure() -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sources = {release: unpacked(release) for release in RELEASES}
        parts = (
            _long_check(folder, sources),
            _short_checks(folder, sources),
            _growth(folder),
        )
    return "\n".join([*parts, _second_job()])


def _long_check(folder: Path, sources: dict[str, Path]) -> str:
    path = folder / "long.jsonl"
    timed(
        [*MODULE, "generate", 9, path, "--count", DIFFERENT, "--seed", 1, "--jobs", 0],
        **running(ROOT),
    )
    path.write_text("".join(islice(cycle(path.read_text().splitlines(keepends=True)), CHECKED)))
    ways = {
        "0.2.0": ([], running(sources["0.2.0"])),
        "One job": ([], running(ROOT)),
        "Two jobs": (["--jobs", 2], running(ROOT)),
    }
    runs = [
        timed([*MODULE, "check", "--json", path, *options], watch_memory=True, **how)
        for options, how in ways.values()
    ]
    rows = [
        [name, figure(run.seconds), figure(runs[0].seconds / run.seconds), figure(run.peak_mib)]
        for name, run in zip(ways, runs, strict=True)
    ]
    return table([f"`check --json` on {CHECKED:,} 9×9s", "s", "Times as fast", "Peak MiB"], rows)


def _short_checks(folder: Path, sources: dict[str, Path]) -> str:
    """Here the choice of when to load the compiled engine decides the time."""
    mixed = [
        puzzle
        for start in range(keen.PER_LEVEL)
        for puzzle in keen.puzzles()[start :: keen.PER_LEVEL]
    ]
    ways, rows = [*map(running, sources.values()), running(ROOT)], []
    for format in "keen", "json":
        for count in SHORT_COUNTS:
            path = folder / f"short.{format}"
            path.write_text(
                "".join(dumps(puzzle, format) for puzzle in islice(cycle(mixed), count))
            )
            command = [*MODULE, "check", "--json", path]
            turns = [[timed(command, **how).seconds for how in ways] for _ in range(TURNS)]
            *earlier, now = map(median, zip(*turns, strict=True))
            rows.append(
                [f"{count:,}, as {format}", *map(figure, [*earlier, now, now / min(earlier)])]
            )
    header = [*(f"{release}: s" for release in sources), "Now: s", "Share of the faster"]
    return table(["`check` on Keen's 9×9s", *header], rows)


def _growth(folder: Path) -> str:
    runs: dict[str, list[Run]] = {}
    for count in FEW, MANY:
        data, text = folder / f"{count}.jsonl", folder / f"{count}.txt"
        generate = ["generate", 6, "--count", count, "--seed", 1]
        commands = {
            "`generate`, JSON": [*generate, data],
            "`generate --distinct`, text": [*generate, "--distinct"],
            "`convert`, JSON to text": ["convert", data, "--to", "text", "-o", text],
            "`convert`, text to JSON": ["convert", text, "--to", "json"],
            "`check`": ["check", "--json", data],
        }
        for name, arguments in commands.items():
            run = timed([*MODULE, *arguments], watch_memory=True, **running(ROOT))
            runs.setdefault(name, []).append(run)
    rows = [
        [name, *map(figure, [few.seconds, many.seconds, few.peak_mib, many.peak_mib])]
        for name, (few, many) in runs.items()
    ]
    seconds = f"{FEW:,}: s", f"{MANY:,}: s"
    return table(["6×6 puzzles", *seconds, f"{FEW:,}: MiB", f"{MANY:,}: MiB"], rows)


def _second_job() -> str:
    count = FEW
    batch = [*MODULE, "generate", 9, "--count", count, "--seed", 1, "--format", "json", "--jobs"]
    pairs = [[timed([*batch, jobs], **running(ROOT)).seconds for jobs in (1, 2)] for _ in range(3)]
    gain = median(one / two for one, two in pairs)
    hours = median(one for one, _ in pairs) / count * 1e7 / 3600
    return (
        f"Two jobs generate 9×9s {figure(gain)} times as fast as one. At this rate ten million "
        f"graded 9×9s cost {figure(hours)} core-hours.\n"
    )
