"""The events as JSON Lines. The ARC's copy has every stored field of each, under `event`."""

import json
from collections.abc import Iterator

from cli.exports import Export, Order, remaking
from cli.exports.rows import rows
from cli.exports.stretches import Stretch, in_stretches
from projections.as_json import event_fields


def export(order: Order) -> Export:
    return Export(in_stretches(order, _lines))


def _lines(stretch: Stretch) -> Iterator[bytes]:
    order, found = stretch.order, rows(stretch)
    if order.arc:
        steps = order.fight.timeline_within(order.entry, stretch.entries)
        events = (event for step in steps for event in step.events)
        found = (
            row if "dispute" in row else row | {"event": event_fields(next(events))}
            for row in found
        )
    return (f"{json.dumps(row)}\n".encode() for row in found)


def recognises(content: bytes, order: Order) -> bool:
    entries = remaking.last_named(content, rb'(?m)^\{"entry": (\d{1,9}),', order)
    return remaking.remade(content, export, order, entries)
