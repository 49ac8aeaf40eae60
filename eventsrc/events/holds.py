"""What is held: a character in a Grapple, or a Feature."""

from eventsrc.events.base import Event
from eventsrc.model.frozen import frozen
from eventsrc.model.tags import tagged


@tagged("grappled")
@frozen
class Grappled(Event):
    who: str
    by: str


@tagged("grapple-ended")
@frozen
class GrappleEnded(Event):
    who: str
    by: str
