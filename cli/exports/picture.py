"""The map at one entry, as a PNG."""

import io

from cli.exports import Export, Order, remaking
from cli.exports.canvas import Canvas
from projections.frames.camera import Frame
from projections.frames.scenery import Scene, apply, things


def export(order: Order) -> Export:
    scene: Scene = {}
    told = ""
    for frame in order.frames():
        apply(scene, frame.changes)
        told = caption(frame) or told
    canvas = Canvas(scene["map"]["bounds"], len(things(scene, "c")), width=1200)
    canvas.draw(scene, told).save(saved := io.BytesIO(), "PNG")
    return Export([saved.getvalue()])


def recognises(content: bytes, order: Order) -> bool:
    return remaking.remade(content, export, order, remaking.latest(order, 10))


def caption(frame: Frame) -> str:
    told = (beat.text for beat in frame.beats if not beat.minor and beat.tone != "roll")
    return " ".join(told) if frame.parent else ""
