"""A job's declared options as flags, and the flags that only the command line has."""

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any, NamedTuple, TypeVar

import typer

from kenken_cp.api.job_files import OpenFile, Source
from kenken_cp.core.declared_options import Declarations, Declared, declared, drop_none
from kenken_cp.core.errors import ReadError
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.runtime.executors.opening import Parallelism

Returned = TypeVar("Returned")
# The options that were given, by name. The job knows the defaults of the others.
Given = dict[str, Any]

ADVANCED = "Advanced options"

_SHELL_EXPANDS_WILDCARDS = sys.platform != "win32"


class Flags(NamedTuple):
    """A command's parameter `Annotated[T, Flags(options)]` stands for a flag for each option.

    It gets what `make` returns for those that were given.
    """

    options: Declarations
    make: Callable[..., object] = dict


def flag(help: str, metavar: str | None = None, *names: str, advanced: bool = False) -> Any:
    panel = ADVANCED if advanced else None
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel=panel)


def with_flags_spread(command: Callable[..., Returned]) -> Callable[..., Returned]:
    """`command` as Typer must see it. An option that two groups declare goes to both."""
    parameters: dict[str, Parameter] = {}
    groups: dict[str, Flags] = {}
    for name, parameter in signature(command).parameters.items():
        group = getattr(parameter.annotation, "__metadata__", [None])[0]
        if isinstance(group, Flags):
            groups[name] = group
            for key, each in group.options.items():
                parameters.setdefault(key, _as_parameter(key, each))
        else:
            parameters[name] = parameter.replace(kind=Parameter.KEYWORD_ONLY)

    @wraps(command)
    def spread(**values: Any) -> Returned:
        own = {name: values.get(name) for name in signature(command).parameters}
        for name, group in groups.items():
            given = {key: _as_value(key, values[key], each) for key, each in group.options.items()}
            own[name] = group.make(**drop_none(given))
        return command(**own)

    vars(spread)["__signature__"] = signature(command).replace(parameters=[*parameters.values()])
    spread.__annotations__ = {name: each.annotation for name, each in parameters.items()}
    return spread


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
PdfFile = Annotated[str, typer.Argument(metavar="OUT.pdf", help="The file to write.")]
Reading = Annotated[ReadOptions, Flags(declared(ReadOptions), ReadOptions)]
Json = Annotated[bool, flag("Print one JSON object per puzzle per line.", None, "--json")]
Parallel = Annotated[Parallelism, Flags(declared(Parallelism), Parallelism)]
