"""Pictures of puzzles for the tests, and reading them back."""

import io
from random import Random

from benchmarks.renderer.apps import screenshot
from benchmarks.renderer.styles import Style
from kenken_cp.api.loading import readings
from kenken_cp.formats.reading import ReadOptions
from kenken_cp.pictures.readings import PictureOptions
from tests.support import drawn

# Solved by 1 2 3 4 / 3 4 1 2 / 4 3 2 1 / 2 1 4 3.
FOUR = drawn("aabc dbbc deff geeh", a="2/", b="12*", c="6+", d="7+", e="8+", f="1-", g="2", h="3")


def shot(puzzle=FOUR, **style):
    return screenshot(puzzle, Style(**style), Random(1))


def encoded(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def read(picture, pictures=None, **options):
    data = picture if isinstance(picture, bytes) else encoded(picture)
    stream = io.BytesIO(data)
    return list(readings(stream, "in.png", ReadOptions(**options), pictures or PictureOptions()))


def only(picture, **options):
    (reading,) = read(picture, **options)
    return reading.item
