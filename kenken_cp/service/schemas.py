"""JSON Schemas of what `results.json_value` makes of a dataclass."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from inspect import getdoc
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from kenken_cp.api.requests import records
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.core.results import Result

Schema = dict[str, Any]

_PLAIN = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}
# The numbers that can pass 2^53, and are then written as text.
_UNBOUNDED_FIELDS = ("target", "rest_target", "seed")
_UNBOUNDED: Schema = {"anyOf": [{"type": "integer"}, {"type": "string", "pattern": "^-?[0-9]+$"}]}


class Schemas:
    """`named` collects the dataclasses and enumerations met, for the document's components."""

    def __init__(self) -> None:
        self.named: dict[str, Schema] = {}

    def of(self, kind: Any) -> Schema:
        kind = records.Puzzle if kind is Puzzle else kind  # it is written as the JSON format
        origin, arguments = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            return {"anyOf": [self.of(member) for member in arguments]}
        if origin is tuple:
            count = len(arguments)
            length = {} if arguments[-1] is ... else {"minItems": count, "maxItems": count}
            return {"type": "array", "items": self.of(arguments[0]), **length}
        if origin is Mapping:
            return {"type": "object", "additionalProperties": self.of(arguments[1])}
        if isinstance(kind, type) and is_dataclass(kind):
            if kind.__name__ not in self.named:
                self.named[kind.__name__] = {}  # a Step refers to itself
                self.named[kind.__name__] = self._record(kind)
            return reference(kind.__name__)
        if issubclass(kind, Enum):
            self.named[kind.__name__] = _enumeration(kind)
            return reference(kind.__name__)
        return {"type": _PLAIN[kind]}

    def _record(self, kind: type) -> Schema:
        hints, properties, required = get_type_hints(kind), {}, []
        for field in fields(kind):
            hint = hints[field.name]
            if field.metadata.get("optional") or field.name == "message":
                (hint,) = set(get_args(hint)) - {NoneType}  # left out, and never null
            elif not (issubclass(kind, Result) and field.name == "advice"):  # left out if empty
                required.append(field.name)
            is_unbounded = field.name in _UNBOUNDED_FIELDS
            properties[field.name] = _UNBOUNDED if is_unbounded else self.of(hint)
        about = {"type": "object", "description": getdoc(kind)}
        return about | {"properties": properties, "required": required}


def _enumeration(kind: type[Enum]) -> Schema:
    """With names for a generated client, which cannot make one of a symbol such as +."""
    return {
        "type": "string",
        "description": getdoc(kind),
        "enum": [member.value for member in kind],
        "x-enum-varnames": [member.name for member in kind],
    }


def reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}
