"""Named effects on a character: modifiers, Transformations, shelter from weather."""

from collections.abc import Iterable

from eventsrc import names
from eventsrc.errors import Refused
from eventsrc.events import EffectBegan, EffectEnded
from eventsrc.model import limits
from eventsrc.model.character import Character
from eventsrc.model.effects import Change, Effect
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import stats

_MOST_LIFT = 2


def begin(scene: Scene, who: Character, effect: Effect) -> None:
    """An effect renews one of the same name; it does not stack with it."""
    same = (effect.kind, effect.name, effect.about)
    end(scene, who, [e for e in who.effects if (e.kind, e.name, e.about) == same], effect.rule)
    if len(who.effects) >= limits.EFFECTS:
        raise Refused(f"{who.name} has {limits.EFFECTS} effects, which is the most.")
    was = who.tier
    scene.emit(EffectBegan(who.name, effect), effect.rule)
    if who.tier > max(was, who.base_tier + _MOST_LIFT):
        scene.remind(
            f"{who.name} is now tier {who.tier}. The book stops at {_MOST_LIFT} above the base "
            f"tier, which is {who.base_tier}."
        )


def end(scene: Scene, who: Character, ending: Iterable[Effect], rule: str) -> None:
    for effect in list(ending):
        scene.emit(EffectEnded(who.name, effect), rule)


def spelled_out(who: Character, changes: Iterable[Change]) -> tuple[Change, ...]:
    own = [bonus.stat for bonus in who.sheet.bonuses if bonus.stat not in stats.CHANGEABLE]
    known = [*stats.CHANGEABLE, *own]
    found = tuple(c._replace(stat=names.resolve(c.stat, known, "stat", own=own)) for c in changes)
    if any(change.stat == "tier" and abs(change.amount) > 20 for change in found):
        raise Refused("An effect moves the Tier of Power by 20 at most.")
    return found
