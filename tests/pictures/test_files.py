"""File formats, limits, and the one door that text and pictures both come through."""

import io
import os
import struct
import subprocess
import sys
import zlib
from functools import cache

import numpy as np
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
    load,
    load_all,
    parse,
)
from kenken_cp.api.job_files import OpenFile
from kenken_cp.api.loading import read_source
from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.core.page_ranges import chosen_pages
from kenken_cp.formats.json_format import to_record
from kenken_cp.formats.reading import ReadOptions
from kenken_cp.pictures.pages import pages_of
from kenken_cp.pictures.readings import PictureOptions, Progress
from tests.pictures.samples import FOUR, encoded, only, read, shot
from tests.support import ROOT

KINDS = ["PNG", "JPEG", "WEBP", "HEIF", "AVIF", "GIF", "TIFF", "BMP", "PDF"]
RARE_KINDS = ["JPEG2000", "PPM", "DIB", "QOI", "ICO", "PCX", "SGI", "DDS", "TGA"]


def small():
    return shot().resize((128, 128))


@cache
def saved(kind):
    if kind != "HEIF":
        return encoded(shot() if kind in KINDS else small(), kind)
    file = io.BytesIO()
    pillow_heif.from_pillow(small()).save(file)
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


def test_a_picture_is_told_by_its_content(tmp_path):
    (tmp_path / "puzzle.txt").write_bytes(saved("GIF"))
    assert load(tmp_path / "puzzle.txt") == FOUR


@pytest.mark.parametrize("kind", KINDS + RARE_KINDS)
@pytest.mark.slow
def test_every_still_format_is_decoded(kind):
    ((_, pixels),) = pages_of(saved(kind), lambda total: [1])
    seen, shown = (
        np.asarray(each.resize((16, 16)), int) for each in (Image.fromarray(pixels), small())
    )
    assert np.abs(seen - shown).max() < 16


@pytest.mark.parametrize("exif", [b"Exif\0\0nonsense", b"Exif\0\0II*\0\xff\xff\0\0"])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_malformed_exif_is_ignored(kind, exif):
    ((_, pixels),) = pages_of(encoded(small(), kind, exif=exif), lambda total: [1])
    assert pixels.shape == (128, 128, 3)


@pytest.mark.slow
def test_a_tiff_has_pages_and_those_without_a_grid_are_named():
    blank = Image.new("RGB", (99, 99))
    data = encoded(blank, "TIFF", save_all=True, append_images=[shot(), blank, blank, blank])
    (reading,) = read(data)
    assert (reading.item, reading.place.page) == (FOUR, 2)
    assert reading.item.warnings == tuple(
        f"no grid was found on {each}" for each in ("page 1", "pages 3-5")
    )
    assert only(data, pages="2").warnings == ()
    assert "(6-9) are past the last, page 5" in str(only(data, pages="6-9"))


@pytest.mark.parametrize(
    ("given", "pages"),
    [(3, [3]), ([4, 1], [1, 4]), ("2 - 4, 3", [2, 3, 4]), ("4-", [4, 5]), ("5-9", [5])],
)
def test_pages_are_given_as_in_a_print_dialogue(given, pages):
    assert chosen_pages(ReadOptions(pages=given).pages, 5) == pages


@pytest.mark.parametrize("given", ["", "0", "3-2", "1 2", "-3", "a", 1.5, True, []])
def test_bad_pages_are_refused(given):
    with pytest.raises(OptionError, match="pages count from 1"):
        ReadOptions(pages=given)


@pytest.mark.parametrize("data", [saved("WEBP"), dumps(FOUR).encode()], ids=["picture", "text"])
def test_a_slow_pipe_loses_nothing(data):
    pipe = OpenFile(io.BufferedReader(Dribble(data)), "-")
    assert list(read_source(pipe, ReadOptions())) == [FOUR]


