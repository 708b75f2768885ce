"""Certifying and verifying the shared puzzles."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.harness import SHARED
from benchmarks.report import figure, table, time_cells
from kenken_cp import check, parse, verify

SETS = "keen", "published"
_STEP = 4


class _Trial(NamedTuple):
    is_verified: bool
    certifying: float
    verifying: float
    proof_bytes: int


def _trial(line: str) -> _Trial:
    record = json.loads(line)
    with TemporaryDirectory() as folder:
        checked = check(parse(record), certificate=folder, diagnose=False)
        verified = verify(folder)
        proof_bytes = sum(path.stat().st_size for path in Path(folder).glob("*.drat"))
    is_verified = verified.verdict == record["expected"]["status"]
    return _Trial(is_verified, checked.seconds, verified.seconds, proof_bytes)


def measure() -> str:
    if not SHARED.is_dir():
        return "Not measured: the puzzles are not beside the checkout, in ../shared.\n"
    rows = []
    for name in SETS:
        lines = (
            (SHARED / "puzzles" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()[::_STEP]
        )
        verified, certifying, verifying, sizes = zip(*map(_trial, lines), strict=True)
        row = [name, f"{sum(verified)} of {len(lines)}"]
        for seconds in certifying, verifying:
            row += [time_cells(seconds)[1], figure(1000 * max(seconds))]
        rows.append([*row, figure(max(sizes) / 1000)])
    times = [f"{task}, {kind} ms" for task in ("Certify", "Verify") for kind in ("median", "worst")]
    return table(["Set", "Verified", *times, "Largest proof, kB"], rows)
