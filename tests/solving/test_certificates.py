import json
import os
import random
import shutil
import signal
import subprocess
from dataclasses import replace
from unittest.mock import Mock

import dratify
import psutil
import pytest
from hypothesis import given, settings
from pysat.solvers import Solver

from kenken_cp import Cage, LimitError, Puzzle, WriteError, check, dumps, generate, load, verify
from kenken_cp.encoders.plain import PlainCnf
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.certificates import proofs
from kenken_cp.solving.certificates.proofs import Flaw, formula_and_proof, require_refutation
from tests.brute_force import all_solutions
from tests.runtime.executors.processes import eventually, started
from tests.runtime.full_disk import files_limited_to
from tests.strategies import any_puzzles, any_sudokus
from tests.support import ROOT, drawn

TINY = drawn("ab bb", a="1", b="5+")
NONE = drawn("ab bb", a="1", b="4+")
MULTIPLE = drawn("aa aa", a="6+")


@pytest.fixture(scope="module")
def hard(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hard")
    assert check(load(ROOT / "data/hard-9x9.txt"), certificate=folder).status == "unique"
    return folder


@pytest.fixture
def folder(hard, tmp_path):
    return shutil.copytree(hard, tmp_path / "proof")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def edit(path, change):
    path.write_text(change(path.read_text()))


def edit_record(folder, change):
    record = json.loads((folder / "puzzle.json").read_text())
    change(record)
    (folder / "puzzle.json").write_text(json.dumps(record))


@given(any_puzzles(max_size=4, largest_cage=6, variants=True) | any_sudokus(max_size=4))
def test_the_plain_cnf_has_exactly_the_solutions(puzzle):
    cnf, size = PlainCnf(puzzle, None), puzzle.size
    with Solver(bootstrap_with=cnf.clauses) as solver:
        found = [[x for x in model[: size**3] if x > 0] for model in solver.enum_models()]
    assert sorted(found) == sorted(
        [cnf.variable((r, c), grid[r][c]) for r in range(size) for c in range(size)]
        for grid in all_solutions(puzzle)
    )


@settings(max_examples=40)
@given(any_puzzles(max_size=4, variants=True) | any_sudokus(max_size=4))
def test_every_proof_replays(tmp_path, puzzle):
    *others, blocked = [*all_solutions(puzzle)] or [None]
    if others:
        with pytest.raises(RuntimeError, match="has a solution"):
            formula_and_proof(puzzle, blocked, Deadline(60))
        return
    formula, proof = formula_and_proof(puzzle, blocked, Deadline(60))
    (tmp_path / "formula.cnf").write_text(formula)
    (tmp_path / "proof.drat").write_text(proof)
    require_refutation(tmp_path, puzzle, blocked, Deadline(60))
    (tmp_path / "proof.drat").write_text(proof.removesuffix("0\n"))
    with pytest.raises(Flaw, match="ends before the empty clause"):
        require_refutation(tmp_path, puzzle, blocked, Deadline(60))


def test_the_checker_refutes_no_satisfiable_formula():
    """Each step that it lets pass is kept, so these proofs get as far as any can."""
    rng, passed = random.Random(1), 0

    def clause(least):
        return [rng.choice([v, -v]) for v in rng.sample(range(1, 7), rng.randint(least, 3))]

    for _ in range(150):
        clauses = [clause(2) for _ in range(12)]
        with Solver(bootstrap_with=clauses) as solver:
            if not solver.solve():
                continue
        formula = dratify.CNF()
        formula.extend([map(dratify.from_dimacs, each) for each in clauses])
        checker = dratify.DRATChecker(formula, check_rat=False)
        for _ in range(60):
            step = ("d", rng.choice(clauses)) if rng.random() < 0.1 else ("a", clause(1))
            passed += checker.check_step(step[0], list(map(dratify.from_dimacs, step[1])))
        assert not checker.check_step("a", [])
    assert passed > 1000


@pytest.mark.parametrize(
    ("puzzle", "verdict", "code"),
    [
        (generate(5, seed=1, digits="0..4", ops="+-%^|"), "unique", 0),
        (NONE, "none", 1),
        (MULTIPLE, "multiple", 4),
    ],
)
def test_each_verdict_is_certified_in_place_of_an_older_one(run, folder, puzzle, verdict, code):
    (folder / "mine.txt").write_text(dumps(puzzle))
    checked = run("check", folder / "mine.txt", "--certificate", folder)
    assert checked.code == code and f"written to {folder}" in checked.out
    proof = set() if verdict == "multiple" else {"formula.cnf", "proof.drat"}
    assert set(contents(folder)) == {"mine.txt", "puzzle.json"} | proof
    assert load(folder / "puzzle.json") == puzzle
    verified = run("verify", folder, "--json")
    assert (verified.code, verified.records[0]["verdict"]) == (0, verdict)


@pytest.mark.parametrize("verdict", ["unique", "none"])
def test_a_certificate_written_by_0_2_0_holds(verdict):
    result = verify(ROOT / "tests/solving/certificates_by_0_2_0" / verdict)
    assert (result.status, result.verdict) == ("verified", verdict)


@pytest.mark.parametrize("room", [0, 1, 1000])
def test_a_full_temporary_folder_fails_the_proof_and_says_so(room):
    puzzle = load(ROOT / "data/hard-9x9.txt")
    solution = check(puzzle).solutions[0]
    with pytest.raises(WriteError, match=r"temporary folder: .*TMPDIR"), files_limited_to(room):
        formula_and_proof(puzzle, solution, Deadline())


def test_a_full_disk_replaces_none_of_the_files(folder):
    before = contents(folder)
    with pytest.raises(WriteError, match=r"formula\.cnf: cannot write"), files_limited_to(2000):
        check(drawn("aab cdb cdd", a="3+", b="3/", c="6*", d="6+"), certificate=folder)
    assert contents(folder) == before


def test_windows_line_ends_do_no_harm(folder):
    for path in folder.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert verify(folder).status == "verified"


@pytest.mark.skipif(not shutil.which("cadical"), reason="cadical is not installed")
def test_another_solver_s_proof_serves(folder):
    command = ["cadical", "-q", "--no-binary", folder / "formula.cnf", folder / "proof.drat"]
    assert subprocess.run(command, capture_output=True).returncode == 20
    assert verify(folder).status == "verified"


def first_cage(record):
    return next(cage for cage in record["cages"] if len(cage["cells"]) > 1)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda r: first_cage(r).update(target=first_cage(r)["target"] + 1), "is not met"),
        (lambda r: first_cage(r).update(op="?"), "not this puzzle's formula"),
        (lambda r: r["solution"].reverse(), "is not a solution"),
        (lambda r: r.update(solution=None), "is not a solution"),
        (lambda r: r.update(certifies="none"), "takes no grid"),
        (lambda r: r.update(certifies="none") or r.pop("solution"), "not this puzzle's formula"),
        (lambda r: r.update(certifies="multiple"), "two different grids"),
        (lambda r: r.update(certifies="multiple", other_solution=r["solution"]), "two different"),
        (lambda r: r.update(certifies=[]), 'no "certifies"'),
        (lambda r: r["cages"].pop(), "is not a puzzle"),
    ],
)
def test_a_changed_puzzle_is_rejected(run, folder, change, reason):
    edit_record(folder, change)
    code, out, _ = run("verify", folder)
    assert code == 6 and reason in out


