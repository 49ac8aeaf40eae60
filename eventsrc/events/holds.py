"""What is held: a character in a Grapple, or a Feature."""

from attrs import frozen

from eventsrc.events.base import Event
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
