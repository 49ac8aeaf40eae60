"""The events as JSON Lines. The ARC's copy has every stored field of each, under `event`."""

import json

from cli.exports import Export, Order, remaking
from cli.exports.rows import rows
from projections.as_json import event_fields


def export(order: Order) -> Export:
    found = rows(order)
    if order.arc:
        events = (event for step in order.fight.timeline(order.entry) for event in step.events)
        found = (
            row if "dispute" in row else row | {"event": event_fields(next(events))}
            for row in found
        )
    return Export(f"{json.dumps(row)}\n".encode() for row in found)


def recognises(content: bytes, order: Order) -> bool:
    entries = remaking.last_named(content, rb'(?m)^\{"entry": (\d{1,9}),', order)
    return remaking.remade(content, export, order, entries)
