"""Gear: Armed attacks, and blows that a Weapon takes in place of its holder."""

from attrs import evolve

from eventsrc.commands import Attack
from eventsrc.errors import Malformed, Refused, WayOut
from eventsrc.events import GearDamaged
from eventsrc.model.character import Character
from eventsrc.model.gear import Gear
from eventsrc.model.technique import Technique
from eventsrc.model.terms import Working
from eventsrc.names import quoted, titled
from eventsrc.rules.character import gear
from eventsrc.rules.combat.targeting import THROWN
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import gear_rows, weapons
from eventsrc.rules.tables.modifiers import per_base_tier, per_tier
from eventsrc.rules.tables.moment import Moment
from eventsrc.rules.tables.numbers import Numbers
from eventsrc.rules.tables.weapons import RULE
from eventsrc.worded import Worded

BREAKING = "breaking-a-weapon"
_REDUCTION = 6  # In its owner's (bT).


def wielded(who: Character, word: str) -> Gear:
    """Return the named Weapon, refusing one that is not in their hands."""
    piece = gear.find(who, word)
    if piece.kind != "weapon":
        raise Refused(f"{piece.name} is no Weapon.", rule=RULE)
    if piece.broken:
        raise Refused(f"{who.name}'s {piece.name} is broken.", rule=BREAKING)
    if not piece.equipped:
        draw = WayOut("First", f"equip {quoted(who.name)} {quoted(piece.name)}", "Draw it")
        raise Refused(f"{who.name} is not wielding {piece.name}.", way_out=draw, rule=RULE)
    return piece


def armed(scene: Scene, who: Character, command: Attack, technique: Technique) -> Technique:
    """Check that the Weapon can serve this attack, and make its Type the default Foundation."""
    if not command.weapon or scene.moment.says("kind", THROWN):
        return technique
    piece = wielded(who, command.weapon)
    foundation = technique.foundation or piece.foundation
    unfit = f"{piece.name} serves {titled(piece.foundation)} attacks, not {titled(foundation)}."
    scene.require(foundation == piece.foundation, RULE, unfit)
    assisted = not technique.signature or technique.ranks("weapon-assisted")
    scene.require(assisted, RULE, "A Signature Technique needs Weapon Assisted to use a Weapon.")
    return evolve(technique, foundation=foundation)


def typed(who: Character, command: Attack, technique: Technique) -> Technique:
    """Give an attack its Weapon's Type as the default Foundation, and check nothing."""
    own = (it.foundation for it in who.sheet.gear if it.name == command.weapon)
    return evolve(technique, foundation=technique.foundation or next(own, ""))


def in_the_moment(scene: Scene, who: Character, command: Attack, moment: Moment) -> Moment:
    """Add what rows need to know of the attack's Weapon, and the rows that come with its use."""
    piece = gear.find(who, command.weapon) if command.weapon else None
    if piece and piece.kind == "weapon":
        moment = moment.also("kind", "armed").knowing(weapon=piece.name)
        rows, category = weapons.size_rows(piece), piece.category
        # A thrown Weapon is no longer wielded, so only a Throwable one keeps its rows.
        if moment.says("kind", THROWN):
            keeps = _has(scene, who, piece, "throwable", moment)
            rows, category = (gear_rows.of_piece(piece), category) if keeps else ((), "")
        moment = moment._replace(technique=moment.technique + rows)
        moment = moment.knowing(**{"weapon-category": category})
    return moment.knowing(favored="element") if weapons.favors(who, moment) else moment


def thrown_untrained(numbers: Numbers) -> Working:
    """Return the untrained penalty for throwing their only Weapon, which is no longer wielded."""
    who, moment = numbers.who, numbers.moment
    spared = who.sheet.equipped("weapon") or numbers.switched("no-weapon-penalty")
    if spared or not (moment.says("kind", THROWN) and moment.says("kind", "armed")):
        return Working()
    row = weapons.untrained(gear.find(who, min(moment.words["weapon"])))
    return per_tier(row.mods[0].amount.number, who, row.label, row.rule)


def aimed_at(scene: Scene, command: Attack) -> Gear | None:
    """Return the gear that a Called Shot is aimed at, refusing any that cannot be targeted."""
    if not command.aim:
        return None
    if not command.called:
        raise Malformed(
            Worded(
                "Only a Called Shot is aimed at gear. Add --called.",
                plain="Only a Called Shot is aimed at gear.",
            )
        )
    target = scene.state.characters.get(command.targets[0]) if command.targets else None
    if target is None or command.targets[1:]:
        raise Malformed("Gear is aimed at on one character. Name just its holder.")
    piece = gear.find(target, command.aim)
    if piece not in weapons.marks(target):
        raise Refused(
            f"A Called Shot can be aimed at a Weapon that {target.name} wields, or at their top "
            f"Apparel, and {piece.name} is neither.",
            rule="called-shot",
        )
    return piece


def take_the_blow(scene: Scene, who: Character, name: str, wound: Working) -> None:
    piece = gear.find(who, name)
    loss = wound - per_base_tier(_REDUCTION, who, f"{name}'s Damage Reduction", BREAKING)
    if _has(scene, who, piece, "unbreakable", scene.moment):
        loss = loss.plus(-max(0, loss.total), "unbreakable", rule=BREAKING)
    if loss.total > 0:
        gear.wear_down(scene, who, piece, loss, BREAKING)
    else:
        left, terms = who.sheet.soundness(piece)[0], loss.at_least_zero().terms
        scene.emit(GearDamaged(who.name, name, piece.kind, 0, left, terms), BREAKING)


def _has(scene: Scene, who: Character, piece: Gear, switch: str, moment: Moment) -> bool:
    """Whether a switch is on for this piece, ignoring the rows of their other gear."""
    alone = evolve(who.sheet, gear=(evolve(piece, equipped=True),))
    return bool(Numbers(scene.state, evolve(who, sheet=alone), moment).switched(switch))
