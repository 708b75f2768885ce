import pytest

from kenken_cp import OptionError
from kenken_cp.cli.output import worded
from kenken_cp.core.advice import MORE_TIME, Advice, AdvisedWarning
from kenken_cp.core.results import Result


@pytest.mark.parametrize(
    ("command", "option", "value", "expected"),
    [
        ("solve", "timeout", None, "No. To go on, use --timeout."),
        ("solve", "warm_start", True, "No. To go on, use --warm-start."),
        ("check", "warm_start", True, "No."),
        ("check", "letter_is", "column", "No. To go on, use --letter-is column."),
        ("check", "strict", False, "No. To go on, use the same command without --strict."),
        ("generate", "unique", False, "No. To go on, use --no-unique."),
    ],
)
def test_advice_names_only_the_commands_own_flags(run, command, option, value, expected):
    run(command, "--help")
    advice = Advice("go on", option, value)
    assert worded(AdvisedWarning("No.", advice)) == expected
    assert worded(OptionError("No.", advice=(advice,))) == expected
    assert worded(Result(id="1", status="unknown", message="No.", advice=(advice,))) == expected


def test_an_error_that_ends_a_command_is_worded(run, monkeypatch):
    def refuse(*_, **__):
        raise OptionError("too slow", advice=(MORE_TIME,))

    monkeypatch.setattr("kenken_cp.cli.batch.input_items", refuse)
    assert run("check", "-").err == "error: too slow; to allow more time, use --timeout\n"
