"""What a browser lets other sites do: call the service, or show its page in a frame."""

import re
from collections.abc import Iterable, Mapping

from kenken_cp.api.requests.replies import WARNINGS_HEADER, Headers, Reply
from kenken_cp.core.errors import OptionError

_ANY = "*"
_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*)://([a-z0-9._-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?/?")
_DEFAULT_PORTS = {"http": "80", "https": "443"}
_EXPOSED = f"{WARNINGS_HEADER}, ETag, Retry-After, Content-Disposition"
_PREFLIGHT_SECONDS = 600
_OWN_CONTENT_ONLY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'"
)


class Origins:
    def __init__(self, callers: Iterable[str] = (), framers: Iterable[str] = ()) -> None:
        self._origins = frozenset(_as_browsers_send(each, "cors-origin") for each in callers)
        ancestors = " ".join(_as_browsers_send(each, "frame-ancestor") for each in framers)
        ancestors = ancestors or "'none'"
        self.content_security_policy = f"{_OWN_CONTENT_ONLY}; frame-ancestors {ancestors}"

    def cors_headers(self, asked: Mapping[str, str]) -> Headers:
        """What to add to any reply to a request with the headers `asked`."""
        if not self._origins:
            return ()
        vary = ("Vary", "Origin")
        if (origin := self._allowed(asked)) is None:
            return (vary,)
        exposed = ("Access-Control-Expose-Headers", _EXPOSED)
        return vary, ("Access-Control-Allow-Origin", origin), exposed

    def preflight(self, asked: Mapping[str, str], methods: Iterable[str]) -> Reply | None:
        """The reply to an OPTIONS request, if it is an allowed origin's question."""
        if "Access-Control-Request-Method" not in asked or self._allowed(asked) is None:
            return None
        names = re.findall(r"[\w-]+", asked.get("Access-Control-Request-Headers", ""), re.ASCII)
        headers = (
            ("Access-Control-Allow-Methods", ", ".join(methods)),
            ("Access-Control-Allow-Headers", ", ".join(names)),
            ("Access-Control-Max-Age", str(_PREFLIGHT_SECONDS)),
        )
        return Reply(b"", None, headers, 204)

    def _allowed(self, asked: Mapping[str, str]) -> str | None:
        if _ANY in self._origins:
            return _ANY
        return origin if (origin := asked.get("Origin")) in self._origins else None


def _as_browsers_send(origin: str, option: str) -> str:
    if origin == _ANY:
        return origin
    if not (parts := _ORIGIN.fullmatch(origin.lower())):
        raise OptionError(
            f"{option} must be * or a scheme and host with no path, "
            f"such as https://example.com or http://localhost:3000, not {origin!r:.80}"
        )
    scheme, host, port = parts.groups()
    has_own_port = port not in (None, _DEFAULT_PORTS.get(scheme))
    return f"{scheme}://{host}:{port}" if has_own_port else f"{scheme}://{host}"
