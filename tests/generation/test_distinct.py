"""`distinct` and `exclude`, to which a rotated or reflected puzzle is the same one."""

import json
from dataclasses import replace
from itertools import islice

import pytest

from kenken_cp import Cage, GaveUpError, Puzzle, generate, load_all
from kenken_cp.generation.duplicates import DuplicateFilter
from kenken_cp.generation.fingerprints import fingerprint
from kenken_cp.generation.generator import admitted_puzzles
from kenken_cp.generation.recipe import Recipe

SMALL = ("generate", 3, "--ops", "+", "--max-cage", 2, "--seed", 1)


def orientations(puzzle):
    def moved(move):
        cages = [Cage(c.op, c.target, [move(*cell) for cell in c.cells]) for c in puzzle.cages]
        return Puzzle(puzzle.size, cages, digits=puzzle.digits)

    found = []
    for _ in range(4):
        puzzle = moved(lambda r, c: (c, puzzle.size - 1 - r))  # noqa: B023 (it is called at once)
        found += [puzzle, moved(lambda r, c: (c, r))]
    return frozenset(found)


def classes_in(path):
    return [orientations(puzzle) for puzzle in load_all(path)]


@pytest.fixture
def train(run, tmp_path):
    run(*SMALL, tmp_path / "train.txt", "--count", 12)
    return tmp_path / "train.txt"


def test_a_fingerprint_tells_puzzles_apart_but_not_their_orientations():
    puzzles = [generate(3, seed=1, index=index, ops="+", max_cage=2) for index in range(60)]
    classes = {orientations(puzzle) for puzzle in puzzles}
    assert all(len(set(map(fingerprint, each))) == 1 for each in classes)
    assert len(set(map(fingerprint, puzzles))) == len(classes) < len(set(puzzles))
    assert fingerprint(puzzles[0]) != fingerprint(replace(puzzles[0], digits="0..2", solution=None))


def test_a_split_shares_nothing_and_is_the_same_for_any_jobs(run, tmp_path, train):
    options = "--count", 5, "--distinct", "--exclude", train
    alone = run(*SMALL, *options)
    assert run(*SMALL, *options, "--jobs", 2) == alone
    assert alone.out.startswith("3 ")
    (test := tmp_path / "test.txt").write_text(alone.out)
    assert len(set(classes_in(test)) - set(classes_in(train))) == 5


def test_exclude_alone_keeps_repeats(run, tmp_path, train):
    run(*SMALL, test := tmp_path / "test.txt", "--count", 40, "--exclude", train)
    assert len(set(classes_in(test))) < 40
    assert set(classes_in(test)).isdisjoint(classes_in(train))


def test_the_library_gives_the_commands_puzzles(run, tmp_path, train):
    run(*SMALL, test := tmp_path / "test.txt", "--count", 4, "--distinct", "--exclude", train)
    options = {"ops": "+", "max_cage": 2, "seed": 1, "distinct": True}
    for exclude in train, list(load_all(train)):
        made = [generate(3, index=index, exclude=exclude, **options) for index in range(4)]
        assert made == list(load_all(test))


def test_too_few_puzzles_are_counted_and_kept(run, tmp_path):
    path = tmp_path / "set.jsonl"
    code, _, err = run(*SMALL, path, "--count", 30, "--distinct")
    found = len(set(classes_in(path)))
    assert code == 3
    assert f"only {found} puzzles were found" in err


def test_one_sieve_serves_several_recipes_and_counts_for_each():
    with DuplicateFilter() as duplicates:
        assert len(list(islice(admitted_puzzles(Recipe(4), 1, duplicates), 3))) == 3
        with pytest.raises(GaveUpError, match="only 1 puzzle was found"):
            list(admitted_puzzles(Recipe(1), 1, duplicates))


def test_a_file_to_exclude_must_be_read_whole(run, tmp_path, train):
    train.write_text(train.read_text() + "\n3 2\nrubbish\n")
    assert run(*SMALL, tmp_path / "test.jsonl", "--exclude", train).code == 2
    assert not (tmp_path / "test.jsonl").exists()


@pytest.mark.slow
def test_a_filtered_file_cut_anywhere_ends_as_an_unbroken_run(run, tmp_path, train):
    path = tmp_path / "test.jsonl"
    arguments = *SMALL, path, "--count", 5, "--distinct", "--exclude", train, "--resume"
    run(*arguments)
    data = path.read_bytes()
    assert json.loads(data.splitlines()[0])["index"] >= 12
    for length in [*range(22, 30), 100, len(data) // 2, len(data)]:
        path.write_bytes(data[:length])
        assert (run(*arguments).code, path.read_bytes()) == (0, data)


def test_a_file_that_was_filtered_otherwise_is_refused(run, tmp_path, train):
    path = tmp_path / "test.jsonl"
    run(*SMALL, path, "--count", 4, "--distinct", "--exclude", train)
    for options in [], ["--distinct"]:
        code, _, err = run(*SMALL, path, "--count", 8, "--resume", *options)
        assert code == 2
        assert "with other puzzles left out" in err
