"""The entry point. It imports only the command that is run, since start-up is most of the time."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer

from kenken_cp.cli.output import Exit, complain
from kenken_cp.errors import GaveUpError, KenKenError
from kenken_cp.version import VERSION

# Each is a module in this package, with a function `command` and a tuple `EXAMPLES`.
COMMANDS = (
    "solve",
    "check",
    "convert",
    "generate",
    "compare",
    "grade",
    "explain",
    "hint",
    "render",
    "book",
    "serve",
)

# The caches hold many small objects and no cycles, so frequent collections only cost time.
_ALLOCATIONS_PER_COLLECTION = 20_000

_EXAMPLES = (
    "generate --unique 9 > puzzle.txt",
    "solve puzzle.txt",
    "check --backend sat puzzle.txt",
)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"kenken-cp {VERSION}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", help="Print the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Solve, check, grade, generate and print KenKen puzzles.

    Exit codes: 0 done, 1 no solution, 2 bad input, 3 gave up, 4 several solutions.
    """


def _epilog(examples: Sequence[str]) -> str:
    # \b keeps the lines of a paragraph from being rewrapped.
    return "\b\nExamples:\n" + "\n".join(f"  kenken-cp {example}" for example in examples)


def _reporting_errors(command: Callable[..., int | None]) -> Callable[..., NoReturn]:
    """Turn a command's outcome into an exit code. Typer's own 1 would read as "no solution"."""

    @wraps(command)
    def guarded(**options: Any) -> NoReturn:
        try:
            code = command(**options) or Exit.DONE
            sys.stdout.flush()
        except BrokenPipeError:
            code = Exit.CLOSED_PIPE
        except KenKenError as error:
            complain(str(error))
            code = Exit.GAVE_UP if isinstance(error, GaveUpError) else Exit.BAD_INPUT
        except OSError as error:
            complain(str(error))
            code = Exit.BAD_INPUT
        except MemoryError:
            complain("out of memory")
            code = Exit.GAVE_UP
        raise typer.Exit(code)

    return guarded


def run_command_line(arguments: Sequence[str]) -> int:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        epilog=_epilog(_EXAMPLES),
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_root)
    for name in arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS:
        module = import_module(f"kenken_cp.cli.{name}")
        app.command(name, epilog=_epilog(module.EXAMPLES))(_reporting_errors(module.command))
    try:
        app(list(arguments), prog_name="kenken-cp")
    except SystemExit as end:
        return int(end.code or 0)
    return Exit.DONE


def main() -> NoReturn:
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        code = run_command_line(sys.argv[1:])
    except KeyboardInterrupt:
        code = Exit.INTERRUPTED
    except Exception:
        import traceback

        traceback.print_exc()
        complain("this is a bug in kenken-cp, and says nothing about the puzzle")
        code = Exit.BUG
    try:
        sys.stdout.flush()
    except OSError:
        os._exit(code or Exit.CLOSED_PIPE)
    if any(not thread.daemon for thread in threading.enumerate()[1:]):
        # A compilation that was given up on cannot be stopped, and must not be waited for.
        with suppress(OSError):
            sys.stderr.flush()
        os._exit(code)
    sys.exit(code)
