"""Where shapes put their ink, as rectangles on the page."""

from typing import NamedTuple

from kenken_cp import Cage, Puzzle
from kenken_cp.drawing.shapes import BLACK, Group, Lettering, Strokes


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other):
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def moved(self, group):
        x, y = group.x, group.y
        return Rectangle(*(o + group.scale * v for o, v in zip((x, y, x, y), self, strict=True)))


def ink(shapes):
    """(text, rectangle) for each line of text, and (None, rectangle) for each wall of a grid."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from ((text, box.moved(shape)) for text, box in ink(shape.shapes))
        elif isinstance(shape, Lettering):
            # DejaVu Sans's digits reach from -0.014 to 0.742 of the size, its letters further.
            descent = 0.02 if shape.text.rstrip("+−×÷").isdigit() else 0.21
            top, bottom = shape.y - 0.76 * shape.size, shape.y + descent * shape.size
            yield shape.text, Rectangle(shape.x, top, shape.x + shape.width, bottom)
        elif isinstance(shape, Strokes) and shape.ink == BLACK and shape.unit != 1:
            half = shape.thickness / 2
            # A clue is meant to break the dashes of its cage.
            for segment in () if shape.dash else shape.segments:
                x1, y1, x2, y2 = (shape.unit * value for value in segment)
                yield None, Rectangle(x1 - half, y1 - half, x2 + half, y2 + half)


def walls(shapes):
    """The heavy lines of each grid."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from walls(shape.shapes)
        elif isinstance(shape, Strokes) and shape.ink == BLACK and shape.unit != 1:
            yield shape


def collisions(shapes):
    """Each text that touches a wall or another text."""
    found, active = [], []
    for text, box in sorted(ink(shapes), key=lambda item: item[1].top):
        active = [item for item in active if item[1].bottom > box.top]
        found += [(text, other) for other, near in active if (text or other) and box.overlaps(near)]
        active.append((text, box))
    return found


def striped(size, target, across=1):
    """Product cages `across` cells wide and two tall, with a Latin square to write in them."""
    cages = [
        Cage("*", target, [(r, c) for r in rows for c in columns])
        for rows in (range(top, min(top + 2, size)) for top in range(0, size, 2))
        for columns in (range(left, min(left + across, size)) for left in range(0, size, across))
    ]
    square = tuple(tuple((r + c) % size + 1 for c in range(size)) for r in range(size))
    return Puzzle(size, cages), square