def test_text_is_read_from_a_pipe_that_stays_open():
    reading_end, writing_end = os.pipe()
    with os.fdopen(reading_end, "rb") as source, os.fdopen(writing_end, "wb", 0) as sink:
        sink.write(dumps(FOUR, "json").encode())
        assert next(read_source(OpenFile(source, "-"), ReadOptions())) == FOUR


@pytest.mark.parametrize("kind", KINDS)
def test_a_truncated_file_is_refused(kind):
    data = saved(kind)
    with pytest.raises(ReadError, match="damaged or cut short"):
        parse(data[: len(data) // 2])


def test_an_encrypted_pdf_is_refused():
    assert str(only(pdf(2, "secret"))) == "in.png: cannot read this PDF file: it is encrypted"


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (50, 50), (400, 300)])
def test_a_picture_with_no_grid_is_refused(size):
    noise = np.random.default_rng(1).normal(128, 60, size[::-1]).clip(0, 255).astype(np.uint8)
    for image in Image.new("L", size), Image.fromarray(noise):
        assert "found no grid" in str(only(image))


@pytest.mark.parametrize("side", [8000, 10_000, 60_000])
def test_a_small_file_that_declares_a_huge_image_is_refused(side):
    data = encoded(Image.new("L", (8, 8)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(LimitError, match="is past the limit of 50 megapixels"):
        parse(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_the_limits_on_bytes_pages_and_time_hold():
    with pytest.raises(LimitError, match="25 MiB"):
        parse(saved("PNG") + bytes(25 << 20))
    with pytest.raises(LimitError, match="501 pages is past the limit of 500"):
        parse(pdf(501))
    assert isinstance(only(saved("PNG"), pictures=PictureOptions(timeout=1e-6)), OutOfTimeError)


def test_pages_that_are_left_unread_are_said():
    progress = Progress()
    (reading,) = read(pdf(501), PictureOptions(first_pages=1, previews=True, progress=progress))
    assert reading.item.warnings == ("only the first 1 of 501 pages were read",)
    assert (reading.place.page, progress.page_count) == (1, 501)
    assert Image.open(io.BytesIO(reading.place.preview)).size == (480, 480)


@pytest.mark.slow
def test_the_sample_picture_is_solved_from_the_command_line(run):
    code, out, err = run("solve", ROOT / "data/newspaper.png", "--json")
    assert (code, err) == (0, "")
    assert '"solution"' in out


def python(script, **environment):
    command, env = [sys.executable, "-c", script], os.environ | environment
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT, env=env)


# It stands in for the real one, which must never run with its telemetry on.
ONNXRUNTIME = """
import os
seen = [os.environ["ORT_DISABLE_TELEMETRY"]]
def disable_telemetry_events():
    seen.append("disabled")
def SessionOptions():
    raise RuntimeError(seen)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "call", ["load(path)", "Worker().submit(load, path).result()"], ids=["itself", "worker"]
)
def test_telemetry_is_off_before_onnxruntime_loads(tmp_path, call):
    (tmp_path / "onnxruntime.py").write_text(ONNXRUNTIME)
    (tmp_path / "in.png").write_bytes(saved("PNG"))
    script = f"""
import sys
sys.path.insert(0, {str(tmp_path)!r})
from kenken_cp import load
from kenken_cp.runtime.workers import Worker
path = {str(tmp_path / "in.png")!r}
{call}
"""
    assert "RuntimeError: ['1', 'disabled']" in python(script, ORT_DISABLE_TELEMETRY="0").stderr


def test_text_imports_none_of_the_extra():
    script = f"import sys, kenken_cp; kenken_cp.parse({dumps(FOUR)!r}); print(*sys.modules)"
    modules = set(python(script).stdout.split())
    assert "kenken_cp.api.loading" in modules
    assert not modules & {"cv2", "onnxruntime", "PIL", "numpy", "pypdfium2"}


@pytest.mark.slow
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
