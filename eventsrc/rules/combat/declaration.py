"""Declaring an attack: what it is, whether it is allowed, and paying for it."""

from attrs import evolve, frozen

from eventsrc.commands import Attack
from eventsrc.model import house_numbers
from eventsrc.model.character import Character
from eventsrc.model.gear import Gear
from eventsrc.model.rule import Rule
from eventsrc.model.technique import PROFILES, Technique, laid_over
from eventsrc.model.terms import Working
from eventsrc.model.trait import Trait
from eventsrc.names import folded
from eventsrc.rules.character import actions, rolls, sheets
from eventsrc.rules.character.vitals import release_charges
from eventsrc.rules.combat import (
    bars,
    called_shot,
    costs,
    gambles,
    granted,
    magnitude,
    signatures,
    weapons,
)
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import book, holdings, techniques
from eventsrc.rules.tables.modifiers import per_base_tier, per_tier
from eventsrc.rules.tables.moment import Held, Moment
from eventsrc.rules.tables.numbers import Numbers

DELAYED = "delayed"
_LARGEST_DIE = 10


@frozen
class Declared:
    """A declared attack: its technique with all charges, and its Strike and Wound bonuses."""

    who: Character
    command: Attack
    technique: Technique
    moment: Moment
    strike: Working
    wound: Working
    dice: rolls.Dice
    wager: int = 0
    ki_wagered: int = 0
    final_chance: bool = False
    aim: Gear | None = None  # The target's gear, for a Called Shot at it.

    def numbers(self, scene: Scene, moment: Moment | None = None) -> Numbers:
        return Numbers(scene.state, self.who, moment or self.moment)


def declare(scene: Scene, who: Character, command: Attack, *, charged: bool) -> Declared:
    """Declare and pay for an attack. With `charged`, it spends the Energy Charges held."""
    held = who.charges if charged else 0
    word = command.use or (who.charging if held else "")
    base = techniques.find(who, word) if word else Technique("")
    stated = laid_over(base, command)
    if command.modifiers or command.amounts:
        stated = sheets.technique(scene.rules, who.sheet, stated)
    technique = weapons.armed(scene, who, command, signatures.in_full(stated))
    aim = weapons.aimed_at(scene, command)
    moment = moment_of(scene, who, command, technique, held)
    moment = granted.with_the_grant(scene, who, command, moment)
    with scene.during(moment):
        final_chance = gambles.takes_the_final_chance(
            scene, Numbers(scene.state, who, moment), command
        )
        command = evolve(command, life_wager=0) if final_chance else command
        _check(scene, who, command, technique, held)
        _use(scene, who, technique, free=command.free)
        if command.called:
            called_shot.use(scene, who, command, technique)
        signatures.count(scene, who, base, technique)
        scene.flush_signals()
        scene.trigger("attack", who)
        wager, in_ki = costs.pay(scene, who, command, technique)
        wager += gambles.stake_all_life(scene, who) if final_chance else 0
    if held:
        release_charges(scene, who, Rule.ENERGY_CHARGE)
    if command.weapon:  # The High Power Category tests the final wager.
        moment = moment.knowing(wager=wager)
    numbers = Numbers(scene.state, who, moment)
    charges = technique.charges + held + _free_charges(numbers, technique, held + command.charges)
    if technique.profile == "Powered":  # Unlike a Beam's, its charge counts toward the cap.
        charges = min(charges, max(charges - 1, _most_charges(numbers, technique)))
    technique = evolve(technique, charges=charges, area=magnitude.resized(numbers, technique))
    label = technique.name or "the attack"
    earlier = granted.counted_for_offense(scene, numbers)
    strike = _diminishing_offense(scene, who, earlier)
    strike += called_shot.penalty(scene, who, command) + weapons.thrown_untrained(numbers)
    wound = per_tier(technique.tier_wound, who, label, Rule.TECHNIQUES)
    wound = wound.plus(technique.wound, label, who.name, Rule.TECHNIQUES)
    sides = (8 if technique.signature else 6) + 2 * numbers.value("charge_dice")
    return Declared(
        who,
        command,
        technique,
        moment.knowing(charges=charges, wager=wager),
        strike.plus(technique.strike, label, who.name, Rule.TECHNIQUES),
        wound.plus(wager, "Ki Wager", who.name, Rule.KI_WAGER),
        rolls.several(charges * who.tier, max(4, min(sides, _LARGEST_DIE)), "charge"),
        wager,
        in_ki,
        final_chance,
        aim,
    )


