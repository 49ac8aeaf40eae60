"""Karma: its four uses. Each is declared, ahead or late, and costs 1."""

from collections.abc import Collection, Sequence

from eventsrc.commands.extras import Reply
from eventsrc.events import TraitUsed
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.names import titled
from eventsrc.rules.character import pools, resources
from eventsrc.rules.core import questions
from eventsrc.rules.core.dice_pool import DicePool
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables.modifiers import per_base_tier
from eventsrc.rules.tables.numbers import Numbers


def spent_on(scene: Scene, who: Character, use: str, about: Collection[str] = ()) -> Reply | None:
    """Spend 1 Karma and return the declaration, if they declared this use and can pay."""
    lack = "" if who.resources.get(resources.KARMA) else f"{who.name} has no Karma."
    reply = questions.declared(scene, who, use, about=about, futile=lambda _: lack)
    if not (reply and questions.use_reaction(scene, reply, lack)):
        return None
    with scene.because(TraitUsed(who.name, titled(use)), Rule.KARMA):
        resources.gain(scene, who, resources.KARMA, -1, Rule.KARMA)
    return reply


def boost(scene: Scene, who: Character, rolls: Sequence[str]) -> Working:
    """Roll a Karmic Boost first, so that the boosted roll is recorded with its full total."""
    if not spent_on(scene, who, "karmic-boost", rolls):
        return Working()
    title, dice = "Karmic Boost", pools.greater_dice(Numbers(scene.state, who))
    flat = per_base_tier(1, who, "Karma", Rule.KARMA)
    pool = DicePool(who.name, "karma", title, flat, base=0, other=dice)
    with scene.with_own_dice(f"boost:{rolls[-1]}"):  # A late Boost must not take another's dice.
        rolled = scene.roll(pool, Rule.KARMA)
    return Working.of(rolled.total, title, who.name, Rule.KARMA)
