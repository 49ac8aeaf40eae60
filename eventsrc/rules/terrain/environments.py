"""Battle Grounds: Battle Environment. Water, Space and the Bog, and air that runs out."""

import math

from eventsrc import names
from eventsrc.commands import MakeBog
from eventsrc.errors import Malformed, WayOut
from eventsrc.events import BreathChanged, EnvironmentSet, Rolled, ZonePainted
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.model.squares import as_blocks
from eventsrc.model.zone import Zone
from eventsrc.names import counted
from eventsrc.rules.character import actions, conditions, rolls
from eventsrc.rules.character.vitals import lose_life, lose_share
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.tables import stats, surroundings
from eventsrc.rules.tables.modifiers import ENVIRONMENTS, per_base_tier

# Where there is no air, under the name by which the breath that is held there is counted.
_AIRLESS = {
    "underwater": "underwater",
    "space": "space",
    "local-space": "vacuum",
    "deep-space": "vacuum",
}
_RULES = {"underwater": Rule.UNDERWATER, "space": Rule.SPACE, "vacuum": Rule.UNBREATHABLE}


def place(scene: Scene, who: Character, name: str) -> None:
    """Give one character an environment of their own; "auto" leaves it to their Square again."""
    name = names.resolve(name or "auto", [*ENVIRONMENTS, "auto"], "environment")
    scene.emit(EnvironmentSet(who.name, "" if name == "auto" else name), Rule.ENVIRONMENT)


def catch_breath(scene: Scene, who: Character) -> None:
    """Breathe again on reaching air, and take a breath on leaving it."""
    airless = _airless(scene, who)
    for left in [place for place in who.breath if place != airless]:
        with scene.because(BreathChanged(who.name, left, None), _RULES[left]):
            if left == "vacuum":
                conditions.lose(scene, who, "suffocating", Rule.UNBREATHABLE)
    if airless and airless not in who.breath and who.active:
        if airless == "underwater":
            held = _difficulties_exceeded(rolls.save(scene, who, "corporeal"))
        elif airless == "vacuum":
            held = _difficulties_exceeded(rolls.skill(scene, who, "survival"))
        else:
            base_tenacity = stats.without(scene.state, who, "tenacity", "form")
            held = math.ceil(base_tenacity / 4)
        scene.emit(BreathChanged(who.name, airless, held), _RULES[airless])
    if who.breath.get("vacuum") == 0 and who.active:
        conditions.gain(scene, who, "suffocating", Rule.UNBREATHABLE)


def at_round_start(scene: Scene, who: Character) -> None:
    catch_breath(scene, who)
    if _runs_out(scene, who, "space"):
        lose_share(scene, who, 2, Rule.SPACE, "the vacuum of Space")


def at_round_end(scene: Scene, who: Character) -> None:
    _runs_out(scene, who, "vacuum")
    catch_breath(scene, who)


def on_the_square(scene: Scene, who: Character) -> None:
    """At both the start and the end of a turn."""
    if surroundings.environment(scene.state, who) == "bog":
        conditions.gain(scene, who, "poisoned", Rule.BOG)


def drown(scene: Scene, who: Character) -> None:
    if _runs_out(scene, who, "underwater"):
        dice = rolls.several(who.tier, 10, "drowning")
        loss = rolls.amount(scene, who.name, "drowning", "drowning", dice, Rule.UNDERWATER)
        lose_life(scene, who, loss, Rule.UNDERWATER, "drowning")


def make_bog(scene: Scene, command: MakeBog) -> None:
    """The Squares named, or else those around the maker, nearest first, as far as the dice go."""
    state, rule, severity = scene.state, Rule.BOG, command.severity
    who = actions.able(scene, command.who)
    own = who.footprint
    if own is None:
        raise Malformed(
            "A Bog needs Squares.", way_out=WayOut("Without a grid", "set WHO environment bog")
        )
    occupancy.check_on_map(state, [corner for block in command.area for corner in block.corners])
    around = [s for s in own.grown(severity).within(state.bounds).squares() if not own.holds(s)]
    squares = sorted({s for block in command.area for s in block.squares()} or around)
    far = f"A Bog of Severity {severity} lies within {counted(severity, 'Square')} of {who.name}."
    scene.require(all(own.distance(square) <= severity for square in squares), rule, far)
    with scene.following(actions.spend(scene, who, "poisonous-bog", rule)):
        scene.pay(who, per_base_tier(severity, who, f"Severity {severity}", rule))
        dice = rolls.several(2 * severity * who.base_tier, 10, "bog")
        count = rolls.amount(scene, who.name, "bog", "the number of Poison Squares", dice, rule)
        if area := as_blocks(sorted(squares, key=own.distance)[: count.total]):
            scene.emit(ZonePainted(Zone("environment", "bog", area, maker=who.name)), rule)


def _airless(scene: Scene, who: Character) -> str | None:
    if not scene.state.started or not surroundings.breathes(who):
        return None
    return _AIRLESS.get(surroundings.environment(scene.state, who))


def _runs_out(scene: Scene, who: Character, place: str) -> bool:
    """Use up one held breath. True if there was none left."""
    if held := who.breath.get(place):
        scene.emit(BreathChanged(who.name, place, held - 1), _RULES[place])
    return held == 0 and who.active


def _difficulties_exceeded(rolled: Rolled) -> int:
    return sum(rolled.total > target for target in rolls.DIFFICULTIES.values())
