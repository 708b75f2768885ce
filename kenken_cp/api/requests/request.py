"""What a job is, and a request for one: from its query string to its reply."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_plus

from kenken_cp.api.requests.records import Puzzle
from kenken_cp.api.requests.replies import JSON, Reply, Wording, json_reply, without_body_name
from kenken_cp.api.requests.service_limits import Limits, require_at_most
from kenken_cp.core.advice import MORE_TIME
from kenken_cp.core.declared_options import REQUIRED, Declarations, Declared, Option
from kenken_cp.core.errors import KenKenError, OptionError, OutOfTimeError
from kenken_cp.core.limits import require_among, require_timeout
from kenken_cp.core.results import Result
from kenken_cp.language import diagnoses
from kenken_cp.language.catalogue import language_of
from kenken_cp.runtime.deadline import Deadline

_TRUE, _FALSE = ("true", "t", "yes", "y", "on", "1"), ("false", "f", "no", "n", "off", "0")
_EXPECTED = {bool: "true or false", int: "a whole number", float: "a number"}


def switch(help: str) -> Declared:
    return Declared(bool, False, Option(help))


_FOR_EVERY_JOB = {
    "timeout": Declared(
        float, 0, Option("Seconds of work. 0, or more than the service allows, is cut.", least=0)
    ),
    "plain": switch("Keep parameters out of the messages, for a person who cannot give any."),
}
_LAYOUT = Declared(
    str, None, Option("Cages to keep: labels with / between rows, such as `aab/cdb/cdd`.")
)


class Request(NamedTuple):
    """`options` has each of the job's parameters but `timeout` and `plain`."""

    job: str
    options: dict[str, Any]
    timeout: float
    limits: Limits
    wording: Wording
    body: bytes = b""


@dataclass(frozen=True)
class Job:
    """The route /v1/`name`. Both the server and its OpenAPI document are made from these.

    One that gives verdicts has their `statuses`, and the result that says `unknown`. Any other has
    the class of its `record`, if it gives JSON, and may have a `remedy` to tell a request that ran
    out of time.
    """

    name: str
    summary: str
    task: Callable[[Request], Reply]
    options: Declarations
    method: str = "POST"
    media_types: tuple[str, ...] = (JSON,)
    record: type = Puzzle
    statuses: tuple[str, ...] = ()
    unknown: Result | None = None
    remedy: str = ""

    @cached_property
    def parameters(self) -> Declarations:
        """The options that a client may give. None of them names a file."""
        safe = {name: each for name, each in self.options.items() if not each.option.names_file}
        return safe | ({"layout": _LAYOUT} if "layout" in self.options else {}) | _FOR_EVERY_JOB

    @property
    def is_seeded(self) -> bool:
        """Whether the parameters decide the whole answer, once they have a seed."""
        return self.method == "GET" and "seed" in self.options

    def request(self, query: str, limits: Limits) -> Request:
        """It has no body yet."""
        options = _options_in(query, self.parameters)
        require_timeout(timeout := options.pop("timeout"))
        changeable = frozenset(self.parameters)
        if not 0 < timeout < limits.timeout:
            # It has all the time that the service gives, and cannot ask for more.
            timeout, changeable = limits.timeout, changeable - {"timeout"}
        wording = Wording(changeable, options.pop("plain"))
        return Request(self.name, options, timeout, limits, wording)

    def reply(self, request: Request) -> Reply:
        """Do the work, in this process. An error is a reply too."""
        stopwatch = Deadline()
        try:
            reply = self.task(request)
            require_at_most(request.limits.max_answer, len(reply.body), "bytes in an answer")
        except OutOfTimeError as error:
            return self.out_of_time(error, request, stopwatch.elapsed())
        except KenKenError as error:
            return request.wording.problem(error)
        return reply

    def out_of_time(self, error: OutOfTimeError, request: Request, seconds: float) -> Reply:
        """The reply when the work stopped by itself without an answer, or had to be killed."""
        advice = (*error.advice, MORE_TIME)
        if self.unknown is None:
            reason = f"{error.reason}; {self.remedy}" if self.remedy else error.reason
            return request.wording.problem(OutOfTimeError(reason, advice=advice))
        words = language_of(request.options.get("language", "en"))
        message = diagnoses.stopped(without_body_name(diagnoses.reason_of(error, words)), words)
        result = replace(self.unknown, message=message, advice=diagnoses.advice_in(advice, words))
        known = {"backend": request.options.get("backend", "auto"), "seconds": seconds}
        record = request.wording.record(result)
        return json_reply({name: known.get(name, value) for name, value in record.items()})


def _options_in(query: str, parameters: Declarations) -> dict[str, Any]:
    """Every parameter, from the query string or else its default.

    Only types are checked here. Values are left to the library, so that its messages are the CLI's.
    """
    given: dict[str, Any] = {}
    for pair in filter(None, query.split("&")):
        key, equals, raw = pair.partition("=")
        require_among("parameter", name := unquote_plus(key).replace("-", "_"), sorted(parameters))
        kind, _, option = parameters[name]
        # As a space, the first operator of ops=+-*/ would be lost without a word.
        text = unquote(raw) if name == "ops" else unquote_plus(raw)
        if option.repeatable:
            given[name] = (*given.get(name, ()), text)
        elif name in given:
            raise OptionError(f"the parameter {name} is given twice")
        else:
            # A switch alone is on, as its flag is.
            given[name] = True if kind is bool and not equals else _value(name, kind, text)
    for name, (_, default, option) in parameters.items():
        if given.setdefault(name, () if option.repeatable else default) is REQUIRED:
            raise OptionError(f"the parameter {name} is required")
    return given


def _value(name: str, kind: type, text: str) -> object:
    with suppress(ValueError):
        if kind is not bool:
            return kind(re.sub(r"\.0+$", "", text) if kind is int else text)
        if text.lower() in _TRUE + _FALSE:
            return text.lower() in _TRUE
    raise OptionError(f"{name} must be {_EXPECTED[kind]}, not {text!r:.40}")
