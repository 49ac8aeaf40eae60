"""Air that runs out: Underwater, Space, and the core rules' Unbreathable."""

import math
from collections.abc import Iterator

from attrs import evolve

from eventsrc import events as e
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.names import quoted
from eventsrc.rules.character import conditions, rolls
from eventsrc.rules.character.vitals import lose_life, lose_share
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry.height import is_in_the_clear
from eventsrc.rules.tables import stats, surroundings

# Each airless environment maps to the key under which held breath is counted.
_AIRLESS = {
    "underwater": "underwater",
    "space": "space",
    "local-space": "vacuum",
    "deep-space": "vacuum",
    "magma": "vacuum",
    "submerged": "vacuum",
}
_RULES = {"underwater": Rule.UNDERWATER, "space": Rule.SPACE, "vacuum": Rule.UNBREATHABLE}


def catch(scene: Scene, who: Character) -> None:
    """Breathe again on reaching air, if only in passing, and take a breath on leaving it."""
    if not who.breath and is_in_the_clear(scene.state, who):
        return
    airless = _airless(scene.state, who)
    for place in list(who.breath):
        passed = (_airless(scene.state, then) for then in _on_the_way(scene, who, place))
        if place not in airless or not all(passed):
            with scene.because(e.BreathChanged(who.name, place, None), _RULES[place]):
                if place == "vacuum":
                    conditions.lose(scene, who, "suffocating", Rule.UNBREATHABLE)
    for place in airless:
        if place not in who.breath and who.active:
            scene.emit(e.BreathChanged(who.name, place, _held(scene, who, place)), _RULES[place])
    if who.breath.get("vacuum") == 0 and who.active:
        conditions.gain(scene, who, "suffocating", Rule.UNBREATHABLE)


def at_round_start(scene: Scene, who: Character) -> None:
    catch(scene, who)
    if _runs_out(scene, who, "space"):
        lose_share(scene, who, 2, Rule.SPACE, "the vacuum of Space")


def at_round_end(scene: Scene, who: Character) -> None:
    _runs_out(scene, who, "vacuum")
    catch(scene, who)


def drown(scene: Scene, who: Character) -> None:
    if _runs_out(scene, who, "underwater"):
        dice = rolls.several(who.tier, 10, "drowning")
        loss = rolls.amount(scene, who.name, "drowning", "drowning", dice, Rule.UNDERWATER)
        lose_life(scene, who, loss, Rule.UNDERWATER, "drowning")


def _airless(state: Battlefield, who: Character) -> list[str]:
    if not state.started or not surroundings.breathes(who):
        return []
    return [_AIRLESS[name] for name in surroundings.environments(state, who) if name in _AIRLESS]


def _on_the_way(scene: Scene, who: Character, place: str) -> Iterator[Character]:
    """The character at each point of this command's moves, since their breath was last counted."""
    for event in reversed(scene.events):
        if getattr(event, "who", None) != who.name:
            continue
        match event:
            case e.BreathChanged() if event.place == place:
                return
            case e.Moved():
                yield from (evolve(who, at=square) for square in event.path)
                who = evolve(who, at=event.origin)
            case e.VerticalityGained() | e.VerticalityLost():
                levels = range(event.now, event.was, 1 if event.was > event.now else -1)
                yield from (evolve(who, verticality=level) for level in levels)
                who = evolve(who, verticality=event.was)


def _held(scene: Scene, who: Character, place: str) -> int:
    if place == "space":
        tenacity = stats.without(scene.state, who, "tenacity", "form")
        if not tenacity:
            scene.remind(
                f"Breath in Space goes by Tenacity, and {who.name} has none. If the sheet just "
                f"lacks it, undo and: set {quoted(who.name)} tenacity N"
            )
        return math.ceil(tenacity / 4)
    if place == "underwater":
        rolled = rolls.save(scene, who, "corporeal")
    else:
        rolled = rolls.skill(scene, who, "survival")
    return sum(rolled.total > target for target in rolls.DIFFICULTIES.values())


def _runs_out(scene: Scene, who: Character, place: str) -> bool:
    """Use up one held breath. True if there was none left."""
    if held := who.breath.get(place):
        scene.emit(e.BreathChanged(who.name, place, held - 1), _RULES[place])
    return held == 0 and who.active
