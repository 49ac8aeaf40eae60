"""The viewer with the whole fight inside it."""

from collections.abc import Iterator

from cli.exports import Export, Order
from cli.web.page import wire
from cli.web.page.document import page
from projections.frames import camera


def export(order: Order) -> Export:
    parts = page(wire.settings(arc=order.arc, live=False), _film(order))
    return Export(map(str.encode, parts), then="open {} in a browser")


def _film(order: Order) -> Iterator[str]:
    yield wire.text(wire.update(order.entry, order.notes()))
    frames = order.counted(camera.every_branch(order.fight)) if order.arc else order.frames()
    yield from (wire.text(wire.frame(frame)) for frame in frames)
