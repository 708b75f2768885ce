"""The player's jobs need only the standard library, and no thread or process, as in a browser."""

import subprocess
import sys

import pytest

from tests.support import ROOT

PROGRAM = """
import subprocess, sys, threading
from dataclasses import replace

class OnlyStandard:
    def find_spec(self, name, path=None, target=None):
        if name.partition(".")[0] not in {"kenken_cp", *sys.stdlib_module_names}:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

def refuse(*_, **__):
    raise RuntimeError("can't start new thread")

sys.meta_path.insert(0, OnlyStandard())
threading.Thread.start = subprocess.Popen.__init__ = refuse

import kenken_cp as kk

for options in {"difficulty": "hard"}, {"rules": "killer"}, {"regions": 9}:
    puzzle = kk.generate(6, seed=1, **options)
    assert kk.parse(kk.dumps(puzzle)) == kk.parse(kk.dumps(puzzle, "json")) == puzzle
    assert kk.check(puzzle).solutions == (puzzle.solution,)
    assert kk.grade(puzzle).level == kk.explain(puzzle).level
    assert kk.hint(puzzle, language="de").text and str(puzzle)

    right = next(cage for cage in puzzle.cages if cage.op == "+")
    typo = kk.Cage("+", right.target + 1, right.cells)
    cages = [typo if cage is right else cage for cage in puzzle.cages]
    result = kk.check(replace(puzzle, cages=cages, solution=None))
    assert result.status == "none" and result.conflict, result
    assert (cages.index(typo), right.target) in [(s.cage, s.target) for s in result.suspects]

assert kk.check(kk.generate(4, seed=1, unique=False, regions=3)).made_unique
"""


@pytest.mark.slow
def test_they_run_with_every_other_import_blocked():
    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
