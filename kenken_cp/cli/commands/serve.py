"""`kenken-cp serve`"""

from typing import Annotated

from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.cli.flags import flag
from kenken_cp.cli.output import tell
from kenken_cp.runtime.executors.executor import cores

# Each holds the solver libraries in memory, even while idle.
_MOST_DEFAULT_WORKERS = 8


def serve_command(
    host: Annotated[str, flag("Where to listen.", "ADDRESS")] = "127.0.0.1",
    port: Annotated[int, flag("The port; 0 takes any free one.", "N")] = 8000,
    workers: Annotated[
        int | None,
        flag(f"Solver processes. By default one per core, up to {_MOST_DEFAULT_WORKERS}.", "W"),
    ] = None,
    *,
    limits: Limits,
    cors_origin: Annotated[
        list[str] | None,
        flag("Let pages from this site call the service; * for any. May be repeated.", "ORIGIN"),
    ] = None,
    frame_ancestor: Annotated[
        list[str] | None,
        flag("Let this site show the page in a frame; * for any. May be repeated.", "ORIGIN"),
    ] = None,
    access_log: Annotated[bool, flag("Log each request.", None, "--access-log")] = False,
) -> None:
    """Serve the HTTP API, and a page to play, type in and print puzzles.

    Examples:
      serve
      serve --host 0.0.0.0 --port 8080 --workers 4 --timeout 10
      serve --cors-origin https://example.com
    """
    from kenken_cp.service.origins import Origins
    from kenken_cp.service.server import serve

    count = min(cores(), _MOST_DEFAULT_WORKERS) if workers is None else workers
    origins = Origins(cors_origin or (), frame_ancestor or ())
    serve(host, port, count, limits, origins, access_log, lambda url: tell(f"serving on {url}"))
