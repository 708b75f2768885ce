"""What a seed makes. `--resume` trusts that it stays as the releases made it."""

from hashlib import sha256

import pytest

from kenken_cp import __version__, dumps, generate
from kenken_cp.engine.loader import load_engine_maker
from kenken_cp.engine.pure import PureEngine

# The digests of seeds 1 and 2, taken with 0.1.0. They must never change.
MADE_BY_0_1_0 = [
    (1, {}, "e9b76a553b6e"),
    (2, {}, "eb662f03f2f7"),
    (3, {}, "da96f8b433f9"),
    (4, {}, "026c8a488465"),
    (6, {}, "b3d14a32b076"),
    (9, {}, "6a80bab0f3da"),
    (12, {}, "ea2c0ee016d0"),
    (20, {}, "958d82308fa6"),
    (6, {"ops": "+"}, "b71dd0e1b84e"),
    (6, {"ops": "-"}, "98cb3e2a1f8c"),
    (6, {"ops": "/"}, "40ce355d71b1"),
    (5, {"ops": "*/"}, "3c6456a4d3da"),
    (6, {"ops": "*", "max_cage": 2}, "7f1376d73011"),
    (6, {"max_cage": 7}, "9ff5f709b25e"),
    (7, {"singles": 0}, "8a6b656786c5"),
    (6, {"hide_operators": True}, "514cdb39b124"),
    (6, {"regions": 10}, "e70a37bafe81"),
    (6, {"regions": 12, "max_cage": 3}, "ed95168b34d0"),
    (5, {"regions": 11, "ops": "-/"}, "4baa19d0a3c3"),
    (9, {"unique": False, "regions": 17}, "b1790b9e0327"),
    (44, {"unique": False}, "407542c3baf0"),
    (60, {"unique": False, "regions": 2}, "1503e4938179"),
]

MADE_BY_0_2_0 = "21b0485598485cf4"


@pytest.mark.parametrize(("size", "options", "digest"), MADE_BY_0_1_0, ids=str)
@pytest.mark.slow
def test_a_seed_without_a_level_gives_the_puzzle_that_it_always_gave(size, options, digest):
    text = "".join(dumps(generate(size, seed=seed, **options), "json") for seed in (1, 2))
    assert sha256(text.encode()).hexdigest()[:12] == digest


def test_a_seed_gives_the_records_that_0_2_0_gave(run):
    requests = [
        [4],
        [4, "--difficulty", "extreme"],
        [6, "--difficulty", "hard"],
        [6, "--difficulty", "extreme"],
        [6, "--digits", "0..5", "--ops", "+-*/%^|"],
        [6, "--symmetry", "mirror", "--min-singles", 2],
        [9, "--no-unique", "--regions", 17],
    ]
    common = ["--seed", 1, "--count", 3, "--format", "json", "-s"]
    records = "".join(run("generate", *request, *common).out for request in requests)
    assert records.count("\n") == 3 * len(requests)
    records = records.replace(f'"generator":"{__version__}"', '"generator":"0.2.0"')
    assert sha256(records.encode()).hexdigest()[:16] == MADE_BY_0_2_0


def test_both_engines_give_the_same_puzzles(monkeypatch):
    requests = [
        (9, {}),
        (6, {"regions": 10}),
        (4, {"difficulty": "extreme"}),
        (6, {"difficulty": "easy"}),
        (6, {"difficulty": "medium", "hide_operators": True}),
        (7, {"difficulty": "extreme", "symmetry": "half-turn"}),
        (6, {"difficulty": "hard", "digits": "0..5", "ops": "+-*/%^|"}),
    ]

    def made_on(make):
        monkeypatch.setattr(
            "kenken_cp.generation.drafts.trial_solver.engine_for",
            lambda model, deadline, like: make(model, deadline),
        )
        return [generate(size, seed=3, **options) for size, options in requests]

    assert made_on(PureEngine) == made_on(load_engine_maker(may_compile=True))
