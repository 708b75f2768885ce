"""The page at /docs: the OpenAPI document for people, with no script and nothing from elsewhere."""

import json
import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from kenken_cp.api.requests.replies import BYTES, JSON
from kenken_cp.service.openapi.schemas import Schema

# Addresses are relative, so that the page works behind a path prefix.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} API</title>
<link rel="icon" href="static/icon.svg">
<link rel="stylesheet" href="static/api-docs.css">
<main>
<h1>{title} API <small>{version}</small></h1>
<p>{description}</p>
<p>To generate a client, use <a href="openapi.json">openapi.json</a>.
To play, go to <a href="./">the page</a>.</p>
{contents}
<h2>Routes</h2>
{routes}
<h2>Records</h2>
{records}
</main>
</html>
"""


def docs_page(document: Schema) -> str:
    info = document["info"]
    routes = [
        (f"{method.upper()} {path}", operation)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]
    contents = [
        (f'<a href="#{it["operationId"]}">{_code(name)}</a>', _prose(it["summary"]))
        for name, it in routes
    ]
    records = sorted(document["components"]["schemas"].items())
    return _PAGE.format(
        title=escape(info["title"]),
        version=escape(info["version"]),
        description=_prose(info["description"]),
        contents=_table(("Route", "Purpose"), contents),
        routes="\n".join(part for route in routes for part in _route(*route)),
        records="\n".join(part for record in records for part in _record(*record)),
    )


def _route(name: str, operation: Schema) -> Iterator[str]:
    yield f'<h3 id="{operation["operationId"]}">{_code(name)}</h3>'
    yield f"<p>{_prose(operation['summary'])}.</p>"
    yield f"<pre>{escape(_curl_example(name, operation))}</pre>"
    if body := operation.get("requestBody"):
        puzzle = _type(body["content"][JSON]["schema"])
        yield f"<p>Body: {_prose(body['description'])} As JSON it is a {puzzle}.</p>"
    if parameters := operation.get("parameters"):
        yield _table(("Parameter", "Type", "Default", "Meaning"), map(_parameter, parameters))
    yield _table(("Status", "Content", "Meaning"), map(_response, operation["responses"].items()))


def _curl_example(name: str, operation: Schema) -> str:
    method, path = name.split()
    query = "&".join(
        f"{parameter['name']}={_text(example[0] if isinstance(example, list) else example)}"
        for parameter in operation.get("parameters", ())
        for example in parameter["schema"].get("examples", ())
    )
    body = " --data-binary @puzzle.txt" if method == "POST" else ""
    is_binary = BYTES in operation["responses"]["200"]["content"]
    output = " --output FILE" if is_binary else ""
    return f"curl{body} 'localhost:8000{path}{'?' if query else ''}{query}'{output}"


def _parameter(parameter: Schema) -> tuple[str, ...]:
    schema = parameter["schema"]
    default = _code(schema["default"]) if schema.get("default") not in (None, [], "") else ""
    return (
        _code(parameter["name"]) + (" header" if parameter["in"] == "header" else ""),
        _type(schema),
        "required" if parameter["required"] else default,
        _prose(parameter["description"]),
    )


def _response(entry: tuple[str, Schema]) -> tuple[str, ...]:
    status, response = entry
    contents = [
        _type(content["schema"]) if "$ref" in content["schema"] else _code(media_type)
        for media_type, content in response.get("content", {}).items()
        if media_type != BYTES
    ]
    headers = [
        f"Header {_code(name)}: {_prose(header['description'])}"
        for name, header in response.get("headers", {}).items()
    ]
    return status, ", ".join(contents), " ".join([_prose(response["description"]), *headers])


def _record(name: str, schema: Schema) -> Iterator[str]:
    yield f'<h3 id="{name}">{name}</h3>'
    yield f"<p>{_prose(schema['description'])}</p>"
    if "enum" in schema:
        names = zip(schema["enum"], schema["x-enum-varnames"], strict=True)
        yield _table(("Value", "Name"), [(_code(value), name) for value, name in names])
    else:
        fields = [
            (_code(field), _type(kind), "always" if field in schema["required"] else "optional")
            for field, kind in schema["properties"].items()
        ]
        yield _table(("Field", "Type", "Present"), fields)


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f'<a href="#{name}">{name}</a>'
    if "enum" in schema:
        return " ".join(map(_code, schema["enum"]))
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "items" in schema:
        return f"[{_type(schema['items'])}]"
    if "additionalProperties" in schema:
        return f"{{name: {_type(schema['additionalProperties'])}}}"
    return escape(schema["type"])


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    head = "".join(f"<th>{heading}" for heading in headings)
    body = "".join("\n<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
    return f"<table>\n<tr>{head}{body}\n</table>"


def _prose(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def _code(value: Any) -> str:
    return f"<code>{escape(_text(value))}</code>"


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
