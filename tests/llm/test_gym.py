import json

import pytest

import kenken_cp

reasoning_gym = pytest.importorskip("reasoning_gym", reason="the extra gym is not installed")


def dataset(**options):
    kenken_cp.gym.register()
    return reasoning_gym.create_dataset("kenken", **{"size": 4, "seed": 1} | options)


@pytest.mark.parametrize(
    "options", [{}, {"first_digit": 0, "ops": "+%^"}, {"first_digit": -2, "hide_operators": True}]
)
def test_entries_repeat_and_their_answers_score(options):
    entries = list(dataset(**options))
    assert entries == list(dataset(**options))
    score = reasoning_gym.get_score_answer_fn("kenken")
    for entry in json.loads(json.dumps(entries)):
        puzzle = kenken_cp.parse(entry["metadata"]["puzzle"])
        assert puzzle.digits[0] == options.get("first_digit", 1)
        assert entry["question"] == kenken_cp.prompt(puzzle)
        assert kenken_cp.grade(puzzle).level == entry["metadata"]["level"]
        assert score(f"<answer>{entry['answer']}</answer>", entry) == 1
        assert score("\n".join(entry["answer"].splitlines()[::-1]), entry) < 0.5
        assert score(None, entry) == 0


def test_neighbouring_seeds_share_no_puzzle():
    first, second = ({entry["question"] for entry in dataset(seed=seed)} for seed in (1, 2))
    assert len(first | second) == 8


def test_the_curriculum_raises_size_and_level():
    kenken_cp.gym.register()
    curriculum = reasoning_gym.factory.create_curriculum("kenken")
    first = curriculum.generate_configuration()
    assert (first.max_board_size, first.max_difficulty) == (4, 0)
    while curriculum.increment_global_level():
        (last := curriculum.generate_configuration()).validate()
    assert (last.max_board_size, last.max_difficulty) == (9, 4)
    hardest = dataset(max_board_size=4, min_difficulty=4, max_difficulty=4)[0]
    assert hardest["metadata"]["level"] == "extreme"


@pytest.mark.parametrize(
    "options",
    [
        {"min_board_size": 7},
        {"max_board_size": 10**9},
        {"max_difficulty": 5},
        {"ops": "&"},
        {"min_board_size": 3, "max_board_size": 3, "min_difficulty": 3, "max_difficulty": 4},
    ],
)
def test_an_impossible_configuration_is_refused(options):
    with pytest.raises(kenken_cp.KenKenError):
        dataset(**options)


def test_without_the_package_the_extra_is_named(monkeypatch):
    monkeypatch.setattr(kenken_cp.gym, "find_spec", lambda _: None)
    with pytest.raises(kenken_cp.KenKenError, match=r"install '\.\[gym\]"):
        kenken_cp.gym.register()
