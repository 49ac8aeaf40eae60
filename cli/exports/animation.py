"""A range of entries, as a GIF."""

import io
from collections import deque
from collections.abc import Iterator

from PIL import Image

from cli.exports import Export, Order, remaking
from cli.exports.canvas import Canvas
from cli.exports.picture import caption
from cli.terminal.progress import with_progress
from eventsrc.errors import Malformed
from eventsrc.model import limits
from eventsrc.model.squares import Block
from projections.frames.camera import Frame
from projections.frames.scenery import Scene, apply, things

Shot = tuple[Scene, Frame, Scene]  # A frame, with the scenes before and after it.
_STRIDES = 4


def export(order: Order) -> Export:
    shots, more = _shots(order)
    scenes = [scene for before, _, after in shots for scene in (before, after) if scene]
    bounds = Block.around(at for scene in scenes for at in scene["map"]["bounds"].corners)
    canvas = Canvas(bounds, max(len(things(scene, "c")) for scene in scenes), width=640)
    stills = [
        (image.quantize(128, Image.Quantize.FASTOCTREE), milliseconds)
        for shot in with_progress(shots, len(shots), "Drawing")
        for image, milliseconds in _stills(canvas, *shot)
    ]
    (first, *rest), durations = zip(*stills, strict=True)
    saved = io.BytesIO()
    first.save(saved, "GIF", save_all=True, append_images=rest, duration=list(durations), loop=0)
    cut = f"It shows the last {len(shots)} steps. Choose others with --from and --at."
    return Export([saved.getvalue()], ([cut] if more else []))


def recognises(content: bytes, order: Order) -> bool:
    return remaking.remade(content, export, order, remaking.latest(order, 3))


def _shots(order: Order) -> tuple[list[Shot], bool]:
    """And whether there were more than a GIF holds."""
    shots: deque[Shot] = deque(maxlen=limits.GIF_STEPS)
    scene: Scene = {}
    count = 0
    for frame in order.frames():
        before, scene = scene, apply(dict(scene), frame.changes)
        if frame.entry >= order.since and (frame.changes or caption(frame)):
            shots.append((before, frame, scene))
            count += 1
    if not shots:
        first, last = (order.fight.step(it or 1).first_number for it in (order.since, order.entry))
        raise Malformed(f"Nothing is seen to happen from entry {first} to {last}.")
    if order.since and count > len(shots):
        raise Malformed(f"A GIF holds {limits.GIF_STEPS} steps at most. Give a later --from.")
    return list(shots), count > len(shots)


def _stills(
    canvas: Canvas, before: Scene, frame: Frame, after: Scene
) -> Iterator[tuple[Image.Image, int]]:
    told, scene = caption(frame), dict(before)
    for cue in [beat.cue for beat in frame.beats if before and beat.cue][:12]:
        kind, name, *details = cue
        if kind == "move" and (key := f"c:{name}") in scene:
            path = details[0]
            for at in path[:: -(-len(path) // _STRIDES)]:
                yield canvas.draw(apply(scene, {key: {"at": at}}), told), 110
            apply(scene, {key: {"at": path[-1]}})
        elif kind == "attack" and details[1]:
            yield canvas.draw(scene, told, details[1]), 600
    yield canvas.draw(after, told), min(4000, 900 + 18 * len(told))
