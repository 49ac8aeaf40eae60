"""Grapples, and Features in hand. With nobody `by`, whoever does it is hidden."""

from eventsrc import events as e
from projections.narration.phrase import Phrase, tells


@tells(e.Grappled)
def _grappled(event: e.Grappled) -> Phrase:
    text = f"{event.by or 'Something unseen'} has {event.who} in a Grapple."
    return Phrase(text, "state", (event.who, event.by))


@tells(e.GrappleEnded)
def _freed(event: e.GrappleEnded) -> Phrase:
    grip = f"{event.by}'s Grapple" if event.by else "the Grapple"
    return Phrase(f"{event.who} is free of {grip}.", "state", (event.who, event.by))
