"""Declaring an attack: what it is, whether it is allowed, and paying for it."""

from attrs import evolve, frozen

from eventsrc.commands import Attack
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.model.technique import Technique
from eventsrc.model.terms import Working
from eventsrc.rules.character import actions, rolls
from eventsrc.rules.character.vitals import release_charges
from eventsrc.rules.combat import charging
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import ki, stats, techniques
from eventsrc.rules.tables.modifiers import per_base_tier, per_tier

_FREE_OF_DIMINISHING = 3


@frozen
class Declared:
    """The technique with every charge on it, and what it adds to the two rolls."""

    technique: Technique
    strike: Working
    wound: Working
    dice: rolls.Dice


def declare(scene: Scene, who: Character, command: Attack) -> Declared:
    # An Exploit, or any attack Out-of-Sequence, is not the one that was being charged.
    held = 0 if scene.out_of_sequence else who.charges
    word = command.use or (who.charging if held else "")
    base = techniques.find(who, word) if word else Technique("")
    technique = techniques.laid_over(base, command)
    _check(scene, who, command, technique, held)
    _use(scene, who, technique, free=command.free)
    label = technique.name or "the attack"
    cost = ki.cost(technique.tier_cost, who, label, Rule.TECHNIQUES)
    scene.pay(who, cost.plus(technique.cost, label, who.name, Rule.TECHNIQUES), command.wager)
    if held:
        release_charges(scene, who, Rule.ENERGY_CHARGE)
    if base is techniques.PROFILES.get(base.name) and base.name in techniques.LEFT_TO_THE_ARC:
        scene.remind(f"Left to you in {base.name}: {techniques.LEFT_TO_THE_ARC[base.name]}.")

    technique = evolve(technique, charges=technique.charges + held)
    earlier = who.this_round["attack"] if scene.state.started else 0
    stacks = max(0, earlier - _FREE_OF_DIMINISHING)
    strike = per_base_tier(-stacks, who, "Diminishing Offense", Rule.DIMINISHING_OFFENSE)
    wound = per_tier(technique.tier_wound, who, label, Rule.TECHNIQUES)
    wound = wound.plus(technique.wound, label, who.name, Rule.TECHNIQUES)
    sides = 8 if technique.signature else 6
    return Declared(
        technique,
        strike.plus(technique.strike, label, who.name, Rule.TECHNIQUES),
        wound.plus(command.wager, "Ki Wager", who.name, Rule.KI_WAGER),
        rolls.several(technique.charges * who.tier, sides, "charge"),
    )


def _check(scene: Scene, who: Character, command: Attack, technique: Technique, held: int) -> None:
    name = who.name
    if held and who.charging and technique.name != who.charging:
        other = f"{name} is charging {who.charging}. Use it, or `charge --cancel`."
        scene.require(False, Rule.ENERGY_CHARGE, other)
    capped = f"An attack holds {charging.MOST} Energy Charges at most."
    scene.require(held + command.charges <= charging.MOST, Rule.ENERGY_CHARGE, capped)
    if command.wager:
        most = stats.value(scene.state, who, "capacity") // 2
        steep = f"{name} can wager {most} Ki at most, half their Capacity."
        scene.require(command.wager <= most, Rule.KI_WAGER, steep)
    weak = techniques.too_weak(who, technique.foundation)
    scene.require(not weak, Rule.ATTACK, weak)


def _use(scene: Scene, who: Character, technique: Technique, *, free: bool) -> None:
    if who.sheet.minion_of:
        actions.limit_per_round(scene, who, "attack", 1, Rule.MINIONS)
    actions.spend(scene, who, "attack", Rule.ATTACK, 0 if free else 1)
    if technique.signature:
        actions.spend(scene, who, "signature-technique", Rule.TECHNIQUES, 0, per_round=1)
    elif technique.name in techniques.PROFILES and technique.name != "Simple":
        profile = f"{technique.name.lower()}-profile"
        actions.spend(scene, who, profile, Rule.TECHNIQUES, 0, per_round=1)
