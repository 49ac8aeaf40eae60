"""Know an export that has no seal, by making it again as of the entry that it may be from."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

from cli.exports import Export, Order
from eventsrc.errors import Malformed, Refused

_UNTOLD = 8  # How many steps may follow the last one that a file names.


def remade(
    content: bytes, export: Callable[[Order], Export], order: Order, entries: Iterable[int]
) -> bool:
    """As the ARC's copy or as the players'."""
    for entry in entries:
        for arc in (order.arc, not order.arc):
            with suppress(Malformed, Refused):
                again = export(
                    Order(order.fight, entry, arc, since=order.since, highlights=order.highlights)
                )
                if b"".join(again.content) == content:
                    return True
    return False


def last_named(content: bytes, pattern: bytes, order: Order) -> list[int]:
    """The last entry that the pattern finds, if the fight has one of that number."""
    named = [int(it) for it in re.findall(pattern, content)[-1:]]
    return [order.fight.step(it).number for it in named if 0 < it <= order.fight.count]


def with_those_after(entries: list[int], order: Order) -> list[int]:
    later = (range(it, min(it + _UNTOLD, order.fight.count) + 1) for it in entries)
    return list(dict.fromkeys(order.fight.step(it).number for run in later for it in run))


def latest(order: Order, steps: int) -> list[int]:
    """For a picture, which names no entry. Each guess costs a drawing."""
    return [step.number for step in islice(order.fight.steps_back(order.entry), steps)]
