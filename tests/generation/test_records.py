import json
from contextlib import closing

import pandas as pd
import pytest

import kenken_cp
from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.generation.datasets import series as records
from kenken_cp.generation.datasets.series import Series
from kenken_cp.generation.duplicates import Repeats
from kenken_cp.generation.recipe import Recipe
from kenken_cp.version import VERSION


def record(series, index=0):
    return json.loads(series.make(index).data)


def test_the_fields_of_a_record():
    made = record(Series(Recipe(5, ops="*+", singles=0), seed=7, solution=True), index=3)
    assert " ".join(made) == "version id size cages solution level seed index generator options"
    assert (made["id"], made["seed"], made["index"]) == ("5x5-7-3", 7, 3)
    assert (made["generator"], made["options"]) == (VERSION, {"ops": "+*", "singles": 0})


@pytest.mark.parametrize(
    ("seed", "options"),
    [
        (1, {}),
        (-2, {"max_cage": 3, "hide_operators": True}),
        (2**60, {"digits": "0..3", "ops": "+%", "difficulty": "medium"}),
        (3, {"symmetry": "mirror", "min_singles": 2}),
        (4, {"layout": "AABB\nCDDE\nCFGE\nHHGG\n"}),
    ],
)
def test_a_record_tells_how_to_make_its_puzzle_again(seed, options):
    data = Series(Recipe(4, **options), seed).make(5).data
    made = json.loads(data)
    where = {"seed": made["seed"], "index": made["index"]}
    assert kenken_cp.parse(data) == kenken_cp.generate(made["size"], **where, **made["options"])
    assert "solution" not in made


@pytest.mark.parametrize("options", [[], ["--digits", "0..3", "--ops", "+^"], ["--no-unique"]])
def test_pandas_turns_records_into_parquet_and_back(run, tmp_path, options):
    run("generate", 4, tmp_path / "set.jsonl", "-s", "--count", 5, "--seed", 1, *options)
    pd.read_json(tmp_path / "set.jsonl", lines=True).to_parquet(tmp_path / "set.parquet")
    row = pd.read_parquet(tmp_path / "set.parquet").iloc[3]
    again = kenken_cp.generate(row["size"], seed=row["seed"], index=row["index"], **row["options"])
    assert again == list(kenken_cp.load_all(tmp_path / "set.jsonl"))[3]
    assert again.solution == tuple(map(tuple, row["solution"]))


def test_one_seed_gives_each_level_and_variant_its_own_solution_and_id():
    requests = [{}, {"symmetry": "mirror"}, {"min_singles": 2}, {"difficulty": "easy", "ops": "+*"}]
    requests += [{"difficulty": level} for level in ("easy", "medium", "hard", "extreme")]
    made = [record(Series(Recipe(6, **options), 1, solution=True)) for options in requests]
    assert len({each["id"] for each in made}) == len(requests)
    assert len({str(each["solution"]) for each in made}) == len(requests)
    assert made[-1]["id"] == "6x6-1-0-extreme"


def test_the_time_for_a_puzzle_covers_writing_it(monkeypatch):
    allowed = []

    def slow(puzzle, format, timeout):
        allowed.append(timeout)
        raise OutOfTimeError

    monkeypatch.setattr(records, "dumps", slow)
    with pytest.raises(OutOfTimeError, match="not written as dimacs: out of time after 50 s"):
        Series(Recipe(4), seed=1, format="dimacs", timeout=50).make(0)
    assert 0 < allowed[0] < 50


@pytest.mark.parametrize("difficulty", [None, "hard"])
def test_the_level_is_the_one_that_grade_gives(difficulty):
    series = Series(Recipe(6, difficulty=difficulty), seed=1)
    for data in (series.make(index).data for index in range(8)):
        assert json.loads(data)["level"] == kenken_cp.grade(kenken_cp.parse(data)).level


def test_a_puzzle_that_is_not_proved_unique_has_no_level():
    assert record(Series(Recipe(5, unique=False), seed=1))["level"] is None


def test_running_out_of_time_for_the_level_gives_no_record(monkeypatch):
    def slow(puzzle, deadline):
        deadline.within(0).check()

    monkeypatch.setattr(records, "level_of", slow)
    with pytest.raises(OutOfTimeError, match="level was not found"):
        Series(Recipe(4), seed=1).make(0)


@pytest.mark.parametrize("seed", [2**53 + 1, -(2**53) - 1])
def test_a_seed_too_large_for_json_is_a_string(seed):
    assert record(Series(Recipe(3), seed))["seed"] == str(seed)


def test_neighbouring_seeds_share_no_puzzle():
    digests = {Series(Recipe(6), seed).make(i).key for seed in range(4) for i in range(6)}
    assert len(digests) == 24


def test_repeats_are_counted_beyond_what_memory_holds():
    with closing(Repeats()) as repeats:
        for number in range(120_000):
            repeats.add((number % 100_000) * 0x9E3779B97F4A7C15 % 2**64 - 2**63)
        assert repeats.count == 20_000


def test_a_full_temporary_folder_stops_only_the_counting():
    with closing(Repeats()) as repeats:
        repeats._seen._database.execute("PRAGMA max_page_count = 3")
        for number in range(5000):
            repeats.add(number)
        assert repeats.count is None
