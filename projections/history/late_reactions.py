"""What a late reaction added to its action, and what it pushed out."""

from collections import Counter
from collections.abc import Iterable, Iterator

from eventsrc.amend import displacement
from eventsrc.commands.extras import CHOICES, Call
from eventsrc.encounter import Encounter
from eventsrc.events import Event
from eventsrc.log.entries import Remark, Step
from eventsrc.log.timeline import events_of
from eventsrc.names import titled


def added_by(fight: Encounter, remark: Remark) -> Call | None:
    now = declared_in(written_by(fight, remark))
    new = Counter(now) - Counter(declared_in(fight.latest_action(remark.head)))
    return next(reversed(list(new) or now), None)  # One that is made again adds nothing new.


def written_by(fight: Encounter, remark: Remark) -> Iterator[Step]:
    """The steps of an amendment, which directly follow its remark. There may be hundreds."""
    for number in range(remark.number + 1, fight.count + 1):
        step = fight.entry(number)
        if not isinstance(step, Step) or step.amendment != remark.number:
            break
        yield step


def displaced(action: list[Step], now: list[Event]) -> list[Call]:
    """The reactions and choices of an action that are not among these events."""
    was = events_of(action)
    return displacement.reactions(was, now, declared_in(action)) + displacement.choices(was, now)


def declared_in(steps: Iterable[Step]) -> list[Call]:
    return [call for step in steps for call in step.extras.late]


def title(call: Call) -> str:
    """A trait keeps the name that its sheet gives it."""
    trait, target = call.parts
    return titled(trait) if trait in CHOICES else f"{trait} on {target}" if target else trait


def named(call: Call) -> str:
    return f"{call.who}'s late {title(call)}"


def told(call: Call) -> str:
    return f"{call.who} reacts late: {title(call)}"
