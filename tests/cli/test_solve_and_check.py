import subprocess

import pytest

from kenken_cp import __version__, dumps, generate, load
from kenken_cp.cli.app import COMMANDS
from tests.support import COMMAND, ROOT, SHARED, drawn, needs_shared, run_process

UNIQUE = dumps(drawn("ab bb", a="1", b="5+"))
MULTIPLE = dumps(drawn("aa aa", a="6+"))
NONE = dumps(drawn("ab cd", a="1", b="1", c="2", d="1"))
HARD = dumps(generate(9, seed=1, unique=False, singles=0))
LARGE_CAGES = ROOT / "data/large-cages-20x20.txt"


@pytest.fixture
def file(tmp_path):
    def write(*texts):
        path = tmp_path / f"puzzle{len(list(tmp_path.iterdir()))}.txt"
        path.write_text("\n".join(texts))
        return path

    return write


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["auto", "cpsat", "sat"])
def test_generate_then_solve_then_check(run, file, backend):
    path = file(run("generate", "--unique", 9, "--seed", 4).out)
    rows = [" ".join(map(str, row)) for row in generate(9, seed=4).solution]
    assert run("solve", "--backend", backend, path) == (0, "\n".join(rows) + "\n", "")
    assert run("check", "--backend", backend, path).out.startswith(f"{path}: unique\n")


def test_a_blank_line_goes_between_grids(run, file):
    out = run("solve", "--limit", 5, file(UNIQUE, MULTIPLE)).out
    assert out == "1 2\n2 1\n\n1 2\n2 1\n\n2 1\n1 2\n"


@pytest.mark.parametrize(
    ("texts", "code"),
    [([UNIQUE], 0), ([UNIQUE, MULTIPLE], 4), ([MULTIPLE, NONE], 1), ([NONE, "rubbish"], 2)],
)
def test_the_exit_code_over_many_puzzles(run, file, texts, code):
    assert run("check", *map(file, texts)).code == code


def test_giving_up_outranks_no_solution(run, file, clock):
    clock.tick(1)
    outcome = run("solve", "--json", "--backend", "bt", "--timeout", 30, file(NONE, HARD))
    assert outcome.code == 3
    assert [record["status"] for record in outcome.records] == ["none", "unknown"]


def test_a_list_cut_short_by_the_timeout_exits_3(run, file, clock):
    clock.tick(1)
    any_square = dumps(drawn("aaaa bbbb cccc dddd", a="10+", b="10+", c="10+", d="10+"))
    outcome = run("solve", "--json", "--limit", 10**9, "--timeout", 200, file(any_square))
    (record,) = outcome.records
    assert (outcome.code, record["status"], record["complete"]) == (3, "solved", False)


def test_json_fields_and_ids(run, file):
    records = run("check", "--json", file(UNIQUE), file("rubbish"), file(MULTIPLE, NONE)).records
    assert [(r["id"], r["status"]) for r in records] == [
        ("1", "unique"),
        ("2", "error"),
        ("3", "multiple"),
        ("4", "none"),
    ]
    assert "line 1" in records[1]["message"]
    assert records[2]["differing_cells"] == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert records[3]["suspects"] == [{"cage": 1, "op": "=", "target": 2, "unique": True}]
    assert set(records[0]) >= {"warnings", "solutions", "backend", "seconds", "suspects"}


def test_check_marks_the_cells_that_differ(run, file):
    out = run("check", file(dumps(drawn("aaa bbb cde", a="6+", b="6+", c="1", d="2", e="3")))).out
    assert "[2][3][1]\n[3][1][2]\n 1  2  3\n" in out


def test_a_bad_option_is_one_message(run, file):
    outcome = run("solve", "--backend", "magic", file(UNIQUE, UNIQUE))
    assert (outcome.code, outcome.out, outcome.err.count("unknown backend 'magic'")) == (2, "", 1)


@pytest.mark.slow
def test_a_closed_pipe_is_quiet(file):
    with subprocess.Popen(
        [*COMMAND, "solve", file(*[UNIQUE] * 10_000)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.slow
def test_standard_input():
    assert run_process("solve", "-", stdin=UNIQUE) == (0, "1 2\n2 1\n", "")


def test_version_and_help(run):
    assert run("--version").out == f"kenken-cp {__version__}\n"
    for command in COMMANDS:
        assert f"\n    kenken-cp {command}" in run(command, "--help").out


@pytest.mark.slow
def test_the_sample_puzzles_are_what_their_names_say(run):
    for path in (ROOT / "data").glob("*.*"):
        if path.suffix not in (".md", ".toml") and path != LARGE_CAGES:
            wanted = 1 if path.stem.startswith("mistyped") else 0
            assert run("check", "--no-diagnose", path).code == wanted, path


@pytest.mark.slow
def test_the_large_cage_sample_has_several_solutions(run, file):
    # From its clues alone, the verdict would depend on the speed of the machine.
    with_solution = generate(20, seed=1, unique=False, regions=39)
    assert load(LARGE_CAGES).cages == with_solution.cages
    assert run("check", "--no-diagnose", file(dumps(with_solution, format="json"))).code == 4


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize(("size", "repaired"), [(3, []), (20, [29, 35]), (26, [3, 44, 48])])
def test_the_reference_generators_files(run, size, repaired):
    path = SHARED / f"files/text/reference-{size}x{size}.txt"
    outcome = run("check", "--no-diagnose", path)
    assert (outcome.code, outcome.out.splitlines()[0]) == (4, f"{path}: multiple")
    assert all(f"cage {number} (" in outcome.err for number in repaired)
    assert run("solve", "--warm-start", path).code == 0


def test_check_prints_a_unique_version_only_where_one_change_is_not_enough(run, file):
    no_fix = drawn("ABBB ABCD EEDD FEGG", A="4/", B="10+", C="3", D="7+", E="12*", F="3", G="3-")
    heading = "A version with exactly one solution:\n\n"
    code, out, _ = run("check", file(dumps(no_fix)))
    assert code == 4
    assert run("check", file(out.partition(heading)[2])).code == 0
    assert heading not in run("check", file(MULTIPLE)).out
