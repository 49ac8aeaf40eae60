"""Core Rules: Defend. What a target does about an attack, and whether it hits."""

from attrs import frozen

from eventsrc.events import DefenseDiminished, Hit, Missed, Rolled
from eventsrc.model.character import Character
from eventsrc.model.question import OPTIONS, Question
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.rules.character import actions, rolls
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.tables import ki
from eventsrc.rules.tables.cover import Cover
from eventsrc.rules.tables.modifiers import per_base_tier

CONCEDING = ("direct-hit", "guard")
_RULES = {"parry": Rule.PARRY, "direct-hit": Rule.DIRECT_HIT, "guard": Rule.GUARD}


@frozen
class Defender:
    who: Character
    defence: str
    cover: Cover
    far: int

    @property
    def contests(self) -> bool:
        return self.defence in ("dodge", "parry")


def choose(scene: Scene, who: Character, attacker: Character, attack: str, charges: int) -> str:
    state, price = scene.state, _price_of_guard(who, charges)
    options: tuple[str, ...] = ("dodge",)
    prompt = f"{attacker.name} attacks {who.name}{f' with {attack}' if attack else ''}."
    if actions.can_counter(state, who):
        options = OPTIONS["defence"]
        if too_dear := ki.shortfall(state, who, ki.spending(state, who, price).amount):
            options = tuple(option for option in options if option != "guard")
            prompt += f" No Guard: {too_dear}"
    defence = scene.ask(Question(who.name, "defence", options, prompt, attacker.name)).option
    if defence != "dodge":
        with scene.following(actions.counter(scene, who, defence, _RULES[defence])):
            if defence == "guard":
                scene.pay(who, price)
    return defence


def outcome(
    scene: Scene, attacker: Character, target: Defender, strike: Rolled | None, charges: int
) -> Hit | Missed:
    """The one Strike against this target's Dodge or Parry. The defender wins a tie."""
    who = target.who
    if strike is None or not target.contests:
        return Hit(attacker.name, who.name, target.defence)
    total = Working.of(strike.total, "Strike", attacker.name)
    if target.far >= occupancy.LONG_RANGE:
        total = (total + per_base_tier(-2, attacker, "Long Range", Rule.LONG_RANGE)).at_least_zero()
    if target.defence == "parry":
        burden = per_base_tier(-charges, who, "Energy Charges", Rule.PARRY)
        opposed = rolls.combat(scene, who, "parry", Rule.PARRY, attacker.name, burden)
    else:
        opposed = rolls.combat(scene, who, "dodge", Rule.ATTACK, attacker.name, target.cover.dodge)
    kind = Hit if total.total > opposed.total else Missed
    return kind(attacker.name, who.name, target.defence, total.terms, opposed.total)


def diminish(scene: Scene, target: Defender) -> None:
    who = target.who
    if scene.state.started and target.defence == "dodge" and who.active:
        stacks = who.diminished + (who.base_tier + 1) // 2
        scene.emit(DefenseDiminished(who.name, stacks), Rule.DIMINISHING_DEFENSE)


def _price_of_guard(who: Character, charges: int) -> Working:
    price = per_base_tier(8, who, "Guard", Rule.GUARD)
    price += per_base_tier(min(4, charges), who, "Energy Charges", Rule.GUARD)
    if who.stacks("guard-down"):
        return price.scaled(3, 2, "half as much again for Guard Down", Rule.CONDITIONS)
    return price