@pytest.mark.parametrize(
    ("name", "change", "reason"),
    [
        ("formula.cnf", lambda text: text + "1 0\n", "not this puzzle's formula"),
        ("proof.drat", lambda text: text[: text.index("\n", len(text) // 2)], "ends before"),
        ("proof.drat", lambda text: "0\n", "step 1 of proof.drat does not follow"),
        ("proof.drat", lambda text: "1 x 0\n" + text, "not a DRAT proof"),
        ("proof.drat", lambda text: "99999999999 0\n" + text, "a variable that the formula lacks"),
        ("puzzle.json", lambda text: "[" * 100_000, "not JSON"),
        ("puzzle.json", lambda text: '{"size": 3, ' + text[1:], "a field twice"),
    ],
)
def test_a_changed_file_is_rejected(run, folder, name, change, reason):
    edit(folder / name, change)
    code, out, _ = run("verify", folder)
    assert code == 6 and reason in out


@pytest.mark.parametrize("by_deleting_reasons", [False, True])
def test_a_false_claim_with_its_true_formula_is_rejected(tmp_path, by_deleting_reasons):
    cnf = PlainCnf(TINY, None)
    (tmp_path / "puzzle.json").write_text(dumps(TINY, "json"))
    edit_record(tmp_path, lambda record: record.update(certifies="none"))
    (tmp_path / "formula.cnf").write_text("\n".join(cnf.dimacs_lines()))
    proof = "0\n"
    if by_deleting_reasons:
        forced = cnf.variable((0, 1), 2)
        deleted = [f"d {' '.join(map(str, each))} 0\n" for each in cnf.clauses if forced in each]
        proof = f"{''.join(deleted)}{-forced} 0\n0\n"
    (tmp_path / "proof.drat").write_text(proof)
    assert "does not follow" in verify(tmp_path).message


def test_a_pipe_is_no_proof_and_no_folder_is_bad_input(run, folder):
    (folder / "proof.drat").unlink()
    os.mkfifo(folder / "proof.drat")
    assert "there is no file proof.drat" in verify(folder).message
    assert run("verify", folder / "absent").code == 2


def test_a_timeout_is_no_verdict_and_leaves_the_folder_alone(run, folder, monkeypatch, clock):
    clock.expire_after(10)
    assert run("verify", folder).code == 3
    before = contents(folder)
    monkeypatch.setattr(proofs, "PlainCnf", lambda *given: clock.expire() or PlainCnf(*given))
    result = check(TINY, certificate=folder)
    assert result.status == "unknown"
    assert "exactly one solution, but no certificate: out of time" in result.message
    assert contents(folder) == before


@pytest.mark.parametrize(("largest_light_size", "processes"), [(2, 0), (1, 2)])
def test_only_a_large_puzzle_takes_processes(tmp_path, monkeypatch, largest_light_size, processes):
    monkeypatch.setattr(proofs, "_LARGEST_LIGHT_SIZE", largest_light_size)
    monkeypatch.setattr(proofs, "run_isolated", start := Mock(wraps=proofs.run_isolated))
    check(Puzzle(2, [Cage("+", 7, [(0, 0), (0, 1), (1, 0), (1, 1)])]), certificate=tmp_path)
    assert (verify(tmp_path).verdict, start.call_count) == ("none", processes)


def test_a_proof_made_in_many_slices_holds(tmp_path, monkeypatch):
    monkeypatch.setattr(proofs, "_CONFLICTS_BETWEEN_CHECKS", 1)
    monkeypatch.setattr(proofs, "off_main_thread", solve := Mock(wraps=proofs.off_main_thread))
    check(generate(7, seed=1, hide_operators=True), certificate=tmp_path)
    assert solve.call_count > 2
    assert verify(tmp_path).verdict == "unique"


@pytest.mark.slow
def test_ctrl_c_ends_the_checker_too(folder):
    edit(folder / "proof.drat", lambda text: "1 -1 0\n" * 3_000_000 + text)
    with started("verify", folder) as process:
        (child,) = eventually(psutil.Process(process.pid).children)
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
        assert eventually(lambda: not child.is_running() or child.status() == "zombie")


def test_a_cage_too_large_is_refused_by_name(tmp_path):
    cells = [(r, c) for r in range(9) for c in range(9)]
    puzzle = Puzzle(9, [Cage("+", 404, cells)])
    with pytest.raises(LimitError, match=r"no solution, but .* cage 1 \(404\+ at r1c1\) is too"):
        check(puzzle, certificate=tmp_path / "proof")
    assert not (tmp_path / "proof").exists()


@pytest.mark.parametrize("name", ["puzzle.json", "formula.cnf"])
def test_a_user_s_own_file_is_not_replaced(tmp_path, name):
    (tmp_path / name).write_text(mine := dumps(replace(TINY, id="mine"), "json"))
    with pytest.raises(WriteError, match="would be lost"):
        check(TINY, certificate=tmp_path)
    assert contents(tmp_path) == {name: mine.encode()}


def test_several_puzzles_are_refused_before_any_work(run, tmp_path):
    (tmp_path / "two.jsonl").write_text(dumps(TINY, "json") * 2)
    code, out, err = run("check", tmp_path / "two.jsonl", "--certificate", tmp_path / "proof")
    assert (code, out) == (2, "") and "for one puzzle" in err
    assert not (tmp_path / "proof").exists()
