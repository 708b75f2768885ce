"""The OpenAPI document, made from the table of operations and the results' own classes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kenken_cp.puzzle import Cage, Grid
from kenken_cp.results import OPTIONAL
from kenken_cp.service.limits import Limits
from kenken_cp.service.operations import OPERATIONS, Operation
from kenken_cp.service.replies import JSON, PROBLEM, WARNINGS_HEADER, Problem
from kenken_cp.service.schemas import Schema, Schemas
from kenken_cp.version import VERSION

_EXAMPLE = {
    "size": 2,
    "cages": [
        {"op": "=", "target": 1, "cells": [[0, 0]]},
        {"op": "+", "target": 5, "cells": [[0, 1], [1, 0], [1, 1]]},
    ],
}
_TEXT_EXAMPLE = "2 2\n\n1\n5 +\n\n1 2\n2 2\n"
_STRING = {"type": "string"}
_PROBLEMS = {
    "408": "The body came too slowly.",
    "413": "The body is too large.",
    "422": "Bad input, input past a limit, or work that gave up and has no verdict to give.",
    "503": "The queue is full, the worker was lost, or the service is stopping.",
}


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """Cells are [row, column] from 0. `grid` holds a player's entries, with 0 for empty."""

    version: int | None = field(default=None, metadata=OPTIONAL)
    id: str | None = field(default=None, metadata=OPTIONAL)
    size: int
    cages: tuple[Cage, ...]
    solution: Grid | None = field(default=None, metadata=OPTIONAL)
    grid: Grid | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True, kw_only=True)
class GeneratedPuzzle(Puzzle):
    """A puzzle, and what it takes to make it again."""

    level: str | None
    seed: int
    index: int
    generator: str
    options: Mapping[str, bool | int | str]


def document(limits: Limits) -> dict[str, Any]:
    schemas = Schemas()
    paths = {it.path: {it.method.lower(): _described(it, schemas)} for it in OPERATIONS}
    health = {"type": "object", "properties": {"status": {"const": "ok"}}, "required": ["status"]}
    paths["/healthz"] = _plain("health", "Tell that the service is up", JSON, health)
    paths["/metrics"] = _plain("metrics", "Report to Prometheus", "text/plain", _STRING)
    description = (
        f"Solve, check, grade, generate and print KenKen puzzles. This service takes sizes up to "
        f"{limits.max_size} and bodies up to {limits.max_body:,} bytes, and gives a request "
        f"{limits.timeout:g} s. A parameter's name may have - for _."
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "kenken-cp", "version": VERSION, "description": description},
        "paths": paths,
        "components": {"schemas": schemas.named},
    }


def _plain(name: str, summary: str, media_type: str, schema: Schema) -> Schema:
    responses = {"200": {"description": "Done.", "content": {media_type: {"schema": schema}}}}
    return {"get": {"operationId": name, "summary": summary, "responses": responses}}


def _described(operation: Operation, schemas: Schemas) -> Schema:
    content = {PROBLEM: {"schema": schemas.of(Problem)}}
    responses: Schema = {"200": _success(operation, schemas)}
    responses |= {code: {"description": why, "content": content} for code, why in _PROBLEMS.items()}
    responses["503"]["headers"] = _header("Retry-After", "Seconds to wait.", {"type": "integer"})
    described: Schema = {
        "operationId": operation.name,
        "summary": operation.summary,
        "parameters": _parameters(operation),
        "responses": responses,
    }
    if operation.method == "POST":
        described["requestBody"] = {
            "description": "One puzzle in any readable format. The content type is ignored.",
            "required": True,
            "content": {
                JSON: {"schema": schemas.of(Puzzle), "example": _EXAMPLE},
                "text/plain": {"schema": _STRING, "example": _TEXT_EXAMPLE},
            },
        }
    return described


def _success(operation: Operation, schemas: Schemas) -> Schema:
    if operation.unknown is not None:
        kind = type(operation.unknown)
        content = {JSON: {"schema": schemas.of(kind)}}
        schemas.named[kind.__name__]["properties"]["status"]["enum"] = operation.statuses
        return {"description": "A verdict, or `unknown` if time ran out.", "content": content}
    takes_puzzle = operation.method == "POST"
    record = {"schema": schemas.of(Puzzle if takes_puzzle else GeneratedPuzzle)}
    content = {
        media_type.partition(";")[0]: record if media_type == JSON else {}
        for media_type in operation.media_types
    }
    warnings = _header(WARNINGS_HEADER, "A JSON array of warnings about the puzzle.", _STRING)
    return {"description": "Done.", "content": content, "headers": warnings if takes_puzzle else {}}


def _header(name: str, description: str, schema: Schema) -> Schema:
    return {name: {"description": description, "required": True, "schema": schema}}


def _parameters(operation: Operation) -> list[Schema]:
    model = operation.query.model_json_schema()
    parameters = []
    for name, schema in model["properties"].items():
        del schema["title"]
        if "anyOf" in schema:  # a query has no null: such a parameter is left out
            schema |= schema.pop("anyOf")[0]
            del schema["default"]
        place = {"name": name, "in": "query", "required": name in model.get("required", ())}
        parameters.append(place | {"description": schema.pop("description"), "schema": schema})
    return parameters
