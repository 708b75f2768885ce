"""Books to test on, and what a PDF reader or a printer finds in them."""

import io
import math
import shutil
import subprocess

import pytest
from PIL import Image, ImageOps
from pypdf import PdfReader

from kenken_cp.publishing.book import Book
from kenken_cp.publishing.book_options import BookOptions
from kenken_cp.publishing.contents import Graded, chapters_by_level
from tests.strategies import random_puzzle

needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="pdftoppm is not installed")


def item(size, seed=0, level="easy", score=0):
    puzzle = random_puzzle(size, seed)
    return Graded(puzzle, puzzle.solution, level, score)


def book_of(items, guide=False, **options):
    return Book(chapters_by_level(items), BookOptions(guide=guide, **options)).pdf()


def reader(pdf):
    return PdfReader(io.BytesIO(pdf), strict=True)


def page_words(pdf):
    return [" ".join(page.extract_text().split()) for page in reader(pdf).pages]


def bookmarks(pdf):
    """The page number that each bookmark leads to."""
    book = reader(pdf)
    return {mark.title: book.get_destination_page_number(mark) + 1 for mark in book.outline}


def type_sizes(page):
    """(text, size on the page) for each piece of text."""
    found = []

    def note(text, matrix, text_matrix, font, size):
        if text.strip():
            found.append((text.strip(), size * math.hypot(*matrix[2:4]) * text_matrix[3]))

    page.extract_text(visitor_text=note)
    return found


def line_widths(page):
    """The width on the page of each line that is stroked."""
    found, width = [], 1.0

    def note(operator, operands, matrix, text_matrix):
        nonlocal width
        if operator == b"w":
            width = float(operands[0])
        elif operator == b"S":
            found.append(width * math.hypot(*matrix[:2]))

    page.extract_text(visitor_operand_before=note)
    return found


def rendered(pdf, number, dpi=72):
    command = ["pdftoppm", "-gray", "-r", str(dpi), "-f", str(number), "-l", str(number), "-"]
    done = subprocess.run(command, input=pdf, capture_output=True, check=True)
    return Image.open(io.BytesIO(done.stdout))


def ink_margins(pdf, number):
    """Inches without ink at the inside, the outside, the top and the bottom. None if blank."""
    image = rendered(pdf, number)
    if (box := ImageOps.invert(image).getbbox()) is None:
        return None
    left, right = box[0], image.width - box[2]
    inside, outside = (left, right) if number % 2 else (right, left)
    return [points / 72 for points in (inside, outside, box[1], image.height - box[3])]
