"""Taking fields from decoded JSON, with errors in JSON's own terms."""

import json
import re
from typing import Any

from kenken_cp.core.errors import PuzzleError

_OTHER_NAMES = {
    "target": r"(?i)target|value|val|result|total|goal|clue|number|sum|answer",
    "op": r"(?i)op|oper(ator|ation)?|calc(ulation)?|sign|symbol|type",
}


def values_of(name: str, cage: dict[str, Any]) -> list[Any]:
    """Those of a cage's field, under any name that other programs give it."""
    return [value for key, value in cage.items() if re.fullmatch(_OTHER_NAMES[name], str(key))]


def field(record: object, name: str, kind: type, expected: str) -> Any:
    if not isinstance(record, dict):
        raise PuzzleError(f'found {shown(record)}; expected an object with "{name}"')
    value = record.get(name)
    if type(value) is not kind:
        found = f'{shown(value)} as "{name}"' if name in record else f'no "{name}"'
        raise PuzzleError(f"found {found}; expected {expected}")
    return value


def shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    try:
        return f"{json.dumps(value):.40}"
    except (TypeError, ValueError):  # a record built in Python may hold anything
        return f"a value of type {type(value).__name__}"
