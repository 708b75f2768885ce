"""A job that runs out of time says so, and advises, in the player's language."""

import json
import pickle

import pytest

from kenken_cp import check, dumps, explain, generate, hint
from kenken_cp.api import grading, hinting
from kenken_cp.api.requests.browser import answer_page
from kenken_cp.core.advice import MORE_TIME, advised
from tests.logic.samples import HARD


@pytest.mark.parametrize("is_after_the_verdict", [False, True])
@pytest.mark.parametrize("job", [check, explain, hint])
def test_a_timeout_is_told_in_the_language(job, is_after_the_verdict, clock, monkeypatch):
    verdict = check(HARD)
    for module in (grading, hinting) if is_after_the_verdict else ():
        monkeypatch.setattr(module, "check", lambda *_, **__: verdict)
    clock.tick(100)
    result = pickle.loads(pickle.dumps(job(HARD, language="de")))
    assert result.advice == (MORE_TIME,) and "die Zeit ist abgelaufen" in result.message
    told = advised(result.message, result.advice, lambda advice: advice.option)
    assert told.endswith(". Mehr Zeit gibt es mit timeout.")


def test_the_service_advises_in_the_language():
    puzzle = dumps(generate(6, difficulty="hard", seed=3), "json")
    reply = json.loads(answer_page("hint", "language=nl", puzzle.encode()).body)
    assert reply["message"].endswith("notities gaat het met marks.")
    assert reply["advice"][0]["aim"] == "take one step at a time from your pencil marks"
