"""A request as a worker gets it."""

from typing import Any, NamedTuple

from kenken_cp.api.requests.client_messages import Wording
from kenken_cp.api.requests.service_limits import Limits


class Request(NamedTuple):
    """`options` are the query's parameters. A task takes out those that it handles itself."""

    command: str
    body: bytes
    options: dict[str, Any]
    limits: Limits
    wording: Wording

    def take(self, *names: str) -> dict[str, Any]:
        return {name: self.options.pop(name) for name in names}
