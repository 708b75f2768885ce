"""A request as a worker gets it."""

from typing import Any, NamedTuple

from kenken_cp.api.requests.client_messages import Wording
from kenken_cp.api.requests.service_limits import Limits


class Request(NamedTuple):
    """`options` has each of the job's options but `timeout`.

    `text` is the body if that came as text, which then needs no decoding.
    """

    command: str
    body: bytes
    options: dict[str, Any]
    limits: Limits
    wording: Wording
    text: str | None = None
