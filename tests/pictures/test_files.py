"""File formats, limits, and the one door that text and pictures both come through."""

import io
import os
import struct
import subprocess
import sys
import zlib

import pillow_heif
import pypdf
import pytest
from PIL import Image

from kenken_cp import (
    KenKenError,
    LimitError,
    OptionError,
    ReadError,
    dumps,
    generate,
    load,
    load_all,
    parse,
    write_book,
)
from kenken_cp.api.loading import read_stream
from kenken_cp.api.rendering import render_png
from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.formats.json_format import to_record
from kenken_cp.formats.reading import ReadOptions
from kenken_cp.pictures.readings import PictureOptions
from tests.pictures.samples import FOUR, encoded, only, read, shot
from tests.support import ROOT

KINDS = ["PNG", "JPEG", "WEBP", "HEIF", "PDF"]


def saved(kind):
    if kind != "HEIF":
        return encoded(shot(), kind)
    file = io.BytesIO()
    pillow_heif.from_pillow(shot()).save(file)
    return file.getvalue()


def pdf(pages, password=None):
    writer, file = pypdf.PdfWriter(io.BytesIO(saved("PDF"))), io.BytesIO()
    writer.append(io.BytesIO(saved("PDF")))
    while len(writer.pages) < pages:
        writer.add_blank_page(100, 100)
    if password:
        writer.encrypt(password)
    writer.write(file)
    return file.getvalue()


class Dribble(io.RawIOBase):
    """A pipe that gives one byte at a time."""

    def __init__(self, data):
        self._data = io.BytesIO(data)

    def readable(self):
        return True

    def readinto(self, buffer):
        return self._data.readinto(memoryview(buffer)[:1])


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_is_told_by_its_content(kind, tmp_path):
    (tmp_path / "puzzle.txt").write_bytes(saved(kind))
    assert load(tmp_path / "puzzle.txt") == FOUR


@pytest.mark.parametrize("data", [saved("WEBP"), dumps(FOUR).encode()], ids=["picture", "text"])
def test_a_slow_pipe_loses_nothing(data):
    assert list(read_stream(io.BufferedReader(Dribble(data)), "-", ReadOptions())) == [FOUR]


def test_text_is_read_from_a_pipe_that_stays_open():
    reading_end, writing_end = os.pipe()
    with os.fdopen(reading_end, "rb") as source, os.fdopen(writing_end, "wb", 0) as sink:
        sink.write(dumps(FOUR, "json").encode())
        assert next(read_stream(source, "-", ReadOptions())) == FOUR


@pytest.mark.parametrize("kind", KINDS)
def test_a_truncated_file_is_refused(kind):
    data = saved(kind)
    with pytest.raises(ReadError, match="damaged or cut short"):
        parse(data[: len(data) // 2])


def test_an_encrypted_pdf_is_refused():
    assert str(only(pdf(2, "secret"))) == "in.png: cannot read this PDF file: it is encrypted"


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (50, 50), (400, 300)])
def test_a_picture_with_no_grid_is_refused(size):
    for image in Image.new("L", size), Image.effect_noise(size, 60):
        assert "found no grid" in str(only(image))


def test_a_small_file_that_declares_a_huge_image_is_refused():
    data = encoded(Image.new("L", (8, 8)))
    header = b"IHDR" + struct.pack(">II", 60_000, 60_000) + data[24:29]
    with pytest.raises(LimitError, match="60,000 by 60,000 pixels is past the limit of 50"):
        parse(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_the_limits_on_bytes_pages_and_time_hold():
    with pytest.raises(LimitError, match="25 MiB"):
        parse(saved("PNG") + bytes(25 << 20))
    with pytest.raises(LimitError, match="501 pages is past the limit of 500"):
        parse(pdf(501))
    assert isinstance(only(saved("PNG"), pictures=PictureOptions(timeout=1e-6)), OutOfTimeError)


def test_pages_that_are_left_unread_are_said():
    (reading,) = read(pdf(501), PictureOptions(first_pages=1, previews=True))
    assert reading.item.warnings == ("only the first 1 of 501 pages were read",)
    assert (reading.place.page, reading.place.page_count) == (1, 501)
    assert Image.open(io.BytesIO(reading.place.preview)).size == (480, 480)


def test_our_own_book_is_read_back_without_its_answer_key(tmp_path):
    puzzles = [generate(size, seed=1) for size in (4, 5)]
    write_book(tmp_path / "book.pdf", puzzles, per_page=2)
    found = list(load_all(tmp_path / "book.pdf"))
    assert set(found[-2:]) == set(puzzles)
    assert not any(each.warnings for each in found)


def test_the_frames_of_an_answer_key_do_not_make_a_grid(tmp_path):
    puzzles = [generate(size, seed=size) for size in (4, 5, 6, 7, 9)]
    write_book(tmp_path / "book.pdf", puzzles, per_page=6, paper="a5")
    key = pypdf.PdfWriter()
    key.add_page(pypdf.PdfReader(tmp_path / "book.pdf").pages[-1])
    key.write(file := io.BytesIO())
    assert "found no grid of cages" in str(only(file.getvalue()))


@pytest.mark.parametrize(
    ("digits", "language"), [("0..3", "en"), ("-2..1", "es"), ("2,3,5,7", "fr"), ("3..6", "nl")]
)
def test_the_digits_under_our_own_grid_are_read(digits, language):
    puzzle = generate(4, seed=1, digits=digits)
    assert parse(render_png(puzzle, dpi=100, language=language)) == puzzle


def test_the_sample_picture_is_solved_from_the_command_line(run):
    code, out, err = run("solve", ROOT / "data/newspaper.png", "--json")
    assert (code, err) == (0, "")
    assert '"solution"' in out


def python(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)


def test_text_imports_none_of_the_extra():
    script = f"import sys, kenken_cp; kenken_cp.parse({dumps(FOUR)!r}); print(*sys.modules)"
    modules = set(python(script).stdout.split())
    assert "kenken_cp.api.loading" in modules
    assert not modules & {"cv2", "onnxruntime", "PIL", "numpy", "pypdfium2"}


@pytest.mark.parametrize("library", ["cv2", "rapidocr"])
def test_without_the_extra_the_message_says_how_to_install_it(library):
    script = f"import sys, kenken_cp; sys.modules['{library}'] = None; "
    last = python(script + "kenken_cp.load('data/newspaper.png')").stderr.splitlines()[-1]
    assert "MissingExtraError" in last
    assert last.endswith("pip install '.[pictures]'")


@pytest.mark.parametrize("function", [load, load_all, parse])
@pytest.mark.parametrize("argument", [None, 3, FOUR, ["a"]], ids=type)
def test_a_bad_argument_is_our_own_error_at_once(function, argument):
    with pytest.raises(OptionError):
        function(argument)


def test_parse_takes_a_record():
    assert parse(to_record(FOUR)) == FOUR
    with pytest.raises(KenKenError, match="size"):
        parse({"cages": []})
