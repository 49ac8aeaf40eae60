"""Paints shapes with Pillow. It knows nothing of the game."""

import io
from cmath import phase, rect
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import pairwise, product
from math import pi
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw, ImageFont

from cli.drawing.palette import THEME
from cli.drawing.shapes import SQUARE, Body, Box, Shape, placed
from cli.drawing.symbols import SYMBOLS
from cli.drawing.textures import TEXTURES
from eventsrc.model import limits

OVERSAMPLING = 2  # Pillow does not smooth edges, so a picture is painted large and then reduced.
_SMALLEST_TILE = 10 * OVERSAMPLING  # In pixels. A smaller texture is only noise.
_NARROWER = 0.9  # Brings the width of a picture's font close to that of the page's.
_ASCII = str.maketrans("\N{MINUS SIGN}↑", "-+")  # Pillow's own font lacks these.

Ink = tuple[int, int, int, int]


@cache
def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Load a common system font if there is one, since Pillow's own lacks most accents."""
    heavy = ("DejaVuSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf") if bold else ()
    for name in (*heavy, "DejaVuSans.ttf", "Arial Unicode.ttf", "arial.ttf"):
        try:
            return ImageFont.truetype(name, size)
        except OSError:
            continue
    return ImageFont.load_default(size)


class _Context(NamedTuple):
    """What a shape inherits from those around it. Points are complex numbers, in pixels."""

    origin: complex
    scale: float
    line: complex = 0
    colour: str = "#ffffff"
    opacity: float = 1

    def pixel(self, x: float, y: float) -> complex:
        return self.origin + complex(x, y) * self.scale

    def corners(self, box: Box) -> tuple[int, int, int, int]:
        left, top, width, height = box
        return *_xy(self.pixel(left, top)), *_xy(self.pixel(left + width, top + height))

    def ink(self, colour: str) -> Ink | None:
        # A map is always painted in its light colours.
        colour = self.colour if colour == "current" else THEME.get(colour, (colour,))[0]
        red, green, blue, alpha = (
            (*ImageColor.getrgb(colour), 255)[:4] if "#" in colour else [0] * 4
        )
        return (red, green, blue, round(alpha * self.opacity)) if alpha else None


