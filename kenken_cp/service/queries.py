"""A job's options as query parameters.

Only types are checked here. Values are left to the library, so that its messages are the CLI's;
the choices and bounds are for the OpenAPI document.
"""

from typing import Any
from urllib.parse import unquote, unquote_plus

from pydantic import BaseModel, Field, ValidationError, create_model

from kenken_cp.api.requests.jobs import require_known_parameters
from kenken_cp.core.declared_options import REQUIRED, Declarations, Declared, drop_none
from kenken_cp.core.errors import OptionError

_REPEATED = tuple[str, ...]
_EXAMPLES = {"size": [4], "to": ["json"], "technique": ["cage claim"], "section": [["4:easy:2"]]}
# By the first word of pydantic's type of error, such as int_parsing.
_EXPECTED = {"bool": "true or false", "int": "a whole number", "float": "a number"}


def query_model(options: Declarations) -> type[BaseModel]:
    return create_model("Query", **{name: _field(name, each) for name, each in options.items()})


def _field(name: str, declared: Declared) -> Any:
    kind, default, option = declared
    schema = {"enum": [*option.choices] or None, "minimum": option.least}
    about: dict[str, Any] = {
        "description": option.help,
        "examples": _EXAMPLES.get(name),
        "json_schema_extra": drop_none(schema),
    }
    if option.repeatable:
        return _REPEATED, Field((), **about)
    if default is REQUIRED:
        return kind, Field(**about)
    return kind | None if default is None else kind, Field(default, **about)


def options_of(model: type[BaseModel], query: str) -> dict[str, Any]:
    """Every parameter of `model`, from the query string or else its default."""
    try:
        return vars(model.model_validate(_given(model, query)))
    except ValidationError as error:
        first = error.errors()[0]
        name = first["loc"][0]
        if first["type"] == "missing":
            raise OptionError(f"the parameter {name} is required") from None
        expected = _EXPECTED.get(first["type"].partition("_")[0], "text")
        raise OptionError(f"{name} must be {expected}, not {first['input']!r:.40}") from None


def _given(model: type[BaseModel], query: str) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for pair in filter(None, query.split("&")):
        key, equals, raw = pair.partition("=")
        name = unquote_plus(key).replace("-", "_")
        require_known_parameters([name], model.model_fields)
        kind = model.model_fields[name].annotation
        # As a space, the first operator of ops=+-*/ would be lost without a word.
        value = unquote(raw) if name == "ops" else unquote_plus(raw)
        if not equals and kind in (bool, bool | None):
            value = "true"  # a switch alone is on, as its flag is
        if kind == _REPEATED:
            given.setdefault(name, []).append(value)
        elif name in given:
            raise OptionError(f"the parameter {name} is given twice")
        else:
            given[name] = value
    return given
