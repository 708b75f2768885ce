"""Run the benchmarks and print their tables. With --update, rewrite those in docs/benchmarks.md."""

import argparse
import re
from importlib import import_module

from benchmarks.harness import ROOT
from kenken_cp.engine.loader import compile_kernels
from kenken_cp.runtime.files import atomic_write

SUITES = (
    "solving",
    "killer",
    "commands",
    "agreement",
    "certificates",
    "large_cages",
    "generating",
    "typos",
    "pictures",
    "bulk",
    "service",
)
PAGE = ROOT / "docs" / "benchmarks.md"


def _update_page(suite: str, tables: str) -> None:
    between = re.compile(rf"(?<=<!-- {suite} -->\n).*?(?=<!-- end -->)", re.S)
    page, count = between.subn(lambda _: tables, PAGE.read_text(encoding="utf-8"), count=1)
    if count != 1:
        raise SystemExit(f"{PAGE} has no place for {suite}")
    with atomic_write(PAGE) as stream:
        stream.write(page.encode())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"some of {', '.join(SUITES)}; all by default")
    parser.add_argument("--update", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"unknown suite {min(unknown)}")
    compile_kernels()
    for suite in options.suites or SUITES:
        tables = import_module(f"benchmarks.{suite}").measure()
        print(f"## {suite}\n\n{tables}", flush=True)
        if options.update:
            _update_page(suite, tables)


main()
