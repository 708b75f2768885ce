"""A simulated camera: a printed grid on a page, on a table, tilted and badly lit."""

import io
import math
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from benchmarks.renderer.styles import BUNDLED_FONTS

_PROSE = (
    "Fill the grid so that no digit is repeated in any row or column. The digits in each heavily "
    "outlined cage must make the number in its corner, by the operation shown. "
)


def on_a_page(grid: Image.Image, rng: Random) -> Image.Image:
    """The grid among a heading, ruled lines and prose."""
    side = max(grid.size)
    margin, size = side // 5, side // 36
    page = Image.new("RGB", (grid.width + 2 * margin, grid.height + 3 * margin), "white")
    pen, font = ImageDraw.Draw(page), ImageFont.truetype(BUNDLED_FONTS[1], size)
    for number, y in enumerate(range(margin, page.height - size, size * 3 // 2)):
        pen.text((size, y), (_PROSE * 3)[number * 37 % len(_PROSE) :], (40, 40, 40), font)
    gap = rng.randint(size // 2, 2 * size)
    box = margin - gap, margin - gap, margin + grid.width + gap, margin + grid.height + gap
    pen.rectangle(box, "white", rng.choice([None, "black"]), 2)
    pen.text((margin, margin // 4), "Puzzles", "black", font.font_variant(size=3 * size))
    page.paste(grid, (margin, margin))
    return page


def photo(page: Image.Image, rng: Random, most_tilt: float = 20) -> bytes:
    """A JPEG of the page, at about the page's own resolution."""
    seen = _tilted(_curled(np.asarray(page.convert("RGB")), rng), rng, most_tilt)
    paper = np.array([rng.uniform(0.85, 1), rng.uniform(0.83, 0.95), rng.uniform(0.72, 0.95)])
    lit = (30 + 0.85 * seen.astype(np.float32)) * paper.astype(np.float32)
    lit *= _light(seen.shape[:2], rng)[..., None]
    blurred = cv2.GaussianBlur(lit, (0, 0), rng.uniform(0.6, 1.5))
    noise = np.random.default_rng(rng.getrandbits(32)).standard_normal(lit.shape, np.float32)
    pixels = np.clip(blurred + rng.uniform(2, 8) * noise, 0, 255).astype(np.uint8)
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=rng.randint(50, 90))
    return file.getvalue()


def bound(page: Image.Image) -> Image.Image:
    """The page as it dives into the fold of a book, on its left."""
    y, x = np.indices((page.height, page.width), np.float32)
    dive = np.exp(-4 * x / page.width)
    places = x - 0.12 * page.width * dive, y + 0.16 * dive * (y - 0.3 * page.height)
    seen = cv2.remap(np.asarray(page), *places, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return Image.fromarray(seen)


def _curled(pixels: np.ndarray, rng: Random) -> np.ndarray:
    height, width = pixels.shape[:2]
    y, x = np.indices((height, width), np.float32)
    sag = rng.uniform(-0.012, 0.012) * height * np.sin(x * (math.pi / width))
    return cv2.remap(pixels, x, y + sag, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _tilted(pixels: np.ndarray, rng: Random, most: float) -> np.ndarray:
    height, width = pixels.shape[:2]
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    pitch, yaw, roll = (math.radians(rng.uniform(-most, most)) for _ in range(3))
    turn = cv2.Rodrigues(np.array([0, 0, roll]))[0] @ cv2.Rodrigues(np.array([pitch, yaw, 0]))[0]
    points = np.c_[corners - corners.mean(axis=0), np.zeros(4)] @ turn.T
    distance = 1.3 * max(width, height)
    seen = points[:, :2] * distance / (distance + points[:, 2:])
    seen -= seen.min(axis=0)
    transform = cv2.getPerspectiveTransform(corners, np.float32(seen))
    table = [rng.randint(40, 200) for _ in range(3)]
    return cv2.warpPerspective(pixels, transform, seen.max(axis=0).astype(int), borderValue=table)


def _light(shape: tuple[int, ...], rng: Random) -> np.ndarray:
    """A gradient, and the edge of a shadow across the page."""
    y, x = np.indices(shape, np.float32) / max(shape) - 0.45
    angle = rng.uniform(0, 2 * math.pi)
    across = x * math.cos(angle) + y * math.sin(angle) - rng.uniform(-0.2, 0.2)
    shadow = rng.uniform(0.1, 0.5) * (1 + np.tanh(across / rng.uniform(0.005, 0.08))) / 2
    return (1 - shadow) * (0.9 + rng.uniform(-0.2, 0.2) * x + rng.uniform(-0.2, 0.2) * y)
