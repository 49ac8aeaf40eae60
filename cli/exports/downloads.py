"""The exports that the ARC's page offers."""

from cli.exports import FORMATS, Order
from cli.web.hall import Exports
from eventsrc.encounter import Encounter


def _make(fight: Encounter, suffix: str, arc: bool) -> bytes:
    return b"".join(FORMATS[suffix].export(Order(fight, fight.head, arc)).content)


DOWNLOADS = Exports({suffix: row.about for suffix, row in FORMATS.items()}, _make)
