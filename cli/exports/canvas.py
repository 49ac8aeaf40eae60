"""A scene as a picture, in the viewer's colours."""

import io
import textwrap
from collections.abc import Iterator, Sequence
from functools import cache

from PIL import Image, ImageColor, ImageDraw, ImageFont

from cli.web.page import palette
from eventsrc.model import limits
from eventsrc.model.squares import Block, Square, column_name
from projections.frames.scenery import Scene, Thing, labels, things

Box = tuple[float, float, float, float]

_PAGE, _INK, _FAINT = "#14161c", "#e8e9ee", "#9ba0b0"
_LEFT, _TOP, _PANEL, _ROW, _CAPTION = 28, 62, 250, 40, 80
_LONGEST_ROSTER = 24


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font lacks most accents, so a common one is taken where there is one."""
    for name in ("DejaVuSans.ttf", "Arial Unicode.ttf", "arial.ttf"):
        try:
            return ImageFont.truetype(name, size)
        except OSError:
            continue
    return ImageFont.load_default(size)


class Canvas:
    """Every picture that one draws has the same size, as those of a GIF must."""

    def __init__(self, bounds: Block, cast: int, width: int) -> None:
        self._bounds, self._cast = bounds, min(cast, _LONGEST_ROSTER)
        self._square = max(6, min(64, width // max(bounds.columns, bounds.rows)))
        self._panel = _LEFT + max(360, bounds.columns * self._square) + 16
        self._foot = _TOP + max(bounds.rows * self._square, self._cast * _ROW) + 10
        self._ground: tuple[object, Image.Image] | None = None

    def draw(self, scene: Scene, caption: str, blast: Sequence[Block] = ()) -> Image.Image:
        key = scene["map"], scene.get("picture")
        if not self._ground or self._ground[0] != key:
            self._ground = key, self._lay(*key)
        image = self._ground[1].copy()
        pen = ImageDraw.Draw(image, "RGBA")
        for name, it in sorted(
            things(scene, "f"), key=lambda f: (bool(f[1]["life"]), f[1]["level"])
        ):
            self._feature(pen, name, it)
        for block in blast:
            pen.rectangle(self._box(block), "#ff6a2b77")
        cast, turn = things(scene, "c"), scene["turn"]
        for name, it in sorted(cast, key=lambda c: (c[1]["status"] == "active", c[1]["level"])):
            if it["status"] != "fled":
                (x, y), far = it["at"], it["size"] - 1
                _token(pen, self._box((x, y, x + far, y + far)), it, acting=name in turn["acting"])
        for row, (name, it) in enumerate(cast[: self._cast]):
            _roster_row(pen, self._panel, _TOP + row * _ROW, name, it)
        when = [f"Round {turn['round']}", ", ".join(turn["acting"])] if turn["round"] else []
        heading = "  ·  ".join(filter(None, [scene["map"]["title"] or "An encounter", *when]))
        pen.text((_LEFT, 12), " ".join(heading.split()), _INK, _font(18))
        lines = textwrap.wrap(caption, (image.width - 2 * _LEFT) // 8, max_lines=3, placeholder="…")
        pen.text((_LEFT, self._foot), "\n".join(lines), _INK, _font(14))
        return image

    def _box(self, block: Sequence[float]) -> Box:
        west, north, east, south = block
        x, y = _LEFT - self._bounds.west * self._square, _TOP - self._bounds.north * self._square
        side = self._square
        return x + west * side, y + north * side, x + (east + 1) * side, y + (south + 1) * side

    def _lay(self, map_: Thing, picture: Thing | None) -> Image.Image:
        image = Image.new("RGB", (self._panel + _PANEL, self._foot + _CAPTION), _PAGE)
        pen = ImageDraw.Draw(image, "RGBA")
        for ground in (True, False):
            for patch in (it for it in map_["terrain"] if (it["layer"] == "ground") == ground):
                colour, opacity, _ = palette.PATCHES.get(patch["name"], palette.OTHER_PATCH)
                for left, top, right, bottom in map(self._box, patch["area"]):
                    fill = (*ImageColor.getrgb(colour), int(255 * opacity))
                    pen.rectangle((left, top, right - 1, bottom - 1), fill)
            if ground and picture:
                self._paste(image, picture)
        legend = "  ·  ".join(patch["label"] for patch in map_["terrain"])
        pen.text((_LEFT, image.height - 18), legend, _FAINT, _font(11))
        if map_["grid"]:
            self._grid(pen, map_["bounds"])
        return image

    def _paste(self, image: Image.Image, picture: Thing) -> None:
        left, top, right, bottom = map(int, self._box(picture["area"]))
        try:
            found = Image.open(io.BytesIO(picture["jpeg"]), formats=["JPEG"])
            if max(found.size) <= limits.PICTURE_SIDE:
                image.paste(found.resize((right - left, bottom - top)), (left, top))
        except (OSError, Image.DecompressionBombError):
            return  # The map is whole without it, and a browser would leave it out too.

    def _grid(self, pen: ImageDraw.ImageDraw, bounds: Block) -> None:
        left, top, right, bottom = self._box(bounds)
        every = -(-20 // self._square)
        for n in range(bounds.columns):
            x = left + n * self._square
            pen.line((x, top, x, bottom), "#00000022")
            if n % every == 0:
                name = column_name(bounds.west + n)
                pen.text((x + self._square / 2, top - 10), name, _FAINT, _font(11), "mm")
        for n in range(bounds.rows):
            y = top + n * self._square
            pen.line((left, y, right, y), "#00000022")
            if n % every == 0:
                name = str(bounds.north + n)
                pen.text((left - 13, y + self._square / 2), name, _FAINT, _font(11), "mm")

    def _feature(self, pen: ImageDraw.ImageDraw, name: str, it: Thing) -> None:
        looks = palette.MATERIALS
        colour = looks.get(it["material"], looks.get(f"hardness-{it['hardness']}", ("#888888",)))[0]
        squares = [square for block in it["area"] for square in block.squares()]
        if not it["life"]:
            for shard in ((0.15, 0.25, 0.35, 0.15, 0.4, 0.4), (0.55, 0.6, 0.85, 0.55, 0.7, 0.85)):
                for points in self._in_each(squares, shard):
                    pen.polygon(points, colour, "#00000066")
            return
        for block in it["area"]:
            pen.rectangle(self._box(block), colour + ("bb" if it["level"] else "ff"), "#00000099")
        if it["life"][0] < it["life"][1]:
            for points in self._in_each(squares, (0.2, 0.05, 0.4, 0.35, 0.3, 0.5, 0.6, 0.95)):
                pen.line(points, "#15151a", 2)
        left, top, right, bottom = self._box(it["area"][0])
        if "/" not in name and _font(11).getlength(name) < right - left + 8:
            at = (left + right) / 2, (top + bottom) / 2
            pen.text(at, name, "white", _font(11), "mm", stroke_width=1, stroke_fill="#222222")

    def _in_each(self, squares: list[Square], shape: Sequence[float]) -> Iterator[list[float]]:
        for square in squares:
            corner = self._box((*square, *square))
            yield [corner[n % 2] + share * self._square for n, share in enumerate(shape)]


def _share(it: Thing) -> float:
    share = it["life"][0] / it["life"][1] if it["life"] else palette.BAND_SHARES[it["band"]]
    return 0.0 if it["status"] == "defeated" else float(max(0, min(1, share)))


def _token(pen: ImageDraw.ImageDraw, box: Box, it: Thing, *, acting: bool = False) -> None:
    left, top, right, bottom = box
    side = right - left
    edge = max(1, round(side / 14))
    inner = left + edge, top + edge, right - edge, bottom - edge
    if acting:
        pen.ellipse((left - 2, top - 2, right + 2, bottom + 2), "#ffb52e")
    colour = palette.SIDES[it["side"] % len(palette.SIDES)] if it["status"] == "active" else "#666"
    pen.ellipse(inner, colour, "#22242b", edge + 1)
    if share := _share(it):
        pen.arc(inner, -90, 360 * share - 90, palette.BANDS[it["band"]], edge + 1)
    middle = (left + right) / 2, (top + bottom) / 2
    pen.text(middle, it["tag"], "white", _font(max(5, int(side * 0.36))), "mm")
    if it["level"]:
        level = f"+{it['level']}"
        pen.text(
            (right, top), level, "white", _font(11), "rt", stroke_width=2, stroke_fill="#1669a8"
        )


def _roster_row(pen: ImageDraw.ImageDraw, x: int, y: int, name: str, it: Thing) -> None:
    _token(pen, (x, y, x + 32, y + 32), it | {"level": 0})
    left, right = x + 40, x + _PANEL - 16
    life = "/".join(map(str, it["life"])) if it["life"] else it["band"].title()
    pen.text((left, y - 1), name[:15], _INK, _font(14))
    pen.text((right, y + 1), life, _INK, _font(12), "ra")
    pen.rectangle((left, y + 17, right, y + 20), "#2a2e3a")
    if share := _share(it):
        filled = left + (right - left) * share
        pen.rectangle((left, y + 17, filled, y + 20), palette.BANDS[it["band"]])
    traits = labels(it)
    pen.text((left, y + 22), " ".join(", ".join(traits).split())[:34], _FAINT, _font(10))
