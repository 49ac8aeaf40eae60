"""A range of entries, as a GIF."""

import io
from collections import deque
from collections.abc import Iterator

from PIL import Image

from cli.exports import Export, Order, remaking
from cli.exports.canvas import Canvas
from cli.exports.drawing import effects
from cli.exports.picture import caption, cues
from cli.terminal.progress import with_progress
from eventsrc.errors import Malformed
from eventsrc.model import limits
from eventsrc.model.squares import Block
from projections.frames.camera import Frame
from projections.frames.scenery import Scene, apply, things

Shot = tuple[Scene, Frame, Scene]  # A frame, with the scenes before and after it.
# The stills of each kind of cue: how far it has got, and for how many milliseconds.
_STILLS = {
    "move": ((0, 90), (0.33, 90), (0.67, 90), (1, 120)),
    "attack": ((0.1, 250), (0.55, 90), (1, 450)),
    "impact": ((1, 300),),
    "harm": ((1, 600),),
    "form": ((0.3, 120), (0.9, 120), (0.6, 120), (0.99, 300)),
    "shatter": ((0.3, 110), (0.7, 110)),
}
_MOST_CUES = 12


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
    told, marks = caption(frame), effects.marks(before, cues(frame))
    changed = [key[2:] for key in frame.changes if key.startswith(("c:", "f:"))]
    names = (after["turn"]["acting"] if "turn" in frame.changes else []) or changed
    action = [block for mark in marks for block in effects.area(mark)]
    canvas.watch(action or [block for name in names for block in effects.area_of(after, name)])
    texts = [beat.text for beat in frame.beats if beat.cue]
    for n, mark in enumerate(marks[:_MOST_CUES]):
        for part, milliseconds in _STILLS.get(mark.cue[0], ()):
            now = mark._replace(part=part)
            yield canvas.draw(effects.advanced(now), texts[n], [*marks[:n], now]), milliseconds
    yield canvas.draw(after, told, marks), min(4000, 900 + 18 * len(told))
