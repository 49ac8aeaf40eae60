"""The shapes that a map is made of. They are plain data, so the page gets them as JSON.

painter.py paints them with Pillow, and cli/page/board/painter.js as SVG.
"""

from cmath import rect
from collections.abc import Iterable, Sequence
from math import tau
from typing import NamedTuple, TypedDict

from eventsrc.model.squares import Block

SQUARE = 40  # The side of a Square, in drawing units.

Point = tuple[float, float]
Outline = list[Point]
Box = tuple[float, float, float, float]  # Left, top, width and height.


class Shape(TypedDict, total=False):
    # The kind of shape. Exactly one of these fields is set.
    path: list[Outline]  # Closed if it has a fill.
    boxes: list[Box]
    ellipse: Point  # Its two radii.
    text: str
    image: tuple[bytes, Box]  # A JPEG.
    ray: bool  # The line from `on` to `to`.
    shapes: list["Shape"]
    use: str  # The name of a list of shapes in symbols.py.

    # How it looks. A colour is hex, a name in the theme, or "current".
    fill: str
    stroke: str
    width: float
    colour: str  # What "current" means from here inward. By default, that of the body it is `on`.
    opacity: float
    texture: str  # Laid over boxes.
    dots: float  # The stroke is a row of dots, this far apart.
    round: float  # The corner radius of boxes. Any value crops an image to a circle.
    size: float  # Of text.

    # Where it is. Bodies are named, not placed, because their places depend on the zoom.
    on: str  # The body at its origin.
    grounded: bool  # On that body's Squares, even if the figure is drawn above or beside them.
    to: list[str | Point]  # Where its line ends: the first of these that is on the map.
    reach: float  # The fraction of that line that it uses.
    along: float  # Moves the origin this fraction of the way along the line.
    back: float  # Then moves it this many units back.
    at: Point
    scale: float
    copies: list[Point] | str  # It is repeated at each point, or on each Square of a body.

    # For the page's style sheet and animations.
    role: str
    data: dict[str, str]
    drifts: bool  # Its texture can slide, as weather does.


class Body(NamedTuple):
    """A character or a Feature, as something that shapes are anchored to."""

    home: Point  # The middle of its Squares.
    at: Point  # Where it is drawn.
    spots: list[Point]  # A line to it ends at the nearest of these.
    colour: str


def box(block: Sequence[int]) -> Box:
    west, north, east, south = block
    left, top = (west - 1) * SQUARE, (north - 1) * SQUARE
    return left, top, east * SQUARE - left, south * SQUARE - top


def middle(block: Sequence[int]) -> Point:
    left, top, width, height = box(block)
    return left + width // 2, top + height // 2


def footprint(at: Sequence[int], size: int = 1) -> Block:
    return Block(at[0], at[1], at[0] + size - 1, at[1] + size - 1)


def middles(area: Iterable[Block]) -> list[Point]:
    return [middle(footprint(square)) for block in area for square in block.squares()]


def placed(outline: Iterable[Point], at: Point = (0, 0), scale: float = 1) -> Outline:
    return [(round(at[0] + x * scale, 2), round(at[1] + y * scale, 2)) for x, y in outline]


def radial(radii: Sequence[float], turned: float = 0) -> Outline:
    """Points at even angles around the origin, starting `turned` of a circle from the east."""
    points = (rect(radius, tau * (n / len(radii) + turned)) for n, radius in enumerate(radii))
    return placed((it.real, it.imag) for it in points)


def outlines(text: str) -> list[Outline]:
    """Parse "x y x y, x y x y", where commas separate the outlines."""
    lines = ([float(number) for number in line.split()] for line in text.split(","))
    return [list(zip(line[::2], line[1::2], strict=True)) for line in lines]
