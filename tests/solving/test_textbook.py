import itertools

import pytest
from hypothesis import given

from kenken_cp import Cage, GaveUpError, LimitError, Puzzle, check, solve
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline
from kenken_cp.solving.backends.contract import Settings
from kenken_cp.solving.backends.textbook import min_conflicts
from kenken_cp.solving.backends.textbook.backtracking import BT, FC, ac3
from kenken_cp.solving.backends.textbook.csp import Csp, each_value
from kenken_cp.solving.backends.textbook.min_conflicts import MinConflicts
from tests.brute_force import all_solutions, meets
from tests.strategies import any_puzzles, random_puzzle, solvable_puzzles
from tests.support import drawn, needs_shared, shared_puzzles

COMPLETE = ("bt", "bt-mrv", "fc", "fc-mrv", "mac")
ALL = (*COMPLETE, "min-conflicts")

# The top cage's first filling, 1 2, is the wrong one.
TINY = drawn("aa bc", a="3+", b="1", c="2")
CONTRADICTORY = drawn("aa bc", a="3+", b="1", c="1")


@pytest.fixture(autouse=True)
def few_steps(monkeypatch):
    monkeypatch.setattr(min_conflicts, "MOST_STEPS", 300)


def counts(result):
    return tuple(result.stats[name] for name in ("assignments", "conflicts", "backtracks"))


def cyclic(size, cage_width):
    """Sums along the rows of a cyclic square, which is stored."""
    grid = [[(r + c) % size + 1 for c in range(size)] for r in range(size)]
    groups = [
        [(r, c) for c in range(left, min(left + cage_width, size))]
        for r in range(size)
        for left in range(0, size, cage_width)
    ]
    cages = [Cage("+", sum(grid[r][c] for r, c in cells), cells) for cells in groups]
    return Puzzle(size, cages, solution=grid)


@pytest.mark.parametrize(
    ("backend", "expected"),
    [
        # a=12, r1c1=1, r1c2=2 (1 fails), b=1, r2c1 fails twice; back over b, r1c2, r1c1 (2 fails),
        # to a=21. Then only r1c1=1 and r2c2=1 fail.
        ("bt", (4 + 7, 4 + 2, 4)),
        # a=12, r1c1=1, r1c2=2, and b=1 empties r2c1; back over r1c2 and r1c1, to a=21.
        ("fc", (4 + 7, 1, 3)),
        # The givens have one value each, so one goes first and forces the rest:
        # b, r2c1, r1c1=2, a=21, r1c2, c, r2c2.
        ("fc-mrv", (7, 0, 0)),
        # The same order, but it tries and rejects r1c1=1, a=12 and r2c2=1.
        ("bt-mrv", (7, 3, 0)),
        ("mac", (7, 0, 0)),
    ],
)
def test_counts_worked_out_by_hand(backend, expected):
    result = solve(TINY, backend=backend)
    assert result.solution == ((2, 1), (1, 2))
    assert counts(result) == expected


def test_mac_refutes_before_its_first_assignment():
    result = solve(CONTRADICTORY, backend="mac", diagnose=False)
    assert (result.status, counts(result)) == ("none", (0, 1, 0))


@given(any_puzzles(max_size=4))
@pytest.mark.slow
def test_complete_searches_list_exactly_the_solutions(puzzle):
    expected = all_solutions(puzzle)
    for backend in COMPLETE:
        result = solve(puzzle, backend=backend, limit=600, diagnose=False)
        assert result.complete
        assert sorted(result.solutions) == sorted(expected)


@given(solvable_puzzles())
@pytest.mark.slow
def test_inference_only_removes_work(puzzle):
    bt, fc, bt_mrv, fc_mrv = (solve(puzzle, backend=b) for b in ("bt", "fc", "bt-mrv", "fc-mrv"))
    assert fc.solution == bt.solution
    assert fc.stats["assignments"] <= bt.stats["assignments"]
    # MRV picks a variable with no legal value at once, which is all that forward checking detects.
    assert fc_mrv.stats["assignments"] == bt_mrv.stats["assignments"]


@given(any_puzzles())
def test_a_cage_holds_each_filling_once(puzzle):
    csp = Csp(Model.of(puzzle), NO_DEADLINE)
    number = 0
    for cage in sorted(puzzle.cages, key=lambda cage: cage.cells):
        expected = [
            digits
            for digits in itertools.product(range(puzzle.size), repeat=len(cage.cells))
            if meets(cage.op, cage.target, [puzzle.digits[index] for index in digits])
            and all(
                x != y or (a[0] != b[0] and a[1] != b[1])
                for (a, x), (b, y) in itertools.combinations(
                    zip(cage.cells, digits, strict=True), 2
                )
            )
        ]
        held = [
            tuple(digit.bit_length() - 1 for _, digit in csp.variables[number].supports(value))
            for value in each_value(csp.domains[number])
        ]
        assert sorted(held) == expected
        number += 1 + len(cage.cells)


