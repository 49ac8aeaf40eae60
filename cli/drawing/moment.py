"""Stacks the shapes of a scene and its cues for a still picture, as board.js does for the page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cli.drawing import effects, layout
from cli.drawing.layout import Pose
from cli.drawing.looks import with_shapes
from cli.drawing.palette import LIGHTS
from cli.drawing.shapes import SQUARE, Body, Point, Shape, box, footprint, middle, middles
from cli.drawing.symbols import RADIUS
from eventsrc.model.squares import Block
from projections.frames.cues import Cue
from projections.frames.scenery import Scene, Thing, apply, things, to_act

Layer = tuple[list[Shape], dict[str, Body]]  # Shapes, and the bodies that they are anchored to.


class Mark(NamedTuple):
    """A cue at one instant."""

    cue: Cue
    before: Scene
    progress: float = 1
    misses: frozenset[str] = frozenset()

    @property
    def scene(self) -> Scene:
        """The scene with what the cue has moved, hurt or broken so far."""
        (kind, name, *details), scene = self.cue, dict(self.before)
        who, what = f"c:{name}", f"f:{name}"
        if kind == "move":
            at = effects.travelled(details[0], self.progress)[-1]
            x, y = details[0][0].heading_to(at)
            if who in scene:
                apply(scene, {who: {"at": at}})
            elif what in scene:
                area = [Block(w + x, n + y, e + x, s + y) for w, n, e, s in scene[what]["area"]]
                apply(scene, {what: {"area": area}})
        elif kind == "level" and who in scene:
            apply(scene, {who: {"level": details[0]}})
        elif kind == "harm" and details[0] and (life := scene.get(who, {}).get("life")):
            apply(scene, {who: {"life": (max(0, life[0] - details[0]), life[1])}})
        elif kind == "shatter" and what in scene:
            apply(scene, {what: {"life": None}})
        return scene

    @property
    def area(self) -> list[Block]:
        """The Squares that must be in view."""
        kind, name, *details = self.cue
        others = details[:1] if kind in ("duel", "throw", "empower") else ()
        names = [name, *(details[0] if kind == "attack" else others)]
        crossed = list(map(footprint, details[0])) if kind == "move" else []
        return [*(it for name in names for it in area_of(self.before, name)), *crossed]


def marks(before: Scene, cues: Sequence[Cue]) -> list[Mark]:
    found = []
    for index, cue in enumerate(cues):
        found.append(Mark(cue, before, misses=effects.missed(cues, index)))
        before = found[-1].scene
    return found


def area_of(scene: Scene, name: str) -> list[Block]:
    if who := scene.get(f"c:{name}"):
        return [footprint(who["at"], who["size"])]
    return list(scene.get(f"f:{name}", {}).get("area", ()))


def ground(scene: Scene) -> list[Shape]:
    map_ = with_shapes("map", scene["map"])
    picture = with_shapes("picture", scene["picture"])["shapes"] if "picture" in scene else []
    return [*map_["under"], *picture, *map_["over"]]


def layers(scene: Scene, shown: Sequence[Mark], pixel: float) -> Iterator[Layer]:
    """List the layers above the ground, from the bottom up.

    `pixel` is the size of a pixel in drawing units.
    """
    yield list(_features(scene, pixel)), {}
    duels = [mark for mark in shown if mark.cue[0] == "duel"]
    for mark in shown:
        shapes = effects.effect(mark.cue, mark.progress, mark.misses)
        if mark.progress < 1:
            shapes += effects.flash(mark.cue, mark.progress)
        if shapes and (mark.cue[0] != "duel" or mark is duels[-1]):
            yield shapes, _bodies(mark.scene, pixel)
    posed = layout.poses(scene, pixel)
    labels = [_text(*it, 12, pixel) for it in layout.label_places(list(posed.values()), pixel)]
    words = _words(posed, [mark.cue for mark in shown], pixel)
    yield [*_figures(posed, to_act(scene)), *labels, *words], _bodies(scene, pixel)


def emblem(token: Thing) -> Shape:
    look = with_shapes("c", token)
    shapes, faded = look["emblem"] + look.get("face", []), token["status"] != "active"
    return Shape(shapes=shapes, colour=look["colour"], opacity=0.5 if faded else 1)


def _bodies(scene: Scene, pixel: float) -> dict[str, Body]:
    found = {}
    for key, it in scene.items():
        if key.startswith("f:"):
            home, colour = middle(it["area"][0]), with_shapes(key, it)["colour"]
            found[key[2:]] = Body(home, home, middles(it["area"]), colour)
    for name, (token, home, at, _) in layout.poses(scene, pixel).items():
        found[name] = Body(home, at, [at], emblem(token)["colour"])
    return found


def _features(scene: Scene, pixel: float) -> Iterator[Shape]:
    for name, it in sorted(things(scene, "f"), key=lambda f: (bool(f[1]["life"]), f[1]["level"])):
        if it["life"] or scene["map"]["grid"]:
            look = with_shapes("f", it)
            yield Shape(shapes=look["shapes"], colour=look["colour"])
        fits = len(name) * 6 < max(box(it["area"][0])[2:]) / pixel + 4
        if it["life"] and fits and "/" not in name:
            yield _text(name, middle(it["area"][0]), 11, pixel)


def _figures(posed: dict[str, Pose], acting: list[str]) -> Iterator[Shape]:
    for name, (token, home, at, radius) in posed.items():
        if at != home:
            scale = min(radius, SQUARE / 2) / RADIUS
            yield Shape(use="tether", on=name, to=[home], scale=scale)
        yield Shape(use="shadow", at=home, scale=(token["size"] * SQUARE / 2 - 4) / RADIUS)
    for name, (token, _, _, radius) in posed.items():
        if token["holder"]:
            yield Shape(use="grip", on=token["holder"], to=[name], scale=radius / RADIUS)
    # The small and the low are drawn last, so that nothing covers them.
    for name, pose in sorted(posed.items(), key=lambda c: (-c[1].radius, -c[1].token["level"])):
        look, halo = with_shapes("c", pose.token), [Shape(use="halo")] * (name in acting)
        shapes = [*look["flames"], *halo, emblem(pose.token), *look["bar"], *look["badges"]]
        yield Shape(shapes=shapes, at=pose.at, scale=pose.radius / RADIUS)


def _words(posed: dict[str, Pose], cues: Sequence[Cue], pixel: float) -> Iterator[Shape]:
    taken: list[Point] = []
    for name, (text, colour) in effects.lasting_words(cues).items():
        if name in posed:
            _, _, (x, y), radius = posed[name]
            y -= radius + 11 * pixel
            if any(abs(x - a) < 48 * pixel and abs(y - b) < 19 * pixel for a, b in taken):
                y += 2 * radius + 36 * pixel  # Beneath their name, clear of a neighbour's word.
            taken.append((x, y))
            yield _text(text, (x, y), 15 if len(text) > 5 else 22, pixel) | Shape(fill=colour)


def _text(text: str, at: Point, size: int, pixel: float) -> Shape:
    """Build a text whose size is in pixels, whatever the zoom."""
    style = Shape(size=size, fill="#ffffff", stroke=LIGHTS["outline"], width=size / 4)
    return style | Shape(text=text, at=at, scale=pixel)