class Painter:
    def __init__(self, image: Image.Image, corner: tuple[float, float], scale: float) -> None:
        """`corner` is the point at the image's top left, and `scale` its pixels to a unit."""
        self._image, self._draw = image, ImageDraw.Draw(image, "RGBA")
        self._root = _Context(-complex(*corner) * scale, scale)
        self._bodies: Mapping[str, Body] = {}

    def paint(self, shapes: Iterable[Shape], bodies: Mapping[str, Body] | None = None) -> None:
        self._bodies = bodies or {}
        for shape in shapes:
            self._place(shape, self._root)

    def _place(self, shape: Shape, outer: _Context) -> None:
        origin, scale, line, colour, opacity = outer
        if "on" in shape:
            if not (body := self._bodies.get(shape["on"])):
                return
            origin = self._root.pixel(*(body.home if shape.get("grounded") else body.at))
            colour = body.colour
        if "to" in shape:
            ends = (self._spots(it) if isinstance(it, str) else [it] for it in shape["to"])
            if not (spots := next(filter(None, ends), None)):
                return
            line = min((self._root.pixel(*it) - origin for it in spots), key=abs)
        line *= shape.get("reach", 1)
        origin += line * shape.get("along", 0) - rect(shape.get("back", 0) * scale, phase(line))
        origin += complex(*shape.get("at", (0, 0))) * scale
        origins = [origin]
        if (copies := shape.get("copies")) is not None:
            spots = self._spots(copies) if isinstance(copies, str) else copies
            origins = [self._root.pixel(*it) for it in spots]
        scale, opacity = scale * shape.get("scale", 1), opacity * shape.get("opacity", 1)
        for at in origins:
            self._shape(shape, _Context(at, scale, line, shape.get("colour", colour), opacity))

    def _spots(self, name: str) -> list[tuple[float, float]]:
        return self._bodies[name].spots if name in self._bodies else []

    def _shape(self, shape: Shape, within: _Context) -> None:
        fill, stroke = within.ink(shape.get("fill", "")), within.ink(shape.get("stroke", ""))
        width, dots = shape.get("width", 1) * within.scale, shape.get("dots", 0) * within.scale
        for inner in SYMBOLS[shape["use"]] if "use" in shape else shape.get("shapes", ()):
            self._place(inner, within)
        for outline in shape.get("path", ()):
            points = [within.pixel(*it) for it in outline]
            if fill:
                self._draw.polygon(list(map(_xy, points)), fill)
            if stroke:
                self._line(points + points[:2] if "fill" in shape else points, stroke, width, dots)
        for box in shape.get("boxes", ()):
            self._box(
                within.corners(box), fill, stroke, width, shape.get("round", 0) * within.scale
            )
            if texture := shape.get("texture"):
                self._texture(texture, box, within)
        if "ray" in shape and stroke:
            self._line([within.origin, within.origin + within.line], stroke, width, dots)
        elif "ellipse" in shape:
            radii = complex(*shape["ellipse"]) * within.scale + (1 + 1j) * width / 2 * bool(stroke)
            corners = _xy(within.origin - radii), _xy(within.origin + radii)
            self._draw.ellipse(corners, fill, stroke, round(width))
        elif "text" in shape:
            text = " ".join(shape["text"].translate(_ASCII).split())
            face = font(max(1, round(shape["size"] * within.scale * _NARROWER)), bold=True)
            edge = round(width / 2) if stroke else 0
            at = _xy(within.origin)
            self._draw.text(at, text, fill, face, "mm", stroke_width=edge, stroke_fill=stroke)
        elif "image" in shape:
            left, top, right, bottom = within.corners(shape["image"][1])
            size = max(1, right - left), max(1, bottom - top)
            if picture := (_circular if "round" in shape else _decoded)(shape["image"][0], size):
                self._image.paste(picture, (left, top), picture if "round" in shape else None)

    def _line(self, points: list[complex], ink: Ink, width: float, dots: float) -> None:
        if dots:
            for start, end in pairwise(points):
                count = max(1, round(abs(end - start) / dots))
                for n in range(count):
                    self._draw.circle(_xy(start + (end - start) * n / count), width / 2, ink)
        elif len(points) == 2:
            # Pillow's lines have no round ends, so this one is a polygon.
            left = phase(points[1] - points[0]) + pi / 2
            ends = product(enumerate(points), range(13))
            cap = [at + rect(width / 2, left + pi * (end + n / 12)) for (end, at), n in ends]
            self._draw.polygon(list(map(_xy, cap)), ink)
        else:
            self._draw.line(list(map(_xy, points)), ink, max(1, round(width)), "curve")

    def _box(
        self, box: Box, fill: Ink | None, stroke: Ink | None, width: float, radius: float
    ) -> None:
        grow = round(width / 2) if stroke else 0
        left, top, right, bottom = (
            round(it) + grow * way for it, way in zip(box, (-1, -1, 1, 1), strict=True)
        )
        if right <= left or bottom <= top or not (fill or stroke):
            return
        if fill and fill[3] == 255 and not (stroke or radius):
            # Pasting is five times as fast as drawing.
            self._image.paste(fill[:3], (left, top, right, bottom))
        else:
            corners = left, top, right - 1, bottom - 1
            self._draw.rounded_rectangle(corners, round(radius), fill, stroke, round(width))

    def _texture(self, name: str, box: Box, within: _Context) -> None:
        left, top, width, height = map(int, box)
        if (side := round(SQUARE * within.scale)) >= _SMALLEST_TILE:
            tile = _tile(name, side)
            for at in product(range(left, left + width, SQUARE), range(top, top + height, SQUARE)):
                self._image.paste(tile, _xy(within.pixel(*at)), tile)


def _xy(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)


@lru_cache(maxsize=32)
def _tile(texture: str, side: int) -> Image.Image:
    ink, width, lines = TEXTURES[texture]
    tile, scale = Image.new("RGBA", (side, side)), side / SQUARE
    for line in lines:
        ImageDraw.Draw(tile).line(placed(line, scale=scale), ink, max(2, round(width * scale)))
    return tile


def _decoded(
    jpeg: bytes, size: tuple[int, int], longest: int = limits.PICTURE_SIDE
) -> Image.Image | None:
    """Decode an image. One that is damaged or too large gives None, and is left out."""
    try:
        found = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
        return found.convert("RGB").resize(size) if max(found.size) <= longest else None
    except (OSError, Image.DecompressionBombError):
        return None


@lru_cache(maxsize=64)
def _circular(jpeg: bytes, size: tuple[int, int]) -> Image.Image | None:
    """The picture cropped to a circle."""
    if picture := _decoded(jpeg, size, limits.PORTRAIT_SIDE):
        mask = Image.new("L", size)
        ImageDraw.Draw(mask).ellipse((0, 0, size[0] - 1, size[1] - 1), 255)
        picture.putalpha(mask)
    return picture
