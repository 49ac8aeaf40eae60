"""Many dry runs from one state, to learn what the rules allow and what it costs."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from attrs import evolve

from eventsrc.commands import Command
from eventsrc.commands.extras import Proposal
from eventsrc.engine.decision import Decider, validate_proposal
from eventsrc.events import Attacked, Event, Rolled
from eventsrc.log import codec
from eventsrc.model.battlefield import Battlefield
from eventsrc.rules.core.dice_pool import DicePool
from eventsrc.rules.core.questions import Awaiting
from eventsrc.rules.core.scene import Scene

# Much the same candidates are tried after every step.
_checked_once: Callable[..., Command] = lru_cache(maxsize=2048)(codec.checked)


class _UntilTheDice(Scene):
    """Ends at the first roll. No rule refuses later, since that would leak unrecorded dice."""

    def roll(self, pool: DicePool, rule: str) -> Rolled:
        raise Awaiting

    def emit(self, event: Event, rule: str) -> int:
        # The attack is checked and paid for by now, so stop before the defences.
        if type(event) is Attacked:
            raise Awaiting
        return super().emit(event, rule)


class Trials:
    def __init__(self, decider: Decider, state: Battlefield, *, until_the_dice: bool) -> None:
        self._state, self._fold = state, decider.fold
        self._spare: Battlefield | None = None  # A copy that no event has changed yet.
        self._checked = _checked_once if until_the_dice else codec.checked
        scene = _UntilTheDice if until_the_dice else decider.scene
        self._decider = evolve(decider, fold=self._spoiling_the_spare, scene=scene)

    def events(self, proposal: Proposal) -> list[Event]:
        submission = validate_proposal(proposal, self._state, self._checked)
        self._spare = self._spare or self._state.copy()
        return self._decider.decide(self._spare, [submission]).events

    def _spoiling_the_spare(self, state: Battlefield, events: Iterable[Event]) -> Battlefield:
        self._spare = None
        return self._fold(state, events)
