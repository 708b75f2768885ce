"""JSON Schemas of the records: pydantic's, adjusted to what `results.json_value` writes."""

from dataclasses import fields
from inspect import getdoc
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from kenken_cp.api.requests import records
from kenken_cp.core.results import Result

Schema = dict[str, Any]

# The numbers that can pass 2^53, and are then written as text.
_UNBOUNDED_FIELDS = ("target", "rest_target", "seed")
_UNBOUNDED: Schema = {"anyOf": [{"type": "integer"}, {"type": "string", "pattern": "^-?[0-9]+$"}]}
_NULL = {"type": "null"}


class Schemas:
    """`named` collects the dataclasses and enumerations met, for the document's components."""

    def __init__(self) -> None:
        self.named: dict[str, Schema] = {}
        # The first of a name stands, and the library's Puzzle is written as this one.
        self.of(records.Puzzle)

    def of(self, kind: Any) -> Schema:
        schemas, shared = TypeAdapter.json_schemas(
            [(kind, "serialization", TypeAdapter(kind))],
            ref_template="#/components/schemas/{model}",
            schema_generator=_AsWritten,
        )
        self.named = shared.get("$defs", {}) | self.named
        return schemas[kind, "serialization"]


class _AsWritten(GenerateJsonSchema):
    def dataclass_schema(self, schema: core_schema.DataclassSchema) -> Schema:
        kind, record = schema["cls"], super().dataclass_schema(schema)
        properties, required = {}, []
        for field in fields(kind):
            described = record["properties"][field.name]
            described.pop("default", None)
            is_note = issubclass(kind, Result) and field.name in ("message", "advice")
            if not (field.metadata.get("optional") or is_note):
                required.append(field.name)
            elif "anyOf" in described:  # left out, and never null
                members = [member for member in described["anyOf"] if member != _NULL]
                described = members[0] if len(members) == 1 else {"anyOf": members}
            properties[field.name] = _UNBOUNDED if field.name in _UNBOUNDED_FIELDS else described
        about = {"type": "object", "description": getdoc(kind)}
        return about | {"properties": properties, "required": required}

    def enum_schema(self, schema: core_schema.EnumSchema) -> Schema:
        """With names for a generated client, which cannot make one of a symbol such as +."""
        names = [member.name for member in schema["members"]]
        return super().enum_schema(schema) | {"x-enum-varnames": names}

    def tuple_schema(self, schema: core_schema.TupleSchema) -> Schema:
        """Our tuples have one type of item, and few client generators know `prefixItems`."""
        array = super().tuple_schema(schema)
        if "prefixItems" in array:
            array["items"] = array.pop("prefixItems")[0]
        return array

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: Schema, parent_key: str | None = None) -> Schema:
        return value
