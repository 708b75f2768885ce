"""Advice reaches a client as data, and in its messages as parameters."""

import json

import pytest

from kenken_cp.api.requests.replies import Wording
from kenken_cp.core.advice import MORE_TIME, Advice, AdvisedWarning
from kenken_cp.core.errors import ReadError
from kenken_cp.core.results import Result
from tests.service.samples import hard, refusal

COLUMN = Advice("read it the other way", "letter_is", "column")
WARM = Advice("start from it", "warm_start", True)
NOT_A_PARAMETER = Advice("print in another font", "font")
PARAMETERS = frozenset({"letter_is", "warm_start", "timeout"})
TIME_AS_DATA = {"aim": "allow more time", "option": "timeout", "value": None}


@pytest.mark.parametrize(
    ("plain", "detail"),
    [(False, "<text>: odd; to read it the other way, use letter_is=column"), (True, "odd")],
)
def test_an_error_keeps_the_advice_that_a_client_can_take(plain, detail):
    error = ReadError("<text>: odd", advice=(NOT_A_PARAMETER, COLUMN))
    problem = json.loads(Wording(PARAMETERS, plain).problem(error).body)
    assert problem["detail"] == detail
    assert problem["advice"] == [{"aim": COLUMN.aim, "option": "letter_is", "value": "column"}]


def test_a_results_message_and_warnings_are_each_worded():
    warnings = (AdvisedWarning("it has a solution", WARM, NOT_A_PARAMETER),)
    result = Result(id="1", status="unknown", message="No.", advice=(MORE_TIME,), warnings=warnings)
    worded, plain = [Wording(PARAMETERS, plain).record(result) for plain in (False, True)]
    assert worded["message"] == "No. To allow more time, use the parameter timeout."
    assert worded["warnings"] == ["it has a solution; to start from it, use warm_start=true"]
    assert (plain["message"], plain["warnings"]) == ("No.", ["it has a solution"])
    assert [each["option"] for each in worded["advice"]] == ["timeout", "warm_start"]
    assert plain["advice"] == worded["advice"]


def test_a_verdict_that_ran_out_of_time_advises_more(server):
    answer = server.http.post("/v1/check?backend=bt&timeout=0.01", content=hard()).json()
    assert answer["message"].endswith("To allow more time, use the parameter timeout.")
    assert answer["advice"] == [TIME_AS_DATA]


@pytest.mark.parametrize("plain", [False, True])
def test_a_book_that_ran_out_of_time_gives_each_piece_of_advice_once(server, plain):
    response = server.http.get(f"/v1/book?section=9:any:100&timeout=0.01&plain={plain}")
    detail = refusal(response, 422, "gave_up")
    assert (detail.count("ask for fewer"), detail.count("parameter timeout")) == (1, not plain)
    assert response.json()["advice"] == [TIME_AS_DATA]
