"""Whether a request can still be granted, after a late reaction changed the latest action."""

from eventsrc.amend.reaction import try_for_seat
from eventsrc.engine.decision import Decider
from eventsrc.errors import Malformed, Refused
from eventsrc.log import requests
from eventsrc.log.entries import Remark
from eventsrc.log.timeline import Timeline


def still_applies(timeline: Timeline, decider: Decider, request: Remark) -> bool:
    """`decider` must be a dry run's."""
    if not request.reaction:
        return requests.act_to_take_back(timeline, request) is not None
    try:
        try_for_seat(timeline, decider, request.reaction, ())
    except (Refused, Malformed):
        return False
    return True
