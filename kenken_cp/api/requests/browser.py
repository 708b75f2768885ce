"""A request as a site's Web Worker gets it: what the page would have sent to the service."""

from kenken_cp.api.requests.jobs import JOBS
from kenken_cp.api.requests.replies import Reply, Wording
from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.core.errors import KenKenError, ReadError
from kenken_cp.pictures.readings import is_picture

_NO_PICTURES = "this site cannot read pictures or PDFs; type the puzzle in, or paste it as text"


def answer_page(name: str, query: str, data: bytes | memoryview = b"") -> Reply:
    try:
        request = JOBS[name].request(query, Limits())._replace(body=bytes(data))
        if is_picture(request.body):
            raise ReadError(_NO_PICTURES)
    except KenKenError as error:
        return Wording().problem(error)
    return JOBS[name].reply(request)
