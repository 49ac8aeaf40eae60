"""A range of entries or its highlights, as a GIF."""

import io
from collections import deque
from collections.abc import Iterator

from PIL import Image, ImageOps

from cli.drawing import moment
from cli.exports import Export, ExportRequest, scorecard
from cli.exports.canvas import Canvas
from cli.exports.picture import caption, cues
from eventsrc import progress
from eventsrc.errors import Malformed
from eventsrc.model import limits
from eventsrc.model.squares import Block
from eventsrc.worded import Worded
from projections.frames.camera import Frame
from projections.frames.highlights import Picker
from projections.frames.records import Records
from projections.frames.scenery import Scene, apply, things

Shot = tuple[Scene, Frame, Scene]  # A frame, with the scenes before and after it.
Still = tuple[Image.Image, int]  # A picture, and how many milliseconds it is shown for.
# For each kind of cue, the progress (0 to 1) and the milliseconds of each still.
_STILLS = {
    "move": ((0, 90), (0.33, 90), (0.67, 90), (1, 120)),
    "attack": ((0.1, 250), (0.55, 90), (1, 450)),
    "throw": ((0.1, 200), (0.4, 90), (0.7, 90), (1, 300)),
    "duel": ((0.35, 110), (0.7, 110), (1, 600)),
    "empower": ((0.3, 120), (0.65, 120), (1, 500)),
    "shout": ((1, 500),),
    "miss": ((1, 500),),
    "impact": ((1, 300),),
    "harm": ((1, 600),),
    "form": ((0.3, 120), (0.9, 120), (0.6, 120), (0.99, 300)),
    "shatter": ((0.3, 110), (0.7, 110)),
}
_MOST_CUES = 16
_CARD = 5000
UPLOAD = 10_000_000  # The largest file, in bytes, that a chat accepts.


def export(request: ExportRequest) -> Export:
    if request.highlights:
        return Export([_fitted(list(_highlights(request)), request.receipt)])
    shots, more = _shots(request)
    canvas = _canvas(shots, request.receipt)
    stills = [it for shot in _drawing(shots) for it in _stills(canvas, *shot)]
    cut = Worded(
        f"It shows the last {len(shots)} steps. Choose others with --from and --at.",
        plain=f"It shows the last {len(shots)} steps.",
    )
    return Export([_gif(stills, request.receipt)], ([cut] if more else []))


def _highlights(request: ExportRequest) -> Iterator[Still]:
    picker, records = Picker(), Records()
    for frame in request.frames():
        if frame.entry >= request.since:
            picker.see(frame)
            records.see(frame)
    if not (picked := {entry: it for it in picker.best() for entry in it.entries}):
        raise Malformed("There are no highlights yet: nobody has been hit, or has transformed.")
    shots: list[Shot] = []
    for shot in _every_shot(request):
        if shot[1].entry in picked:
            shots.append(shot)
    canvas, scene = _canvas(shots, request.receipt), shot[2]
    for shot in _drawing(shots):
        entries, title, text, *_ = picked[entry := shot[1].entry]
        *stills, last = _stills(canvas, *shot, title, text)
        yield from stills
        if entry == entries[-1]:
            yield last
    yield _still(scorecard.draw(last[0].size, scene, records), _CARD)


def _every_shot(request: ExportRequest) -> Iterator[Shot]:
    scene: Scene = {}
    for frame in request.frames():
        before, scene = scene, apply(dict(scene), frame.changes)
        yield before, frame, scene


def _shots(request: ExportRequest) -> tuple[list[Shot], bool]:
    """The steps to draw, and whether earlier ones were left out to fit the limit."""
    shots: deque[Shot] = deque(maxlen=limits.GIF_STEPS)
    count = 0
    for before, frame, scene in _every_shot(request):
        if frame.entry >= request.since and (frame.changes or caption(frame)):
            shots.append((before, frame, scene))
            count += 1
    if not shots:
        first, last = (
            request.fight.step(it or 1).first_number for it in (request.since, request.entry)
        )
        raise Malformed(
            Worded(
                f"Nothing is seen to happen from entry {first} to {last}.",
                plain="Nothing is seen to happen yet.",
            )
        )
    if request.since and count > len(shots):
        raise Malformed(f"A GIF holds {limits.GIF_STEPS} steps at most. Give a later --from.")
    return list(shots), count > len(shots)


def _canvas(shots: list[Shot], receipt: str) -> Canvas:
    scenes = [scene for before, _, after in shots for scene in (before, after) if scene]
    bounds = Block.around(at for scene in scenes for at in scene["map"]["bounds"].corners)
    return Canvas(bounds, max(len(things(scene, "c")) for scene in scenes), 640, receipt)


def _drawing(shots: list[Shot]) -> Iterator[Shot]:
    return progress.counted(shots, len(shots), "Drawing")


def _stills(
    canvas: Canvas, before: Scene, frame: Frame, after: Scene, title: str = "", told: str = ""
) -> Iterator[Still]:
    lead = next((beat.by or beat.cue[1] for beat in frame.beats if beat.cue), "")
    if lead in after["turn"]["acting"] and f"c:{lead}" in before:  # A quick turn has begun.
        before = before | {"turn": before["turn"] | {"acting": [lead]}}
    told, marks = told or caption(frame), moment.marks(before, cues(frame))
    changed = [key[2:] for key in frame.changes if key.startswith(("c:", "f:"))]
    names = (after["turn"]["acting"] if "turn" in frame.changes else []) or changed
    action = [block for mark in marks for block in mark.area]
    canvas.watch(action or [block for name in names for block in moment.area_of(after, name)])
    texts = [beat.text for beat in frame.beats if beat.cue]
    for n, mark in enumerate(marks[:_MOST_CUES]):
        holding = mark.cue[0] == "duel" and mark.cue[4] == mark.cue[5]
        for part, milliseconds in () if holding else _STILLS.get(mark.cue[0], ()):
            now = mark._replace(progress=part)
            image = canvas.draw(now.scene, texts[n], [*marks[:n], now], title)
            yield _still(image, milliseconds)
    yield _still(canvas.draw(after, told, marks, title), min(4000, 900 + 18 * len(told)))


def _still(image: Image.Image, milliseconds: int) -> Still:
    return image.quantize(128, Image.Quantize.FASTOCTREE), milliseconds


def _gif(stills: list[Still], receipt: str = "") -> bytes:
    (first, *rest), durations = zip(*stills, strict=True)
    saved = io.BytesIO()
    first.info["comment"] = receipt and f"Receipt {receipt}"
    first.save(saved, "GIF", save_all=True, append_images=rest, duration=list(durations), loop=0)
    return saved.getvalue()


def _fitted(stills: list[Still], receipt: str = "") -> bytes:
    """Shrink the GIF until it is small enough to upload. A photographed map compresses badly."""
    content, scale = _gif(stills, receipt), 1.0
    while len(content) > UPLOAD:
        scale *= 0.9 * (UPLOAD / len(content)) ** 0.5
        smaller = ((ImageOps.scale(it.convert("RGB"), scale), time) for it, time in stills)
        content = _gif([_still(*it) for it in smaller], receipt)
    return content
