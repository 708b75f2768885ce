"""Options that go together, declared once, and given to a command as one value."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, signature
from typing import Any, TypeVar

Returned = TypeVar("Returned")


@dataclass(frozen=True)
class OptionGroup:
    """`Annotated[T, OptionGroup(make)]` stands for the options of `make`, and gets its value."""

    make: Callable[..., object]


def with_groups_spread(command: Callable[..., Returned]) -> Callable[..., Returned]:
    """`command` as Typer must see it, with each group's options in the group's place."""
    parameters: list[Parameter] = []
    groups: dict[str, tuple[OptionGroup, list[str]]] = {}
    for name, parameter in signature(command).parameters.items():
        group = getattr(parameter.annotation, "__metadata__", [None])[0]
        if isinstance(group, OptionGroup):
            members = signature(group.make).parameters
            groups[name] = group, list(members)
            parameters += members.values()
        else:
            parameters.append(parameter)

    @wraps(command)
    def spread(**options: Any) -> Returned:
        for name, (group, members) in groups.items():
            options[name] = group.make(**{member: options.pop(member) for member in members})
        return command(**options)

    by_keyword = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in parameters]
    vars(spread)["__signature__"] = signature(command).replace(parameters=by_keyword)
    spread.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return spread
