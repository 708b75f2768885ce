"""A job's declared options as flags, and the flags that only the command line has."""

import sys
from collections.abc import Callable, Iterator, Sequence
from inspect import Parameter, Signature, signature
from itertools import starmap
from typing import Annotated, Any, NamedTuple, TypeVar, get_args

import typer

from kenken_cp.api.job_files import OpenFile, Source
from kenken_cp.core.declared_options import Declarations, Declared, declared, drop_none
from kenken_cp.core.errors import ReadError

Returned = TypeVar("Returned")
# The options that were given, by name. The job knows the defaults of the others.
Given = dict[str, Any]

ADVANCED = "Advanced options"

_SHELL_EXPANDS_WILDCARDS = sys.platform != "win32"


class Flags(NamedTuple):
    """A command's parameter `Annotated[Given, Flags(options)]` stands for a flag for each."""

    options: Declarations


def flag(help: str, metavar: str | None = None, *names: str, advanced: bool = False) -> Any:
    panel = ADVANCED if advanced else None
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel=panel)


def with_flags_spread(command: Callable[..., Returned]) -> Callable[..., Returned]:
    """`command` as Typer must see it, with nothing but Typer's own arguments and options.

    Besides those, a command may take `Flags`, a parameter with an `Option`, and a class such as
    ReadOptions, which stands for all of its own parameters. An option named twice goes to both.
    """
    parameters: dict[str, Parameter] = {}
    for parameter in _spread(command):
        parameters.setdefault(parameter.name, parameter)

    def spread(**values: Any) -> Returned:
        return _called(command, values)

    vars(spread)["__signature__"] = Signature([*parameters.values()])
    spread.__annotations__ = {name: each.annotation for name, each in parameters.items()}
    return spread


def _spread(function: Callable[..., object]) -> Iterator[Parameter]:
    options = declared(function)
    for name, parameter in signature(function).parameters.items():
        match get_args(parameter.annotation):
            case ():
                yield from _spread(parameter.annotation)
            case _, Flags(group):
                yield from starmap(_as_parameter, group.items())
            case _ if name in options:
                yield _as_parameter(name, options[name])
            case _:
                yield parameter.replace(kind=Parameter.KEYWORD_ONLY)


def _called(function: Callable[..., Returned], values: dict[str, Any]) -> Returned:
    """An option that was not given is None among the `values`, and is left to its default."""
    keywords: dict[str, object] = {}
    for name, parameter in signature(function).parameters.items():
        match get_args(parameter.annotation):
            case ():
                keywords[name] = _called(parameter.annotation, values)
            case _, Flags(group):
                given = {key: _as_value(key, values[key], each) for key, each in group.items()}
                keywords[name] = drop_none(given)
            case _:
                keywords[name] = values[name]
    return function(**drop_none(keywords))


def _as_parameter(name: str, declared: Declared) -> Parameter:
    """Its default is None, so that a plan can tell a flag that was given from one that was not."""
    kind, default, option = declared
    spelt, choices = name.replace("_", "-"), [str(choice) for choice in option.choices]
    names = f"--{spelt}/--no-{spelt}" if kind is bool and default is not False else f"--{spelt}"
    help = option.help
    if choices and option.metavar:
        help += f" One of {', '.join(choices)}."
    if option.repeatable:
        help += " May be repeated."
    if default is not None and kind is not bool:
        help += f" By default {default:g}." if kind is float else f" By default {default}."
    shown = flag(help, option.metavar or "|".join(choices) or None, names, advanced=option.advanced)
    value: Any = list[str] if option.repeatable else kind
    annotation = Annotated[value | None, shown]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _as_value(name: str, value: Any, declared: Declared) -> Any:
    if declared.option.repeatable and declared.option.names_file:
        return sources(value or []) or None
    return sources([value])[0] if name == "layout" and value is not None else value


def sources(files: Sequence[str]) -> list[Source]:
    """`-` is standard input. Windows' shells leave wildcards to the program, for files only."""
    found: list[Source] = []
    for file in files:
        if file == "-":
            if sys.stdin is None:
                raise ReadError("<stdin>: cannot read: it is closed")
            found.append(OpenFile(sys.stdin.buffer, "<stdin>"))
        elif _SHELL_EXPANDS_WILDCARDS or not ("*" in file or "?" in file):
            found.append(file)
        else:
            from glob import glob

            # A bracket is an ordinary character there. A pattern that nothing matches is reported.
            found += sorted(glob(file.replace("[", "[[]"))) or [file]  # noqa: PTH207
    return found


Files = Annotated[
    list[str],
    typer.Argument(metavar="FILE...", help="Puzzle files, pictures or PDFs; - is standard input."),
]
File = Annotated[
    str, typer.Argument(metavar="FILE", help="A puzzle file, picture or PDF; - is standard input.")
]
Json = Annotated[bool, flag("Print one JSON object per puzzle per line.", None, "--json")]
