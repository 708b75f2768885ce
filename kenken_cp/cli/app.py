"""The entry point. It imports only the command that is run, since start-up is most of the time."""

import atexit
import os
import sys
import threading
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any, NoReturn, cast

import typer
from typer.core import TyperGroup
from typer.main import get_command

from kenken_cp.cli.groups import with_groups_spread
from kenken_cp.cli.output import Exit, complain, exit_of_error
from kenken_cp.cli.streams import guard_standard_streams
from kenken_cp.cli.wording import offer_flags
from kenken_cp.core.errors import KenKenError, WriteError
from kenken_cp.version import VERSION

# Each is a module in commands/.
COMMANDS = (
    "solve",
    "check",
    "verify",
    "count",
    "convert",
    "generate",
    "compare",
    "grade",
    "explain",
    "hint",
    "render",
    "book",
    "worksheet",
    "serve",
)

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


def command_group(names: Sequence[str] = COMMANDS) -> TyperGroup:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        epilog=_epilog(_EXAMPLES),
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_root)
    for name in names:
        module = import_module(f"kenken_cp.cli.commands.{name}")
        # Left to itself, Typer cuts the summary short at the edge of the screen.
        summary = module.command.__doc__ and module.command.__doc__.partition(".")[0] + "."
        register = app.command(name, short_help=summary, epilog=_epilog(module.EXAMPLES))
        register(with_groups_spread(module.command))
    return cast(TyperGroup, get_command(app))


def _invoke(arguments: Sequence[str]) -> int:
    """Typer's own main loop is not used: it exits 1, "no solution", on EOFError and EPIPE."""
    name = arguments[0] if arguments and arguments[0] in COMMANDS else None
    group = command_group(COMMANDS if name is None else [name])
    offer_flags([] if name is None else group.commands[name].params)
    try:
        with group.make_context("kenken-cp", list(arguments)) as context:
            return group.invoke(context) or Exit.DONE
    except typer.Exit as end:
        return end.exit_code
    except typer.TyperException as misuse:
        cast(Any, misuse).show()
        return Exit.BAD_INPUT


def run_command_line(arguments: Sequence[str]) -> int:
    """The exit code. Whatever goes wrong is reported, and never gets the code of a verdict."""
    try:
        code = _invoke(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except BrokenPipeError:
        return Exit.CLOSED_PIPE
    except KenKenError as error:
        complain(error)
        return exit_of_error(error)
    except OSError as error:
        complain(str(error))
        return Exit.BAD_INPUT
    except MemoryError:
        complain("out of memory")
        return Exit.GAVE_UP
    except BaseException:  # a library's SystemExit or CancelledError would exit 1 too
        import traceback

        traceback.print_exc()
        complain("this is a bug in kenken-cp, and says nothing about the puzzle")
        return Exit.BUG
    return code


def main() -> NoReturn:
    guard_standard_streams()
    code: int = Exit.BUG
    # The first handler runs last. Taking the modules apart after it is a tenth of a small job.
    atexit.register(lambda: os._exit(code))
    code = run_command_line(sys.argv[1:])
    sys.stderr.flush()
    try:
        sys.stdout.flush()
    except (OSError, WriteError):
        os._exit(code)  # it has been reported, and Python would try again and exit 120
    if any(not thread.daemon for thread in threading.enumerate()[1:]):
        # A compilation that was given up on cannot be stopped, and must not be waited for.
        os._exit(code)
    sys.exit(code)
