"""A frame for each step."""

from collections.abc import Iterator

from attrs import frozen

from eventsrc import events as e
from eventsrc.commands import Answer, LayMap
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Step
from eventsrc.model.battlefield import Battlefield
from projections.battlefield import fold
from projections.frames.beats import Beat, Seen, Teller
from projections.frames.scenery import Changes, Scenery
from projections.frames.secrets import Secrets
from projections.frames.turns import Handover, seeming
from projections.provenance import Order


@frozen
class Frame:
    entry: int
    parent: int
    answers: bool  # It goes on with its parent's command.
    beats: tuple[Beat, ...]
    changes: Changes
    order: Order | None  # What was typed, by whom and why: for the ARC alone.
    number: int  # What people call the step.


class Camera:
    """Takes steps in any order, and fastest when each follows the last."""

    _kept: Secrets | None  # Those of the state that it is at.

    def __init__(self, secrets: Secrets | None) -> None:
        """`secrets` hold at every step, besides those of its own time. None: the ARC's view."""
        self._secrets = secrets
        self._at = 0
        self._begin(Battlefield(), 0)

    def shoot(self, fight: Encounter, step: Step) -> Frame:
        if step.parent != self._at:
            self._go_to(fight, step.parent)
        before, order = self._kept, self._state.order
        turn = before and seeming(self._state, before.hidden)
        fold(self._state, step.events)
        self._at = step.number
        after = self._kept = self._kept_at(step.first_number)
        if not (before and after and turn):
            beats = list(self._teller.tell(step, None))
        else:
            handover = Handover(turn, seeming(self._state, after.hidden))
            beats = list(self._teller.tell(step, Seen(before | after, order, handover)))
            revealed = sorted(before.hidden & after.shown)
            beats += [
                Beat(f"{who} appears.", "notice", kind="Revealed", who=who) for who in revealed
            ]
        changes = self._scenery.changes(self._state, after)
        for event in step.events:
            if isinstance(event, e.FeatureDestroyed):
                key = f"f:{after.piece(event.name) if after else event.name}"
                if key in changes:
                    changes[key] = {"life": None}  # Its rubble stays on the map.
        if isinstance(laid := step.command, LayMap) and laid.picture:
            changes["picture"] = {"area": laid.area, "jpeg": laid.picture}
        return Frame(
            step.number,
            step.parent,
            isinstance(step.command, Answer),
            tuple(beats),
            changes,
            Order.of(step) if self._secrets is None else None,
            step.first_number,
        )

    def _kept_at(self, number: int) -> Secrets | None:
        sheets = (who.sheet for who in self._state.characters.values())
        return self._secrets and self._secrets.at(number, sheets)

    def _begin(self, state: Battlefield, number: int) -> None:
        self._state, self._scenery, self._teller = state, Scenery(), Teller()
        self._kept = self._kept_at(number)

    def _go_to(self, fight: Encounter, entry: int) -> None:
        """By way of the whole command, whose beats an answer may name as causes."""
        steps = fight.action(entry) if entry else []
        self._at = steps[0].parent if steps else 0
        if self._at:
            self._begin(fight.state_at(self._at), fight.step(self._at).first_number)
        else:
            self._begin(Battlefield(), 0)
        for step in steps:
            self.shoot(fight, step)


def timeline(fight: Encounter, entry: int, secrets: Secrets | None) -> Iterator[Frame]:
    """From the scenario to a step."""
    camera = Camera(secrets)
    return (camera.shoot(fight, step) for step in fight.timeline(entry))


def every_branch(fight: Encounter) -> Iterator[Frame]:
    """For the ARC: all steps, in the order written."""
    camera = Camera(None)
    return (camera.shoot(fight, entry) for entry in fight.entries() if isinstance(entry, Step))
