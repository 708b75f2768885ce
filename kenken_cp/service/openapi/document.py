"""The OpenAPI document, made from the table of jobs and the results' own classes."""

from typing import Any

from kenken_cp.api.requests.records import Health, Levels, Problem, Puzzle
from kenken_cp.api.requests.replies import BYTES, JSON, PROBLEM, TEXT, WARNINGS_HEADER
from kenken_cp.api.requests.request import Job
from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.core.declared_options import REQUIRED, Declared, drop_none
from kenken_cp.core.geometry import Cell
from kenken_cp.service.openapi.schemas import Schema, Schemas
from kenken_cp.service.tasks import JOBS
from kenken_cp.version import VERSION

_EXAMPLE = {
    "size": 2,
    "cages": [
        {"op": "=", "target": 1, "cells": [[0, 0]]},
        {"op": "+", "target": 5, "cells": [[0, 1], [1, 0], [1, 1]]},
    ],
}
_TEXT_EXAMPLE = "2 2\n\n1\n5 +\n\n1 2\n2 2\n"
_PARAMETER_EXAMPLES = {
    "size": [4],
    "to": ["json"],
    "technique": ["cage claim"],
    "section": [["4:easy:2"]],
}
_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}
_STRING = {"type": "string"}
_BINARY = {"type": "string", "format": "binary"}
_PROBLEMS = {
    "422": "Bad input, input past a limit, or work that gave up and has no verdict to give.",
    "503": "The queue is full, the worker was lost, or the service is stopping.",
}
_IF_NONE_MATCH = {
    "name": "If-None-Match",
    "in": "header",
    "required": False,
    "description": "The ETag of an earlier answer to the same parameters.",
    "schema": _STRING,
}
_BODY_PROBLEMS = {"408": "The body came too slowly.", "413": "The body is too large."}


def document(limits: Limits) -> dict[str, Any]:
    schemas = Schemas()
    paths = {f"/v1/{it.name}": {it.method.lower(): _described(it, schemas)} for it in JOBS.values()}
    about_levels = "List the levels that exist at each size"
    paths["/v1/levels"] = _plain("levels", about_levels, JSON, schemas.of(Levels))
    paths["/healthz"] = _plain("health", "Tell that the service is up", JSON, schemas.of(Health))
    paths["/metrics"] = _plain("metrics", "Report to Prometheus", "text/plain", _STRING)
    description = (
        f"Solve, check, grade, generate and print KenKen puzzles. This service takes sizes up to "
        f"{limits.max_size} and gives a request {limits.timeout:g} s. A body may have "
        f"{limits.max_body:,} bytes of text, or {limits.max_picture:,} of a picture or PDF. "
        "A parameter's name may have - for _."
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


def _described(job: Job, schemas: Schemas) -> Schema:
    responses: Schema = {"200": _success(job, schemas)}
    described: Schema = {
        "operationId": job.name,
        "summary": job.summary,
        "parameters": [_parameter(*each) for each in job.parameters.items()],
        "responses": responses,
    }
    problems = _PROBLEMS
    if job.method == "POST":
        problems = _BODY_PROBLEMS | problems
        described["requestBody"] = {
            "description": "A puzzle as text in any format, a picture or a PDF, told by content.",
            "required": True,
            "content": {
                JSON: {"schema": schemas.of(Puzzle), "example": _EXAMPLE},
                BYTES: {"schema": _BINARY, "example": _TEXT_EXAMPLE},
            },
        }
    if job.is_seeded:
        described["parameters"].append(_IF_NONE_MATCH)
        responses["200"]["headers"] = _header("ETag", "Sent if `seed` is.", _STRING, required=False)
        responses["304"] = {"description": "The answer with the ETag in If-None-Match still holds."}
    content = {PROBLEM: {"schema": schemas.of(Problem)}}
    responses |= {code: {"description": why, "content": content} for code, why in problems.items()}
    responses["503"]["headers"] = _header("Retry-After", "Seconds to wait.", {"type": "integer"})
    return described


def _success(job: Job, schemas: Schemas) -> Schema:
    if job.unknown is not None:
        kind = type(job.unknown)
        content = {JSON: {"schema": schemas.of(kind)}}
        fields = schemas.named[kind.__name__]["properties"]
        fields["status"]["enum"] = job.statuses
        fields["doubtful_cells"] = schemas.of(tuple[Cell, ...])
        return {"description": "A verdict, or `unknown` if time ran out.", "content": content}
    schema_of = {JSON: schemas.of(job.record), TEXT: _STRING}
    media_types = job.media_types
    if any(media_type not in schema_of for media_type in media_types):
        # A generated client reads every answer as the first type that it knows, and this is the
        # only binary one that some know.
        media_types = (BYTES, *media_types)
    content = {
        media_type.partition(";")[0]: {"schema": schema_of.get(media_type, _BINARY)}
        for media_type in media_types
    }
    warnings = _header(WARNINGS_HEADER, "A JSON array of warnings about the puzzle.", _STRING)
    has_warnings = job.method == "POST" and job.record is Puzzle
    return {"description": "Done.", "content": content, "headers": warnings if has_warnings else {}}


def _header(name: str, description: str, schema: Schema, required: bool = True) -> Schema:
    return {name: {"description": description, "required": required, "schema": schema}}


def _parameter(name: str, declared: Declared) -> Schema:
    kind, default, option = declared
    schema = {
        "type": _TYPES[kind],
        "default": None if default is REQUIRED else default,
        "enum": [*option.choices] or None,
        "minimum": option.least,
        "examples": _PARAMETER_EXAMPLES.get(name),
    }
    if option.repeatable:
        schema |= {"type": "array", "items": _STRING, "default": []}
    place = {"name": name, "in": "query", "required": default is REQUIRED}
    return place | {"description": option.help, "schema": drop_none(schema)}
