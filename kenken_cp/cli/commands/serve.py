"""`kenken-cp serve`"""

from typing import Annotated, Any

import typer

from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.cli.output import tell
from kenken_cp.runtime.executors.choice import cores

EXAMPLES = (
    "serve",
    "serve --host 0.0.0.0 --port 8080 --workers 4 --timeout 10",
    "serve --cors-origin https://example.com",
)
# Each holds the solver libraries in memory, even while idle.
_MOST_DEFAULT_WORKERS = 8


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def command(
    host: Annotated[str, _option("ADDRESS", "Where to listen.")] = "127.0.0.1",
    port: Annotated[int, _option("N", "The port; 0 takes any free one.")] = 8000,
    workers: Annotated[
        int | None,
        _option("W", f"Solver processes. By default one per core, up to {_MOST_DEFAULT_WORKERS}."),
    ] = None,
    max_size: Annotated[int, _option("N", "The largest grid.")] = Limits.max_size,
    max_body: Annotated[int, _option("BYTES", "The largest body of text.")] = Limits.max_body,
    max_picture: Annotated[
        int, _option("BYTES", "The largest body that is a picture or PDF.")
    ] = Limits.max_picture,
    max_answer: Annotated[int, _option("BYTES", "The largest answer.")] = Limits.max_answer,
    max_queue: Annotated[
        int, _option("K", "The most requests that wait for a worker.")
    ] = Limits.max_queue,
    max_solutions: Annotated[
        int, _option("K", "The most solutions that a request may list.")
    ] = Limits.max_solutions,
    max_book: Annotated[
        int, _option("K", "The most puzzles in a book, or worksheets.")
    ] = Limits.max_book,
    max_memory: Annotated[
        int, _option("MIB", "The most memory for each worker.")
    ] = Limits.max_memory,
    timeout: Annotated[
        float, _option("S", "Seconds for each request, waiting included.")
    ] = Limits.timeout,
    client_timeout: Annotated[
        float, _option("S", "Seconds for a client to send a request, or to read an answer.")
    ] = Limits.client_timeout,
    shutdown_timeout: Annotated[
        float, _option("S", "Seconds for requests to finish after SIGTERM or Ctrl-C.")
    ] = Limits.shutdown_timeout,
    cors_origin: Annotated[
        list[str] | None,
        _option("ORIGIN", "Let pages from this site call the service; * for any. Repeatable."),
    ] = None,
    access_log: Annotated[bool, typer.Option("--access-log", help="Log each request.")] = False,
) -> None:
    """Serve the HTTP API, and a page to play, type in and print puzzles."""
    limits = Limits(
        max_size=max_size,
        max_body=max_body,
        max_picture=max_picture,
        max_answer=max_answer,
        max_queue=max_queue,
        max_solutions=max_solutions,
        max_book=max_book,
        max_memory=max_memory,
        timeout=timeout,
        client_timeout=client_timeout,
        shutdown_timeout=shutdown_timeout,
    )
    from kenken_cp.service.cors import Cors
    from kenken_cp.service.server import serve

    count = min(cores(), _MOST_DEFAULT_WORKERS) if workers is None else workers
    cors = Cors(cors_origin or ())
    serve(host, port, count, limits, cors, access_log, lambda url: tell(f"serving on {url}"))
