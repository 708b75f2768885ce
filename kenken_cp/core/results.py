"""What every result has, and the one serialisation that the CLI and the service share."""

from collections.abc import Mapping
from dataclasses import InitVar, dataclass, fields, is_dataclass
from functools import cache
from typing import Any, NoReturn, TypeVar, cast

from kenken_cp.core.advice import Advice, advice_of
from kenken_cp.core.displayed import Displayed
from kenken_cp.core.puzzle import Puzzle

# Larger integers lose digits in JavaScript and in most JSON libraries.
_LARGEST_JSON_INTEGER = 2**53

# As a field's metadata: leave the field out of the JSON while it is None.
OPTIONAL = {"optional": True}

Value = TypeVar("Value")


class FrozenDict(dict[str, Value]):
    """A read-only mapping that, unlike MappingProxyType, can be pickled and dumped as JSON."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("results are read-only")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


@dataclass(frozen=True, kw_only=True)
class Result(Displayed):
    """`message` tells a person what happened, wherever the status alone does not.

    `advice` is what they could do about that.
    """

    id: str
    status: str
    warnings: tuple[str, ...] = ()
    message: str | None = None
    advice: tuple[Advice, ...] = ()
    # For a notebook to draw. It is not a field, so it is not compared, printed or serialised.
    puzzle: InitVar[Puzzle | None] = None

    def __post_init__(self, puzzle: Puzzle | None) -> None:
        object.__setattr__(self, "puzzle", puzzle)

    def to_json(self) -> dict[str, Any]:
        """The result as every front end gives it. The warnings' advice joins the message's."""
        record: dict[str, Any] = json_value(self)
        if self.message is None:
            del record["message"]
        advice = [*self.advice, *(each for warning in self.warnings for each in advice_of(warning))]
        del record["advice"]
        if advice:
            record["advice"] = json_value(advice)
        return record


def json_value(value: Any) -> Any:
    """`value` as plain lists, dicts, strings and numbers."""
    if value is None or type(value) in (str, float):
        return value
    if isinstance(value, (tuple, list)):
        # Grids are most of a result, so their digits are spared a call each.
        return [
            item if type(item) is int and abs(item) <= _LARGEST_JSON_INTEGER else json_value(item)
            for item in value
        ]
    if isinstance(value, int):
        return str(value) if abs(value) > _LARGEST_JSON_INTEGER else value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Mapping):
        return {key: json_value(item) for key, item in value.items()}
    if is_dataclass(value):
        return {
            name: json_value(item)
            for name, is_optional in _fields_of(cast(type, type(value)))
            if (item := getattr(value, name)) is not None or not is_optional
        }
    return value


@cache
def _fields_of(kind: Any) -> list[tuple[str, bool]]:
    return [(field.name, "optional" in field.metadata) for field in fields(kind)]
