"""What the routes have in common: files, headers, other origins, ETags and metrics."""

import mimetypes
import re

import pytest

from kenken_cp.service.origins import Origins
from kenken_cp.service.routes import static_files
from tests.service.samples import ALLOWED_ORIGIN, UNIQUE, refusal

ALLOW = "access-control-allow-origin"


@pytest.mark.parametrize(
    "path", ["/redoc", "/v1/check/", "/static/", "/static/%2e%2e/app.py", "/static/%00", "/%ff"]
)
@pytest.mark.slow
def test_not_found(server, path):
    refusal(server.http.get(path), 404, "bad_input")


def test_wrong_method(server):
    response = server.http.get("/v1/solve")
    assert refusal(response, 405, "bad_input").endswith("use POST")
    assert response.headers["allow"] == "POST"


def test_head_is_get_without_the_body(server):
    assert int(server.http.head("/").headers["content-length"]) == len(server.http.get("/").content)


@pytest.mark.parametrize("path", ["/", "/docs"])
def test_a_page_and_its_files_come_with_a_strict_policy(server, path):
    page = server.http.get(path)
    assert page.headers["content-type"].startswith("text/html")
    shown = re.sub(r'<p class="site-only">.*?</p>', "", page.text)
    for name in re.findall(r'(?:src|href)="([^"#:]+)"', shown):
        assert server.http.get(f"/{name}").status_code == 200
    directives = page.headers["content-security-policy"].split(";")
    sources = {source for directive in directives for source in directive.split()[1:]}
    assert directives[0] == "default-src 'none'"
    assert sources <= {"'none'", "'self'", "data:", "blob:"}


def test_the_docs_have_every_route_and_parameter_and_no_outside_or_broken_link(server):
    page = server.http.get("/docs").text
    for path, methods in server.http.get("/openapi.json").json()["paths"].items():
        ((method, operation),) = methods.items()
        section = page.split(f'<h3 id="{operation["operationId"]}">')[1].split("<h3")[0]
        assert f"{method.upper()} {path}" in section
        assert all(f"<code>{it['name']}<" in section for it in operation.get("parameters", ()))
    assert "//" not in page
    assert set(re.findall('href="#([^"]+)', page)) <= set(re.findall('id="([^"]+)', page))


def test_a_files_type_does_not_come_from_the_system(monkeypatch):
    mimetypes.init()
    for suffix in ".js", ".css", ".html", ".svg":  # as a Windows registry may have them
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("main.js")[0] == "text/plain"
    types = {path: reply.media_type.partition(";")[0] for path, reply in static_files().items()}
    assert (types["/"], types["/static/main.js"]) == ("text/html", "text/javascript")
    assert (types["/static/api-docs.css"], types["/static/icon.svg"]) == (
        "text/css",
        "image/svg+xml",
    )
    assert "application/octet-stream" not in types.values()


def test_a_link_whose_hash_was_escaped_leads_to_the_game(server):
    response = server.http.get("/%23v1.4.abc%0D%0Ax")
    assert (response.status_code, response.headers["location"]) == (302, "./#v1.4.abc%0D%0Ax")


@pytest.mark.parametrize("origin", [ALLOWED_ORIGIN, "https://b.example"])
@pytest.mark.parametrize("path", ["/v1/convert?to=json", "/v1/convert?to=doc", "/nowhere"])
def test_an_allowed_origin_may_read_answers_and_errors(server, origin, path):
    headers = server.http.post(path, content=UNIQUE, headers={"origin": origin}).headers
    assert (headers[ALLOW], headers["vary"]) == (origin, "Origin")
    assert "KenKen-Warnings" in headers["access-control-expose-headers"]


def test_only_an_allowed_origin_passes_the_preflight(server):
    def preflight(origin):
        asked = {"method": "POST", "headers": "content-type,if-none-match"}
        headers = {f"access-control-request-{name}": value for name, value in asked.items()}
        return server.http.options("/v1/solve", headers=headers | {"origin": origin})

    allowed = preflight(ALLOWED_ORIGIN)
    assert (allowed.status_code, allowed.headers[ALLOW]) == (204, ALLOWED_ORIGIN)
    assert allowed.headers["access-control-allow-methods"] == "POST"
    assert allowed.headers["access-control-allow-headers"] == "content-type, if-none-match"
    for other in "http://localhost:3001", f"{ALLOWED_ORIGIN}.example", "null":
        assert ALLOW not in preflight(other).headers


def test_by_default_no_origin_is_allowed_and_a_star_allows_any():
    asked = {"Origin": ALLOWED_ORIGIN}
    assert Origins().cors_headers(asked) == ()
    assert dict(Origins(["*"]).cors_headers(asked))["Access-Control-Allow-Origin"] == "*"


@pytest.mark.parametrize(
    "path", ["/v1/generate?size=4&seed=0", "/v1/book?section=3:any:1&seed=1", "/static/main.js"]
)
def test_an_answer_that_the_client_holds_is_a_304(server, path):
    first = server.http.get(path)
    etag = first.headers["etag"]
    for held in etag, f'"other", W/{etag}', "*":
        again = server.http.get(path, headers={"if-none-match": held})
        assert (again.status_code, again.content, again.headers["etag"]) == (304, b"", etag)
    assert server.http.get(path, headers={"if-none-match": '"other"'}).content == first.content


@pytest.mark.parametrize(
    ("path", "status"),
    [("/v1/generate?size=3", 304), ("/healthz", 304), ("/v1/generate?size=0&seed=1", 422)],
)
def test_a_star_stands_for_any_answer_but_not_for_an_error(server, path, status):
    response = server.http.get(path, headers={"if-none-match": "*"})
    assert response.status_code == status


def test_no_site_may_frame_the_page_unless_it_is_named(server):
    assert server.http.get("/").headers["content-security-policy"].endswith("ancestors 'none'")


def test_the_etag_depends_on_all_that_decides_the_answer_and_no_more(server):
    def etag(query):
        return server.http.get(f"/v1/generate?{query}").headers.get("etag")

    different = ["size=4&seed=1", "size=4&seed=2", "size=3&seed=1", "size=4&seed=1&solution"]
    assert len(set(map(etag, different))) == len(different)
    assert etag("seed=1&timeout=9&size=4") == etag("size=4&seed=1")
    assert etag("size=4") is etag("size=0&seed=1") is None


def test_metrics_count_requests_under_a_fixed_set_of_labels(server):
    names = [
        'kenken_requests_total{route="/healthz",status="200"}',
        'kenken_requests_total{route="other",status="404"}',
    ]
    before = list(map(server.metric, names))
    assert server.http.get("/healthz").json() == {"status": "ok"}
    server.http.get("/a-name-of-my-own")
    assert list(map(server.metric, names)) == [count + 1 for count in before]
    assert "my-own" not in server.http.get("/metrics").text
