"""A request as a site's Web Worker gets it: what the page would have sent to the service."""

import codecs
from urllib.parse import parse_qsl

from kenken_cp.api.requests.jobs import JOBS, answer
from kenken_cp.api.requests.records import Code
from kenken_cp.api.requests.replies import Reply, problem
from kenken_cp.pictures.readings import is_picture


def answer_page(name: str, query: str, data: memoryview) -> Reply:
    if is_picture(body := bytes(data)):
        detail = "this site cannot read pictures or PDFs; type the puzzle in, or paste it as text"
        return problem(422, Code.BAD_INPUT, detail)
    options: dict[str, object] = {}
    for key, text in parse_qsl(query):
        kind = JOBS[name].options[key].kind
        try:
            options[key] = text == "true" if kind is bool else kind(text)
        except ValueError:
            return problem(422, Code.BAD_INPUT, f"{key} must be a whole number, not {text!r:.40}")
    return answer(name, _decoded(body), options)


def _decoded(body: bytes) -> str:
    """The library that tells encodings apart is not in the browser."""
    is_wide = body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return body.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError:
        return body.decode("cp1252", "replace")