def test_fillings_that_meet_a_clue_twice_count_once():
    # 2 2 is both 4+ and 4*, beside 1 3, 3 1, 1 4 and 4 1.
    puzzle = drawn("abbb bacc dddd eeee", a="4?", b="10+", c="3+", d="10+", e="10+")
    assert Csp(Model.of(puzzle), NO_DEADLINE).domains[0].bit_count() == 5


@given(solvable_puzzles(max_size=5))
def test_ac3_leaves_every_value_supported_and_keeps_the_solution(puzzle):
    search = FC(Model.of(puzzle), Settings())
    solution = search.csp.to_assignment(puzzle.solution)
    assert ac3(search, range(len(solution)))
    assert all(value & domain for value, domain in zip(solution, search.domains, strict=True))
    assert all(search.revise_neighbours(variable) == [] for variable in range(len(solution)))


@pytest.mark.parametrize("backend", COMPLETE)
def test_verdicts(backend):
    puzzles = TINY, drawn("aa bb", a="3+", b="3+"), CONTRADICTORY
    statuses = [check(puzzle, backend=backend, diagnose=False).status for puzzle in puzzles]
    assert statuses == ["unique", "multiple", "none"]


@pytest.mark.parametrize("backend", ALL)
def test_a_warm_start_leads_straight_to_the_stored_solution(backend):
    puzzle = random_puzzle(7, seed=1)
    result = solve(puzzle, backend=backend, warm_start=True)
    assert result.solution == puzzle.solution
    assert counts(result) == (49 + len(puzzle.cages), 0, 0)


def test_a_search_deeper_than_the_recursion_limit():
    puzzle = cyclic(40, cage_width=1)
    assert solve(puzzle, backend="fc").solution == puzzle.solution


@pytest.mark.parametrize("backend", ALL)
def test_running_out_of_time_is_no_verdict(backend, clock):
    clock.expire_after(200)
    result = solve(cyclic(12, cage_width=3), backend=backend)
    assert (result.status, "out of time" in result.message) == ("unknown", True)


def test_a_search_cut_short_does_not_later_claim_there_is_none(clock):
    backend = BT(Model.of(cyclic(12, cage_width=3)), Settings(Deadline(60)))
    clock.expire_after(50)
    for _ in range(2):
        with pytest.raises(GaveUpError):
            backend.find()


@pytest.mark.parametrize("backend", ALL)
def test_a_large_cage_is_refused_with_a_backend_that_takes_it(backend):
    with pytest.raises(LimitError, match=r"cage 1 \(45\+ at r1c1\).*cpsat"):
        solve(cyclic(9, cage_width=9), backend=backend)


def test_min_conflicts_depends_on_its_seed_alone():
    def run(seed):
        result = solve(random_puzzle(4, seed=3), backend="min-conflicts", seed=seed)
        return result.solution, result.stats

    assert run(1) == run(1)
    assert len({run(seed) for seed in range(4)}) > 1


def test_min_conflicts_solves_by_repair():
    puzzle = random_puzzle(3, seed=0)
    results = [solve(puzzle, backend="min-conflicts", seed=seed) for seed in range(40)]
    assert any(result.status == "solved" and result.stats["steps"] for result in results)


def test_min_conflicts_never_says_none_or_unique():
    result = solve(CONTRADICTORY, backend="min-conflicts")
    assert (result.status, result.stats["steps"]) == ("unknown", 300)
    assert "limit of 300 steps" in result.message
    assert check(drawn("a", a="1"), backend="min-conflicts").status == "unknown"
    with pytest.raises(GaveUpError):
        MinConflicts(Model.of(drawn("aa bb", a="4+", b="3+")), Settings()).find()


def test_min_conflicts_moves_on_from_a_blocked_solution():
    puzzle = drawn("aa bb", a="3+", b="3+")
    statuses = {check(puzzle, backend="min-conflicts", seed=seed).status for seed in range(20)}
    assert "multiple" in statuses
    assert statuses <= {"multiple", "unknown"}


def test_a_repair_never_adds_conflicts():
    search = MinConflicts(Model.of(random_puzzle(6, seed=5)), Settings())
    csp = search.csp
    search.start([domain & -domain for domain in csp.domains])
    broken = []
    for _ in range(100):
        search.repair()
        broken.append(
            sum(
                not value & allowed
                for variable, value in zip(csp.variables, search.assignment, strict=True)
                for allowed in variable.allowances(search.assignment)
            )
        )
    assert broken == sorted(broken, reverse=True)
    assert broken[-1] < broken[0]


@needs_shared
@pytest.mark.slow
def test_mac_solves_keens_puzzles():
    for puzzle, _ in itertools.islice(shared_puzzles("keen"), 0, None, 5):
        assert solve(puzzle, backend="mac").status == "solved", puzzle.id
