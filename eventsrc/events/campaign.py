"""What passes between a campaign and its fights."""

from attrs import frozen

from eventsrc.events.base import Event
from eventsrc.model.campaign import Drift, Outdated
from eventsrc.model.tags import tagged


@tagged("fight-listed")
@frozen
class FightListed(Event):
    fight: str
    file: str
    title: str


@tagged("fight-dropped")
@frozen
class FightDropped(Event):
    fight: str
    file: str


@tagged("fight-opened")
@frozen
class FightOpened(Event):
    fight: str
    file: str
    drift: tuple[Drift, ...]


@tagged("results-taken")
@frozen
class ResultsTaken(Event):
    """A fight's results reached the campaign. Each change to the party has this as its cause."""

    fight: str
    file: str
    title: str
    ended: bool
    result: str
    step: int
    outdated: tuple[Outdated, ...] = ()


@tagged("party-updated")
@frozen
class PartyUpdated(Event):
    """A prepared fight caught up with its campaign. Each change has this as its cause."""
