"""Options, declared once: on the parameter or the dataclass field that takes them.

`name: Annotated[type, Option("What it does.")] = default` becomes a flag of the command line, a
parameter of the service and a key of a book's plan. A parameter without an `Option` is none of
these. Values are checked where they are used, so that every front end gives the same message.
"""

from collections.abc import Callable, Collection, Mapping
from functools import cache
from inspect import Parameter, signature
from typing import Annotated, Any, NamedTuple, get_args

REQUIRED = Parameter.empty


class Option(NamedTuple):
    """`choices` and `least` are only shown. An `advanced` option comes last in `--help`.

    One that `names_file` is never offered by the service, and its file is never overwritten.
    """

    help: str
    metavar: str | None = None
    choices: Collection[str | int] = ()
    least: int | None = None
    advanced: bool = False
    names_file: bool = False
    repeatable: bool = False


class Declared(NamedTuple):
    """`kind` is what a front end passes: bool, int, float or str."""

    kind: type
    default: Any
    option: Option


Declarations = dict[str, Declared]

Timeout = Annotated[float, Option("Seconds per puzzle; 0 for no limit.", "S", least=0)]


@cache
def _declared(owner: Callable[..., object]) -> Declarations:
    found = {}
    for name, parameter in signature(owner).parameters.items():
        hint, *notes = get_args(parameter.annotation) or [None]
        if option := next((note for note in reversed(notes) if isinstance(note, Option)), None):
            kinds = (hint, *get_args(hint))
            kind = next((kind for kind in (str, bool, int, float) if kind in kinds), str)
            found[name] = Declared(kind, parameter.default, option)
    return found


def declared(*owners: Callable[..., object], without: Collection[str] = ()) -> Declarations:
    """The options of these functions and dataclasses. Of two with one name, the last counts."""
    found = (item for owner in owners for item in _declared(owner).items())
    return {name: each for name, each in found if name not in without}


def keywords_for(owner: Callable[..., object], values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the values that are options of `owner`."""
    return {name: values[name] for name in _declared(owner) if name in values}


def drop_none(values: Mapping[str, Any]) -> dict[str, Any]:
    """None stands for an option that was not given."""
    return {name: value for name, value in values.items() if value is not None}
