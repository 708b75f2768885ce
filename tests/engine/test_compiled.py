"""The compiled engine against the pure one, which the brute-force judge vouches for."""

import random
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenken_cp import Cage, GaveUpError, Puzzle, generate
from kenken_cp.engine.compiled import engine as compiled
from kenken_cp.engine.compiled import tables
from kenken_cp.engine.interface import OutOfConflictsError, if_plain
from kenken_cp.engine.loader import load_engine_maker
from kenken_cp.engine.pure import PureEngine
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline
from tests.strategies import any_puzzles, any_sudokus

puzzles = (
    any_puzzles(max_size=7, variants=True)
    | any_puzzles(min_size=3, max_size=6, largest_cage=8, variants=True)
    | any_puzzles(min_size=4, max_size=5, largest_cage=16, variants=True)
    | any_sudokus(max_size=6)
    | any_sudokus(min_size=6, max_size=8, largest_cage=14)
)


@pytest.fixture(scope="module")
def make():
    return load_engine_maker(may_compile=True)


def searched(engine, masks=None):
    found = []
    try:
        found += islice(engine.solutions(masks, 15), 12)
    except OutOfConflictsError:
        found.append("out of conflicts")
    return found, engine.decisions, engine.conflicts


@pytest.mark.slow
@settings(max_examples=200)
@given(puzzles, st.integers(0, 2**32))
def test_both_reach_the_same_fixed_points_and_solutions(make, puzzle, seed):
    rng, model = random.Random(seed), Model.of(puzzle)
    if rng.random() < 0.2:
        model = model.without_clues([rng.randrange(len(model.all_cages))])
    if rng.random() < 0.3:
        model = model.with_implied_sums()
    pure, fast = PureEngine(model), make(model, NO_DEADLINE)
    assert fast.propagate_unmarked() == pure.propagate_unmarked()
    masks = pure.propagate()
    assert fast.propagate() == masks
    assert searched(fast) == searched(pure)
    masks = masks or model.open_masks()
    changed = rng.choices(range(len(masks)), k=2)
    for cell in changed:
        masks[cell] &= ~(1 << rng.randrange(puzzle.size))
    assert fast.propagate(masks) == pure.propagate(masks)
    assert fast.propagate(masks, changed) == pure.propagate(masks, changed)
    assert fast.propagate_unmarked(masks) == pure.propagate_unmarked(masks)
    assert searched(fast, masks) == searched(pure, masks)


def test_a_cage_with_too_many_sets_of_digits_to_list_still_has_no_repeats(make):
    cage = Cage("+", 90, [(step, step) for step in range(9)])
    model = Model.of(Puzzle(18, [cage], cage_repeats=False))
    masks = model.open_masks()
    masks[0] = 1 << 9
    assert model.cages[0].is_large
    propagated = make(model, NO_DEADLINE).propagate(masks)
    assert propagated == PureEngine(model).propagate(masks)
    assert propagated[19] == model.digits.every ^ masks[0]


@pytest.mark.slow
def test_the_sixty_fourth_digit_is_a_digit_like_any_other(make):
    puzzle = generate(64, seed=1, unique=False, max_cage=2)
    model = Model.of(puzzle)
    masks = model.digits.masks_of(puzzle.solution)
    masks[: 6 * 64] = [model.digits.every] * (6 * 64)
    propagated = make(model, NO_DEADLINE).propagate(masks)
    assert propagated == PureEngine(model).propagate(masks)
    assert 1 << 63 in propagated[:64]


def test_short_slices_and_new_tables_change_nothing(make, monkeypatch):
    monkeypatch.setattr(compiled, "_SLICE_EFFORT", 1)
    monkeypatch.setattr(tables, "_MOST_KEPT", 0)
    models = [Model.of(generate(7, seed=seed, unique=False, ops="+")) for seed in range(4)]
    engines = [make(model, NO_DEADLINE) for model in models]
    assert list(map(searched, engines)) == [searched(PureEngine(model)) for model in models]


def test_a_batch_finds_its_clues_again_in_new_tables(make, monkeypatch):
    made = [generate(size, seed=seed) for seed in range(3) for size in (4, 6)]
    monkeypatch.setattr(tables, "_MOST_KEPT", 0)
    for puzzle in made * 2:
        (settled,) = make.settle(puzzle.size, [if_plain(puzzle)], must_be_unique=True)
        assert settled.grid == puzzle.solution


def test_a_search_stops_at_the_deadline(make, clock):
    model = Model.of(generate(20, seed=1, unique=False, regions=30))
    engine = make(model, Deadline(60))
    clock.expire_after(3)
    with pytest.raises(GaveUpError, match="out of time"):
        list(engine.solutions())
