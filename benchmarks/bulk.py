"""Whole commands on many puzzles: rate, memory and the gain from a second job."""

import tempfile
from pathlib import Path
from statistics import median

from benchmarks.processes import CLI, Run, timed
from benchmarks.report import figure, table

FEW, MANY = 3000, 30_000


def measure() -> str:
    runs: dict[str, list[Run]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for count in FEW, MANY:
            data, text = Path(folder, f"{count}.jsonl"), Path(folder, f"{count}.txt")
            generate = ["generate", 6, "--count", count, "--seed", 1]
            commands = {
                "`generate`, JSON": [*generate, data],
                "`generate --distinct`, text": [*generate, "--distinct"],
                "`convert`, JSON to text": ["convert", data, "--to", "text", "-o", text],
                "`convert`, text to JSON": ["convert", text, "--to", "json"],
                "`check`": ["check", "--json", data],
            }
            for name, arguments in commands.items():
                runs.setdefault(name, []).append(timed([CLI, *arguments], watch_memory=True))
    rows = [
        [
            name,
            *[figure(x) for x in (few.seconds, many.seconds, many.seconds / few.seconds)],
            *[figure(x) for x in (few.peak_mib, many.peak_mib, many.peak_mib / few.peak_mib)],
        ]
        for name, (few, many) in runs.items()
    ]
    header = [
        "6×6 puzzles",
        f"{FEW:,}: s",
        f"{MANY:,}: s",
        "Ratio",
        f"{FEW:,}: MiB",
        f"{MANY:,}: MiB",
    ]

    count = 1500
    batch = [CLI, "generate", 9, "--count", count, "--seed", 1, "--format", "json", "--jobs"]
    pairs = [(timed([*batch, 1]).seconds, timed([*batch, 2]).seconds) for _ in range(3)]
    gain = median(one / two for one, two in pairs)
    hours = {
        6: runs["`generate`, JSON"][1].seconds / MANY * 1e7 / 3600,
        9: median(one for one, _ in pairs) / count * 1e7 / 3600,
    }
    return (
        f"{table([*header, 'Ratio'], rows)}\n"
        f"Two jobs generate 9×9s {figure(gain)} times as fast as one. At these rates ten million "
        f"graded puzzles cost {figure(hours[6])} core-hours at 6×6, "
        f"and {figure(hours[9])} at 9×9.\n"
    )
