"""Which step a seat can take back, and whether it must ask the ARC first."""

from itertools import islice

from eventsrc.encounter import Encounter
from eventsrc.events import QuestionAsked, Rolled
from eventsrc.log import requests
from eventsrc.log.entries import Entry, Remark, Step
from projections.history.between import before_its_dice

MOST_STEPS_BACK = 20


def last_step(fight: Encounter, seat: str) -> Step | None:
    """Find the seat's last step or late reaction among the recent steps in play."""
    recent = islice(fight.steps_back(), MOST_STEPS_BACK)
    own = (it for it in recent if is_by(it, seat) or is_late_reaction(fight, it, seat))
    if not (step := next((it for it in own if not fight.is_repeated(it)), None)):
        return None
    # The dice that a late reaction asked for are part of it, as the engine's would be.
    asking = before_its_dice(fight, step)
    return asking if is_late_reaction(fight, asking, seat) else step


def needs_leave(fight: Encounter, step: Step, seat: str) -> bool:
    """Nothing secret is consulted beyond the step's dice, so asking gives no hidden piece away."""
    if step.amendment or step.number != fight.head:
        return True
    if any(isinstance(event, Rolled | QuestionAsked) for event in step.events):
        return True
    # If others played on and that was undone, the seat may have seen their dice.
    later = fight.entries(after=step.number)
    return not all(isinstance(entry, Remark) or is_by(entry, seat) for entry in later)


def destination(fight: Encounter, step: Step, seat: str) -> int:
    """Return the step that a takeback leads to. A late reaction's leaves the action in play."""
    return step.undo_to if is_late_reaction(fight, step, seat) else step.parent


def is_late_reaction(fight: Encounter, step: Step, seat: str) -> bool:
    """Whether this is the last step that a late reaction of the seat's wrote."""
    return requests.is_late_reaction_of(seat, step, fight.entry)


def is_by(entry: Entry, seat: str) -> bool:
    return (entry.role, entry.seat) == ("player", seat)
