import io

from pypdf import PdfReader


def test_a_cover_fits_the_book_of_its_seed(server):
    query = "/v1/book?section=3:any:1&paper=6x9&guide=false"
    assert server.http.get(f"{query}&cover=true").status_code == 422
    book, cover = (server.http.get(f"{query}&seed=1&cover={each}") for each in ("false", "true"))
    pages, (sheet,) = (PdfReader(io.BytesIO(each.content)).pages for each in (book, cover))
    assert round(sheet.mediabox.width / 72, 4) == round(12.25 + 0.002252 * len(pages), 4)
    assert any("at least 24 pages" in value for value in cover.headers.values())