def moment_of(
    scene: Scene, who: Character, command: Attack, technique: Technique, held: int
) -> Moment:
    own = holdings.of_technique(scene.rules, technique)
    if technique.amounts:
        row = Trait(technique.name or "the attack", modify=technique.amounts)
        own += (Held(row, "modifiers", Rule.TECHNIQUES),)
    own += (called_shot.ROW,) if command.called else ()
    kinds = {
        "called": command.called,
        "area": technique.area,
        "signature": technique.signature,
        "ultimate": technique.ultimate,
    }
    kinds["basic"] = not technique.signature
    lone = command.targets[0] if len(command.targets) == 1 and not technique.area else ""
    moment = Moment(who.name, lone, scene.moment.words, technique=own, for_the_attack={})
    moment = moment.also("kind", *(kind for kind, so in kinds.items() if so)).knowing(
        foundation=technique.foundation or "physical",
        profile=folded(technique.profile or "simple"),
        technique=folded(technique.name),
        category=technique.category or "standard",
        wager=command.wager + command.life_wager,
        charges=technique.charges + held,
        range=1 if command.range is None else command.range,
        **{"extra-targets": max(0, len(command.targets) - 1)},
        **{f"ranks:{modifier}": ranks for modifier, ranks in technique.modifiers},
    )
    return weapons.in_the_moment(scene, who, command, moment)


def _diminishing_offense(scene: Scene, who: Character, attacks: int) -> Working:
    values, free, each = (
        scene.rules.numbers,
        house_numbers.FULL_ATTACKS,
        house_numbers.OFFENSE_PENALTY,
    )
    if attacks <= min(values[free], *free.book):
        return Working()
    penalty = max(0, attacks - values[free]) * values[each]
    house = values.house(free) or values.house(each)
    return per_base_tier(-penalty, who, "Diminishing Offense", Rule.DIMINISHING_OFFENSE, house)


def _most_charges(numbers: Numbers, technique: Technique) -> int:
    most = book.of(numbers.state).numbers[house_numbers.MOST_CHARGES]
    return most + numbers.value("most_charges") + (1 if technique.ultimate else 0)


def _free_charges(numbers: Numbers, technique: Technique, had: int) -> int:
    more = numbers.value("charges") + signatures.charges_of_an_ultimate(
        numbers.state, numbers.who, technique
    )
    return max(-had, min(more, max(0, _most_charges(numbers, technique) - had)))


def _check(scene: Scene, who: Character, command: Attack, technique: Technique, held: int) -> None:
    name, numbers = who.name, Numbers(scene.state, who, scene.moment)
    if held and who.charging and technique.name != who.charging:
        other = f"{name} is charging {who.charging}. Use it, or cancel the charge."
        scene.require(False, Rule.ENERGY_CHARGE, other)
    most = _most_charges(numbers, technique)
    capped = f"An attack holds {most} Energy Charges at most."
    scene.require(held + command.charges <= most, Rule.ENERGY_CHARGE, capped)
    granted.check(scene, numbers)
    costs.check_the_wager(scene, numbers, command)
    weak = techniques.too_weak(who, technique.foundation)
    scene.require(not weak, Rule.ATTACK, weak)
    if technique.foundation in ("energy", "magic"):
        actions.forbid(scene, who, "physical-only", "can only make Physical attacks")
    bars.check(scene, numbers, technique)
    if technique.signature:
        # Leave out the technique's own rows, whose restrictions were checked above.
        with scene.during(scene.moment._replace(technique=())):
            actions.forbid(scene, who, "no-signature", "can use no Signature Technique")
    if technique.assault:
        actions.forbid(scene, who, "no-movement", "cannot charge in")
    for stored in who.effects_of("delayed"):
        same = stored.about == (technique.name or "attack") and numbers.switched(DELAYED)
        scene.require(not same, DELAYED, f"{name} must first detonate the {stored.name}.")
    signatures.check(scene, technique, command, held)


def _use(scene: Scene, who: Character, technique: Technique, *, free: bool) -> None:
    if who.sheet.minion_of:
        most = scene.rules.numbers[house_numbers.MINION_ATTACKS]
        actions.limit_per_round(scene, who, "attack", most, Rule.MINIONS)
    actions.spend(scene, who, "attack", Rule.ATTACK, 0 if free else 1)
    if technique.signature:
        actions.spend(scene, who, "signature-technique", Rule.TECHNIQUES, 0, per_round=1)
    elif technique.name in PROFILES and technique.name != "Simple":
        profile = f"{folded(technique.name)}-profile"
        actions.spend(scene, who, profile, Rule.TECHNIQUES, 0, per_round=1)
