"""What a step could come to, found by dry runs whose dice are chosen instead of rolled."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple

from attrs import evolve

from eventsrc.commands.extras import Reply
from eventsrc.dice import Slot
from eventsrc.engine.decision import Decider, Submission
from eventsrc.engine.odds import thrown
from eventsrc.errors import Malformed, Refused
from eventsrc.events import Event, Rolled
from eventsrc.log.entries import Step
from eventsrc.log.timeline import Fold, events_of
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.dice import PENALTY
from eventsrc.model.question import OPTIONS, Question
from eventsrc.model.trait import Trait
from eventsrc.rules.core.dice_pool import DicePool
from eventsrc.rules.core.scene import Scene, Vet
from eventsrc.rules.tables.moment import Moment

Luck = Literal["worst", "middling", "best"]  # The attacker's luck.

_SURE = 10**6  # A total that wins any Clash.
_CONTESTED = ("strike", "dodge", "might")


class Asked(NamedTuple):
    question: Question
    moment: Moment


def dodged(attack: Submission, targets: Sequence[str]) -> Submission:
    """Return the attack with every target set to Dodge, in place of any other defence."""
    others = (it for it in attack.extras.answers if it.option not in OPTIONS["defence"])
    answers = (*(Reply(name, "dodge") for name in targets), *others)
    return attack._replace(extras=evolve(attack.extras, answers=answers))


def landing(fold: Fold, state: Battlefield, attack: Submission, luck: Luck) -> list[Event]:
    """The events of an attack that hits, and wins the Might Clash of any Knockback."""
    scene = partial(_Landing, getattr(attack.command, "who", ""), luck)
    return Decider(fold, b"", True, True, scene=scene).decide(state.copy(), [attack]).events


def provoked(fold: Fold, state: Battlefield, step: Submission) -> list[str]:
    """Those who could Exploit a step, even at a table that does not stop to ask them."""
    asked: list[Asked] = []
    state = evolve(state, settings=evolve(state.settings, reactions="ask")).copy()
    with suppress(Refused, Malformed):
        Decider(fold, b"", True, True, scene=partial(_Listening, asked)).decide(state, [step])
    return list(dict.fromkeys(it.who for it, _ in asked if "exploit" in it.options))


def open_question(fold: Fold, start: Battlefield, steps: Sequence[Step]) -> Asked | None:
    """The last question of an action that began at `start`, with what was going on around it."""
    asked: list[Asked] = []
    decider = Decider(fold, b"", True, asks_table=True, scene=partial(_Listening, asked))
    try:
        decider.decide(start.copy(), list(map(Submission.of, steps)), events_of(steps))
    except (Refused, Malformed):  # An older revision of the rules allowed it.
        return None
    return asked[-1] if asked else None


class _Listening(Scene):
    def __init__(self, asked: list[Asked], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._asked = asked

    def ask(self, question: Question, vet: Vet | None = None) -> Reply:
        self._asked.append(Asked(question, self.moment))
        return super().ask(question, vet)


class _Landing(Scene):
    def __init__(self, attacker: str, luck: Luck, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._attacker, self._luck, self._strikes = attacker, luck, 0

    def before_roll(self, pool: DicePool, keep: str, listening: Sequence[Trait]) -> None:
        self._strikes += (pool.who, pool.purpose) == (self._attacker, "strike")

    def roll(self, pool: DicePool, rule: str) -> Rolled:
        pool, own = self.completed(pool), pool.who == self._attacker
        # Other characters always roll middling dice. So does the attacker's Strike in the worst
        # case, which is the weakest hit and not a botch.
        fair = not own or (pool.purpose in _CONTESTED and self._luck == "worst")
        luck: Luck = "middling" if fair else self._luck
        faces = {slot: _face(slot, luck) for slot in pool.base_slots()}
        slots = pool.slots(critical=pool.is_critical(min(faces.values(), default=0)))
        rolled = thrown(pool, {slot: _face(slot, luck) for slot in slots})
        if pool.purpose in _CONTESTED:
            # The later Strikes of a Combination hit only with the best luck.
            further = pool.purpose == "strike" and self._strikes > 1
            rolled = evolve(rolled, total=_SURE if own and (luck == "best" or not further) else 0)
        self.emit(rolled, rule)
        return rolled


def _face(slot: Slot, luck: Luck) -> int:
    if luck == "middling":
        return (slot.sides + 1) // 2
    return slot.sides if (luck == "best") != (slot.role == PENALTY) else 1
