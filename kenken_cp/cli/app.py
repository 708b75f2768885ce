"""The entry point. It imports only the command that is run, since start-up is most of the time."""

import atexit
import os
import sys
import threading
from collections.abc import Iterable, Sequence
from importlib import import_module
from inspect import getdoc
from typing import Annotated, Any, NoReturn, cast

import typer
from typer.core import TyperCommand, TyperGroup
from typer.main import get_command

from kenken_cp.cli.flags import ADVANCED, with_flags_spread
from kenken_cp.cli.output import Exit, complain, exit_of_error, offered_flags, printable
from kenken_cp.cli.streams import guard_standard_streams
from kenken_cp.core.errors import KenKenError, WriteError
from kenken_cp.version import VERSION

_MODULES = (
    "solve_check_count",
    "grade_explain_hint",
    "generate",
    "convert",
    "render",
    "book_worksheet_site",
    "verify",
    "compare",
    "serve",
)
# Each command's module in commands/.
COMMANDS = {name: module for module in _MODULES for name in module.split("_")}

_EXAMPLES = """
  generate --unique 9 > puzzle.txt
  solve puzzle.txt
  check --backend sat puzzle.txt"""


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


class _Command(TyperCommand):
    """Its help has the options that few need last, after the examples."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        self._list("Arguments", ctx, formatter)
        self._list("Options", ctx, formatter)

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        super().format_epilog(ctx, formatter)
        self._list(ADVANCED, ctx, formatter)

    def _list(self, heading: str, ctx: Any, formatter: Any) -> None:
        if listed := [each for each in self.get_params(ctx) if _heading(each) == heading]:
            with formatter.section(heading):
                formatter.write_dl([each.get_help_record(ctx) for each in listed])


def _heading(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return "Arguments"
    return getattr(parameter, "rich_help_panel", None) or "Options"


def _epilog(examples: str) -> str:
    # \b keeps the lines of a paragraph from being rewrapped.
    return "\b\nExamples:" + examples.replace("\n  ", "\n  kenken-cp ")


def command_group(names: Iterable[str] = COMMANDS) -> TyperGroup:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        epilog=_epilog(_EXAMPLES),
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_root)
    for name in names:
        module = import_module(f"kenken_cp.cli.commands.{COMMANDS[name]}")
        command = getattr(module, f"{name}_command")
        help, _, examples = (getdoc(command) or "").partition("\n\nExamples:")
        # Left to itself, Typer cuts the summary short at the edge of the screen.
        summary = help.partition(".")[0] + "."
        register = app.command(
            name, cls=_Command, help=help, short_help=summary, epilog=_epilog(examples)
        )
        register(with_flags_spread(command))
    return cast(TyperGroup, get_command(app))


def _invoke(arguments: Sequence[str]) -> int:
    """Typer's own main loop is not used: it exits 1, "no solution", on EOFError and EPIPE."""
    name = arguments[0] if arguments and arguments[0] in COMMANDS else None
    group = command_group(COMMANDS if name is None else [name])
    offered_flags.clear()
    for parameter in [] if name is None else group.commands[name].params:
        offered_flags.update(parameter.opts, parameter.secondary_opts)
    try:
        with group.make_context("kenken-cp", list(arguments)) as context:
            return group.invoke(context) or Exit.DONE
    except typer.Exit as end:
        return end.exit_code
    except typer.TyperException as misuse:
        usage = cast(Any, misuse)
        if arguments:  # it may quote one; with none, the message is the help
            usage.message = printable(usage.message)
        usage.show()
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
