"""The ways in which apps and sites draw a grid. Lengths are shares of a cell."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import kenken_cp

Colour = tuple[int, int, int]

BUNDLED_FONTS = sorted((Path(kenken_cp.__file__).parent / "drawing/typeface").glob("*.ttf"))
WALLS = ("thick", "darker", "only", "double", "rounded", "dashed", "gaps")


@dataclass(frozen=True)
class Style:
    walls: str = "thick"
    cell_pixels: int = 80
    wall: float = 0.05
    line: float = 0.012
    inset: float = 0.05
    paper: Colour = (255, 255, 255)
    surround: Colour = (255, 255, 255)
    wall_colour: Colour = (0, 0, 0)
    line_colour: Colour = (150, 150, 150)
    clue_colour: Colour = (0, 0, 0)
    entry_colour: Colour = (20, 60, 170)
    font: Path = BUNDLED_FONTS[0]
    clue_size: float = 0.24
    clue_margin: float = 0.04
    entry_size: float = 0.55
    #: For subtraction, multiplication and division.
    signs: str = "−×÷"
    before_sign: str = ""
    #: Where pencil marks go: "keypad", "bottom" or "middle".
    marks: str = "bottom"
    #: What shows the selected cell: "", "fill", "cross", "inverse" or "outline".
    selection: str = ""
    tinted_cages: bool = False
    #: What is around the grid: "margin", "cropped", "phone" or "desktop".
    window: str = "margin"


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def random_style(rng: Random, fonts: Sequence[Path] = BUNDLED_FONTS) -> Style:
    def colour(low: int, high: int) -> Colour:
        return rng.randint(low, high), rng.randint(low, high), rng.randint(low, high)

    if rng.random() < 0.3:
        paper, ink, accent = colour(10, 55), colour(200, 255), colour(130, 255)
    else:
        paper = rng.choice([(255, 255, 255), (230, 230, 230), colour(215, 255)])
        ink, accent = colour(0, 50), colour(0, 140)
    style = Style(
        walls=rng.choice([*WALLS, "thick", "thick", "thick", "rounded"]),
        cell_pixels=rng.choice([rng.randint(48, 70), rng.randint(70, 150)]),
        wall=rng.uniform(0.035, 0.085),
        line=rng.uniform(0.008, 0.016),
        inset=rng.uniform(0.04, 0.08),
        paper=paper,
        surround=rng.choice([paper, paper, mixed(paper, ink, 0.1), colour(0, 255)]),
        wall_colour=rng.choice([ink, ink, mixed(paper, accent, 0.8)]),
        line_colour=mixed(paper, ink, rng.choice([0.15, 0.3, 0.5, 1])),
        clue_colour=rng.choice([ink, accent, mixed(paper, ink, 0.75)]),
        entry_colour=rng.choice([ink, accent]),
        font=rng.choice(fonts),
        clue_size=rng.uniform(0.2, 0.3),
        clue_margin=rng.uniform(0.02, 0.06),
        entry_size=rng.uniform(0.45, 0.62),
        signs=rng.choice(["−×÷", "−×÷", "-×÷", "-x/", "-*/", "-×:", "–x÷"]),
        before_sign=rng.choice(["", "", "", " "]),
        marks=rng.choice(["keypad", "bottom", "middle"]),
        selection=rng.choice(["", "fill", "fill", "cross", "inverse", "outline"]),
        tinted_cages=rng.random() < 0.12,
        window=rng.choice(["margin", "cropped", "phone", "phone", "desktop"]),
    )
    if style.walls in ("thick", "gaps"):
        return style
    faint = mixed(paper, style.wall_colour, rng.uniform(0.1, 0.3))
    return replace(style, wall=rng.uniform(0.014, 0.025), line_colour=faint)
