"""A frame for each step."""

from collections.abc import Iterator

from attrs import frozen

from eventsrc import events as e
from eventsrc.commands import Answer, LayMap
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Step
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.squares import Square, as_blocks
from projections.battlefield import fold
from projections.frames.beats import Beat, Seen, Teller
from projections.frames.portraits import portraits_of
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
        places = {name: who.at for name, who in self._state.characters.items()}
        fallen = self._fold(step)
        self._at = step.number
        after = self._kept = self._kept_at(step.first_number)
        if not (before and after and turn):
            beats = list(self._teller.tell(step, None, places))
        else:
            handover = Handover(turn, seeming(self._state, after.hidden))
            beats = list(self._teller.tell(step, Seen(before | after, order, handover), places))
            revealed = sorted(before.hidden & after.shown)
            beats += [
                Beat(f"{who} appears.", "notice", kind="Revealed", who=who) for who in revealed
            ]
        changes = self._scenery.changes(self._state, after)
        drawn = {key[2:]: it for key, it in changes.items() if it and key.startswith("c:")}
        if newcomers := drawn.keys() - (places.keys() - (before.hidden if before else ())):
            for name, jpeg in portraits_of(newcomers, fight.steps_back(step.number)).items():
                changes[f"c:{name}"] = drawn[name] | {"portrait": jpeg}
        for name, squares in fallen.items():
            if (key := f"f:{after.piece(name) if after else name}") in changes:
                # Its rubble stays on the map.
                changes[key] = {"life": None, **({"area": as_blocks(squares)} if squares else {})}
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

    def _fold(self, step: Step) -> dict[str, tuple[Square, ...]]:
        """Gives the Features that were destroyed, and where each was by then."""
        fallen = {}
        for event in step.events:
            if isinstance(event, e.FeatureDestroyed) and event.name in self._state.features:
                fallen[event.name] = self._state.features[event.name].squares
            fold(self._state, (event,))
        return fallen

    def _kept_at(self, number: int) -> Secrets | None:
        sheets = (who.sheet for who in self._state.characters.values())
        return self._secrets and self._secrets.at(number, sheets)

    def _begin(self, state: Battlefield, number: int) -> None:
        unseen = (self._secrets or Secrets()).hidden
        self._state, self._scenery, self._teller = state, Scenery(unseen), Teller()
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
